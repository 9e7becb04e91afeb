"""The trained network of the lab `network`, with its rescaling and its sharpness."""

from copy import copy
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ddcore import arguments
from ddcore.app.text import InputError, excerpt
from ddcore.arguments import text
from ddcore.arrays import Array
from ddcore.estimators.base import OneHotClassifier
from ddcore.estimators.path import in_parts
from ddcore.estimators.scaling import learn_scaling
from ddcore.labs.network.model import Trainer
from ddcore.maths.classifier import log_softmax
from ddcore.maths.lanczos import top_eigenpair


class NetworkClassifier(OneHotClassifier):
    """One hidden ReLU layer, trained on the cross-entropy by Adam, with all the rows in each step.

    units          the width of the hidden layer
    epochs         the number of steps
    weight_decay   adds weight_decay · ‖θ‖²/2 to the loss
    learning_rate  Adam's
    scaling        of the inputs: "columns", "shared" (one scale for all, as for pixels) or "none"
    random_state   the seed of the starting weights

    After `fit`: `classes_`, `coefs_` and `intercepts_` (a list each, by layer), and the
    training `loss_`.
    """

    def __init__(
        self,
        units: int = 96,
        *,
        epochs: int = 1500,
        weight_decay: float = 0.0,
        learning_rate: float = 0.03,
        scaling: str = "columns",
        random_state: int = 0,
    ) -> None:
        self.units, self.epochs, self.weight_decay = units, epochs, weight_decay
        self.learning_rate, self.scaling, self.random_state = learning_rate, scaling, random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows = self._training_rows(X)
        units = arguments.whole_number("units", self.units, 1)
        epochs = arguments.whole_number("epochs", self.epochs, 0)
        decay = arguments.number("weight_decay", self.weight_decay)
        rate = arguments.number("learning_rate", self.learning_rate, zero=False)
        seed = arguments.whole_number("random_state", self.random_state, 0)
        targets = self._learn_targets(y, len(rows))
        self._scaled = learn_scaling(rows, self.scaling)
        x = self._scaled(rows)
        trainer = Trainer(x, targets, x, targets, decay, rate, seed)
        try:
            with np.errstate(over="raise", invalid="raise"):
                adam = next(islice(trainer.steps(trainer.start(units)), epochs, None))
        except FloatingPointError:
            raise InputError(text("overflow")) from None
        self._network = trainer.network(units, adam)
        self.loss_ = self._network.loss(x, targets)  # without the weight decay
        self._is_fitted = True
        return self

    @property
    def coefs_(self) -> list[Array]:
        return [weights for weights, _ in self._network.layers()]

    @property
    def intercepts_(self) -> list[Array]:
        return [biases[0] for _, biases in self._network.layers()]

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each of `classes_`."""
        return np.exp(log_softmax(self._outputs(X)))

    def rescaled(self, alpha: float) -> Self:
        """A copy under T_α: the first layer times α, and the second's weights over α.

        It makes the same predictions, and has another Hessian (Dinh et al. 2017).
        """
        self._check_fitted()
        other = copy(self)
        other._network = self._network.rescaled([arguments.number("alpha", alpha, zero=False)])
        return other

    def sharpness(self, X: ArrayLike, y: ArrayLike, *, adaptive: bool = False) -> float:
        """The top eigenvalue of the Hessian H of the mean cross-entropy on these rows.

        With `adaptive`, that of diag|θ| H diag|θ|, which no rescaling changes.
        """
        self._check_fitted()
        x, theta = self._scaled(self._new_rows(X)), self._network.theta
        labels = self._labels(y, len(x))
        numbers = self._class_numbers(labels)
        if numbers.min() < 0:
            raise InputError(text("unseen_label", given=excerpt(str(labels[numbers.argmin()]))))
        product = self._network.hessian_product(x, self._one_hot(numbers))
        sizes = np.abs(theta) if adaptive else 1.0
        start = np.random.default_rng(0).normal(size=len(theta))
        return top_eigenpair(lambda v: sizes * product(sizes * v), start, tolerance=1e-6)[0]

    def _outputs(self, X: ArrayLike) -> Array:
        self._check_fitted()
        x = self._scaled(self._new_rows(X))
        parts = in_parts(len(x), self._network.widths[1])
        return np.concatenate([self._network.predict(x[part]) for part in parts])
