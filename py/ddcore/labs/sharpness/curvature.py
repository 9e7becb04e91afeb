"""The first tab: the weights change and the curve stays, but the Hessian does not."""

import math

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.figure import Axis, Bars, Figure, Line, Mark, Points
from ddcore.app.lab import Result
from ddcore.app.text import show
from ddcore.arrays import Array
from ddcore.labs.sharpness.model import SharpnessModel, grown_eigenvalues
from ddcore.labs.sharpness.state import State, decade, text
from ddcore.labs.sharpness.weights import network_figure

STEPS = np.sinh(np.linspace(-1.5, 1.5, 25)) / np.sinh(1.5)  # closer together at the bottom


@cached(keep=3, passing=True)
def _slice(model: SharpnessModel, reach: float) -> tuple[Array, Array]:
    """Points go where the loss is still in the frame, however narrow that is."""
    distances = min(reach, 1.5 * math.sqrt(2 / model.norm)) * STEPS
    return distances, model.rise_along(model.spectrum.top, distances)


def _slice_figure(state: State) -> Figure:
    # A few times the distance that it takes the unscaled loss to rise by 1.
    reach = float(f"{3 * math.sqrt(2 / state.before.norm):.1g}")
    before, now = _slice(state.before, reach), _slice(state.now, reach)
    marks = [
        Line(*before, colour="faint", width=1.2, label=text("before"), flagged=False),
        Line(*now, colour="train", width=2.5, label=text("now"), flagged=False),
    ]
    ticks = [(at, show(at)) for at in (-reach / 2, 0.0, reach / 2)]
    x, y = Axis(text("axis.top"), -reach, reach, ticks=ticks), Axis(text("axis.rise"), -0.03, 1)
    return Figure("slice", text("slice"), x, y, marks)


def _ceiling(state: State) -> float:
    """Above any α of the first layer; it moves only if later layers go further still."""
    usual = decade(state.before.norm, 7 + 2 * len(state.later))
    return usual if state.now.norm < usual else usual * 1e9


def _spectrum_figure(state: State) -> Figure:
    now, before = state.now.spectrum, state.before.spectrum
    index = np.arange(1.0, len(now.values) + 1)
    is_seen, was_seen = now.is_resolved, before.is_resolved
    marks: list[Mark] = [
        Bars(index[is_seen], now.values[is_seen], colour="sigma", opacity=0.55, label=text("now")),
        Points(index[was_seen], before.values[was_seen], size=2, label=text("before")),
    ]
    if not is_seen.all():
        lost = index[~is_seen], np.full((~is_seen).sum(), now.cutoff)
        marks.append(Bars(*lost, colour="faint", style="hatched", label=text("unresolved")))
    x = Axis(text("axis.rank"), 0.3, len(index) + 0.7)
    low = decade(before.values[was_seen][-1], -2)
    y = Axis(text("axis.eigenvalue"), low, _ceiling(state), log=True)
    return Figure("spectrum", text("spectrum"), x, y, marks)


def _orbit_figure(state: State) -> Figure:
    flattest = state.numbers["flattest_alpha"]
    least = state.minimum.curvature.trace((flattest, *state.later))
    label = text("flattest", alpha=flattest)
    marks = [
        *state.hessian_lines(),
        Points([flattest], [least], colour="truth", shape="diamond", size=4.5, label=label),
        state.here(text("hessian_trace"), state.now.trace),
        state.here(text("hessian_norm"), state.now.norm),
    ]
    low = decade(state.numbers["least_trace"], -1)
    y = Axis(text("axis.curvature"), low, _ceiling(state), log=True)
    return state.against_alpha("orbit", y, marks)


def tab(state: State) -> Result:
    now, before = state.now, state.before
    grown, ratio = grown_eigenvalues(before, now), now.norm / before.norm
    count, lost = len(now.spectrum.values), int(np.sum(~now.spectrum.is_resolved))
    kind, facts = "grown" if grown else "moved", {"ratio": ratio, "error": now.test_error}
    curvatures = _slice_figure(state), _orbit_figure(state), _spectrum_figure(state)
    return Result(
        state.readouts(norm_ratio=ratio, grown_eigenvalues=grown),
        [network_figure(now), state.curve(), *curvatures],
        state.summary(text(f"summary.{kind}", count=count, grown=grown, **facts)),
        notes=[text("note.unresolved", count=lost, cutoff=now.spectrum.cutoff)] if lost else [],
    )
