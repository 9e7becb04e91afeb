"""The fit through the records, its errors against p, and its singular values."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.figure import Figure, Line, Mark
from ddcore.app.lab import Button, Readout, Result
from ddcore.app.settings import Toggle, Values
from ddcore.app.task import Task
from ddcore.app.text import Catalogue, Text
from ddcore.fast.sweep import ErrorCurve
from ddcore.labs.fit.model import shape_of
from ddcore.labs.shared import fit_charts as charts
from ddcore.labs.shared import fit_numbers as numbers
from ddcore.labs.shared.fitting import EXTENTS, Fitting, Models, all_columns, sweep_of
from ddcore.labs.shared.records import MOVED, Records
from ddcore.maths.precision import reliable_digits
from ddcore.maths.records import GRID
from ddcore.maths.spectral import gain

text = Catalogue.beside(__file__)

PIECES = Toggle(text, "pieces", False)
FEW_PIECES, MOST_PIECES = 25, 50  # a few can be drawn bolder without hiding the fit


@cached(keep=2, large=True)  # the minimum-norm curve, and the current one
def _errors(
    models: Models, records: Records, ridge: float, steps: float, stops_early: bool
) -> Task[ErrorCurve]:
    """Stopping early needs the spectra, and a small sweep's give any other curve cheaply too."""
    sweep = sweep_of(models)
    if math.isfinite(steps) or (stops_early and sweep.is_small):
        return sweep.errors_after(records.y, ridge, steps)
    return sweep.errors(records.y, ridge)


@cached(keep=2, large=True)
def _rough_errors(models: Models, records: Records, ridge: float, k: float) -> Task[ErrorCurve]:
    sweep = sweep_of(models)
    return sweep.errors_after(records.y, ridge, k, sweep.rough_count)


def _groundwork(models: Models) -> Iterator[float]:
    """All that a drag of the steps, or of p to its end, needs. The quickest comes first."""
    sweep = sweep_of(models)
    yield from all_columns(models)
    yield from sweep.spectra()
    for largest in EXTENTS[1:]:
        yield from sweep.up_to(largest).spectra(sweep.rough_count)


def _pieces(now: Fitting) -> list[Line]:
    """The features, each times its weight, under one entry of the legend."""
    weights, every = now.fit.weights, 4 if now.models.n <= 50 else 1
    largest = np.argsort(-np.abs(weights))[:MOST_PIECES]
    x = now.records.x_unit.shown(GRID[::every])
    scaled = now.records.y_unit.shown(now.on_grid[::every, largest] * weights[largest])
    label = text("pieces") if now.p <= MOST_PIECES else text("some_pieces", count=MOST_PIECES)
    width, opacity = (1.2, 0.7) if now.p <= FEW_PIECES else (0.8, 0.4)
    thin = partial(Line, colour="fit", width=width, opacity=opacity)
    titles = [text("piece", index=j + 1) for j in largest]
    lines = [thin(x, y, title=title) for y, title in zip(scaled.T, titles, strict=True)]
    return [thin([], [], label=label), *lines]


def _errors_figure(now: Fitting, curve: ErrorCurve, plain: ErrorCurve) -> Figure:
    marks: list[Mark] = []
    if curve is not plain:
        line = Line(plain.sizes, plain.test, colour="faint", width=1, label=text("plain"))
        marks += charts.stretches(line, plain.truncated, in_legend=True)
    marks += charts.error_lines(curve.sizes, curve.train, curve.test, curve.truncated)
    marks.append(charts.here(now.p, now.fit.test_error))
    # From the minimum-norm curve, so that p, λ and steps leave the axis alone.
    y = charts.error_axis(np.nanmax(plain.test, initial=0))
    return charts.against_p(now, "errors", text("errors"), marks, y)


def _spectrum_figure(now: Fitting) -> Figure:
    marks = charts.gain_marks(now.fit.spectrum, now.fit.ridge, now.fit.steps)
    top = 1e16 if now.dropped else charts.highest_gain(now.models)
    return charts.gains_figure(marks, now.models.n, top)


def _kind(now: Fitting) -> str:
    if now.truncated:
        return "truncated"
    if math.isfinite(now.fit.steps):
        return "steps"
    if now.fit.ridge > 0:
        return "ridge_alone" if now.dropped else "ridge"
    if now.p < now.models.n:
        return "below" if now.fit.train_error else "enough"
    return "at" if now.p == now.models.n else "above"


def _summary(now: Fitting) -> Text:
    fit, spectrum = now.fit, now.fit.spectrum
    return text(
        f"summary.{_kind(now)}",
        p=now.p,
        n=now.models.n,
        steps=float(fit.steps),
        error=numbers.quoted(fit.test_error, now.digits),
        gain=numbers.quoted(fit.gains.max(), now.digits),
        plain_gain=numbers.quoted(gain(spectrum.sigma).max(), reliable_digits(spectrum)),
        size=fit.effective_size,
        rank=spectrum.rank,
        total=len(spectrum.sigma),
    )


def _shape_notes(now: Fitting, plain: Task[ErrorCurve]) -> list[Text]:
    """Where the minimum-norm curve is known, and is not the textbook's, say what it is."""
    if not plain.done or plain.value.truncated.any():
        return []
    test = plain.value.test
    shape, best, worst = shape_of(test, now.models.n)
    if shape == "double_descent":
        return []
    # Any of these sizes may be barely resolved, which leaves one digit.
    before, peak, last = (numbers.quoted(error, 1) for error in test[[best - 1, worst - 1, -1]])
    return [text(f"shape.{shape}", before=before, peak=peak, at=worst, last=last, p=len(test))]


def view(values: Values) -> Result:
    now = Fitting(values)
    records, fit, spectrum = now.records, now.fit, now.fit.spectrum
    stops_early = math.isfinite(fit.steps)
    sweep, pairs = sweep_of(now.models), [(0, math.inf), (fit.ridge, fit.steps)]
    tasks = [_errors(now.models, records, *pair, stops_early) for pair in pairs]
    is_rough = not (sweep.is_small or all(task.done for task in tasks))
    rough = [_rough_errors(now.models, records, *pair) for pair in pairs if is_rough]
    plain, errors = (task.value for task in rough or tasks)
    pieces = _pieces(now) if values[PIECES] else []
    result = Result(
        [
            *numbers.fit_readouts(now, "test_error", "train_error", "weight_norm", "sigma_min"),
            Readout("sigma_max", text("sigma_max"), spectrum.sigma[0]),
            Readout("rank", text("resolved" if now.dropped else "rank"), spectrum.rank),
            *numbers.fit_readouts(now, "effective_size"),
        ],
        [
            records.figure(*pieces, charts.fit_line(now), draggable=True, wide=True),
            _errors_figure(now, errors, plain),
            _spectrum_figure(now),
        ],
        _summary(now),
        notes=[
            *_shape_notes(now, tasks[0]),
            *numbers.curve_notes(errors.sizes, plain.truncated),
        ],
        arrays={
            "t": records.sample.t,
            "y": records.y,
            "weights": fit.weights,
            "sigma": spectrum.sigma,
            "gain": fit.gains,
            "grid": GRID,
            "fit": now.curve,
            "sizes": errors.sizes,
            "train_errors": errors.train,
            "test_errors": errors.test,
            "truncated": errors.truncated.astype(int),
        },
        tasks=tasks,
        rough=rough,
        groundwork=partial(_groundwork, now.models) if sweep.is_small else None,
        buttons=[Button(text("put_back"), "moved=")] if values[MOVED] else [],
    )
    return numbers.completed(now, result)
