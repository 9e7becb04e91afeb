"""The current fit first, and then the curve through every size."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from ddcore.app.cache import cached
from ddcore.app.figure import Figure
from ddcore.app.lab import Button, Pointer, Readout, Result
from ddcore.app.settings import Values
from ddcore.app.text import Catalogue, Text
from ddcore.labs.digits import images
from ddcore.labs.digits.charts import errors_figure, shared, spectrum_figure
from ddcore.labs.digits.model import Answers, answers_of, curve_sizes, three_sizes
from ddcore.labs.digits.settings import DRAWING, FEATURE_SEED, RIDGE, STEPS, VIEW, P, text
from ddcore.labs.digits.work import SplitModels, curves_of, is_cut_short, models_of
from ddcore.labs.shared import fit_numbers as numbers
from ddcore.labs.shared.examples import LABEL_NOISE, examples_of
from ddcore.maths.examples import Split
from ddcore.maths.precision import reliable_digits
from ddcore.maths.strokes import image_of

_image_of = cached()(image_of)


def _percent(share: float, digits: int) -> str:
    rough = numbers.rough(100 * share, digits) if digits < 3 else None
    return f"{rough or f'{100 * share:.1f}'.removesuffix('.0')}%"


def _readouts(split: Split, now: Answers | None, digits: int) -> list[Readout]:
    def share(name: str, value: float | None) -> Readout:
        return Readout(name, text(name), value, shown=_percent(value or 0, digits))

    def number(name: str, value: float | None, words: Catalogue = shared) -> Readout:
        return numbers.readout(name, words(name), value, digits)

    train, test = now.errors if now else (None, None)
    more = []
    if split.data.classes:
        errors = [share("test_mistakes", test), share("train_mistakes", train)]
        more.append(
            share("mistakes_without_weakest", now.mistakes_without_weakest() if now else None)
        )
        if count := split.mislabelled.sum():
            more.append(share("memorised", now.memorised().sum() / count if now else None))
    else:
        errors = [number("test_error", test), number("train_error", train)]
    return [
        *errors,
        number("largest_gain", now.gains.max() if now else None, text),
        *more,
        number("weight_norm", now.weight_norm() if now else None),
        numbers.sigma_min_readout(now.model.spectrum) if now else number("sigma_min", None),
        Readout("effective_size", shared("effective_size"), now.effective_size() if now else None),
    ]


def _summary(now: Answers, ridge: float, steps: float, digits: int) -> Text:
    n, p, (_, test) = len(now.train), len(now.model.layer), now.errors
    if is_cut_short(now.model, ridge, steps):
        kind = "truncated"
    elif math.isfinite(steps):
        kind = "steps"
    elif ridge:
        kind = "ridge"
    else:
        kind = "below" if p < n else "at" if p == n else "above"
    if now.split.data.classes:
        outcome = text("outcome.mistakes", share=_percent(test, digits), m=f"{len(now.test):,}")
    else:
        outcome = text("outcome.error", error=numbers.quoted(test, digits))
    facts = {"p": p, "n": n, "rank": now.model.spectrum.rank, "steps": float(steps)}
    largest = numbers.quoted(now.gains.max(), digits)
    return text(f"summary.{kind}", gain=largest, outcome=outcome, **facts)


def _answers(values: Values, models: SplitModels, split: Split, p: int) -> Answers | None:
    task = models.at(p)
    return answers_of(task.value[0], split, values[RIDGE], values[STEPS]) if task.done else None


def _drawing(
    values: Values, models: SplitModels, split: Split
) -> tuple[list[Figure], list[Readout]]:
    """The pad, and what the three models call the digit on it."""
    drawing, sizes = values[DRAWING], three_sizes(len(split.train_x))
    image = _image_of(drawing) if drawing else np.zeros((8, 8))
    asked = sizes if drawing else {}
    fits = {name: _answers(values, models, split, p) for name, p in asked.items()}
    said = {name: fit.read_image(image) for name, fit in fits.items() if fit}
    readouts = [Readout(f"{n}_says", text(f"says.{n}"), said.get(n), visible=False) for n in asked]
    return [images.pad_figure(drawing), images.verdicts_figure(image, sizes, said)], readouts


def view(values: Values) -> Result:
    examples, p, ridge, steps = examples_of(values), values[P], values[RIDGE], values[STEPS]
    split, n = examples.split, len(examples.split.train_x)
    clean = examples_of(Values(values | {LABEL_NOISE: 0})).split
    models = models_of(clean, values[FEATURE_SEED])
    curves, now = curves_of(models, split), _answers(values, models, split, p)
    current, plain = curves.at(ridge, steps), curves.at(0, math.inf)
    curve, has_images = current.value, split.data.image_shape is not None
    errors = errors_figure(split, p, now, curve, plain.value)
    digits = reliable_digits(now.model.spectrum, ridge, steps) if now else 0
    readouts, first = _readouts(split, now, digits), [p]
    buttons = [Button(text(f"go.{name}", p=at), f"p={at}") for name, at in three_sizes(n).items()]
    if not has_images or values[VIEW] == "curve":
        panels = [errors, spectrum_figure(n, now, ridge, steps)]
        if has_images:
            panels += images.galleries(now, "answers", wide=True)
    elif values[VIEW] == "images":
        panels = [errors, *images.galleries(now, "misread", "mislabelled", "weakest")]
        if not split.mislabelled.any():
            panels[2].title = text("no_noise")
    else:
        panels, said = _drawing(values, models, split)
        panels.append(replace(errors, wide=True))
        readouts += said
        first += three_sizes(n).values()
    kind = "mistakes" if split.data.classes else "errors"
    arrays = {f"train_{kind}_by_size": curve.train, f"test_{kind}_by_size": curve.test}
    notes = numbers.curve_notes(curve.sizes, plain.value.truncated)
    if now:
        spectrum, is_truncated = now.model.spectrum, is_cut_short(now.model, ridge, steps)
        notes = [*numbers.precision_notes(spectrum, is_truncated, digits), *notes]
        arrays |= {"sigma": spectrum.sigma, "gain": now.gains}
    if not has_images and values[VIEW] != "curve":
        notes.insert(0, text("no_images"))
    return Result(
        readouts,
        panels,
        _summary(now, ridge, steps, digits) if now else "…",
        notes=[*notes, *examples.notes],
        arrays={"sizes": curve.sizes, **arrays, "truncated": curve.truncated.astype(int)},
        tasks=[*map(models.at, first), current, plain],
        groundwork=partial(curves.along_sliders, ridge, steps),
        buttons=buttons,
        unused=[] if has_images else [VIEW],
        highest=examples.highest,
    )


def point(values: Values, pointer: Pointer) -> dict[str, str]:
    """A click on the curve picks the nearest of its own sizes."""
    sizes = curve_sizes(len(examples_of(values).split.train_x))
    return {P.name: str(min(sizes, key=lambda p: abs(math.log(p / max(pointer.x, 1)))))}
