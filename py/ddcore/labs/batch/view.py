"""The batch lab's readouts, sentences and buttons."""

import math
from dataclasses import replace

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.lab import Button, Readout, Result
from ddcore.app.settings import Values
from ddcore.app.task import Task
from ddcore.app.text import Text, Words, show
from ddcore.arrays import Array
from ddcore.labs.batch import figures
from ddcore.labs.batch.model import (
    RIVALS,
    STARTS,
    Objective,
    RescaledPair,
    Solution,
    Solutions,
    comparison,
)
from ddcore.labs.batch.problems import DigitsProblem
from ddcore.labs.batch.settings import (
    ALPHA,
    DIGIT_CONTROLS,
    LENGTH,
    RIVAL,
    SCALE,
    SOURCE,
    START,
    TARGET,
    source_of,
    text,
)
from ddcore.labs.batch.training import Training, training_of
from ddcore.labs.shared.examples import DIGITS_CREDIT
from ddcore.labs.shared.records import DATA, RECORD_CONTROLS, RECORD_INLINE, records_of
from ddcore.maths.network import Weights

LABELS = {
    name: text(name) for name in ("rescaled_sharpness", "sharper_sharpness", "rescaled_test_error")
}
LABELS |= {
    f"{name}_{measure}": text(f"mean_{measure}", method=text(name))
    for measure in ("sharpness", "test_error")
    for name in figures.STYLES
}
LABELS["gradient_norm"] = text("gradient_norm")

_reversing_alpha = cached(keep=4, passing=True)(RescaledPair.reversing_alpha)


@cached(keep=4, passing=True)
def _measured(
    problem: Objective, rival: Solution, large: Solution, alpha: float
) -> Task[RescaledPair]:
    pair = RescaledPair(problem, rival, large, alpha)
    return Task(pair, pair.measure())


def _pair_tasks(values: Values, training: Training) -> list[Task[RescaledPair]]:
    """The chosen pair as trained and, if α is not 1, as rescaled. None until both have arrived."""
    rival, large = (training.solutions[e][values[START] - 1] for e in (values[RIVAL], "large"))
    if not (rival and large):
        return []
    alphas = dict.fromkeys([1.0, values[ALPHA]])
    return [_measured(training.problem, rival, large, alpha) for alpha in alphas]


def _readouts(numbers: dict[str, float], *, is_done: bool) -> list[Readout]:
    """Blank until they are known. In the end, those of runs that never arrived are left out."""
    shown = [name for name in LABELS if name in numbers or not is_done]
    return [
        *(Readout(name, LABELS[name], numbers.get(name)) for name in shown),
        *(
            Readout(name, name, numbers[name], visible=False)
            for name in numbers
            if name not in shown
        ),
    ]


def _summary(
    values: Values, training: Training, pair: RescaledPair | None, numbers: dict[str, float]
) -> Text:
    if training.length == 0:
        return text("summary.untrained", starts=STARTS)
    if pair and pair.alpha != 1:
        kind = "tied" if pair.is_tied else "reversed" if pair.is_reversed else "rescaled"
        name = "large" if pair.ends[1] is pair.rescaled else values[RIVAL]
        return text(f"summary.{kind}", flatter=text(name), **numbers)
    kind = "result" if any(numbers[f"{name}_pairs"] for name in RIVALS) else "none"
    return text(f"summary.{kind}", target=training.target, **numbers)


def _mean_and_spread(numbers: dict[str, float], name: str, *, percent: bool) -> str:
    mean, spread = numbers.get(f"{name}_test_error"), numbers.get(f"{name}_test_error_spread")
    if mean is None:
        return "–"
    known = [mean] if spread is None else [mean, spread]
    return " ± ".join(f"{each:.1%}" if percent else show(each) for each in known)


def _notes(training: Training, pair: RescaledPair | None, numbers: dict[str, float]) -> list[Words]:
    notes: list[Words] = []
    short = {name: STARTS - int(numbers[f"{name}_arrived"]) for name in training.rows}
    if sum(short.values()) < len(training.runs):
        percent = isinstance(training.problem, DigitsProblem)
        means = {name: _mean_and_spread(numbers, name, percent=percent) for name in training.rows}
        notes.append(text("note.means", **means))
        if not pair:
            notes.append(text("note.no_pair"))
    if any(short.values()):
        notes.append(text("note.short", length=f"{training.length:,}", **short))
    return notes


def _buttons(training: Training, pairs: list[RescaledPair]) -> list[Button]:
    buttons = []
    if pairs:
        alpha = 0 if pairs[0].is_tied else _reversing_alpha(pairs[0])
        if alpha >= ALPHA.low and not pairs[-1].is_reversed:
            buttons.append(Button(text("reverse"), f"{ALPHA.name}={alpha:.2g}"))
        elif pairs[-1].alpha != 1:
            buttons.append(Button(text("undo"), f"{ALPHA.name}=1"))
    if not all(run.solution_within(training.length) for run in training.runs):
        if training.length < LENGTH.default:
            buttons.append(Button(text("carry_on"), f"{LENGTH.name}={LENGTH.default}"))
        # With a margin, since it is rounded to three digits.
        reached = 1.01 * max(min(training.losses(run)) for run in training.runs)
        if training.length and reached <= TARGET.high:
            buttons.append(Button(text("ease"), f"{TARGET.name}={TARGET.nearest(reached)}"))
    return buttons


def _arrays(solutions: Solutions, widths: tuple[int, ...]) -> dict[str, Array]:
    """A row for each start, of NaN if its run did not arrive."""
    arrays, size = {}, sum(Weights(widths, np.empty(0)).block_sizes)
    for name, row in solutions.items():
        arrays[f"{name}_weights"] = np.array([e.theta if e else np.full(size, np.nan) for e in row])
        for measure in ("sharpness", "test_error", "train_loss", "gradient_norm", "steps"):
            arrays[f"{name}_{measure}"] = np.array([getattr(e, measure, math.nan) for e in row])
    return arrays


def _with_data(
    result: Result, values: Values, training: Training, pair: RescaledPair | None
) -> Result:
    """Adds the chart, the notes and the hidden controls that depend on what is trained on."""
    first, second, last = result.panels
    if source_of(values) == "digits":
        own = figures.paired(training)
        notes: list[Words] = [text("note.scale", scale=values[SCALE]), DIGITS_CREDIT]
        if values[DATA]:
            notes.insert(0, text("note.unused_data"))
        result = replace(
            result,
            buttons=[*result.buttons, Button(text("to_records"), f"{SOURCE.name}=records")],
            unused=(*RECORD_CONTROLS, *RECORD_INLINE),
        )
    else:
        records = records_of(values)
        own, notes = figures.fits(records, values[RIVAL], pair), [*records.notes]
        result = replace(
            result,
            arrays={"t": records.sample.t, "y": records.y, **result.arrays},
            buttons=[*result.buttons, Button(text("to_digits"), f"{SOURCE.name}=digits")],
            unused=(*DIGIT_CONTROLS, *records.unused),
            highest=records.highest,
        )
    return replace(result, panels=[first, second, own, last], notes=[*result.notes, *notes])


def view(values: Values) -> Result:
    task = training_of(values)
    training = task.value
    pair_tasks = _pair_tasks(values, training)
    pairs = [each.value for each in pair_tasks]
    pair = pairs[-1] if pairs else None
    is_done = task.done and all(each.done for each in pair_tasks)
    numbers, arrays, notes = {}, {}, []
    if task.done:
        numbers = comparison(training.solutions) | (pair.measures() if pair and is_done else {})
        arrays = _arrays(training.solutions, training.problem.widths)
        summary = (
            _summary(values, training, pair, numbers) if is_done else text("summary.measuring")
        )
        notes, buttons = _notes(training, pair, numbers), _buttons(training, pairs)
    else:
        steps = max(int(min(training.next_step, training.length)) - 1, 0)
        arrived = sum(bool(each) for row in training.solutions.values() for each in row)
        facts = {"arrived": arrived, "runs": len(training.runs), "target": training.target}
        summary = text("summary.training", steps=f"{steps:,}", **facts)
        buttons = [Button(text("stop"), f"{LENGTH.name}={steps}")]
    result = Result(
        _readouts(numbers, is_done=is_done),
        [
            figures.losses(training, values[START], is_done=task.done),
            figures.scatter(training, pair),
            figures.between(training, values[RIVAL], pairs),
        ],
        summary,
        notes=notes,
        arrays=arrays,
        tasks=[task, *pair_tasks],
        pausable=not task.done,
        buttons=buttons,
    )
    return _with_data(result, values, training, pair)
