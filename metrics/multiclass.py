"""The confusion matrix of any number of classes."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metrics import _checks
from metrics._arithmetic import Floats, mean_of_defined, ratio
from metrics.binary import ConfusionMatrix, Counted, ExpectedMatrix
from metrics.means import harmonic_mean


@dataclass(frozen=True, eq=False)
class Margins:
    """All that the averaged measures need of a matrix: its diagonal and its two totals.

    With `has_no_class`, the last row and column stand for none of the classes, such as no answer
    or a detector's background. Its errors count against the others, but it has no F1 to average.
    """

    correct: Floats
    actual: Floats
    predicted: Floats
    has_no_class: bool = False

    @property
    def total(self) -> float:
        """All cases."""
        return float(self.actual.sum())

    @cached_property
    def per_class(self) -> ExpectedMatrix[Floats]:
        """Each class against the rest: `per_class.f1` holds one F1 a class."""
        tp, fn, fp = self.correct, self.actual - self.correct, self.predicted - self.correct
        return ExpectedMatrix(tp=tp, fn=fn, fp=fp, tn=np.maximum(self.total - tp - fn - fp, 0))

    @property
    def averaged(self) -> NDArray[np.bool_]:
        """Which classes a macro mean is over: those in the truth or the predictions."""
        occurs = self.actual + self.predicted > 0
        if self.has_no_class:
            occurs[-1] = False
        return occurs

    @property
    def accuracy(self) -> float:
        """The share of cases that the model gets right."""
        return float(ratio(self.correct.sum(), self.total))

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that occur in the truth."""
        return float(mean_of_defined(*self.per_class.recall.tolist()))

    @property
    def macro_f1(self) -> float:
        """The mean F1 of the classes that occur in the truth or the predictions."""
        f1 = self.per_class.f1[self.averaged].tolist()
        return float(ratio(math.fsum(f1), len(f1)))

    @property
    def micro_f1(self) -> float:
        """The F1 of all classes' counts pooled. With one label a case it equals accuracy."""
        tp, fn, fp = self.per_class.tp.sum(), self.per_class.fn.sum(), self.per_class.fp.sum()
        return ExpectedMatrix(tp=float(tp), fn=float(fn), fp=float(fp), tn=0.0).f1

    @property
    def weighted_f1(self) -> float:
        """Each class's F1, weighted by its share of the cases."""
        return float(ratio(np.nansum(self.actual * self.per_class.f1), self.total))

    @property
    def weighted_precision(self) -> float:
        """Precision weighted likewise; undefined if a class with cases is never predicted."""
        has_cases = self.actual > 0
        return float(ratio(np.sum((self.actual * self.per_class.precision)[has_cases]), self.total))

    @property
    def weighted_recall(self) -> float:
        """Recall weighted likewise, which always comes to accuracy."""
        return self.accuracy

    @property
    def macro_precision(self) -> float:
        """The mean precision; undefined if a class that occurs is never predicted."""
        return self._mean_over_occurring(self.per_class.precision)

    @property
    def macro_recall(self) -> float:
        """The mean recall; undefined if a class is predicted that is never the truth."""
        return self._mean_over_occurring(self.per_class.recall)

    @property
    def f1_of_macro_means(self) -> float:
        """The other formula called macro-F1: the harmonic mean of macro precision and recall."""
        return harmonic_mean(self.macro_precision, self.macro_recall)

    @property
    def mcc(self) -> float:
        """The Matthews correlation between truth and prediction."""
        spread = self._unlike(self.actual, self.actual) * self._unlike(
            self.predicted, self.predicted
        )
        return float(ratio(self._covariance, spread**0.5))

    @property
    def kappa(self) -> float:
        """Cohen's kappa: accuracy rescaled so that chance agreement is 0."""
        return float(ratio(self._covariance, self._unlike(self.actual, self.predicted)))

    @property
    def _covariance(self) -> float:
        each = self.per_class
        return float(np.sum(each.tp * each.tn - each.fp * each.fn))

    def _unlike(self, first: Floats, second: Floats) -> float:
        """The pairs, one from each tally, whose classes differ."""
        return float(np.sum(first * (second.sum() - second)))

    def _mean_over_occurring(self, values: Floats) -> float:
        occurring = values[self.averaged]
        return float(ratio(occurring.sum(), len(occurring)))


class MulticlassMatrix(Margins):
    """Counted cases, with the truth in rows and the prediction in columns.

    >>> matrix = MulticlassMatrix.from_labels(list("aaabbc"), list("aaabbb"))
    >>> round(matrix.macro_f1, 3), matrix.one_vs_rest("c").recall
    (0.6, 0.0)
    """

    def __init__(
        self,
        counts: ArrayLike,
        classes: Sequence[Hashable] | None = None,
        *,
        has_no_class: bool = False,
    ) -> None:
        cells = self._checked(counts)
        if cells.ndim != 2 or cells.shape[0] != cells.shape[1] or cells.size == 0:
            raise ValueError(f"counts must be a square table, but has shape {cells.shape}")
        names = tuple(range(len(cells)) if classes is None else classes)
        if len(set(names)) != len(names) or len(names) != len(cells):
            raise ValueError(f"{len(cells)} different class names are needed, not {names}")
        cells.flags.writeable = False
        self.counts, self.classes = cells, names
        actual, predicted = cells.sum(axis=1) * 1.0, cells.sum(axis=0) * 1.0
        super().__init__(cells.diagonal() * 1.0, actual, predicted, has_no_class)

    @staticmethod
    def _checked(counts: ArrayLike) -> NDArray[Any]:
        return _checks.whole_counts("counts", counts)

    @staticmethod
    def _two_by_two(**cells: Any) -> Counted:
        return ConfusionMatrix(**cells)

    @classmethod
    def from_labels(
        cls, y_true: ArrayLike, y_pred: ArrayLike, *, classes: Sequence[Hashable] | None = None
    ) -> Self:
        """Count the cases. Classes are the sorted labels unless they are given."""
        truth, said = _checks.label_pairs(y_true, y_pred)
        names = sorted_classes(truth, said) if classes is None else list(classes)
        size = len(names)
        cell = class_indices("y_true", truth, names) * size + class_indices("y_pred", said, names)
        return cls(np.bincount(cell, minlength=size**2).reshape(size, size), names)

    def one_vs_rest(self, positive: Hashable) -> Counted:
        """The 2×2 matrix in which one class is positive and all others are negative."""
        if positive not in self.classes:
            raise ValueError(f"{positive!r} is not one of the classes {self.classes}")
        each, at = self.per_class, self.classes.index(positive)
        return self._two_by_two(tp=each.tp[at], fn=each.fn[at], fp=each.fp[at], tn=each.tn[at])

    def reweighted(self, shares: ArrayLike) -> Margins:
        """The measures to expect if the classes came in these shares and the model stayed."""
        wanted = np.asarray(shares, dtype=float)
        _checks.amounts("shares", wanted)
        if wanted.shape != self.actual.shape or not wanted.any():
            raise ValueError("shares must hold one number a class, not all of them 0")
        if np.any((wanted > 0) & (self.actual == 0)):
            raise ValueError("a class without cases cannot be given a share")
        weights = np.nan_to_num(ratio(wanted / wanted.sum() * self.total, self.actual))
        cells = self.counts * weights[:, None]
        return Margins(cells.diagonal(), cells.sum(axis=1), cells.sum(axis=0), self.has_no_class)

    def __repr__(self) -> str:
        return f"MulticlassMatrix({self.counts.tolist()}, classes={self.classes})"


def sorted_classes(*columns: NDArray[Any]) -> list[Hashable]:
    """The labels that occur, in order."""
    try:
        return sorted({label for column in columns for label in np.unique(column).tolist()})
    except TypeError:
        raise ValueError("labels mix text and numbers: spell each class one way") from None


def class_indices(name: str, column: NDArray[Any], classes: list[Hashable]) -> NDArray[np.intp]:
    """Each label's place among the classes."""
    found = sorted_classes(column)
    places = {label: place for place, label in enumerate(classes)}
    if unknown := [label for label in found if label not in places]:
        raise ValueError(f"{name} holds {unknown[0]!r}, which is not one of the classes")
    return np.array([places[label] for label in found], dtype=np.intp).take(
        np.searchsorted(np.array(found, column.dtype), column)
    )
