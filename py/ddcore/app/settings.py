"""A setting is declared once; that drives its check, its control, the link and the docs."""

import copy
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NotRequired, Self, TypedDict, TypeVar

from ddcore.app.text import Catalogue, InputError, Text, Words, excerpt, show
from ddcore.app.typed import parse_number

text = Catalogue("input")
T = TypeVar("T")
N = TypeVar("N", bound=float)


class Control(TypedDict):
    """What the page needs to draw a setting's control."""

    kind: Literal["number", "seed", "choice", "tabs", "toggle", "none"]
    name: str
    label: Words
    default: str
    allowed: Words
    kept: bool
    stops: NotRequired[list[str]]
    words: NotRequired[dict[str, Words]]
    playable: NotRequired[bool]
    options: NotRequired[list[tuple[str, Text]]]
    button: NotRequired[Words]


class Setting(Generic[T]):
    """A named value in the link. Its label is the entry `setting.<name>` of its catalogue.

    Subclass it for a value that has no control of its own, such as a list.
    """

    kept = False  # whether presets leave it alone

    def __init__(self, catalogue: Catalogue, name: str, default: T) -> None:
        self.catalogue, self.name, self.default = catalogue, name, default
        self.label = catalogue(f"setting.{name}")

    def __eq__(self, other: object) -> bool:
        """A lab's own version of a setting is still that setting."""
        return isinstance(other, Setting) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def with_default(self, default: T) -> Self:
        """This setting as one lab has it."""
        own = copy.copy(self)
        own.default = default
        return own

    def read(self, given: str) -> T:
        """The value that a link's text stands for. Raises InputError."""
        raise NotImplementedError

    def write(self, value: T) -> str:
        """The text that `read` turns back into this value."""
        return str(value)

    def allowed(self) -> Words:
        """What `read` accepts, for messages and the docs."""
        return self.catalogue(f"setting.{self.name}.allowed")

    def refuse(self, given: str, called: Words | None = None) -> InputError:
        facts = {"name": called or self.name, "given": excerpt(given), "allowed": self.allowed()}
        return InputError(text("bad_value", **facts))

    def read_typed(self, typed: str) -> T:
        """As `read`, for someone who sees the label and not the name."""
        try:
            return self.read(typed)
        except InputError:
            raise self.refuse(typed, self.label) from None

    def control(self) -> Control:
        return {
            "kind": "none",
            "name": self.name,
            "label": self.label,
            "default": self.write(self.default),
            "allowed": self.allowed(),
            "kept": self.kept,
        }


def write_number(value: float) -> str:
    """The shortest text that reads back exactly: 40, 0.001, 1e-7, 1e14, inf."""
    if math.isinf(value):
        return "inf"
    if value == 0 or 1e-3 <= abs(value) < 1e5:
        return repr(float(value)).removesuffix(".0")
    shortest = next(w for digits in range(17) if float(w := f"{value:.{digits}e}") == value)
    mantissa, exponent = shortest.split("e")
    return f"{mantissa}e{int(exponent)}"


def linear_stops(low: float, high: float, step: float) -> list[float]:
    return [round(low + step * index, 10) for index in range(round((high - low) / step) + 1)]


def log_stops(low_power: int, high_power: int, per_decade: int = 10) -> list[float]:
    """From 10^low_power to 10^high_power, evenly on a log scale, rounded to two digits."""
    indices = range(low_power * per_decade, high_power * per_decade + 1)
    return [float(f"{10 ** (index / per_decade):.1e}") for index in indices]


class Slider(Setting[N]):
    """A slider over `stops` with a box that takes any value from `low` to `high`.

    Without stops it is only a box. `special` names values outside the range: `inf`, or a word
    labelled `setting.<name>.<word>`. A `playable` slider has a play button in every mode.
    """

    kind: Callable[[float], N]  # float or int

    def __init__(
        self,
        catalogue: Catalogue,
        name: str,
        default: N,
        low: N,
        high: N,
        stops: Iterable[float] = (),
        *,
        whole: bool = False,
        special: Mapping[str, float] | None = None,
        playable: bool = False,
    ) -> None:
        super().__init__(catalogue, name, default)
        self.low, self.high, self.stops, self.whole = low, high, stops, whole
        self.special, self.playable = special or {}, playable

    def with_range(self, low: float, high: float, stops: Iterable[float] | None = None) -> Self:
        """This setting as one lab has it. By default it keeps the stops that are in range."""
        own = copy.copy(self)
        own.low, own.high = self.kind(low), self.high if math.isinf(high) else self.kind(high)
        own.special = {word: at for word, at in self.special.items() if low <= at <= high}
        own.stops = [at for at in self.stops if low <= at <= high] if stops is None else stops
        return own

    def read(self, given: str) -> N:
        if (word := given.strip().lower()) in self.special:
            return self.kind(self.special[word])
        try:
            value = parse_number(given)
        except InputError:
            raise self.refuse(given) from None
        in_range = self.low <= value <= self.high and (not self.whole or value.is_integer())
        if not (in_range or (math.isinf(value) and value in self.special.values())):
            raise self.refuse(given)
        return self.kind(value)

    def write(self, value: float) -> str:
        words = [word for word, meaning in self.special.items() if meaning == value]
        return words[0] if words else write_number(value)

    def allowed(self) -> Text:
        is_round = float(f"{self.high:.3g}") == self.high
        low, high = show(self.low), show(self.high) if is_round else f"{self.high:,}"
        span = text("whole_range" if self.whole else "range", low=low, high=high)
        return text("or", first=span, second=", ".join(self.special)) if self.special else span

    def nearest(self, value: float) -> str:
        """The allowed value nearest to where the user pointed, as text for the link."""
        rounded = round(value) if self.whole else float(f"{value:.3g}")
        return self.write(min(max(rounded, self.low), self.high))

    def control(self) -> Control:
        stops = list(dict.fromkeys(self.write(stop) for stop in self.stops))
        words: dict[str, Words] = {
            word: "∞" if word == "inf" else self.catalogue(f"setting.{self.name}.{word}")
            for word in self.special
        }
        slider = super().control() | {"kind": "number"}
        return slider | {"stops": stops, "words": words, "playable": self.playable}


class Number(Slider[float]):
    kind = float


class Count(Slider[int]):
    """A whole number, with a stop at every one unless `stops` are given."""

    kind = int

    def __init__(
        self,
        catalogue: Catalogue,
        name: str,
        default: int,
        low: int,
        high: int,
        stops: Iterable[int] | None = None,
    ) -> None:
        stops = range(low, high + 1) if stops is None else stops
        super().__init__(catalogue, name, default, low, high, stops, whole=True)

    def write(self, value: float) -> str:
        return str(int(value))


class Seed(Count):
    """A box with a button, labelled `setting.<name>.next`, that moves on to the next seed."""

    def __init__(self, catalogue: Catalogue, name: str, default: int) -> None:
        super().__init__(catalogue, name, default, 0, 2**32 - 1, stops=())

    def control(self) -> Control:
        button = self.catalogue(f"setting.{self.name}.next")
        return super().control() | {"kind": "seed", "button": button}


class Choice(Setting[str]):
    """One of several words, each labelled `setting.<name>.<word>`; the first is the default.

    With `tabs`, it is drawn as a row of tabs above the charts.
    """

    def __init__(
        self, catalogue: Catalogue, name: str, options: Sequence[str], *, tabs: bool = False
    ) -> None:
        super().__init__(catalogue, name, options[0])
        self.options, self.tabs = options, tabs

    def read(self, given: str) -> str:
        if (word := given.strip().lower()) not in self.options:
            raise self.refuse(given)
        return word

    def allowed(self) -> Text:
        return text("one_of", options=", ".join(self.options))

    def control(self) -> Control:
        options = [(word, self.catalogue(f"setting.{self.name}.{word}")) for word in self.options]
        return super().control() | {"kind": "tabs" if self.tabs else "choice", "options": options}


class Toggle(Setting[bool]):
    """0 or 1, drawn as a tick box."""

    def read(self, given: str) -> bool:
        if (word := given.strip().lower()) not in ("0", "1", "false", "true"):
            raise self.refuse(given)
        return word in ("1", "true")

    def write(self, value: bool) -> str:
        return str(int(value))

    def allowed(self) -> Text:
        return text("or", first="0", second="1")

    def control(self) -> Control:
        return super().control() | {"kind": "toggle"}


class Values(dict[Setting[Any], Any]):
    """Checked values: `values[P]`. A setting left out has its default."""

    def __getitem__(self, setting: Setting[T]) -> T:
        return self.get(setting, setting.default)
