"""Numbers as people type them: 5.77e6, 5.77×10^6, 5,770,000, 577만, −0.716, 1/0.494."""

import math
import re
import unicodedata

from ddcore.app.text import Catalogue, InputError, excerpt

text = Catalogue("input")

LONGEST = 100
_LOWERED = str.maketrans("⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "-+0123456789")
_PLAIN_SIGNS = str.maketrans("−–—‐×·⋅x÷⁄", "----****//")
_INFINITY = ("inf", "infinity", "∞", "무한", "무한대")
_SMALL_UNITS = {"십": 1, "백": 2, "천": 3}
_LARGE_UNITS = {"만": 4, "억": 8, "조": 12, "경": 16}


def parse_number(typed: str) -> float:
    """Read one number, or raise InputError. The result may be infinite, but is never NaN."""
    try:
        if len(typed) > LONGEST:
            raise ValueError(typed)
        # Links hold plain numbers, and should not wait for patterns to compile.
        number = float(typed) if _is_plain(typed) else _fraction(tidy(typed))
        if math.isnan(number):
            raise ValueError(typed)
    except (ValueError, ZeroDivisionError):
        raise InputError(text("not_a_number", given=excerpt(typed))) from None
    return number + 0.0  # turns −0 into 0


def _is_plain(typed: str) -> bool:
    return not typed.strip("0123456789.e+-")


def tidy(typed: str) -> str:
    """One spelling for each sign, and no spaces."""
    if re.search(r"\d\s*[¼-¾⅐-⅞]", typed):
        raise ValueError(typed)  # 1½ would become 11/2
    lowered = re.sub("[⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda run: "^" + run[0].translate(_LOWERED), typed)
    plain = unicodedata.normalize("NFKC", lowered).lower().translate(_PLAIN_SIGNS)
    # "5 770 000" is one number, but "1 2" and "1 1/2" are not.
    if re.search(r"\d\s+(?!\d{3}(?!\d))[\d.]", plain):
        raise ValueError(typed)
    return "".join(plain.split()).replace("**", "^")


def _fraction(typed: str) -> float:
    top, slash, bottom = typed.partition("/")
    if "*" in bottom and not bottom.startswith("("):
        raise ValueError(typed)  # 1/2×10³ has two readings
    return _signed(top) / _signed(bottom) if slash else _signed(top)


def _signed(typed: str) -> float:
    if typed.startswith("(") and typed.endswith(")"):
        typed = typed[1:-1]
    sign = -1.0 if typed.startswith("-") else 1.0
    return sign * _magnitude(typed[1:] if typed.startswith(("-", "+")) else typed)


def _magnitude(typed: str) -> float:
    if typed in _INFINITY:
        return math.inf
    if power := re.fullmatch(r"(?:(.+)\*)?10\^[({]?([-+]?\d+)[)}]?", typed):
        return float(f"{_decimal(power[1] or '1')}e{power[2]}")
    if any(unit in typed for unit in _SMALL_UNITS | _LARGE_UNITS):
        return _korean(typed, _LARGE_UNITS)
    mantissa, e, exponent = typed.partition("e")
    if not _is_plain(plain := _decimal(mantissa) + e + exponent):
        raise ValueError(typed)
    return float(plain)


def _decimal(typed: str) -> str:
    """A comma groups thousands where it can (1,234), and is otherwise a decimal point (0,5)."""
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", typed):
        return typed.replace(",", "")
    if re.fullmatch(r"\d+,\d+|\d+\.?\d*|\.\d+", typed):
        return typed.replace(",", ".")
    raise ValueError(typed)


def _korean(typed: str, units: dict[str, int]) -> float:
    """1억 2천만: each large unit counts a number that is written with the small units."""

    def count(part: str) -> float:
        return _korean(part, _SMALL_UNITS) if units is _LARGE_UNITS else float(_decimal(part))

    total = 0.0
    for unit, power in reversed(units.items()):
        if unit in typed:
            before, _, typed = typed.partition(unit)
            total += (count(before) if before else 1.0) * 10**power
    return total + (count(typed) if typed else 0.0)
