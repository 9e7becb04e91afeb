"""The lab's long work, as cached tasks: a model for each size, and curves through them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.task import Task
from ddcore.arrays import Array
from ddcore.fast.feature_models import start_model
from ddcore.labs.digits.model import answers_of, curve_sizes
from ddcore.labs.digits.settings import RIDGE_STOPS, STEP_STOPS
from ddcore.maths.examples import Split
from ddcore.maths.precision import is_truncated
from ddcore.maths.random_features import FeatureModel

ModelTask = Task[list[FeatureModel]]


@dataclass(frozen=True, eq=False)
class SplitModels:
    """The nested models on one split's inputs. `clean` has no label noise, which changes no Φ."""

    clean: Split
    seed: int
    on_curve: dict[int, ModelTask]

    def at(self, p: int) -> ModelTask:
        return self.on_curve.get(p) or _off_curve(self.clean, self.seed, p)


@cached(large=True)
def models_of(clean: Split, seed: int) -> SplitModels:
    sizes = curve_sizes(len(clean.train_x))
    return SplitModels(
        clean, seed, {p: start_model(clean.train_x, clean.test_x, p, seed) for p in sizes}
    )


@cached(keep=2, large=True)
def _off_curve(clean: Split, seed: int, p: int) -> ModelTask:
    return start_model(clean.train_x, clean.test_x, p, seed)


def is_cut_short(model: FeatureModel, ridge: float, steps: float) -> bool:
    """Whether the fit is the truncated SVD, in place of the exact one."""
    sigma, n, p = model.spectrum.sigma, len(model.spectrum.u), len(model.layer)
    return bool(sigma[-1] == 0 and is_truncated(sigma, n, p, ridge, steps))


@dataclass(frozen=True, eq=False)
class Curve:
    """Errors against p, NaN where they are still to come."""

    sizes: Array
    train: Array
    test: Array
    truncated: Array


def _fill(
    curve: Curve, models: SplitModels, split: Split, ridge: float, steps: float
) -> Iterator[float]:
    for row, task in enumerate(models.on_curve.values()):
        yield from ((row + part) / len(curve.sizes) for part in task)
        yield (row + 1) / len(curve.sizes)
        [model] = task.value
        curve.train[row], curve.test[row] = answers_of(model, split, ridge, steps).errors
        curve.truncated[row] = is_cut_short(model, ridge, steps)


class SplitCurves:
    """The curves for one set of labels. Each is a few numbers, so all are kept."""

    def __init__(self, models: SplitModels, split: Split) -> None:
        self._models, self._split = models, split
        self._started: dict[tuple[float, float], Task[Curve]] = {}

    def at(self, ridge: float, steps: float) -> Task[Curve]:
        if (ridge, steps) not in self._started:
            sizes = np.array(list(self._models.on_curve))
            train, test = np.full((2, len(sizes)), np.nan)
            curve = Curve(sizes, train, test, np.zeros(len(sizes), bool))
            slices = _fill(curve, self._models, self._split, ridge, steps)
            self._started[ridge, steps] = Task(curve, slices)
        return self._started[ridge, steps]

    def along_sliders(self, ridge: float, steps: float) -> Iterator[float]:
        """A curve takes longer than a frame, so idle time makes those that one drag can reach."""
        for each in RIDGE_STOPS:
            yield from self.at(each, steps)
        for each in STEP_STOPS:
            yield from self.at(ridge, each)


@cached(large=True)
def curves_of(models: SplitModels, split: Split) -> SplitCurves:
    return SplitCurves(models, split)
