"""The page's requests, as `bridge.Session` answers them."""

import json

import numpy as np
import pytest

from ddcore.app import cache
from ddcore.app.task import Task
from ddcore.maths.features import Features
from ddcore.page.bridge import Session
from support.native import readouts, run


def session(link, *actions, language="en"):
    return Session(json.dumps({"link": link, "language": language, "actions": actions}))


def drawn(opened):
    return json.loads(opened.draw()[0])


def test_the_first_drawing_has_the_fit_and_the_rest_follows_in_slices():
    cache.forget()
    opened = session("#p=33&feature_seed=5")
    first = drawn(opened)
    assert first["progress"] is not None and not opened.is_finished()
    expected = readouts("p=33&feature_seed=5")["test_error"]
    assert float(first["readouts"][0]["value"]) == expected
    cache.forget()
    while not opened.is_finished():
        while not opened.work():
            pass
        last = drawn(opened)
    assert last["progress"] is None
    while not opened.prepare():
        pass
    assert drawn(opened) == last


def until_ready(opened):
    """The view, and the errors' line of test errors."""
    while (view := json.loads((reply := opened.draw())[0]))["progress"] is not None:
        opened.work()
    [line] = [mark for mark in view["panels"][1]["marks"] if mark["label"] == "Test error"]
    spans = (line[axis]["$"] for axis in "xy")
    return view, *(np.frombuffer(reply[1])[start : start + size] for start, size in spans)


def test_a_long_curve_is_ready_at_fewer_sizes_and_then_gets_every_p():
    link = "n=70&ridge=1e-3"
    whole = run(link).arrays["test_errors"]
    cache.forget()
    opened = session(link)
    view, sizes, errors = until_ready(opened)
    assert view["is_rough"] and not opened.is_finished()
    assert {1, 70, 400} < set(sizes) and len(sizes) < 100
    assert f"{len(sizes)} of the 400" in view["notes"][-1]
    np.testing.assert_allclose(errors, whole[sizes.astype(int) - 1], rtol=1e-8)
    while not opened.work():
        pass
    view, _, errors = until_ready(opened)
    assert not view["is_rough"] and opened.is_finished()
    np.testing.assert_array_equal(errors, whole)


def test_the_weakest_directions_are_ready_before_every_size_has_one():
    cache.forget()
    opened = session("lab=spectrum&spectrum_view=threshold&p=2000&n=20")
    while (view := drawn(opened))["progress"] is not None:
        opened.work()
    assert view["is_rough"] and "of the 2000" in view["notes"][-1]


def test_many_records_other_features_are_ready_at_four_sizes_with_their_final_readouts():
    link = "lab=risk&risk_view=seeds&n=61&ridge=1e-3"
    cache.forget()
    opened = session(link)
    while (view := drawn(opened))["progress"] is not None:
        opened.work()
    assert view["is_rough"] and "join 4 values" in view["notes"][-1]
    whole = run(link)
    assert len(whole.arrays["sizes"]) == 7 and not np.isnan(whole.arrays["errors_by_seed"]).any()
    assert [float(e["value"]) for e in view["readouts"]] == [e.value for e in whole.readouts]


def test_a_rough_curve_is_not_ready_while_a_pin_is_unknown():
    cache.forget()
    view, sizes, _ = until_ready(session("n=70&pin1=fit&pin1.p=5"))
    assert len(sizes) == 400 and view["compared"]["pins"][0]["readouts"]


def test_after_idle_time_p_crosses_its_whole_range_with_no_wait():
    cache.forget()
    until_ready(opened := session("p=40"))
    while not opened.prepare():
        pass
    for p in (450, 2000, 1000, 400):
        assert drawn(session(f"p={p}"))["progress"] is None


@pytest.mark.parametrize("lab", ["fit", "spectrum", "training", "risk"])
def test_after_idle_time_a_larger_p_needs_no_new_features(lab, monkeypatch):
    cache.forget()
    opened = session(f"lab={lab}&n=12")
    while drawn(opened)["progress"] is not None:
        opened.work()
    while not opened.prepare():
        pass
    monkeypatch.delattr(Features, "matrix")
    assert drawn(session(f"lab={lab}&n=12&p=2000"))["values"]["p"] == "2000"


def test_typed_text_becomes_link_values_and_a_refusal_keeps_the_old_one():
    typed = [{"name": "ridge", "typed": "10^-3"}, {"name": "p", "typed": "many"}]
    reply = drawn(session("#p=12", *typed))
    assert reply["changes"] == {"ridge": "0.001"}
    assert (reply["values"]["p"], reply["values"]["ridge"]) == ("12", "0.001")
    assert reply["refusals"][0].startswith("Features p cannot be “many”")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_refusal_at_a_box_uses_its_label_and_not_the_links_name(language):
    typed = {"name": "alpha", "typed": "0"}
    (refusal,) = drawn(session("#lab=sharpness", typed, language=language))["refusals"]
    assert "α" in refusal and "alpha" not in refusal


def test_a_bad_value_is_explained_unless_it_was_only_carried_over():
    assert list(drawn(session("#p=0&noise=0.3"))["problems"]) == ["p"]
    reply = drawn(session("#p=0&noise=0.3", {"name": "fit", "carried": True}))
    assert (reply["problems"], reply["changes"]) == ({}, {"p": "40"})
    assert reply["values"]["noise"] == "0.3"


def test_arrays_travel_beside_the_json_as_float64():
    encoded, arrays = session("#lab=fit").draw()
    start, length = json.loads(encoded)["panels"][0]["marks"][-1]["x"]["$"]
    times = memoryview(arrays).cast("d")[start : start + length]
    assert (length, times[0], times[-1]) == (40, -1, 1)


def test_a_task_that_was_interrupted_never_passes_for_finished():
    def steps():
        yield 0.0
        raise KeyboardInterrupt

    task = Task([], steps())
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            task.finish()


def test_the_cache_keeps_the_last_used_results_until_something_fails():
    calls = []
    square = cache.cached(keep=2)(lambda x: calls.append(x) or x * x)
    assert [square(x) for x in (1, 2, 1, 3, 1, 2)] == [1, 4, 1, 9, 1, 4]
    assert calls == [1, 2, 3, 2]
    with pytest.raises(KeyboardInterrupt), cache.forgetting_on_failure():
        raise KeyboardInterrupt
    assert (square(2), calls[4:]) == (4, [2])
