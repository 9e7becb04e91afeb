"""The linear algebra of `maths` for a user's own arrays and lists, with its arguments checked."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ddcore import arguments
from ddcore.app.text import InputError
from ddcore.arguments import text
from ddcore.arrays import Array
from ddcore.maths import features, spectral


def _each(name: str, given: ArrayLike, *, endless: bool = False) -> Array:
    values = arguments.as_array(name, given)
    checked = [arguments.number(name, each, endless=endless) for each in values.ravel().tolist()]
    return np.reshape(checked, values.shape)


def gain(sigma: ArrayLike, ridge: ArrayLike = 0.0, steps: ArrayLike = math.inf) -> Array:
    """σ/(σ² + λ) · [1 − (1 − r)ᵏ] for each σ, where r = (σ² + λ)/(σ_max² + λ).

    σ lies along the last axis, in any order. A column of λ, or of steps k, gives a row each.
    """
    values = arguments.finite_array("sigma", sigma)
    if (values < 0).any():
        raise arguments.refusal("sigma", values.min(), text("allowed.from_zero"))
    ridges, counts = _each("ridge", ridge), _each("steps", steps, endless=True)
    try:
        shape = np.broadcast_shapes(values.shape, ridges.shape, counts.shape)
    except ValueError:
        raise InputError(text("not_a_column")) from None
    values = np.atleast_1d(values)
    is_underway = (counts > 0) & (counts < math.inf)
    underway = spectral.gain(values, ridges, np.where(is_underway, counts, 1))
    at_an_end = np.where(counts == 0, 0.0, spectral.gain(values, ridges))
    return np.where(is_underway, underway, at_an_end).reshape(shape)


class CheckedSpectrum(spectral.Spectrum):
    def weights(self, y: ArrayLike, ridge: float = 0.0, steps: float = math.inf) -> Array:
        """The fit to y. If y has several columns, such as one-hot labels, so have the weights."""
        targets = arguments.finite_array("y", y)
        arguments.check_targets(targets, len(self.u))
        ridge = arguments.number("ridge", ridge)
        return super().weights(targets.T, ridge, arguments.number("steps", steps, endless=True)).T


def decompose(matrix: ArrayLike) -> CheckedSpectrum:
    """The thin SVD: `u`, `sigma`, `vt` and `rank`. A σ that is only rounding noise is 0."""
    return CheckedSpectrum(**vars(spectral.decompose(arguments.finite_matrix("matrix", matrix))))


@dataclass(frozen=True)
class CheckedFeatures(features.Features):
    """A family of features of one input t, which should lie between −1 and 1."""

    def __post_init__(self) -> None:
        arguments.one_of("family", self.family, tuple(features.FAMILIES))
        arguments.number("width", self.width, zero=False)
        object.__setattr__(self, "seed", arguments.whole_number("seed", self.seed, 0))

    def matrix(self, t: ArrayLike, p: int) -> Array:
        """Φ: a row for each value of t, and a column for each of the first p features."""
        times = np.atleast_1d(arguments.finite_array("t", t))
        if times.size != len(times):
            raise InputError(text("one_input", shape=times.shape))
        return super().matrix(times.ravel(), arguments.whole_number("p", p, 1))


Features = CheckedFeatures
