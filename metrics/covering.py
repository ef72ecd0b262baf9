"""95% intervals that hold the true value about as often as they claim, even with a rare class.

DeLong's interval and the bootstrap see only the errors that happened, so on a few positives they
are far too narrow. Each method here also allows for the errors that might have happened.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from metrics._arithmetic import Floats, ratio
from metrics.intervals import UNDEFINED, Interval, Z, wilson
from metrics.ranking import Ranking

# With this many cases in the smaller class, DeLong's variance counts as much as Newcombe's.
EVEN_TRUST = 100


def share_interval(hits: float, misses: float, hit_unit: float, miss_unit: float) -> Interval:
    """Wilson's interval for hits / (hits + misses), where a case of each weighs its unit."""
    if hits + misses == 0:
        return UNDEFINED
    share = hits / (hits + misses)
    # The rarer outcome is the one that moves a share, so its unit counts for more.
    return wilson(share, (hits + misses) / ((1 - share) * hit_unit + share * miss_unit))


def mixed_unit(weights: Sequence[float] | Floats, units: Sequence[float] | Floats) -> float:
    """The unit of cases from several classes. Each class adds half a case, so none may be seen."""
    return float(np.average(units, weights=np.add(weights, np.divide(units, 2))))


def covering_roc_auc(ranking: Ranking) -> Interval:
    """The outer ends of DeLong's interval on the logit scale and of a score interval."""
    area, variance = ranking.roc_auc, ranking.roc_auc_variance
    if math.isnan(area):
        return UNDEFINED
    if not (0 < area < 1 and variance > 0):
        return _score_interval(area, 0.0, *ranking.effective_sizes)
    score = _score_interval(area, variance, *ranking.effective_sizes)
    logit = _logit_interval(area, variance)
    return Interval(min(score.low, logit.low), max(score.high, logit.high))


def covering_average_precision(ranking: Ranking) -> Interval:
    """Boyd's logit interval. Within one positive of 0 or 1, where that explodes, Wilson's."""
    if not (ranking.positives and ranking.negatives):
        return UNDEFINED
    area, positives = min(ranking.average_precision, 1.0), precision_cases(ranking)
    if positives * min(area, 1 - area) < 1:
        return wilson(area, positives)
    return _logit_interval(area, area * (1 - area) / positives)


def precision_cases(ranking: Ranking) -> float:
    """The positives that average precision rests on. Heavy negatives make them fewer still.

    One such negative near the top lowers the precision as much as many light ones would.
    """
    positives, negatives = ranking.effective_sizes
    if not (positives and negatives):
        return positives
    heavier = max((ranking.negatives / negatives) / (ranking.positives / positives), 1)
    return positives / (1 + ranking.average_precision * (heavier - 1))


def _logit_interval(value: float, variance: float) -> Interval:
    centre = math.log(value / (1 - value))
    reach = Z * math.sqrt(variance) / (value * (1 - value))
    return Interval(*((1 + math.tanh(end / 2)) / 2 for end in (centre - reach, centre + reach)))


def _score_interval(area: float, variance: float, positives: float, negatives: float) -> Interval:
    """Every true area that would, by its own variance, leave the observed one within reach."""

    def newcombe(true: float) -> float:
        shape = (1 - true) / (2 - true) + true / (1 + true)
        pairs = positives * negatives
        return true * (1 - true) * (1 + ((positives + negatives) / 2 - 1) * shape) / pairs

    fewer = min(positives, negatives)
    observed = ratio(variance, newcombe(area)) if variance else 0.0
    scale = (fewer * observed + EVEN_TRUST) / (fewer + EVEN_TRUST)

    def is_within(true: float) -> bool:
        return (area - true) ** 2 <= Z**2 * scale * newcombe(true)

    return Interval(_edge(is_within, area, 0.0), _edge(is_within, area, 1.0))


def _edge(is_within: Callable[[float], bool], inside: float, outside: float) -> float:
    """Where `is_within` stops being true, by halving."""
    for _ in range(45):
        middle = (inside + outside) / 2
        if is_within(middle):
            inside = middle
        else:
            outside = middle
    return inside
