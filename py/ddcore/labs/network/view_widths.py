"""Train and test error over the width, over the epochs, and over both."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

import numpy as np

from ddcore.app.figure import Axis, Figure, HeatMap, Line, Mark, Points, Rule
from ddcore.app.lab import Button, Readout, Result
from ddcore.app.settings import Values
from ddcore.app.task import Task
from ddcore.app.text import Text, Words
from ddcore.arrays import Array
from ddcore.labs.network.model import LADDER, peak_heights
from ddcore.labs.network.settings import EPOCHS, WIDEST, text
from ddcore.labs.network.state import ChosenWidth, training
from ddcore.labs.network.sweep import TURNS, epochs_up_to
from ddcore.labs.shared.examples import TABLE
from ddcore.labs.shared.fit_charts import level_above
from ddcore.labs.sharpness.state import ALPHA

LEAST_PEAK = 0.06  # seeds alone move a curve by a few points


@dataclass
class ErrorGrid:
    """`train` and `test` are epochs × sizes. Their last rows are the curves over the width."""

    now: ChosenWidth
    sizes: list[int]
    epochs: list[int]
    train: Array
    test: Array

    @property
    def column(self) -> int:
        return self.sizes.index(self.now.units)

    @property
    def finished(self) -> int:
        """How many widths are trained, counting from the narrowest without a gap."""
        return int(np.cumprod(~np.isnan(self.test[-1])).sum())

    @property
    def fitted_units(self) -> float:
        """A wide network may be trained before narrower ones, and waits for them to count."""
        known = slice(self.finished)
        return self.now.sweep.trainer.first_fitted(self.sizes[known], list(self.train[-1, known]))

    @property
    def fitted_epochs(self) -> Array:
        """For each width, the first epoch at which it fits the training rows, or else NaN."""
        first_fitted = self.now.sweep.trainer.first_fitted
        epochs = np.array([first_fitted(self.epochs, list(each)) for each in self.train.T])
        return np.where(epochs < np.inf, epochs, np.nan)


def _error_axis(grid: ErrorGrid, label: Words, highest: float) -> Axis:
    if not grid.now.sweep.trainer.has_classes:
        return Axis(label, 0, highest)
    step = 20 if highest > 0.5 else 10
    shares = range(0, round(100 * highest) + 1, step)
    return Axis(label, 0, highest, ticks=[(each / 100, f"{each}%") for each in shares])


def _highest(grid: ErrorGrid, errors: Array) -> float:
    """A round top for an axis, which seldom moves while the errors come in."""
    seen = errors[np.isfinite(errors)].max(initial=0)
    tops = (0.6, 0.8, 1) if grid.now.sweep.trainer.has_classes else (1.5, 2, 3, 5, 10, 30, 100)
    return level_above(seen, *tops)


def _edges(centres: Sequence[int]) -> Array:
    """Cell borders on a log axis: midway between the centres, and a little past the ends."""
    inner = np.sqrt(np.multiply(centres[:-1], centres[1:]))
    return np.array([centres[0] / 1.25, *inner, centres[-1] * 1.25])


def _width_axis(grid: ErrorGrid) -> Axis:
    edges = _edges(sorted({*LADDER, *grid.sizes}))
    ticks = [(each, str(each)) for each in (2, 4, 8, 16, 32, 96, 192)]
    return Axis(text("axis.units"), edges[0], edges[-1], log=True, ticks=ticks)


def _epoch_axis(grid: ErrorGrid) -> Axis:
    edges = _edges([1, max(grid.now.epochs, EPOCHS.default)])
    return Axis(text("axis.epochs"), edges[0], edges[-1], log=True)


def _lines(now: ChosenWidth, x: Sequence[int], train: Array, test: Array) -> list[Mark]:
    return [
        Line(x, train, colour="train", dash="dashed", label=now.label("train")),
        Line(x, test, colour="test", label=now.label("test"), width=2.5),
    ]


def _by_width(grid: ErrorGrid) -> Figure:
    now, train, test = grid.now, grid.train[-1], grid.test[-1]
    marks = _lines(now, grid.sizes, train, test)
    marks += [
        Points(grid.sizes, train, colour="train", size=2.5),
        Points(grid.sizes, test, colour="test", size=2.5),
        Points(
            [now.units],
            [test[grid.column]],
            colour="current",
            shape="ring",
            size=7,
            label=text("here"),
        ),
    ]
    if np.isfinite(fitted := grid.fitted_units):
        marks.insert(0, Rule("x", fitted, colour="faint", label=text("fitted")))
    y = _error_axis(grid, now.label("any"), _highest(grid, np.append(train, test)))
    return Figure("by_width", text("by_width"), _width_axis(grid), y, marks, pick=True)


def _by_epoch(grid: ErrorGrid) -> Figure:
    """Untrained networks, at epoch 0, have no place on a log axis."""
    train, test = grid.train[1:, grid.column], grid.test[1:, grid.column]
    marks = _lines(grid.now, grid.epochs[1:], train, test)
    y = _error_axis(grid, grid.now.label("any"), _highest(grid, np.append(train, test)))
    title = text("by_epoch", units=grid.now.units)
    return Figure("by_epoch", title, _epoch_axis(grid), y, marks, pick=True)


def _map(grid: ErrorGrid, rows: str, errors: Array) -> Figure:
    now, epochs = grid.now, grid.epochs[1:]
    scale = _error_axis(grid, now.label(rows), 0.5 if now.sweep.trainer.has_classes else 1.5)
    cells = errors[1:] if epochs else np.full(errors.shape, np.nan)
    here = [now.units], [max(now.epochs, 1)]
    fitted = grid.sizes, grid.fitted_epochs
    marks: list[Mark] = [
        HeatMap(_edges(grid.sizes), _edges(epochs or [1]), cells, scale, title=scale.label),
        Points(*fitted, colour="train", shape="diamond", size=4.5, label=text("fitted")),
        Points(*here, colour="current", shape="ring", size=7, title=text("here")),
    ]
    title = text("map", errors=scale.label)
    return Figure(f"{rows}_map", title, _width_axis(grid), _epoch_axis(grid), marks, pick=True)


def _shape(grid: ErrorGrid) -> dict[str, float]:
    """The landmarks of the whole curve over the width."""
    test = grid.test[-1]
    heights = peak_heights(test)
    peak = int(heights.argmax())
    best = int(test[: peak + 1].argmin())
    return {
        "peak_height": heights[peak],
        "peak_units": grid.sizes[peak],
        "peak_test": test[peak],
        "narrow_units": grid.sizes[best],
        "narrow_test": test[best],
        "widest_units": grid.sizes[-1],
        "widest_test": test[-1],
        "least_test": test.min(),
        "epoch_peak_height": peak_heights(grid.test[:, grid.column]).max(),
        "least_test_so_far": grid.test[:, grid.column].min(),
    }


def _summary(grid: ErrorGrid, shape: dict[str, float]) -> Text:
    now = grid.now
    if len(grid.sizes) < 3:
        errors = {
            "train": now.written(grid.train[-1, grid.column]),
            "test": now.written(grid.test[-1, grid.column]),
        }
        return text("summary.one", units=now.units, errors=now.label("any"), **errors)
    written = {
        name: now.written(value) if name.endswith("_test") else value
        for name, value in shape.items()
    }
    # Where no network fits the training rows, a bump is only the luck of the start.
    has_peak = shape["peak_height"] >= LEAST_PEAK and grid.fitted_units < np.inf
    key = "summary.peak" if has_peak else "summary.no_peak"
    return text(key, errors=now.label("test"), **written)


def _readouts(grid: ErrorGrid, shape: dict[str, float]) -> list[Readout]:
    now, last, fitted = grid.now, grid.now.snapshot, grid.fitted_units
    is_known = np.isfinite(fitted) or grid.finished == len(grid.sizes)
    numbers = {**shape, "changed_labels": now.examples.split.mislabelled.sum()}
    if last:
        numbers["parameters"] = last.adam.theta.size
    return [
        now.readout("test", last.test if last else None),
        now.readout("train", last.train if last else None),
        Readout(
            "fitted_units",
            text("fitted_units"),
            fitted if is_known else None,
            shown=None if np.isfinite(fitted) else text("never"),
        ),
        Readout("train_loss", text("train_loss"), last.loss if last else None),
        *(Readout(name, name, float(value), visible=False) for name, value in numbers.items()),
    ]


def view(values: Values) -> Result:
    now = ChosenWidth.of(values)
    others = [each for each in TURNS if each <= values[WIDEST] and each != now.units]
    order, sizes = (now.units, *others), sorted([now.units, *others])
    task, epochs = training(now.sweep, order, now.epochs), epochs_up_to(now.epochs)
    grid = ErrorGrid(now, sizes, epochs, *now.sweep.errors(sizes, epochs))
    # The part of it that trains the chosen width, for whoever wants no more than that.
    chosen = Task(None, takewhile(lambda _: now.snapshot is None, task))

    shape, buttons = {}, []
    if task.done:
        shape = _shape(grid)
        summary = _summary(grid, shape)
        if values[WIDEST] < WIDEST.default or now.epochs < EPOCHS.default:
            whole = (
                f"{WIDEST.name}={WIDEST.default}&{EPOCHS.name}={max(now.epochs, EPOCHS.default)}"
            )
            buttons = [Button(text("carry_on"), whole)]
    elif now.snapshot:
        summary = text(
            "summary.sweeping", done=int(np.isfinite(grid.test[-1]).sum()), count=len(sizes)
        )
        widest = max((each for each in sizes[: grid.finished] if each in others), default=0)
        buttons = [Button(text("stop"), f"{WIDEST.name}={widest}")]
    else:
        summary, buttons = now.progress(), [now.stop(also=f"&{WIDEST.name}=0")]
    return Result(
        _readouts(grid, shape),
        [
            _by_width(grid),
            _by_epoch(grid),
            _map(grid, "test", grid.test),
            _map(grid, "train", grid.train),
        ],
        summary,
        notes=now.notes() if values[TABLE] else now.notes(text("note.absent")),
        arrays={
            "sizes": np.array(sizes),
            f"train_{now.measure}_by_size": grid.train[-1],
            f"test_{now.measure}_by_size": grid.test[-1],
            "map_epochs": np.array(epochs),
            f"train_{now.measure}_map": grid.train,
            f"test_{now.measure}_map": grid.test,
        },
        tasks=[chosen, task],
        job=partial(now.sweep.job, order, now.epochs),
        pausable=True,
        buttons=buttons,
        unused=(*now.unused, ALPHA),
        highest=now.examples.highest,
    )
