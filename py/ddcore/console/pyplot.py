"""What `import matplotlib.pyplot` gives in the page, until the real Matplotlib is loaded.

It has the everyday calls, and each pair of axes becomes one of the page's charts. So one script
plots both here and, with the real Matplotlib, anywhere else.
"""

from typing import Any

import numpy as np

from ddcore.app.figure import Figure
from ddcore.app.text import InputError
from ddcore.console import text as _text  # `plt.text` is taken
from ddcore.console.axes import Axes, check_placing
from ddcore.console.axis_options import UnsupportedError

MOST_CHARTS = 24
# The page lays out and styles its charts itself.
_IGNORED = ("tight_layout", "suptitle", "subplots_adjust", "set_size_inches", "ion", "ioff")

rcParams: dict[str, object] = {}
_all_axes: list[Axes] = []
_places: dict[object, Axes] = {}  # the axes of the open figure; the last is the current one


def _ignore(*_: object, **options: object) -> None:
    pass


class _Figure:
    def add_subplot(self, *place: int, **options: object) -> Axes:
        return subplot(*place, **options)

    def colorbar(self, heat: object, **options: Any) -> None:
        for axes in _all_axes:
            if any(mark is heat for mark in axes._marks):
                axes.colorbar(**options)

    def __getattr__(self, name: str) -> object:
        if name not in _IGNORED:
            raise UnsupportedError.about(name)
        return _ignore


def figure(*_: object, **options: object) -> _Figure:
    _places.clear()
    return _Figure()


def show(**_: object) -> None:
    _places.clear()


def close(*_: object) -> None:
    """A figure that has been shown stays."""
    _all_axes[:] = [axes for axes in _all_axes if axes not in _places.values()]
    _places.clear()


def start_afresh() -> None:
    _all_axes.clear()
    _places.clear()


def subplot(*place: int, **options: object) -> Axes:
    check_placing(options)
    key = "".join(map(str, place)) or "111"
    if key in _places:
        _places[key] = _places.pop(key)  # to the end
    elif len(_all_axes) == MOST_CHARTS:
        raise InputError(_text("too_many_charts", limit=MOST_CHARTS))
    else:
        _places[key] = Axes(_all_axes)
        _all_axes.append(_places[key])
    return _places[key]


def subplots(
    nrows: int = 1, ncols: int = 1, squeeze: bool = True, subplot_kw: Any = None, **_: object
) -> tuple[_Figure, Any]:
    parent, grid = figure(), np.empty((nrows, ncols), object)
    for index in range(grid.size):
        grid[divmod(index, ncols)] = subplot(nrows, ncols, index + 1, **(subplot_kw or {}))
    return parent, grid.squeeze()[()] if squeeze else grid


def gca() -> Axes:
    return next(reversed(_places.values())) if _places else subplot()


def finished_figures() -> list[Figure]:
    drawn = (axes for axes in _all_axes if axes._marks)
    return [axes._figure(number) for number, axes in enumerate(drawn, 1)]


def __getattr__(name: str) -> object:
    """`plt.plot` and `plt.xlabel` are the current axes' `plot` and `set_xlabel`."""
    method = name if name in vars(Axes) else f"set_{name}"
    if name.startswith("_") or method not in vars(Axes):
        return _Figure().__getattr__(name)
    return lambda *given, **options: getattr(gca(), method)(*given, **options)
