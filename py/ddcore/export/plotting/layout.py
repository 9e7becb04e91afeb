"""Panels in rows, as the page arranges them."""

import json
from collections.abc import Sequence

import matplotlib.figure
from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg

from ddcore.app import wire
from ddcore.app.figure import Figure, Table
from ddcore.app.settings import Values
from ddcore.app.text import Words, say
from ddcore.export.plotting.chart import draw_chart, finish_chart
from ddcore.export.plotting.fonts import families_for
from ddcore.export.plotting.footer import add_footer
from ddcore.export.plotting.style import FONT, STYLE
from ddcore.export.plotting.tables import blocks_of, draw_table, inches_for

# In inches. The margin is what a chart's ticks and labels take from its column.
COLUMN, LONE_COLUMN, MARGIN = 4.0, 5.5, 0.75
PLOT_HEIGHT, CAPTION_HEIGHT = 2.2, 0.95

Panel = Figure | Table


def _rows(panels: Sequence[Panel], columns: int) -> list[list[Panel]]:
    rows: list[list[Panel]] = []
    for panel in panels:
        if not rows or panel.wide or rows[-1][0].wide or len(rows[-1]) == columns:
            rows.append([])
        rows[-1].append(panel)
    return rows


def lay_out(
    panels: Sequence[Panel], values: Values, language: str, caption: Sequence[Words] = ()
) -> matplotlib.figure.Figure:
    narrow = sum(not panel.wide for panel in panels)
    columns = 3 if narrow == 3 or narrow > 4 else min(2, max(1, narrow))
    rows = _rows(panels, columns)
    blocks = {p.name: blocks_of(p, values, language) for p in panels if isinstance(p, Table)}
    inches = {name: inches_for(each) for name, each in blocks.items()}
    heights = [max(inches.get(panel.name, PLOT_HEIGHT) for panel in row) for row in rows]
    width = COLUMN * columns if columns > 1 else LONE_COLUMN
    every_word = str(json.loads(wire.encode([panels, caption], language)[0]))
    with style.context(["default", STYLE, {"font.family": families_for(every_word)}]):
        size = width, sum(heights) + CAPTION_HEIGHT * len(rows)
        drawing = matplotlib.figure.Figure(size)
        FigureCanvasAgg(drawing)
        footer = add_footer(drawing, [say(each, language) for each in caption])
        drawing.set_layout_engine("constrained", rect=(0, footer, 1, 1 - footer))
        grid = drawing.add_gridspec(
            len(rows), columns, height_ratios=heights, hspace=0.06, wspace=0.04
        )
        placed = []
        for row, members in enumerate(rows):
            places = [grid[row, :]] if len(members) == 1 else [grid[row, c] for c in range(columns)]
            cells = zip(members, places, strict=False)
            pairs = [(panel, drawing.add_subplot(at, label=panel.name)) for panel, at in cells]
            legends, across = [0.0], width / len(places) - MARGIN
            for panel, axes in pairs:
                if isinstance(panel, Table):
                    draw_table(panel, blocks[panel.name], axes, across, heights[row])
                else:
                    legends.append(draw_chart(panel, axes, across, language))
            for panel, axes in pairs:
                axes.set_title(say(panel.title, language), pad=max(legends) + FONT, y=1)
            placed += pairs
        drawing.draw_without_rendering()
        drawing.set_layout_engine("none")
        for panel, axes in placed:
            if isinstance(panel, Figure):
                finish_chart(panel, axes, language)
    return drawing
