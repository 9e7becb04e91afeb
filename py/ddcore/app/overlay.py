"""The curves of pinned results, laid under a chart's own.

A pinned curve keeps its colour and its dashes, which say what it measures. It is thinner and
paler, and carries its pin's number.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ddcore.app.figure import Axis, Bars, Figure, Handles, HeatMap, Line, Mark, Points, Rule, Series
from ddcore.app.text import Catalogue, Words, say

text = Catalogue("pins")

PALE, THIN = 0.65, 0.6


def _as_curve(mark: Mark, across: Axis) -> Line | Points | None:
    match mark:
        case Line(fill=True):
            return replace(mark, x=np.r_[mark.x, mark.x[:1]], y=np.r_[mark.y, mark.y[:1]])
        case Line() | Points():
            return mark
        case Handles():
            return Points(mark.x, mark.y, size=min(mark.size, 5))
        case Bars(style="solid") if len(mark.x) > 1:  # the outline of their tops hides nothing
            return Line(mark.x, mark.y)
        case Rule(axis="y"):
            return Line([across.low, across.high], [mark.at, mark.at], dash=mark.dash)
    return None


def _family(mark: Mark) -> object:
    return type(mark), mark.colour, getattr(mark, "dash", None)


def _named(figure: Figure) -> list[Mark]:
    """Without decoration, and without a bundle's lines, which could not be told apart."""
    sizes = Counter(_family(mark) for mark in figure.marks if mark.label or mark.title)
    return [
        mark
        for mark in figure.marks
        if mark.label or (mark.title and (isinstance(mark, Points) or sizes[_family(mark)] == 1))
    ]


def curves_of(figure: Figure) -> Figure:
    """What a pin keeps of a chart. A heat map or a gallery has no room for a second result."""
    has_room = not (figure.is_gallery or any(isinstance(mark, HeatMap) for mark in figure.marks))
    kept: list[Mark] = []
    for mark in _named(figure) if has_room else ():
        curve = _as_curve(mark, figure.x)
        if curve is None or not np.isfinite(curve.y).any():
            continue
        # Copies, so that no view keeps a large array alive.
        curve = replace(curve, x=np.array(curve.x), y=np.array(curve.y), flagged=False)
        curve.label, curve.hint, curve.title = None, None, mark.label or mark.title
        curve.colour = "faint" if mark.colour == "current" else mark.colour
        curve.opacity *= PALE
        if isinstance(curve, Line):
            curve.fill, curve.width = False, max(1, THIN * curve.width)
        else:
            curve.size = max(2, 0.75 * curve.size)
        kept.append(curve)
    return replace(figure, marks=kept)


def _spanning(axis: Axis, other: Axis) -> Axis | None:
    """An axis with room for both; None if a place does not mean the same on each."""
    meanings = {(say(e.label, "en"), e.log, e.dates, e.infinity_at) for e in (axis, other)}
    if len(meanings) > 1:
        return None
    places = {say(label, "en"): at for at, label in axis.ticks or ()}
    if any(places.get(say(label, "en"), at) != at for at, label in other.ticks or ()):
        return None
    wider = max(axis, other, key=lambda each: each.high - each.low)
    return replace(wider, low=min(axis.low, other.low), high=max(axis.high, other.high))


def _coordinates(mark: Series) -> bytes:
    return np.asarray(mark.x).tobytes() + np.asarray(mark.y).tobytes()


def _would_hide_a_pin(mark: Mark) -> bool:
    """Bars are opaque, and a faint line may be the very curve that was pinned."""
    return isinstance(mark, Bars) or (isinstance(mark, Line) and mark.colour == "faint")


def overlaid(figure: Figure, pins: Sequence[tuple[int, Words, Figure]]) -> Figure:
    """`pins` has each pin's number, its label, and the `curves_of` its chart of this name."""
    colours: dict[bytes, set[str]] = {}
    for mark in figure.marks:
        if curve := _as_curve(mark, figure.x):
            colours.setdefault(_coordinates(curve), {"faint"}).add(mark.colour)
    x, y = figure.x, figure.y
    keys: list[tuple[int, Words]] = []
    marks: list[Mark] = []
    for number, label, pinned in pins:
        across, up = _spanning(x, pinned.x), _spanning(y, pinned.y)
        if not (across and up):
            keys.append((number, text("other_axes")))
            continue
        x, y = across, up
        keys.append((number, label))
        curves = [mark for mark in pinned.marks if isinstance(mark, Series)]
        moved = [each for each in curves if each.colour not in colours.get(_coordinates(each), ())]
        # If nothing has moved, the number on the main curve says so.
        for each in moved or [max(curves, key=lambda each: getattr(each, "width", 0))]:
            title = text("series", name=each.title, number=number)
            marks.append(replace(each, pin=number, title=title))
    under = [mark for mark in figure.marks if _would_hide_a_pin(mark)]
    over = [mark for mark in figure.marks if not _would_hide_a_pin(mark)]
    return replace(figure, x=x, y=y, marks=[*under, *marks, *over], pins=keys)
