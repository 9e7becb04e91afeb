"""A table with many inputs as a setting: its columns written out, the target last.

    v1;rows=6;length:1.5,2,4,3,5,6;site:0,1,0,1,1,0:north,south;kind:0,0,1,0,1,1:a,b

A column is its name, its values and, if these count categories from 0, the categories' names.
`rows` is how many complete rows the file had, and an optional `gaps=N` after it how many others.
After `packed=N`, each column has N values as packing.py writes them.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import quote, unquote

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.text import Catalogue, InputError, Words, excerpt
from ddcore.arrays import Array
from ddcore.data.dataset import (
    FEWEST_ROWS,
    LARGEST_VALUE,
    LONGEST_NAME,
    TableSetting,
    WrittenTable,
    write_values,
)
from ddcore.data.packing import letters_each, pack, unpack
from ddcore.maths.examples import Labelled

text = Catalogue("examples")

MOST_EXAMPLES = 2000  # the held-out rows set the cost of every sweep
MOST_INPUTS = 200  # columns
MOST_ENCODED = 400  # inputs, once each category has its own
MOST_CLASSES = 30  # of the target, and of an input
LONGEST_TEXT = 145_000  # it goes to Python and back at every move of a slider


@dataclass(frozen=True, eq=False)
class Variable:
    """A column of numbers or, if it has `categories`, of positions among those."""

    name: str
    values: Array
    categories: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class ExampleTable(WrittenTable):
    """The rows in use, out of `total` complete ones. `gaps` more had an empty cell."""

    inputs: tuple[Variable, ...]
    target: Variable
    total: int
    gaps: int
    data: Labelled


def _escaped(name: str) -> str:
    return re.sub("[%:;,]", lambda mark: quote(mark[0]), excerpt(name, LONGEST_NAME).strip())


def _written(head: str, columns: Sequence[Variable], numbers: Iterable[str]) -> str:
    parts = [head]
    for column, values in zip(columns, numbers, strict=True):
        names = [",".join(map(_escaped, column.categories))] if column.categories else []
        parts.append(":".join([_escaped(column.name), values, *names]))
    return ";".join(parts)


def _room_after(written: str) -> int:
    return LONGEST_TEXT - len(quote(written, safe=",:"))


def write_examples(inputs: Sequence[Variable], target: Variable, gaps: int = 0) -> str:
    """The setting's text. A table that is too long is packed, and then gives a seeded sample."""
    columns, total = [*inputs, target], len(target.values)
    head = f"v1;rows={total};gaps={gaps}" if gaps else f"v1;rows={total}"
    order = np.random.default_rng(0).permutation(total)[:MOST_EXAMPLES]
    rows = np.sort(order)
    plain = _written(head, columns, (write_values(column.values[rows]) for column in columns))
    if _room_after(plain) >= 0:
        return plain
    room = _room_after(_written(head, columns, (pack(c.values, rows[:0]) for c in columns)))
    if room < LONGEST_TEXT / 4:
        raise InputError(text("long_names"))
    rows = np.sort(order[: room // sum(letters_each(column.values) for column in columns)])
    numbers = (pack(column.values, rows) for column in columns)
    return _written(f"{head};packed={len(rows)}", columns, numbers)


def _read_variable(written: str, packed_rows: int) -> Variable:
    name, numbers, *named = written.split(":", 2)
    values = unpack(numbers, packed_rows) if packed_rows else np.array(numbers.split(","), float)
    names = named[0].split(",") if named else []
    if not np.abs(values).max() <= LARGEST_VALUE or 0 < np.ptp(values) < 1 / LARGEST_VALUE:
        raise ValueError(written)
    if names and not (len(names) <= MOST_CLASSES and np.isin(values, range(len(names))).all()):
        raise ValueError(written)
    name, *categories = (excerpt(unquote(each), LONGEST_NAME) for each in (name, *names))
    return Variable(name, values.astype(int) if names else values, tuple(categories))


def encoded_count(inputs: Sequence[Variable]) -> int:
    return sum(len(column.categories) or 1 for column in inputs)


def encode_examples(inputs: Sequence[Variable], target: Variable) -> Labelled:
    """Each category of an input becomes an input of its own, which is 1 or 0."""
    blocks: list[Array] = []
    is_one_hot: list[bool] = []
    for column in inputs:
        count = len(column.categories)
        blocks.append(np.eye(count)[column.values] if count else column.values)
        is_one_hot += [True] * count if count else [False]
    one_hot = tuple(np.flatnonzero(is_one_hot).tolist())
    return Labelled(np.column_stack(blocks), target.values, len(target.categories), one_hot)


@cached(keep=2)
def read_examples(written: str) -> ExampleTable:
    """The same text gives the same object, which the labs' caches rely on. Raises ValueError."""
    head = re.match(r"v1;rows=(\d{1,9});(?:gaps=(\d{1,9});)?(?:packed=(\d{1,4});)?", written)
    if not head or written.count(";", head.end()) > MOST_INPUTS:
        raise ValueError(written)
    parts = written[head.end() :].split(";")
    *inputs, target = (_read_variable(part, int(head[3] or 0)) for part in parts)
    rows = len(target.values)
    is_even = {len(column.values) for column in inputs} == {rows}
    is_allowed = FEWEST_ROWS <= rows <= MOST_EXAMPLES and encoded_count(inputs) <= MOST_ENCODED
    if not (is_even and is_allowed and np.ptp(target.values)):
        raise ValueError(written)
    total, gaps, data = max(rows, int(head[1])), int(head[2] or 0), encode_examples(inputs, target)
    return ExampleTable(written, tuple(inputs), target, total, gaps, data)


class ManyInputs(TableSetting[ExampleTable]):
    """None stands for the handwritten digits."""

    parse = staticmethod(read_examples)

    def allowed(self) -> Words:
        limits = {"fewest": FEWEST_ROWS, "most": f"{MOST_EXAMPLES:,}", "inputs": MOST_INPUTS}
        return text("setting.table.allowed", **limits)
