"""The examples of a lab with many inputs: the handwritten digits, or the user's table.

A lab lists SAMPLES, LABEL_NOISE and SPLIT_SEED among its controls, and TABLE as `inline` if it
takes a table. Its view then starts:

    examples = examples_of(values)             # or examples_of(values, components=12)
    split = examples.split                     # see ddcore.maths.examples.Split
    Result(…, notes=examples.notes, highest=examples.highest)

Values carry over from other labs, so a lab without one of the four passes only its own.
A table has no images (`split.data.image_shape` is None), may have as few as 4 training rows and
1 input, and its target may be a number (`split.data.classes` is 0, and `y` has one column).
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from ddcore.app.cache import cached
from ddcore.app.settings import Count, Number, Seed, Values, linear_stops
from ddcore.app.text import Words
from ddcore.data.digits import load_digits
from ddcore.data.many_inputs import ExampleTable, ManyInputs, text
from ddcore.maths.examples import Split, most_samples, principal_components, split_examples

SAMPLES = Count(text, "samples", 200, 10, 1200, (*range(10, 200, 5), *range(200, 1201, 20)))
LABEL_NOISE = Number(text, "label_noise", 0, 0, 1, linear_stops(0, 0.5, 0.01))
SPLIT_SEED = Seed(text, "split_seed", 0)
TABLE = ManyInputs(text, "table", None)

DIGITS_CREDIT = text("digits.credit")


@dataclass(frozen=True, eq=False)
class Examples:
    """Equal settings give the same object, so it, or its `split`, can be a cache's key."""

    split: Split
    notes: Sequence[Words]  # for Result.notes; the digits' credit is among them
    highest: Mapping[str, float]  # for Result.highest


def _table_notes(table: ExampleTable, split: Split) -> list[Words]:
    n, used = len(split.train_rows), len(table.target.values)
    facts = {"n": f"{n:,}", "held_out": f"{used - n:,}", "total": f"{table.total:,}"}
    key = "note.sampled" if table.total > used else "note.split"
    notes: list[Words] = [text(key, used=f"{used:,}", target=table.target.name, **facts)]
    if table.gaps:
        notes.append(text("note.gaps", gaps=f"{table.gaps:,}"))
    if not table.target.categories:
        notes.append(text("note.number", spread=split.y_scale))
    return notes


@cached(keep=3, passing=True)
def _examples(
    table: ExampleTable | None, samples: int, noise: float, seed: int, components: int | None
) -> Examples:
    data = table.data if table else load_digits()
    split = split_examples(data, samples, noise, seed)
    if components:
        split = principal_components(split, components)
    if not table:
        return Examples(split, [DIGITS_CREDIT], {})
    highest = {SAMPLES.name: most_samples(len(data.targets))}
    return Examples(split, _table_notes(table, split), highest)


def examples_of(values: Values, components: int | None = None) -> Examples:
    """A small table gives fewer training rows than `samples` asks for: count `split.train_x`.

    With `components`, the inputs are that many principal components, if there are more inputs.
    """
    table, samples = values[TABLE], values[SAMPLES]
    if table:
        samples = min(samples, most_samples(len(table.target.values)))
    return _examples(table, samples, values[LABEL_NOISE], values[SPLIT_SEED], components)


def use_table(values: Values, written: str, given: Collection[str]) -> None:
    """Put a table in place of the digits. `given` names the settings that the user chose.

    A lab's own label noise is meant for the digits: a user's labels are not spoilt unasked.
    """
    values[TABLE] = TABLE.read(written)
    if values[TABLE] and TABLE.name not in given and LABEL_NOISE.name not in given:
        values[LABEL_NOISE] = 0
