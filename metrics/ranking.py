"""Scores and thresholds: exact ROC and PR curves, their areas, and the best threshold."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metrics import _checks
from metrics._arithmetic import Floats, Integers, mean_of_defined, ratio
from metrics.binary import ConfusionMatrix, Counted, ExpectedMatrix
from metrics.multiclass import class_indices, sorted_classes

Objective = Callable[[ExpectedMatrix[Floats]], Floats]


class Pairs(NamedTuple):
    """Over all pairs of one positive and one negative: how often the positive scores higher."""

    wins: float
    ties: float
    losses: float


class SortedScores:
    """Scores in rising order, which count the cases below any value by binary search."""

    def __init__(self, scores: Floats, counts: Integers | Floats | None) -> None:
        self._running: Any = None
        if counts is None:
            self.scores = np.sort(scores)
        else:
            order = np.argsort(scores)
            order = order[counts[order] > 0]
            self.scores = scores[order]
            self._running = np.concatenate([[0], np.cumsum(counts[order])])
        self.size = self.below(np.inf).item()

    def below(self, values: ArrayLike, *, or_equal: bool = False) -> Any:
        side: Literal["left", "right"] = "right" if or_equal else "left"
        rows = self.scores.searchsorted(values, side=side)
        return rows if self._running is None else self._running[rows]

    def tally(self) -> tuple[Floats, Integers]:
        """The distinct scores, and how many cases have each."""
        is_first = np.ones(len(self.scores) + 1, dtype=bool)
        is_first[1:-1] = self.scores[1:] != self.scores[:-1]
        starts = np.flatnonzero(is_first)
        running = starts if self._running is None else self._running[starts]
        return self.scores[starts[:-1]], running[1:] - running[:-1]


class Ranking:
    """Cases sorted by score once, ready for any threshold.

    A case is predicted positive when its score is at or above the threshold. `counts` gives
    the number of cases that each row stands for.

    >>> ranking = Ranking([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> ranking.roc_auc, ranking.at(0.4).precision, ranking.best_threshold(lambda m: m.f1)
    (0.75, 0.5, 0.35)
    """

    def __init__(
        self,
        y_true: ArrayLike,
        scores: ArrayLike,
        *,
        positive: object = None,
        counts: ArrayLike | None = None,
    ) -> None:
        truth = _checks.is_positive("y_true", y_true, positive)
        values, cases = _checks.finite_scores(scores), _checks.case_counts(counts)
        _checks.same_length(y_true=truth, scores=values, counts=cases)
        self._sort(truth, values, cases)

    def _sort(
        self, truth: NDArray[np.bool_], values: Floats, cases: Integers | Floats | None
    ) -> None:
        # The negatives are everyone less the positives, which saves picking them out.
        self._everyone = SortedScores(values, cases)
        self._positive = SortedScores(
            values.compress(truth), None if cases is None else cases.compress(truth)
        )
        self.positives = self._positive.size
        self.negatives = self._everyone.size - self.positives

    def at(self, threshold: float) -> Counted:
        """The confusion matrix at one threshold."""
        return ConfusionMatrix(**self._cells(threshold))

    def sweep(self, thresholds: ArrayLike) -> ExpectedMatrix[Floats]:
        """The confusion matrices at many thresholds, as one matrix of arrays."""
        return ExpectedMatrix(**self._cells(thresholds))

    @cached_property
    def thresholds(self) -> Floats:
        """Every threshold that makes a difference: infinity, then each distinct score, falling."""
        return np.concatenate([[np.inf], self._everyone.tally()[0][::-1]])

    @property
    def positive_scores(self) -> Floats:
        """The positives' distinct scores, rising."""
        return self._steps[0]

    def tallies(self) -> tuple[tuple[Floats, Integers], tuple[Floats, Integers]]:
        """The distinct scores and how many cases have each: of all cases, and of the positives."""
        return self._everyone.tally(), self._positive.tally()

    @property
    def effective_sizes(self) -> tuple[float, float]:
        """The positives and the negatives that an interval rests on. Weights make them fewer."""
        return self.positives, self.negatives

    def between(self, edges: Floats) -> tuple[Any, Any]:
        """The positives and the negatives from each of the rising `edges` up to the next."""
        positives = np.diff(self._positive.below(edges))
        return positives, np.diff(self._everyone.below(edges)) - positives

    def cases_between(self, edges: Floats) -> tuple[Integers, Integers]:
        """As `between`, but in cases even where the ranking adds up weights."""
        return self.between(edges)

    def roc_curve(self) -> tuple[Floats, Floats]:
        """False-positive rate and recall at each of `thresholds`."""
        matrices = self.sweep(self.thresholds)
        return matrices.false_positive_rate, matrices.recall

    def pr_curve(self) -> tuple[Floats, Floats]:
        """Recall and precision at each of `thresholds`. At infinity, precision is undefined."""
        matrices = self.sweep(self.thresholds)
        return matrices.recall, matrices.precision

    @cached_property
    def pairs(self) -> Pairs:
        """The pairs that the positives win, tie and lose."""
        _, sizes, missed = self._steps
        below, tied = self._below_steps, self._up_to_steps - self._below_steps - sizes
        wins, ties = float(np.sum(sizes * (below - missed))), float(np.sum(sizes * tied))
        return Pairs(wins, ties, max(self.positives * self.negatives - wins - ties, 0.0))

    @property
    def roc_auc(self) -> float:
        """The chance that a random positive outscores a random negative, ties counting half."""
        return float(ratio(self.pairs.wins + self.pairs.ties / 2, self.positives * self.negatives))

    @cached_property
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision at the threshold that finds each."""
        _, sizes, missed = self._steps
        precision = (self.positives - missed) / (self._everyone.size - self._below_steps)
        return float(ratio(np.sum(sizes * precision), self.positives))

    @property
    def trapezoid_pr_area(self) -> float:
        """The area under PR points joined by straight lines from (0, 1). It misleads."""
        recall, precision = self.pr_curve()
        return float(np.trapezoid(np.nan_to_num(precision, nan=1.0), recall))

    @cached_property
    def roc_auc_variance(self) -> float:
        """DeLong's variance of `roc_auc`; undefined with fewer than two cases of a class."""
        positives, negatives = self.effective_sizes
        if min(positives, negatives) < 2:
            return math.nan
        _, sizes, missed = self._steps
        below, upto = self._below_steps - missed, self._up_to_steps - missed - sizes
        beaten = (below + upto) / 2 / self.negatives
        # Negatives tie with one step of the positives, or lie in a gap between two steps.
        gaps = np.append(below, self.negatives) - np.append(0, upto)
        above = 1 - np.append(missed, self.positives) / self.positives
        tied = (above[:-1] + above[1:]) / 2
        auc = self.roc_auc
        of_positives = np.sum(sizes * (beaten - auc) ** 2)
        of_negatives = np.sum(gaps * (above - auc) ** 2) + np.sum(
            (upto - below) * (tied - auc) ** 2
        )
        return float(
            of_positives / (self.positives * (positives - 1))
            + of_negatives / (self.negatives * (negatives - 1))
        )

    def best_threshold(self, objective: Objective) -> float:
        """The highest score that maximises `objective`, such as `lambda m: -m.cost(miss=5)`.

        Infinity means that calling nothing positive is strictly best. The objective must never
        gain from a false alarm alone, so that only the positives' scores need trying.
        """
        scores, _, missed = self._steps
        fn = np.append(missed[::-1], self.positives)
        tn = np.append(self._below_steps[::-1], self._everyone.size) - fn
        matrices = ExpectedMatrix(tp=self.positives - fn, fn=fn, fp=self.negatives - tn, tn=tn)
        return best_of(np.append(scores[::-1], np.inf), objective(matrices))

    @cached_property
    def _steps(self) -> tuple[Floats, Floats, Floats]:
        """The positives' distinct scores, how many have each, and how many lie below it."""
        scores, sizes = self._positive.tally()
        return scores, sizes * 1.0, (np.cumsum(sizes) - sizes) * 1.0

    @cached_property
    def _below_steps(self) -> Any:
        return self._everyone.below(self._steps[0])

    @cached_property
    def _up_to_steps(self) -> Any:
        return self._everyone.below(self._steps[0], or_equal=True)

    def _cells(self, thresholds: ArrayLike) -> dict[str, Any]:
        if np.isnan(thresholds).any():
            raise ValueError("a threshold must be a number, not nan")
        fn = self._positive.below(thresholds)
        tn = self._everyone.below(thresholds) - fn
        return {"tp": self.positives - fn, "fn": fn, "fp": self.negatives - tn, "tn": tn}


def best_of(candidates: Floats, values: Floats) -> float:
    """The first candidate with the best value, not letting rounding error break a tie."""
    if np.isnan(values).all():
        return math.nan
    best = float(np.nanmax(values))
    return float(candidates[np.argmax(values >= best - 4 * math.ulp(max(abs(best), 1.0)))])


def roc_auc(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: object = None,
    classes: Sequence[Hashable] | None = None,
) -> float:
    """The area under the ROC curve.

    With one column of scores a class, in the order of `classes` (by default the sorted labels),
    it is the mean over the classes in the truth, each taken against the rest.
    """
    areas = [ranking.roc_auc for ranking in _rankings(y_true, scores, positive, classes)]
    return float(mean_of_defined(*areas))


def average_precision(
    y_true: ArrayLike,
    scores: ArrayLike,
    *,
    positive: object = None,
    classes: Sequence[Hashable] | None = None,
) -> float:
    """The area under the PR curve, taken in steps. The arguments are those of `roc_auc`."""
    areas = [ranking.average_precision for ranking in _rankings(y_true, scores, positive, classes)]
    return float(mean_of_defined(*areas))


def _rankings(
    y_true: ArrayLike, scores: ArrayLike, positive: object, classes: Sequence[Hashable] | None
) -> Iterator[Ranking]:
    table = np.asarray(scores)
    if table.ndim != 2:
        yield Ranking(y_true, table, positive=positive)
        return
    truth = _checks.labels("y_true", y_true)
    names = sorted_classes(truth) if classes is None else list(classes)
    if table.shape[1] != len(names):
        raise ValueError(f"scores has {table.shape[1]} columns for {len(names)} classes: {names}")
    places = class_indices("y_true", truth, names)
    if positive is not None and positive not in names:
        raise ValueError(f"the positive class {positive!r} is not one of the classes {names}")
    if positive is None and len(names) == 2:
        _checks.is_positive("y_true", np.array(names), None)
        positive = 1
    for place, name in enumerate(names):
        if positive is None or name == positive:
            yield Ranking(places == place, table[:, place])
