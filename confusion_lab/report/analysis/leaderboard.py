"""A file's models in order of merit, and which gaps between them are more than luck."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from confusion_lab.figures.measures import FROM_MINUS_ONE
from confusion_lab.report.analysis import estimates
from confusion_lab.report.analysis.estimates import Estimate
from confusion_lab.report.analysis.measures import OF_SCORES, SHOWN
from confusion_lab.report.analysis.pairing import gaps
from confusion_lab.report.analysis.results import Report
from metrics import Comparison, Interval
from metrics.paired import Gap

Standing = Literal["leader", "level", "few_cases", "many_tries", "behind", "unranked"]
FALSE_ALARM_RATE = 0.05


class Entry(NamedTuple):
    """`gap` is the leader's value less this model's, and `behind` is its 95% interval."""

    report: Report
    value: float
    standing: Standing
    gap: float = math.nan
    behind: Estimate | None = None

    @property
    def name(self) -> str:
        return self.report.model.name


@dataclass(frozen=True)
class Leaderboard:
    """The best model comes first. Those without a value come last, in the file's order."""

    by: str
    entries: list[Entry]

    def standing(self, *standings: Standing) -> list[Entry]:
        return [entry for entry in self.entries if entry.standing in standings]


def rankable(report: Report) -> list[str]:
    """The measures that at least one model has."""
    return [n for n in SHOWN if any(n in model.measures for model in report.every_model)]


def default_measure(report: Report) -> str:
    """Macro-F1, but ROC-AUC where all the models have scores and some lack labels of their own."""
    if not report.has_true_negatives and "macro_f1" not in report.measures:
        return "f1"
    models = report.tallies.models
    all_scored = all(model.scores or model.class_scores for model in models)
    return "roc_auc" if all_scored and not all(model.labelled for model in models) else "macro_f1"


def ranked(report: Report, measure: str) -> list[Report]:
    """The models for which the measure is defined, best first. A tie keeps the file's order."""
    defined = [r for r in report.every_model if not math.isnan(r.measures.get(measure, math.nan))]
    return sorted(defined, key=lambda model: -round(model.measures[measure], 14))


def leaderboard(report: Report) -> Leaderboard:
    by = report.by or default_measure(report)
    order = ranked(report, by)
    entries = [Entry(leader, leader.measures[by], "leader") for leader in order[:1]]
    if rivals := order[1:]:
        for rival, gap in zip(rivals, gaps(order[0], rivals, by), strict=True):
            behind = _interval(report, by, gap)
            standing = _standing(gap, behind, len(order))
            entries.append(Entry(rival, rival.measures[by], standing, gap.difference, behind))
    unranked = [Entry(r, math.nan, "unranked") for r in report.every_model if r not in order]
    return Leaderboard(by, entries + unranked)


def _interval(report: Report, measure: str, gap: Gap) -> Estimate | None:
    if math.isnan(gap.standard_error):
        return None
    widest = 2.0 if measure in FROM_MINUS_ONE else 1.0
    interval = Interval(max(gap.interval.low, -widest), min(gap.interval.high, widest))
    tallies = report.tallies
    smallest = min(size for size in tallies.sizes / tallies.units if size)
    return estimates.estimate(interval, smallest if measure in OF_SCORES else report.effective_rows)


def _standing(gap: Gap, behind: Estimate | None, models: int) -> Standing:
    """The leader was picked on these cases, so a clear gap must allow for every pair tried."""
    if behind is not None and behind.low <= 0:
        return "level"
    if behind is None or behind.flag:
        return "few_cases"
    return "behind" if gap.p_value * math.comb(models, 2) < FALSE_ALARM_RATE else "many_tries"


def scored_pair(report: Report) -> tuple[Comparison, list[Report]] | None:
    """The test of the gap in ROC-AUC, if just two models have scores, and their reports."""
    pair = [model for model in report.every_model if model.scores]
    if len(pair) != 2:
        return None
    # The variance is the same in either order, and the leaderboard may have worked it out.
    ahead, behind = ranked(report, "roc_auc") or pair
    gap = gaps(ahead, [behind], "roc_auc")[0]
    gap = gap if ahead is pair[0] else Gap(0.0 - gap.difference, gap.standard_error)
    found = _interval(report, "roc_auc", gap)
    interval = Interval(found.low, found.high) if found else Interval(math.nan, math.nan)
    return Comparison(gap.difference, interval, gap.p_value), pair
