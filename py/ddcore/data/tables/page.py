"""What the page's import dialog shows for a file and the user's choices."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ddcore.app.figure import Figure, Points
from ddcore.app.text import InputError, Text, Words, excerpt
from ddcore.data.dataset import MOST_ROWS_IN_USE, Dataset, read_dataset
from ddcore.data.tables.choices import Ambiguity, Choices, text
from ddcore.data.tables.columns import pick
from ddcore.data.tables.grid import Grid
from ddcore.data.tables.kinds import Kind
from ddcore.data.tables.layout import Layout, find_layout
from ddcore.data.tables.many import labelled_rows
from ddcore.data.tables.selection import select, target_kind
from ddcore.data.tables.table import Observations, read_grid, table_of
from ddcore.data.tables.variables import Variables
from ddcore.data.units import units_of

PREVIEW_ROWS = 5
PREVIEW_COLUMNS = 12


@dataclass
class Heading:
    name: Words
    kind: Kind


@dataclass
class Clarification:
    """Each answer is a value for the field `choice` of Choices, with its label."""

    choice: str
    answers: list[tuple[str, Words]]


@dataclass
class Imported:
    """`data` is the value for the link. `reasons` explains the first few skipped rows."""

    data: str
    count: int
    skipped: int
    reasons: Sequence[Text]
    notes: Sequence[Text]
    figure: Figure | None = None


@dataclass
class Preview:
    sheets: Sequence[str] = ()  # of a workbook
    sheet: str | None = None  # the one that was read
    columns: Sequence[Heading] = ()
    shown: Sequence[int] = ()  # the columns that `rows` holds
    rows: Sequence[Sequence[str]] = ()
    x: int | None = None
    y: int | None = None  # or the target
    inputs: Sequence[int] = ()  # in place of x, for a lab with many inputs
    target_kind: str | None = None
    problem: Text | None = None
    question: Clarification | None = None
    result: Imported | None = None


# The file that the dialog has open, so that choosing other columns does not read it again.
_open_file: dict[tuple[object, ...], Grid] = {}
_open_columns: dict[tuple[object, ...], Variables] = {}


def _grid(payload: bytes, choices: Choices) -> Grid:
    key = payload, choices.encoding, choices.separator, choices.sheet
    if key not in _open_file:
        forget()
        _open_file[key] = read_grid(payload, choices)
    return _open_file[key]


def _variables(grid: Grid, choices: Choices) -> Variables:
    key = choices.decimal, choices.dates, choices.align, choices.series
    if key not in _open_columns:
        _open_columns.clear()
        _open_columns[key] = Variables(grid, choices)
    return _open_columns[key]


def forget() -> None:
    """The dialog has closed, and a large table is worth its memory no longer."""
    _open_file.clear()
    _open_columns.clear()


def _scatter(data: Dataset) -> Figure:
    x_unit, y_unit = units_of(data)
    low, high = (np.array([data.y.min(), data.y.max()]) - y_unit.offset) / y_unit.scale
    margin = 0.08 * (high - low)
    axes = x_unit.axis(-1.04, 1.04), y_unit.axis(low - margin, high + margin)
    dots = Points(data.x, data.y, size=3.5 if len(data.x) <= 100 else 1.8)
    return Figure("table", text("preview"), *axes, [dots])


def _result(table: Observations, language: str) -> Imported:
    data = read_dataset(table.setting(language))
    notes = [*table.notes]
    if data.total > len(data.x):
        notes.append(text("note.sampled", count=f"{MOST_ROWS_IN_USE:,}"))
    return Imported(data.written, data.total, table.skipped, table.reasons, notes, _scatter(data))


def _show_columns(reply: Preview, layout: Layout, *chosen: int) -> None:
    reply.columns = [Heading(column.short_name(), column.kind) for column in layout.columns]
    reply.shown = sorted({*range(1, len(layout.columns))[:PREVIEW_COLUMNS], *chosen})
    cells = [layout.columns[number].cells()[:PREVIEW_ROWS] for number in reply.shown]
    reply.rows = [[*map(excerpt, row)] for row in zip(*cells, strict=False)]


def _with_one_input(reply: Preview, grid: Grid, choices: Choices, language: str) -> None:
    layout = find_layout(grid, choices)
    _show_columns(reply, layout)
    reply.x, reply.y = x, y = pick(layout.columns, choices, layout.is_across)
    _show_columns(reply, layout, x, y)
    reply.result = _result(table_of(layout, x, y, choices), language)


def _with_many_inputs(reply: Preview, grid: Grid, choices: Choices, language: str) -> None:
    variables = _variables(grid, choices)
    _show_columns(reply, variables.layout)
    selection = select(variables, choices)
    reply.inputs, reply.y = selection.inputs, selection.target
    _show_columns(reply, variables.layout, selection.target)
    reply.target_kind = kind = target_kind(variables, selection.target, choices)
    table = labelled_rows(variables, selection, kind, language)
    count = len(table.target.values)
    reply.result = Imported(table.setting, count, table.skipped, table.reasons, table.notes)


def preview(language: str, choices: Choices, payload: bytes, many_inputs: bool = False) -> Preview:
    """A file that is no table raises InputError. Any later `problem` comes with as much as was
    read, since other choices may solve it."""
    reply, grid = Preview(), None
    try:
        grid = _grid(payload, choices)
        reply.sheets, reply.sheet = grid.sheets, grid.sheet
        fill = _with_many_inputs if many_inputs else _with_one_input
        fill(reply, grid, choices, language)
    except Ambiguity as error:
        reply.problem = error.text
        reply.question = Clarification(error.choice, [*error.answers.items()])
    except InputError as error:
        if grid is None:
            raise
        reply.problem = error.text
    return reply
