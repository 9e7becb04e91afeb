"""Axes that hold whatever was plotted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ddcore.app.figure import Axis, Band, Bars, HeatMap, Mark, Numbers, Rule, Series
from ddcore.app.text import InputError
from ddcore.arrays import Array
from ddcore.console import text
from ddcore.data.years import are_dates, date_ticks, decimal_years

_LARGEST = 1e150  # so that a span and its margins stay finite


class UnsupportedError(InputError, AttributeError):
    """Matplotlib may have it, but this stand-in does not."""

    @classmethod
    def about(cls, name: str) -> "UnsupportedError":
        return cls(text("unsupported", name=name))


class UnequalLengthsError(InputError):
    """Matplotlib would refuse these too."""


@dataclass
class AxisOptions:
    """What the user said about an axis; a limit of None is found from the data."""

    label: str = ""
    log: bool = False
    low: float | None = None
    high: float | None = None
    counts_down: bool = False  # the rows of an image lie at 0, −1, −2, … and are labelled 0, 1, 2
    dates: bool = False

    def positions(self, given: ArrayLike) -> Array:
        """Numbers as they are, and dates as decimal years, which make this an axis of dates."""
        values = np.asarray(given)
        if not are_dates(values):
            return values.astype(float)
        self.dates = True
        return decimal_years(values)

    def set_limits(self, low: Any, high: Any) -> None:
        """Two limits, or a pair of them in `low`. None leaves a limit as it was."""
        low, high = low if np.ndim(low) else (low, high)
        if low is None and high is None:
            raise UnsupportedError.about("get_xlim, get_ylim")
        self.low = self.low if low is None else float(self.positions(low))
        self.high = self.high if high is None else float(self.positions(high))
        if self.low is not None and self.high is not None and self.low > self.high:
            raise UnsupportedError.about("invert_xaxis, invert_yaxis")

    def set_scale(self, name: str) -> None:
        if name not in ("linear", "log"):
            raise UnsupportedError.about(name)
        self.log = name == "log"

    def axis(self, values: Array, margin: float = 0.04) -> Axis:
        def scaled(numbers: Numbers) -> Array:
            kept = np.asarray(numbers, float)
            kept = kept[np.isfinite(kept) & ((kept > 0) | (not self.log))]
            kept = kept.clip(1 / _LARGEST if self.log else -_LARGEST, _LARGEST)
            return np.log10(kept) if self.log else kept

        known = scaled(values)
        low, high = (known.min(), known.max()) if known.size else (0.0, 1.0)
        ends = [low - margin * (high - low), high + margin * (high - low)]
        for side, wanted in enumerate((self.low, self.high)):
            if wanted is not None and (usable := scaled([wanted])).size:
                ends[side] = usable[0]
        low, high = sorted(map(float, ends))
        if high - low <= 1e-12 * abs(high):
            reach = 0.5 if self.log else 0.05 * abs(high) or 1
            low, high = low - reach, high + reach
        if self.log:
            return Axis(self.label, 10**low, 10**high, log=True)
        axis = Axis(self.label, low, high)
        if self.dates and low >= MINYEAR and high < MAXYEAR:
            axis.dates, axis.ticks = True, date_ticks(low, high)
        if self.counts_down:
            rows = range(0, int(-low) + 1, max(1, int(-low) // 5))
            axis.ticks = [(-row, str(row)) for row in rows]
        return axis


def _reaches(mark: Mark, axis: str) -> Iterator[Numbers]:
    if isinstance(mark, Bars):
        x = np.asarray(mark.x)
        yield from (x - mark.width / 2, x + mark.width / 2) if axis == "x" else (mark.y, [0.0])
    elif isinstance(mark, Series):
        yield mark.x if axis == "x" else mark.y
    elif isinstance(mark, Band):
        yield from (mark.x,) if axis == "x" else (mark.low, mark.high)
    elif isinstance(mark, HeatMap):
        yield mark.x_edges if axis == "x" else mark.y_edges
    elif isinstance(mark, Rule) and mark.axis == axis:
        yield [mark.at]


def fitted(options: AxisOptions, marks: Sequence[Mark], axis: str) -> Axis:
    values = np.concatenate([[], *(each for mark in marks for each in _reaches(mark, axis))])
    return options.axis(values, 0 if any(isinstance(m, HeatMap) for m in marks) else 0.04)
