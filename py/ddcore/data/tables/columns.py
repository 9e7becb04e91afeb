"""A table's columns, and which of them are x and y."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ddcore.app.text import InputError, Words, excerpt, say
from ddcore.data.dataset import LONGEST_NAME
from ddcore.data.tables.choices import Ambiguity, Choices, find_name, text
from ddcore.data.tables.grid import spread
from ddcore.data.tables.kinds import Kind, kind_of


def _named(names: str) -> re.Pattern[str]:
    """One of these names, perhaps with a unit after it."""
    return re.compile(rf"^({names}) ?([(\[].*)?$", re.IGNORECASE)


YEAR = _named(r"year|yr|jahr|année|año|(\w\w ?)?[연년]도|[연년]")
MONTH = _named(r"month|mo|mon|monat|월")
QUARTER = _named(r"quarter|qtr|분기")
DAY = _named(r"day|tag|일")
TIME_NAME = re.compile(
    "|".join(part.pattern for part in (YEAR, MONTH, QUARTER, DAY))
    + "|"
    + _named(
        r"x|t|time|timestamp|date|datum|period|week|시점|기간|시간|타임스탬프|\w*(일자|일시|날짜|[연년]월일?)"
    ).pattern,
    re.IGNORECASE,
)
LABEL_NAME = _named(
    r"#|no\.?|id|obs|index|unnamed: 0|(.*[ _])(id|code)|code|[순연]번|지점|.*(번호|코드)"
)


@dataclass
class Column:
    """`only` lists the rows that belong to it, where several items share one row of the file.

    `misaligned` is what to ask before it is used, if its cells may be under the wrong dates.
    """

    name: Words
    other_names: Sequence[str]
    sample: Sequence[str]
    cells: Callable[[], Sequence[str]]
    only: Sequence[int] | None = None
    is_joined: bool = False
    misaligned: Ambiguity | None = None

    @cached_property
    def _kinds(self) -> dict[str, Kind]:
        filled = list(filter(None, self.sample))
        return {cell: kind_of(cell) for cell in spread(filled, 40)}

    @cached_property
    def kind(self) -> Kind:
        counts = Counter(self._kinds[cell] for cell in self.sample if cell in self._kinds)
        values = counts["number"] + counts["date"]
        # One word again and again, such as "no data", stands for a missing value.
        if not values or values < [*self._kinds.values()].count("word"):
            return "word" if counts["word"] else "missing"
        return "date" if counts["date"] >= counts["number"] else "number"

    @property
    def has_values(self) -> bool:
        return self.kind in ("number", "date")

    def short_name(self, letters: int = LONGEST_NAME) -> Words:
        return excerpt(self.name, letters) if isinstance(self.name, str) else self.name

    def varies(self) -> bool:
        # The last row may be a total.
        return len({cell for cell in self.sample[:-1] or self.sample if re.search(r"\w", cell)}) > 1

    def is_label(self) -> bool:
        """An index or a code: a number, but no measurement."""
        counts = self.sample[:3] in (["0", "1", "2"], ["1", "2", "3"])
        if not isinstance(self.name, str):
            return counts
        return bool(LABEL_NAME.match(self.name))

    def is_time(self) -> bool:
        return self.kind == "date" or bool(TIME_NAME.search(say(self.name, "en")))

    def is_measurement(self) -> bool:
        return not (self.is_label() or self.is_time())

    def timeliness(self) -> tuple[bool, ...]:
        """The greatest makes the best x."""
        return self.is_joined, self.kind == "date", self.is_time()


def find_column(columns: Sequence[Column], wanted: str | int) -> int:
    spellings = [[say(column.name, "en"), *column.other_names] for column in columns]
    return find_name(wanted, "column", spellings, first=0)


def _unread(columns: Sequence[Column]) -> list[Column]:
    """Columns of text that were probably meant as values, since most of their cells have digits."""
    return [
        column
        for column in columns
        if column.kind == "word"
        and sum(bool(re.search(r"\d", cell)) for cell in column.sample) > len(column.sample) / 2
    ]


def _example(column: Column) -> dict[str, Words]:
    cell = next(cell for cell in column.sample if re.search(r"\d", cell))
    return {"name": column.name, "cell": excerpt(cell)}


def _lack_of_numbers(columns: Sequence[Column], key: str) -> InputError:
    if unread := _unread(columns):
        example = text("unread", **_example(unread[-1]))
        return InputError(text("both", first=text(key), second=example))
    return InputError(text(key))


def _default_x(columns: Sequence[Column], free: list[int], y: int | None) -> int:
    """The time if there is one, or else the first measurement."""
    needed = 2 if y is None else 1
    # Constants and codes are passed over only where that leaves enough columns.
    for is_wanted in (Column.varies, lambda column: not column.is_label()):
        kept = [n for n in free if is_wanted(columns[n])]
        leaves_a_y = y is not None or any(columns[n].kind == "number" for n in kept)
        if len(kept) >= needed and leaves_a_y:
            free = kept
    x = max(free, key=lambda n: columns[n].timeliness()) if len(free) >= needed else None
    answers: dict[str, Words] = {"0": text("answer.row_number")}
    unread = _unread(columns)
    times = [column for column in unread if column.is_time() and column.varies()]
    if times and (x is None or not columns[x].is_time()):
        if x is not None:
            answers[str(x)] = text("answer.column", name=columns[x].name)
        raise Ambiguity(text("ask.unread_date", **_example(times[0])), "x", answers)
    if x is None:
        asked = text("ask.x", name=columns[free[0] if y is None else y].name)
        if unread:
            asked = text("both", first=asked, second=text("unread", **_example(unread[0])))
        raise Ambiguity(asked, "x", answers)
    return x


def pick(columns: Sequence[Column], choices: Choices, is_across: bool) -> tuple[int, int]:
    """x and y. Left to itself, x is the time if there is one, and y the first measurement."""
    x = None if choices.x is None else find_column(columns, choices.x)
    y = None if choices.y is None else find_column(columns, choices.y)
    free = [n for n, column in enumerate(columns) if n and column.has_values and n not in (x, y)]
    numbers = [n for n in free if columns[n].kind == "number"]
    if y is None and not numbers:
        raise _lack_of_numbers(columns, "no_numbers" if x is None else "no_other_numbers")
    if x is None and is_across and y != 1:
        x = 1
    if x is None:
        x = _default_x(columns, free, y)
    if y is None:
        if not (others := [n for n in numbers if n != x]):
            raise _lack_of_numbers(columns, "no_other_numbers")
        y = max(others, key=lambda n: (columns[n].is_measurement(), columns[n].varies()))
    return x, y
