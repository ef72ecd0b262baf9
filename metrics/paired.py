"""The gap between two models that were judged on the same cases, and its 95% interval.

A case's *influence* is how far one more case like it would move a measure. The variance of a gap
is the sum of the squared differences between the two models' influences, so a case on which they
agree adds almost nothing. This is the delta method; for ROC-AUC it is DeLong's.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics._arithmetic import Floats, ratio, zero_if_undefined
from metrics.covering import precision_cases
from metrics.intervals import Interval, Z
from metrics.multiclass import Margins
from metrics.ranking import Ranking

# Without these, two models that happen to differ on few cases would get too narrow an interval.
IMAGINED_DISAGREEMENTS = 2
# Likewise for an area: how far one unseen case of a class might move the gap, squared.
UNSEEN_CASE = {"roc_auc": 1 / 8, "average_precision": 1 / 2}


class Gap(NamedTuple):
    """One model's value less another's. The standard error is NaN where it is unknown."""

    difference: float
    standard_error: float

    @property
    def interval(self) -> Interval:
        reach = Z * self.standard_error
        return Interval(self.difference - reach, self.difference + reach)

    @property
    def p_value(self) -> float:
        """How often equal models would lie this far apart, in either direction."""
        if self.standard_error == 0:  # there is no spread to judge a difference by
            return 1.0 if self.difference == 0 else math.nan
        return math.erfc(abs(self.difference) / self.standard_error / math.sqrt(2))


def label_influence(matrix: Margins, measure: str, positive: int = 0) -> Floats:
    """The influence of a case in each cell of the matrix, with the truth in rows."""
    by_correct, by_actual, by_predicted = map(zero_if_undefined, _slopes(matrix, measure, positive))
    influence: Floats = np.diag(by_correct) + by_actual[:, None] + by_predicted
    return influence


def _slopes(matrix: Margins, measure: str, positive: int) -> tuple[Floats, Floats, Floats]:
    """A measure's derivatives by each class's correct, actual and predicted cases."""
    correct, actual, predicted = matrix.correct, matrix.actual, matrix.predicted
    total, ones = matrix.total, np.ones(len(actual))
    chosen = np.eye(1, len(actual), positive)[0]
    match measure:
        case "accuracy" | "micro_f1":
            return ones / total, -ones * matrix.accuracy / total, 0 * ones
        case "recall" | "balanced_accuracy":
            weights = chosen if measure == "recall" else ones / np.count_nonzero(actual)
            return ratio(weights, actual), -ratio(weights * correct, actual**2), 0 * ones
        case "precision":
            return ratio(chosen, predicted), 0 * ones, -ratio(chosen * correct, predicted**2)
        case "f1" | "dice" | "macro_f1" | "weighted_f1":
            both = actual + predicted
            f1 = zero_if_undefined(ratio(2 * correct, both))
            by_class = {
                "macro_f1": matrix.averaged / matrix.averaged.sum(),
                "weighted_f1": actual / total,
            }
            slope = zero_if_undefined(ratio(by_class.get(measure, chosen), both))
            by_weight = (f1 - f1 @ actual / total) / total if measure == "weighted_f1" else 0
            return 2 * slope, by_weight - f1 * slope, -f1 * slope
        case "specificity":
            negatives = total - actual[positive]
            slope, errors = ratio(chosen, negatives), predicted[positive] - correct[positive]
            return slope, ratio((1 - chosen) * errors, negatives**2), -slope
        case "npv":
            cleared = total - predicted[positive]
            slope, errors = ratio(chosen, cleared), actual[positive] - correct[positive]
            return slope, -slope, ratio((1 - chosen) * errors, cleared**2)
        case "kappa" | "mcc":
            # Both are (total × correct − actual · predicted) over a measure of spread.
            by_actual, by_predicted = correct.sum() - predicted, -actual
            not_actual, not_predicted = total - actual, total - predicted
            covariance = total * correct.sum() - actual @ predicted
            if measure == "kappa":
                spread = actual @ not_predicted
                growth = ratio(not_predicted, spread), ratio(not_actual, spread)
            else:
                of_truth, of_model = actual @ not_actual, predicted @ not_predicted
                spread = np.sqrt(of_truth * of_model)
                growth = ratio(not_actual, of_truth), ratio(not_predicted, of_model)
            return (
                ratio(total * ones, spread),
                ratio(by_actual - covariance * growth[0], spread),
                ratio(by_predicted - covariance * growth[1], spread),
            )
    raise ValueError(f"{measure} is not a measure of predicted labels")


def imagined_variance(influence: Floats, matrix: Margins, units: Floats) -> float:
    """One model's half of what the imagined disagreements add to the variance of a gap.

    They are spread evenly over the true classes. In each, a right answer turns into a wrong one.
    A case of each class weighs its entry in `units`.
    """
    right = influence.diagonal()
    wrong = (influence.sum(axis=1) - right) / (len(right) - 1)
    moves = ((right - wrong) * units)[matrix.actual > 0]
    return IMAGINED_DISAGREEMENTS / 2 * float(np.mean(moves**2))


def unseen_variance(measure: str, ranking: Ranking) -> float:
    """What a gap in an area gains for the kinds of case that so few cases happen to lack."""
    positives, negatives = ranking.effective_sizes
    if measure == "average_precision":
        positives = precision_cases(ranking)
    return UNSEEN_CASE[measure] * (1 / positives**2 + 1 / negatives**2)


def area_influence(
    measure: str,
    truth: NDArray[np.bool_],
    scores: Floats,
    counts: NDArray[Any] | None,
    cases: tuple[float, float],
) -> Floats:
    """Each row's influence on `roc_auc` or `average_precision`. Both classes must have cases.

    `counts` may be weights, and `cases` has the effective numbers of positives and negatives.
    """
    order = np.argsort(scores)
    rising, is_positive = scores[order], truth[order]
    # A rung is the score of a positive. The negatives between two rungs share one influence.
    is_new = np.ones(len(order), dtype=bool)
    np.not_equal(rising[1:], rising[:-1], out=is_new[1:])
    tie = np.cumsum(is_new) - 1
    has_positive = np.zeros(tie[-1] + 1, dtype=bool)
    has_positive[tie[is_positive]] = True
    level = (2 * np.cumsum(has_positive) - has_positive)[tie]  # odd on a rung, even between two
    del rising, is_new, tie
    group = 2 * level + is_positive
    weights = None if counts is None else counts[order]
    sizes = np.bincount(group, weights, 2 * level[-1] + 2).reshape(-1, 2) * 1.0
    of_levels = _on_roc_auc if measure == "roc_auc" else _on_average_precision
    influence = np.empty(len(order))
    influence[order] = np.column_stack(of_levels(sizes[:, 0], sizes[:, 1], cases)).ravel()[group]
    return influence


def _divisor(weight: float, cases: float) -> float:
    """A class's weight, a little less so that its variance is not biased. One case has none."""
    return weight * math.sqrt(1 - 1 / cases) if cases > 1.001 else math.nan


def _on_roc_auc(
    negatives: Floats, positives: Floats, cases: tuple[float, float]
) -> tuple[Floats, Floats]:
    """A case's placement is the share of the other class with which it is ordered rightly."""
    of_positive = (np.cumsum(negatives) - negatives / 2) / negatives.sum()
    of_negative = 1 - (np.cumsum(positives) - positives / 2) / positives.sum()
    area = np.average(of_positive, weights=positives)
    return (
        (of_negative - area) / _divisor(negatives.sum(), cases[1]),
        (of_positive - area) / _divisor(positives.sum(), cases[0]),
    )


def _on_average_precision(
    negatives: Floats, positives: Floats, cases: tuple[float, float]
) -> tuple[Floats, Floats]:
    """A case changes the precision at every positive that scores no higher than it does."""
    found, called = (np.cumsum(sizes[::-1])[::-1] for sizes in (positives, positives + negatives))
    precision = zero_if_undefined(ratio(found, called))
    pull = zero_if_undefined(ratio(positives, called))
    area = np.average(precision, weights=positives)
    of_negative = -np.cumsum(pull * precision)
    of_positive = precision - area + np.cumsum(pull * (1 - precision))
    divisor = _divisor(positives.sum(), cases[0])
    return of_negative / divisor, of_positive / divisor


def variance_of_gap(first: Floats, second: Floats, counts: NDArray[Any] | None) -> float:
    """From two models' influences on the same rows, each row standing for `counts` cases.

    With sample weights, `counts` are the squared weights.
    """
    squares = np.square(first - second)
    return float(np.sum(squares if counts is None else squares * counts))
