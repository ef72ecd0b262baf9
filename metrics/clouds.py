"""Two round normal clouds in the plane, on which a straight boundary can be judged exactly."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from metrics._arithmetic import Floats, share_above, shares_around
from metrics.binary import ExpectedMatrix
from metrics.logistic import Logistic, log_odds, probability
from metrics.probabilities import Reliability, binned

_STANDARD_STEPS = np.linspace(-6, 6, 201)


@dataclass(frozen=True)
class Sample:
    """The points of each class, one point a row."""

    positives: Floats
    negatives: Floats


@dataclass(frozen=True, kw_only=True)
class Clouds:
    """The negatives lie to the left, and the positives `separation` standard deviations on."""

    share: float
    separation: float

    def __post_init__(self) -> None:
        if not (0 < self.share < 1 and 0 <= self.separation < math.inf):
            raise ValueError(f"share must lie between 0 and 1, and separation from 0 up: {self}")

    @property
    def centres(self) -> Floats:
        """The centre of the positives, then that of the negatives."""
        return np.array([[self.separation / 2, 0], [-self.separation / 2, 0]])

    def positives_among(self, cases: int) -> int:
        """The share in whole cases, leaving at least one of each class."""
        return min(max(round(self.share * cases), 1), cases - 1)

    def sample(self, cases: int, seed: int) -> Sample:
        """Draw the cases. Each class has its own stream, so a new share keeps what it can."""
        positives = self.positives_among(cases)
        return Sample(
            *(
                self.centres[side] + np.random.default_rng([seed, side]).standard_normal((size, 2))
                for side, size in enumerate([positives, cases - positives])
            )
        )

    def ideal_model(self, weight: float = 1) -> Logistic:
        """What endless data teach when a positive counts `weight` times: ln(weight) is added."""
        return Logistic(log_odds(self.share) + math.log(weight), (self.separation, 0.0))

    @staticmethod
    def threshold_for(weight: float, threshold: float = 0.5) -> float:
        """Where the unweighted ideal model answers as the weighted one does at `threshold`.

        For 0.5 that is 1 / (1 + weight).
        """
        return threshold / (threshold + weight * (1 - threshold))

    @property
    def best_f1_threshold(self) -> float:
        """The unweighted ideal model's best threshold, which is half of the F1 that it gives."""
        plain, threshold = Performance(self.ideal_model(), self), self.share / 2
        for _ in range(100):
            threshold, before = plain.at(threshold).f1 / 2, threshold
            if abs(threshold - before) < 1e-10:
                break
        return threshold


@dataclass(frozen=True)
class Performance:
    """How a model does on endless new cases from the clouds, with counts scaled to `cases`.

    A linear model's log-odds are normal in each class, so its rates are two normal tails.
    """

    model: Logistic
    clouds: Clouds
    cases: float = 10_000

    def at(self, threshold: float) -> ExpectedMatrix[float]:
        """The expected matrix when a probability at or above the threshold is positive."""
        positives = self.clouds.share * self.cases
        sizes = np.array([positives, self.cases - positives])
        above, below = self._shares_around(np.array([log_odds(threshold)]))
        (tp, fp), (fn, tn) = (sizes * above[:, 0]).tolist(), (sizes * below[:, 0]).tolist()
        return ExpectedMatrix(tp=tp, fn=fn, fp=fp, tn=tn)

    @property
    def roc_auc(self) -> float:
        """The chance that a random positive outscores a random negative."""
        lead = self._means[0] - self._means[1]
        return float(share_above(-lead / (self._deviation * math.sqrt(2)))) if lead else 0.5

    @property
    def mean_probability(self) -> float:
        """The mean of what the model says. If it can be believed, this is the share."""
        said, positives, negatives = self._slices
        return float(said @ (positives + negatives))

    @property
    def brier_score(self) -> float:
        """The mean squared gap between the probability and the truth."""
        said, positives, negatives = self._slices
        return float(positives @ (1 - said) ** 2 + negatives @ said**2)

    @property
    def reliability(self) -> Reliability:
        """The reliability curve, in ten bins."""
        said, positives, negatives = self._slices
        both = positives + negatives
        return binned(said, positives / both, both * self.cases, 10)

    def share_positive_at(self, said: float) -> float:
        """Of the cases given exactly this probability, the share that are positive."""
        if not self._deviation:
            return self.clouds.share
        lead = (self._means[0] - self._means[1]) / self._deviation**2
        evidence = lead * (log_odds(said) - self._means.mean())
        return float(probability(evidence + log_odds(self.clouds.share)))

    @cached_property
    def _means(self) -> Floats:
        return self.model.log_odds(self.clouds.centres)

    @property
    def _deviation(self) -> float:
        return math.hypot(*self.model.slopes)

    def _shares_around(self, cuts: Floats) -> tuple[Floats, Floats]:
        """A row for each class: its share with log-odds at or above each cut, and that below."""
        if not self._deviation:
            above = (self._means[:, None] >= cuts).astype(float)
            return above, 1 - above
        return shares_around((cuts - self._means[:, None]) / self._deviation)

    @cached_property
    def _slices(self) -> tuple[Floats, Floats, Floats]:
        """Thin slices of the plane: the probability in each, and its positives and negatives."""
        steps = self._means[:, None] + max(self._deviation, 1e-9) * _STANDARD_STEPS
        # A slice never straddles the edge of a bin of the reliability curve.
        cuts = np.union1d(steps, [log_odds(tenth / 10) for tenth in range(1, 10)])
        above, _ = self._shares_around(cuts)
        sizes = -np.diff(above) * [[self.clouds.share], [1 - self.clouds.share]]
        filled = sizes.sum(axis=0) > 0
        return probability((cuts[1:] + cuts[:-1]) / 2)[filled], sizes[0, filled], sizes[1, filled]
