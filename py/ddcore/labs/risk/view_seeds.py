"""How far the test error moves with other random features, beside how far with other noise."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.figure import Band, Line
from ddcore.app.lab import Readout, Result
from ddcore.app.task import Task
from ddcore.arrays import Array
from ddcore.fast.stack import DirectionStack
from ddcore.labs.risk.model import DRAWS, middle_of, spread_factor
from ddcore.labs.risk.view import curves_at, scatter_of, text
from ddcore.labs.shared import fit_numbers as numbers
from ddcore.labs.shared.fit_charts import against_p, error_axis, stretches
from ddcore.labs.shared.fitting import Fitting, Models, coarse_spectra, spectrum_at
from ddcore.labs.shared.records import Records
from ddcore.maths.precision import is_truncated, reliable_digits
from ddcore.maths.spectral import Spectrum, decompose

# The curves' sizes, as multiples of n, in the order in which they are made. Many records make each
# one costly, so they get fewer, and the page is ready after the first of them.
FIRST_SIZES = (1, 0.1, 0.5, 2)
LATER_SIZES = (0.85, 1.2, 5)
MORE_SIZES = (0.25, 0.7, 1.5, 3)
MANY_RECORDS = 60


class OtherFeatures:
    """The models of feature seeds 0 to DRAWS − 1: seed by size."""

    def __init__(self, models: Models) -> None:
        n, self._models = models.n, models
        multiples = FIRST_SIZES + LATER_SIZES + (MORE_SIZES if n <= MANY_RECORDS else ())
        self._in_turn = list(dict.fromkeys(math.ceil(n * multiple) for multiple in multiples))
        self.sizes = np.sort(self._in_turn)
        self.threshold = self.sizes.tolist().index(n)
        self.stacks: dict[int, DirectionStack] = {}  # by column, once it has every seed
        self.sigma = np.zeros((DRAWS, len(self.sizes), n))
        self.at_threshold: list[Spectrum] = []

    def fill(self) -> Iterator[float]:
        sample, n = self._models.sample, self._models.n
        for turn, p in enumerate(self._in_turn):
            yield turn / len(self.sizes)  # before any memory is taken
            stack = DirectionStack(DRAWS, n, min(n, p))
            for seed in range(DRAWS):
                features = replace(self._models.features, seed=seed)
                spectrum = decompose(features.matrix(sample.t, p))
                yield (fraction := (turn + seed / DRAWS) / len(self.sizes))
                stack.put(seed, spectrum, features.matrix(sample.test_t, p), sample.test_y)
                if p == n:
                    self.at_threshold.append(spectrum)
                yield fraction
            column = self.sizes.tolist().index(p)
            self.stacks[column], self.sigma[:, column, :p] = stack, stack.sigma


@cached(large=True)
def _others(models: Models) -> Task[OtherFeatures]:
    others = OtherFeatures(models)
    return Task(others, others.fill())


def _first_sizes(filling: Task[OtherFeatures]) -> Iterator[float]:
    others = filling.value
    while len(others.stacks) < len(FIRST_SIZES):
        yield filling.fraction * len(others.sizes) / len(FIRST_SIZES)
        filling.advance()


@cached(keep=2, large=True)  # the minimum-norm fits, and the current ones
def _errors(others: OtherFeatures, filled: int, records: Records, ridge: float, k: float) -> Array:
    """Seed by size, and NaN for a size that is still to come."""
    errors = np.full((DRAWS, len(others.sizes)), np.nan)
    for column, stack in others.stacks.items():
        errors[:, column] = stack.test_error(records.y, ridge, k)
    return errors


def _spread(cause: str, low: float, high: float, digits: int) -> tuple[list[Readout], str]:
    """A band's readouts, and its factor for a sentence. Its ends are NaN until they are known."""
    is_known, factor = not np.isnan(low), spread_factor(low, high)
    found = {f"{cause}_spread": factor, f"{cause}_low": low, f"{cause}_high": high}
    readouts = [numbers.readout(n, text(n), found[n] if is_known else None, digits) for n in found]
    return readouts, numbers.quoted(factor, digits) if is_known else "…"


def _joined(rows: Array) -> Array:
    """Curves in one row, with a gap after each."""
    return np.column_stack([rows, np.full(len(rows), np.nan)]).ravel()


def view(now: Fitting, noise: float, noise_seed: int) -> Result:
    models, ridge, steps, n = now.models, now.fit.ridge, now.fit.steps, now.models.n
    task = coarse_spectra(models)
    own_sizes, own = task.value.sizes, curves_at(models, task.value.filled, ridge, steps)
    noise_low, noise_high, this_draw = scatter_of(own, now.records, noise, noise_seed)
    at = np.searchsorted(own_sizes, n)
    digits = reliable_digits(spectrum_at(models, n), ridge, steps)
    of_noise, noise_factor = _spread("noise", noise_low[at], noise_high[at], digits)

    filling = _others(replace(models, features=replace(models.features, seed=0), largest=0))
    others = filling.value
    sizes, at, filled = others.sizes, others.threshold, len(others.stacks)
    plain = _errors(others, filled, now.records, 0, math.inf)
    errors = _errors(others, filled, now.records, ridge, steps)
    truncated = is_truncated(others.sigma, n, sizes, ridge, steps) & ~np.isnan(errors)
    low, high = middle_of(errors)
    ends = middle_of(np.arange(DRAWS)) if filled else ()
    seeds = np.argsort(errors[:, at])[list(ends)]
    digits = min((reliable_digits(others.at_threshold[s], ridge, steps) for s in seeds), default=0)
    of_features, factor = _spread("features", low[at], high[at], digits)

    this_line = Line(own_sizes, this_draw, width=1.5, label=text("these"))
    this = stretches(this_line, own.truncated)
    known = sorted(others.stacks)
    bands = [
        Band(sizes[known], low[known], high[known], colour="fit", label=text("other_features")),
        Band(own_sizes, noise_low, noise_high, colour="noise", label=text("other_noise")),
    ]
    joined = _joined(np.tile(sizes[known], (DRAWS, 1))), _joined(errors[:, known])
    each = Line(*joined, colour="fit", width=1, label=text("each_seed"), flagged=False)
    lines = stretches(each, _joined(truncated[:, known]) == 1, in_legend=True)
    is_long = n > MANY_RECORDS
    y = error_axis(np.nanmax(plain, initial=0))
    notes = numbers.stretch_notes(np.append(truncated, own.truncated))
    if count := truncated[:, at].sum():
        notes.append(text("note.seeds", count=count, draws=DRAWS))
    return Result(
        [
            of_features[0],
            of_noise[0],
            numbers.readout("test_error", text("this_error"), now.fit.test_error, now.digits),
            *of_features[1:],
            *of_noise[1:],
        ],
        [
            against_p(now, "spreads", text("spreads", draws=DRAWS), [*bands, *this], y),
            against_p(now, "seeds", text("seeds", draws=DRAWS), [*lines, *this], y),
        ],
        text("summary.seeds", draws=DRAWS, features=factor, noise=noise_factor),
        notes=[*notes, text("note.sizes", count=len(known))],
        arrays={"sizes": sizes, "errors_by_seed": errors, "low": low, "high": high},
        tasks=[task, filling],
        rough=[task, Task(None, _first_sizes(filling))] if is_long and not filling.done else [],
        pausable=is_long,
    )
