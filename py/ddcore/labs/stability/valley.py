"""Gradient descent released on two weights, at one rate and at all of them."""

import math

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.figure import Axis, Figure, Handles, Line, Mark, Points, Rule
from ddcore.app.lab import Readout, Result
from ddcore.app.settings import Values
from ddcore.app.text import Text, show
from ddcore.arrays import Array
from ddcore.labs.stability.model import SETTLED, VALLEY_STEPS, resting_sharpness, valley_measures
from ddcore.labs.stability.settings import FIRST, SECOND, VALLEY_RATE, text
from ddcore.maths.stability import (
    FASTEST_RATE,
    stability_limit,
    valley_descent,
    widest_stable_alpha,
)

RATES = np.array(VALLEY_RATE.stops)
LIMITS = np.array([stability_limit(rate) for rate in RATES])
PLANE = -0.5, 3.2
DOTTED_STEPS = 60


def _hyperbola(product: float, reach: float = 8) -> tuple[Array, Array]:
    """Both branches of θ₁θ₂ = product, with a gap between them."""
    branch = np.geomspace(abs(product) / reach, reach, 50)
    first = np.concatenate([-branch, [np.nan], branch])
    return first, product / first


CONTOURS = [
    Line(*_hyperbola(product), colour="faint", width=0.8, title=f"θ₁θ₂ = {show(product)}")
    for product in (-0.5, 0.5, 1.5, 2.5, 4, 6)
]
MINIMA = Line(*_hyperbola(1), colour="truth", label=text("minima"), flagged=False)


@cached()
def _paths(start: tuple[float, float]) -> Array:
    return valley_descent(start, RATES, VALLEY_STEPS)


def _path(start: tuple[float, float], rate: float) -> Array:
    """Steps × 2. A rate that was typed may be none of the slider's."""
    if rate in RATES:
        return _paths(start)[:, :, np.searchsorted(RATES, rate)]
    return valley_descent(start, np.array([rate]), VALLEY_STEPS)[:, :, 0]


def _plane_figure(path: Array, rate: float) -> Figure:
    marks: list[Mark] = [*CONTOURS]
    if rate <= FASTEST_RATE:
        stretch, label = _hyperbola(1, widest_stable_alpha(rate)), text("stable")
        marks.append(
            Line(*stretch, colour="sigma", width=10, opacity=0.45, label=label, flagged=False)
        )
    marks += [
        MINIMA,
        Line(*path.T, colour="steps", width=1.3, label=text("path"), flagged=False),
        Points(*path[:DOTTED_STEPS].T, colour="steps", size=2, flagged=False),
        Points(*path[-1:].T, colour="steps", shape="diamond", size=6, label=text("end")),
        Handles(
            *path[:1].T, name="start", colour="current", label=text("start"), hint=text("drag")
        ),
    ]
    axes = Axis("θ₁", *PLANE), Axis("θ₂", *PLANE)
    return Figure("plane", text("figure.plane"), *axes, marks, equal=True)


def _stops_figure(start: tuple[float, float], path: Array, rate: float) -> Figure:
    resting, here = resting_sharpness(_paths(start)), resting_sharpness(path[:, :, None])
    marks = [
        Rule("x", rate, colour="current", dash="solid", title=VALLEY_RATE.label),
        Line(RATES, LIMITS, colour="steps", dash="dashed", label=text("limit"), flagged=False),
        Points(RATES, resting, colour="sigma", size=2.5, label=text("resting")),
        Points([rate], here, colour="current", size=5, title=text("end")),
    ]
    x, y = Axis(VALLEY_RATE.label, 0, VALLEY_RATE.high), Axis(text("axis.sharpness"), 0, 22)
    return Figure("stops", text("figure.stops"), x, y, marks, pick=True)


def _summary(path: Array, numbers: dict[str, float]) -> Text:
    if math.isinf(numbers["final_loss"]):
        return text("summary.diverged", step=int(np.isfinite(path[:, 0]).sum()))
    if numbers["final_loss"] >= SETTLED:
        kind = "restless"
    elif numbers["final_sharpness"] > numbers["stability_limit"]:
        kind = "balanced"
    elif numbers["first_sharpness"] > numbers["stability_limit"]:
        kind = "moved"
    else:
        kind = "settled"
    return text(f"summary.{kind}", steps=VALLEY_STEPS, **numbers)


def view(values: Values) -> Result:
    start, rate = (values[FIRST], values[SECOND]), values[VALLEY_RATE]
    path = _path(start, rate)
    numbers = valley_measures(path, rate)
    floors = {"final_loss": SETTLED}
    return Result(
        [Readout(name, text(name), at, floor=floors.get(name)) for name, at in numbers.items()],
        [_plane_figure(path, rate), _stops_figure(start, path, rate)],
        _summary(path, numbers),
        notes=[text("note.none_stable")] if rate > FASTEST_RATE else [],
        arrays={
            "path": path,
            "rates": RATES,
            "sharpness_by_rate": resting_sharpness(_paths(start)),
        },
    )
