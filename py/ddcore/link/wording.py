"""Settings in words, for captions and for the labels of pins."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import Any

from ddcore.app.lab import Result
from ddcore.app.settings import Choice, Setting, Slider, Toggle, Values
from ddcore.app.text import Catalogue, Text, Words, say
from ddcore.data.dataset import Data, Dataset, checksum, is_own_table
from ddcore.data.many_inputs import ExampleTable

text = Catalogue("caption")

LONGEST_QUOTE = 40


def joined(items: Iterable[Words]) -> Words:
    return reduce(lambda first, second: text("joined", first=first, second=second), items)


def _table(table: Dataset | ExampleTable) -> Text:
    known = {"checksum": checksum(table.written)}
    if isinstance(table, Dataset):
        return text("series", x=table.x_name, y=table.y_name, rows=f"{table.total:,}", **known)
    sizes = {"inputs": len(table.inputs), "rows": f"{table.total:,}"}
    return text("examples", target=table.target.name, **sizes, **known)


def _number(setting: Slider[Any], value: Any, highest: float | None) -> Words:
    written = setting.write(value)
    if written == "inf":
        return "∞"
    if written.isalpha():
        return setting.catalogue(f"setting.{setting.name}.{written}")
    return written if highest is None or value <= highest else str(highest)


def _symbol(setting: Setting[Any]) -> Words:
    """The λ of “Ridge λ”, or the whole of a label that ends in no symbol."""
    found = re.search(r" ([a-zα-ω][₁-₉]?)$", say(setting.label, "en"))
    return found[1] if found else setting.label


def stated(setting: Setting[Any], values: Values, result: Result, *, brief: bool = False) -> Text:
    """A setting with the value in use, which a small table may hold below the one asked for."""
    value = values[setting]
    if isinstance(setting, Slider):
        shown = _number(setting, value, result.highest.get(setting.name))
        return text("number", label=_symbol(setting) if brief else setting.label, value=shown)
    written = setting.write(value)
    if isinstance(setting, Choice):
        shown = setting.catalogue(f"setting.{setting.name}.{written}")
    elif isinstance(setting, Toggle):
        shown = text("on" if value else "off")
    elif is_own_table(value):
        shown = _table(value)
    elif isinstance(value, Dataset):
        shown = setting.catalogue(f"{written}.title")
    elif value is None:
        shown = text("simulated" if isinstance(setting, Data) else "digits")
    elif len(written) > LONGEST_QUOTE:
        shown = text("long", checksum=checksum(written))
    else:
        shown = written or text("none")
    return text("word", label=setting.label, value=shown)
