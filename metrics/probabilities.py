"""Whether predicted probabilities can be believed. No measure of ranking can tell."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metrics import _checks
from metrics._arithmetic import Floats, Integers, ratio
from metrics.ranking import Ranking

_BLOCK = 2**15  # Rows at a time, so that millions of them need no working memory.


class Reliability(NamedTuple):
    """For each bin that holds cases: its mean probability, its share of positives, and its size."""

    predicted: Floats
    observed: Floats
    cases: Floats


def brier_score(
    y_true: ArrayLike,
    probabilities: ArrayLike,
    *,
    positive: object = None,
    counts: ArrayLike | None = None,
) -> float:
    """The mean squared gap between the probability of positive and the truth. Lower is better.

    >>> brier_score([1, 0], [0.5, 0.0])
    0.125
    """
    truth, said, cases = _cases(y_true, probabilities, positive, counts)
    return _mean((said - truth) ** 2, cases)


def log_loss(
    y_true: ArrayLike,
    probabilities: ArrayLike,
    *,
    positive: object = None,
    counts: ArrayLike | None = None,
) -> float:
    """The mean of −ln of the probability given to the true class. Lower is better.

    It is infinite when the model was certain of one case, and wrong.

    >>> round(log_loss([1, 0], [0.5, 0.5]), 3)
    0.693
    """
    truth, said, cases = _cases(y_true, probabilities, positive, counts)
    with np.errstate(divide="ignore"):
        return _mean(0.0 - np.where(truth, np.log(said), np.log1p(-said)), cases)


def reliability_curve(
    y_true: ArrayLike,
    probabilities: ArrayLike,
    *,
    positive: object = None,
    counts: ArrayLike | None = None,
    bins: int = 10,
) -> Reliability:
    """How often the cases are positive, against how often the model says that they will be.

    The bins are equally wide, and each includes its upper edge. Empty ones are left out.

    >>> reliability_curve([0, 0, 1, 1], [0.25, 0.75, 0.75, 0.75], bins=2).observed.round(3).tolist()
    [0.0, 0.667]
    """
    truth, said, cases = _cases(y_true, probabilities, positive, counts)
    if _checks.whole_count("bins", bins) < 1:
        raise ValueError("bins must be 1 or more, not 0")
    return binned(said, truth, cases, bins)


def calibration_of(ranking: Ranking, bins: int = 10) -> tuple[float, Reliability]:
    """The Brier score and the reliability curve of probabilities that are already in order."""
    (said, sizes), (said_of_positives, positives) = ranking.tallies()
    # Every case is first charged as a negative, and the positives are then put right.
    errors = np.sum(sizes * said**2) + np.sum(positives * (1 - 2 * said_of_positives))
    brier = max(float(errors), 0.0) / (ranking.positives + ranking.negatives)
    edges = np.nextafter(np.arange(1, bins) / bins, np.inf)
    seen, unseen = ranking.between(np.concatenate([[-np.inf], edges, [np.inf]]))
    sums = np.array([part.sum() for part in np.split(sizes * said, np.searchsorted(said, edges))])
    cases = (seen + unseen) * 1.0
    filled = cases > 0
    return brier, Reliability(
        sums[filled] / cases[filled], seen[filled] / cases[filled], cases[filled]
    )


def binned(
    predicted: Floats, observed: NDArray[Any], cases: NDArray[Any] | None, bins: int
) -> Reliability:
    """Pool single cases, or groups of `cases`, into bins by their predicted probability."""
    edges, totals = np.arange(1, bins) / bins, np.zeros((3, bins))
    for start in range(0, len(predicted), _BLOCK):
        rows = slice(start, start + _BLOCK)
        places, weights = (
            np.searchsorted(edges, predicted[rows]),
            1 if cases is None else cases[rows],
        )
        each = np.ones(len(places)), predicted[rows], observed[rows]
        totals += [np.bincount(places, weights * values, bins) for values in each]
    sizes, said, seen = totals
    filled = sizes > 0
    return Reliability(said[filled] / sizes[filled], seen[filled] / sizes[filled], sizes[filled])


def _cases(
    y_true: ArrayLike, probabilities: ArrayLike, positive: object, counts: ArrayLike | None
) -> tuple[NDArray[np.bool_], Floats, Integers | None]:
    truth = _checks.is_positive("y_true", y_true, positive)
    said, cases = _checks.finite_scores(probabilities), _checks.case_counts(counts)
    _checks.same_length(y_true=truth, probabilities=said, counts=cases)
    outside = (said < 0) | (said > 1)
    if outside.any():
        where = outside.argmax()
        raise ValueError(
            f"probabilities must be from 0 to 1, but index {where} holds {said[where]}"
        )
    if cases is None:
        return truth, said, None
    # A row that stands for no case must not bring its infinite loss along.
    return truth[cases > 0], said[cases > 0], cases[cases > 0]


def _mean(losses: Floats, cases: Integers | None) -> float:
    if cases is None:
        return float(losses.mean())
    return float(ratio(float(losses @ cases), float(cases.sum())))
