"""The rescaling T_α on the trained network: the same predictions, and another Hessian."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.figure import Axis, Figure, Line, Mark, Points
from ddcore.app.lab import Button, Readout, Result
from ddcore.app.settings import Values
from ddcore.app.task import Task
from ddcore.app.text import Words
from ddcore.arrays import Array
from ddcore.labs.network.model import Snapshot, Trainer, compare
from ddcore.labs.network.settings import EPOCHS, WIDEST, text
from ddcore.labs.network.state import ChosenWidth, training
from ddcore.labs.sharpness.state import ALPHA
from ddcore.maths.network import ZERO_GRADIENT

ALPHAS = np.array([1e-3, 0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10, 100, 1e3])
ROWS_DRAWN = 100
ROUNDING = 1e-9


@cached(keep=len(ALPHAS) + 20, passing=True)
def _eigenvalue(trainer: Trainer, snapshot: Snapshot, alpha: float) -> Task[list[float]]:
    """Its last estimate is the answer."""
    estimates: list[float] = []

    def steps() -> Iterator[float]:
        yield 0
        network = trainer.network(snapshot.units, snapshot.adam).rescaled([alpha])
        for estimate in trainer.top_eigenvalues(network):
            estimates.append(estimate)
            yield 0

    return Task(estimates, steps())


@cached(keep=2)
def _curve(trainer: Trainer, snapshot: Snapshot) -> Task[Array]:
    """The top eigenvalue at each of ALPHAS."""
    values = np.full(len(ALPHAS), np.nan)

    def steps() -> Iterator[float]:
        for index, alpha in enumerate(ALPHAS):
            task = _eigenvalue(trainer, snapshot, float(alpha))
            for _ in task:
                yield index / len(ALPHAS)
            values[index] = task.value[-1]

    return Task(values, steps())


@cached(keep=2)
def _comparison(trainer: Trainer, snapshot: Snapshot, alpha: float) -> Task[dict[str, float]]:
    numbers: dict[str, float] = {}

    def steps() -> Iterator[float]:
        yield 0
        network = trainer.network(snapshot.units, snapshot.adam)
        numbers.update(compare(trainer, network, network.rescaled([alpha])))

    return Task(numbers, steps())


def _curvature(alpha: float, here: float, curve: Array) -> Figure:
    marks: list[Mark] = [
        Line(ALPHAS, curve, colour="sigma", label=text("top_eigenvalue"), width=2.5),
        Points([alpha], [here], colour="current", shape="ring", size=7, label=text("here")),
    ]
    shown = curve[curve > 0]
    low, high = (shown.min() / 10, shown.max() * 10) if shown.size else (0.1, 1e7)
    x = Axis(text("axis.alpha"), ALPHA.low / 1.5, ALPHA.high * 1.5, log=True)
    y = Axis(text("top_eigenvalue"), low, high, log=True)
    return Figure("curvature", text("curvature"), x, y, marks, pick=True)


def _outputs(now: ChosenWidth, alpha: float) -> Figure:
    """For some test rows, the largest output of each network."""
    before = after = np.zeros(0)
    if last := now.snapshot:
        trainer = now.sweep.trainer
        network, rows = trainer.network(last.units, last.adam), trainer.test_x[:ROWS_DRAWN]
        before, after = (
            each.predict(rows).max(axis=1) for each in (network, network.rescaled([alpha]))
        )
    ends = [1.05 * before.min(initial=0) - 0.1, 1.05 * before.max(initial=1)]
    marks: list[Mark] = [
        Line(ends, ends, colour="truth", dash="dashed", width=1.2, label=text("equal")),
        Points(before, after, colour="fit", label=text("test_rows")),
    ]
    x, y = (Axis(text(f"axis.{name}"), ends[0], ends[1]) for name in ("before", "after"))
    return Figure("outputs", text("outputs"), x, y, marks)


def view(values: Values) -> Result:
    now, alpha = ChosenWidth.of(values), values[ALPHA]
    trainer = now.sweep.trainer
    tasks: list[Task[Any]] = [training(now.sweep, (now.units,), now.epochs)]
    numbers: dict[str, float] = {}
    curve = np.full(len(ALPHAS), np.nan)
    summary: Words = now.progress()
    notes, buttons = now.notes(), [now.stop()]
    if last := now.snapshot:
        here, comparison = _eigenvalue(trainer, last, alpha), _comparison(trainer, last, alpha)
        whole = _curve(trainer, last)
        tasks += [comparison, here, whole]
        curve, summary, buttons = whole.value, text("summary.measuring"), []
        numbers = comparison.value | ({"top_eigenvalue": here.value[-1]} if here.done else {})
        if here.done and whole.done and comparison.done:
            numbers["trained_eigenvalue"] = float(curve[ALPHAS == 1][0])
            key = "summary.trained" if alpha == 1 else "summary.rescaled"
            written = now.written(numbers["test"])
            summary = text(key, errors=now.label("test"), written=written, **numbers)
        if numbers.get("gradient_norm", 0) > ZERO_GRADIENT:
            notes = now.notes(text("note.gradient", norm=numbers["gradient_norm"]))
        if now.epochs < EPOCHS.default:
            buttons = [Button(text("carry_on"), f"{EPOCHS.name}={EPOCHS.default}")]
    change = numbers.get("prediction_change")
    return Result(
        [
            Readout("top_eigenvalue", text("top_eigenvalue"), numbers.get("top_eigenvalue")),
            now.readout("test", numbers.get("test")),
            Readout("prediction_change", text("prediction_change"), change, floor=ROUNDING),
            now.readout("train", numbers.get("train")),
        ],
        [_curvature(alpha, numbers.get("top_eigenvalue", np.nan), curve), _outputs(now, alpha)],
        summary,
        notes=notes,
        arrays={"alphas": ALPHAS, "top_eigenvalue_by_alpha": curve},
        tasks=tasks,
        pausable=not last,
        buttons=buttons,
        unused=(*now.unused, WIDEST),
        highest=now.examples.highest,
    )
