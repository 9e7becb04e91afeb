"""A grid as named columns, whether its series run down the page or across it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from ddcore.app.text import InputError, Text, Words
from ddcore.data.dataset import FEWEST_ROWS
from ddcore.data.tables.alignment import aligned_header, misaligned_rows
from ddcore.data.tables.choices import Ambiguity, Cells, Choices, check_limit, text
from ddcore.data.tables.columns import TIME_NAME, Column
from ddcore.data.tables.delimited import GAPS
from ddcore.data.tables.grid import MOST_ROWS, Grid, Row, cell_at, spread, usual_width
from ddcore.data.tables.header import clean_name, column_names, find_header
from ddcore.data.tables.joined import joined_dates
from ddcore.data.tables.kinds import is_period, is_value, kind_of
from ddcore.data.tables.numbers import Habits, marks_shown, parse_cell

MOST_COLUMNS = 5000

_TOTAL = re.compile(
    r"(grand )?totals?:?|sum|average|mean|gesamt|summe|(합|총|누)? *계|총합계?|합|평 *균",
    re.IGNORECASE,
)
_SUBTOTAL = re.compile(r"sub-?total|소 *계", re.IGNORECASE)
_AS_IS = {"left": text("answer.as_is")}


@dataclass
class Layout:
    """columns[0] is the row number. `place` says where in the file a row is."""

    columns: list[Column]
    length: int
    place: Callable[[int], Text]
    habits: Habits
    is_across: bool
    notes: Sequence[Text]
    left_out: dict[int, str] = field(default_factory=dict)  # rows, with the key of their reason
    overfull: list[int] = field(default_factory=list)  # rows whose cells have moved right
    after_gap: set[int] = field(default_factory=set)  # rows with a blank line above

    def without_left_out(self, cells: Cells) -> Cells:
        """Those of totals and of uneven rows are made empty."""
        texts = list(cells.texts)
        for row in self.left_out:
            if row < len(texts):
                texts[row] = ""
        return Cells(texts, cells.place)

    def ask_about_overfull(self, row: int) -> Ambiguity:
        return Ambiguity(text("overfull", place=self.place(row)), "align", _AS_IS)


def _column(rows: Sequence[Row], position: int) -> list[str]:
    return [row[position] if position < len(row) else "" for row in rows]


def _totals(rows: list[Row]) -> list[int]:
    """Rows of sums. Where "Total" is one category among others it recurs, and is data."""
    found = []
    for index in {*range(len(rows))[:2], *range(len(rows))[-6:]}:
        for position, cell in enumerate(rows[index][:3]):
            if _TOTAL.fullmatch(cell) and _column(rows, position).count(cell) == 1:
                found.append(index)
    labels = {cell for row in rows for cell in row[:3] if cell[:1] in ("s", "S", "소")}
    if subtotals := set(filter(_SUBTOTAL.fullmatch, labels)):
        marked = [index for index, row in enumerate(rows) if subtotals.intersection(row[:3])]
        found += marked if len(marked) < len(rows) / 3 else []
    return found


def _down(grid: Grid, align: str | None) -> Layout:
    header = find_header(grid)
    rows, lines = grid.rows[header.end :], grid.lines[header.end :]
    if not rows:
        raise InputError(text("no_rows" if len(grid.rows[-1]) > 1 else "no_numbers"))

    def place(row: int) -> Text:
        return text("line", number=lines[row])

    if grid.separator not in GAPS:
        header.rows = aligned_header(header.rows, rows, grid.separator, align, place)
    sample = spread(rows, 300)
    usual = usual_width(rows)
    width = usual if grid.separator in GAPS else max(map(len, [*header.rows, *sample]))
    check_limit("too_many_columns", width, MOST_COLUMNS)
    columns = []
    for p, (name, *above) in enumerate(column_names(header, width)):
        called = name or text("column", number=p + 1)
        columns.append(Column(called, above, _column(sample, p), partial(_column, rows, p)))
    layout = _layout(grid, columns, len(rows), place, is_across=False)
    layout.left_out = dict.fromkeys(_totals(rows), "total")
    layout.after_gap = {row for row, (a, b) in enumerate(pairwise(lines), 1) if b - a > 1}
    if grid.separator in GAPS and usual > 1:
        # With only spaces between cells, nothing shows which cell a short row lacks.
        uneven = (
            i for i, row in enumerate(rows) if len(row) != usual and any(map(is_value, row[:2]))
        )
        layout.left_out |= dict.fromkeys(uneven, "uneven")
    elif align != "left":
        layout.overfull, short = misaligned_rows(header.rows, rows, grid.separator)
        layout.left_out = dict.fromkeys(short, "uneven") | layout.left_out
    return layout


def _axis_row(grid: Grid) -> int | None:
    """The first row with several values: where series run across, it holds their x."""
    counts = (sum(map(is_value, row[:40])) for row in grid.rows[:40])
    return next((index for index, count in enumerate(counts) if count >= 3), None)


def _runs_across(grid: Grid, axis: int) -> bool:
    values = [cell for cell in grid.rows[axis][:200] if is_value(cell)]
    if len(set(values)) < FEWEST_ROWS or axis == len(grid.rows) - 1:
        return False
    if all(map(is_period, values)):
        years = [number[0] for number in map(parse_cell, values) if number and number[0] < 1e4]
        steps = [b - a for a, b in pairwise(years)]
        if all(0 <= step <= 10 for step in steps) or all(-10 <= step <= 0 for step in steps):
            return True
    # Too few rows to be a series: x may be one row and y the next, unless a header says otherwise.
    has_header = axis > 0 and sum(map(bool, grid.rows[axis - 1])) >= len(values)
    return len(grid.rows) - axis < FEWEST_ROWS and not has_header


def _across(grid: Grid, axis: int, align: str | None) -> Layout:
    top, *rows = grid.rows[axis:]
    if rows and is_value(top[0]) and (align == "right" or kind_of(rows[0][0]) == "word"):
        top = ("",) * (usual_width(rows) - len(top)) + top  # nothing stands above the rows' names
    start = next((position for position, cell in enumerate(top) if is_value(cell)), 0)
    periods = list(top[start:])
    while not periods[-1]:
        periods.pop()
    # Statistics offices repeat each year above its items: 2020, 2020 over men, women.
    items: dict[str, list[int] | None] = {"": None}
    below = [cell for cell in rows[0][start : start + 40] if cell] if rows else []
    if len(below) > 1 and all(kind_of(cell) == "word" for cell in below):
        labels, grouped = rows.pop(0)[start:], dict[str, list[int]]()
        periods += [""] * (len(labels) - len(periods))
        for position, label in enumerate(labels):
            periods[position] = periods[position] or periods[position - 1]
            if label:
                grouped.setdefault(clean_name(label), []).append(position)
        items = dict(grouped) if len(grouped) <= len(labels) / 2 else items
    check_limit("too_many_columns", len(rows) * len(items), MOST_COLUMNS)

    def cells(row: Row) -> list[str]:
        return [cell_at(row, start + position) for position in range(len(periods))]

    end = max(len(top), start + len(periods))
    corner = clean_name(" ".join(top[:start]))
    names_x = corner and (TIME_NAME.search(corner) or not is_period(periods[0]))
    x_name: Words = corner if names_x else text("period" if is_period(periods[0]) else "first_row")
    columns = [Column(x_name, [], periods[:300], lambda: periods)]
    for line, row in zip(grid.lines[len(grid.rows) - len(rows) :], rows, strict=True):
        misaligned = None
        if align != "left" and (any(row[end:]) or len(row) < start + len(periods)):
            asked = text("ask.align", place=text("line", number=line), cells=len(row), names=end)
            misaligned = Ambiguity(asked, "align", _AS_IS)
        for item, only in items.items():
            labels = (*dict.fromkeys(clean_name(cell) for cell in (*row[:start], item) if cell),)
            sample = [cell_at(row, start + p) for p in (only or range(len(periods)))[:300]]
            name: Words = " ".join(labels) or text("line", number=line)
            columns.append(
                Column(name, labels, sample, partial(cells, row), only, misaligned=misaligned)
            )

    def place(period: int) -> Text:
        return text("column", number=start + period + 1)

    return _layout(grid, columns, len(periods), place, is_across=True)


def _layout(
    grid: Grid, columns: list[Column], length: int, place: Callable[[int], Text], is_across: bool
) -> Layout:
    check_limit("too_many_rows", length, MOST_ROWS)
    samples = (column.sample for column in columns[:50] if column.kind == "number")
    # The point of 2020.01 is no decimal mark.
    marks = marks_shown(cell for sample in samples for cell in sample if not is_period(cell))
    counter = Column(text("row_number"), [], ["1", "2"], lambda: [*map(str, range(1, length + 1))])
    habits = Habits(marks, grid.separator, grid.is_korean)
    return Layout(
        [counter, *columns, *joined_dates(columns)], length, place, habits, is_across, grid.notes
    )


def _with_periods_apart(grid: Grid) -> Grid:
    """A header of names like 2020년01월_인구 becomes two: the periods, and their items."""
    corner, *names = grid.rows[0]
    parts = [name.partition("_") for name in names if name]
    if len(parts) < FEWEST_ROWS or not all(item and is_period(when) for when, _, item in parts):
        return grid
    periods, _, items = zip(*(name.partition("_") for name in names), strict=True)
    rows = [(corner, *periods), (corner, *items), *grid.rows[1:]]
    return replace(grid, rows=rows, lines=[grid.lines[0], *grid.lines])


def find_layout(grid: Grid, choices: Choices) -> Layout:
    if not grid.rows:
        raise InputError(text("empty"))
    series = choices.series
    grid = _with_periods_apart(grid)
    axis = _axis_row(grid)
    if series == "across" or (not series and axis is not None and _runs_across(grid, axis)):
        return _across(grid, axis or 0, choices.align)
    return _down(grid, choices.align)
