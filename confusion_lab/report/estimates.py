"""Each measure's 95% interval, and whether it deserves trust."""

import math
from typing import Literal, NamedTuple

from metrics import (
    ConfusionMatrix,
    Interval,
    MulticlassMatrix,
    Ranking,
    bootstrap_intervals,
    f1_interval,
    roc_auc_interval,
    wilson_interval,
)

Flag = Literal["zero_width", "few_cases"]
FEW_CASES = 30


class Estimate(NamedTuple):
    """An interval. A flagged one may cover the true value far less than 95% of the time."""

    low: float
    high: float
    flag: Flag | None


def estimate(interval: Interval, cases: float) -> Estimate:
    """Flag an interval that has no width, or that rests on few cases."""
    if interval.high - interval.low < 1e-12:
        return Estimate(*interval, "zero_width")
    return Estimate(*interval, "few_cases" if cases < FEW_CASES else None)


def proportion(hits: int, trials: int) -> Estimate:
    return estimate(wilson_interval(hits, trials), trials)


def of_class(cells: ConfusionMatrix) -> dict[str, Estimate]:
    f1 = estimate(f1_interval(cells), cells.tp + cells.fp + cells.fn)
    return {
        "precision": proportion(cells.tp, cells.tp + cells.fp),
        "recall": proportion(cells.tp, cells.tp + cells.fn),
        "specificity": proportion(cells.tn, cells.tn + cells.fp),
        "npv": proportion(cells.tn, cells.tn + cells.fn),
        "f1": f1,
        "dice": f1,
    }


def of_accuracy(matrix: MulticlassMatrix) -> dict[str, Estimate]:
    accuracy = proportion(int(matrix.correct.sum()), int(matrix.total))
    return {"accuracy": accuracy, "micro_f1": accuracy}


def of_ranking(ranking: Ranking) -> dict[str, Estimate]:
    cases = min(ranking.positives, ranking.negatives)
    return {"roc_auc": estimate(roc_auc_interval(ranking), cases)}


def resampled(matrix: MulticlassMatrix) -> dict[str, Estimate]:
    """A mean over classes rests on the smallest class; the rest, on all but the largest."""
    smallest = matrix.actual[matrix.actual > 0].min()
    minority = matrix.total - max(matrix.actual.max(), matrix.predicted.max())
    return {
        name: estimate(
            interval, smallest if name in ("macro_f1", "balanced_accuracy") else minority
        )
        for name, interval in bootstrap_intervals(matrix).items()
    }


def defined(estimates: dict[str, Estimate]) -> dict[str, Estimate]:
    return {name: found for name, found in estimates.items() if not math.isnan(found.low)}
