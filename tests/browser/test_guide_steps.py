"""Every step of every guide, in each language, on a phone and on a projector."""

import re
from functools import cache
from itertools import product

import pytest

from ddcore.app.figure import Figure
from ddcore.app.text import LANGUAGES, say
from ddcore.guides import shelf
from ddcore.guides.scene import read_scene
from support.guides import PHONE, PROJECTOR, misfits, walk
from support.native import run
from tools.course import built

# The text of the whole page, with that of its labels and of anything hidden.
EVERYTHING = """() => [document.title, document.getElementById("app").textContent,
  ...[...document.querySelectorAll("#app :is([aria-label], [aria-valuetext], [title])")]
    .flatMap((each) => [each.ariaLabel, each.ariaValueText, each.title])].join(" ")"""
NAMES = """(hook) => [...document.querySelectorAll(`[data-${hook}]`)]
  .map((each) => each.dataset[hook])"""


def plain(html):
    return re.sub(r"<.*?>", "", html).replace("&quot;", '"').strip()


@cache
def whole_result(link):
    """Once for all the walks, since some states train."""
    return run(link)


def assert_withheld(page, step, stage, language):
    """The page has what the step lists and no more, and nothing of an answer still to come."""
    scene, text = read_scene(stage.scene), page.evaluate(EVERYTHING)
    state = scene.open()
    whole = whole_result(stage.link)
    assert page.evaluate(NAMES, "readout") == list(scene.readouts)
    panels = page.evaluate(NAMES, "figure") + page.evaluate(NAMES, "table")
    assert sorted(panels) == sorted(chart.name for chart in scene.charts)
    assert set(page.evaluate(NAMES, "setting")) <= {each.name for each in scene.lab.controls}
    assert say(whole.summary, language) not in text
    assert say(state.lab.text("question"), language) not in text
    assert not re.search(r"\*\*|\{\{|\$|@then", text)

    # A chart's description for screen readers gives the extremes of the part that shows.
    for figure in scene.show(state, whole).panels:
        if isinstance(figure, Figure):
            label = page.get_attribute(f"[data-figure={figure.name}] .plot > svg", "aria-label")
            kept = " ".join(say(m.label or m.title, language) for m in figure.marks)
            kept += " ".join(
                say(w, language) for w in (figure.title, figure.x.label, figure.y.label)
            )
            marks = next(each for each in whole.panels if each.name == figure.name).marks
            names = (say(mark.label, language) for mark in marks if mark.label)
            assert not [name for name in names if name not in kept and f" {name}: " in label]
    if stage is step.before and step.ask:
        later = [*step.after.blocks, *(option.reply for option in step.ask.options)]
        assert not [block for block in later if len(block.html) > 30 and plain(block.html) in text]
        assert page.locator("[data-verdict], [data-answered]").count() == 0


def walks():
    """To keep CI short, only the class is projected. It is made of the other guides' steps."""
    for is_projected, name, language in product((False, True), shelf.NAMES, LANGUAGES):
        is_slow = is_projected != (name == "class")
        yield pytest.param(name, language, is_projected, marks=[pytest.mark.slow] * is_slow)


@pytest.mark.parametrize(("name", "language", "is_projected"), list(walks()))
def test_every_step_fits_and_withholds(page, name, language, is_projected):
    look, found = f"lang={language}" + "&present=1" * is_projected, {}
    sizes = [PROJECTOR] if is_projected else [PHONE, PROJECTOR]
    for number, step, stage in walk(page, name, built(name, language), look):
        sizes.reverse()  # one change of size for each stop
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            if problems := misfits(page):
                found[number, step.name, width] = problems
        assert_withheld(page, step, stage, language)
    assert not found
