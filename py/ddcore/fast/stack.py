"""Models with unrelated features in one stack, so that all their fits cost one matrix product."""

import numpy as np

from ddcore.arrays import Array
from ddcore.fast.blocks import triangle
from ddcore.fast.products import times_transposed
from ddcore.maths.spectral import Spectrum, gain, without_rounding


class DirectionStack:
    """So many `Directions` of one shape."""

    def __init__(self, count: int, n: int, directions: int) -> None:
        self.sigma, self._u = np.zeros((count, directions)), np.zeros((count, n, directions))
        self._curves = np.zeros((count, directions + 1, directions))
        self._target = np.zeros((count, directions + 1))

    def put(self, place: int, spectrum: Spectrum, at_tests: Array, test_y: Array) -> None:
        """The test points shrink to the triangle of a QR, which keeps every sum of squares."""
        curves = times_transposed(at_tests, spectrum.vt)
        shrunk = triangle(np.column_stack([curves, test_y]) / np.sqrt(len(test_y)))
        self.sigma[place], self._u[place] = spectrum.sigma, spectrum.u
        rows = place, slice(len(shrunk))
        self._curves[rows], self._target[rows] = shrunk[:, :-1], shrunk[:, -1]

    def test_error(self, y: Array, ridge: float, steps: float) -> Array:
        coefficients = gain(self.sigma, ridge, steps) * (y @ self._u)
        residual = (self._curves @ coefficients[..., None])[..., 0] - self._target
        return without_rounding(np.einsum("...i,...i", residual, residual), y)
