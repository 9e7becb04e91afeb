"""Linear fits on random features, as in the labs `fit` and `digits`."""

import math
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ddcore import arguments
from ddcore.algebra import CheckedSpectrum, Features, decompose
from ddcore.app.text import InputError
from ddcore.arguments import text
from ddcore.arrays import Array
from ddcore.estimators.base import Estimator, OneHotClassifier
from ddcore.estimators.path import ErrorPath, errors_of_fits, in_parts
from ddcore.estimators.scaling import learn_scaling
from ddcore.fast.feature_path import fits_by_size
from ddcore.maths.examples import spread_of
from ddcore.maths.precision import is_truncated
from ddcore.maths.random_features import random_layer, relu_features
from ddcore.maths.spectral import gain

_CHECKS: dict[str, Callable[[Any], Any]] = {
    "p": partial(arguments.whole_number, "p", least=1),
    "ridge": partial(arguments.number, "ridge"),
    "steps": partial(arguments.number, "steps", endless=True),
}


class FeatureEstimator(Estimator):
    """Minimises ‖Φw − y‖² + ridge · ‖w‖², with no intercept, through one SVD of Φ."""

    def __init__(
        self,
        p: int = 100,
        *,
        ridge: float = 0.0,
        steps: float = math.inf,
        features: Features | None = None,
        scaling: str = "columns",
        random_state: int = 1,
    ) -> None:
        """The arguments of both feature estimators.

        p             the number of features; a larger p keeps the features of a smaller one
        ridge         λ; with 0, the fit is the one of minimum norm
        steps         of gradient descent from w = 0; by default it runs to the end
        features      None for Φ = relu(XW + b) with random W and b, or `Features` of one input
        scaling       of the inputs: "columns", "shared" (one scale, as for pixels) or "none"
        random_state  the seed of W and b

        After `fit`:
        coef_         the weights, with a row for each output if there are several
        spectrum_     what `decompose` gives for Φ, with its `singular_values_` and `rank_`
        gains_        the gain gᵢ of each direction; `effective_size_` is Σ σᵢgᵢ
        truncated_    whether directions too weak for float64 were left out
        """
        self.p, self.ridge, self.steps = p, ridge, steps
        self.features, self.scaling, self.random_state = features, scaling, random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows = self._training_rows(X)
        p, ridge, steps = (check(getattr(self, name)) for name, check in _CHECKS.items())
        targets = self._learn_targets(y, len(rows))
        self._draw_features(rows, p)
        self.spectrum_: CheckedSpectrum = decompose(self._phi(rows))
        self.singular_values_, self.rank_ = self.spectrum_.sigma, self.spectrum_.rank
        self.gains_ = gain(self.singular_values_, ridge, steps)
        self.effective_size_ = float(self.singular_values_ @ self.gains_)
        self.truncated_ = bool(is_truncated(self.singular_values_, len(rows), p, ridge, steps))
        self.coef_ = self.spectrum_.weights(targets, ridge, steps).T  # outputs × p, or only p
        self._is_fitted = True
        return self

    def transform(self, X: ArrayLike) -> Array:
        """Φ: a row for each row of X, and a column for each feature."""
        self._check_fitted()
        return self._phi(self._new_rows(X))

    def fit_transform(self, X: ArrayLike, y: ArrayLike) -> Array:
        return self.fit(X, y).transform(X)

    def path(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_test: ArrayLike,
        y_test: ArrayLike,
        *,
        p: ArrayLike | None = None,
        ridge: ArrayLike | None = None,
        steps: ArrayLike | None = None,
    ) -> ErrorPath:
        """The errors that `fit(X, y)` would give for every p, ridge and steps that is listed.

        One that is left out is the estimator's own. The estimator is not changed.
        """
        asked = {"p": p, "ridge": ridge, "steps": steps}
        axes = [self._axis(name, given) for name, given in asked.items()]
        sizes, places = np.unique(axes[0].ravel(), return_inverse=True)
        model = copy(self)
        rows = model._training_rows(X)
        targets = model._learn_targets(y, len(rows)).reshape(len(rows), -1)
        model._draw_features(rows, int(sizes[-1]))
        phi, test_phi = model._phi(rows), model._phi(model._new_rows(X_test))
        test_y, test_labels = model._test_targets(y_test, len(test_phi))
        labels = None if test_labels is None else targets.argmax(axis=1)

        ridges, counts = axes[1].ravel(), axes[2].ravel().tolist()
        found = [
            [
                errors_of_fits(fits.at_train, fits.coefficients, targets, labels),
                errors_of_fits(fits.at_tests, fits.coefficients, test_y, test_labels),
            ]
            for fits in fits_by_size(phi, targets, test_phi, sizes.tolist(), ridges, counts)
        ]
        # From [size, train or test, error or mistakes, fit] to the fields of ErrorPath.
        measures = np.array(found)[places].transpose(2, 1, 0, 3)[: 1 if labels is None else 2]
        shape = [axis.size for axis in axes if axis.ndim]
        grids = (grid.reshape(shape) for grid in np.meshgrid(*axes, indexing="ij"))
        return ErrorPath(*grids, *measures.reshape(-1, *shape))

    def _axis(self, name: str, given: object) -> Array:
        """One value of p, ridge or steps, or a list of them. None stands for its own."""
        values = arguments.as_array(name, getattr(self, name) if given is None else given)
        if values.ndim > 1 or not values.size:
            raise InputError(text("no_values", name=name))
        return np.reshape([_CHECKS[name](each) for each in values.ravel().tolist()], values.shape)

    def _draw_features(self, rows: Array, p: int) -> None:
        seed = arguments.whole_number("random_state", self.random_state, 0)
        self._scaled = learn_scaling(rows, self.scaling, by_range=self.features is not None)
        self._features_of: Callable[[Array], Array]
        if self.features is None:
            self._features_of = partial(relu_features, layer=random_layer(rows.shape[1], p, seed))
        elif isinstance(self.features, Features):
            self._features_of = partial(self.features.matrix, p=p)
        else:
            raise arguments.refusal("features", self.features, text("allowed.features"))

    def _phi(self, rows: Array) -> Array:
        return self._features_of(self._scaled(rows))

    def _outputs(self, X: ArrayLike) -> Array:
        self._check_fitted()
        rows, weights = self._new_rows(X), self.coef_.T
        parts = in_parts(len(rows), len(weights))
        return np.concatenate([self._phi(rows[part]) @ weights for part in parts])


class FeatureRegressor(FeatureEstimator):
    """Fits numbers on random features: y is one column, or several."""

    def predict(self, X: ArrayLike) -> Array:
        return self._outputs(X)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R², averaged over the outputs: 1 for a perfect fit, and 0 for guessing the mean."""
        outputs = self.predict(X)
        targets, _ = self._test_targets(y, len(outputs))
        error = np.mean((outputs.reshape(targets.shape) - targets) ** 2, axis=0)
        variance = spread_of(targets) ** 2
        # A constant y has no variance to explain, so any error at all scores 0.
        unexplained = np.divide(error, variance, out=np.sign(error), where=variance > 0)
        return float(1 - unexplained.mean())

    def _learn_targets(self, y: ArrayLike, rows: int) -> Array:
        targets = arguments.finite_array("y", self._given_targets(y, rows))
        self.n_outputs_ = targets.size // rows
        return targets

    def _test_targets(self, y: ArrayLike, rows: int) -> tuple[Array, None]:
        targets = arguments.finite_array("y", self._given_targets(y, rows)).reshape(rows, -1)
        if targets.shape[1] != self.n_outputs_:
            facts = {"given": targets.shape[1], "expected": self.n_outputs_}
            raise InputError(text("other_outputs", **facts))
        return targets, None


class FeatureClassifier(FeatureEstimator, OneHotClassifier):
    """Fits one-hot targets on random features: y is labels or one-hot rows."""
