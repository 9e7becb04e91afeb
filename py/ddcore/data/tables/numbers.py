"""Numbers as spreadsheets save them: 1,200.5, 1.200,5, (3.5), ₩1,200, 12%, 3만 5천."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ddcore.app.text import InputError, show
from ddcore.app.typed import parse_number
from ddcore.data.tables.choices import Ambiguity, Cells, Reading, text

LONGEST_CELL = 64
MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
MONTH_NUMBERS = {
    name[:length]: month for month, name in enumerate(MONTHS, 1) for length in (3, 4, 9)
}

_SIGNS = str.maketrans("−–—‐‑’", "-----'", "\u200b\u200e\u200f\ufeff")
_FOOTNOTE = re.compile(r"(?<=\S)\s*(\*+|†|\([a-z]\)|(?<![a-z])[pre]\)|\[\w+\])$", re.IGNORECASE)
_CURRENCY = r"(?:US|R)?[$€£¥₩\\]|USD|EUR|KRW|CHF"  # CP949 saves ₩ as a backslash
_NUMBER = re.compile(
    rf"(?P<sign>[-+△▲▽▼]?) ?(?P<currency>{_CURRENCY}|FY)? ?(?P<inner_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,']| (?=\d{3}))*)(?P<power>[eE][-+]?\d{1,3})?(?P<minus>-?)"
    r" ?(?P<unit>(?:[^\W\d_]|[%‰°$€£¥₩]){1,5}(?:/[^\W\d_]{1,3})?[23]?)?"
)
_WITH_POINT = re.compile(r"(\d*|[1-9]\d{0,2}(,\d\d)*([, ']\d{3})+)(\.\d*)?")
_WITH_COMMA = re.compile(r"(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d+)?")
_PLAIN = re.compile(r"-?\d+(\.\d+)?", re.ASCII)
_KOREAN = re.compile(r"(-?\d[\d,. ]*[십백천만억조][\d,. 십백천만억조]*)([원명개건]?)")
# Leaving one of these off some cells changes nothing, unlike the k of 1.2k.
_OPTIONAL_UNIT = re.compile(rf"{_CURRENCY}|[원명개건년월일세회]|년도|°[CF]?|")
_SENTINELS = (-99.9, -99.99, -999, -999.9, -9999)

ParsedNumber = tuple[float, float, str]
"""The value if the decimal mark is a point, the value if it is a comma, and the unit."""


def tidy(cell: str) -> str:
    """One spelling for each digit, sign and space, without a footnote mark or Excel's ="…"."""
    if not cell.isascii():
        cell = re.sub("[⁰¹²³⁴-⁹]+[⁾)]$", "", cell)
        cell = re.sub(r"(?<=\d)⁻?[⁰¹²³⁴-⁹]+", lambda raised: f"^{raised[0]}", cell)
        cell = unicodedata.normalize("NFKC", cell).translate(_SIGNS)
    if cell.startswith(("=", "'")):
        cell = cell.strip("='\"")
    return (_FOOTNOTE.sub("", cell) if cell.endswith((")", "]", "*", "†")) else cell).strip()


def parse_cell(cell: str) -> ParsedNumber | None:
    if len(cell) > LONGEST_CELL:
        return None
    if plain := _PLAIN.fullmatch(cell):
        could_group = len(plain[1] or "") == 4 and _WITH_COMMA.fullmatch(cell.lstrip("-"))
        if not could_group:
            return float(cell), math.nan if plain[1] else float(cell), ""
    cell = tidy(cell)
    if month := MONTH_NUMBERS.get(cell.lower().rstrip(".")):
        return month, month, ""
    if (korean := _KOREAN.fullmatch(cell)) or "10^" in cell:
        with suppress(InputError):
            spelled = parse_number(korean[1] if korean else cell)
            return spelled, spelled, korean[2] if korean else ""
    if bracketed := re.fullmatch(rf"({_CURRENCY})? ?\((.+)\)", cell):  # an accountant's minus
        cell = f"-{bracketed[1] or ''}{bracketed[2]}"
    if not (found := _NUMBER.fullmatch(cell)):
        return None
    digits, power = found["digits"], found["power"] or ""
    # Korean statistics write a fall as △.
    is_negative = found["sign"] in ("-", "△", "▽", "▼") or found["inner_sign"] or found["minus"]

    def value(pattern: re.Pattern[str], mark: str) -> float:
        if not pattern.fullmatch(digits):
            return math.nan
        whole, _, fraction = digits.partition(mark)
        size = float(f"{re.sub('[^0-9]', '', whole)}.{fraction}0{power}")
        return 0.0 - size if is_negative else size

    point, comma = value(_WITH_POINT, "."), value(_WITH_COMMA, ",")
    unit = (found["currency"] or "") + (found["unit"] or "")
    return None if math.isnan(point) and math.isnan(comma) else (point, comma, unit)


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell proves: 1.5 and 1,234,567 both prove the point."""
    numbers = filter(None, map(parse_cell, cells))
    return {
        "comma" if math.isnan(point) else "point"
        for point, comma, _ in numbers
        if math.isnan(point) or math.isnan(comma)
    }


@dataclass
class Habits:
    """What the rest of the file says about a number like 1,234 or 1.234."""

    marks: set[str]
    separator: str
    is_korean: bool

    def likely_marks(self, example: str, has_bare_numbers: bool) -> set[str]:
        if len(self.marks) == 1:
            return self.marks
        if self.separator == ";":  # the separator of those who may write either
            return {"point", "comma"}
        if self.separator == "," or self.is_korean:
            return {"point"}
        # Beside 950, 1,200 is a larger whole number. Without such neighbours, 1.234 is a fraction.
        is_usual = has_bare_numbers if "," in example else not has_bare_numbers
        return {"point"} if is_usual else {"point", "comma"}


def read_numbers(cells: Cells, habits: Habits, decimal: str | None) -> Reading:
    point, comma = (np.full(len(cells.texts), np.nan) for _ in range(2))
    units: list[str | None] = [None] * len(cells.texts)
    for index, cell in enumerate(cells.texts):
        if number := parse_cell(cell):
            point[index], comma[index], units[index] = number
    reading = Reading(np.where(np.isnan(point), comma, point))
    unsure = np.flatnonzero(~np.isnan(point) & ~np.isnan(comma) & (point != comma))
    if decimal:
        reading.values = point if decimal == "point" else comma
    elif len(unsure):
        first = int(unsure[0])
        readings = {"point": point, "comma": comma}
        has_one_reading = np.isnan(point) != np.isnan(comma)
        proven = {mark for mark in readings if not np.isnan(readings[mark][has_one_reading]).all()}
        shown = {
            mark: show(values[first], 15).replace(",", "") for mark, values in readings.items()
        }
        marks = proven or habits.likely_marks(cells.texts[first], bool((point == comma).any()))
        if len(marks) != 1:
            raise Ambiguity(text("ask.decimal", **cells.quote(first), **shown), "decimal", shown)
        (mark,) = marks
        reading.values[unsure] = readings[mark][unsure]
        if not proven and habits.marks != marks:
            reading.notes.append(text("note.read_as", **cells.quote(first), value=shown[mark]))
    _settle_triangles(cells, reading)
    _keep_one_unit(units, reading)
    if len(odd := np.flatnonzero(np.isin(reading.values, _SENTINELS))):
        reading.notes.append(text("note.sentinel", **cells.quote(int(odd[0]))))
    return reading


def _settle_triangles(cells: Cells, reading: Reading) -> None:
    """Where ▽ marks a fall, △ marks a rise."""
    marked = [index for index, cell in enumerate(cells.texts) if cell.startswith("△")]
    marked = [index for index in marked if math.isfinite(reading.values[index])]
    if marked and any(cell.startswith(("▽", "▼")) for cell in cells.texts):
        reading.values[marked] *= -1
    elif marked:
        value = float(reading.values[marked[0]])
        reading.notes.append(text("note.read_as", **cells.quote(marked[0]), value=show(value, 15)))


def _keep_one_unit(units: list[str | None], reading: Reading) -> None:
    """5 kg among grams, or 1.2k among plain numbers, is left out rather than misread."""
    counts = Counter(unit for unit in units if unit is not None)
    if not counts:
        return
    usual = counts.most_common(1)[0][0]
    kept = {usual}
    if _OPTIONAL_UNIT.fullmatch(usual):
        written = (u for u, _ in counts.most_common() if u and _OPTIONAL_UNIT.fullmatch(u))
        usual = next(written, "")
        kept = {usual, ""}
    reading.unit = usual.replace("\\", "₩")
    if counts.keys() - kept:
        reading.values[[unit not in kept for unit in units]] = np.nan
