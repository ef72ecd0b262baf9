"""95% confidence intervals, and a test between two models. Cases are taken as independent."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metrics import _checks
from metrics._arithmetic import Floats, Integers
from metrics.binary import CELLS, ConfusionMatrix, ExpectedMatrix
from metrics.multiclass import Margins, MulticlassMatrix
from metrics.ranking import Ranking

Z = NormalDist().inv_cdf(0.975)
BOOTSTRAPPED = ("macro_f1", "weighted_f1", "balanced_accuracy", "mcc", "kappa")


class Interval(NamedTuple):
    """Both ends are NaN where the interval is undefined."""

    low: float
    high: float


class Comparison(NamedTuple):
    """The first model's ROC-AUC less the second's, with its interval and two-sided p-value."""

    difference: float
    interval: Interval
    p_value: float


UNDEFINED = Interval(math.nan, math.nan)


def wilson_interval(hits: int, trials: int) -> Interval:
    """Wilson's interval for a proportion, such as accuracy, precision or recall."""
    hits, trials = _checks.whole_count("hits", hits), _checks.whole_count("trials", trials)
    if hits > trials:
        raise ValueError(f"there cannot be {hits} hits in {trials} trials")
    if trials == 0:
        return UNDEFINED
    return wilson(hits / trials, trials)


def wilson(share: float, trials: float) -> Interval:
    """The same from the share itself, and a number of trials that need not be whole."""
    centre = (share * trials + Z**2 / 2) / (trials + Z**2)
    reach = Z * math.sqrt(share * (1 - share) * trials + Z**2 / 4) / (trials + Z**2)
    return Interval(centre - reach if share else 0.0, centre + reach if share < 1 else 1.0)


def f1_interval(matrix: ConfusionMatrix) -> Interval:
    """Wilson's interval for J = TP / (TP + FP + FN), mapped through F1 = 2J / (1 + J)."""
    return f1_of_iou(wilson_interval(matrix.tp, matrix.tp + matrix.fp + matrix.fn))


def f1_of_iou(interval: Interval) -> Interval:
    """F1 rises with J, so the ends of one's interval give the other's."""
    low, high = interval
    return Interval(2 * low / (1 + low), 2 * high / (1 + high))


def roc_auc_interval(ranking: Ranking) -> Interval:
    """DeLong's interval, cut off at 0 and 1."""
    return _normal_interval(ranking.roc_auc, ranking.roc_auc_variance, least=0)


def bootstrap_intervals(matrix: MulticlassMatrix, *, seed: int = 0) -> dict[str, Interval]:
    """Percentile intervals for macro-F1, weighted F1, balanced accuracy, MCC and kappa.

    Resampling the cases is the same as drawing new counts for the non-empty cells, so the cost
    follows the cells and not the rows. There are 2,000 draws, falling to 200 for huge matrices.
    """
    rows, columns = np.nonzero(matrix.counts)
    if len(rows) == 0:
        return dict.fromkeys(BOOTSTRAPPED, UNDEFINED)
    shares, random = matrix.counts[rows, columns] / matrix.total, np.random.default_rng(seed)
    size, total = len(matrix.classes), int(matrix.total)
    draws = np.empty((min(2000, max(200, 10_000_000 // len(rows))), len(BOOTSTRAPPED)))
    if size == 2:  # four cells: all draws can be scored at once
        cells = np.zeros((4, len(draws)))
        cells[2 * rows + columns] = random.multinomial(total, shares, len(draws)).T
        drawn = ExpectedMatrix(**dict(zip(CELLS, cells, strict=True)))
        return {name: _percentiles(getattr(drawn, name)) for name in BOOTSTRAPPED}
    diagonal = rows == columns
    for draw in draws:
        cases = random.multinomial(total, shares) * 1.0
        tallies = [(rows[diagonal], cases[diagonal]), (rows, cases), (columns, cases)]
        correct, actual, predicted = (np.bincount(at, each, size) * 1.0 for at, each in tallies)
        resampled = Margins(correct, actual, predicted)
        draw[:] = [getattr(resampled, name) for name in BOOTSTRAPPED]
    return {name: _percentiles(values) for name, values in zip(BOOTSTRAPPED, draws.T, strict=True)}


def compare_roc_auc(
    y_true: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    *,
    positive: object = None,
    counts: ArrayLike | None = None,
) -> Comparison:
    """DeLong's paired test of two models' scores for the same cases."""
    truth, cases = _checks.is_positive("y_true", y_true, positive), _checks.case_counts(counts)
    a, b = _checks.finite_scores(first), _checks.finite_scores(second)
    _checks.same_length(y_true=truth, first=a, second=b, counts=cases)
    weights = np.broadcast_to(np.int64(1), truth.shape) if cases is None else cases
    if not (weights[truth].any() and weights[~truth].any()):
        return Comparison(math.nan, UNDEFINED, math.nan)
    lead = _placements(truth, a, weights)
    lead -= _placements(truth, b, weights)
    difference, variance = float(np.average(lead[truth], weights=weights[truth])), 0.0
    for side in (truth, ~truth):
        size = int(weights[side].sum())
        squares = float(np.sum(weights[side] * (lead[side] - difference) ** 2))
        variance += squares / (size * (size - 1)) if size > 1 else math.nan
    if variance == 0:  # no spread to judge a difference by
        p_value = 1.0 if difference == 0 else math.nan
    else:
        p_value = math.erfc(abs(difference) / math.sqrt(2 * variance))
    return Comparison(difference, _normal_interval(difference, variance, least=-1), p_value)


def _placements(truth: NDArray[np.bool_], scores: Floats, weights: Integers) -> Floats:
    """For each case, the share of the other class with which it is ordered rightly."""
    order = np.argsort(scores)
    is_positive, sizes = truth[order], weights[order]
    level = np.concatenate([[0], np.cumsum(np.diff(scores[order]) != 0)])

    def share_below(side: NDArray[np.bool_]) -> Floats:
        tied = np.bincount(level, sizes * side)
        shares: Floats = (np.cumsum(tied) - tied / 2) / tied.sum()
        return shares.take(level[~side])

    placements = np.empty(len(scores))
    placements[order[is_positive]] = share_below(~is_positive)
    placements[order[~is_positive]] = 1 - share_below(is_positive)
    return placements


def _normal_interval(centre: float, variance: float, least: float) -> Interval:
    if math.isnan(variance):
        return UNDEFINED
    reach = Z * math.sqrt(variance)
    return Interval(max(centre - reach, float(least)), min(centre + reach, 1.0))


def _percentiles(values: Floats) -> Interval:
    defined = values[~np.isnan(values)]
    return Interval(*np.quantile(defined, [0.025, 0.975]).tolist()) if len(defined) else UNDEFINED
