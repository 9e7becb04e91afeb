"""Two columns of a table as numbers, with an account of every row that was left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ddcore.app.text import InputError, Text, Words, excerpt, say
from ddcore.arrays import Array
from ddcore.data.dataset import FEWEST_ROWS, LARGEST_VALUE, write_rows
from ddcore.data.tables.choices import Cells, Choices, Reading, text
from ddcore.data.tables.columns import Column, pick
from ddcore.data.tables.dates import read_dates
from ddcore.data.tables.delimited import read_delimited
from ddcore.data.tables.grid import Grid, check_size
from ddcore.data.tables.kinds import is_value, kind_of
from ddcore.data.tables.layout import Layout, find_layout
from ddcore.data.tables.numbers import read_numbers
from ddcore.data.tables.numeric_dates import as_dates
from ddcore.data.tables.workbook import XLS, XLSX, read_workbook
from ddcore.data.years import write_dates

MOST_REASONS = 5


@dataclass
class Observations:
    """x and y in the file's order and units. `reasons` explains the first few skipped rows."""

    x_name: Words
    y_name: Words
    x: Array
    y: Array
    skipped: int
    reasons: Sequence[Text]
    notes: Sequence[Text]
    units: tuple[str, str]  # as written in the cells
    has_dates: bool
    source: tuple[bytes, Choices] | None = field(default=None, repr=False)  # for the other columns

    def setting(self, language: str = "en") -> str:
        """The value of `data` in a link."""
        names = say(self.x_name, language), say(self.y_name, language)
        pairs = zip(names, self.units, strict=True)
        x_label, y_label = (name if unit in name else f"{name} ({unit})" for name, unit in pairs)
        return write_rows(x_label, y_label, self.x, self.y, self.has_dates)


def _cells(layout: Layout, column: Column, only: Sequence[int] | None) -> Cells:
    texts = column.cells()
    if only is None:
        return Cells(texts, layout.place)
    return Cells([texts[row] for row in only], lambda index: layout.place(only[index]))


def next_table(layout: Layout, x: Cells, y: Cells, names: Sequence[str]) -> int | None:
    """The row where a second table starts: after a blank line, under other names, with values."""
    for gap in sorted(layout.after_gap):
        for row in range(gap, min(gap + 3, layout.length - 1)):
            if is_value(y.texts[row]) or is_value(x.texts[row]):
                break
            is_header = kind_of(x.texts[row]) == kind_of(y.texts[row]) == "word"
            if is_header and y.texts[row] not in names and is_value(y.texts[row + 1]):
                return gap
    return None


def _read_x(layout: Layout, column: Column, cells: Cells, choices: Choices) -> Reading:
    if column.kind == "date":
        return read_dates(cells, choices.dates)
    numbers = read_numbers(cells, layout.habits, choices.decimal)
    return as_dates(cells, numbers, say(column.name, "en"), choices.dates)


def _skipped(layout: Layout, is_used: Array, x: Cells, y: Cells) -> list[int]:
    """The rows that give no point. Comments, and footnotes under the table, are not rows of it."""
    last = int(np.flatnonzero(is_used).max(initial=-1))
    footnotes = min((row for row in layout.after_gap if row > last), default=len(is_used))
    return [
        row
        for row in np.flatnonzero(~is_used).tolist()
        if not x.texts[row].startswith("# ")
        and (row < last or is_value(x.texts[row]) or (row < footnotes and is_value(y.texts[row])))
    ]


def reason_to_skip(layout: Layout, row: int, name: Words, cells: Cells) -> Text:
    if row in layout.left_out:
        return text(f"skip.{layout.left_out[row]}", place=cells.place(row))
    if row in layout.overfull:
        return text("skip.uneven", place=cells.place(row))
    if kind_of(cells.texts[row]) == "missing":
        return text("skip.missing", place=cells.place(row), name=name)
    return text("skip.unread", **cells.quote(row), name=name)


def check_enough(key: str, count: int, reasons: Sequence[Text]) -> None:
    if count < FEWEST_ROWS:
        few = text(key, count=count, fewest=FEWEST_ROWS)
        raise InputError(text("both", first=few, second=reasons[0]) if reasons else few)


def without_numbers(name: Words, cells: Cells) -> InputError:
    for row, cell in enumerate(cells.texts[:100]):
        if kind_of(cell) != "missing":
            return InputError(text("column_unread", **cells.quote(row), name=name))
    return InputError(text("column_without_numbers", name=name))


def _check(name: Words, values: Array, cells: Cells, rows: Array) -> None:
    if np.abs(values).max() > LARGEST_VALUE:
        row = int(rows[np.argmax(np.abs(values))])
        raise InputError(text("too_big", **cells.quote(row), limit=LARGEST_VALUE))
    if np.ptp(values) <= 1 / LARGEST_VALUE:
        raise InputError(text("constant", name=name, cell=excerpt(cells.texts[rows[0]])))


def table_of(layout: Layout, x_number: int, y_number: int, choices: Choices) -> Observations:
    x_column, y_column = layout.columns[x_number], layout.columns[y_number]
    x_name, y_name = x_column.short_name(200), y_column.short_name(200)
    x_cells, y_cells = (_cells(layout, column, y_column.only) for column in (x_column, y_column))
    if y_column.misaligned:
        raise y_column.misaligned
    notes = [*layout.notes]
    if (end := next_table(layout, x_cells, y_cells, y_column.other_names)) is not None:
        notes.append(text("note.next_table", place=layout.place(end)))
        x_cells.texts, y_cells.texts = x_cells.texts[:end], y_cells.texts[:end]
    x = _read_x(layout, x_column, layout.without_left_out(x_cells), choices)
    y = read_numbers(layout.without_left_out(y_cells), layout.habits, choices.decimal)
    for name, reading, cells in ((x_name, x, x_cells), (y_name, y, y_cells)):
        if np.isnan(reading.values).all():
            raise without_numbers(name, cells)
    is_used = ~np.isnan(x.values) & ~np.isnan(y.values)
    for row in layout.overfull:
        if row < len(is_used) and not np.isnan(x.values[row]):
            raise layout.ask_about_overfull(row)
    rows = np.flatnonzero(is_used)

    skipped, reasons = _skipped(layout, is_used, x_cells, y_cells), []
    for row in skipped[:MOST_REASONS]:
        name, cells = (x_name, x_cells) if np.isnan(x.values[row]) else (y_name, y_cells)
        reasons.append(reason_to_skip(layout, row, name, cells))
    check_enough("too_few_rows", len(rows), reasons)
    _check(x_name, x.values[rows], x_cells, rows)
    _check(y_name, y.values[rows], y_cells, rows)
    notes = [*x.notes, *y.notes, *notes]
    if x.is_dates:
        first, last = write_dates([x.values[rows].min(), x.values[rows].max()])
        notes.append(text("note.period", first=first, last=last))
    values = x.values[rows], y.values[rows]
    return Observations(
        x_name, y_name, *values, len(skipped), reasons, notes, (x.unit, y.unit), x.is_dates
    )


def read_grid(payload: bytes, choices: Choices) -> Grid:
    check_size(len(payload))
    if payload.startswith((XLSX, XLS)):
        return read_workbook(payload, choices.sheet)
    if choices.sheet is not None:
        raise InputError(text("no_sheets"))
    return read_delimited(payload, choices)


def read_bytes(payload: bytes, choices: Choices | None = None) -> Observations:
    """Read a file's bytes. Raises InputError, or an Ambiguity that a choice would answer."""
    choices = choices or Choices()
    if choices.asks_for_many:
        raise InputError(text("one_input_only"))
    layout = find_layout(read_grid(payload, choices), choices)
    table = table_of(layout, *pick(layout.columns, choices, layout.is_across), choices)
    table.source = payload, choices
    return table
