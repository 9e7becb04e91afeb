"""The digits themselves, with what a model calls them."""

from collections.abc import Mapping

import numpy as np

from ddcore.app.figure import Dash, Figure, Images, Mark, Pad, gallery
from ddcore.app.palette import Colour
from ddcore.arrays import Array
from ddcore.data.digits import DARKEST
from ddcore.labs.digits.model import Answers
from ddcore.labs.digits.settings import DRAWING, text
from ddcore.maths.examples import Split
from ddcore.maths.strokes import strokes_of

PLACES = 24
# How each group of images is framed. The broken frames are the wrong answers.
FRAMES: dict[str, tuple[Colour, Dash]] = {
    "right": ("truth", "solid"),
    "wrong": ("test", "dashed"),
    "spoilt": ("ridge", "dashed"),
    "repeated": ("noise", "dashed"),
    "resisted": ("truth", "solid"),
}


def _groups(split: Split, rows: Array, labels: Array, said: Array, **groups: Array) -> list[Mark]:
    """The first of these rows, captioned label → answer. A group is a mask over all of them."""
    marks: list[Mark] = []
    for name, is_member in groups.items():
        places, (colour, dash) = np.flatnonzero(is_member[:PLACES]).tolist(), FRAMES[name]
        ink = split.data.inputs[rows[places]].reshape(-1, 8, 8) / DARKEST
        captions = [f"{labels[place]}→{said[place]}" for place in places]
        label = text(f"group.{name}", count=f"{is_member.sum():,}")
        marks.append(Images(places, ink, captions, colour=colour, dash=dash, label=label))
    return marks


def _test_groups(now: Answers, chosen: Array, name: str) -> list[Mark]:
    split, said = now.split, now.test[chosen].argmax(axis=1)
    everyone = {name: np.ones(len(chosen), bool)}
    return _groups(split, split.test_rows[chosen], split.test_labels[chosen], said, **everyone)


def _right_and_wrong(split: Split, rows: Array, labels: Array, outputs: Array) -> list[Mark]:
    said = outputs.argmax(axis=1)
    return _groups(split, rows, labels, said, right=said == labels, wrong=said != labels)


def answers(now: Answers) -> list[Mark]:
    """The same test digits at every p."""
    return _right_and_wrong(now.split, now.split.test_rows, now.split.test_labels, now.test)


def misread(now: Answers) -> list[Mark]:
    is_wrong = now.test.argmax(axis=1) != now.split.test_labels
    return _test_groups(now, np.flatnonzero(is_wrong), "wrong")


def weakest(now: Answers) -> list[Mark]:
    """Those that are read rightly without the weakest direction, and wrongly with it."""
    labels, without = now.split.test_labels, now.test - now.weakest_part()
    is_spoilt = (without.argmax(axis=1) == labels) & (now.test.argmax(axis=1) != labels)
    return _test_groups(now, np.flatnonzero(is_spoilt), "spoilt")


def mislabelled(now: Answers) -> list[Mark]:
    """If no label is wrong, the training digits as they are."""
    split, chosen = now.split, now.split.mislabelled
    if not chosen.any():
        return _right_and_wrong(split, split.train_rows, split.train_labels, now.train)
    rows, labels = split.train_rows[chosen], split.train_labels[chosen]
    said, is_repeated = now.train[chosen].argmax(axis=1), now.memorised()[chosen]
    return _groups(split, rows, labels, said, repeated=is_repeated, resisted=~is_repeated)


def galleries(now: Answers | None, *names: str, wide: bool = False) -> list[Figure]:
    makers = {each.__name__: each for each in (answers, misread, weakest, mislabelled)}
    return [
        gallery(name, text(name), PLACES, makers[name](now) if now else [], wide=wide)
        for name in names
    ]


def pad_figure(drawing: str) -> Figure:
    points = [point for stroke in strokes_of(drawing) for point in (*stroke, (np.nan, np.nan))]
    x, y = np.reshape(points, (-1, 2)).T
    pad = Pad(x, y, setting=DRAWING, width=0.07, title=DRAWING.label, hint=text("pad.hint"))
    return gallery("pad", DRAWING.label, 1, [pad])


def verdicts_figure(image: Array, sizes: Mapping[str, int], said: Mapping[str, int]) -> Figure:
    """The drawing as each of the models gets it, over that model's answer."""
    captions = [text(f"verdict.{name}", digit=said.get(name, "?")) for name in sizes]
    ink = np.array([image / DARKEST] * len(sizes))
    mark = Images(
        list(range(len(sizes))), ink, captions, colour="fit", label=text("three", **sizes)
    )
    return gallery("verdicts", text("verdicts"), len(sizes), [mark])
