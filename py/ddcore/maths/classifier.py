"""A network with many inputs and outputs and one hidden layer: its loss, gradient and curvature.

Inputs x are records × inputs. Targets y are records × outputs: one-hot classes, or numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from ddcore.arrays import Array
from ddcore.maths.network import Weights


def starting_weights(widths: tuple[int, ...], scale: float, rng: np.random.Generator) -> Array:
    """θ with normal weights of deviation scale/√fan-in, and biases of 0."""
    blocks = []
    for inputs, outputs in pairwise(widths):
        blocks += [rng.normal(0, scale / np.sqrt(inputs), inputs * outputs), np.zeros(outputs)]
    return np.concatenate(blocks)


def log_softmax(outputs: Array) -> Array:
    """The logarithm of each class's probability, pₖ = exp(fₖ) / Σⱼ exp(fⱼ)."""
    shifted = outputs - outputs.max(axis=1, keepdims=True)  # so that exp cannot overflow
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def _over_records(a: Array, b: Array) -> Array:
    """aᵀb. Without BLAS, a sum that runs along memory takes half the time."""
    return np.asfortranarray(a).T @ np.asfortranarray(b)


def _flat(*blocks: Array) -> Array:
    return np.concatenate([block.ravel() for block in blocks])


@dataclass(frozen=True, eq=False)
class Classifier(Weights):
    """f(x) = aW₂ + b₂ with a = φ(xW₁ + b₁), and θ = (W₁, b₁, W₂, b₂).

    `widths` is (inputs, units, outputs). The loss L is the mean over the records of the
    cross-entropy −Σₖ yₖ log pₖ, or of half the squared error ½‖f − y‖².
    `rescaled` keeps the function only if φ is relu.
    """

    activation: Literal["relu", "tanh"] = "relu"
    criterion: Literal["cross_entropy", "squared"] = "cross_entropy"

    def forward(self, x: Array) -> tuple[Array, Array]:
        """The activations a (records × units) and the outputs f (records × outputs)."""
        (w1, b1), (w2, b2) = self.layers()
        sums = x @ w1 + b1
        hidden = np.where(sums > 0, sums, 0) if self.activation == "relu" else np.tanh(sums)
        return hidden, hidden @ w2 + b2

    def predict(self, x: Array) -> Array:
        """The outputs f. The largest in a row names the class."""
        return self.forward(x)[1]

    def _slopes(self, hidden: Array) -> Array:
        """φ′, from the values of φ."""
        return np.where(hidden > 0, 1.0, 0.0) if self.activation == "relu" else 1 - hidden * hidden

    def _loss_and_residual(self, outputs: Array, y: Array) -> tuple[float, Array]:
        """L, and each record's derivative by its outputs: f − y, or p − y."""
        if self.criterion == "squared":
            residual = outputs - y
            return float(np.vdot(residual, residual)) / (2 * len(y)), residual
        log_p = log_softmax(outputs)
        return -float(np.vdot(y, log_p)) / len(y), np.exp(log_p) - y

    def loss(self, x: Array, y: Array) -> float:
        return self._loss_and_residual(self.predict(x), y)[0]

    def loss_and_gradient(self, x: Array, y: Array) -> tuple[float, Array]:
        """Backpropagation: δ₂ = ∂L/∂f, δ₁ = δ₂W₂ᵀ ⊙ φ′, ∂L/∂W₁ = xᵀδ₁ and ∂L/∂W₂ = aᵀδ₂."""
        _, (w2, _) = self.layers()
        hidden, outputs = self.forward(x)
        loss, residual = self._loss_and_residual(outputs, y)
        delta2 = residual / len(x)
        delta1 = (delta2 @ w2.T) * self._slopes(hidden)
        by_w1, by_w2 = _over_records(x, delta1), hidden.T @ delta2
        return loss, _flat(by_w1, delta1.sum(axis=0), by_w2, delta2.sum(axis=0))

    def hessian_product(self, x: Array, y: Array) -> Callable[[Array], Array]:
        """v ↦ Hv, exactly and without forming H (Pearlmutter 1994).

        Hv is how fast the gradient changes as θ moves along v. So differentiate each line of
        backpropagation along v: `d_hidden` is the rate of change of `hidden`, and so on.
        """
        _, (w2, _) = self.layers()
        hidden, outputs = self.forward(x)
        _, residual = self._loss_and_residual(outputs, y)
        delta2, slopes = residual / len(x), self._slopes(hidden)
        probabilities = residual + y
        # φ″ is 0 for relu, and −2φφ′ for tanh.
        bend = -2 * hidden * (delta2 @ w2.T) if self.activation == "tanh" else 0

        def product(v: Array) -> Array:
            (d_w1, d_b1), (d_w2, d_b2) = Weights(self.widths, v).layers()
            d_hidden = (x @ d_w1 + d_b1) * slopes
            d_residual = d_hidden @ w2 + hidden @ d_w2 + d_b2
            if self.criterion == "cross_entropy":  # softmax has the Jacobian diag(p) − ppᵀ
                mean = (probabilities * d_residual).sum(axis=1, keepdims=True)
                d_residual = probabilities * (d_residual - mean)
            d_delta2 = d_residual / len(x)
            d_delta1 = (d_delta2 @ w2.T + delta2 @ d_w2.T) * slopes + bend * d_hidden
            by_w1 = _over_records(x, d_delta1)
            by_w2 = hidden.T @ d_delta2 + d_hidden.T @ delta2
            return _flat(by_w1, d_delta1.sum(axis=0), by_w2, d_delta2.sum(axis=0))

        return product
