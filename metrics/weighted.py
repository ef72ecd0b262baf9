"""Cases with sample weights. Each cell holds a sum of weights, as in scikit-learn.

A few heavy cases say less than their weight suggests. So intervals rest on the *effective*
number of cases, (Σw)² / Σw², and the *unit* is what one effective case weighs, Σw² / Σw.
"""

import math
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metrics import _checks
from metrics._arithmetic import Integers, ratio, zero_if_undefined
from metrics.binary import ExpectedMatrix
from metrics.multiclass import MulticlassMatrix
from metrics.ranking import Ranking, SortedScores

Floats = NDArray[np.float64]


class Weights(NamedTuple):
    """Each row's weight and its square, rounded so that every sum of them is exact.

    The order of the rows then changes nothing, and an empty cell found by subtraction is 0.
    """

    own: Floats
    squares: Floats

    @classmethod
    def of(cls, weights: Floats) -> Self:
        _checks.amounts("weights", weights)
        if not 1e-30 < weights.max() < 1e30:  # Their products would not fit a float.
            weights = weights / weights.max()
        own = _summable(weights)
        return cls(own, _summable(own**2))

    def units(self, truth: NDArray[np.integer[Any]], classes: int) -> Floats:
        """The unit of each class. One without cases gets that of all the cases."""
        sums, squares = (np.bincount(truth, each, classes) * 1.0 for each in self)
        return np.where(sums > 0, ratio(squares, sums), squares.sum() / sums.sum())


def _summable(values: Floats) -> Floats:
    """The values, rounded up to the last binary digit that their total can hold."""
    digit = math.ulp(2 * math.fsum(values))
    return np.asarray(np.ceil(values / digit) * digit)


class WeightedMatrix(MulticlassMatrix):
    """Sums of weights, with the truth in rows and the prediction in columns."""

    @staticmethod
    def _checked(counts: ArrayLike) -> Floats:
        cells = np.array(counts, dtype=float)
        _checks.amounts("weights", cells)
        return cells

    @staticmethod
    def _two_by_two(**cells: float) -> ExpectedMatrix[float]:
        return ExpectedMatrix(**cells)


class WeightedRanking(Ranking):
    """A ranking in which each row counts by its weight."""

    def __init__(self, truth: NDArray[np.bool_], scores: Floats, weights: Weights) -> None:
        order = np.argsort(scores)  # Each of the sorts below is quick on rows in order.
        truth, scores, squares = truth[order], scores[order], weights.squares[order]
        self._sort(truth, scores, weights.own[order])
        self._positive_squares = SortedScores(scores[truth], squares[truth])
        self._negative_squares = SortedScores(scores[~truth], squares[~truth])

    def at(self, threshold: float) -> ExpectedMatrix[float]:
        return ExpectedMatrix(**self._cells(threshold))

    @property
    def effective_sizes(self) -> tuple[float, float]:
        return (
            zero_if_undefined(ratio(self.positives**2, self._positive_squares.size)),
            zero_if_undefined(ratio(self.negatives**2, self._negative_squares.size)),
        )

    def cases_between(self, edges: NDArray[np.floating[Any]]) -> tuple[Integers, Integers]:
        """The effective cases in each band, as whole numbers."""
        positives, negatives = self.between(edges)
        return (
            effective_cases(positives, np.diff(self._positive_squares.below(edges))),
            effective_cases(negatives, np.diff(self._negative_squares.below(edges))),
        )


def effective_cases(weights: Floats, squares: Floats) -> Integers:
    cases = np.rint(zero_if_undefined(ratio(weights**2, squares)))
    return np.where(weights > 0, np.maximum(cases, 1), 0).astype(np.int64)
