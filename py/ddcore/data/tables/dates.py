"""Dates as people write them, read into decimal years: 2020-07-02 is 2020.5."""

import math
import re
from datetime import date
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.text import InputError, Text
from ddcore.arrays import Array
from ddcore.data.tables.choices import Ambiguity, Cells, Reading, labelled, text
from ddcore.data.tables.numbers import LONGEST_CELL, MONTH_NUMBERS, tidy
from ddcore.data.years import decimal_year

CENTURY_TURNS_AT = 50  # the year 49 is 2049, and 50 is 1950

# The commonest forms, which a long table should not have to try all the others for.
_YEAR_FIRST = re.compile(
    r"(\d{4})([-./] ?)(\d\d?)\2(\d\d?)\.?(?:[T ]([01]?\d|2[0-4])(?::(\d\d)(?::(\d\d))?(Z?))?)?"
)
_DIGITS_ONLY = re.compile(r"\d+([-./])\d+\1\d+")
_CLOCK = re.compile(
    r"(?:^|(?<=\d)t|,? )(?P<before>오전|오후)? ?(?P<hour>\d\d?)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?|시(?: ?(?P<분>\d\d?)분)?)"
    r" ?(?P<after>[ap]\.?m\.?|오전|오후)? ?(?P<zone>z|utc|gmt|kst)?"
    r"(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?$"
)
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "kst": 9}
_WEEKDAY = re.compile(
    r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?|\([월화수목금토일]\)|[월화수목금토일]요일"
)
_GAP = r"(?:[-./] ?|,? |[년월年月] ?)"
_THREE = re.compile(rf"'?(\d{{1,4}}){_GAP}(\d\d?){_GAP}(\d{{1,4}})[.일日]?")
_YEAR_MONTH = re.compile(r"(\d{4})(?:[-/m]|\. |[년年] ?|\.(?=\d+[.월]))(\d\d?) ?[.월月]?")
_SHORT_YEAR_MONTH = re.compile(r"'?(\d\d)[.년] ?(\d\d?)월")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/](\d{4})")
_NO_YEAR = re.compile(r"\d\d?(월 ?\d\d?일|[-/]\d\d?)")
_WEEK = re.compile(r"(\d{4})-?w(\d\d)")
_QUARTER = r"(?:q(?P<a>[1-4])|(?P<b>[1-4])(?:q|/4(?: ?분기)?| ?분기))"
_HALF = r"(?:h(?P<a>[12])|(?P<b>[12상하])(?:h|/2|반기))"
_LEADING_YEAR = r"(?P<year>\d{4}|'?\d\d(?=[년.]))[-./년:]? ?"
# Parts of a year, and how many months each lasts.
_PARTS = (
    (re.compile(_LEADING_YEAR + _QUARTER), 3),
    (re.compile(_QUARTER + r"[-./ ']{0,2}(?P<year>\d{4}|\d\d)"), 3),
    (re.compile(_LEADING_YEAR + _HALF), 6),
)
_YEAR_MONTH_DAY = {order: itemgetter(*map(order.index, "ymd")) for order in ("ymd", "dmy", "mdy")}


class Written(NamedTuple):
    """Three fields, the orders that they may be in, and the time of day in hours.

    A time alone has the order "clock", and a date without a year has "no year".
    `offset` is how many hours the clock is ahead of UTC, if the cell says.
    """

    fields: tuple[str, ...]
    orders: tuple[str, ...] = ("ymd",)
    hours: float = 0.0
    offset: float | None = None


def _hours(clock: re.Match[str]) -> float:
    hours = float(clock["hour"])
    if half := clock["before"] or clock["after"]:
        hours = hours % 12 + (12 if half.startswith(("p", "오후")) else 0)
    minutes = int(clock["minute"] or clock["분"] or 0)
    seconds = float((clock["second"] or "0").replace(",", "."))
    return hours + minutes / 60 + seconds / 3600


def _offset(clock: re.Match[str]) -> float | None:
    if not clock["sign"]:
        return _ZONES.get(clock["zone"])
    hours = int(clock["hours"]) + int(clock["minutes"] or 0) / 60
    return -hours if clock["sign"] == "-" else hours


def _with_month_name(day: str) -> Written | None:
    words = re.findall(r"[^\W\d]+|\d+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", day))
    months = [str(MONTH_NUMBERS[word]) for word in words if word in MONTH_NUMBERS]
    numbers = [word for word in words if word.isdecimal()]
    if len(months) != 1 or len(words) != len(numbers) + 1 or len(numbers) not in (1, 2):
        return None
    if len(numbers) == 2:
        order = "ymd" if len(numbers[0]) == 4 else "dmy"
        return Written((numbers[0], *months, numbers[1]), (order,))
    # Excel shows January 2020 as Jan-20, and 20 January as 20-Jan.
    has_year = len(numbers[0]) == 4 or re.fullmatch(r"[a-z]+(-| ?')\d\d", day)
    return Written((numbers[0], *months, "1"), ("ymd" if has_year else "no year",))


def _three_fields(day: str) -> Written | None:
    if not (three := _THREE.fullmatch(day)):
        return None
    first, _, last = three.groups()
    if len(first) == 4 or "년" in day:
        return Written(three.groups()) if len(last) <= 2 else None
    if len(first) > 2 or len(last) == 3 or not re.search("[-./]", day):
        return None
    orders: tuple[str, ...] = ("dmy", "mdy") if len(last) > 1 else ()
    if len(first) == 2 and len(last) <= 2:
        orders = ("ymd", *orders)
    return Written(three.groups(), orders) if orders else None


@cached(keep=256)  # a day comes again for each of its hours
def _day(day: str) -> Written | None:
    day = day.removesuffix("말").rstrip()
    for pattern, months in _PARTS:
        if part := pattern.fullmatch(day):
            number = int((part["a"] or part["b"]).replace("상", "1").replace("하", "2"))
            return Written((part["year"].lstrip("'"), str(months * (number - 1) + 1), "1"))
    if written := _three_fields(day):
        return written
    if month := _YEAR_MONTH.fullmatch(day) or _SHORT_YEAR_MONTH.fullmatch(day):
        return Written((*month.groups(), "1"))
    if month := _MONTH_YEAR.fullmatch(day):
        return Written((month[2], month[1], "1"))
    if (week := _WEEK.fullmatch(day)) and week[1] > "0001":
        fourth = date(int(week[1]), 1, 4)  # always in week 1
        return Written((week[1], "1", "4"), hours=24 * (7 * (int(week[2]) - 1) - fourth.weekday()))
    return Written((), ("no year",)) if _NO_YEAR.fullmatch(day) else _with_month_name(day)


def parse_date(cell: str) -> Written | None:
    if usual := _YEAR_FIRST.fullmatch(cell):
        year, _, month, day, hour, minute, second, zone = usual.groups("0")
        hours = int(hour) + int(minute) / 60 + int(second) / 3600
        return Written((year, month, day), ("ymd",), hours, 0 if zone == "Z" else None)
    if not 3 <= len(cell) <= LONGEST_CELL:
        return None
    if _DIGITS_ONLY.fullmatch(cell):
        return _three_fields(cell)
    day = " ".join(_WEEKDAY.sub("", tidy(cell).lower()).split())
    if not (clock := _CLOCK.search(day)):
        return _day(day)
    if not clock.start():
        return Written((), ("clock",), _hours(clock))
    written = _day(day[: clock.start()].strip())
    return written and written._replace(hours=_hours(clock), offset=_offset(clock))


def full_year(year: str) -> int:
    if len(year) > 2:
        return int(year)
    return int(year) + (2000 if int(year) < CENTURY_TURNS_AT else 1900)


def _fields(written: Written, order: str) -> tuple[int, int, int]:
    year, month, day = _YEAR_MONTH_DAY[order](written.fields)
    return full_year(year), int(month), int(day)


def _in_order(dates: list[Written | None], order: str) -> Array:
    """Dates that can only be read one way are read that way; the rest in the given order."""

    def value(written: Written | None) -> float:
        if not written or not written.fields:
            return math.nan
        used = written.orders[0] if len(written.orders) == 1 else order
        if used not in written.orders or used == "no year":
            return math.nan
        return decimal_year(*_fields(written, used), written.hours)

    return np.fromiter(map(value, dates), float, len(dates))


def _is_sorted(values: Array) -> bool:
    steps = np.diff(values[~np.isnan(values)])
    return bool((steps >= 0).all() or (steps <= 0).all())


def _best_order(cells: Cells, dates: list[Written | None]) -> str:
    """The one order in which the most cells are real dates."""
    possible = {order for each in dates if each and len(each.orders) > 1 for order in each.orders}
    if not possible:
        return "ymd"
    readings = {order: _in_order(dates, order) for order in sorted(possible)}
    fewest = min(np.isnan(values).sum() for values in readings.values())
    readings = {o: values for o, values in readings.items() if np.isnan(values).sum() == fewest}
    # Taking 24 for the day rather than the year, or the reverse, scrambles rows that were in order.
    if "ymd" in readings and any(map(_is_sorted, readings.values())):
        is_year_first = _is_sorted(readings["ymd"])
        is_year_last = any(_is_sorted(v) for order, v in readings.items() if order != "ymd")
        if is_year_first != is_year_last:
            readings = {o: v for o, v in readings.items() if (o == "ymd") == is_year_first}
    if "dmy" in readings and any("." in cell[:6] for cell in cells.texts[:10]):
        readings.pop("mdy", None)  # those who write dots put the day first
    stack = np.array(list(readings.values()))
    if not len(differing := np.flatnonzero(np.ptp(stack, axis=0) > 0)):
        return next(iter(readings))
    index = int(differing[0])
    example = dates[index]
    assert example
    answers = {order: date(*_fields(example, order)).isoformat() for order in readings}
    asked = text("ask.dates", **cells.quote(index), readings=" / ".join(answers.values()))
    raise Ambiguity(asked, "dates", {o: text(f"answer.{o}", date=d) for o, d in answers.items()})


def _lacks_years(cells: Cells, dates: list[Written]) -> bool:
    if sum(each.orders == ("no year",) for each in dates) > len(dates) / 2:
        return True
    # Jan-05, Jan-06, Jan-07 are days, although Jan-05 alone would be a month.
    named = [cell for cell in cells.texts[:100] if re.fullmatch(r"[A-Za-z]+-[0-3]\d", cell)]
    return sum(a != b and a[:-2] == b[:-2] for a, b in pairwise(named)) > len(dates[:100]) / 2


def _times_of_day(cells: Cells, dates: list[Written | None], meaning: str | None) -> Reading:
    """Times without days, in hours. Where they start again, a day may have passed."""
    hours = np.array([d.hours if d and d.orders == ("clock",) else math.nan for d in dates])
    rows = np.flatnonzero(~np.isnan(hours))
    note = text("note.clock", **cells.quote(int(rows[0])), value=float(hours[rows[0]]))
    steps = np.sign(np.diff(hours[rows]))
    direction = 1 if steps.sum() >= 0 else -1
    starts_again = steps == -direction
    if meaning == "overnight":
        days = np.r_[0, direction * np.cumsum(starts_again)]
        hours[rows] += 24 * (days - days.min())
    elif starts_again.any() and meaning != "clock":
        asked = text("ask.overnight", **cells.quote(int(rows[1:][starts_again][0])))
        raise Ambiguity(asked, "dates", labelled("overnight", "clock"))
    return Reading(hours, unit="h", notes=[note])


def _put_in_one_zone(cells: Cells, dates: list[Written | None]) -> list[Text]:
    """Times stay as written, unless their UTC offsets differ: then all go by the first's clock."""
    zoned = [(row, d, d.offset) for row, d in enumerate(dates) if d and d.offset is not None]
    # One time of day throughout marks daily data, whose days summer time must not change.
    if len({offset for *_, offset in zoned}) < 2 or len({d.hours for _, d, _ in zoned}) < 2:
        return []
    first, _, zone = zoned[0]
    for row, written, offset in zoned:
        dates[row] = written._replace(hours=written.hours - offset + zone)
    return [text("note.zone", **cells.quote(first))]


def read_dates(cells: Cells, order: str | None) -> Reading:
    dates = [parse_date(cell) for cell in cells.texts]
    found = [each for each in dates if each]
    if not found:
        return Reading(np.full(len(dates), np.nan))
    first = dates.index(found[0])
    if _lacks_years(cells, found):
        raise InputError(text("no_year", **cells.quote(first)))
    if sum(each.orders == ("clock",) for each in found) > len(found) / 2:
        return _times_of_day(cells, dates, order)
    # 2019/20 is a season, and then so is the 2011/12 beside it.
    spans = [each.fields for each in found if each.orders == ("ymd",) and each.fields[2] == "1"]
    if len(spans) == len(found) and all((int(y) + 1) % 100 == int(m) for y, m, _ in spans):
        return Reading(np.array([float(d.fields[0]) if d and d.fields else np.nan for d in dates]))
    notes = _put_in_one_zone(cells, dates)
    if order not in _YEAR_MONTH_DAY:
        order = _best_order(cells, dates)
    reading = Reading(_in_order(dates, order), is_dates=True, notes=notes)
    if found[0].fields and all(len(field) <= 2 for field in found[0].fields):
        reading.notes.append(text("note.century", turn=CENTURY_TURNS_AT))
    return reading
