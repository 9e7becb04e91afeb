"""The fast error curves, against one SciPy SVD for each size."""

import math

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given, settings
from hypothesis import strategies as st

from ddcore.app.task import Task
from ddcore.fast import products, sweep
from ddcore.fast.columns import Columns
from ddcore.labs.shared.model import solve
from ddcore.maths import gaussian
from ddcore.maths.directions import directions_of
from ddcore.maths.features import FAMILIES, Features, default_width
from ddcore.maths.precision import is_truncated, reliable_digits
from ddcore.maths.records import draw_noise, synthetic_sample
from ddcore.maths.spectral import decompose, gain
from support.native import readouts, run

families = st.sampled_from(sorted(FAMILIES))


class Problem:
    def __init__(self, n, largest, family="bumps", seed=1, widen=1):
        self.sample = synthetic_sample(n)
        self.features = features = Features(family, widen * default_width(n), seed)
        self.y = self.sample.truth + draw_noise(n, 0.1, seed)
        self.train = features.matrix(self.sample.t, largest)
        self.test = features.matrix(self.sample.test_t, largest)
        self.sweep = sweep.Sweep(n, largest, lambda p: (self.train, self.test), self.sample.test_y)

    def errors(self, ridge, steps):
        if math.isinf(steps):
            return self.sweep.errors(self.y, ridge)
        return self.sweep.errors_after(self.y, ridge, steps)

    def assert_matches_plain_sweep(self, ridge, steps, stride=1):
        curve, compared = self.errors(ridge, steps).finish(), 0
        assert np.isfinite([curve.train, curve.test]).all()
        for p, train, test in list(zip(curve.sizes, curve.train, curve.test, strict=True))[
            ::stride
        ]:
            u, sigma, vt = scipy.linalg.svd(self.train[:, :p], full_matrices=False)
            cutoff = max(max(len(u), p) * 2.0**-52 * sigma[0], 1e-100)
            if np.any((sigma > cutoff / 3) & (sigma < cutoff * 30)):
                continue  # rounding decides this direction
            sigma[sigma <= cutoff] = 0
            coefficients = gain(sigma, ridge, steps) * (self.y @ u)
            # Rounding moves the weakest direction by about eps · σ_max.
            slack = 1e-8 + 1e-14 * self.train.max() * p**0.5 * gain(sigma, ridge).max()
            if ridge:  # and where σ is 0, that much σ has a gain of σ/λ
                slack += 2.0**-52 / (sigma[-1] ** 2 + ridge)
            residual = self.test[:, :p] @ (coefficients @ vt) - self.sample.test_y
            assert test == pytest.approx(np.mean(residual**2), rel=slack), p
            residual = u @ (sigma * coefficients) - self.y
            assert train == pytest.approx(np.mean(residual**2), rel=slack, abs=1e-14), p
            compared += 1
        assert compared
        return curve


@pytest.mark.parametrize("ridge", [0, 1e-13, 1e-9, 1e-3, 1e3])
@pytest.mark.parametrize("steps", [math.inf, 1e13])
def test_the_reference_experiment_at_every_p(ridge, steps):
    curve = Problem(40, 400).assert_matches_plain_sweep(ridge, steps)
    assert curve.sizes.tolist() == list(range(1, 401))


def test_finished_spectra_change_no_digit_of_a_converged_curve():
    prepared, fresh = Problem(40, 400), Problem(40, 400)
    prepared.sweep.spectra().finish()
    for ridge in (0, 1e-3):
        curves = (each.errors(ridge, math.inf).finish().test for each in (prepared, fresh))
        np.testing.assert_array_equal(*curves)


@pytest.mark.parametrize(("family", "widen"), [("fourier", 1), ("relu", 1), ("bumps", 0.3)])
@pytest.mark.parametrize(("ridge", "steps"), [(0, math.inf), (1e-3, math.inf), (0, 100)])
def test_the_sweep_matches_the_labs_own_model(family, widen, ridge, steps):
    problem = Problem(8, 50, family, widen=widen)
    curve = problem.errors(ridge, steps).finish()
    basis = problem.features.matrix
    fits = [solve(problem.sample, problem.y, basis, p, ridge, steps) for p in curve.sizes]
    plain = [fit.train_error for fit in fits], [fit.test_error for fit in fits]
    sure = np.array([reliable_digits(fit.spectrum, ridge, steps) > 7 for fit in fits])
    assert sure.sum() > 30
    found = np.array([curve.train, curve.test])
    np.testing.assert_allclose(found[:, sure], np.array(plain)[:, sure], rtol=1e-6, atol=1e-20)
    for p in curve.sizes[sure]:
        truncated = is_truncated(fits[p - 1].spectrum.sigma, 8, p, ridge, steps)
        assert curve.truncated[p - 1] == truncated


@pytest.mark.parametrize("p", [3, 20, 21, 75])
def test_the_directions_of_one_size_match_those_of_a_plain_svd(p):
    problem = Problem(20, 90, "fourier", widen=0.7)
    spectrum = decompose(problem.train[:, :p])
    plain = directions_of(spectrum, problem.test[:, :p], problem.sample.test_y)
    fast = problem.sweep.at_size(p).finish().at(0)

    def measures(model):
        gains, y = gain(model.sigma, np.array([[1e-6], [0.1]])), problem.y
        return model.train_error(y, gains), model.test_error(y, gains), model.variance(gains)

    np.testing.assert_allclose(measures(fast), measures(plain), rtol=1e-7)


@pytest.mark.parametrize("family", sorted(FAMILIES))
def test_shared_columns_are_the_features_bit_for_bit(family):
    features, t = Features(family), synthetic_sample(9).test_t
    columns = Columns(features, t)
    for p in (3, 40, 7, 441):
        np.testing.assert_array_equal(columns(p), features.matrix(t, p))


@given(
    st.integers(5, 50),
    families,
    st.integers(0, 999),
    st.sampled_from([0.3, 1, 4]),
    st.sampled_from([0, 1e-10, 1e-2]),
    st.sampled_from([math.inf, math.inf, 0, 1, 1e7]),
)
def test_any_family_size_and_width(n, family, seed, widen, ridge, steps):
    Problem(n, 3 * n + 7, family, seed, widen).assert_matches_plain_sweep(ridge, steps)


def test_many_records_keep_every_p_within_the_memory_limit(monkeypatch):
    monkeypatch.setattr(sweep, "SPECTRA_BYTES", 4_000_000)
    problem = Problem(90, 500)
    assert len(problem.assert_matches_plain_sweep(0, math.inf, stride=7).sizes) == 500
    thinned = problem.assert_matches_plain_sweep(0, 1e6).sizes
    assert {1, 90, 500} < set(thinned)
    assert len(thinned) < 30


@pytest.mark.parametrize("widen", [1, 4])
def test_a_curve_is_the_same_after_a_longer_sweep_has_shared_its_blocks(widen):
    shared, alone = Problem(46, 600, widen=widen), Problem(46, 600, widen=widen)
    shared.sweep.spectra(8).finish()
    for problem in (shared, alone):
        problem.sweep = problem.sweep.up_to(100)  # which ends inside a block
    curve = shared.assert_matches_plain_sweep(0, math.inf)
    assert curve.sizes.tolist() == list(range(1, 101))
    np.testing.assert_array_equal(curve.test, alone.errors(0, math.inf).finish().test)


def test_the_product_without_blas_is_the_same_product(monkeypatch):
    monkeypatch.setattr(products, "HAS_BLAS", False)
    a, b = np.random.default_rng(0).normal(size=(2, 150, 7)).mT
    np.testing.assert_allclose(products.times_transposed(a, b[:5]), a @ b[:5].T, atol=1e-12)


def test_tasks_that_share_a_sweep_can_take_turns():
    shared, alone = Problem(12, 90), Problem(12, 90)
    cases = [(0, math.inf), (1e-14, math.inf), (0, 50), (0.1, 9)]
    tasks = [shared.errors(*case) for case in cases]
    while not all(task.done for task in tasks):
        for task in tasks:
            task.advance()
    for task, case in zip(tasks, cases, strict=True):
        np.testing.assert_array_equal(task.value.test, alone.errors(*case).finish().test)


def test_a_task_that_raised_never_counts_as_done():
    task = Task(None, (1 / step for step in (1, 0)))
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            task.finish()


@settings(max_examples=15)
@given(
    st.integers(5, 30), st.integers(1, 60), families, st.sampled_from([0, 1e-3]), st.integers(0, 99)
)
def test_bias_and_variance_add_up_to_the_simulated_mean(n, p, family, ridge, seed):
    problem = Problem(n, p, family, seed)
    inverse = scipy.linalg.pinv(np.vstack([problem.train, ridge**0.5 * np.eye(p)]))[:, :n]
    draws = problem.sample.truth + np.random.default_rng(seed).normal(0, 0.1, (3000, n))
    errors = np.mean((draws @ (problem.test @ inverse).T - problem.sample.test_y) ** 2, axis=1)
    found = readouts(f"lab=risk&n={n}&p={p}&features={family}&feature_seed={seed}&ridge={ridge}")
    margin = 4 * errors.std() / 3000**0.5 + 1e-12
    assert found["bias_squared"] + found["variance"] == pytest.approx(errors.mean(), abs=margin)


def test_the_best_ridge_beats_its_neighbours():
    best = readouts("lab=risk&risk_view=best&p=55")
    errors = [
        readouts(f"lab=risk&p=55&ridge={factor * best['best_ridge']}")["expected_error"]
        for factor in (0.5, 1, 2)
    ]
    assert errors[0] > errors[1] < errors[2]
    assert errors[1] == pytest.approx(best["best_error"])


def test_the_training_curves_and_maps_agree_with_single_fits():
    course, maps = run("lab=training&p=43").arrays, run("lab=training&training_view=maps").arrays
    for at in (0, 37, 150):
        fit = readouts(f"p=43&steps={course['step_grid'][at]}")
        for name in ("test_error", "train_error", "effective_size"):
            assert course[f"{name}s"][at] == pytest.approx(fit[name], 1e-6)
    for row, column in ((0, 0), (15, 30), (9, 60)):
        p = maps["sizes"][column]
        for name, rows in (("steps", "step_rows"), ("ridge", "ridge_rows")):
            error = readouts(f"p={p}&{name}={maps[rows][row]}")["test_error"]
            assert maps[f"{name}_map"][row, column] == pytest.approx(error, 1e-6)


@pytest.mark.parametrize(("n", "p"), [(40, 10), (40, 28), (20, 35), (10, 80)])
def test_gaussian_formulas_match_plain_simulation(n, p):
    rng, ridge = np.random.default_rng(n + p), gaussian.best_ridge(p, 0.5, 0.2)
    beta, inputs = np.full(p, 0.5 / p**0.5), rng.standard_normal((1500, n, p))
    y = (inputs @ beta + rng.normal(0, 0.2, (1500, n)))[..., None]
    fits = (
        np.linalg.pinv(inputs) @ y,
        np.linalg.solve(inputs.mT @ inputs + ridge * np.eye(p), inputs.mT @ y),
    )
    plain, tuned = (np.mean(np.sum((fit[..., 0] - beta) ** 2, axis=1)) for fit in fits)
    assert gaussian.minimum_norm_error(n, p, 0.5, 0.2) == pytest.approx(plain, 0.04)
    assert gaussian.best_ridge_error(n, p, 0.5, 0.2) == pytest.approx(tuned, 0.07)
    rows = [gaussian.one_trial(n, p, rng) for _ in range(1500)]
    trials = gaussian.Trials(*map(np.array, zip(*rows, strict=True)))
    assert trials.mean_error(0.5, 0.2, 0) == pytest.approx(plain, 0.06)
    assert trials.mean_error(0.5, 0.2, ridge) == pytest.approx(tuned, 0.06)


def test_more_data_hurts_only_without_the_best_ridge():
    n = np.arange(1, 200)
    assert np.any(np.diff(gaussian.minimum_norm_error(n[:45], 50, 0.25, 0.1)) > 0)
    assert np.all(np.diff(gaussian.best_ridge_error(n, 50, 0.25, 0.1)) < 0)
