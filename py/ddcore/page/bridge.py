"""The page's way into ddcore. Requests are JSON, and replies are `wire.encode` pairs."""

import json
import pickle
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import is_dataclass
from time import perf_counter
from typing import Any, NotRequired, TypedDict

from ddcore import link
from ddcore.app import wire
from ddcore.app.cache import cached, forget_large, forgetting_on_failure
from ddcore.app.figure import Figure, Table
from ddcore.app.lab import Button, Pointer, Readout, Result
from ddcore.app.settings import Setting, Slider
from ddcore.app.task import Task
from ddcore.app.text import InputError, Text, Words
from ddcore.guides.scene import read_scene
from ddcore.guides.withhold import only_givens
from ddcore.link.caption import caption
from ddcore.link.comparison import Compared, Comparison

SLICE_SECONDS = 0.003
REDRAW_SECONDS = 0.1
LARGE_FILE_BYTES = 500_000


class View(TypedDict):
    """All that the page draws for one result."""

    lab: str
    scene: NotRequired[str]  # in a guide, the step's lines that it was drawn from
    values: Mapping[str, str]
    problems: Mapping[str, Text]
    readouts: Sequence[Readout]
    panels: Sequence[Figure | Table]
    summary: Words
    notes: Sequence[Words]
    caption: Sequence[Words]  # for a chart that is downloaded
    compared: NotRequired[Compared]  # in a live lab
    buttons: Sequence[Button]
    unused: Sequence[Setting[Any]]
    highest: Mapping[str, float]
    extra: object
    pausable: bool
    progress: float | None
    is_rough: bool  # true to the settings, but finer curves are to come


class Reply(View):
    """With what became of the request's actions."""

    changes: Mapping[str, str]
    refusals: Sequence[Text]


def describe(state: link.Link, result: Result, pins: Mapping[int, Words] | None = None) -> View:
    task = result.unfinished()
    return {
        "lab": state.lab.name,
        "values": state.written(),
        "problems": state.problems,
        "readouts": [readout for readout in result.readouts if readout.visible],
        "panels": result.panels,
        "summary": result.summary,
        "notes": result.notes,
        "caption": caption(state, result, pins),
        "buttons": result.buttons,
        "unused": result.unused,
        "highest": result.highest,
        "extra": result.extra,
        "pausable": result.pausable,
        "progress": task.fraction if task else None,
        "is_rough": False,
    }


def _pointed(state: link.Link, pointer: Pointer) -> dict[str, str]:
    """A lab may have a narrower range than the chart that it shares."""
    wanted = dict(state.lab.point(state.values, pointer)) if state.lab.point else {}
    for name, given in wanted.items():
        setting = link.find_setting(state.lab, name)
        if isinstance(setting, Slider):
            try:
                setting.read(given)
            except InputError:
                wanted[name] = setting.nearest(min(float(given), setting.high))
    return wanted


def _apply(state: link.Link, action: dict[str, Any]) -> dict[str, str]:
    """Carry out something typed or pointed at; return the link values that it changes."""
    if "carried" in action:  # from another lab: a value that does not fit gives way
        wanted = {n: written for n, written in state.written().items() if n in state.problems}
    elif "typed" in action:
        wanted = {action["name"]: action["typed"]}
    else:
        wanted = _pointed(state, Pointer(**action))
    changes = {}
    for name, given in wanted.items():
        setting = link.find_setting(state.lab, name)
        state.values[setting] = setting.read_typed(given)
        state.problems.pop(name, None)
        changes[name] = setting.write(state.values[setting])
    return changes


@cached()
def _enter(lab: str) -> None:
    """Being cached, this runs only when the lab is another than last time."""
    forget_large()


class Session:
    """One request, and the work that its view still waits for.

    The request has `link`, `language` and `actions`. In a guide it also has the step's `scene`,
    and `link` is then only what was moved. `covered` is the projector's blank key.
    """

    def __init__(self, request: str) -> None:
        asked = json.loads(request)
        self.language: str = asked["language"]
        self.scene_text, self.is_covered = asked.get("scene", ""), asked.get("covered", False)
        self.scene = read_scene(self.scene_text) if self.scene_text else None
        self.state = self.scene.open(asked["link"]) if self.scene else link.read(asked["link"])
        _enter(self.state.lab.name)
        self.changes: dict[str, str] = {}
        self.refusals: list[Text] = []
        self.groundwork: Task[None] | None = None
        for action in asked["actions"]:
            try:
                self.changes |= _apply(self.state, action)
            except InputError as error:
                self.refusals.append(error.text)
        self.comparison = Comparison(self.state)
        self._waiting_for_pins: Result | None = None

    @forgetting_on_failure()
    def draw(self) -> tuple[str, bytes]:
        state, comparison = self.state, self.comparison
        if not self._waiting_for_pins:
            self.result = state.lab.view(state.values)
            if not self.result.unfinished():
                self._waiting_for_pins = comparison.waiting_for_pins(self.result)
                self.result = self._waiting_for_pins or self.result
        differences = comparison.differences(self.result)
        shown = comparison.drawn_into(self.result, differences)
        if self.scene:  # last, so that it withholds as much of a pin's curve
            shown = self.scene.show(state, shown)
        labels = comparison.labels(differences)
        view = describe(state, only_givens(shown) if self.is_covered else shown, labels)
        if not self.scene:
            view["compared"] = comparison.for_page(differences, self.is_covered)
        view["scene"] = self.scene_text
        self._rough = next((task for task in self.result.rough if not task.done), None)
        if self._rough:
            view["progress"] = self._rough.fraction
        elif self.result.rough and comparison.knows_pins():
            view["progress"], view["is_rough"] = None, True
        self.drawn_at, self._is_finished = perf_counter(), not self.result.unfinished()
        self._is_rough = view["is_rough"]
        reply: Reply = {**view, "changes": self.changes, "refusals": self.refusals}
        return wire.encode(reply, self.language)

    def is_finished(self) -> bool:
        """Whether the last drawing was the whole result."""
        return self._is_finished

    @forgetting_on_failure()
    def work(self) -> bool:
        """Work for one slice. True when it is time to draw again."""
        deadline = perf_counter() + SLICE_SECONDS
        tasks = self.result.rough if self._rough else self.result.tasks
        for task in tasks:
            while not task.done:
                task.advance()
                if (now := perf_counter()) > deadline and not task.done:
                    return now - self.drawn_at > REDRAW_SECONDS and not self._is_rough
        return True

    @forgetting_on_failure()
    def lend(self) -> tuple[bytes, Callable[[memoryview], None]] | None:
        """A job for `perform` in a second interpreter, and what to call with its answer."""
        job = self.result.job() if self.result.job else None
        if not job:
            return None
        return pickle.dumps(job.work), lambda answer: job.take(pickle.loads(answer))

    @forgetting_on_failure()
    def prepare(self) -> bool:
        """Once finished, do one step of the groundwork. True when there is none left."""
        if not self.groundwork and self.result.groundwork:
            self.groundwork = Task(None, self.result.groundwork())
        elif self.groundwork:
            self.groundwork.advance()
        return not self.groundwork or self.groundwork.done


def perform(job: memoryview) -> bytes:
    """Jobs and answers only pass between the page's own interpreters, so pickle is safe."""
    return pickle.dumps(pickle.loads(job)())


async def call(request: str, payload: memoryview | None = None) -> tuple[str, bytes]:
    """Run one of `api.FUNCTIONS`. The request has its `name`, its `arguments` and `language`.

    Bytes sent with the request arrive as the argument `payload`, and an argument that is a
    dataclass comes as its fields. A function that returns bytes has them passed back as they are.
    """
    from ddcore.page import api  # not before the first answer

    if payload is not None and len(payload) > LARGE_FILE_BYTES:
        forget_large()  # reading it takes twenty times its size
    asked = json.loads(request)
    function = api.function(asked["name"])
    arguments = asked["arguments"] | ({} if payload is None else {"payload": bytes(payload)})
    try:
        for name, given in arguments.items():
            shape = function.__annotations__[name]
            if isinstance(shape, type) and is_dataclass(shape):
                arguments[name] = shape(**given)
        value = function(**arguments)
        if isinstance(value, Awaitable):
            value = await value
    except InputError as error:
        return wire.encode({"refusal": error.text}, asked["language"])
    if isinstance(value, bytes):
        return '{"bytes": true}', value
    return wire.encode({"value": value}, asked["language"])
