"""What a model would do in use, where positives have another share and a miss has a cost."""

import math
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from confusion_lab.report.analysis.measures import OF_MATRIX, OF_POSITIVE, OF_SCORES, read_measures
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import TUNED, RankedScores
from metrics import ExpectedMatrix
from metrics.binary import CELLS
from metrics.intervals import wilson
from metrics.ranking import Objective
from metrics.reweighting import ReweightedRanking, reweighted

CASES_IN_USE = 10_000
FEW_FALSE_ALARMS = 10


class Performance(NamedTuple):
    """The cells among `CASES_IN_USE` and the measures, at a threshold or with the file's labels."""

    threshold: float | None
    measures: dict[str, float]


class FewAlarms(NamedTuple):
    """The false alarms among the file's effective negatives, and the most to fear in use."""

    seen: int
    negatives: int
    most: float


@dataclass(frozen=True)
class Production:
    """`current` keeps the report's labels, and `best` has the best threshold for each goal.

    `held_out` has each goal's measures when every case is judged at a threshold chosen without it.
    """

    positive: str
    share: float
    miss_cost: float | None
    current: Performance | None
    best: dict[str, Performance]
    held_out: dict[str, dict[str, float]]
    ranking: ReweightedRanking | None
    file_share: float
    file_negatives: float

    @property
    def goal(self) -> str:
        """What to choose the threshold by: known costs beat any F score."""
        return "f1" if self.miss_cost is None else "cost"

    @property
    def measures(self) -> dict[str, float]:
        of_labels = self.current.measures if self.current else {}
        if self.ranking is not None and self.share == self.file_share:
            return of_labels | read_measures(self.ranking.ranking, OF_SCORES)
        return of_labels | read_measures(self.ranking, OF_SCORES)

    def few_false_alarms(self, goal: str) -> FewAlarms | None:
        """Where positives are rarer than in the file, a handful of false alarms decides all."""
        cells = self.held_out.get(goal, self.measures)
        in_use = (1 - self.share) * CASES_IN_USE
        rate = min(cells["fp"] / in_use, 1.0)
        seen = round(rate * self.file_negatives)
        if self.share >= self.file_share or seen >= FEW_FALSE_ALARMS or not cells["tp"]:
            return None
        most = wilson(rate, self.file_negatives).high * in_use
        return FewAlarms(seen, round(self.file_negatives), most)


def production(report: Report, goals: tuple[str, ...] = ("f1",)) -> Production | None:
    """At the report's `share`, or else the file's. It takes cases in and out of the class."""
    if report.positive is None or not report.has_true_negatives:
        return None
    tallies, place = report.tallies, report.classes.index(report.positive)
    size, total = tallies.sizes[place], tallies.total
    if size in (0, total):
        return None
    share, miss_cost = report.share or size / total, report.miss_cost
    current, ranking = None, None
    best: dict[str, Performance] = {}
    held_out: dict[str, dict[str, float]] = {}
    if report.matrix is not None:
        current = Performance(report.threshold, _with_labels(report, report.positive, share))
    if scores := report.scores:
        ranking = tallies.latest("reweighted", (scores, share), lambda: _at(scores, share))
        best, held_out = tallies.latest(
            ("best in use", goals),
            (scores, share, miss_cost),
            lambda: _tuned(report, ranking, goals),
        )
    return Production(
        positive=report.positive,
        share=share,
        miss_cost=miss_cost,
        current=current,
        best=best,
        held_out=held_out,
        ranking=ranking,
        file_share=size / total,
        file_negatives=tallies.effective_sizes(place)[1],
    )


def _at(scores: RankedScores, share: float) -> ReweightedRanking:
    return ReweightedRanking(scores.ranking, share * CASES_IN_USE, (1 - share) * CASES_IN_USE)


def _tuned(
    report: Report, ranking: ReweightedRanking, goals: tuple[str, ...]
) -> tuple[dict[str, Performance], dict[str, dict[str, float]]]:
    """Each goal's best threshold, and its measures on cases that did not choose it."""
    scores, miss_cost = report.scores, report.miss_cost
    assert scores is not None
    objectives: dict[str, Objective] = {name: attrgetter(name) for name in goals}
    if miss_cost is not None:
        objectives["cost"] = lambda matrices: -matrices.cost(miss_cost)
    best, held_out = {}, {}
    for goal, objective in objectives.items():
        if report.share is None and goal in TUNED:  # The report has already searched for it.
            threshold, cells = scores.best_thresholds[goal], scores.held_out[goal]
        else:
            threshold = ranking.best_threshold(objective)
            cells = scores.folds.held_out(ranking.in_use(objective))
        best[goal] = Performance(threshold, _of_cells(ranking.at(threshold), miss_cost))
        held_out[goal] = _of_cells(ranking.scaled(cells), miss_cost)
    return best, held_out


def _with_labels(report: Report, positive: str, share: float) -> dict[str, float]:
    """With many classes, the others keep their proportions among themselves."""
    cells = report.cells
    assert report.matrix is not None and cells is not None
    found = _of_cells(
        reweighted(cells, share * CASES_IN_USE, (1 - share) * CASES_IN_USE), report.miss_cost
    )
    if len(report.classes) == 2:
        return found
    shares = report.matrix.actual * (1 - share) / cells.negatives
    shares[report.classes.index(positive)] = share
    return found | read_measures(report.matrix.reweighted(shares), OF_MATRIX)


def _of_cells(cells: ExpectedMatrix[float], miss_cost: float | None) -> dict[str, float]:
    cost = math.nan if miss_cost is None else cells.cost(miss_cost)
    return read_measures(cells, (*CELLS, *OF_MATRIX, *OF_POSITIVE, "youden_j")) | {"cost": cost}
