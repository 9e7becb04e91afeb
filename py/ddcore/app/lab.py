"""What a lab declares, and what it gives back."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from ddcore.app.cache import forgetting_on_failure
from ddcore.app.figure import Figure, Table
from ddcore.app.settings import Setting, Values
from ddcore.app.task import Job, Task
from ddcore.app.text import Catalogue, Words, show
from ddcore.arrays import Array


@dataclass
class Readout:
    """A number under the charts; None while it is still being computed.

    `shown` replaces the digits. A value below `floor` is only rounding, and reads "< floor". One
    that is not `visible` is left to `ddcore run` and the guides.
    """

    name: str
    label: Words
    value: float | None
    _: KW_ONLY
    shown: Words | None = None
    floor: float | None = None
    visible: bool = True

    def __post_init__(self) -> None:
        if self.floor and self.value is not None and self.value < self.floor:
            self.shown = f"< {show(self.floor)}"

    def words(self) -> Words:
        if self.value is None:
            return "…"
        return self.shown or show(self.value, 5 if 1 <= abs(self.value) < 1e6 else 4)


@dataclass
class Button:
    """Sets the settings in `link`. A lab's presets first put its other settings to default."""

    label: Words
    link: str


@dataclass
class Result:
    """Everything that a lab shows for one state, as far as it is known now.

    While any of `tasks` is unfinished, the page runs it in slices and asks for the view again.
    """

    readouts: Sequence[Readout]
    panels: Sequence[Figure | Table]
    summary: Words
    _: KW_ONLY
    notes: Sequence[Words] = ()  # caveats under the summary
    arrays: Mapping[str, Array] = field(default_factory=dict)  # for `ddcore run`
    tasks: Sequence[Task[Any]] = ()
    # Quicker than `tasks`: they fill the charts at fewer points, and the page then counts as ready.
    rough: Sequence[Task[Any]] = ()
    # Not needed for this view, but worth doing in idle time because it speeds the next ones.
    groundwork: Callable[[], Iterator[float]] | None = None
    job: Callable[[], Job | None] | None = None  # the next that would shorten long tasks
    pausable: bool = False  # offers Pause while tasks run
    buttons: Sequence[Button] = ()  # depend on the state, unlike presets
    unused: Sequence[Setting[Any]] = ()  # their controls are hidden in this state
    highest: Mapping[str, float] = field(default_factory=dict)  # where sliders end, by name
    extra: object = None  # for a lab that is drawn by an add-on of the page

    def unfinished(self) -> Task[Any] | None:
        return next((task for task in self.tasks if not task.done), None)

    def knows(self, names: Collection[str]) -> bool:
        return {each.name for each in self.readouts if each.value is not None} >= set(names)


@dataclass
class Pointer:
    """Where the user put a handle, or clicked a figure, in the axes' units."""

    name: str
    index: int
    x: float
    y: float


@dataclass
class Lab:
    """`text` is the lab's catalogue, with at least the entries `name` and `question`.

    `view` must return within a frame; longer work goes into cached tasks. `point` turns a drag
    or click into new link values. `addon` names the part of the page that draws `Result.extra`.
    A lab that trains for seconds names in `quick` some settings with which it takes a moment.
    """

    text: Catalogue
    name: str
    chapter: Literal["descent", "sharpness", "practice"]
    order: int
    view: Callable[[Values], Result]
    controls: Sequence[Setting[Any]]
    _: KW_ONLY
    folded: Sequence[Setting[Any]] = ()
    inline: Sequence[Setting[Any]] = ()  # set through a table's fields or by dragging
    presets: Sequence[Button] = ()
    point: Callable[[Values, Pointer], Mapping[str, str]] | None = None
    addon: str | None = None
    quick: str = ""  # such as "epochs=10", for the checks that run over every lab
    script_case: Callable[[Values], str] | None = None  # a word for the script's `…_with_<word>`

    @property
    def settings(self) -> tuple[Setting[Any], ...]:
        return (*self.controls, *self.folded, *self.inline)

    @forgetting_on_failure()
    def run(self, values: Values, wanted: Collection[str] = ()) -> Result:
        """The finished result, however long it takes; or only as far as the `wanted` readouts."""
        result = self.view(values)
        while (task := result.unfinished()) and not (wanted and result.knows(wanted)):
            task.finish()
            result = self.view(values)
        return result
