"""Pins in a link: `pin1=fit&pin1.ridge=0.001`. docs/links.md gives the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ddcore import registry
from ddcore.app.drawing import Drawing
from ddcore.app.lab import Lab
from ddcore.app.settings import Choice, Setting, Values
from ddcore.app.text import Catalogue, InputError, Text, excerpt
from ddcore.data.dataset import TableSetting, checksum, is_own_table

text = Catalogue("pins")

NUMBERS = {f"pin{number}": number for number in (1, 2, 3)}


def is_pin(name: str) -> bool:
    return bool(re.match(r"pin\d+(\.|$)", name))


def pinnable(lab: Lab) -> list[Setting[Any]]:
    """The open tab and a drawn digit only choose what to look at, so every pin shares them."""
    return [
        each
        for each in lab.settings
        if not (isinstance(each, Drawing) or (isinstance(each, Choice) and each.tabs))
    ]


def _reference(table: Any) -> str:
    return f"own-{checksum(table.written)}" if is_own_table(table) else ""


@dataclass
class Pin:
    """The settings that differ from the lab's defaults, with a user's table only referred to."""

    lab: Lab
    changed: dict[Setting[Any], Any] = field(default_factory=dict)
    tables: dict[Setting[Any], str] = field(default_factory=dict)

    @classmethod
    def of(cls, lab: Lab, values: Values) -> "Pin":
        pin = cls(lab)
        for setting in pinnable(lab):
            pin.hold(setting, values[setting])
        return pin

    def hold(self, setting: Setting[Any], value: object) -> None:
        if is_own_table(value):
            self.tables[setting] = _reference(value)
        elif value != setting.default:
            self.changed[setting] = value

    def pairs(self, number: int) -> dict[str, str]:
        written = {each: each.write(value) for each, value in self.changed.items()} | self.tables
        own = {f"pin{number}.{each.name}": value for each, value in written.items()}
        return {f"pin{number}": self.lab.name} | own

    def beside(self, present: Values) -> Values | None:
        """Its whole state; None unless the present table is the one that it was made on."""
        if any(_reference(present[each]) != wanted for each, wanted in self.tables.items()):
            return None
        own = {each: each.default for each in pinnable(self.lab) if each not in self.tables}
        return Values(present | own | self.changed)

    def read(self, name: str, given: str) -> None:
        settings = {each.name: each for each in pinnable(self.lab)}
        if not (setting := settings.get(name.partition(".")[2])):
            raise InputError(text("unknown", name=excerpt(name), known=", ".join(settings)))
        if isinstance(setting, TableSetting) and re.fullmatch("own-[0-9a-f]{8}", given):
            self.tables[setting] = given
            return
        try:
            self.hold(setting, setting.read(given))
        except InputError:
            raise setting.refuse(given, name) from None


def _start(head: str, lab: str | None) -> Pin:
    if head not in NUMBERS:
        raise InputError(text("bad_number", name=excerpt(head)))
    if lab is None:
        raise InputError(text("no_lab", name=head))
    if lab not in registry.NAMES or registry.load(lab).addon:
        known = ", ".join(each.name for each in registry.every() if not each.addon)
        raise InputError(text("bad_lab", name=head, given=excerpt(lab), known=known))
    return Pin(registry.load(lab))


def read_pins(given: Mapping[str, str]) -> tuple[dict[int, Pin], dict[str, Text]]:
    """The pins by number, and what could not be used by its name in the link."""
    pins: dict[str, Pin] = {}
    problems = {}
    for name in filter(is_pin, given):
        head, dot, _ = name.partition(".")
        try:
            if head not in pins:
                pins[head] = _start(head, given.get(head))
            if dot:
                pins[head].read(name, given[name])
        except InputError as error:
            problems[name] = error.text
    return {NUMBERS[head]: pins[head] for head in sorted(pins)}, problems
