"""What can be scored without looking at the cases."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from metrics import _checks
from metrics._arithmetic import ratio


@dataclass(frozen=True)
class Baselines:
    """For each measure, the best that any blind guesser's expected counts score.

    A blind guesser names classes at fixed rates, and the best rates differ from measure to
    measure. One lucky run can exceed its expectation. The first class is the positive one.
    """

    shares: tuple[float, ...]

    @property
    def accuracy(self) -> float:
        """Always name the largest class."""
        return max(self.shares)

    @property
    def micro_f1(self) -> float:
        """The same as accuracy."""
        return self.accuracy

    @property
    def f1(self) -> float:
        """Always say positive: 2π / (1 + π)."""
        return 2 * self.shares[0] / (1 + self.shares[0])

    @property
    def macro_f1(self) -> float:
        """Guess at the class rates: 1/K, with K classes present."""
        return float(ratio(1, len(self._present)))

    @property
    def balanced_accuracy(self) -> float:
        """Any guesser gets 1/K."""
        return self.macro_f1

    @property
    def weighted_f1(self) -> float:
        """Favour the big classes, and give up those too small to repay a guess."""
        kept = sorted(self._present, reverse=True)
        while kept:
            # The sum of 2π²q / (π + q) peaks where each π + q is proportional to π ** 1.5.
            scale = (1 + sum(kept)) / sum(share**1.5 for share in kept)
            rates = [scale * share**1.5 - share for share in kept]
            if rates[-1] >= 0:
                return sum(2 * p * p * q / (p + q) for p, q in zip(kept, rates, strict=True))
            kept.pop()
        return math.nan

    @property
    def precision(self) -> float:
        """Whatever is picked blindly is positive at the rate π."""
        return self.shares[0]

    @property
    def npv(self) -> float:
        """Whatever is passed over blindly is negative at the rate 1 − π."""
        return 1 - self.shares[0]

    @property
    def recall(self) -> float:
        """Always say positive."""
        return 1.0 if self.shares[0] > 0 else math.nan

    @property
    def specificity(self) -> float:
        """Always say negative."""
        return 1.0 if self.shares[0] < 1 else math.nan

    @property
    def mcc(self) -> float:
        """A guess does not correlate with the truth."""
        return 0.0 if len(self._present) > 1 else math.nan

    @property
    def kappa(self) -> float:
        """Kappa is built so that chance scores 0."""
        return self.mcc

    @property
    def roc_auc(self) -> float:
        """A random score wins half of the pairs."""
        return 0.5 if len(self._present) > 1 else math.nan

    @property
    def average_precision(self) -> float:
        """π, or with more classes 1/K, on many cases. On few, see `expected_average_precision`."""
        if len(self.shares) > 2:
            return self.macro_f1
        return self.shares[0] if self.shares[0] > 0 else math.nan

    @property
    def brier_score(self) -> float:
        """Always give the positive class the probability π: π(1 − π)."""
        return self.shares[0] * (1 - self.shares[0])

    @property
    def log_loss(self) -> float:
        """Always give the positive class the probability π: the entropy of the truth."""
        shares = self.shares[0], 1 - self.shares[0]
        return math.fsum(share * math.log(1 / share) for share in shares if share != 0)

    @property
    def _present(self) -> Sequence[float]:
        return [share for share in self.shares if share > 0]


def blind_baselines(*class_sizes: float) -> Baselines:
    """The baselines for classes of these sizes or shares, the positive class first.

    >>> blind_baselines(100, 200).f1
    0.5
    """
    if len(class_sizes) < 2:
        raise ValueError("give the size of each class, as in blind_baselines(100, 200)")
    for size in class_sizes:
        _checks.amounts("a class size", size)
    total = math.fsum(class_sizes)
    return Baselines(tuple(float(ratio(size, total)) for size in class_sizes))


def expected_average_precision(positives: int, negatives: int) -> float:
    """What random, untied scores can expect. It falls toward the share of positives on many cases.

    >>> round(expected_average_precision(4, 4), 2)
    0.62
    """
    positives = _checks.whole_count("positives", positives)
    cases = positives + _checks.whole_count("negatives", negatives)
    if positives == 0:
        return math.nan
    if positives == cases:
        return 1.0
    share = positives / cases
    return share + (1 - share) * (_harmonic_number(cases) - 1) / (cases - 1)


def _harmonic_number(n: int) -> float:
    """1 + 1/2 + … + 1/n. From 200 on, Euler's series is exact to a float's last digit."""
    if n < 200:
        return math.fsum(1 / k for k in range(1, n + 1))
    return math.log(n) + np.euler_gamma + 1 / (2 * n) - 1 / (12 * n**2) + 1 / (120 * n**4)
