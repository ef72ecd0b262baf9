"""Two smooth score distributions: the curves that an endless sample would draw."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from metrics._arithmetic import Floats, share_above, shares_around
from metrics.binary import CELLS, ExpectedMatrix
from metrics.ranking import Objective, Ranking, best_of

_STANDARD_STEPS = np.linspace(-7, 7, 351)


@dataclass(frozen=True)
class Bell:
    """Scores between 0 and 1 whose log-odds are normally distributed.

    `spread` is a quarter of that normal's standard deviation, which for a median near 0.5 is
    about the standard deviation of the scores themselves.
    """

    median: float
    spread: float

    def __post_init__(self) -> None:
        if not (0 < self.median < 1 and 0 < self.spread <= 1):
            raise ValueError(f"median and spread must lie between 0 and 1, not {self}")

    def share_above(self, thresholds: ArrayLike) -> Floats:
        """The share of scores at or above each threshold."""
        return share_above(self._standard(_log_odds(thresholds)))

    def _standard(self, log_odds: Floats) -> Floats:
        return (log_odds - self._centre) / (4 * self.spread)

    @property
    def _centre(self) -> float:
        return math.log(self.median) - math.log1p(-self.median)

    def _scores(self, standard: Floats) -> Floats:
        log_odds = self._centre + 4 * self.spread * standard
        return np.asarray(1 / (1 + np.exp(-log_odds)))


@dataclass(frozen=True, kw_only=True)
class IdealRanking:
    """Like `Ranking`, with expected counts from two distributions in place of cases."""

    positive: Bell
    negative: Bell
    positives: int
    negatives: int

    def at(self, threshold: float) -> ExpectedMatrix[float]:
        """The expected matrix at one threshold."""
        matrices = self.sweep([threshold])
        return ExpectedMatrix(**{cell: float(getattr(matrices, cell)[0]) for cell in CELLS})

    def sweep(self, thresholds: ArrayLike) -> ExpectedMatrix[Floats]:
        """The expected matrices at many thresholds, as one matrix of arrays."""
        cuts = _log_odds(thresholds)
        tp, fn = (self.positives * share for share in shares_around(self.positive._standard(cuts)))
        fp, tn = (self.negatives * share for share in shares_around(self.negative._standard(cuts)))
        return ExpectedMatrix(tp=tp, fn=fn, fp=fp, tn=tn)

    @cached_property
    def thresholds(self) -> Floats:
        """Falling thresholds from 1 to 0, dense wherever either class has scores."""
        scores = [bell._scores(_STANDARD_STEPS) for bell in (self.positive, self.negative)]
        return np.unique(np.concatenate([*scores, [0.0, 1.0]]))[::-1]

    @property
    def roc_auc(self) -> float:
        """The chance that a random positive outscores a random negative, in closed form."""
        if not (self.positives and self.negatives):
            return math.nan
        lead = self.positive._centre - self.negative._centre
        spread = 4 * math.hypot(self.positive.spread, self.negative.spread)
        return math.erfc(-lead / spread / math.sqrt(2)) / 2

    @cached_property
    def average_precision(self) -> float:
        """Precision integrated over recall, numerically."""
        if not self.positives:
            return math.nan
        precision, recall = self._curve.precision, self._curve.recall
        return float(np.trapezoid(np.nan_to_num(precision), recall))

    def best_threshold(self, objective: Objective) -> float:
        """The threshold that maximises `objective`, found on a grid and then refined."""
        coarse = best_of(self.thresholds, objective(self._curve))
        if math.isnan(coarse):
            return coarse
        at = int(np.argmax(self.thresholds == coarse))
        around = self.thresholds[max(at - 1, 0) : at + 2]
        fine = np.linspace(around[0], around[-1], 101)
        return best_of(fine, objective(self.sweep(fine)))

    def sample(self, seed: int) -> Ranking:
        """Draw the cases. Each class has its own stream, so resizing one leaves the other."""
        classes = [(self.positive, self.positives), (self.negative, self.negatives)]
        scores = [
            bell._scores((_few_draws if size <= _FEW else _draws)(seed, stream, size))
            for stream, (bell, size) in enumerate(classes)
        ]
        truth = np.repeat([True, False], [self.positives, self.negatives])
        return Ranking(truth, np.concatenate(scores))

    @cached_property
    def _curve(self) -> ExpectedMatrix[Floats]:
        return self.sweep(self.thresholds)


def _draws(seed: int, stream: int, size: int) -> Floats:
    return np.sort(np.random.default_rng([seed, stream]).standard_normal(size))


# Moving a bell reuses its draws. Only small samples are kept, so that memory stays bounded.
_FEW, _few_draws = 10_000, lru_cache(maxsize=64)(_draws)


def _log_odds(scores: ArrayLike) -> Floats:
    inside = np.clip(np.asarray(scores, dtype=float), 0, 1)
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(inside) - np.log1p(-inside))
