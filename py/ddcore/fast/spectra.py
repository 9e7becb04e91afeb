"""The spectra of many model sizes in one stack, so that a new gain costs no new SVD."""

import math
from copy import copy

import numpy as np

from ddcore.arrays import Array
from ddcore.fast.blocks import Block, block_length
from ddcore.fast.products import times_transposed
from ddcore.maths.directions import Directions
from ddcore.maths.precision import is_truncated
from ddcore.maths.spectral import resolution, svd, without_rounding


def bytes_per_size(n: int) -> int:
    return 8 * n * (2 * n + block_length(n) + 1)


class SpectraBySize:
    """Row i is the `Directions` of the model with sizes[i] features, for the first `filled` rows.

    Gains and coefficients are shaped like `sigma`, or are a stack of such arrays. Errors come
    back with one value for every size, NaN for those still to come.
    """

    def __init__(self, sizes: Array, n: int) -> None:
        self.sizes, self.n, self.filled = sizes, n, 0
        self._has_dropped = False
        self._split: tuple[Array, Array, Array] | None = None
        self._allocate(0)  # so that a drag that only passes through costs no memory

    def _allocate(self, count: int) -> None:
        n, rows = self.n, self.n + block_length(self.n) + 1
        self._sigma, self._mean_square = np.empty((2, count, n))
        self._u = np.empty((count, n, n))  # [size, record, direction]
        # The test error of coefficients c along the directions is ‖test·c − target‖².
        self._test, self._target = np.empty((count, rows, n)), np.empty((count, rows))

    @property
    def sigma(self) -> Array:
        """0 where a direction is absent or unresolved."""
        return self._sigma[: self.filled]

    def add(self, block: Block) -> None:
        """Factor the next size, which must lie in this block."""
        row, n = self.filled, self.n
        if row == 0:
            self._allocate(len(self.sizes))
        p, before = int(self.sizes[row]), block.sizes.start - 1
        old, new = min(before, n), p - before
        matrix = np.concatenate([np.diag(block.sigma)[:, :old], block.new[:, :new]], axis=1)
        test = np.concatenate([block.test[:, :old], block.test[:, n : n + new]], axis=1)
        u, sigma, vt = svd(matrix)
        self._sigma[row] = self._u[row] = self._test[row] = self._target[row] = 0
        self._sigma[row, : len(sigma)] = np.where(sigma > resolution(sigma[0], n, p), sigma, 0.0)
        self._u[row, :, : len(sigma)] = block.u @ u
        self._test[row, : len(test), : len(sigma)] = times_transposed(test, vt)
        self._target[row, : len(test)] = block.target
        self._mean_square[row] = np.einsum("ij,ij->j", self._test[row], self._test[row])
        self._has_dropped |= self._sigma[row, len(sigma) - 1] == 0
        self.filled, self._split = self.filled + 1, None

    def at(self, row: int) -> Directions:
        return Directions(self._u[row], self._sigma[row], self._test[row], self._target[row])

    def first(self, count: int) -> "SpectraBySize":
        """The first rows alone, which must be filled."""
        part = copy(self)
        part.sizes, part.filled, part._split = self.sizes[:count], count, None
        return part

    def project(self, y: Array) -> Array:
        """uᵢ·y for every size and direction, for one y or a stack of them."""
        return np.einsum("...i,sij->...sj", y, self._u[: self.filled])

    def test_error(self, coefficients: Array) -> Array:
        """For coefficients = gain · project(y)."""
        errors = self._squared_residual(self._test, coefficients, self._target[: self.filled])
        return without_rounding(errors, self._target[0]) if self.filled else errors

    def split(self, y: Array) -> tuple[Array, Array]:
        """`project(y)`, and the squared length of the rest of y. λ and steps change neither."""
        if self._split is None or self._split[0] is not y:
            projected = self.project(y)
            self._split = y, projected, self._squared_residual(self._u, projected, y)
        return self._split[1:]

    def variance(self, gains: Array) -> Array:
        """What noise of size 1 adds to the expected test error."""
        return self.padded(np.einsum("...sj,sj->...s", gains**2, self._mean_square[: self.filled]))

    def is_truncated(self, ridge: Array | float, steps: Array | float) -> Array:
        if not self._has_dropped:
            return np.zeros(np.broadcast(ridge, steps, self.sizes[:, None]).shape[:-1], bool)
        found = is_truncated(self.sigma, self.n, self.sizes[: self.filled], ridge, steps)
        return self.padded(found) == 1

    def padded(self, values: Array) -> Array:
        """A value for each filled row, and then NaN for the other sizes."""
        whole = np.full((*values.shape[:-1], len(self.sizes)), np.nan)
        whole[..., : self.filled] = values
        return whole

    def _squared_residual(self, matrices: Array, vectors: Array, wanted: Array) -> Array:
        """‖matrix·vector − wanted‖². A stack of vectors makes one matrix product for each size."""
        stack = vectors.shape[:-2]
        by_size = vectors.reshape(math.prod(stack), *vectors.shape[-2:]).swapaxes(0, 1)
        residual = by_size @ matrices[: self.filled].mT
        residual -= wanted[..., None, :]
        return self.padded(
            np.einsum("ski,ski->ks", residual, residual).reshape(*stack, self.filled)
        )
