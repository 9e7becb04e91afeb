"""Native Python: paths over p and λ against scikit-learn, and a sweep against whole runs."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter
from typing import TypeVar

import numpy as np
from playwright.sync_api import Browser
from sklearn.linear_model import Ridge

import ddcore
from ddcore.app.cache import forget
from ddcore.fast.sweep import Sweep
from ddcore.maths.features import Features
from ddcore.maths.records import draw_noise, synthetic_sample
from tools.bench.row import Row

RIDGES = np.logspace(-8, 1, 50)
LARGEST = 400
T = TypeVar("T")


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    forget()
    start = perf_counter()
    return work(), 1000 * (perf_counter() - start)


def measure(browser: Browser) -> Iterator[Row]:
    yield from _reference_curve()
    yield from _digits_path()
    yield from _sweep()
    yield from _command()


def _command() -> Iterator[Row]:
    with_bytecode = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed package has

    def least(*arguments: str) -> float:
        command = [sys.executable, *arguments]
        run = partial(subprocess.run, command, check=True, capture_output=True, env=with_bytecode)
        return min(_timed(run)[1] for _ in range(4))

    ours = least("-m", "ddcore", "run", "lab=fit")
    yield Row("`ddcore run lab=fit`", ours, "importing NumPy", least("-c", "import numpy"))


def _digits_path() -> Iterator[Row]:
    """Our time includes making the features. Ridge is given them, unless its row says otherwise."""
    pixels, digits = ddcore.load_digits()
    train, test = np.split(np.random.default_rng(0).permutation(len(digits)), [200])
    sizes, ridges = range(50, 2001, 50), np.logspace(-3, 3, 20)
    rows = pixels[train], digits[train], pixels[test], digits[test]
    model = ddcore.FeatureClassifier(scaling="shared")
    path, ours = _timed(lambda: model.path(*rows, p=sizes, ridge=ridges))
    models = {p: ddcore.FeatureClassifier(p, scaling="shared").fit(*rows[:2]) for p in sizes}
    phi, test_phi = (models[sizes[-1]].transform(x) for x in rows[::2])
    y, test_y = (np.eye(10)[labels] for labels in rows[1::2])

    def refit(p: int, ridge: float, solver: str, is_given: bool) -> tuple[float, float]:
        given = phi[:, :p], test_phi[:, :p]
        at_train, at_tests = given if is_given else map(models[p].transform, rows[::2])
        fitted = Ridge(ridge, solver=solver, fit_intercept=False).fit(at_train, y)
        outputs = fitted.predict(at_tests)
        return 10 * np.mean((outputs - test_y) ** 2), np.mean(outputs.argmax(1) != digits[test])

    def refit_all(solver: str, is_given: bool) -> list[list[tuple[float, float]]]:
        return [[refit(p, ridge, solver, is_given) for ridge in ridges] for p in sizes]

    for name, solver, is_given in (
        ("Ridge by SVD", "svd", True),
        ("Ridge by Cholesky", "cholesky", True),
        ("features and Ridge by Cholesky", "cholesky", False),
    ):
        theirs, took = _timed(partial(refit_all, solver, is_given))
        errors, mistakes = np.moveaxis(np.array(theirs), 2, 0)
        np.testing.assert_allclose(path.test_error, errors, rtol=1e-8)
        np.testing.assert_array_equal(path.test_mistakes, mistakes)
        yield Row("`path` on the digits, 40 of p × 20 of λ, equal to 10⁻⁸", ours, name, took, 20)


def _sweep() -> Iterator[Row]:
    counts = range(10, 201, 10)
    rows, ours = _timed(lambda: ddcore.sweep("fit", "test_error", n=counts, progress=False))
    errors, took = _timed(lambda: [ddcore.run("fit", n=n).readouts["test_error"] for n in counts])
    np.testing.assert_array_equal([row["test_error"] for row in rows], errors)
    yield Row("`sweep` over 20 values of n, native", ours, "`run` for each", took, 20)


def _reference_curve() -> Iterator[Row]:
    sample, features = synthetic_sample(40), Features(seed=7)
    y = sample.truth + draw_noise(40, 0.1, 7)
    train, test = features.matrix(sample.t, LARGEST), features.matrix(sample.test_t, LARGEST)

    def refit(p: int, ridge: float) -> float:
        model = Ridge(ridge, solver="svd", fit_intercept=False).fit(train[:, :p], y)
        return float(np.mean((test[:, :p] @ model.coef_ - sample.test_y) ** 2))

    start = perf_counter()
    sweep = Sweep(40, LARGEST, lambda p: (train, test), sample.test_y)
    ours = [sweep.errors(y, ridge).finish().test for ridge in RIDGES]
    between = perf_counter()
    theirs = [[refit(p, ridge) for p in range(1, LARGEST + 1)] for ridge in RIDGES]
    times = 1000 * (between - start), 1000 * (perf_counter() - between)
    np.testing.assert_allclose(ours, theirs, rtol=1e-8)
    yield Row(
        "50 values of λ × 400 of p, native, equal to 10⁻⁸", times[0], "scikit-learn", times[1], 20
    )
