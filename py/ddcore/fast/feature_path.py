"""The fits of nested models for many p, λ and steps, with one small factorisation for each p."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ddcore.arrays import Array
from ddcore.fast.blocks import triangle
from ddcore.fast.feature_models import SAFE_FOR_GRAM
from ddcore.maths.spectral import EPS, SMALLEST, gain, resolution, svd


@dataclass(frozen=True, eq=False)
class FitsOfOneSize:
    """The outputs of fit i are `at_train @ coefficients[:, i]`, and likewise at the test rows."""

    at_train: Array  # n × r
    at_tests: Array  # m × r
    coefficients: Array  # r × fits × outputs


def _combined(directions: Array, factors: Array, projected: Array) -> Array:
    """Σᵢ factorᵢ · projectedᵢ · directionᵢ, for each row of factors."""
    scaled = factors.T[:, :, None] * projected[:, None, :]
    return (directions @ scaled.reshape(len(scaled), -1)).reshape(-1, *scaled.shape[1:])


def _gains(sigma: Array, ridges: Array, steps: Sequence[float]) -> Array:
    """A row for each λ and number of steps; the steps vary fastest."""
    gains = [gain(sigma, ridges[:, None], count) for count in steps]
    return np.stack(gains, axis=1).reshape(-1, len(sigma))


def _by_gram(gram: Array, right: Array, ridges: Array, steps: Sequence[float]) -> Array | None:
    """(gram + λ)⁻¹ right, or as far as the steps get. None if too many digits would be lost."""
    squares, vectors = np.linalg.eigh(gram)
    if squares[0] + ridges.min() <= SAFE_FOR_GRAM * squares[-1] or squares[-1] <= SMALLEST:
        return None
    sigma = np.sqrt(np.maximum(squares, EPS * squares[-1]))
    return _combined(vectors, _gains(sigma, ridges, steps) / sigma, vectors.T @ right)


def _by_svd(matrix: Array, y: Array, n: int, ridges: Array, steps: Sequence[float]) -> Array:
    """The weights. `matrix` has the singular values of a Φ with n rows."""
    u, sigma, vt = svd(matrix)
    sigma = np.where(sigma > resolution(sigma[0], n, matrix.shape[1]), sigma, 0.0)
    return _combined(vt.T, _gains(sigma, ridges, steps), u.T @ y)


def fits_by_size(
    phi: Array,
    y: Array,
    test_phi: Array,
    sizes: Sequence[int],
    ridges: Array,
    steps: Sequence[float],
) -> Iterator[FitsOfOneSize]:
    """For each of the rising sizes p, the fits of y (n × outputs) by the first p columns of Φ.

    Up to p = n, one QR serves every size: the first p columns of Φ = QR have the singular values
    of R's leading p × p block. Past n, each size adds its new columns to ΦΦᵀ, which is n × n.
    A result holds only until the next is asked for.
    """
    n = len(phi)
    if narrow := [p for p in sizes if p <= n]:
        r = triangle(np.hstack([phi[:, : narrow[-1]], y]))
        for p in narrow:
            block, projected = r[:p, :p], r[:p, narrow[-1] :]
            weights = _by_gram(block.T @ block, block.T @ projected, ridges, steps)
            if weights is None:
                weights = _by_svd(block, projected, n, ridges, steps)
            yield FitsOfOneSize(phi[:, :p], test_phi[:, :p], weights)

    if wide := sizes[len(narrow) :]:
        gram, test_gram = np.zeros((n, n)), np.zeros((len(test_phi), n))
        for before, p in pairwise([0, *wide]):
            new = phi[:, before:p]
            gram += new @ new.T
            test_gram += test_phi[:, before:p] @ new.T
            if (of_rows := _by_gram(gram, y, ridges, steps)) is not None:
                yield FitsOfOneSize(gram, test_gram, of_rows)  # the weights are Φᵀ times these
            else:
                weights = _by_svd(phi[:, :p], y, n, ridges, steps)
                yield FitsOfOneSize(phi[:, :p], test_phi[:, :p], weights)
