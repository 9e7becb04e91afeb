"""The same loss against θ and against η, the map between them, and the predictions."""

import math

import numpy as np

from ddcore.app.figure import Axis, Figure, Handles, Line, Mark, Note, Points
from ddcore.app.lab import Pointer, Readout, Result
from ddcore.app.settings import Number, Values, linear_stops
from ddcore.app.text import Catalogue, show
from ddcore.arrays import Array
from ddcore.labs.coordinates.model import ENDS, MINIMA, Warp, loss, measures, predictions

text = Catalogue.beside(__file__)

WARP = Number(text, "warp", 0, 0, 1, linear_stops(0, 1, 0.01))
THETA = Number(text, "theta", -0.5, -2, 1.2, linear_stops(-2, 1.2, 0.02))

REACH = 3.0
ACROSS = np.linspace(-REACH, REACH, 241)
RULER = np.arange(-3, 3.01, 0.1)  # the same models, ticked on both axes
A, B, CHOSEN = text("minimum", minimum="A"), text("minimum", minimum="B"), text("chosen")
# Below 0 there is no loss, only the minima's names and the ruler.
LOSS_AXIS = Axis(text("axis.loss"), -0.16, 0.45, ticks=[(at, show(at)) for at in (0, 0.2, 0.4)])
KINDS = {"alike": ("alike", "alike"), "kept": ("flat", "sharp"), "swapped": ("sharp", "flat")}
ROUNDING = {"prediction_change": 1e-12}


def _ranking(a: float, b: float) -> str:
    if math.isclose(a, b, rel_tol=0.05):
        return "alike"
    return "kept" if a < b else "swapped"


def _minimum_marks(y: Array) -> list[Mark]:
    return [
        Points(MINIMA[:1], y[:1], colour="fit", shape="square", size=4.5, title=A),
        Points(MINIMA[1:], y[1:], colour="steps", shape="diamond", size=4.5, title=B),
    ]


def _loss_figure(name: str, symbol: str, warp: Warp, theta: Array) -> Figure:
    marks: list[Mark] = [
        Points(warp.eta(RULER), np.full(len(RULER), -0.135), colour="faint", size=1.3),
        Line(ACROSS, loss(warp.theta(ACROSS)), colour="train", width=2.5, title=text("axis.loss")),
        *_minimum_marks(np.zeros(2)),
    ]
    for at, letter, kind in zip(MINIMA, "AB", KINDS[_ranking(*warp.curvatures())], strict=True):
        marks.append(Note(at, -0.125, label=text(kind, minimum=letter)))
    followed = warp.eta(theta), loss(theta)
    marks.append(Handles(*followed, name=name, moves="x", colour="current", title=CHOSEN))
    axes = Axis(symbol, -REACH, REACH), LOSS_AXIS
    return Figure(name, text(name), *axes, marks)


def _map_figure(warp: Warp, theta: Array) -> Figure:
    marks = [
        Line(ACROSS[[0, -1]], ACROSS[[0, -1]], colour="faint", width=1, dash="dashed"),
        Line(ACROSS, warp.theta(ACROSS), width=2.5, title="θ = g(η)"),
        *_minimum_marks(MINIMA),
        *(
            Note(at, at, label=f"g′ = {show(slope)}", anchor="end")
            for at, slope in zip(MINIMA, warp.slope(MINIMA), strict=True)
        ),
        Points(warp.eta(theta), theta, colour="current", size=5, title=CHOSEN),
    ]
    return Figure("map", text("map"), Axis("η", -REACH, REACH), Axis("θ", -REACH, REACH), marks)


def _lines_figure(lines: Array) -> Figure:
    marks = [
        Line(ENDS, lines[0], colour="fit", label=A),
        Line(ENDS, lines[1], colour="steps", dash="dashed", label=B),
        Line(ENDS, lines[2], colour="current", dash="dotted", width=2.5, label=CHOSEN),
        Points([0], [0], size=5, label=text("record")),
    ]
    return Figure("lines", text("lines"), Axis("t", -1, 1), Axis("f(t)", -2, 2), marks)


def view(values: Values) -> Result:
    warp, theta = Warp(values[WARP]), np.array([values[THETA]])
    numbers = measures(warp, values[THETA])
    a, b = numbers["warped_curvature_a"], numbers["warped_curvature_b"]
    return Result(
        [Readout(n, text(n), float(numbers[n]), floor=ROUNDING.get(n)) for n in numbers],
        [
            _loss_figure("original", "θ", Warp(0), theta),
            _loss_figure("warped", "η", warp, theta),
            _map_figure(warp, theta),
            _lines_figure(predictions(warp, values[THETA])),
        ],
        text(f"summary.{_ranking(a, b) if warp.amount else 'start'}", ratio=max(a / b, b / a)),
        notes=[text("note.chain")],
        arrays={"eta": ACROSS, "theta": warp.theta(ACROSS), "loss": loss(warp.theta(ACROSS))},
    )


def point(values: Values, pointer: Pointer) -> dict[str, str]:
    """To three decimals, since 0.01 in θ can be 0.1 in η, and the handle would jump."""
    warp = Warp(values[WARP] if pointer.name == "warped" else 0)
    theta = np.clip(warp.theta(np.array(pointer.x)), THETA.low, THETA.high)
    return {THETA.name: THETA.write(round(1000 * float(theta)) / 1000)}
