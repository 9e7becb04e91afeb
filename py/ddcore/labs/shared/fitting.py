"""The settings that the four fitting labs share, and their fit, with each factorisation cached."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.lab import Pointer
from ddcore.app.settings import Choice, Count, Number, Seed, Setting, Values, log_stops
from ddcore.app.task import Task
from ddcore.app.text import Catalogue
from ddcore.arrays import Array
from ddcore.fast.columns import MOST_COLUMNS, Columns
from ddcore.fast.spectra import SpectraBySize
from ddcore.fast.sweep import COARSE, Sweep
from ddcore.labs.shared.model import Fit
from ddcore.labs.shared.records import RECORD_CONTROLS, move_record, records_of
from ddcore.maths.features import FAMILIES, Features, default_width
from ddcore.maths.precision import is_truncated, reliable_digits
from ddcore.maths.records import GRID, Sample
from ddcore.maths.spectral import Spectrum, decompose

text = Catalogue("model")

AUTO = -1.0
_P_STOPS = (
    *range(1, 100),
    *range(100, 200, 2),
    *range(200, 400, 5),
    *range(400, 1000, 50),
    *range(1000, 2001, 100),
)
_STEP_STOPS = (0, *map(round, log_stops(0, 18, 5)), math.inf)
_ENDLESS = {"inf": math.inf}

P = Count(text, "p", 40, 1, 2000, _P_STOPS)
RIDGE = Number(text, "ridge", 0, 0, 1e3, (0, *log_stops(-15, 3, 5)))
STEPS = Number(
    text, "steps", math.inf, 0, 1e18, _STEP_STOPS, whole=True, special=_ENDLESS, playable=True
)
FEATURES = Choice(text, "features", tuple(FAMILIES))
FEATURE_SEED = Seed(text, "feature_seed", 1)
WIDTH = Number(text, "width", AUTO, 1e-3, 10, (AUTO, *log_stops(-2, 0, 20)), special={"auto": AUTO})

FOLDED = (*RECORD_CONTROLS, FEATURES, FEATURE_SEED, WIDTH)
UNUSED_BY_FAMILY: dict[str, tuple[Setting[Any], ...]] = {
    "relu": (WIDTH,),
    "legendre": (WIDTH, FEATURE_SEED),
}

EXTENTS = (400, 1000, MOST_COLUMNS)  # there are few, so that an axis of p holds still


@dataclass(frozen=True)
class Models:
    """The nested models with 1 to `largest` features. It holds no result, so it is a light key."""

    sample: Sample
    features: Features
    largest: int

    @property
    def n(self) -> int:
        return len(self.sample.t)


@cached(large=True)
def _columns(sample: Sample, features: Features) -> tuple[Columns, Columns, Columns]:
    """At the records, at the test points, and on GRID."""
    on_grid = Columns(features, GRID)
    at_tests = on_grid if sample.test_t is GRID else Columns(features, sample.test_t)
    return Columns(features, sample.t), at_tests, on_grid


def all_columns(models: Models) -> Iterator[float]:
    """Groundwork for a drag of p to its end. Made on the way, they would take two frames."""
    for columns in _columns(models.sample, models.features):
        yield from columns.widen(MOST_COLUMNS)


@cached(keep=2)  # the current p, and the threshold
def spectrum_at(models: Models, p: int) -> Spectrum:
    at_records, _, _ = _columns(models.sample, models.features)
    return decompose(at_records(p))


@cached()
def weakest_of_all(models: Models) -> float:
    """σ_min at p = n, which no other p is below. Without U and V it takes a third of the time."""
    at_records, _, _ = _columns(models.sample, models.features)
    try:
        return float(np.linalg.svdvals(at_records(models.n))[-1])
    except np.linalg.LinAlgError:  # see `spectral.svd`
        return float(spectrum_at(models, models.n).sigma[-1])


@cached(large=True)
def _longest_sweep(sample: Sample, features: Features) -> Sweep:
    def matrices(p: int) -> tuple[Array, Array]:
        at_records, at_tests, _ = _columns(sample, features)
        return at_records(min(p, MOST_COLUMNS)), at_tests(min(p, MOST_COLUMNS))

    return Sweep(len(sample.t), MOST_COLUMNS, matrices, sample.test_y)


def sweep_of(models: Models) -> Sweep:
    return _longest_sweep(models.sample, models.features).up_to(models.largest)


@cached(large=True)
def at_size(models: Models, p: int) -> Task[SpectraBySize]:
    return sweep_of(models).at_size(p)


def coarse_spectra(models: Models) -> Task[SpectraBySize]:
    """A cached function of these takes their `filled` as an argument, to follow their growth."""
    return sweep_of(models).spectra(COARSE)


def _models(values: Values, sample: Sample) -> Models:
    width = default_width(sample.places) if values[WIDTH] == AUTO else float(values[WIDTH])
    largest = next(size for size in EXTENTS if size >= max(values[P], 5 * len(sample.t)))
    return Models(sample, Features(values[FEATURES], width, values[FEATURE_SEED]), largest)


class Fitting:
    """Where the controls are now. `at_records` is Φ, and `on_grid` the features on GRID."""

    def __init__(self, values: Values) -> None:
        self.records, self.p = records_of(values), values[P]
        sample, ridge, steps = self.records.sample, values[RIDGE], values[STEPS]
        self.models = _models(values, sample)
        columns = _columns(sample, self.models.features)
        self.at_records, at_tests, self.on_grid = (each(self.p) for each in columns)
        spectrum = spectrum_at(self.models, self.p)
        self.fit = Fit(spectrum, self.records.y, at_tests, sample.test_y, ridge, steps)
        self.digits = reliable_digits(spectrum, ridge, steps)
        self.dropped = len(spectrum.sigma) - spectrum.rank
        self.truncated = self.is_truncated(ridge, steps)
        self.unused = (*self.records.unused, *UNUSED_BY_FAMILY.get(values[FEATURES], ()))

    @cached_property
    def curve(self) -> Array:
        is_tested = self.records.sample.test_t is GRID
        return self.fit.predicted if is_tested else self.on_grid @ self.fit.weights

    def is_truncated(self, ridge: float, steps: float) -> bool:
        sigma, n = self.fit.spectrum.sigma, self.models.n
        return bool(self.dropped and is_truncated(sigma, n, self.p, ridge, steps))


def point_at_record_or_p(values: Values, pointer: Pointer) -> dict[str, str]:
    """A drag of a record, or a click on any chart against p, which stays on that chart."""
    if pointer.name == "records":
        return move_record(values, pointer)
    largest = _models(values, records_of(values).sample).largest
    return {P.name: P.nearest(min(pointer.x, largest))}
