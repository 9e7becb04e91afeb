"""Checks on what a program passes to the library. Each refusal names the argument and its cure.

scikit-learn's own checks look for certain English phrases in some of these messages.
"""

import math
from collections.abc import Collection, Iterable
from numbers import Real
from typing import Any

import numpy as np

from ddcore.app.text import Catalogue, InputError, Words, excerpt
from ddcore.arrays import Array
from ddcore.data.dataset import LARGEST_VALUE

text = Catalogue("library")


class NotNumbersError(InputError, TypeError):
    """NumPy raises a TypeError for such an array, and callers may count on one."""


def refusal(name: str, given: object, allowed: Words) -> InputError:
    facts = {"name": name, "given": excerpt(str(given)), "allowed": allowed}
    return InputError(Catalogue("input")("bad_value", **facts))


def _is_number(given: object) -> bool:
    return isinstance(given, Real) and not isinstance(given, bool)


def number(name: str, given: Any, *, zero: bool = True, endless: bool = False) -> float:
    """A number that is not negative. `zero` and `endless` say whether it may be 0 or ∞."""
    if _is_number(given):
        value = float(given)
        if 0 < value < math.inf or (zero and value == 0) or (endless and value == math.inf):
            return value
    allowed = "endless" if endless else "from_zero" if zero else "positive"
    raise refusal(name, given, text(f"allowed.{allowed}"))


def whole_number(name: str, given: Any, least: int) -> int:
    if _is_number(given) and least <= given < math.inf and given == int(given):
        return int(given)
    raise refusal(name, given, text("allowed.whole", least=least))


def one_of(name: str, given: object, options: tuple[str, ...]) -> str:
    if not isinstance(given, str) or given not in options:
        raise refusal(name, given, Catalogue("input")("one_of", options=", ".join(options)))
    return given


def check_names(owner: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            names = ", ".join(known)
            raise InputError(text("no_parameter", name=excerpt(name), owner=owner, known=names))


def as_array(name: str, given: Any) -> Array:
    """An array, a list or a data frame, whatever it holds."""
    if hasattr(given, "toarray"):
        raise InputError(text("sparse", name=name))
    try:
        return np.asarray(given)
    except ValueError:
        raise InputError(text("ragged", name=name)) from None


def finite_array(name: str, given: Any) -> Array:
    """The same, as float64."""
    array = as_array(name, given)
    if array.dtype.kind == "c":
        raise InputError(text("complex", name=name))
    try:
        array = array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        detail = excerpt(str(error), 100)
        raise NotNumbersError(text("not_numbers", name=name, detail=detail)) from None
    largest = np.maximum(array.max(initial=0), -array.min(initial=0))
    if not np.isfinite(largest):
        place = np.argwhere(~np.isfinite(array))[0].tolist()
        raise InputError(text("not_finite", name=name, place=place or ""))
    if largest > LARGEST_VALUE:
        raise InputError(text("too_large", name=name, limit=LARGEST_VALUE))
    return array


def finite_matrix(name: str, given: Any) -> Array:
    matrix = finite_array(name, given)
    if matrix.ndim != 2:
        raise InputError(text("not_a_matrix", name=name, shape=matrix.shape))
    if not matrix.size:
        key = "no_columns" if len(matrix) else "no_rows"
        raise InputError(text(key, name=name, shape=matrix.shape))
    return matrix


def check_targets(y: Array, rows: int) -> None:
    """y must have one value, or one row of values, for each of so many rows."""
    if y.ndim not in (1, 2) or len(y) != rows or not y.size:
        raise InputError(text("other_length", rows=rows, shape=y.shape))
