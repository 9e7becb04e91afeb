"""Dates that look like numbers: 2020.01, 20200105, Excel's 43835 and Unix times."""

import re

import numpy as np

from ddcore.arrays import Array
from ddcore.data.tables.choices import Ambiguity, Cells, Reading, labelled, text
from ddcore.data.tables.dates import full_year
from ddcore.data.tables.numbers import parse_cell, tidy
from ddcore.data.years import decimal_year, write_dates

_YEAR = r"((?:1[89]|2[01])\d\d)"
_DOTTED = re.compile(rf"{_YEAR}\.(0?[1-9]|1[0-2])")
_PACKED = re.compile(
    rf"{_YEAR}(0[1-9]|1[0-2])(?:([0-3]\d)(?:([0-2]\d)([0-5]\d)?([0-5]\d)?)?)?(?:\.0)?"
)
_DATE_NAME = re.compile(r"(?<![a-z])dat(e|um)|날짜|일자|일시|기준일|시점|[연년]월", re.IGNORECASE)
_PERIOD_NAME = re.compile(r"(month|quarter|period|week|day)\b|yy|월$|분기|기간", re.IGNORECASE)
_SHORT_YEAR = re.compile(r"^\d\d(?=\.\d\d?$|\d\d$|\d{4}$)")  # in 23.1, 2301 and 230105
_TIME_NAME = re.compile(r"time|stamp|epoch|unix|^ts$|시각", re.IGNORECASE)


def _matches(cells: Cells, pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
    """By row, if every number in the column has this form, bar a row of yearly totals or so."""
    found, others = {}, 0
    for index, cell in enumerate(cells.texts):
        if match := pattern.fullmatch(tidy(cell)):
            found[index] = match
        elif parse_cell(cell):
            others += 1
            if others > 2 + len(found) // 10 or not re.fullmatch(_YEAR, cell):
                return {}
    return found if len(found) >= 11 * others else {}


def _dotted(cells: Cells, meaning: str | None) -> Array | None:
    """2020.01 is January. A spreadsheet that took it for a number saves October as 2020.1."""
    found = _matches(cells, _DOTTED)
    parts = [match[2] for match in found.values()]
    if len(set(parts)) < 2 and not (parts and (meaning or parts[0][0] == "0")):
        return None
    if not meaning and all(len(part) == 1 for part in parts):
        meanings = ["month", "quarter", "number"] if max(parts) <= "4" else ["month", "number"]
        raise Ambiguity(text("ask.dotted", **cells.quote(min(found))), "dates", labelled(*meanings))
    is_padded, keeps_zero = any(part[0] == "0" for part in parts), "10" in parts
    values = np.full(len(cells.texts), np.nan)
    for at, (index, match) in enumerate(found.items()):
        month = 3 * int(match[2]) - 2 if meaning == "quarter" else int(match[2])
        if match[2] == "1" and not keeps_zero and meaning != "quarter":
            is_october = is_padded or {"9", "11"} & set(parts[max(0, at - 1) : at + 2])
            month = 10 if is_october else 1
        values[index] = decimal_year(int(match[1]), month, 1)
    return values


def _packed(cells: Cells) -> Array | None:
    if not (found := _matches(cells, _PACKED)):
        return None
    values = np.full(len(cells.texts), np.nan)
    for index, match in found.items():
        year, month, day, hour, minute, second = map(int, match.groups("0"))
        day = day if match[3] else 1
        values[index] = decimal_year(year, month, day, hour + minute / 60 + second / 3600)
    return values


def _counted(numbers: Array, name: str) -> tuple[Array, str] | None:
    """Days since 1900 or seconds since 1970, which only the name gives away, and their zone."""
    known = numbers[np.isfinite(numbers)]
    is_date = bool(_DATE_NAME.search(name))
    is_time = is_date or bool(_TIME_NAME.search(name))
    for applies, low, high, epoch, an_hour, zone in (
        (is_date, 1e4, 8e4, (1899, 12, 30), 1 / 24, ""),
        (is_time, 5e8, 4e9, (1970, 1, 1), 3600, " UTC"),
        (is_time, 5e11, 4e12, (1970, 1, 1), 3_600_000, " UTC"),
    ):
        if applies and len(known) and low <= known.min() and known.max() <= high:
            years = [decimal_year(*epoch, count / an_hour) for count in numbers.tolist()]
            return np.array(years), zone
    return None


def _with_short_years(cells: Cells) -> dict[str, Array]:
    """What the column could mean if its numbers start with a year of two digits."""
    texts = [_SHORT_YEAR.sub(lambda year: str(full_year(year[0])), tidy(c)) for c in cells.texts]
    if texts == [*map(tidy, cells.texts)]:
        return {}
    longer = Cells(texts, cells.place)
    readings = {"month": _dotted(longer, "month"), "ymd": _packed(longer)}
    if not any(re.search(r"\.([05-9]|\d\d)", cell) for cell in texts):
        readings["quarter"] = _dotted(longer, "quarter")
    return {name: v for name, v in readings.items() if v is not None and not np.isnan(v).all()}


def _are_years_or_days(numbers: Array) -> bool:
    """Numbers that are fit to be x as they stand, even under a name like "date"."""
    known = numbers[~np.isnan(numbers)]
    is_whole = bool((known % 1 == 0).all())
    if ((known >= 1500) & (known <= 2100)).all():
        could_be_months = all(year % 1 == 0 or _DOTTED.fullmatch(str(year)) for year in known)
        return is_whole or not could_be_months
    return is_whole and bool((np.abs(known) <= 31).all())


def _dates(cells: Cells, values: Array, zone: str = "") -> Reading:
    first = int(np.argmin(np.isnan(values)))
    date = write_dates([values[first]])[0] + zone
    note = text("note.read_as", **cells.quote(first), value=date)
    return Reading(values, is_dates=True, notes=[note])


def as_dates(cells: Cells, numbers: Reading, name: str, meaning: str | None) -> Reading:
    """The column as dates if that is what its numbers are, with a note that says so."""
    if meaning == "number" or np.isnan(numbers.values).all():
        return numbers
    values = _dotted(cells, meaning if meaning in ("month", "quarter") else None)
    if values is None:
        values = _packed(cells)
    if values is not None and not np.isnan(values).all():
        return _dates(cells, values)
    if counted := _counted(numbers.values, name):
        return _dates(cells, *counted)
    is_date = bool(_DATE_NAME.search(name))
    if not (meaning or is_date or _PERIOD_NAME.search(name)):
        return numbers
    counted = _counted(numbers.values, "date")
    readings = {"ymd": counted[0]} if counted else _with_short_years(cells)
    if meaning in readings:
        return _dates(cells, readings[meaning])
    if _are_years_or_days(numbers.values) or not (readings or is_date):
        return numbers
    first = int(np.argmin(np.isnan(numbers.values)))
    answers = {
        each: text(f"answer.{each}", date=write_dates(years[~np.isnan(years)][:1].tolist())[0])
        for each, years in readings.items()
    }
    asked = text("ask.dotted" if readings else "ask.number", **cells.quote(first))
    raise Ambiguity(asked, "dates", answers | labelled("number"))
