"""Dates as decimal years, in which 2 July 2020 is 2020.5, and ticks for an axis of them."""

import math
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from ddcore.arrays import Array

MOST_TICKS = 5  # as many dates as fit across a phone
_STEPS = (
    *(timedelta(seconds=count) for count in (1, 2, 5, 10, 15, 30)),
    *(timedelta(minutes=count) for count in (1, 2, 5, 10, 15, 30)),
    *(timedelta(hours=count) for count in (1, 2, 3, 6, 12)),
    *(timedelta(days=count) for count in (1, 2, 4, 7, 14)),
)


def _days_in(year: int) -> int:
    return (date(year, 12, 31) - date(year, 1, 1)).days + 1


def decimal_year(year: int, month: int, day: int, hours: float = 0.0) -> float:
    """The year, plus the share of it that has passed. NaN if there is no such day."""
    try:
        days = date(year, month, day).toordinal() + hours / 24
        year = date.fromordinal(math.floor(days)).year
    except (ValueError, OverflowError):
        return math.nan
    return year + (days - date(year, 1, 1).toordinal()) / _days_in(year)


def are_dates(values: Array) -> bool:
    return values.dtype.kind == "M" or isinstance(next(values.flat, None), date)


def decimal_years(dates: Array) -> Array:
    """The same for an array of dates, be they NumPy's or Python's."""
    moments = dates.astype("datetime64[s]")
    years = moments.astype("datetime64[Y]")
    start, end = years.astype(moments.dtype), (years + 1).astype(moments.dtype)
    return 1970 + years.astype(float) + (moments - start) / (end - start)


def moment_of(year: float) -> datetime:
    """To the nearest second."""
    seconds = round(year % 1 * _days_in(int(year)) * 86400)
    return datetime(int(year), 1, 1) + timedelta(seconds=seconds)


def write_dates(years: Sequence[float]) -> list[str]:
    """As 2021-03-12, with minutes or seconds only if one of the dates has them."""
    moments = [*map(moment_of, years)]
    if all(moment.time() == time() for moment in moments):
        return [moment.date().isoformat() for moment in moments]
    precision = "seconds" if any(moment.second for moment in moments) else "minutes"
    return [moment.isoformat(" ", precision) for moment in moments]


def _month_ticks(start: datetime, end: datetime) -> list[tuple[datetime, str]]:
    steps = (1, 2, 3, 6, *(12 * n * 10**power for power in range(4) for n in (1, 2, 5)))
    step = next(months for months in steps if (end - start).days / 30.5 < MOST_TICKS * months)
    counts = range(step, 12 * end.year + 12, step)
    moments = [datetime(n // 12, n % 12 + 1, 1) for n in counts if n >= 12 * start.year]
    return [(m, m.isoformat()[: 4 if step >= 12 else 7]) for m in moments if start <= m <= end]


def _day_and_time_ticks(start: datetime, end: datetime) -> list[tuple[datetime, str]]:
    """The first has the whole date. The others have only what changes."""
    step = next(each for each in _STEPS if end - start < MOST_TICKS * each)
    midnight = datetime.combine(start, time())
    first = midnight + math.ceil((start - midnight) / step) * step
    moments = [first + n * step for n in range((end - first) // step + 1)]
    if step.days:
        labels = [first.date().isoformat(), *(f"{m:%m-%d}" for m in moments[1:])]
    else:
        clock = "%H:%M" if step.seconds >= 60 else "%H:%M:%S"
        later = (f"{m:{clock}}" if m.time() != time() else f"{m:%m-%d}" for m in moments[1:])
        labels = [f"{first.date()} {first:{clock}}", *later]
        if len(labels) > 2:
            labels[1] = ""  # the first needs its room on a phone
    return [*zip(moments, labels, strict=True)]


def date_ticks(first: float, last: float) -> tuple[tuple[float, str], ...]:
    """Round years, months, days or times, from which the year can always be told."""
    start, end = moment_of(first), moment_of(last)
    ticks = _month_ticks if end - start > timedelta(62) else _day_and_time_ticks
    return tuple(
        (decimal_year(m.year, m.month, m.day, m.hour + m.minute / 60 + m.second / 3600), label)
        for m, label in ticks(start, end)
    )
