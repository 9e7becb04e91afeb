"""The gradient of a ReLU `Classifier` on one fixed batch, in float32 and with no allocation.

Records run along the last axis, so that every loop inside NumPy is long. A row of ones under the
inputs and under the activations turns each bias into one more weight.
"""

import numpy as np

from ddcore.arrays import Array
from ddcore.fast.products import times


class Backprop:
    """For x (records × inputs) and y (records × outputs). The loss is half the squared error
    if there is one output, and otherwise the cross-entropy."""

    def __init__(self, x: Array, y: Array, units: int) -> None:
        (records, inputs), outputs = x.shape, y.shape[1]
        self.x = np.ones((inputs + 1, records), np.float32)
        self.x[:-1] = x.T
        self.y = np.ascontiguousarray(y.T, np.float32)
        self.hidden = np.ones((units + 1, records), np.float32)
        self.is_active = np.empty((units, records), bool)
        self.slopes, self.delta = np.empty((2, units, records), np.float32)
        self.residual = np.empty((outputs, records), np.float32)
        self.result = np.empty((inputs + 1) * units + (units + 1) * outputs, np.float32)

    def _matrices(self, theta: Array) -> tuple[Array, Array]:
        """θ as the two layers' matrices, each with its biases as the last row."""
        size = len(self.x) * len(self.delta)
        return theta[:size].reshape(len(self.x), -1), theta[size:].reshape(len(self.hidden), -1)

    def gradient(self, theta: Array) -> Array:
        """∇L. The next call writes over it."""
        (w1, w2), (by_w1, by_w2) = self._matrices(theta), self._matrices(self.result)
        sums, residual = self.hidden[:-1], self.residual

        times(w1.T, self.x, sums)
        np.greater(sums, 0, out=self.is_active)
        self.slopes[:] = self.is_active.view(np.uint8)  # from bool, each entry would cost a branch
        sums *= self.slopes  # relu
        times(w2.T, self.hidden, residual)

        if len(residual) > 1:  # softmax
            residual -= residual.max(axis=0)
            np.exp(residual, out=residual)
            residual += 1e-18  # far smaller numbers are subnormal, which is many times slower
            residual /= residual.sum(axis=0)
        residual -= self.y

        times(self.hidden, residual.T, by_w2)
        times(w2[:-1], residual, self.delta)
        self.delta *= self.slopes
        times(self.x, self.delta.T, by_w1)
        self.result /= residual.shape[1]
        self.result += 1e-15  # or the weights of a dead unit would decay into subnormal numbers
        return self.result
