"""Nested models, a block of sizes at a time.

Rotating the weights changes no fit. So the first p₀ features can be swapped for at most n
combinations of them, UΣ, and a model with p₀ + j features becomes those and j new columns: a
small problem, however large p₀ is. The test points shrink the same way, through a QR.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ddcore.arrays import Array
from ddcore.fast.products import times_transposed
from ddcore.maths.spectral import svd

Matrices = Callable[[int], tuple[Array, Array]]
"""Φ at the records and at the test points, with at least so many columns or all that there are."""

# `WellPosedBlocks` divides by √(σ² + λ), and is used while that is at least this share of σ_max.
WELL_POSED = 1e-6


def triangle(matrix: Array) -> Array:
    """R of the QR factorisation: ‖R·x‖ = ‖matrix·x‖ for every x."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


@dataclass(frozen=True, eq=False)
class Block:
    """The models with `sizes` features. Weights are n old coordinates, then one a new column."""

    sizes: range
    u: Array  # n × n, of the model just before the block
    sigma: Array  # its singular values, padded with zeros to n
    new: Array  # the block's columns of Φ, in the basis u; a short last block ends in zeros
    scale: float  # no singular value in the block is larger
    test: Array  # with `target`: the test error of w is ‖test·w − target‖²
    target: Array

    def is_well_posed(self, ridge: float) -> bool:
        return bool(self.sigma[-1] ** 2 + ridge > (WELL_POSED * self.scale) ** 2)


class WellPosedBlocks:
    """Blocks that follow one another, stacked along a first axis."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.sizes = range(blocks[0].sizes.start, blocks[-1].sizes.stop)
        self._u = np.array([block.u for block in blocks])
        self._sigma = np.array([block.sigma for block in blocks])[..., None]
        self._new = np.array([block.new for block in blocks])
        self._test = np.array([block.test for block in blocks])
        self._target = np.array([block.target for block in blocks])[..., None]

    def errors(self, y: Array, ridge: float) -> tuple[Array, Array]:
        """Train and test error at every size, with no further SVD.

        Eliminating the old weights leaves min ‖Zw − z‖² + ‖w‖² for the new ones, where Z and z are
        the new columns and y divided by √(σ² + λ). One QR solves that for every prefix of the
        columns, since a prefix's triangle is a corner of the whole triangle.
        """
        blocks, n, count = self._new.shape
        whiten = 1 / np.sqrt(self._sigma**2 + ridge)
        system = np.zeros((blocks, n + count, count + 1))
        system[:, :n, :count] = columns = whiten * self._new
        system[:, :n, count:] = target = whiten * (y @ self._u)[..., None]
        system[:, n:, :count] = np.eye(count)
        r = triangle(system)[:, :count]
        terms = np.linalg.inv(r[..., :count]) * r[:, None, :, count]
        new_weights = np.cumsum(terms, axis=-1)  # a column for each prefix
        dual = whiten * (target - columns @ new_weights)
        weights = np.concatenate([self._sigma * dual, new_weights], axis=1)
        # `test` is a triangle, so each band of its rows can skip the zeros on its left.
        bands = range(0, self._test.shape[1], count)
        residual = np.hstack([self._test[:, k : k + count, k:] @ weights[:, k:] for k in bands])
        residual -= self._target
        train, test = (np.einsum("bij,bij->bj", each, each).ravel() for each in (dual, residual))
        return train[: len(self.sizes)] * (ridge**2 / n), test[: len(self.sizes)]


def block_length(n: int) -> int:
    return max(20, n // 2)


def split_into_blocks(n: int, matrices: Matrices, test_y: Array) -> Iterator[Block]:
    """The blocks, smallest first. Features are not asked for until their block is."""
    count, u, sigma = block_length(n), np.eye(n), np.zeros(n)
    test_columns = np.zeros((len(test_y), n + count + 1))  # old coordinates, new columns, test_y
    test_columns[:, -1] = test_y
    for start in itertools.count(0, count):
        train, test = (each[:, start : start + count] for each in matrices(start + count))
        sizes = range(start + 1, start + train.shape[1] + 1)
        new = np.zeros((n, count))
        new[:, : len(sizes)] = u.T @ train
        test_columns[:, n : n + len(sizes)] = test
        del train, test  # views, which would keep all the columns alive
        shrunk = triangle(test_columns) / len(test_y) ** 0.5
        # Old coordinates that are not in use yet stay out, so that they remain exact zeros.
        live = np.concatenate([np.arange(min(start, n)), np.arange(n, n + count)])
        turn, grown, vt = svd(np.hstack([np.diag(sigma), new])[:, live], full=len(live) < n)
        yield Block(sizes, u, sigma, new, grown[0], shrunk[:, :-1].copy(), shrunk[:, -1].copy())
        u, sigma = u @ turn, np.append(grown, np.zeros(n - len(grown)))
        test_columns[:, : len(grown)] = times_transposed(test_columns[:, live], vt)
