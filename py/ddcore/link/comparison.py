"""The present result beside those of a link's pins, each computed once and then kept."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypedDict

from ddcore.app.cache import cached
from ddcore.app.drawing import Drawing
from ddcore.app.figure import Figure, Table
from ddcore.app.lab import Lab, Readout, Result
from ddcore.app.overlay import curves_of, overlaid
from ddcore.app.settings import Setting, Values
from ddcore.app.task import Job, Task
from ddcore.app.text import Text, Words
from ddcore.link import Link
from ddcore.link.pins import NUMBERS, Pin, pinnable, text
from ddcore.link.wording import joined, stated

MOST_IN_A_LEGEND = 3
MOST_TABS = 5

Differences = dict[int, list[Text]]


class PinRow(TypedDict):
    number: int
    label: Words
    readouts: Sequence[Readout]
    is_available: bool  # not without the table that it was made on
    restoring: Mapping[str, str]  # the settings that go back to it


class Compared(TypedDict):
    present: Words
    pins: Sequence[PinRow]
    adding: Mapping[str, str]  # what pins the present, unless it is pinned or there is no room
    is_pinned: bool


@dataclass
class Kept:
    """A pin's curves and readouts once they are known, and nothing else of its work."""

    result: Result | None = None

    def take(self, whole: Result) -> None:
        charts = (curves_of(each) for each in whole.panels if isinstance(each, Figure))
        panels = [each for each in charts if each.marks]
        self.result = Result(whole.readouts, panels, "", unused=whole.unused, highest=whole.highest)


@cached(keep=len(NUMBERS) * MOST_TABS)
def _kept(lab: str, *written: str) -> Kept:
    return Kept()


def _key(lab: Lab, values: Values) -> list[str]:
    """A drawn digit changes no curve and no readout."""
    return [each.write(values[each]) for each in lab.settings if not isinstance(each, Drawing)]


def _computing(lab: Lab, waiting: list[tuple[Values, Kept]], last: list[Result]) -> Iterator[float]:
    """One pin after another, so that they do not push each other out of the lab's caches."""
    for done, (values, kept) in enumerate(waiting):
        while not kept.result:
            yield done / len(waiting)
            last.clear()
            last.append(lab.view(values))
            if not last[0].unfinished():
                kept.take(last.pop())
            while last and (task := last[0].unfinished()):
                yield (done + task.fraction) / len(waiting)
                task.advance()


def _next_job(last: list[Result]) -> Job | None:
    return last[0].job() if last and last[0].job else None


def _returning(lab: Lab, values: Values) -> Iterator[float]:
    """Puts the present back in the caches, so that the next move is as quick as without pins."""
    yield 0
    while task := (result := lab.view(values)).unfinished():
        yield from task
    if result.groundwork:
        yield from result.groundwork()


class Comparison:
    """The pins of the open lab. Those of another lab wait in the link."""

    def __init__(self, state: Link) -> None:
        self.lab, self.present = state.lab, state.values
        self.pins = {n: pin for n, pin in state.pins.items() if pin.lab.name == self.lab.name}
        every = {number: pin.beside(self.present) for number, pin in self.pins.items()}
        self.values = {number: values for number, values in every.items() if values}
        self._kept = {n: _kept(self.lab.name, *_key(self.lab, v)) for n, v in self.values.items()}
        self._changed = {number: self._unlike_now(v) for number, v in self.values.items()}

    def _unlike_now(self, values: Values) -> list[Setting[Any]]:
        return [e for e in pinnable(self.lab) if e.write(values[e]) != e.write(self.present[e])]

    def knows_pins(self) -> bool:
        return all(kept.result for kept in self._kept.values())

    def waiting_for_pins(self, whole: Result) -> Result | None:
        """The finished present, with the pins still unknown as its task; None if there are none.

        Until that is done, asking the lab for the present again would push a pin's work out of
        the caches.
        """
        for number, kept in self._kept.items():
            if not kept.result and not self._changed[number]:
                kept.take(whole)
        waiting = [(self.values[n], kept) for n, kept in self._kept.items() if not kept.result]
        if not waiting:
            return None
        lab, present = self.lab, self.present
        last: list[Result] = []
        return replace(
            whole,
            tasks=[Task(None, _computing(lab, waiting, last))],
            pausable=whole.pausable or bool(lab.quick),  # such a lab trains for seconds
            job=partial(_next_job, last),
            groundwork=partial(_returning, lab, present),
        )

    def differences(self, result: Result) -> Differences:
        """Each pin's settings that are not as now; and under 0, what all of those are now."""

        def said(settings: Sequence[Setting[Any]], values: Values, own: Result) -> list[Text]:
            return [stated(e, values, own, brief=True) for e in settings if e not in own.unused]

        anywhere = [e for e in self.lab.settings if any(e in own for own in self._changed.values())]
        return {0: said(anywhere, self.present, result)} | {
            number: said(self._changed[number], self.values[number], kept.result or result)
            for number, kept in self._kept.items()
        }

    def labels(self, differences: Differences, most: int | None = None) -> dict[int, Words]:
        """By the pins' numbers, in order."""
        labels = {}
        for number in self.pins:
            parts = differences.get(number, [text("other_table")]) or [text("same")]
            labels[number] = joined([*parts[:most], "…"] if most and len(parts) > most else parts)
        return labels

    def drawn_into(self, result: Result, differences: Differences) -> Result:
        if not self.pins:
            return result
        labels = self.labels(differences, MOST_IN_A_LEGEND)

        def with_pins(panel: Figure | Table) -> Figure | Table:
            pins = [
                (number, labels[number], chart)
                for number, kept in self._kept.items()
                for chart in (kept.result.panels if kept.result else ())
                if chart.name == panel.name and isinstance(chart, Figure)
            ]
            return overlaid(panel, pins) if pins and isinstance(panel, Figure) else panel

        return replace(result, panels=[with_pins(panel) for panel in result.panels])

    def _row(self, number: int, label: Words, is_covered: bool) -> PinRow:
        known = None if is_covered else self._kept.get(number, Kept()).result
        changed = self._changed.get(number, [])
        return {
            "number": number,
            "label": label,
            "readouts": [each for each in known.readouts if each.visible] if known else [],
            "is_available": number in self.values,
            "restoring": {each.name: each.write(self.values[number][each]) for each in changed},
        }

    def for_page(self, differences: Differences, is_covered: bool) -> Compared:
        is_pinned = not all(self._changed.values())
        free = [number for number in NUMBERS.values() if number not in self.pins and not is_pinned]
        labels = self.labels(differences)
        return {
            "present": joined(differences[0] or [""]),
            "pins": [self._row(number, label, is_covered) for number, label in labels.items()],
            "adding": Pin.of(self.lab, self.present).pairs(free[0]) if free else {},
            "is_pinned": is_pinned,
        }
