"""What favouring rare classes would do for a model with probabilities of many classes."""

from typing import NamedTuple

from confusion_lab.report.analysis.measures import OF_SCORES, of_labels
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import matrix_of
from metrics.binary import Counted
from metrics.paired import Gap


class RareClasses(NamedTuple):
    """`power` is the best τ for macro-F1. `held_out` has the measures when each case is judged at
    a τ chosen without it, and `gain` is that macro-F1 less the one of the `untuned` labels."""

    power: float
    untuned: dict[str, float]
    held_out: dict[str, float]
    held_out_cells: Counted | None
    gain: Gap

    @property
    def is_clear_gain(self) -> bool:
        return self.power > 0 and self.gain.interval.low > 0


def rare_classes(report: Report) -> RareClasses | None:
    if (favouring := report.model.favouring) is None:
        return None

    def work() -> RareClasses:
        power, counts, gain = favouring.tuned
        reading = report.reading
        # The folds share out a row's cases as floats, which add up to whole numbers.
        counts = counts if report.is_weighted else counts.round()
        matrix = matrix_of(counts, reading, is_weighted=report.is_weighted)
        cells = matrix.one_vs_rest(report.positive) if report.positive else None
        areas = {name: report.measures[name] for name in OF_SCORES}
        untuned = of_labels(reading, report.model.labelled, None)
        return RareClasses(power, untuned, of_labels(reading, matrix, cells) | areas, cells, gain)

    return report.tallies.latest(("rare classes", report.place), None, work)
