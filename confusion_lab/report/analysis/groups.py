"""The results in each group of cases, such as a fold or a hospital, with their mean and range."""

import math
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from confusion_lab.report.analysis import estimates
from confusion_lab.report.analysis.estimates import Estimate
from confusion_lab.report.analysis.group_tallies import GroupTally
from confusion_lab.report.analysis.measures import of_labels
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import row_amounts
from metrics import ConfusionMatrix, ExpectedMatrix
from metrics.binary import Counted
from metrics.covering import mixed_unit
from metrics.multiclass import Margins


class Group(NamedTuple):
    """`share` is that of the sought class. Only a small group has `intervals`."""

    name: str
    rows: int
    share: float
    cells: Counted | None
    measures: dict[str, float]
    intervals: dict[str, Estimate]


@dataclass(frozen=True)
class PerGroup:
    """The `sought` class is the positive one, or else the rarest."""

    column: str
    sought: str
    groups: list[Group]

    def defined(self, measure: str) -> list[float]:
        values = (group.measures[measure] for group in self.groups)
        return [value for value in values if not math.isnan(value)]

    def mean(self, measure: str) -> float:
        """Every group in which the measure is defined counts equally."""
        return fmean(self.defined(measure) or [math.nan])

    def range(self, measure: str) -> tuple[float, float]:
        values = self.defined(measure) or [math.nan]
        return min(values), max(values)


def per_group(report: Report) -> PerGroup | None:
    """Each group is judged as the whole is: by the same labels, threshold or power."""
    if not report.model.groups:
        return None
    return report.tallies.latest(("groups", report.place), report.rule, lambda: _judged(report))


def _judged(report: Report) -> PerGroup:
    sizes = report.tallies.sizes
    rarest = sizes.index(min(filter(None, sizes)))
    sought = rarest if report.positive is None else report.classes.index(report.positive)
    pairs = zip(report.model.groups, _margins(report), strict=True)
    groups = [_group(report, tally, margins, sought) for tally, margins in pairs]
    return PerGroup(str(report.reading.choices.per), report.classes[sought], groups)


def _margins(report: Report) -> list[Margins | None]:
    """Each group's hits and totals, for a model whose labels come from no threshold."""
    tallies, favouring = report.model.groups, report.model.favouring
    if favouring is None or report.power is None:
        return [tally.labelled for tally in tallies]
    cases, size = report.tallies.kept_cases, len(report.classes)
    groups, answers = cases.models[report.place].groups, favouring.answers(report.power)
    assert groups is not None
    places, amounts = groups.astype(np.int64) * size + answers, row_amounts(cases)
    is_right = answers == cases.truth
    predicted, correct = (
        np.bincount(places, each, len(report.reading.groups) * size).reshape(-1, size) * 1.0
        for each in (amounts, is_right if amounts is None else np.where(is_right, amounts, 0))
    )
    return [Margins(correct[each.place], each.sizes, predicted[each.place]) for each in tallies]


def _group(report: Report, tally: GroupTally, margins: Margins | None, sought: int) -> Group:
    cells: Counted | None = None
    if tally.ranking is not None and report.threshold is not None:
        cells = tally.ranking.at(report.threshold)
    elif margins is not None and report.positive is not None:
        each, kind = margins.per_class, ExpectedMatrix if report.is_weighted else ConfusionMatrix
        cells = kind(tp=each.tp[sought], fn=each.fn[sought], fp=each.fp[sought], tn=each.tn[sought])
    measures = of_labels(report.reading, margins, cells) | tally.areas
    intervals = {}
    if tally.is_small(sought):
        intervals = estimates.defined(_intervals(report, tally, margins, cells, sought))
    share = float(tally.sizes[sought] / tally.sizes.sum())
    return Group(report.reading.groups[tally.place], tally.rows, share, cells, measures, intervals)


def _intervals(
    report: Report, tally: GroupTally, margins: Margins | None, cells: Counted | None, sought: int
) -> dict[str, Estimate]:
    """Drawing macro-F1's interval for every group is too slow to follow the slider of τ."""
    found = dict(tally.intervals)
    if report.power is not None:
        found.pop("macro_f1", None)
    if cells is not None:
        others = mixed_unit(np.delete(tally.sizes, sought), np.delete(tally.units, sought))
        found |= estimates.of_class(cells, float(tally.units[sought]), others)
    if margins is not None and len(report.classes) > 2:
        found["accuracy"] = estimates.of_accuracy(margins, tally.units)
    return found
