"""Count and sort each group's cases once, as `tallies.py` does for them all."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from confusion_lab.predictions import Cases, ModelOutput
from confusion_lab.predictions.arrays import Floats, Integers, Mask
from confusion_lab.report.analysis import estimates
from confusion_lab.report.analysis.estimates import FEW_CASES, Estimate
from confusion_lab.report.analysis.measures import of_rankings
from metrics import Ranking
from metrics.multiclass import Margins
from metrics.weighted import WeightedMatrix, WeightedRanking, Weights

MOST_CLASSES_DRAWN = 30  # With more, drawing an interval for each group takes seconds.


@dataclass(frozen=True, eq=False)
class GroupTally:
    """One model's cases in the group at `place`. `sizes` and `units` have an entry a class.

    The `ranking` is the positive class's, of two. No threshold moves the `areas`, and `intervals`
    has those that take long to work out.
    """

    place: int
    rows: int
    sizes: Floats
    units: Floats
    labelled: Margins | None
    ranking: Ranking | None
    areas: dict[str, float]
    intervals: dict[str, Estimate]

    def is_small(self, sought: int) -> bool:
        """Whether it has few effective cases in the sought class, or few outside it."""
        cases = self.sizes / self.units
        return bool(min(cases[sought], cases.sum() - cases[sought]) < FEW_CASES)


def tally_groups(cases: Cases, weights: Weights | None, model: ModelOutput) -> Iterator[GroupTally]:
    """A group without cases is left out."""
    if model.groups is None:
        return
    ends = np.cumsum(np.bincount(model.groups))
    for place, rows in enumerate(np.split(np.argsort(model.groups, kind="stable"), ends[:-1])):
        amounts = cases.counts if weights is None else weights.own
        if amounts is not None:
            rows = rows[amounts[rows] > 0]
        if len(rows):
            yield _tally(cases, weights, model, place, rows)


def ranking_of(
    is_positive: Mask, scores: Floats, counts: Integers | None, weights: Weights | None
) -> Ranking:
    if weights is None:
        return Ranking(is_positive, scores, counts=counts)
    return WeightedRanking(is_positive, scores, weights)


def _tally(
    cases: Cases, weights: Weights | None, model: ModelOutput, place: int, rows: Integers
) -> GroupTally:
    truth, size = cases.truth[rows].astype(np.int64), len(cases.reading.classes)
    counts = None if cases.counts is None else cases.counts[rows]
    if weights is not None:
        weights = Weights(weights.own[rows], weights.squares[rows])
    amounts = counts if weights is None else weights.own
    sizes = np.bincount(truth, amounts, size).astype(float)
    units = np.ones(size) if weights is None else weights.units(truth, size)
    columns = model.class_scores if model.score is None else [model.score]
    rankings = [ranking_of(truth == at, c[rows], counts, weights) for at, c in enumerate(columns)]
    ranking = None if model.score is None else rankings[0]
    has_few_cases = np.any(sizes / units < FEW_CASES)
    intervals = estimates.of_ranking(ranking) if ranking and has_few_cases else {}
    labelled = None
    if model.predicted is not None:
        cells = np.bincount(truth * size + model.predicted[rows], amounts, size**2)
        has_no_class = cases.reading.no_class is not None
        matrix = WeightedMatrix(cells.reshape(size, size), has_no_class=has_no_class)
        labelled = Margins(matrix.correct, matrix.actual, matrix.predicted, has_no_class)
        if has_few_cases and size in range(3, MOST_CLASSES_DRAWN + 1):
            intervals |= estimates.of_matrix(matrix, units, ("macro_f1",))
    total = len(rows) if counts is None else int(counts.sum())
    areas = of_rankings(rankings)
    return GroupTally(place, total, sizes, units, labelled, ranking, areas, intervals)
