"""The network lab: its training against a literal loop, what it keeps, and what it shows."""

import math
import pickle

import numpy as np
import pytest
from scipy.linalg import eigvalsh
from sklearn import datasets

from ddcore import link
from ddcore.app import cache
from ddcore.app.lab import Pointer
from ddcore.fast import backprop, products
from ddcore.labs.network import sweep
from ddcore.labs.network.model import LADDER, Trainer, peak_heights
from ddcore.maths.adam import Adam
from ddcore.page import bridge
from support.native import panel, readouts, run

SMALL = "lab=network&samples=40&widest=8&units=6"


def small_trainer(outputs, weight_decay=0.0):
    rng = np.random.default_rng(outputs)
    x = rng.normal(size=(14, 3))
    y = np.eye(outputs)[rng.integers(outputs, size=14)] if outputs > 1 else rng.normal(size=(14, 1))
    return Trainer(x[:9], y[:9], x[9:], y[9:], weight_decay, 0.03, 0)


@pytest.mark.parametrize("has_blas", [True, False])
@pytest.mark.parametrize("outputs", [1, 2, 4])
@pytest.mark.parametrize("scale", [1, 30])
def test_the_fast_gradient_is_the_readable_one(monkeypatch, has_blas, outputs, scale):
    monkeypatch.setattr(products, "HAS_BLAS", has_blas)
    trainer, rng = small_trainer(outputs), np.random.default_rng(0)
    fast = backprop.Backprop(trainer.train_x, trainer.train_y, 5)
    for _ in range(2):  # nothing is left over in the buffers
        theta = scale * rng.normal(size=len(fast.result)).astype(np.float32)
        network = trainer.network(5, Adam.starting_at(theta))
        _, expected = network.loss_and_gradient(trainer.train_x, trainer.train_y)
        np.testing.assert_allclose(fast.gradient(theta), expected, atol=1e-5 * abs(expected).max())


def literal_loss(theta, x, y, units, weight_decay):
    total, inputs, outputs = 0.0, x.shape[1], y.shape[1]
    second = (inputs + 1) * units
    for row, target in zip(x, y, strict=True):
        hidden = [
            max(0, sum(v * theta[i * units + j] for i, v in enumerate([*row, 1])))
            for j in range(units)
        ]
        f = [
            sum(v * theta[second + j * outputs + k] for j, v in enumerate([*hidden, 1]))
            for k in range(outputs)
        ]
        if outputs == 1:
            total += (f[0] - target[0]) ** 2 / 2
        else:
            total += math.log(sum(map(math.exp, f))) - f[target.argmax()]
    return total / len(x) + weight_decay * sum(each**2 for each in theta) / 2


@pytest.mark.parametrize(("outputs", "weight_decay"), [(3, 0), (3, 0.1), (1, 0.01)])
def test_the_first_adam_steps_match_a_literal_loop(outputs, weight_decay):
    trainer = small_trainer(outputs, weight_decay)
    start = trainer.start(3)
    theta = start.adam.theta.astype(float)
    m, v, h = np.zeros(len(theta)), np.zeros(len(theta)), 1e-6
    for t, ours in enumerate(trainer.train(start, range(1, 6)), 1):
        at, given = theta.copy(), (trainer.train_x, trainer.train_y, 3, weight_decay)
        for k, step in enumerate(h * np.eye(len(theta))):
            g = (literal_loss(at + step, *given) - literal_loss(at - step, *given)) / (2 * h)
            m[k] = 0.9 * m[k] + 0.1 * g
            v[k] = 0.999 * v[k] + 0.001 * g * g
            theta[k] -= 0.03 * (m[k] / (1 - 0.9**t)) / (math.sqrt(v[k] / (1 - 0.999**t)) + 1e-8)
        assert ours.adam.theta.dtype == np.float32
        np.testing.assert_allclose(ours.adam.theta, theta, atol=2e-6)


@pytest.fixture
def steps(monkeypatch):
    """Has an entry for each Adam step that is taken, from an empty cache."""
    cache.forget()
    taken, step = [], Adam.step
    monkeypatch.setattr(Adam, "step", lambda *given: taken.append(1) or step(*given))
    return taken


def test_changing_the_view_trains_nothing_again(steps):
    run(f"{SMALL}&epochs=100")
    assert len(steps) == 4 * 100
    for change in ("epochs=30", "units=2", "widest=4", "network_view=rescale&alpha=9", "lang=ko"):
        run(f"{SMALL}&epochs=100&{change}")
    assert len(steps) == 4 * 100
    run(f"{SMALL}&epochs=150")
    assert len(steps) == 4 * 150


def test_a_result_does_not_depend_on_what_came_before():
    run(f"{SMALL}&epochs=37")
    run(f"{SMALL}&epochs=100&units=7")
    later = run(f"{SMALL}&epochs=61")
    cache.forget()
    fresh = run(f"{SMALL}&epochs=61")
    np.testing.assert_equal(later.arrays, fresh.arrays)
    assert later.readouts[3].value == fresh.readouts[3].value


def test_jobs_done_elsewhere_save_steps_and_change_nothing(steps, monkeypatch):
    monkeypatch.setattr(sweep, "WORTH_SHARING", 0)
    monkeypatch.setattr(sweep, "JOB_WORK", 20_000)
    fragment = f"{SMALL}&epochs=120"
    session = bridge.Session(f'{{"link": "{fragment}", "language": "en", "actions": []}}')
    session.draw()
    task, elsewhere = session.result.tasks[-1], 0
    while not task.done:
        if lent := session.lend():
            before = len(steps)
            answer = bridge.perform(memoryview(lent[0]))
            elsewhere += len(steps) - before
        for _ in range(40):  # the answer comes late
            if not task.done:
                task.advance()
        if lent:
            lent[1](memoryview(answer))
    assert len(steps) - elsewhere <= 3 * 120
    shared = task.value.snapshots[8][120].adam.theta, run(fragment).arrays
    cache.forget()
    state = link.read(fragment)
    alone = state.lab.run(state.values)
    np.testing.assert_equal(
        shared, (alone.tasks[-1].value.snapshots[8][120].adam.theta, alone.arrays)
    )


def test_only_long_work_is_offered_as_a_job():
    def job(fragment):
        cache.forget()
        state = link.read(f"lab=network&{fragment}")
        return state.lab.view(state.values).job()

    assert not job("epochs=50") and not job("widest=0")
    assert len(pickle.dumps(job("").work)) < 500_000


def test_the_chosen_width_comes_first_and_stop_keeps_what_is_done(steps):
    state = link.read(f"{SMALL}&epochs=20")
    seen = []
    while task := (result := state.lab.view(state.values)).unfinished():
        done = result.arrays["sizes"][~np.isnan(result.arrays["test_mistakes_by_size"])].tolist()
        if done not in seen:
            seen.append(done)
        if len(steps) in (12, 50):
            taken = len(steps)
            stopped = run(f"{SMALL}&epochs=20&{result.buttons[0].link}")
            assert len(steps) == taken
            assert stopped.arrays["sizes"].tolist() == (done or [6])
        task.advance()
    assert sorted(sweep.TURNS) == list(LADDER)
    assert seen == [[], [6], [2, 6], [2, 4, 6]]


def test_the_threshold_is_marked_where_the_training_set_is_first_fitted():
    result = run(f"{SMALL}&epochs=300")
    first = result.arrays["sizes"][result.arrays["train_mistakes_by_size"] == 0][0]
    assert panel(result, "by_width").marks[0].at == result.readouts[2].value == first > 2
    assert readouts(f"{SMALL}&epochs=2")["fitted_units"] == math.inf


def test_rescaling_keeps_the_predictions_and_changes_the_hessian():
    fragment = "lab=network&samples=40&units=3&components=2&epochs=50&network_view=rescale"
    plain, result = readouts(fragment), run(f"{fragment}&alpha=30")
    found = {each.name: each.value for each in result.readouts}
    assert found["test_mistakes"] == plain["test_mistakes"] and found["prediction_change"] < 1e-12
    kept = result.tasks[0].value
    network = kept.trainer.network(3, kept.snapshots[3][50].adam).rescaled([30])

    def gradient(step):
        return network.moved(step).loss_and_gradient(kept.trainer.train_x, kept.trainer.train_y)[1]

    hessian = [(gradient(h) - gradient(-h)) / 2e-7 for h in 1e-7 * np.eye(network.theta.size)]
    assert found["top_eigenvalue"] == pytest.approx(eigvalsh(hessian)[-1], rel=1e-3)
    assert found["top_eigenvalue"] > 100 * plain["top_eigenvalue"]


@pytest.mark.parametrize(
    ("change", "key"),
    [("adam_rate=10", "note.diverged"), ("weight_decay=1", "note.constant"), ("", "note.absent")],
)
def test_failed_training_is_said_in_words(change, key):
    assert run(f"lab=network&widest=0&samples=200&epochs=400&{change}").notes[0].key == key


def test_a_click_on_the_map_picks_a_network_that_is_already_trained():
    state = link.read("lab=network")
    picked = state.lab.point(state.values, Pointer("test_map", 0, 110.0, 43.0))
    assert picked == {"units": "96", "epochs": "50"}


def test_only_a_rise_and_a_fall_make_a_peak():
    assert peak_heights(np.array([5.0, 2, 6, 4, 3])).tolist() == [0, 0, 3, 1, 0]
    assert peak_heights(np.array([5.0, 2, 1, 4, 8])).max() == 0
    assert peak_heights(np.array([1.0, 6, 4, 6])).max() == 0


@pytest.mark.parametrize(
    ("name", "readout", "best"),
    [("iris", "mistakes", 0.1), ("wine", "mistakes", 0.15), ("diabetes", "error", 0.75)],
)
def test_a_table_with_a_class_or_a_number(name, readout, best):
    table = table_of(getattr(datasets, f"load_{name}")())
    result = run(f"lab=network&epochs=100&widest=8&label_noise=0&table={table}")
    assert result.arrays[f"test_{readout}_map"].min() < best
    assert result.readouts[0].name == f"test_{readout}"


def table_of(bunch):
    columns = [f"x{k}:{','.join(f'{v:.4g}' for v in each)}" for k, each in enumerate(bunch.data.T)]
    classes = f":{','.join(bunch.target_names)}" if "target_names" in bunch else ""
    target = f"target:{','.join(f'{each:g}' for each in bunch.target)}{classes}"
    return ";".join(["v1", f"rows={len(bunch.data)}", *columns, target])


def test_the_summary_names_a_peak_only_where_there_is_one():
    fragment = "lab=network&samples=300&widest=48"
    for epochs, key in ((500, "summary.peak"), (20, "summary.no_peak"), (0, "summary.no_peak")):
        assert run(f"{fragment}&epochs={epochs}").summary.key == key


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(101, 109))
def test_the_peak_and_its_cures_hold_on_other_seeds(seed):
    """The guide's checks hold the default seeds to the same in every build."""
    fragment = f"lab=network&split_seed={seed}&net_seed={seed}"
    found = readouts(fragment)
    assert found["peak_test"] - found["narrow_test"] > 0.15
    assert found["peak_test"] - found["widest_test"] > 0.08
    assert abs(LADDER.index(found["peak_units"]) - LADDER.index(found["fitted_units"])) <= 1
    cures = ("epochs=50", "weight_decay=0.01", "label_noise=0")
    left = [readouts(f"{fragment}&{cure}")["peak_height"] for cure in cures]
    more = readouts(f"{fragment}&samples=1200")
    print(
        seed,
        [
            round(found[k], 3)
            for k in ("narrow_test", "peak_test", "widest_test", "peak_units", "fitted_units")
        ],
        np.round(left, 3),
        more["peak_units"],
    )
    assert max(left) < 0.04
    assert more["peak_units"] > found["peak_units"]
