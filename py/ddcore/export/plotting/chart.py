"""One figure on one pair of axes."""

import math

from matplotlib import axis as mpl_axis
from matplotlib import ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ddcore.app.figure import Axis, Figure, HeatMap
from ddcore.app.text import power_of_ten, say, show
from ddcore.data.years import date_ticks
from ddcore.export.plotting.badges import draw_badges, pin_key
from ddcore.export.plotting.gallery import draw_gallery, gallery_keys
from ddcore.export.plotting.labels import write_labels
from ddcore.export.plotting.marks import draw_mark


def _plain(value: float, _: object) -> str:
    """Without commas, since it may be a year."""
    return show(value, 10).replace(",", "")


def _power(value: float, _: object) -> str:
    power = round(math.log10(value))
    return power_of_ten(power) if power else "1"


def _graduate(ruler: mpl_axis.Axis, axis: Axis, language: str) -> None:
    ruler.set_label_text(say(axis.label, language))
    ruler.set_minor_locator(ticker.NullLocator())
    decades = abs(math.log10(axis.high / axis.low)) if axis.log else 0
    ticks = axis.ticks
    if ticks is None and axis.dates:
        ticks = date_ticks(axis.low, axis.high)
    if ticks is not None:
        ruler.set_major_locator(ticker.FixedLocator([at for at, _ in ticks]))
        ruler.set_major_formatter(ticker.FixedFormatter([say(w, language) for _, w in ticks]))
    elif decades < 1:
        ruler.set_major_locator(ticker.MaxNLocator("auto", steps=[1, 2, 5, 10]))
        # A tick at 0 is often computed as 1e-17.
        tiny = 1e-9 * abs(axis.high - axis.low)
        ruler.set_major_formatter(lambda value, at: _plain(value if abs(value) > tiny else 0, at))
    elif decades < 3:
        ruler.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        ruler.set_major_formatter(_plain)
    else:
        stride = next((each for each in (1, 2, 4, 6, 8, 10) if decades / each <= 7), 20)
        ruler.set_major_locator(ticker.LogLocator(10.0**stride, numticks=99))
        ruler.set_major_formatter(_power)


def _legend(axes: Axes, keys: list[tuple[Artist, str]], inches: float) -> float:
    """Above the axes, in as many columns as fit. Returns its height in points."""
    height = 0.0
    for columns in range(len(keys), 0, -1):
        # Matplotlib fills column by column, and people read row by row.
        ordered = [key for column in range(columns) for key in keys[column::columns]]
        legend = axes.legend(
            *zip(*ordered, strict=True), loc="lower left", bbox_to_anchor=(0, 1), ncols=columns
        )
        legend.set_in_layout(False)
        width, height = (side / axes.figure.dpi for side in legend.get_window_extent().size)
        if width <= inches:
            break
    return 72 * height


def draw_chart(figure: Figure, axes: Axes, inches: float, language: str) -> float:
    """`inches` is about how wide the axes will be. Returns the points that the legend takes."""
    if figure.is_gallery:
        axes.set_axis_off()
        return _legend(axes, gallery_keys(figure, language), inches)
    axes.set_xscale("log" if figure.x.log else "linear")
    axes.set_yscale("log" if figure.y.log else "linear")
    axes.set(xlim=(figure.x.low, figure.x.high), ylim=(figure.y.low, figure.y.high))
    _graduate(axes.xaxis, figure.x, language)
    _graduate(axes.yaxis, figure.y, language)
    axes.grid(axis="y")
    keys = []
    for mark in figure.marks:
        before = set(axes.get_children())
        artist = draw_mark(mark, axes)
        # Equal levels are drawn in the order in which they were added, but only within a kind.
        for added in set(axes.get_children()) - before:
            added.set_zorder(1 + len(before) / 1e4)
        if artist and mark.label:
            keys.append((artist, say(mark.label, language)))
        if isinstance(mark, HeatMap):
            bar = axes.figure.colorbar(axes.collections[-1], ax=axes, pad=0.02, aspect=25)
            bar.ax.spines[:].set_visible(False)
            _graduate(bar.ax.yaxis, mark.scale, language)
    keys += [pin_key(number, say(label, language), inches) for number, label in figure.pins]
    return _legend(axes, keys, inches)


def finish_chart(figure: Figure, axes: Axes, language: str) -> None:
    """What needs the axes' final size."""
    if figure.is_gallery:
        draw_gallery(figure, axes, language)
        return
    if figure.equal:
        sides = list(zip((figure.x, figure.y), axes.bbox.size, strict=True))
        unit = max((axis.high - axis.low) / pixels for axis, pixels in sides)
        for (axis, pixels), limits in zip(sides, ("xlim", "ylim"), strict=True):
            middle = (axis.low + axis.high) / 2
            axes.set(**{limits: (middle - unit * pixels / 2, middle + unit * pixels / 2)})
    write_labels(figure.marks, axes, language)
    draw_badges(figure.marks, axes)
