"""What every tab starts from: the settings, their model, and what the tabs' charts share."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.figure import Axis, Figure, Line, Mark, Points, Rule
from ddcore.app.lab import Readout
from ddcore.app.settings import Count, Number, Seed, Values, log_stops
from ddcore.app.task import Task
from ddcore.app.text import Catalogue, Words
from ddcore.arrays import Array
from ddcore.labs.shared.records import Records, records_of
from ddcore.labs.sharpness.model import Factors, Minimum, SharpnessModel, measures
from ddcore.maths.ball import BallSearch
from ddcore.maths.minimum import FirstLayer, true_minimum
from ddcore.maths.network import ZERO_GRADIENT
from ddcore.maths.records import Sample

text = Catalogue.beside(__file__)

ALPHA = Number(text, "alpha", 1, 1e-3, 1e3, log_stops(-3, 3, 20))
FACTORS = (ALPHA, *(Number(text, f"alpha{k}", 1, 1e-3, 1e3, log_stops(-3, 3)) for k in (2, 3)))
EPSILON = Number(text, "epsilon", 0.01, 1e-6, 10, log_stops(-4, 0))
DEPTH = Count(text, "depth", 1, 1, len(FACTORS))
NET_SEED = Seed(text, "net_seed", 0)

ALPHAS = np.logspace(-3, 3, 49)
VISIBLE = (
    "hessian_norm",
    "test_error",
    "prediction_change",
    "train_loss",
    "gradient_norm",
    "hessian_trace",
    "eps_sharpness",
    "eps_sharpness_quadratic",
    "adaptive_sharpness",
)
# These are 0 in exact arithmetic, and their digits below these levels are only rounding.
ROUNDING = {"train_loss": 1e-20, "test_error": 1e-20, "prediction_change": 1e-9}
ROUNDING["gradient_norm"] = ZERO_GRADIENT

_model = cached(keep=4, passing=True)(SharpnessModel)


@cached(keep=2, passing=True)
def _first_layer(sample: Sample, seed: int) -> FirstLayer:
    return FirstLayer(sample.t, seed)


@cached(keep=3, passing=True)
def _minimum(records: Records, seed: int, depth: int) -> Minimum:
    sample, y = records.sample, records.y
    return Minimum(sample, y, true_minimum(_first_layer(sample, seed), sample.t, y, depth))


@cached(keep=3, passing=True)
def search_around(model: SharpnessModel, epsilon: float) -> Task[BallSearch]:
    search = model.search(epsilon)
    return Task(search, search.run())


@cached(keep=6, passing=True)
def _sweep(measure: Callable[..., float], later: Factors, *given: object) -> Task[Array]:
    found = np.full(len(ALPHAS), np.nan)

    def steps() -> Iterator[float]:
        for index, alpha in enumerate(ALPHAS):
            yield index / len(ALPHAS)
            found[index] = measure((alpha, *later), *given)

    return Task(found, steps())


class State:
    """Where the controls are now, and the `tasks` that the open tab has asked for."""

    def __init__(self, values: Values) -> None:
        self.values, self.epsilon, self.records = values, values[EPSILON], records_of(values)
        self.minimum = _minimum(self.records, values[NET_SEED], values[DEPTH])
        factors = tuple(float(values[factor]) for factor in FACTORS[: values[DEPTH]])
        self.alpha, self.later = factors[0], factors[1:]
        self.before = _model(self.minimum, (1.0,) * len(factors))
        self.now = _model(self.minimum, factors)
        self.numbers = measures(self.before, self.now, self.epsilon)
        self.search = search_around(self.now, self.epsilon)
        self.eps_sharpness = self.search.value.sharpness if self.search.done else None
        self.tasks: list[Task[Any]] = [self.search]

    def readouts(self, *first: str, **own: float) -> list[Readout]:
        """Those that matter most in a tab come first. It may have numbers of its own."""
        numbers = {**self.numbers, **own, "eps_sharpness": self.eps_sharpness}
        names = dict.fromkeys([*first, *VISIBLE])
        shown = [Readout(n, text(n), numbers.pop(n), floor=ROUNDING.get(n)) for n in names]
        return shown + [Readout(name, name, numbers[name], visible=False) for name in numbers]

    def sweep(self, measure: Callable[..., float], *given: object) -> Array:
        """`measure(factors, *given)` with each of ALPHAS first; NaN where it is still to come."""
        self.tasks.append(_sweep(measure, self.later, *given))
        return self.tasks[-1].value

    def summary(self, rescaled: Words) -> Words:
        """Until α is moved there is no change to report, so it introduces the network."""
        now = self.now
        if now.factors != self.before.factors:
            return rescaled
        size = f"{now.gradient.size:,}"
        return text("summary.start", size=size, error=now.test_error, norm=now.norm)

    def hessian_lines(self) -> list[Mark]:
        curvature = self.minimum.curvature
        norms, traces = self.sweep(curvature.norm), _sweep(curvature.trace, self.later).finish()
        return [
            Line(ALPHAS, norms, colour="sigma", width=2.5, label=text("hessian_norm")),
            Line(ALPHAS, traces, width=1.2, dash="dashed", label=text("hessian_trace")),
        ]

    def curve(self, *others: Mark, wide: bool = False) -> Figure:
        fitted = self.records.line(self.now.on_grid, colour="fit", width=2.5, label=text("network"))
        return self.records.figure(*others, fitted, wide=wide)

    def against_alpha(self, name: str, y: Axis, marks: Sequence[Mark]) -> Figure:
        """A chart with α along it, where a click moves the slider."""
        x = Axis(text("axis.alpha"), ALPHA.low, ALPHA.high, log=True)
        current = Rule("x", self.alpha, colour="current", dash="solid", title="α")
        return Figure(name, text(name), x, y, [current, *marks], pick=True)

    def here(self, measure: Words, value: float) -> Points:
        """A measure's value at the present α, on such a chart."""
        title = text("here", measure=measure)
        return Points([self.alpha], [value], colour="current", size=4.5, title=title)


def decade(value: float, shift: int = 0) -> float:
    """The power of ten at or below a value, times 10^shift: an end for an axis."""
    return 10.0 ** (math.floor(math.log10(value or 1)) + shift)
