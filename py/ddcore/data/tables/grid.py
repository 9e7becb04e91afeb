"""A file as rows of cells, and the limits on its size."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TypeVar

from ddcore.app.text import InputError, Text
from ddcore.data.tables.choices import check_limit, text

MOST_BYTES = 10 * 2**20
MOST_ROWS = 200_000
MOST_LEADING_ROWS = 300  # titles, comments and headers

Row = tuple[str, ...]
T = TypeVar("T")

_BLANK = re.compile(r"[-=_+:|\s\x1a]*|```\w*")  # or a ruled line, or a Markdown fence


@dataclass
class Grid:
    """The rows that are not blank, each with the line of the file that it starts on.

    A workbook also has the names of its `sheets`, and of the `sheet` that was read.
    """

    rows: list[Row]
    lines: list[int]
    separator: str
    sheets: Sequence[str] = ()
    sheet: str | None = None
    notes: list[Text] = field(default_factory=list)

    @classmethod
    def of(cls, numbered_rows: Iterable[tuple[int, list[str]]], separator: str) -> "Grid":
        grid = cls([], [], separator)
        for line, cells in numbered_rows:
            if not _BLANK.fullmatch("".join(cells)):
                grid.rows.append(tuple(map(str.strip, cells)))
                grid.lines.append(line)
                check_limit("too_many_rows", len(grid.rows) - MOST_LEADING_ROWS, MOST_ROWS)
        return grid

    @property
    def is_korean(self) -> bool:
        return any(re.search("[가-힣]", "".join(row)) for row in self.rows[:MOST_LEADING_ROWS])


def cell_at(row: Row, position: int) -> str:
    return row[position] if position < len(row) else ""


def spread(items: Sequence[T], count: int) -> Sequence[T]:
    """About `count` rows or cells from all through the table."""
    step = len(items) // count
    if step % 2 == 0:
        step += 1  # an even step would miss one of two kinds of row that alternate
    return items[::step]


def usual_width(rows: Sequence[Row]) -> int:
    return Counter(map(len, spread(rows, 200))).most_common(1)[0][0]


def bytes_of(path: str | PathLike[str]) -> bytes:
    """No more of a file than it takes to refuse one that is too large."""
    with Path(path).open("rb") as file:
        return file.read(MOST_BYTES + 1)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(text("too_large", limit=MOST_BYTES // 2**20))
