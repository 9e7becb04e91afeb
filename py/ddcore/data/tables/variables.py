"""Each column of a table as numbers or as categories, read when it is first needed."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ddcore.app.text import InputError, Words, excerpt
from ddcore.data.many_inputs import MOST_CLASSES
from ddcore.data.tables.choices import Cells, Choices, Reading, text
from ddcore.data.tables.dates import read_dates
from ddcore.data.tables.grid import Grid
from ddcore.data.tables.kinds import kind_of
from ddcore.data.tables.layout import find_layout
from ddcore.data.tables.numbers import read_numbers
from ddcore.data.tables.table import next_table

# Fewer words than for a missing number: "none" and the x of o/x are categories.
_NO_CATEGORY = re.compile(r"[.?]*|-+|n[./]?a\.?|<na>|nan|null|#\S+[!?a]|결측", re.IGNORECASE)


@dataclass
class Categories(Reading):
    """The values are positions among `names`."""

    names: tuple[str, ...] = ()


def _without_counted_header(grid: Grid) -> Grid:
    """pandas heads unnamed columns 0, 1, 2, …, which would pass for an example."""
    first = [cell for row in grid.rows[:1] for cell in row if cell]
    if len(first) < 4 or first[:-1] != [*map(str, range(len(first) - 1))]:
        return grid
    names = tuple(f"column {cell}" if cell.isdigit() else cell for cell in grid.rows[0])
    return replace(grid, rows=[names, *grid.rows[1:]])


def _folded(cell: str) -> str:
    return cell.casefold().removesuffix(".")


def read_categories(name: Words, cells: Cells) -> Categories:
    """Male and male are one category. Among short codes, such as Aa and AA, case counts."""
    counts = Counter(cells.texts)
    spellings = [cell for cell, _ in counts.most_common() if not _NO_CATEGORY.fullmatch(cell)]
    if set(spellings) == {"+"} and "-" in counts:
        spellings.append("-")
    are_codes = all(len(cell) <= 2 for cell in spellings)
    usual: dict[str, str] = {}
    meaning: dict[str, str] = {}
    for cell in spellings:
        tidied = " ".join(unicodedata.normalize("NFKC", cell).split())
        meaning[cell] = usual.setdefault(tidied if are_codes else _folded(tidied), tidied)
    names = tuple(usual[key] for key in sorted(usual))
    position = {each: index for index, each in enumerate(names)}
    values = [position[meaning[cell]] if cell in meaning else np.nan for cell in cells.texts]
    notes = [
        text("note.spellings", name=name, other=excerpt(cell), usual=excerpt(meant))
        for cell, meant in meaning.items()
        if cell != meant and _folded(cell) == _folded(meant)
    ]
    return Categories(np.array(values, float), notes=notes[:1], names=names)


class Variables:
    """The columns of a table with a row for each example. Column 0 is the row number."""

    def __init__(self, grid: Grid, choices: Choices) -> None:
        if choices.series == "across":
            raise InputError(text("many_across"))
        self.choices = choices
        self.layout = find_layout(_without_counted_header(grid), replace(choices, series="down"))
        self.columns = self.layout.columns
        self.notes, self.length = [*self.layout.notes], self.layout.length
        self._readings: dict[int, Reading] = {}
        if self.layout.after_gap and (numeric := [c for c in self.columns[1:] if c.has_values]):
            first, last = (Cells(c.cells(), self.layout.place) for c in (numeric[0], numeric[-1]))
            if end := next_table(self.layout, first, last, numeric[-1].other_names):
                self.notes.append(text("note.next_table", place=self.layout.place(end)))
                self.length = end

    def name(self, number: int) -> Words:
        return self.columns[number].short_name()

    def cells(self, number: int) -> Cells:
        texts = self.columns[number].cells()[: self.length]
        return self.layout.without_left_out(Cells(texts, self.layout.place))

    def numbers(self, number: int) -> Reading:
        if self.columns[number].kind == "date":
            return read_dates(self.cells(number), self.choices.dates)
        return read_numbers(self.cells(number), self.layout.habits, self.choices.decimal)

    def reading(self, number: int) -> Reading:
        if number not in self._readings:
            self._readings[number] = self._read(number)
        return self._readings[number]

    def _read(self, number: int) -> Reading:
        cells = self.cells(number)
        if not self.columns[number].has_values:
            return read_categories(self.name(number), cells)
        reading = self.numbers(number)
        gaps = (cells.texts[row] for row in np.flatnonzero(np.isnan(reading.values)).tolist())
        unread = sum(count for cell, count in Counter(gaps).items() if kind_of(cell) != "missing")
        # 1st, 2nd, 3rd and 0, 1, 2, 3+ are categories, though some of them read as numbers.
        if unread > max(2, self.length / 20) and len(set(cells.texts)) <= MOST_CLASSES:
            return read_categories(self.name(number), cells)
        return reading
