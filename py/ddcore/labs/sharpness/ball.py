"""ε-sharpness: the worst step in a ball, beside its approximations and other measures."""

from collections.abc import Iterator, Sequence

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.figure import Axis, Cell, Dash, Figure, Line, Mark, Points, Rule, Table
from ddcore.app.lab import Result
from ddcore.app.task import Task
from ddcore.arrays import Array
from ddcore.labs.sharpness.model import Factors, Minimum, SharpnessModel, invariants
from ddcore.labs.sharpness.state import ALPHA, ALPHAS, State, decade, search_around, text
from ddcore.maths.ball import quadratic_sharpness
from ddcore.maths.hessian import Curvature
from ddcore.maths.records import GRID

SEARCHED = ALPHAS[::2]
FRACTIONS = np.linspace(0, 1, 13)
DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted")


@cached(keep=2, passing=True)
def _searches(minimum: Minimum, later: Factors, epsilon: float) -> Task[Array]:
    found = np.full(len(SEARCHED), np.nan)

    def steps() -> Iterator[float]:
        for index, alpha in enumerate(SEARCHED):
            yield index / len(SEARCHED)
            search = SharpnessModel(minimum, (alpha, *later)).search(epsilon)
            for fraction in search.run():
                yield (index + fraction) / len(SEARCHED)
            found[index] = search.sharpness

    return Task(found, steps())


def _searched_line(state: State) -> Line:
    task = _searches(state.minimum, state.later, state.epsilon)
    state.tasks.append(task)
    return Line(SEARCHED, task.value, colour="noise", width=2.5, label=text("eps_sharpness"))


def _against_alpha(state: State) -> Figure:
    norms = state.sweep(state.minimum.curvature.norm)
    quadratic = norms * quadratic_sharpness(1, state.now.loss, state.epsilon)
    bound = state.sweep(state.minimum.bound, state.epsilon)
    marks: list[Mark] = [
        _searched_line(state),
        Line(ALPHAS, quadratic, colour="ink", width=1.2, dash="dashed", label=text("quadratic")),
        Points(ALPHAS[bound > 0], bound[bound > 0], colour="fit", size=3.5, label=text("constant")),
    ]
    if state.search.done:
        marks.append(state.here(text("eps_sharpness"), state.search.value.sharpness))
    norm = state.before.norm
    y = Axis(text("eps_sharpness"), decade(norm, -9), decade(norm, 7), log=True)
    return state.against_alpha("ball", y, marks)


def _outwards(state: State) -> Figure:
    """In units of the parabola's rise at the ball's edge, so that the axes hold still."""
    now, epsilon = state.now, state.epsilon
    unit = now.norm * epsilon**2 / 2
    along_top = now.rise_along(now.spectrum.top, epsilon * FRACTIONS) / unit
    worst = np.full(len(FRACTIONS), np.nan)
    if state.search.done:
        worst = now.rise_along(state.search.value.step, FRACTIONS) / unit
    marks = [
        Line(FRACTIONS, worst, colour="noise", width=4, label=text("worst_step")),
        Line(FRACTIONS, along_top, colour="train", label=text("top_direction")),
        Line(FRACTIONS, FRACTIONS**2, width=1.2, dash="dashed", label=text("quadratic")),
    ]
    x, y = Axis(text("axis.outwards"), 0, 1), Axis(text("axis.relative_rise"), 0, 2)
    return Figure("outwards", text("outwards"), x, y, marks)


def _shift_figure(state: State, shift: Array) -> Figure:
    """Over its largest value, so that it shows even when the curve itself is thrown far off."""
    largest, x_unit = float(np.abs(shift).max()), state.records.x_unit
    size = largest * state.records.y_unit.scale if state.search.done else "…"
    marks = [
        Rule("y", 0, colour="faint"),
        Line(x_unit.shown(GRID), shift / largest, colour="noise", label=text("shift", size=size)),
    ]
    y = Axis(text("axis.shift"), -1.05, 1.05)
    return Figure("shift", text("shift_title"), x_unit.axis(-1.02, 1.02), y, marks)


def tab(state: State) -> Result:
    now, search, epsilon = state.now, state.search.value, state.epsilon
    worst = np.full(len(GRID), np.nan)
    summary = text("summary.searching", epsilon=epsilon)
    if state.search.done:
        worst = now.network.moved(search.step).predict(GRID)
        ratio = search.sharpness / state.numbers["eps_sharpness_quadratic"]
        summary = text("summary.ball", found=search.sharpness, percent=100 * ratio)
    bound = state.numbers["constant_bound"]
    curve = state.curve(state.records.line(worst, colour="noise", label=text("worst_step")))
    return Result(
        state.readouts("eps_sharpness", "eps_sharpness_quadratic", "test_error"),
        [curve, _shift_figure(state, worst - now.on_grid), _against_alpha(state), _outwards(state)],
        summary,
        notes=[text("note.constant", bound=bound)] if bound else [],
    )


@cached(keep=2, passing=True)
def _afresh(model: SharpnessModel) -> dict[str, float]:
    """From the rescaled weights alone, without the law DHD, so that the table is evidence."""
    return invariants(Curvature(model.network, model.minimum.t))


def _row(name: str, before: float | None, now: float | None) -> Sequence[Cell]:
    if before is None or now is None:
        return [text(name), before or "…", now or "…", "…"]
    return [text(name), before, now, now / before if before else "–"]


def measures_tab(state: State) -> Result:
    """The measures that α moves, on one chart with those that it cannot."""
    minimum, before, now = state.minimum, state.before, state.now
    search, afresh = search_around(before, state.epsilon), _afresh(now)
    state.tasks.append(search)
    rows = [
        [text("axis.measure"), text("before"), text("now"), text("ratio")],
        _row("hessian_norm", before.norm, now.norm),
        _row("hessian_trace", before.trace, now.trace),
        _row("eps_sharpness", search.value.sharpness if search.done else None, state.eps_sharpness),
        *(_row(name, minimum.invariants[name], value) for name, value in afresh.items()),
    ]
    marks = [*state.hessian_lines(), _searched_line(state)]
    for (name, value), dash in zip(afresh.items(), DASHES, strict=True):
        level = [ALPHA.low, ALPHA.high], [value, value]
        marks.append(Line(*level, colour="truth", dash=dash, label=text(name)))
    y = Axis(text("axis.measure"), decade(before.norm, -6), decade(before.norm, 7), log=True)
    adaptive = afresh["adaptive_sharpness"]
    return Result(
        state.readouts("hessian_norm", "adaptive_sharpness", "test_error"),
        [state.against_alpha("measures", y, marks), Table("comparison", text("comparison"), rows)],
        state.summary(text("summary.measures", ratio=now.norm / before.norm, adaptive=adaptive)),
    )
