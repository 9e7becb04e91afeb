"""A table beside the charts."""

from itertools import groupby, zip_longest

from matplotlib.axes import Axes
from matplotlib.table import Table as Grid
from matplotlib.transforms import Bbox

from ddcore.app.figure import Cell, Field, Table
from ddcore.app.settings import Values
from ddcore.app.text import say, show
from ddcore.export.plotting.style import FONT, QUIET, wrapped

ROW_INCHES = 0.2
_SLIP_WIDTH, _SLIP_GAP = 0.3, 0.04

Blocks = list[list[list[str]]]


def blocks_of(table: Table, values: Values, language: str) -> Blocks:
    """The words in each cell. An empty row starts another block."""

    def written(cell: Cell) -> str:
        if isinstance(cell, Field):
            return cell.setting.write(values[cell.setting]).replace("-", "−")
        return show(cell, 4) if isinstance(cell, float) else say(cell, language)

    groups = (rows for is_filled, rows in groupby(table.rows, bool) if is_filled)
    return [[[written(cell) for cell in row] for row in rows] for rows in groups]


def _is_prose(blocks: Blocks) -> bool:
    return all(len(row) == 1 for rows in blocks for row in rows)


def inches_for(blocks: Blocks) -> float:
    if _is_prose(blocks):
        return 3 * ROW_INCHES * sum(map(len, blocks))
    return ROW_INCHES * max(map(len, blocks), default=0)


def _draw_prose(blocks: Blocks, axes: Axes, across: float) -> None:
    """A table of one column is paragraphs under headings, one below the other."""
    down = 0.0
    for heading, *paragraphs in blocks:
        for (words,) in (heading, *paragraphs):
            lines = wrapped(words, 72 * across / FONT)
            weight = "bold" if [words] == heading else "normal"
            paragraph = axes.annotate(
                "\n".join(lines), (0, 1), (0, -down), "axes fraction", "offset points"
            )
            paragraph.set(weight=weight, linespacing=1.4, va="top", in_layout=False)
            down += FONT * (1.5 * len(lines) + 0.3)
        down += FONT


def draw_table(table: Table, blocks: Blocks, axes: Axes, across: float, inches: float) -> None:
    """Side by side, hung from the top of axes about `across` inches wide and `inches` high."""
    axes.set_axis_off()
    if _is_prose(blocks):
        return _draw_prose(blocks, axes, across)
    is_receipt = table.look == "receipt"
    for index, rows in enumerate(blocks):
        width = _SLIP_WIDTH if is_receipt and table.wide else 1 / len(blocks) - _SLIP_GAP
        height = min(1, ROW_INCHES * len(rows) / inches)
        left = index * (width + _SLIP_GAP)
        grid = Grid(axes, bbox=Bbox.from_bounds(left, 1 - height, width, height))
        letters = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
        for row, cells in enumerate(rows):
            is_total = is_receipt and row == len(rows) - 1
            for column, words in enumerate(cells):
                side = "right" if column else "left"
                cell = grid.add_cell(row, column, letters[column] + 3, 1, text=words, loc=side)
                cell.set(edgecolor=QUIET, linewidth=0.5, linestyle="--" if is_receipt else "-")
                cell.visible_edges = "B" if row == 0 else "T" if is_total else ""
                cell.PAD = 0.03
                cell.set_text_props(weight="bold" if row == 0 or is_total else "normal", size=FONT)
        grid.auto_set_font_size(False)
        grid.set_in_layout(False)
        axes.add_table(grid)
