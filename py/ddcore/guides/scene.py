"""What one step puts on screen: a lab's whole state, and the parts of the lab that show.

A scene travels to the page and back as the lines that describe it in the guide.
"""

import math
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ddcore import link
from ddcore.app.cache import cached
from ddcore.app.figure import Figure, Table
from ddcore.app.lab import Lab, Result
from ddcore.app.settings import Setting, Slider, Values
from ddcore.app.text import InputError, excerpt
from ddcore.app.typed import parse_number
from ddcore.guides import text, withhold
from ddcore.guides.quantity import evaluate
from ddcore.guides.withhold import Excerpt, Span
from ddcore.link.pins import Pin

KEYWORDS = ("state", "controls", "chart", "readouts", "until")


def choose(name: str, known: Mapping[str, Any]) -> Any:
    if name not in known:
        raise InputError(text("unknown", name=excerpt(name), known=", ".join(known)))
    return known[name]


def numbers(state: link.Link, result: Result) -> dict[str, float]:
    """All that a guide can quote. A readout that is still being computed is NaN."""
    settings = {each.name: state.values[each] for each in state.lab.settings}
    known = {name: value for name, value in settings.items() if isinstance(value, int | float)}
    return known | {r.name: math.nan if r.value is None else r.value for r in result.readouts}


@dataclass(frozen=True)
class Scene:
    """`lab` has the step's state as its defaults, and only the step's controls and ranges."""

    lab: Lab
    charts: tuple[Excerpt, ...]
    readouts: tuple[str, ...]
    until: str  # a task's condition
    pins: Mapping[int, Pin]

    def open(self, moved: str = "") -> link.Link:
        """The step's state, with what the student has moved."""
        state = link.Link(self.lab)
        state.apply({name: value for name, value in link.split(moved).items() if name != "lab"})
        state.pins = dict(self.pins)  # only those that its author chose
        return state

    def show(self, state: link.Link, result: Result) -> Result:
        readouts = {readout.name: readout for readout in result.readouts}
        panels = {panel.name: panel for panel in result.panels}
        return replace(
            result,
            readouts=[replace(choose(name, readouts), visible=True) for name in self.readouts],
            panels=[self._part(choose(c.name, panels), c, state.values) for c in self.charts],
            summary="",
            notes=(),
            buttons=(),
            pausable=False,
            extra={"met": self.is_met(state, result)},
        )

    def _part(self, panel: Figure | Table, chart: Excerpt, values: Values) -> Figure | Table:
        if isinstance(panel, Table):
            return withhold.of_table(panel, chart, values)
        if isinstance(chart.upto, str):
            return withhold.of_figure(panel, chart, values[link.find_setting(self.lab, chart.upto)])
        return withhold.of_figure(panel, chart, chart.upto)

    def is_met(self, state: link.Link, result: Result) -> bool | None:
        """None if the task's condition needs other states too, which take more than a frame."""

        def look_up(name: str, changes: Mapping[str, str]) -> float:
            if changes:
                raise LookupError
            return choose(name, numbers(state, result))

        try:
            return bool(self.until and evaluate(self.until, look_up))
        except LookupError:
            return None


def _span(given: str) -> Span:
    low, dots, high = given.partition("..")
    if not dots or not parse_number(low) < parse_number(high):
        raise InputError(text("bad_span", given=excerpt(given)))
    return parse_number(low), parse_number(high)


def _excerpt(line: str) -> Excerpt:
    readers = {
        "title": str,
        "x": _span,
        "y": _span,
        "upto": lambda given: given if given.isidentifier() else parse_number(given),
        "without": lambda given: tuple(given.split(",")),
        "rows": int,
        "linear": lambda given: True,
        "drag": lambda given: True,
    }
    try:
        name, *options = shlex.split(line)
        pairs = (option.partition("=") for option in options)
        return Excerpt(name, **{key: choose(key, readers)(given) for key, _, given in pairs})
    except InputError:
        raise
    except ValueError:
        raise InputError(text("bad_chart", given=excerpt(line))) from None


def _control(given: str, settings: Mapping[str, Setting[Any]]) -> Setting[Any]:
    """`p`, or `p=1..30` for a part of its range."""
    name, _, span = given.partition("=")
    setting = choose(name, settings)
    if not span:
        return setting
    if not isinstance(setting, Slider):
        raise InputError(text("bad_span", given=excerpt(given)))
    low, high = _span(span)
    for end in (setting.default, *span.split("..")):  # each within both ranges, or refused
        setting.with_range(low, high).read(str(end))
        setting.read(str(end))
    return setting.with_range(low, high)


@cached(keep=4)
def read_scene(lines: str) -> Scene:
    """From lines such as `chart errors upto=30`. Raises InputError."""
    given: dict[str, list[str]] = {keyword: [] for keyword in KEYWORDS}
    for line in lines.splitlines():
        keyword, _, rest = line.partition(" ")
        choose(keyword, given).append(rest)
    state = link.read_strictly("#" + "&".join(given["state"]))
    settings = {each.name: each.with_default(state.values[each]) for each in state.lab.settings}
    controls = [_control(each, settings) for each in " ".join(given["controls"]).split()]
    fixed = [setting for setting in settings.values() if setting not in controls]
    return Scene(
        replace(state.lab, controls=controls, folded=(), inline=fixed),
        tuple(map(_excerpt, given["chart"])),
        tuple(" ".join(given["readouts"]).split()),
        " and ".join(given["until"]),
        state.pins,
    )
