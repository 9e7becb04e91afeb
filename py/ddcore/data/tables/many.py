"""A table's inputs and target, with an account of every row and column that was left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ddcore.app.settings import write_number
from ddcore.app.text import InputError, Text, excerpt, say
from ddcore.arrays import Array
from ddcore.data.dataset import FEWEST_ROWS, LARGEST_VALUE
from ddcore.data.many_inputs import (
    MOST_CLASSES,
    MOST_ENCODED,
    MOST_INPUTS,
    Variable,
    encode_examples,
    encoded_count,
    read_examples,
    write_examples,
)
from ddcore.data.tables.choices import Ambiguity, Choices, Reading, check_limit, listed, text
from ddcore.data.tables.kinds import is_value
from ddcore.data.tables.selection import Selection, look_like_classes, select, target_kind
from ddcore.data.tables.table import (
    MOST_REASONS,
    check_enough,
    read_grid,
    reason_to_skip,
    without_numbers,
)
from ddcore.data.tables.variables import Categories, Variables, read_categories

MOST_LISTED = 10


@dataclass
class LabelledRows:
    """The complete rows, in the file's order and units. `reasons` explains the first few others."""

    inputs: Sequence[Variable]
    target: Variable
    skipped: int
    reasons: Sequence[Text]
    notes: Sequence[Text]
    setting: str = field(repr=False)  # the value of `table` in a link

    def arrays(self) -> tuple[Array, Array]:
        """X, with a column of 1 and 0 for each category, and y: numbers, or the classes' names."""
        data = encode_examples(self.inputs, self.target)
        names = np.array(self.target.categories)
        return data.inputs, names[data.targets] if data.classes else data.targets.copy()


def _listed(names: Iterable[str]) -> str:
    return listed([excerpt(name) for name in names], MOST_LISTED)


def _classes(name: str, values: Array) -> Variable:
    """The classes are the distinct values, in order."""
    distinct, positions = np.unique(values, return_inverse=True)
    facts = {"name": name, "count": f"{len(distinct):,}", "limit": MOST_CLASSES}
    if len(distinct) > MOST_CLASSES:
        answers = {"number": text("answer.target_number")}
        raise Ambiguity(text("too_many_classes", **facts), "target_kind", answers)
    return Variable(name, positions, tuple(map(write_number, distinct.tolist())))


def _variable(name: str, reading: Reading, rows: Array) -> Variable:
    if not isinstance(reading, Categories):
        return Variable(name, reading.values[rows])
    present, positions = np.unique(reading.values[rows].astype(int), return_inverse=True)
    return Variable(name, positions, tuple(reading.names[each] for each in present))


def _check(inputs: Sequence[Variable], target: Variable) -> None:
    check_limit("too_many_classes", len(target.categories), MOST_CLASSES, name=target.name)
    for column in inputs:
        check_limit("too_many_categories", len(column.categories), MOST_CLASSES, name=column.name)
    check_limit("too_many_encoded", encoded_count(inputs), MOST_ENCODED)
    for column in (*inputs, target):
        if abs(largest := max(column.values.min(), column.values.max(), key=abs)) > LARGEST_VALUE:
            raise InputError(text("too_big", place=column.name, cell=largest, limit=LARGEST_VALUE))
        # An input may be constant, but not so nearly that its scale would overflow.
        extent = np.ptp(column.values)
        if extent <= 1 / LARGEST_VALUE and (extent or column is target):
            only = column.categories[0] if column.categories else write_number(column.values[0])
            raise InputError(text("constant", name=column.name, cell=excerpt(only)))
    if not any(np.ptp(column.values) for column in inputs):
        raise InputError(text("constant_inputs"))


def _account(inputs: Sequence[Variable], target: Variable, skipped: int) -> tuple[str, list[Text]]:
    """The setting's text, and notes on what the labs will make of it."""
    _check(inputs, target)
    setting = write_examples(inputs, target, skipped)
    try:
        used = len(read_examples(setting).target.values)
    except ValueError:
        raise InputError(text("constant_sample", name=target.name)) from None
    if classes := target.categories:
        names = _listed(classes)
        notes = [text("note.classes", name=target.name, count=len(classes), classes=names)]
    else:
        low, high = float(target.values.min()), float(target.values.max())
        notes = [text("note.number", name=target.name, low=low, high=high)]
    if worded := [column.name for column in inputs if column.categories]:
        notes.append(text("note.one_hot", names=_listed(worded)))
    if used < len(target.values):
        notes.append(text("note.sampled", count=f"{used:,}"))
    if ";packed=" in setting[:50]:
        notes.append(text("note.packed"))
    return setting, notes


def _read_target(variables: Variables, number: int, kind: str) -> Reading:
    if kind == "number":
        reading = variables.numbers(number)
        if np.isnan(reading.values).all():
            raise without_numbers(variables.name(number), variables.cells(number))
        return reading
    if variables.columns[number].kind == "date":
        return read_categories(variables.name(number), variables.cells(number))
    return variables.reading(number)


def _skipped(variables: Variables, is_used: Array) -> list[int]:
    """Comments, and footnotes under the table, are not rows of it."""
    last = int(np.flatnonzero(is_used).max(initial=-1))
    first, *others = variables.columns[1:]
    starts, has_more = first.cells(), np.zeros(len(is_used) - last - 1, bool)
    for column in others if len(has_more) else ():
        has_more |= np.array([*map(bool, column.cells()[last + 1 : len(is_used)])])
    return [
        row
        for row in np.flatnonzero(~is_used).tolist()
        if not starts[row].startswith("# ")
        and (row < last or has_more[row - last - 1] or is_value(starts[row]))
    ]


def labelled_rows(
    variables: Variables, selection: Selection, kind: str, language: str = "en"
) -> LabelledRows:
    """`kind` says whether the target is a class or a number."""
    layout, target_number = variables.layout, selection.target

    def name(number: int) -> str:
        return say(variables.name(number), language)

    def target_at(rows: Array) -> Variable:
        target = _variable(name(target_number), readings[target_number], rows)
        is_coded = kind == "class" and not target.categories
        return _classes(target.name, target.values) if is_coded else target

    if not selection.inputs:
        raise InputError(text("no_inputs", name=name(target_number)))
    check_limit("too_many_inputs", len(selection.inputs), MOST_INPUTS)
    if layout.overfull and layout.overfull[0] < variables.length:
        raise layout.ask_about_overfull(layout.overfull[0])
    readings = {target_number: _read_target(variables, target_number, kind)}
    # Before the inputs are read, which takes most of the time.
    target = target_at(~np.isnan(readings[target_number].values))
    check_limit("too_many_classes", len(target.categories), MOST_CLASSES, name=target.name)
    readings |= {number: variables.reading(number) for number in selection.inputs}
    gaps = {number: np.isnan(reading.values) for number, reading in readings.items()}
    for number, is_gap in gaps.items():
        if is_gap.all():
            raise InputError(text("empty_column", name=name(number)))

    is_used = ~np.any([*gaps.values()], axis=0)
    skipped, reasons = _skipped(variables, is_used), []
    for row in skipped[:MOST_REASONS]:
        number = next(number for number, is_gap in gaps.items() if is_gap[row])
        reasons.append(reason_to_skip(layout, row, name(number), variables.cells(number)))
    check_enough("too_few_examples", int(is_used.sum()), reasons)

    inputs = [_variable(name(number), readings[number], is_used) for number in selection.inputs]
    target = target_at(is_used)
    setting, notes = _account(inputs, target, len(skipped))
    for reason, numbers in selection.passed_over.items():
        notes.append(text(f"passed_over.{reason}", names=_listed(map(name, numbers))))
    notes += [note for reading in readings.values() for note in reading.notes][:MOST_REASONS]
    return LabelledRows(inputs, target, len(skipped), reasons, notes + variables.notes, setting)


def read_many(payload: bytes, choices: Choices | None = None, language: str = "en") -> LabelledRows:
    """Read a file's bytes. Raises InputError, or an Ambiguity that a choice would answer."""
    choices = choices or Choices()
    variables = Variables(read_grid(payload, choices), choices)
    selection = select(variables, choices)
    kind = target_kind(variables, selection.target, choices)
    return labelled_rows(variables, selection, kind, language)


def from_arrays(pair: tuple[object, ...]) -> LabelledRows:
    """(x, y), with a row of x for each number or class in y."""
    refusal = InputError(text("bad_arrays", fewest=FEWEST_ROWS))
    try:
        given_x, given_y = pair
        x, y = np.array(given_x, float), np.array(given_y)
    except (TypeError, ValueError):
        raise refusal from None
    if x.ndim not in (1, 2) or y.shape != (len(x),) or len(x) < FEWEST_ROWS or not x.size:
        raise refusal
    is_numeric = y.dtype.kind in "biuf"
    if not np.isfinite(x).all() or (is_numeric and not np.isfinite(y).all()):
        raise refusal
    columns = x.reshape(len(x), -1).T
    check_limit("too_many_inputs", len(columns), MOST_INPUTS)
    inputs = [Variable(f"x{number}", column) for number, column in enumerate(columns, 1)]
    if not is_numeric:
        names, positions = np.unique(y.astype(str), return_inverse=True)
        target = Variable("y", positions, tuple(names.tolist()))
    else:
        y = y.astype(float)
        target = _classes("y", y) if look_like_classes(y) else Variable("y", y)
    setting, notes = _account(inputs, target, 0)
    return LabelledRows(inputs, target, 0, (), notes, setting)
