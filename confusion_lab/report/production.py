"""What a model would do in use, where positives have another share and a miss has a cost."""

import math
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from confusion_lab.report.results import OF_MATRIX, OF_POSITIVE, OF_SCORES, Report, read_measures
from confusion_lab.report.tallies import TUNED, Scores
from metrics import ExpectedMatrix
from metrics.binary import CELLS
from metrics.reweighting import ReweightedRanking, reweighted

CASES = 10_000


class Outcome(NamedTuple):
    """The cells among `CASES` cases and the measures, at a threshold or with the file's labels."""

    threshold: float | None
    measures: dict[str, float]


@dataclass(frozen=True)
class Production:
    """`current` keeps the report's labels. `best` has the best threshold for each goal."""

    positive: str
    share: float
    miss_cost: float | None
    current: Outcome | None
    best: dict[str, Outcome]
    ranking: ReweightedRanking | None

    @property
    def goal(self) -> str:
        """What to choose the threshold by: known costs beat any F score."""
        return "f1" if self.miss_cost is None else "cost"

    @property
    def measures(self) -> dict[str, float]:
        of_labels = self.current.measures if self.current else {}
        return of_labels | read_measures(self.ranking, OF_SCORES)


def asked_production(report: Report) -> Production | None:
    """None unless a share or a cost was given."""
    return production(report, TUNED) if report.share or report.miss_cost is not None else None


def production(report: Report, goals: tuple[str, ...] = ("f1",)) -> Production | None:
    """At the report's `share`, or else the file's. It takes cases in and out of the class."""
    positive = report.focus or report.positive
    size = report.tallies.sizes[report.classes.index(positive)] if positive else 0
    if positive is None or size in (0, report.rows):
        return None
    share, miss_cost = report.share or size / report.rows, report.miss_cost
    current, ranking, best = None, None, {}
    if report.matrix is not None:
        current = Outcome(report.threshold, _with_labels(report, positive, share))
    if scores := report.scores:
        ranking = report.tallies.latest("reweighted", (scores, share), lambda: _at(scores, share))
        best = report.tallies.latest(
            ("best in use", goals),
            (scores, share, miss_cost),
            lambda: _best(ranking, goals, miss_cost),
        )
    return Production(positive, share, miss_cost, current, best, ranking)


def _at(scores: Scores, share: float) -> ReweightedRanking:
    return ReweightedRanking(scores.ranking, share * CASES, (1 - share) * CASES)


def _best(
    ranking: ReweightedRanking, goals: tuple[str, ...], miss_cost: float | None
) -> dict[str, Outcome]:
    thresholds = {name: ranking.best_threshold(attrgetter(name)) for name in goals}
    if miss_cost is not None:
        thresholds["cost"] = ranking.best_threshold(lambda matrices: -matrices.cost(miss_cost))
    return {
        goal: Outcome(threshold, _of_cells(ranking.at(threshold), miss_cost))
        for goal, threshold in thresholds.items()
    }


def _with_labels(report: Report, positive: str, share: float) -> dict[str, float]:
    """With many classes, the others keep their proportions among themselves."""
    assert report.matrix is not None
    cells = report.matrix.one_vs_rest(positive)
    found = _of_cells(reweighted(cells, share * CASES, (1 - share) * CASES), report.miss_cost)
    if len(report.classes) == 2:
        return found
    shares = report.matrix.actual * (1 - share) / cells.negatives
    shares[report.classes.index(positive)] = share
    return found | read_measures(report.matrix.reweighted(shares), OF_MATRIX)


def _of_cells(cells: ExpectedMatrix[float], miss_cost: float | None) -> dict[str, float]:
    cost = math.nan if miss_cost is None else cells.cost(miss_cost)
    return read_measures(cells, (*CELLS, *OF_MATRIX, *OF_POSITIVE, "youden_j")) | {"cost": cost}
