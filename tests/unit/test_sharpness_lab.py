"""The sharpness lab, checked from the arrays that `ddcore run` prints."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize

from ddcore import link
from ddcore.app import wire
from ddcore.app.figure import Line, Note, Points
from ddcore.app.text import LANGUAGES, say
from ddcore.labs.shared.records import records_of
from ddcore.labs.sharpness import VIEW
from ddcore.labs.sharpness.weights import line_width
from ddcore.page import bridge
from support.native import panel, readouts, run
from support.networks import assert_named, plain_loss, pointed

PUBLIC = """train_loss test_error prediction_change gradient_norm hessian_norm hessian_trace
eps_sharpness eps_sharpness_quadratic adaptive_sharpness"""


def shallow_loss_and_gradient(theta, t, y):
    (w1, b1, w2), b2 = np.split(theta[:-1], 3), theta[-1]
    hidden = np.maximum(np.outer(t, w1) + b1, 0)
    miss, gate = hidden @ w2 + b2 - y, (hidden > 0) * w2
    gradient = np.concatenate([(miss * t) @ gate, miss @ gate, miss @ hidden, [miss.sum()]])
    return np.mean(miss**2), 2 * gradient / len(t)


def weights_of(arrays, depth):
    names = [f"{kind}{layer}" for layer in range(1, depth + 2) for kind in "wb"]
    widths = (1, *(len(arrays[name]) for name in names[1::2]))
    return widths, np.concatenate([arrays[name] for name in names])


@pytest.mark.parametrize(
    ("depth", "alpha", "epsilon"), list(product((1, 2, 3), (1e-3, 0.03, 1, 1e3), (1e-4, 0.01, 1)))
)
def test_the_worst_step_is_in_the_ball_and_beats_both_bounds(depth, alpha, epsilon):
    fragment = f"lab=sharpness&depth={depth}&alpha={alpha}&epsilon={epsilon}&net_seed={depth}"
    arrays, numbers = run(fragment).arrays, readouts(fragment)
    widths, theta = weights_of(arrays, depth)

    def rise(step):
        return plain_loss(widths, theta + step, arrays["t"], arrays["y"])  # L(θ) is 0

    assert np.linalg.norm(arrays["worst_step"]) <= epsilon * (1 + 1e-12)
    assert rise(arrays["worst_step"]) == pytest.approx(numbers["eps_sharpness"], rel=1e-9)
    for sign in (1, -1):
        assert numbers["eps_sharpness"] >= rise(sign * epsilon * arrays["top_direction"]) * (
            1 - 1e-9
        )
    silencing = np.where(np.arange(len(theta)) < 160, -theta, 0)
    if np.linalg.norm(silencing) <= epsilon:
        assert numbers["eps_sharpness"] >= numbers["constant_bound"] >= rise(silencing) * (1 - 1e-9)


@pytest.mark.parametrize(
    ("alpha", "epsilon", "seed"),
    [(1e-3, 0.01, 0), (1e-3, 0.1, 1), (0.01, 0.01, 2), (0.1, 1, 3), (1, 0.01, 4), (1e3, 1, 5)],
)
def test_the_search_is_within_two_percent_of_scipy(alpha, epsilon, seed):
    fragment = f"lab=sharpness&alpha={alpha}&epsilon={epsilon}&net_seed={seed}"
    arrays = run(fragment).arrays
    _, theta = weights_of(arrays, 1)

    def objective(free):
        length = np.linalg.norm(free)
        unit = free / length
        loss, slope = shallow_loss_and_gradient(theta + epsilon * unit, arrays["t"], arrays["y"])
        return -np.log(loss), -epsilon * (slope - unit * (unit @ slope)) / (length * loss)

    starts = [
        *np.random.default_rng(seed).normal(0, 0.1, (20, 241)),
        arrays["worst_step"] / epsilon,
    ]
    ends = [minimize(objective, start, jac=True, method="L-BFGS-B") for start in starts]
    best = np.exp(-min(end.fun for end in ends))
    assert readouts(fragment)["eps_sharpness"] == pytest.approx(best, rel=0.02)


def test_alpha_moves_the_hessian_and_not_the_function():
    before, after = (readouts(f"lab=sharpness&alpha={alpha}") for alpha in (1, 1e-3))
    assert after["train_loss"] < 1e-24
    assert after["gradient_norm"] < 1e-8
    assert 0 < after["prediction_change"] < 1e-12
    assert after["test_error"] == pytest.approx(before["test_error"], rel=1e-10)
    assert after["hessian_norm"] > 1e5 * before["hessian_norm"]
    assert before["eps_sharpness"] == pytest.approx(before["eps_sharpness_quadratic"], rel=1e-3)
    assert (before["constant_bound"], after["constant_bound"] > 0.1) == (0, True)


@pytest.mark.parametrize("tab", ["curvature", "weights", "measures"])
def test_no_change_is_reported_before_alpha_is_moved(tab):
    still, moved = (run(f"lab=sharpness&n=8&sharpness_view={tab}&alpha={a}") for a in (1, 2))
    assert still.summary.key == "summary.start" != moved.summary.key


def test_an_unfinished_search_shows_no_number():
    state = link.read_strictly("lab=sharpness&alpha=0.0123&sharpness_view=ball")
    result = state.lab.view(state.values)
    assert result.unfinished()
    assert [each.name for each in result.readouts if each.value is None] == ["eps_sharpness"]


def test_the_heat_map_scales_block_by_block():
    before, after = (
        panel(run(f"lab=sharpness&sharpness_view=weights&alpha={alpha}"), "hessian").marks[0].values
        for alpha in (1, 10)
    )
    expected = np.kron([[0.01, 1], [1, 100]], np.ones((len(before) // 2,) * 2)) * before
    np.testing.assert_allclose(after, expected, rtol=1e-9, atol=1e-15)  # some sums cancel


@pytest.mark.parametrize(
    "settings", ["alpha=0.02", "depth=2&alpha2=30&n=5", "depth=3&alpha=9&alpha3=0.1"]
)
def test_the_drawing_joins_every_unit_by_a_line_as_wide_as_its_weight(settings):
    result = run(f"lab=sharpness&{settings}")
    marks = panel(result, "network").marks
    heights = [list(mark.y) for mark in marks if isinstance(mark, Points)]
    drawn = {}
    for line in (mark for mark in marks if isinstance(mark, Line) and len(mark.x)):
        ends = np.flatnonzero(np.isnan(line.x))
        for first, last in zip([0, *ends[:-1] + 1], ends - 1, strict=True):
            k = int(line.x[first])
            unit, following = heights[k].index(line.y[first]), heights[k + 1].index(line.y[last])
            drawn[k, unit, following] = line.width
    expected = {}
    widths, _ = weights_of(result.arrays, len(heights) - 2)
    units = [
        np.linspace(0, all_ - 1, len(some)).astype(int)
        for all_, some in zip(widths, heights, strict=True)
    ]
    for k in range(len(widths) - 1):
        weights = result.arrays[f"w{k + 1}"].reshape(widths[k], -1)[np.ix_(units[k], units[k + 1])]
        expected |= {(k, *at): line_width(abs(weight)) for at, weight in np.ndenumerate(weights)}
    assert drawn == pytest.approx(expected)


def test_one_layer_of_the_drawing_swells_as_the_next_shrinks():
    before, after = (panel(run(f"lab=sharpness&alpha={a}"), "network").marks for a in (1, 8))
    for was, now in zip(before, after, strict=True):
        if now.title:
            assert now.width / was.width == pytest.approx(2 if now.x[0] == 0 else 0.5)
    assert [mark.label for mark in after if isinstance(mark, Note)] == ["× 8", "× 0.125"]


@pytest.mark.parametrize(
    ("tab", "name"),
    [("curvature", "orbit"), ("ball", "ball"), ("measures", "measures"), ("damage", "damage")],
)
def test_a_click_anywhere_on_a_chart_against_alpha_sets_alpha(tab, name):
    for x, _, chosen in pointed(f"lab=sharpness&sharpness_view={tab}&n=5", name):
        assert chosen == {"alpha": pytest.approx(x, rel=0.005)}


@pytest.mark.parametrize("tab", VIEW.options)
def test_every_series_has_a_name(tab):
    assert_named(run(f"lab=sharpness&sharpness_view={tab}&n=5"), decorated={"network"})


def test_damage_depends_on_alpha():
    mild, harsh = (readouts(f"lab=sharpness&sharpness_view=damage&alpha={a}") for a in (3, 0.01))
    for name in ("noise_error", "rounding_error"):
        assert mild[name] < 2 * mild["test_error"] < harsh[name] / 10


@pytest.mark.parametrize("tab", VIEW.options)
@pytest.mark.parametrize(
    "settings",
    [
        "",
        "n=5&depth=3&alpha=1e-3&alpha2=1e-3&alpha3=1e-3&epsilon=10&bits=2&weight_noise=1",
        "n=9&depth=3&alpha=1e3&alpha2=1e3&alpha3=1e3&epsilon=1e-6&noise=10&weight_noise=0",
        "data=x:y:1,2,3,4,5,6,7,1e7:5,-3,4,8,-9,7,2,1&depth=3",
        "n=12&curve=step&noise=0&depth=2&moved=3:100",
    ],
)
def test_every_tab_draws_with_the_public_readouts(tab, settings):
    state = link.read_strictly(f"lab=sharpness&sharpness_view={tab}&{settings}")
    for result in (state.lab.view(state.values), state.lab.run(state.values)):
        for language in LANGUAGES:
            wire.encode(bridge.describe(state, result), language)
    shown = {each.name: each.value for each in result.readouts if each.visible}
    assert set(shown) - {"noise_error", "rounding_error"} == set(PUBLIC.split())
    assert "test_error" in list(shown)[:3]
    assert np.isfinite(list(shown.values())).all()


@pytest.mark.parametrize("data", ["nile", "sunspots"])
def test_real_data_gets_a_true_minimum_and_is_tested_on_held_out_rows(data):
    fragment = f"lab=sharpness&data={data}&depth=2&alpha=0.1"
    numbers, (widths, theta) = readouts(fragment), weights_of(run(fragment).arrays, 2)
    sample = records_of(link.read_strictly(fragment).values).sample
    assert numbers["gradient_norm"] < 1e-7
    held_out = plain_loss(widths, theta, sample.test_t, sample.test_y)
    assert numbers["test_error"] == pytest.approx(held_out)


def test_a_gradient_left_by_rounding_is_explained():
    extreme = "depth=3&alpha=1e-3&alpha2=1e-3&alpha3=1e-3"
    assert not run("lab=sharpness").notes
    assert "float64" in say(run(f"lab=sharpness&{extreme}").notes[-1], "en")
