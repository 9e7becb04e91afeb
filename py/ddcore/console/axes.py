"""The everyday methods of Matplotlib's axes, gathering marks for one of the page's charts."""

from itertools import cycle
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from ddcore.app.figure import Band, Bars, Figure, HeatMap, Line, Mark, Note, Points, Rule
from ddcore.app.text import InputError
from ddcore.arrays import Array
from ddcore.console import text
from ddcore.console.axis_options import AxisOptions, UnequalLengthsError, UnsupportedError, fitted
from ddcore.console.styles import CYCLE, Style, option, style_of

MOST_POINTS, MOST_MARKS = 50_000, 500  # in all of a run's charts: more would freeze the page
# To ignore one of these keywords, unless it has this value, would be to draw other data.
_PLACING = {
    "align": "center", "bottom": 0, "cumulative": False, "drawstyle": "default", "ds": "default",
    "orientation": "vertical", "polar": False, "projection": "rectilinear", "stacked": False,
    "step": None, "where": None, "xerr": None, "yerr": None,
}  # fmt: skip


def check_placing(options: dict[str, Any]) -> None:
    for name, harmless in _PLACING.items():
        if (given := options.get(name)) is not None and (np.ndim(given) or given != harmless):
            raise UnsupportedError.about(f"{name}=")


def _together(*arrays: ArrayLike) -> list[Array]:
    """Flat copies of one length, since the user may go on to change the originals."""
    return [np.array(each, float).ravel() for each in np.broadcast_arrays(*arrays)]


def _edges(given: Array, cells: int) -> Array:
    if len(given) == cells + 1:
        return given
    if len(given) != cells:
        raise UnequalLengthsError(text("lengths", x=len(given), y=cells))
    steps = np.diff(given) if cells > 1 else np.ones(1)
    return np.r_[given - np.r_[steps[0], steps] / 2, given[-1] + steps[-1] / 2]


class Axes:
    """Keywords that the page's charts have no use for are ignored."""

    def __init__(self, all_axes: list["Axes"]) -> None:
        self._all = all_axes
        self._marks: list[Mark] = []
        self._line_markers: list[Mark] = []  # those that share a line's entry in the legend
        self._x, self._y, self._title = AxisOptions(), AxisOptions(), ""
        self._is_equal, self._points, self._colours = False, 0, cycle(CYCLE)

    def __getattr__(self, name: str) -> NoReturn:
        raise UnsupportedError.about(name)

    def _figure(self, number: int) -> Figure:
        axes = fitted(self._x, self._marks, "x"), fitted(self._y, self._marks, "y")
        title = self._title or text("figure", number=number)
        return Figure(f"plot{number}", title, *axes, self._marks, equal=self._is_equal)

    def _add(self, mark: Mark, points: int = 1) -> Mark:
        has_room = points + sum(each._points for each in self._all) <= MOST_POINTS
        if not has_room or sum(len(each._marks) for each in self._all) == MOST_MARKS:
            raise InputError(text("too_much", points=f"{MOST_POINTS:,}", marks=MOST_MARKS))
        self._points += points
        self._marks.append(mark)
        mark.title = text("series", number=len(self._marks))
        return mark

    def _common(self, style: Style, options: dict[str, Any]) -> dict[str, Any]:
        check_placing(options)
        label = str(option(options, "label", default=""))
        return {
            "colour": style.colour or next(self._colours),
            "label": None if label.startswith("_") else label or None,
            "opacity": float(np.nan_to_num(option(options, "alpha", default=1))),
        }

    def _series(self, x: Array, y: Array, style: Style, options: dict[str, Any]) -> Mark:
        if len(x) != len(y):
            raise UnequalLengthsError(text("lengths", x=len(x), y=len(y)))
        x, y = _together(x, y)
        common, first = self._common(style, options), len(self._marks)
        if style.dash or not style.shape:
            width = 1.33 * float(np.nan_to_num(option(options, "linewidth", "lw", default=1.5)))
            self._add(Line(x, y, dash=style.dash or "solid", width=width, **common), len(x))
            common["label"] = None
        if style.shape:
            size = 0.6 * float(np.nan_to_num(option(options, "markersize", "ms", default=6)))
            self._add(Points(x, y, shape=style.shape, size=size, **common), len(x))
        self._line_markers += self._marks[first + 1 :]
        return self._marks[first]

    def plot(self, *given: Any, **options: Any) -> list[Mark]:
        """Any number of `[x], y, [format]`. Each column of a matrix is a line."""
        rest, drawn = list(given), []
        while rest:
            count = 2 if len(rest) > 1 and not isinstance(rest[1], str) else 1
            axes = (self._x, self._y)[-count:]
            arrays = [np.atleast_1d(axis.positions(rest.pop(0))) for axis in axes]
            style = style_of(rest.pop(0) if rest and isinstance(rest[0], str) else "", options)
            x, y = arrays if count == 2 else (np.arange(len(arrays[0])), arrays[0])
            xs, ys = np.atleast_2d(x.T), np.atleast_2d(y.T)
            for index in range(max(len(xs), len(ys))):
                drawn.append(self._series(xs[index % len(xs)], ys[index % len(ys)], style, options))
        return drawn

    def semilogx(self, *given: Any, **options: Any) -> list[Mark]:
        self._x.log = True
        return self.plot(*given, **options)

    def semilogy(self, *given: Any, **options: Any) -> list[Mark]:
        self._y.log = True
        return self.plot(*given, **options)

    def loglog(self, *given: Any, **options: Any) -> list[Mark]:
        self._x.log = True
        return self.semilogy(*given, **options)

    def scatter(self, x: ArrayLike, y: ArrayLike, s: ArrayLike = 36, **options: Any) -> Mark:
        options["ms"] = np.sqrt(np.mean(np.asarray(s)))
        across, up = self._x.positions(x).ravel(), self._y.positions(y).ravel()
        return self._series(across, up, style_of("o", options), options)

    def bar(self, x: ArrayLike, height: ArrayLike, width: float = 0.8, **options: Any) -> Mark:
        common = self._common(style_of("", options), options)
        at, top = _together(self._x.positions(x), height)
        return self._add(Bars(at, top, width=float(np.nan_to_num(width)), **common), len(at))

    def hist(self, x: ArrayLike, bins: Any = 10, **options: Any) -> tuple[Array, Array, Mark]:
        wanted = {
            name: options[name] for name in ("range", "density", "weights") if name in options
        }
        counts, edges = np.histogram(x, bins, **wanted)
        middles = (edges[:-1] + edges[1:]) / 2
        self._y.log |= bool(options.get("log"))
        return counts, edges, self.bar(middles, counts, np.diff(edges).min(), **options)

    def fill_between(self, x: ArrayLike, y1: ArrayLike, y2: ArrayLike = 0, **options: Any) -> Mark:
        common = self._common(style_of("", options), options | {"alpha": 1})
        at, low, high = _together(self._x.positions(x), y1, y2)
        return self._add(Band(at, low, high, **common), 2 * len(at))

    def _rule(self, axis: Literal["x", "y"], at: float, options: dict[str, Any]) -> Mark:
        style = style_of("C0", options)
        rule = Rule(axis, at, dash=style.dash or "solid", **self._common(style, options))
        return self._add(rule) if np.isfinite(at) else rule

    def axvline(self, x: float = 0, **options: Any) -> Mark:
        return self._rule("x", float(self._x.positions(x)), options)

    def axhline(self, y: float = 0, **options: Any) -> Mark:
        return self._rule("y", float(self._y.positions(y)), options)

    def text(self, x: float, y: float, s: object, **options: Any) -> None:
        common = self._common(style_of("k", options), options | {"label": s})
        if np.isfinite(x + y):
            self._add(Note(float(x), float(y), anchor="start", **common))

    def pcolormesh(self, *given: ArrayLike, **options: Any) -> Mark:
        """`[x, y], values`, where x and y are the cells' centres or edges."""
        values = np.array(given[-1], float)
        rows, columns = values.shape
        grid = given[:-1] or (range(columns + 1), range(rows + 1))
        x, y = (np.array(each, float) for each in grid)
        x, y = (x[0], y[:, 0]) if x.ndim == 2 else (x, y)
        is_log = options.get("norm") == "log"
        scale = AxisOptions(log=is_log, low=options.get("vmin"), high=options.get("vmax"))
        heat = HeatMap(_edges(x, columns), _edges(y, rows), values, scale.axis(values.ravel(), 0))
        return self._add(heat, values.size)

    def imshow(self, values: ArrayLike, **options: Any) -> Mark:
        """Row 0 is at the top unless origin="lower"."""
        rows, columns = np.shape(values)
        is_upright = options.get("origin") == "lower"
        last = rows - 0.5 if is_upright else 0.5 - rows
        natural = (-0.5, columns - 0.5, *sorted((-0.5 if is_upright else 0.5, last)))
        left, right, bottom, top = option(options, "extent", default=natural)
        edges = np.linspace(left, right, columns + 1), np.linspace(bottom, top, rows + 1)
        self._y.counts_down = not is_upright and options.get("extent") is None
        return self.pcolormesh(*edges, np.asarray(values)[:: 1 if is_upright else -1], **options)

    def colorbar(self, *_: object, label: str = "", **options: object) -> None:
        for mark in self._marks:
            if isinstance(mark, HeatMap):
                mark.scale.label = str(label)

    def set_title(self, label: object, **_: object) -> None:
        self._title = str(label)

    def set_xlabel(self, label: object, **_: object) -> None:
        self._x.label = str(label)

    def set_ylabel(self, label: object, **_: object) -> None:
        self._y.label = str(label)

    def set_xscale(self, value: str, **_: object) -> None:
        self._x.set_scale(value)

    def set_yscale(self, value: str, **_: object) -> None:
        self._y.set_scale(value)

    def set_xlim(self, left: Any = None, right: float | None = None) -> None:
        self._x.set_limits(left, right)

    def set_ylim(self, bottom: Any = None, top: float | None = None) -> None:
        self._y.set_limits(bottom, top)

    def set_aspect(self, aspect: object, *_: object, **options: object) -> None:
        self._is_equal = aspect in ("equal", "scaled", "square", 1)

    def axis(self, wanted: Any = None) -> None:
        if np.ndim(wanted):
            self._x.set_limits(*wanted[:2])
            self._y.set_limits(*wanted[2:])
        else:
            self.set_aspect(wanted)

    def set(self, **wanted: Any) -> None:
        for name, value in wanted.items():
            getattr(self, f"set_{name}")(value)

    def legend(self, *given: Any, handles: Any = None, labels: Any = None, **_: object) -> None:
        """`[handles], labels`. Labelled marks are always in the legend."""
        if given:
            handles, labels = given if len(given) == 2 else (None, given[0])
        if labels is None:
            return
        if handles is None:
            skipped = {id(each) for each in self._line_markers}
            plotted = [mark for mark in self._marks if not isinstance(mark, Note | HeatMap)]
            handles = [mark for mark in plotted if id(mark) not in skipped]
        for mark, label in zip(handles, labels, strict=False):
            mark.label = str(label)

    def grid(self, *_: object, **options: object) -> None:
        """The page's charts always have one."""
