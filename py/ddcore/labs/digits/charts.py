"""Errors against p, and the singular values with their gains."""

import numpy as np

from ddcore.app.figure import Axis, Figure, Line, Mark, Rule
from ddcore.labs.digits.model import LARGEST, Answers
from ddcore.labs.digits.settings import text
from ddcore.labs.digits.work import Curve
from ddcore.labs.shared import fitting
from ddcore.labs.shared.fit_charts import gain_marks, gains_figure, here, level_above, stretches
from ddcore.maths.examples import Split

shared = fitting.text


def _error_axis(split: Split, plain: Curve) -> Axis:
    """A number's is set by the minimum-norm curve, so that p, λ and steps leave it alone."""
    if split.data.classes:
        return Axis(text("axis.mistakes"), -2, 100)
    peak, least = np.nanmax(plain.test, initial=0), np.nanmin(plain.test, initial=1)
    top = level_above(peak, 1e2, 1e4, 1e8, 1e16, 1e24)
    return Axis(shared("axis.error"), 1e-2 if least > 0.03 else 1e-5, top, log=True)


def errors_figure(split: Split, p: int, now: Answers | None, curve: Curve, plain: Curve) -> Figure:
    words, unit, kind = (text, 100, "mistakes") if split.data.classes else (shared, 1, "error")
    marks: list[Mark] = [
        Rule("x", len(split.train_x), colour="faint", label=shared("threshold")),
        Rule("x", p, colour="current", dash="solid", label=f"p = {p}"),
    ]
    if curve is not plain:
        line = Line(plain.sizes, unit * plain.test, colour="faint", width=1, label=text("plain"))
        marks += stretches(line, plain.truncated)
    x, train, test = curve.sizes, unit * curve.train, unit * curve.test
    line = Line(x, train, colour="train", dash="dashed", label=words(f"train_{kind}"))
    marks += stretches(line, curve.truncated)
    line = Line(x, test, colour="test", width=2.5, label=words(f"test_{kind}"))
    marks += stretches(line, curve.truncated, in_legend=True)
    if now:
        marks.append(here(p, unit * now.errors[1]))
    across = Axis(shared("axis.p"), 1, LARGEST, log=True)
    return Figure(
        "errors", text(f"by_size.{kind}"), across, _error_axis(split, plain), marks, pick=True
    )


def spectrum_figure(n: int, now: Answers | None, ridge: float, steps: float) -> Figure:
    marks = gain_marks(now.model.spectrum, ridge, steps) if now else []
    weakest = now.model.spectrum.sigma[-1] if now else 1
    return gains_figure(marks, n, level_above(1 / weakest if weakest else np.inf, 1e4, 1e8, 1e16))
