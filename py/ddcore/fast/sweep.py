"""Errors against the number of features p, computed in slices."""

import math
from collections.abc import Iterator
from copy import copy

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.task import Task
from ddcore.arrays import Array
from ddcore.fast.blocks import Block, Matrices, WellPosedBlocks, block_length, split_into_blocks
from ddcore.fast.spectra import SpectraBySize, bytes_per_size
from ddcore.maths.spectral import gain, without_rounding

SPECTRA_BYTES = 32_000_000
COARSE = 64  # how many sizes are enough for maps, averages and a first look at a curve

_stacked = cached(keep=2, passing=True)(WellPosedBlocks)


@cached(keep=4)
def spread_sizes(n: int, largest: int, count: int) -> Array:
    """About `count` sizes from 1 to `largest`: even on a log axis, and closest around p = n."""
    if count >= largest:
        return np.arange(1, largest + 1)
    p = np.arange(1, largest + 1)
    wanted = 1 / p + 1 / (np.abs(p - n) + n / 4)
    # No size can be taken twice, so raise the density until the rest make up the count.
    density = wanted * count / wanted.sum()
    for _ in range(8):
        density = np.minimum(1, density * count / density.sum())
    is_taken = np.diff(np.floor(np.cumsum(density) + 1e-9), prepend=0) > 0
    return p[is_taken | (p == 1) | (p == n) | (p == largest)]


class ErrorCurve:
    """Errors by size, NaN until computed. `truncated` is as in `is_truncated`."""

    def __init__(self, sizes: Array) -> None:
        self.sizes, self.truncated = sizes, np.zeros(len(sizes), bool)
        self.train, self.test = np.full((2, len(sizes)), np.nan)

    def add_spectra(self, spectra: SpectraBySize, y: Array, ridge: float, steps: float) -> None:
        at = np.searchsorted(self.sizes, spectra.sizes)
        gains, (projected, outside) = gain(spectra.sigma, ridge, steps), spectra.split(y)
        unfitted = (1 - spectra.sigma * gains) * projected
        train = (outside + np.einsum("si,si->s", unfitted, unfitted)) / len(y)
        self.train[at] = without_rounding(train, y)
        self.test[at] = spectra.test_error(gains * projected)
        self.truncated[at] = spectra.is_truncated(ridge, steps)

    def add_blocks(self, blocks: WellPosedBlocks, y: Array, ridge: float) -> None:
        """For a curve that has every size."""
        at = slice(blocks.sizes.start - 1, blocks.sizes.stop - 1)
        train, test = (each[: len(self.sizes[at])] for each in blocks.errors(y, ridge))
        self.train[at], self.test[at] = without_rounding(train, y), test


class Sweep:
    """The nested models with 1 to `largest` features, for any y, λ and steps.

    `matrices` is not called until the first slice, so making a Sweep costs nothing.
    Factorisations are shared between calls, but which of them a call uses depends on its
    arguments alone.
    """

    def __init__(self, n: int, largest: int, matrices: Matrices, test_y: Array) -> None:
        self.n, self.largest = n, largest
        self._blocks: list[Block] = []
        self._coming = split_into_blocks(n, matrices, test_y)
        self._spectra: dict[tuple[int, int], SpectraBySize] = {}  # by `largest` and count
        self._block_spectra: dict[range, SpectraBySize] = {}
        self._affordable = SPECTRA_BYTES // bytes_per_size(n)
        # Fewer where each is costly, which also leaves room for the spectra of a finer curve.
        self.rough_count = min(COARSE, self._affordable * 3 // 5)

    def up_to(self, largest: int) -> "Sweep":
        """A longer or shorter sweep, which shares all its work with this one."""
        other = copy(self)
        other.largest = largest
        return other

    @property
    def is_small(self) -> bool:
        """Whether a whole curve fits in a frame."""
        return self.n * self.largest <= 60 * 400

    def spectra(self, count: int | None = None) -> Task[SpectraBySize]:
        """The spectra of about `count` sizes, or of every size, as far as SPECTRA_BYTES allows."""
        key = self.largest, self._limited(count)
        if key not in self._spectra:
            self._make_room(key[1])
            self._spectra[key] = SpectraBySize(spread_sizes(self.n, *key), self.n)
        spectra, total = self._spectra[key], len(self._spectra[key].sizes)
        return Task(spectra, (spectra.filled / total for _ in self._fill(spectra, total)))

    def at_size(self, p: int) -> Task[SpectraBySize]:
        """The spectrum of one size. Once its block is ready, it takes no slice."""
        spectra = SpectraBySize(np.array([p]), self.n)

        def slices() -> Iterator[float]:
            yield from self._prepare(p)
            spectra.add(self._blocks[(p - 1) // block_length(self.n)])

        return Task(spectra, slices())

    def errors(self, y: Array, ridge: float = 0.0) -> Task[ErrorCurve]:
        """At convergence, for every p. Only blocks that are not well posed need an SVD a size."""
        curve = ErrorCurve(np.arange(1, self.largest + 1))
        method = self._all_at_once if self.is_small else self._block_by_block
        return Task(curve, method(curve, y, ridge))

    def errors_after(
        self, y: Array, ridge: float, steps: float, count: int | None = None
    ) -> Task[ErrorCurve]:
        """After any number of steps, at the sizes of `spectra(count)`."""
        curve = ErrorCurve(spread_sizes(self.n, self.largest, self._limited(count)))

        def slices() -> Iterator[float]:
            if not (count or self.is_small):
                yield 0.0  # so that a drag that only passes through drops no other spectra
            yield from (spectra := self.spectra(count))
            curve.add_spectra(spectra.value, y, ridge, steps)

        return Task(curve, slices())

    def _limited(self, count: int | None) -> int:
        return min(count or self.largest, self._affordable)

    def _make_room(self, count: int) -> None:
        """Bulky spectra are kept for one `largest` at a time."""
        bulky = self._affordable // 4
        for largest, kept in list(self._spectra):
            if largest != self.largest and min(count, kept) > bulky:
                del self._spectra[largest, kept]

    def _prepare(self, p: int) -> Iterator[float]:
        """The blocks up to the one that holds p."""
        while len(self._blocks) * block_length(self.n) < p:
            yield p / self.largest
            if len(self._blocks) * block_length(self.n) < p:  # another task may have, meanwhile
                self._blocks.append(next(self._coming))

    def _fill(self, spectra: SpectraBySize, count: int) -> Iterator[float]:
        while (row := spectra.filled) < count:
            p = int(spectra.sizes[row])
            yield from self._prepare(p)
            yield p / self.largest
            if spectra.filled == row:
                spectra.add(self._blocks[(p - 1) // block_length(self.n)])

    def _all_at_once(self, curve: ErrorCurve, y: Array, ridge: float) -> Iterator[float]:
        yield from self._prepare(self.largest)
        blocks = self._blocks[: math.ceil(self.largest / block_length(self.n))]
        ill_posed = [block for block in blocks if not block.is_well_posed(ridge)]
        last = min(ill_posed[-1].sizes[-1], self.largest) if ill_posed else 0
        if last:
            spectra = self.spectra().value
            yield from self._fill(spectra, last)
            curve.add_spectra(spectra.first(last), y, ridge, math.inf)
        if rest := tuple(block for block in blocks if block.sizes.start > last):
            curve.add_blocks(_stacked(rest), y, ridge)

    def _block_by_block(self, curve: ErrorCurve, y: Array, ridge: float) -> Iterator[float]:
        for index, start in enumerate(range(0, self.largest, block_length(self.n))):
            yield from self._prepare(start + 1)
            yield start / self.largest
            if self._blocks[index].is_well_posed(ridge):
                curve.add_blocks(WellPosedBlocks([self._blocks[index]]), y, ridge)
                continue
            for spectra in self._spectra_of(index):
                yield from self._fill(spectra, len(spectra.sizes))
                curve.add_spectra(spectra, y, ridge, math.inf)

    def _spectra_of(self, index: int) -> Iterator[SpectraBySize]:
        """A block's spectra: the first blocks' are kept, and the others' made one by one."""
        whole = self._blocks[index].sizes
        sizes = range(whole.start, min(whole.stop, self.largest + 1))
        if sizes[-1] > self._affordable // 4:
            yield from (SpectraBySize(np.array([p]), self.n) for p in sizes)
        else:
            yield self._block_spectra.setdefault(sizes, SpectraBySize(np.array(sizes), self.n))
