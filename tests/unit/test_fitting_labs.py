"""The four labs of the linear model: their best values, clicks, marks and caches."""

import math
import random
import re

import numpy as np
import pytest

from ddcore import link
from ddcore.app import cache
from ddcore.app.figure import Figure, Handles, Line, Points
from ddcore.app.lab import Pointer
from ddcore.app.text import LANGUAGES, say
from ddcore.fast import spectra
from support.native import panel, readouts, run
from tools.screens import screens

LABS = ("fit", "spectrum", "training", "risk")
SCREENS = [screen for screen in screens() if link.read(screen).lab.name in LABS]


def figures(result):
    return [each for each in result.panels if isinstance(each, Figure)]


def point(fragment, name, x, y=1.0, index=0):
    state = link.read_strictly(fragment)
    return state.lab.point(state.values, Pointer(name, index, x, y))


def everything(result):
    numbers = {each.name: each.value for each in result.readouts} | dict(result.arrays)
    for figure in figures(result):
        numbers |= {(figure.name, i): getattr(m, "y", 0) for i, m in enumerate(figure.marks)}
    return numbers


MIXED = [
    f"{screen}&n=12&{state}"
    for screen in SCREENS
    if "gaussian" not in screen
    for state in ("p=3", "p=30&ridge=1e-3", "p=17&steps=100", "p=420&noise=0.3")
]


def test_a_result_does_not_depend_on_what_ran_before():
    alone = {}
    for fragment in MIXED:
        cache.forget()
        alone[fragment] = everything(run(fragment))
    shuffled = random.Random(0).sample(MIXED, len(MIXED))
    for fragment in [*MIXED[::-1], *shuffled]:
        result = run(fragment)
        np.testing.assert_equal(everything(result), alone[fragment], fragment)
        list(result.groundwork())


@pytest.mark.parametrize("screen", [s for s in SCREENS if s != SCREENS[1] and "gaussian" not in s])
def test_an_abandoned_or_interrupted_run_leaves_no_trace(screen, monkeypatch):
    state = link.read_strictly(f"{screen}&n=12&p=70")
    cache.forget()
    expected = everything(state.lab.run(state.values))

    cache.forget()
    for _ in range(3):
        state.lab.view(state.values).unfinished().advance()
    np.testing.assert_equal(everything(state.lab.run(state.values)), expected)

    def stop(*_):
        raise KeyboardInterrupt

    cache.forget()
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(spectra, "svd", stop)
        state.lab.run(state.values)
    np.testing.assert_equal(everything(state.lab.run(state.values)), expected)


@pytest.mark.parametrize(
    "state", ["p=12&width=1&noise=0", "p=12", "steps=5000", "p=3&steps=0", "ridge=0.3", "p=400"]
)
def test_the_best_stop_is_never_worse_than_this_one_and_is_what_it_says(state):
    found = readouts(f"lab=training&{state}")
    assert found["best_error"] <= found["test_error"]
    there = readouts(f"{state}&steps={found['best_steps']}")["test_error"]
    assert found["best_error"] == pytest.approx(there, 1e-5)


@pytest.mark.parametrize("state", ["feature_seed=2&p=400&steps=10", "ridge=0.0143", "noise=0"])
def test_the_best_ridge_is_never_worse_than_this_one_and_is_what_it_says(state):
    result = run(f"lab=risk&risk_view=best&{state}")
    found = {each.name: each.value for each in result.readouts}
    assert found["best_error"] <= found["expected_error"]
    yours, best = (each.y for each in panel(result, "tuned").marks if isinstance(each, Line))
    assert np.all(best <= yours)
    there = readouts(f"lab=risk&{state}&ridge={found['best_ridge']}")["expected_error"]
    assert found["best_error"] == pytest.approx(there, 1e-6)


def test_the_closest_ridge_has_the_same_effective_size():
    for steps in (3, 1e4, 1e13):
        found = readouts(f"lab=training&steps={steps}")
        size = readouts(f"ridge={found['closest_ridge']}")["effective_size"]
        assert size == pytest.approx(found["effective_size"], 1e-6)
    ends = [readouts(f"lab=training&steps={steps}")["closest_ridge"] for steps in (0, 1e18)]
    assert ends == [math.inf, 0]


def test_sliders_end_at_what_is_in_use():
    assert run("lab=spectrum&p=12&direction=30").highest == {"direction": 12}
    for screen in SCREENS:
        limit = None if "gaussian" in screen else 80
        assert run(f"{screen}&data=nile&n=5").highest.get("n") == limit
    assert len(run("data=nile&n=200&ridge=1").arrays["t"]) == 80


@pytest.mark.parametrize("screen", SCREENS)
def test_a_click_or_drag_anywhere_gives_short_valid_values(screen):
    lab = link.read(screen).lab

    def across(axis):
        """From a little before the axis to a little past it."""
        scale, undo = (math.log, np.exp) if axis.log else (float, np.array)
        low, high = scale(axis.low), scale(axis.high)
        return undo(low + (high - low) * np.linspace(-0.1, 1.1, 14)).tolist()

    for figure in figures(run(screen)):
        names = [mark.name for mark in figure.marks if isinstance(mark, Handles)]
        for name in [figure.name, *names] if figure.pick else names:
            for x in across(figure.x):
                for y in across(figure.y):
                    for changed, given in point(screen, name, x, y).items():
                        link.find_setting(lab, changed).read(given)
                        assert len(given) <= 8, (name, given)


@pytest.mark.parametrize(
    ("fragment", "name", "x", "y", "expected"),
    [
        ("", "errors", 29.6, 1, {"p": "30"}),
        ("", "errors", 450, 1, {"p": "400"}),
        ("p=500", "errors", 450, 1, {"p": "450"}),
        ("noise=0&curve=line", "records", 0, -0.7, {"moved": "1:0.5"}),
        ("noise=10", "records", 0, 500, {"moved": "1:100"}),
        ("lab=spectrum", "projections", 4.6, 1, {"direction": "5"}),
        ("lab=spectrum&p=12", "coefficients", 30, 1, {"direction": "12"}),
        ("lab=spectrum", "norms", 0.2, 1, {"p": "1"}),
        ("lab=training", "errors", 12345.678, 1, {"steps": "12000"}),
        ("lab=training", "size", 3e19, 1, {"steps": "inf"}),
        (
            "lab=training",
            "steps_map",
            50,
            12345678901234567,
            {"p": "50", "steps": "1.2e16", "ridge": "0"},
        ),
        ("lab=training", "ridge_map", 50, 0.012345, {"p": "50", "steps": "inf", "ridge": "0.0123"}),
        ("lab=risk", "split", 77, 1, {"p": "77"}),
        ("lab=risk", "by_inputs", 300, 1, {"inputs": "200"}),
        ("lab=risk", "by_records", 2, 1, {"n": "5"}),
    ],
)
def test_what_a_click_sets(fragment, name, x, y, expected):
    assert point(fragment, name, x, y) == expected


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("state", ["", "width=0.5&pieces=1&ridge=1e-13&steps=1e17"])
def test_every_mark_has_a_name_of_its_own_with_no_hint_in_it(screen, state):
    for figure in figures(run(f"{screen}&{state}")):
        assert all(mark.label or mark.title for mark in figure.marks), figure.name
        names = [say(mark.label or mark.title, "en") for mark in figure.marks]
        assert len(set(names)) == len(names), figure.name
        assert not re.search("drag|click", " ".join([say(figure.title, "en"), *names]))


def test_the_scaled_features_add_up_to_the_fit():
    result = run("p=7&pieces=1")
    pieces = [mark.y for mark in panel(result, "curve").marks if mark.title]
    np.testing.assert_allclose(np.sum(pieces, axis=0), result.arrays["fit"][::4], atol=1e-12)
    assert len(pieces) == 7


def test_infinitely_many_steps_stand_apart_from_the_largest_number():
    figure = panel(run("lab=training"), "errors")
    now = next(m for m in figure.marks if isinstance(m, Points) and m.colour == "current")
    assert 1e18 < figure.x.infinity_at == now.x[0]


def test_the_brown_bars_are_a_gain_under_ridge_only_with_ridge():
    for ridge in (0, 1e-3):
        labels = [say(mark.label, "en") for mark in panel(run(f"ridge={ridge}"), "spectrum").marks]
        assert ("Gain under ridge" in labels) == (ridge > 0)


@pytest.mark.parametrize("state", ["ridge=1", "steps=1", "lab=training&steps=1"])
def test_one_direction_needs_no_plural(state):
    summary = run(f"p=1&{state}").summary
    assert not any(re.search(r"\b1 \w*\s?directions", say(summary, each)) for each in LANGUAGES)


def test_new_steps_give_the_best_ridge_here_at_once_and_the_other_sizes_in_slices():
    run("lab=risk&risk_view=best&n=12&p=9")
    state = link.read("lab=risk&risk_view=best&n=12&p=9&steps=300")
    first = state.lab.view(state.values)
    assert first.unfinished() and np.isnan(first.arrays["best_errors"]).all()
    whole = state.lab.run(state.values)
    assert [each.value for each in first.readouts] == [each.value for each in whole.readouts]
    here = whole.arrays["best_errors"][whole.arrays["sizes"] == 9]
    assert here == pytest.approx([whole.readouts[1].value])

    run("lab=fit&n=12&features=relu")  # drops the spectra, but not what was tuned from them
    np.testing.assert_equal(state.lab.run(state.values).arrays, whole.arrays)
