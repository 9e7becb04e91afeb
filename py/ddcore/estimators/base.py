"""What scikit-learn expects of every estimator and of every classifier."""

import inspect
import sys
import warnings
from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ddcore import arguments
from ddcore.app.text import InputError, excerpt, say
from ddcore.arguments import text
from ddcore.arrays import Array
from ddcore.maths.examples import mistakes


def _also_sklearns(name: str, own: type[Exception]) -> Any:
    """Whoever catches scikit-learn's class of this name has imported it, and catches this too."""
    theirs = sys.modules.get("sklearn.exceptions")
    return type(name, (getattr(theirs, name), own), {}) if theirs else own


def _column_names(X: object) -> list[str] | None:
    names = list(getattr(X, "columns", ()))
    return names if names and all(isinstance(name, str) for name in names) else None


class Estimator(ABC):
    """The arguments of `__init__` are kept as they are, and checked by `fit`.

    Whatever `fit` finds has a name that ends in an underscore.
    """

    _is_fitted = False

    @abstractmethod
    def _learn_targets(self, y: ArrayLike, rows: int) -> Array:
        """What the outputs are fitted to."""

    @abstractmethod
    def _test_targets(self, y: ArrayLike, rows: int) -> tuple[Array, Array | None]:
        """The same for other rows, as rows × outputs; and the numbers of their classes, if any."""

    @abstractmethod
    def _outputs(self, X: ArrayLike) -> Array:
        """A value, or a row of them, for each row of X."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        arguments.check_names(type(self).__name__, params, self.get_params())
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = (
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(defaults[name].default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this."""
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags, TransformerTags

        classifies = isinstance(self, OneHotClassifier)
        return Tags(
            estimator_type="classifier" if classifies else "regressor",
            target_tags=TargetTags(required=True, multi_output=not classifies),
            transformer_tags=TransformerTags() if hasattr(self, "transform") else None,
            classifier_tags=ClassifierTags() if classifies else None,
            regressor_tags=None if classifies else RegressorTags(),
        )

    def __sklearn_is_fitted__(self) -> bool:
        return self._is_fitted

    def _check_fitted(self) -> None:
        if not self._is_fitted:
            error = _also_sklearns("NotFittedError", InputError)
            raise error(text("not_fitted", estimator=type(self).__name__))

    def _training_rows(self, X: ArrayLike) -> Array:
        """Starts a fit. If that fails halfway, the estimator is left unfitted."""
        self._is_fitted = False
        rows = arguments.finite_matrix("X", X)
        self.n_features_in_ = rows.shape[1]
        vars(self).pop("feature_names_in_", None)
        if names := _column_names(X):
            self.feature_names_in_ = np.array(names, object)
        return rows

    def _new_rows(self, X: ArrayLike) -> Array:
        """Rows with the columns of the training rows."""
        rows, names = arguments.finite_matrix("X", X), _column_names(X)
        if rows.shape[1] != self.n_features_in_:
            facts = {"given": rows.shape[1], "expected": self.n_features_in_}
            raise InputError(text("other_columns", estimator=type(self).__name__, **facts))
        if names and hasattr(self, "feature_names_in_"):
            for given, expected in zip(names, self.feature_names_in_, strict=True):
                if given != expected:
                    differing = {"given": excerpt(given), "expected": excerpt(expected)}
                    raise InputError(text("other_names", **differing))
        return rows

    def _given_targets(self, y: ArrayLike | None, rows: int) -> Array:
        if y is None:
            raise InputError(text("no_targets", estimator=type(self).__name__))
        targets = arguments.as_array("y", y)
        arguments.check_targets(targets, rows)
        return targets


class OneHotClassifier(Estimator):
    """It has an output for each of `classes_`, and the largest output is its answer."""

    def predict(self, X: ArrayLike) -> Array:
        largest = self._outputs(X).argmax(axis=1)
        return self.classes_[largest]

    def decision_function(self, X: ArrayLike) -> Array:
        """The outputs. For two classes, how far the second exceeds the first."""
        outputs = self._outputs(X)
        return outputs[:, 1] - outputs[:, 0] if len(self.classes_) == 2 else outputs

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that are classified correctly."""
        outputs = self._outputs(X)
        return 1 - mistakes(outputs, self._class_numbers(self._labels(y, len(outputs))))

    def _labels(self, y: ArrayLike | None, rows: int) -> Array:
        """One label a row. A one-hot row stands for the number of its column."""
        labels = self._given_targets(y, rows)
        if labels.shape == (rows, 1):
            category = _also_sklearns("DataConversionWarning", UserWarning)
            warnings.warn(say(text("column_of_labels"), "en"), category, stacklevel=4)
            labels = labels[:, 0]
        if labels.ndim == 2:
            marks = arguments.finite_array("y", labels)
            if not (np.isin(marks, (0, 1)).all() and (marks.sum(axis=1) == 1).all()):
                raise InputError(text("not_one_hot"))
            return marks.argmax(axis=1)
        if labels.dtype.kind == "O":  # as a data frame gives text, and gaps in it
            is_text = [isinstance(label, str) for label in labels]
            if all(is_text):
                return labels
            if any(is_text):
                raise InputError(text("mixed_labels", row=is_text.index(False)))
        if labels.dtype.kind in "fcO" and (arguments.finite_array("y", labels) % 1).any():
            raise InputError(text("continuous_labels"))
        return labels

    def _learn_targets(self, y: ArrayLike, rows: int) -> Array:
        """Sets `classes_`, and gives the one-hot targets."""
        labels = self._labels(y, rows)
        self.classes_: Array = np.unique(labels)
        if len(self.classes_) == 1:
            raise InputError(text("one_class"))
        return self._one_hot(self._class_numbers(labels))

    def _test_targets(self, y: ArrayLike, rows: int) -> tuple[Array, Array]:
        numbers = self._class_numbers(self._labels(y, rows))
        return self._one_hot(numbers), numbers

    def _class_numbers(self, labels: Array) -> Array:
        """Each label's place in `classes_`, or −1 if no training row had it."""
        places = {label: place for place, label in enumerate(self.classes_.tolist())}
        numbers = np.array([places.get(label, -1) for label in labels.tolist()])
        if isinstance(labels[0], str) != isinstance(self.classes_[0], str):
            facts = {"given": excerpt(str(labels[0])), "known": excerpt(str(self.classes_))}
            raise InputError(text("other_labels", **facts))
        return numbers

    def _one_hot(self, numbers: Array) -> Array:
        return (numbers[:, None] == np.arange(len(self.classes_))).astype(float)
