"""A test set is a sample: how far one model's F1 moves from one test set to the next."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from metrics import _checks
from metrics._arithmetic import Floats
from metrics.binary import ExpectedMatrix
from metrics.intervals import Interval

MOST_CASES = 10**9
MOST_OUTCOMES = 10_946  # With 6,765, the Fibonacci number before it, this makes an even lattice.
_EVEN_STEPS = (np.arange(MOST_OUTCOMES) + 0.5) / MOST_OUTCOMES
_PARTNERS = np.arange(MOST_OUTCOMES) * 6_765 % MOST_OUTCOMES
_NEGLIGIBLE = 1e-10
SELDOM = 0.05  # By convention, what luck does less often than this is not put down to luck.


@dataclass(frozen=True)
class _Chances:
    """Values in rising order, and the chance of each."""

    values: Floats
    chances: Floats

    @cached_property
    def running(self) -> Floats:
        """The chance of the first 0, 1, 2, … values."""
        running = np.append(0, np.cumsum(self.chances))
        return np.asarray(running / running[-1])

    def below(self, limits: ArrayLike, *, or_equal: bool = False) -> Floats:
        places = np.searchsorted(self.values, np.asarray(limits), "right" if or_equal else "left")
        return np.asarray(self.running[places])

    def mean_of(self, each: Floats) -> float:
        # `@` would wake BLAS's threads, which on a busy machine takes longer than the sum.
        return float(np.sum(self.chances * each))

    def quantile(self, shares: ArrayLike) -> Floats:
        return np.asarray(self.values[np.searchsorted(self.running[1:], np.asarray(shares))])


def _binomial(trials: int, rate: float) -> _Chances:
    """The number of successes, without the counts too unlikely to matter."""
    if trials == 0 or rate in (0, 1):
        return _Chances(np.array([float(trials * rate)]), np.ones(1))
    mean, reach = trials * rate, 7 * math.sqrt(trials * rate * (1 - rate)) + 10
    counts = np.arange(max(math.floor(mean - reach), 0), min(mean + reach, trials + 1), dtype=float)
    # Each chance is the one before it times a simple ratio, so no factorial is needed.
    steps = np.log((trials - counts[:-1]) / counts[1:]) + math.log(rate) - math.log1p(-rate)
    logs = np.append(0, np.cumsum(steps))
    chances = np.exp(logs - logs.max())
    likely = chances > _NEGLIGIBLE
    return _Chances(counts[likely], chances[likely] / chances[likely].sum())


@dataclass(frozen=True, kw_only=True)
class F1Spread:
    """The F1 scores of a model with these true rates, over all test sets of this size.

    With the class sizes fixed, TP and FP are binomial. Every likely pair of them is counted
    while there are few. After that, an even lattice over their quantiles stands for the pairs.

    >>> spread = F1Spread(recall=0.7, specificity=0.997, positives=100, negatives=9900)
    >>> round(spread.expected.f1, 3), round(spread.middle.low, 3), round(spread.middle.high, 3)
    (0.701, 0.629, 0.768)
    """

    recall: float
    specificity: float
    positives: int
    negatives: int

    def __post_init__(self) -> None:
        for name in ("recall", "specificity"):
            _checks.amounts(name, getattr(self, name), most=1)
        for name in ("positives", "negatives"):
            object.__setattr__(self, name, _checks.whole_count(name, getattr(self, name)))
            _checks.amounts(name, getattr(self, name), most=MOST_CASES)
        if self.positives == 0:
            raise ValueError("positives must be 1 or more, or there is nothing to find")

    @classmethod
    def with_f1(cls, f1: float, *, recall: float, positives: int, negatives: int) -> Self:
        """The model with this true F1, and the recall nearest to `recall` that such an F1 allows.

        A recall equal to the F1 stands for as many false alarms as misses.
        """
        _checks.amounts("f1", f1, most=1)
        model = cls(recall=recall, specificity=1, positives=positives, negatives=negatives)
        if f1 == 0:
            return replace(model, recall=0)
        # Recall is lowest with no false alarm, and highest when every negative is one.
        lowest = f1 / (2 - f1)
        recall = min(max(recall, lowest), lowest * (1 + negatives / positives), 1)
        alarms = positives * (recall / lowest - 1)
        specificity = max(1 - alarms / negatives, 0) if negatives else 1
        return replace(model, recall=recall, specificity=specificity)

    @property
    def expected(self) -> ExpectedMatrix[float]:
        """The expected counts. Their F1 is the true one, which larger test sets close in on."""
        return ExpectedMatrix[float].from_rates(
            recall=self.recall,
            specificity=self.specificity,
            positives=self.positives,
            negatives=self.negatives,
        )

    @property
    def middle(self) -> Interval:
        """The range that holds the F1 of at least 95% of test sets."""
        return Interval(*self._f1.quantile([0.025, 0.975]).tolist())

    def quantile(self, shares: ArrayLike) -> Floats:
        """The F1 that each of these shares of the test sets does not exceed."""
        return self._f1.quantile(shares)

    def chance_below(self, f1: ArrayLike) -> Floats:
        """How often a test set gives less than each of these values."""
        return self._f1.below(f1)

    def beats(self, rival: "F1Spread") -> float:
        """How often this model has the higher F1, if the two models err independently."""
        return min(self._f1.mean_of(rival._f1.below(self._f1.values)), 1.0)

    def ties(self, rival: "F1Spread") -> float:
        """How often the two have the very same F1, if they err independently."""
        values = self._f1.values
        same = rival._f1.below(values, or_equal=True) - rival._f1.below(values)
        return min(self._f1.mean_of(same), 1.0)

    def best_of(self, tries: int) -> float:
        """The F1 to expect of the luckiest of so many equally good, independent models."""
        if _checks.whole_count("tries", tries) < 1:
            raise ValueError("tries must be 1 or more, not 0")
        return float(np.sum(self._f1.values * np.diff(self._f1.running ** float(tries))))

    def positives_for(self, margin: float) -> int:
        """About how many positives, at this class balance, narrow `middle` to ± `margin`.

        This is the normal approximation, so it is rough where it comes to a few dozen or less.
        """
        if not 0 < margin <= 1:
            raise ValueError(f"margin must be above 0 and at most 1, not {margin}")
        counts = self.expected
        # One more hit raises F1 by (2 − F1) / whole, and one more false alarm costs F1 / whole.
        whole = counts.positives + counts.predicted_positives
        of_hits = (2 - counts.f1) ** 2 * counts.tp * (1 - self.recall)
        of_alarms = counts.f1**2 * counts.fp * self.specificity
        margin_now = NormalDist().inv_cdf(0.975) * math.sqrt(of_hits + of_alarms) / whole
        return max(math.ceil(self.positives * (margin_now / margin) ** 2), 1)

    def draw(self, test_sets: int, seed: int) -> ExpectedMatrix[Floats]:
        """The counts on so many random test sets. Drawing more leaves the first ones alone."""
        luck = np.random.default_rng(seed).random((test_sets, 2))
        return self._counts(self._hits.quantile(luck[:, 0]), self._alarms.quantile(luck[:, 1]))

    def _counts(self, tp: Floats, fp: Floats) -> ExpectedMatrix[Floats]:
        return ExpectedMatrix(tp=tp, fn=self.positives - tp, fp=fp, tn=self.negatives - fp)

    @cached_property
    def _hits(self) -> _Chances:
        return _binomial(self.positives, self.recall)

    @cached_property
    def _alarms(self) -> _Chances:
        return _binomial(self.negatives, 1 - self.specificity)

    @cached_property
    def _f1(self) -> _Chances:
        hits, alarms = self._hits, self._alarms
        if len(hits.values) * len(alarms.values) > MOST_OUTCOMES:
            f1 = self._counts(
                hits.quantile(_EVEN_STEPS), alarms.quantile(_EVEN_STEPS)[_PARTNERS]
            ).f1
            return _Chances(np.sort(f1), np.full(MOST_OUTCOMES, 1 / MOST_OUTCOMES))
        f1 = self._counts(hits.values[:, None], alarms.values).f1.ravel()
        order = np.argsort(f1)
        return _Chances(f1[order], np.outer(hits.chances, alarms.chances).ravel()[order])


@dataclass(frozen=True, kw_only=True)
class F1Gap:
    """Two F1 results on one test set, against the gaps that luck opens between equal models.

    The equal models have the mean of the two results, and err independently. Without a `recall`
    they raise as many false alarms as they have misses.

    >>> gap = F1Gap(f1=0.70, rival_f1=0.63, positives=100, negatives=9900)
    >>> round(gap.chance, 2), gap.is_clear, gap.positives_needed
    (0.18, False, 220)
    """

    f1: float
    rival_f1: float
    positives: int
    negatives: int
    recall: float | None = None

    def __post_init__(self) -> None:
        for name in ("f1", "rival_f1"):
            _checks.amounts(name, getattr(self, name), most=1)

    @property
    def size(self) -> float:
        """How far apart the two results are."""
        return round(abs(self.f1 - self.rival_f1), 12)

    @cached_property
    def twin(self) -> F1Spread:
        """Either of the two equal models."""
        f1 = (self.f1 + self.rival_f1) / 2
        recall = f1 if self.recall is None else self.recall
        sizes = {"positives": self.positives, "negatives": self.negatives}
        return F1Spread.with_f1(f1, recall=recall, **sizes)

    @cached_property
    def chance(self) -> float:
        """How often the equal models differ by this much or more, either way. This is a p-value."""
        return float(np.mean(self._lucky_gaps >= self.size))

    @property
    def is_clear(self) -> bool:
        """Whether luck opens such a gap on fewer than one test set in twenty."""
        return self.chance < SELDOM

    def by_luck(self, shares: ArrayLike) -> Floats:
        """The gap that the equal models do not exceed on each of these shares of the test sets."""
        places = (np.asarray(shares) * MOST_OUTCOMES).astype(int)
        return np.asarray(self._lucky_gaps[np.minimum(places, MOST_OUTCOMES - 1)])

    @cached_property
    def positives_needed(self) -> int | None:
        """A round number of positives at which, at this class balance, the same gap is clear.

        It is None if there is no gap, or if it would take more than `MOST_CASES` cases.
        """
        if not self.size:
            return None
        # The gap between two independent results varies √2 times as much as either of them.
        positives = self.twin.positives_for(self.size / math.sqrt(2))
        if not self.is_clear:
            positives = max(positives, self.positives + 1)
        while self.cases_with(positives := _rounded_up(positives)) <= MOST_CASES:
            if self.is_clear and positives >= self.positives:
                return self.positives
            negatives = self.cases_with(positives) - positives
            if replace(self, positives=positives, negatives=negatives).is_clear:
                return positives
            positives = math.ceil(1.01 * positives)
        return self.positives if self.is_clear else None

    def cases_with(self, positives: int) -> int:
        """The size of a test set with this class balance and so many positives."""
        return positives + round(positives * self.negatives / self.positives)

    @cached_property
    def _lucky_gaps(self) -> Floats:
        """In rising order, over the even lattice of pairs of results."""
        results = self.twin.quantile(_EVEN_STEPS)
        return np.sort(np.abs(results - results[_PARTNERS]).round(12))


def _rounded_up(count: int) -> int:
    """To two significant digits."""
    unit: int = 10 ** max(len(str(count)) - 2, 0)
    return math.ceil(count / unit) * unit
