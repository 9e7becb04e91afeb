"""`maths.random_features.feature_model`, sooner and in slices."""

from collections.abc import Iterator

import numpy as np

from ddcore.app.task import Task
from ddcore.arrays import Array
from ddcore.fast.products import times_transposed
from ddcore.maths.random_features import FeatureModel, random_layer, relu_features
from ddcore.maths.spectral import SMALLEST, Spectrum, decompose, resolution

# ΦΦᵀ squares the condition number. While σ_min² / σ_max² is above this, eight digits remain.
SAFE_FOR_GRAM = 1e-8
PRODUCTS_PER_SLICE = 15_000_000


class _Model(FeatureModel):
    def on_test(self, coefficients: Array) -> Array:
        return times_transposed(self.at_tests, coefficients.T)


def wide_spectrum(phi: Array) -> Spectrum:
    """For p > n: from the eigenvectors of ΦΦᵀ where that is safe. Signs are arbitrary."""
    squares, u = np.linalg.eigh(times_transposed(phi, phi))
    if squares[0] <= max(SAFE_FOR_GRAM * squares[-1], SMALLEST):
        return decompose(phi)
    sigma, u = np.sqrt(squares[::-1]), u[:, ::-1].copy()
    cutoff = float(resolution(sigma[0], *phi.shape))
    return Spectrum(u, sigma, (u / sigma).T @ phi, cutoff, float(sigma[-1] - cutoff))


def start_model(train_x: Array, test_x: Array, p: int, seed: int) -> Task[list[FeatureModel]]:
    """The list is empty until it holds the model."""
    made: list[FeatureModel] = []

    def steps() -> Iterator[float]:
        yield 0.0
        n, inputs = train_x.shape
        layer = random_layer(inputs, p, seed)
        phi = relu_features(train_x, layer)
        spectrum = wide_spectrum(phi) if p > n else decompose(phi)
        at_tests = np.empty((len(test_x), len(spectrum.vt)))
        rows = max(64, PRODUCTS_PER_SLICE // (spectrum.vt.size + layer.size))
        for start in range(0, len(test_x), rows):
            yield start / len(test_x)
            test_phi = relu_features(test_x[start : start + rows], layer)
            at_tests[start : start + rows] = times_transposed(test_phi, spectrum.vt)
        made.append(_Model(layer, spectrum, at_tests))

    return Task(made, steps())
