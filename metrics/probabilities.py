"""Whether predicted probabilities can be believed. No measure of ranking can tell."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metrics import _checks
from metrics._arithmetic import Floats, Integers, ratio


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
    return binned(said, truth * 1.0, np.ones(len(said)) if cases is None else cases * 1.0, bins)


def binned(predicted: Floats, observed: Floats, cases: Floats, bins: int) -> Reliability:
    """Pool groups of cases into bins by their predicted probability."""
    places = np.searchsorted(np.arange(1, bins) / bins, predicted)
    totals = [np.bincount(places, cases * each) for each in (1, predicted, observed)]
    sizes, said, seen = np.array(totals, dtype=float)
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
