"""A link's fragment, read into a lab and checked values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import Any
from urllib.parse import quote, unquote

from ddcore import registry
from ddcore.app.lab import Lab
from ddcore.app.settings import Choice, Setting, Toggle, Values
from ddcore.app.text import LANGUAGES, Catalogue, InputError, Text, excerpt
from ddcore.link.pins import Pin, is_pin, read_pins

text = Catalogue("input")

LONGEST = 200_000
# The page turns these into a lab and its state.
GUIDE_NAMES = ("guide", "activity", "step", "reveal", "home")


class Names(Setting[tuple[str, ...]]):
    """Names of parts of the page, separated by commas."""

    def read(self, given: str) -> tuple[str, ...]:
        names = tuple(name.strip() for name in given.split(",") if name.strip())
        if not all(name.replace(".", "_").isidentifier() for name in names):
            raise self.refuse(given)
        return names

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


LANG = Choice(text, "lang", LANGUAGES)
PAGE_SETTINGS: tuple[Setting[Any], ...] = (
    LANG,
    Choice(text, "theme", ("auto", "light", "dark")),
    Toggle(text, "embed", False),
    Toggle(text, "present", False),
    Toggle(text, "lesson", False),
    Names(text, "hide", ()),
)


@dataclass
class Link:
    """What a link asks for. Each part that could not be used is left out and explained."""

    lab: Lab
    values: Values = field(default_factory=Values)
    problems: dict[str, Text] = field(default_factory=dict)  # by the name in the link
    pins: dict[int, Pin] = field(default_factory=dict)  # by number

    def __post_init__(self) -> None:
        for setting in self.lab.settings:  # a lab may have its own default
            self.values.setdefault(setting, setting.default)

    def apply(self, given: Mapping[str, str]) -> None:
        pins, problems = read_pins(given)
        self.pins |= pins
        self.problems |= problems
        for name, value in given.items():
            if is_pin(name):
                continue
            try:
                setting = find_setting(self.lab, name)
                self.values[setting] = setting.read(value)
            except InputError as error:
                self.problems[name] = error.text

    def written(self) -> dict[str, str]:
        """Every setting of the lab, as link text."""
        return {each.name: each.write(self.values[each]) for each in self.lab.settings}

    def pairs(self) -> dict[str, str]:
        """The fewest names and values that open this lab in this state, with its pins."""
        changed = [each for each in self.lab.settings if self.values[each] != each.default]
        pairs = {"lab": self.lab.name} | {e.name: e.write(self.values[e]) for e in changed}
        for number, pin in self.pins.items():
            pairs |= pin.pairs(number) if pin.lab.name == self.lab.name else {}
        return pairs

    def fragment(self) -> str:
        return join(self.pairs())


def join(pairs: Mapping[str, str]) -> str:
    return "&".join(f"{name}={quote(value, safe=',:')}" for name, value in pairs.items())


def _pairs(part: str) -> dict[str, str]:
    """A plus sign stays one, as in 1e+3."""
    # A link copied out of iframe code still has its ampersands escaped.
    pairs = (pair.partition("=") for pair in part.replace("&amp;", "&").split("&") if pair)
    return {unquote(name).strip(): unquote(value) for name, _, value in pairs}


def split(link: str) -> dict[str, str]:
    """The names and values of a whole link or a fragment.

    Our settings count after `?` too. Any other name there belongs to the host or to a tracker.
    """
    address, mark, fragment = link.strip().partition("#")
    page, _, query = address.partition("?")
    if not mark and "=" in page:
        query, fragment = "", address
    elif not (mark or query or "://" in page or page.endswith(".html")):
        fragment = address
    given = {name: value for name, value in _pairs(query).items() if _is_ours(name)}
    return given | _pairs(fragment)


def _every_setting() -> Iterator[Setting[Any]]:
    """The page's come first, since the others take importing every lab."""
    yield from PAGE_SETTINGS
    for lab in registry.every():
        yield from lab.settings


def _is_ours(name: str) -> bool:
    is_reserved = name in ("lab", *GUIDE_NAMES) or is_pin(name)
    return is_reserved or any(setting.name == name for setting in _every_setting())


def find_setting(lab: Lab, name: str, *, own: bool = False) -> Setting[Any]:
    """Settings carry over between labs, so a link may name any lab's, unless it must be `own`."""
    for setting in chain(lab.settings, PAGE_SETTINGS if own else _every_setting()):
        if setting.name == name:
            return setting
    if name in GUIDE_NAMES and not own:
        raise InputError(text("guide_link"))
    known = ", ".join(setting.name for setting in lab.settings)
    raise InputError(text("unknown_setting", name=excerpt(name), known=known))


def read(link: str) -> Link:
    """Apply all of a link that is valid."""
    if len(link) > LONGEST:
        problem = text("long_link", limit=f"{LONGEST:,}")
        return Link(registry.load(registry.DEFAULT), problems={"": problem})
    given = split(link)
    name = given.pop("lab", registry.DEFAULT)
    state = Link(registry.load(name if name in registry.NAMES else registry.DEFAULT))
    if name not in registry.NAMES:
        known = ", ".join(registry.NAMES)
        state.problems["lab"] = text("unknown_lab", given=excerpt(name), known=known)
    state.apply(given)
    return state


def read_strictly(link: str) -> Link:
    """As `read`, but the first problem is raised as an InputError."""
    result = read(link)
    if result.problems:
        raise InputError(next(iter(result.problems.values())))
    return result
