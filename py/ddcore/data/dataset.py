"""Real data as a setting: the name of a built-in series, or a table's rows written out."""

import re
import zlib
from dataclasses import dataclass
from typing import TypedDict, TypeVar
from urllib.parse import unquote

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.lab import Button
from ddcore.app.settings import Control, Setting
from ddcore.app.text import Catalogue, InputError, Words, excerpt
from ddcore.arrays import Array
from ddcore.data.series import SERIES

text = Catalogue("data")

FEWEST_ROWS = 6
MOST_ROWS_IN_USE = 1000  # the held-out rows set the cost of every sweep
LARGEST_VALUE = 1e100
LONGEST_NAME = 60


def is_left_out(written: str) -> bool:
    """In place of a long value, the page puts ~ and the key that the browser keeps it under."""
    return bool(re.fullmatch(r"~\w*", written))


class BuiltInData(TypedDict):
    name: str
    title: Words
    credit: Words
    presets: list[Button]


class DataControl(Control):
    series: list[BuiltInData]


@dataclass(frozen=True, eq=False)
class WrittenTable:
    written: str  # as in a link


def is_own_table(value: object) -> bool:
    """Captions and pins name such a table and never copy it: its rows may be many, or private."""
    return isinstance(value, WrittenTable) and value.written not in SERIES


def checksum(written: str) -> str:
    """Eight hexadecimal digits that tell one long value from another."""
    return f"{zlib.crc32(written.encode(errors='replace')):08x}"


T = TypeVar("T", bound=WrittenTable)


class TableSetting(Setting[T | None]):
    kept = True

    def parse(self, written: str) -> T:
        """Raises ValueError."""
        raise NotImplementedError

    def read(self, given: str) -> T | None:
        if is_left_out(written := given.strip()):
            raise InputError(text("left_out"))
        try:
            return self.parse(written) if written else None
        except ValueError:
            raise self.refuse(given) from None

    def write(self, value: T | None) -> str:
        return value.written if value else ""


@dataclass(frozen=True, eq=False)
class Dataset(WrittenTable):
    """The rows in use, in order of x, out of a table's `total`. Dates are decimal years."""

    x_name: Words
    y_name: Words
    x: Array
    y: Array
    total: int
    has_dates: bool = False


def write_values(values: Array) -> str:
    return ",".join(repr(value).removesuffix(".0").replace("+", "") for value in values.tolist())


def write_rows(x_name: str, y_name: str, x: Array, y: Array, has_dates: bool = False) -> str:
    """`year:sales:2001,2002,…:5,6.5,…`, and then `:rows=N` for a sample and `:dates` for dates."""
    total = len(x)
    order = np.argsort(x, kind="stable")
    if total > MOST_ROWS_IN_USE:
        between = np.random.default_rng(0).choice(total - 2, MOST_ROWS_IN_USE - 2, replace=False)
        order = order[np.r_[0, 1 + np.sort(between), total - 1]]
    x, y = x[order], y[order]
    if has_dates:
        # A date has no exact decimal year anyway, and shorter numbers let more rows into a link.
        # Eight decimals keep the second, so that midnight does not slip into the day before.
        x = x.round(max(8, 8 - int(np.floor(np.log10(np.ptp(x))))))
    names = [excerpt(name, LONGEST_NAME) for name in (x_name, y_name)]
    parts = [name.replace("%", "%25").replace(":", "%3A") for name in names]
    parts += [write_values(x), write_values(y)]
    if total > len(x):
        parts.append(f"rows={total}")
    if has_dates:
        parts.append("dates")
    return ":".join(parts)


def _read_rows(written: str) -> Dataset:
    x_name, y_name, xs, ys, *marks = written.split(":")
    x, y = (np.array([float(number) for number in part.split(",")]) for part in (xs, ys))
    counts = [int(mark.removeprefix("rows=")) for mark in marks if mark != "dates"]
    if not FEWEST_ROWS <= len(x) == len(y) <= MOST_ROWS_IN_USE:
        raise ValueError(written)
    if not all(np.abs(c).max() <= LARGEST_VALUE and np.ptp(c) > 1 / LARGEST_VALUE for c in (x, y)):
        raise ValueError(written)
    x_name, y_name = (excerpt(unquote(name), LONGEST_NAME) for name in (x_name, y_name))
    order, total = np.argsort(x, kind="stable"), max([len(x), *counts])
    has_dates = "dates" in marks and x.min() >= 1 and x.max() < 9000
    return Dataset(written, x_name or "x", y_name or "y", x[order], y[order], total, has_dates)


@cached(keep=4)
def read_dataset(written: str) -> Dataset:
    """The same text gives the same object, which the labs' caches rely on."""
    if (name := written.lower()) not in SERIES:
        return _read_rows(written)
    y = np.array(SERIES[name].values, dtype=float)
    x = SERIES[name].first_year + np.arange(float(len(y)))
    return Dataset(name, text("year"), text(f"{name}.y"), x, y, len(y))


class Data(TableSetting[Dataset]):
    """None stands for the records made from a true curve."""

    parse = staticmethod(read_dataset)

    def allowed(self) -> Words:
        limits = {"fewest": FEWEST_ROWS, "most": f"{MOST_ROWS_IN_USE:,}"}
        return text("setting.data.allowed", series=", ".join(SERIES), **limits)

    def control(self) -> DataControl:
        series: list[BuiltInData] = [
            {
                "name": name,
                "title": text(f"{name}.title"),
                "credit": text(f"{name}.credit"),
                "presets": [
                    Button(text(f"{name}.{key}"), f"lab=fit&{self.name}={name}&{link}")
                    for key, link in each.presets.items()
                ],
            }
            for name, each in SERIES.items()
        ]
        return {**super().control(), "series": series}
