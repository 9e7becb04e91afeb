"""Axes and marks that the fitting labs' charts have in common."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ddcore.app.figure import Axis, Bars, Figure, Line, Mark, Points, Rule
from ddcore.app.text import Words, show
from ddcore.arrays import Array
from ddcore.labs.shared.fitting import Fitting, Models, text, weakest_of_all
from ddcore.maths.spectral import Spectrum, gain, gain_cap


def p_axis(models: Models) -> Axis:
    return Axis(text("axis.p"), 1, models.largest, log=True)


def direction_axis(n: int) -> Axis:
    return Axis(text("axis.direction"), 0.3, n + 0.7)


def level_above(value: float, *levels: float) -> float:
    """The first that is high enough, or the last. An axis with few heights seldom moves."""
    return next((level for level in levels if value <= level), levels[-1])


def error_axis(peak: float) -> Axis:
    top = level_above(peak, 1e2, 1e4, 1e8, 1e12, 1e16, 1e24)
    return Axis(text("axis.error"), 1e-4, top, log=True)


def highest_gain(models: Models) -> float:
    """How far a log axis for 1/σ must go."""
    return 1e16 if weakest_of_all(models) < 3e-8 else 1e8


def against_p(now: Fitting, name: str, title: Words, marks: Sequence[Mark], y: Axis) -> Figure:
    """A chart with the threshold and the current p, on which a click sets p."""
    rules = [
        Rule("x", now.models.n, colour="faint", label=text("threshold")),
        Rule("x", now.p, colour="current", dash="solid", label=f"p = {now.p}"),
    ]
    return Figure(name, title, p_axis(now.models), y, [*rules, *marks], pick=True)


def here(x: float, y: float) -> Points:
    return Points([x], [y], colour="current", size=5.5, title=text("here"))


def fit_line(now: Fitting) -> Line:
    label = text("truncated_fit" if now.truncated else "fitted")
    return now.records.line(now.curve, colour="fit", width=2.5, label=label)


def stretches(line: Line, truncated: Array, *, in_legend: bool = False) -> list[Line]:
    """A line, pale and dotted where it shows the truncated SVD and not the exact fit."""
    if not truncated.any():
        return [line]
    joined = np.convolve(truncated, [1, 1, 1])[1:-1] > 0  # it meets the rest at both ends
    name = text("truncated", label=line.label or line.title)
    pale = replace(line, y=np.where(joined, line.y, np.nan), dash="dotted", opacity=0.55)
    pale.label, pale.title = name if in_legend else None, name
    return [replace(line, y=np.where(truncated, np.nan, line.y)), pale]


def error_lines(x: Array, train: Array, test: Array, truncated: Array) -> list[Line]:
    train_line = Line(x, train, colour="train", dash="dashed", label=text("train_error"))
    test_line = Line(x, test, colour="test", width=2.5, label=text("test_error"))
    return [*stretches(train_line, truncated), *stretches(test_line, truncated, in_legend=True)]


def gain_marks(spectrum: Spectrum, ridge: float, steps: float) -> list[Mark]:
    """The singular values, with the brown bars of their gains."""
    rank, total = spectrum.rank, len(spectrum.sigma)
    index, sigma = np.arange(1.0, rank + 1), spectrum.sigma[:rank]
    tall = Bars(index, sigma, colour="sigma", width=0.9, opacity=0.5, label=text("sigma"))
    marks: list[Mark] = [tall]
    if ridge > 0:
        cap, gains = gain_cap(ridge), gain(sigma, ridge)
        marks += [
            Bars(index, 1 / sigma, colour="ridge", width=0.55, style="outline", label="1/σ"),
            Bars(index, gains, colour="ridge", width=0.55, label=text("ridge_gain")),
            Rule("y", cap, colour="ridge", label=text("cap", cap=show(cap, 4))),
        ]
    else:
        marks.append(Bars(index, 1 / sigma, colour="ridge", width=0.55, label=text("plain_gain")))
    if rank < total:
        lost = np.arange(rank + 1, total + 1), np.full(total - rank, spectrum.cutoff)
        marks.append(Bars(*lost, colour="faint", style="hatched", label=text("unresolved")))
    if math.isfinite(steps):
        reached = gain(sigma, ridge, steps)
        marks.append(Points(index, reached, colour="steps", label=text("steps_gain")))
    return marks


def gains_figure(marks: Sequence[Mark], n: int, top: float) -> Figure:
    y = Axis(text("axis.gain"), 1 / top, top, log=True)
    return Figure("spectrum", text("spectrum"), direction_axis(n), y, marks)
