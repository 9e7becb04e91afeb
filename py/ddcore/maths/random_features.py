"""Random ReLU features of many inputs: a network whose first layer is never trained.

Rahimi and Recht (2008), Weighted sums of random kitchen sinks. Each output is fitted by the gain
formula of `spectral`, and all outputs share one SVD.
"""

from dataclasses import dataclass

import numpy as np

from ddcore.arrays import Array
from ddcore.maths.spectral import Spectrum, decompose, without_tiny


def random_layer(inputs: int, p: int, seed: int) -> Array:
    """(p, inputs + 1): each feature's W and then its b, normal over √inputs. It is nested in p."""
    return np.random.default_rng(seed).standard_normal((p, inputs + 1)) / np.sqrt(inputs)


def relu_features(x: Array, layer: Array) -> Array:
    """Φ = relu(XW + b): a row for each row of x, and a column for each feature."""
    sums = x @ layer[:, :-1].T
    sums += layer[:, -1]
    return np.where(sums > 0, sums, 0)


@dataclass(frozen=True, eq=False)
class FeatureModel:
    """p features on n training rows and m test rows, along their r = min(n, p) directions."""

    layer: Array
    spectrum: Spectrum
    at_tests: Array  # m × r: Φ_test V

    def coefficients(self, y: Array, gains: Array) -> Array:
        """(r, outputs): gᵢ (uᵢ·y) for each column of y. The weights are V times these."""
        return gains[:, None] * (self.spectrum.u.T @ y)

    def on_train(self, coefficients: Array) -> Array:
        """Through U, not Φw, whose huge weights would leave their rounding in the outputs."""
        return without_tiny(self.spectrum.u @ (self.spectrum.sigma[:, None] * coefficients), 1)

    def on_test(self, coefficients: Array) -> Array:
        return self.at_tests @ coefficients

    def on_new(self, x: Array, coefficients: Array) -> Array:
        return relu_features(x, self.layer) @ self.spectrum.vt.T @ coefficients


def feature_model(train_x: Array, test_x: Array, p: int, seed: int) -> FeatureModel:
    layer = random_layer(train_x.shape[1], p, seed)
    spectrum = decompose(relu_features(train_x, layer))
    return FeatureModel(layer, spectrum, relu_features(test_x, layer) @ spectrum.vt.T)
