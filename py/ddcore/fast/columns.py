"""Nested features share their columns, so a slider for p need not make them again."""

from collections.abc import Iterator

import numpy as np

from ddcore.arrays import Array
from ddcore.maths.features import Features

MOST_COLUMNS = 2000
_WIDTHS = (440, 1100, MOST_COLUMNS)  # a sweep's last block may reach past p = 400 or 1,000
_ENTRIES_AT_ONCE = 400_000  # a formula's temporaries take several times its result


class Columns:
    """`features.matrix(t, p)`: at first as many as are asked for, then many more at once."""

    def __init__(self, features: Features, t: Array) -> None:
        self._features, self._t, self._matrix = features, t, np.empty((len(t), 0))

    def __call__(self, p: int) -> Array:
        if (made := self._matrix.shape[1]) < p:
            # Never very few: BLAS rounds differently when a matrix is that narrow in memory.
            enough = next(size for size in _WIDTHS if size >= p) if made else max(p, 16)
            for _ in self.widen(enough):
                pass
        return self._matrix[:, :p]

    def widen(self, p: int) -> Iterator[float]:
        """Make p columns, a few rows in each slice."""
        if self._matrix.shape[1] >= p:
            return
        yield 0.0  # before any memory is taken
        matrix, step = np.empty((len(self._t), p)), _ENTRIES_AT_ONCE // p
        for row in range(0, len(self._t), step):
            matrix[row : row + step] = self._features.matrix(self._t[row : row + step], p)
            yield row / len(self._t)
        if self._matrix.shape[1] < p:
            self._matrix = matrix
