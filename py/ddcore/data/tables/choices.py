"""What the user can tell the reader, and how the reader asks."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ddcore.app.text import Catalogue, InputError, Text, Words, excerpt, say
from ddcore.arrays import Array

text = Catalogue("tables")

OPTIONS = {
    "decimal": ("point", "comma"),
    "dates": ("ymd", "dmy", "mdy", "month", "quarter", "number", "overnight", "clock"),
    "series": ("down", "across"),
    "separator": ("comma", "semicolon", "tab", "bar", "space"),
    "align": ("left", "right"),
    "target_kind": ("class", "number"),
}


@dataclass(frozen=True)
class Choices:
    """Whatever is None is worked out from the table.

    A column or a sheet is a name, or a number counted from 1. Column 0 is the row number.
    `inputs`, `target` and `target_kind` are for the labs with many inputs.
    """

    x: str | int | None = None
    y: str | int | None = None
    decimal: str | None = None
    dates: str | None = None
    series: str | None = None
    encoding: str | None = None
    separator: str | None = None
    align: str | None = None
    sheet: str | int | None = None
    inputs: Sequence[str | int] | None = None
    target: str | int | None = None
    target_kind: str | None = None

    @property
    def asks_for_many(self) -> bool:
        return (self.inputs, self.target, self.target_kind) != (None, None, None)

    def __post_init__(self) -> None:
        for name, allowed in OPTIONS.items():
            if (given := getattr(self, name)) not in (None, *allowed):
                facts = {"name": name, "given": excerpt(str(given)), "known": ", ".join(allowed)}
                raise InputError(text("no_such_option", **facts))


def check_limit(key: str, count: int, limit: int, **facts: Words) -> None:
    if count > limit:
        raise InputError(text(key, count=f"{count:,}", limit=f"{limit:,}", **facts))


def listed(names: Sequence[str], most: int) -> str:
    return ", ".join(names if len(names) <= most else [*names[:most], "…"])


def _folded(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def find_name(
    wanted: str | int, kind: str, spellings: Sequence[Sequence[str]], first: int = 1
) -> int:
    """The index of a column or sheet. Each has its name and then its other spellings."""
    names = [name for name, *_ in spellings]
    if isinstance(wanted, str):
        if wanted in names:
            return names.index(wanted)
        without_units = [[re.sub(r"[(\[（].*", "", name)] for name in names]
        for forms in ([[name] for name in names], without_units, spellings):
            found = [n for n, each in enumerate(forms) if _folded(wanted) in map(_folded, each)]
            if len(found) == 1:
                return found[0]
    if re.fullmatch(r"[0-9]{1,5}", str(wanted)) and 0 <= int(wanted) - first < len(names):
        return int(wanted) - first
    known = [f"{n} “{excerpt(name)}”" for n, name in enumerate(names, first) if n]
    raise InputError(text(f"no_such_{kind}", given=excerpt(str(wanted)), known=listed(known, 20)))


class Ambiguity(InputError):
    """The table has several readings. Each answer is a value for the field `choice` of Choices."""

    def __init__(self, asked: Text, choice: str, answers: Mapping[str, Words]) -> None:
        super().__init__(asked)
        self.choice, self.answers = choice, answers

    def with_options(self, form: str) -> Text:
        """The question and its answers, each typed in this form, such as `--dates {}`."""
        options = []
        for answer, label in self.answers.items():
            options.append(f"{form.format(answer)} for “{say(label, 'en')}”")
        return text("answer_with", question=self.text, flags=", ".join(options))


def labelled(*answers: str) -> dict[str, Words]:
    return {answer: text(f"answer.{answer}") for answer in answers}


@dataclass
class Cells:
    """One column's text, and where in the file each cell is."""

    texts: Sequence[str]
    place: Callable[[int], Text]

    def quote(self, index: int) -> dict[str, Words]:
        return {"place": self.place(index), "cell": excerpt(self.texts[index])}


@dataclass
class Reading:
    """A column's values, NaN where there is none. `notes` say what had to be assumed."""

    values: Array
    unit: str = ""
    is_dates: bool = False
    notes: list[Text] = field(default_factory=list)
