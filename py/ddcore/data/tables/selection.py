"""Which columns of a table are the inputs and the target, and whether that is a class."""

import re
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from ddcore.app.text import InputError, say
from ddcore.arrays import Array
from ddcore.data.many_inputs import MOST_CLASSES
from ddcore.data.tables.choices import Choices, text
from ddcore.data.tables.columns import Column, find_column
from ddcore.data.tables.kinds import kind_of
from ddcore.data.tables.variables import Categories, Variables, read_categories

_TARGET_NAME = re.compile(r"targets?|labels?|타[깃겟]|레이블|라벨", re.IGNORECASE)
_CLASS_NAME = re.compile(r"labels?|class|레이블|라벨|클래스", re.IGNORECASE)
_ID_NAME = re.compile(r".*[a-z](Id|ID)|(?i:id[ _].*|row ?names?)|학번|사번")


@dataclass
class Selection:
    """Columns by their number. `passed_over` has those that were not made inputs, by reason."""

    inputs: list[int]
    target: int
    passed_over: dict[str, list[int]] = field(default_factory=dict)


def _is_id(column: Column) -> bool:
    """By its name, or since it counts the rows. A code that recurs says something about them."""
    name, filled = say(column.name, "en"), list(filter(None, column.sample))
    if column.is_label() or _ID_NAME.fullmatch(name):
        return column.kind == "number" or len(set(filled)) > len(filled) / 2
    if column.is_time() or not all(cell.isdecimal() and len(cell) < 20 for cell in filled):
        return False
    if name.lower().endswith("id") and len(set(filled)) == len(filled):
        return True
    if len(steps := set(np.diff([float(cell) for cell in filled]))) != 1 or min(steps) <= 0:
        return False
    cells = column.cells()[:2]
    return all(map(str.isdecimal, cells)) and int(cells[1]) - int(cells[0]) == 1


def _objection(variables: Variables, number: int) -> str | None:
    """Why a column is no input unless it is asked for."""
    column = variables.columns[number]
    if _is_id(column):
        return "id"
    if column.kind == "date":
        return "date"
    if column.kind == "number":
        some = column.sample[:: max(1, len(column.sample) // 40)]
        return "gaps" if sum(kind_of(cell) == "missing" for cell in some) > len(some) / 2 else None
    words = read_categories(column.name, variables.cells(number))
    filled = np.count_nonzero(~np.isnan(words.values))
    if filled < variables.length / 2:
        return "gaps"
    if len(words.names) == 1:
        return "one_word"
    return "text" if len(words.names) > min(MOST_CLASSES, 0.8 * filled) else None


def _find_several(columns: list[Column], wanted: str | int) -> list[int]:
    """One column, or a range of them such as 5-9."""
    if isinstance(wanted, int) and 0 <= wanted < len(columns):
        return [wanted]
    span = re.fullmatch(r"([0-9]{1,5})-([0-9]{1,5})", str(wanted))
    if not span or any(column.name == wanted for column in columns):
        return [find_column(columns, wanted)]
    first, last = sorted(find_column(columns, int(end)) for end in span.groups())
    return list(range(first, last + 1))


def select(variables: Variables, choices: Choices) -> Selection:
    """By default, the target is the column called target or label, or else the last that varies.

    x and y, where they were chosen, stand for one input and the target.
    """
    columns = variables.columns
    filled = [n for n, c in enumerate(columns) if n and not c.is_joined and any(c.sample)]
    if (wanted := choices.y if choices.target is None else choices.target) is not None:
        target = find_column(columns, wanted)
    else:
        named = (n for n, c in enumerate(columns) if _TARGET_NAME.fullmatch(say(c.name, "en")))
        varying = (n for n in reversed(filled) if len({*columns[n].cells()} - {""}) > 1)
        target = next(chain(named, varying, reversed(filled)), 0)
    if (asked := choices.x if choices.inputs is None else choices.inputs) is not None:
        listed = [asked] if isinstance(asked, str | int) else asked
        inputs = {number for each in listed for number in _find_several(columns, each)}
        if target in inputs:
            raise InputError(text("target_as_input", name=variables.name(target)))
        return Selection(sorted(inputs), target)
    selection = Selection([], target)
    for number in filled:
        if number != target and (objection := _objection(variables, number)):
            selection.passed_over.setdefault(objection, []).append(number)
        elif number != target:
            selection.inputs.append(number)
    return selection


def look_like_classes(values: Array) -> bool:
    """Whole numbers that recur: a few of them, or all those from 0 or 1 up."""
    distinct = np.unique(values)
    if (distinct % 1).any() or (len(distinct) > 2 and len(values) < 3 * len(distinct)):
        return False
    return len(distinct) <= 10 or bool(distinct[0] in (0, 1) and (np.diff(distinct) == 1).all())


def target_kind(variables: Variables, target: int, choices: Choices) -> str:
    if choices.target_kind:
        return choices.target_kind
    if isinstance(reading := variables.reading(target), Categories):
        return "class"
    values = reading.values[np.isfinite(reading.values)]
    is_named = _CLASS_NAME.fullmatch(say(variables.name(target), "en")) and not (values % 1).any()
    return "class" if is_named or look_like_classes(values) else "number"
