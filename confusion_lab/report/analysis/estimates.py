"""Each measure's 95% interval, and whether it deserves trust."""

import math
from typing import Literal, NamedTuple

import numpy as np

from confusion_lab.predictions.arrays import Floats
from metrics import Interval, MulticlassMatrix, Ranking
from metrics.binary import Counted
from metrics.covering import (
    covering_average_precision,
    covering_roc_auc,
    mixed_unit,
    precision_cases,
    share_interval,
)
from metrics.dirichlet import DRAWN, dirichlet_intervals
from metrics.intervals import f1_of_iou
from metrics.multiclass import Margins

Flag = Literal["few_cases"]
FEWEST_CHECKED = 5  # The intervals are known to cover from this many cases up.
FEW_CASES = 30
MOST_SMALL_CLASSES = 2  # With more classes of few cases, a mean over the classes is biased.


class Estimate(NamedTuple):
    """An interval. A flagged one may cover the true value far less than 95% of the time."""

    low: float
    high: float
    flag: Flag | None


def estimate(interval: Interval, cases: float) -> Estimate:
    """Flag an interval that rests on fewer effective cases than its method was checked on."""
    return Estimate(*interval, "few_cases" if round(cases) < FEWEST_CHECKED else None)


def of_class(cells: Counted, unit: float, other_unit: float) -> dict[str, Estimate]:
    """A case of the class weighs `unit`, and one of the other classes `other_unit`."""
    errors = cells.fn + cells.fp
    error_unit = mixed_unit([cells.fn, cells.fp], [unit, other_unit])
    iou = _share(cells.tp, errors, unit, error_unit)
    f1 = Estimate(*f1_of_iou(Interval(iou.low, iou.high)), iou.flag)
    return {
        "precision": _share(cells.tp, cells.fp, unit, other_unit),
        "recall": _share(cells.tp, cells.fn, unit, unit),
        "specificity": _share(cells.tn, cells.fp, other_unit, other_unit),
        "npv": _share(cells.tn, cells.fn, other_unit, unit),
        "f1": f1,
        "dice": f1,
    }


def _share(hits: float, misses: float, hit_unit: float, miss_unit: float) -> Estimate:
    interval = share_interval(hits, misses, hit_unit, miss_unit)
    return estimate(interval, hits / hit_unit + misses / miss_unit)


def of_ranking(ranking: Ranking) -> dict[str, Estimate]:
    return {
        "roc_auc": estimate(covering_roc_auc(ranking), min(ranking.effective_sizes)),
        "average_precision": estimate(
            covering_average_precision(ranking), precision_cases(ranking)
        ),
    }


def of_accuracy(matrix: Margins, units: Floats) -> Estimate:
    right, wrong = matrix.correct, matrix.actual - matrix.correct
    return _share(
        float(right.sum()), float(wrong.sum()), mixed_unit(right, units), mixed_unit(wrong, units)
    )


def of_matrix(
    matrix: MulticlassMatrix, units: Floats, names: tuple[str, ...] = DRAWN
) -> dict[str, Estimate]:
    """A mean over classes rests on the smallest class; the rest, on all but the largest."""
    sizes = (matrix.actual / units)[matrix.actual > 0]
    drawn = dirichlet_intervals(matrix, units, names=names)
    minority = sizes.sum() - sizes.max()
    found = {name: estimate(interval, minority) for name, interval in drawn.items()}
    for name in drawn.keys() & {"macro_f1", "balanced_accuracy"}:
        found[name] = estimate(drawn[name], sizes.min())
    if "macro_f1" in names and np.count_nonzero(sizes < FEW_CASES) > MOST_SMALL_CLASSES:
        found["macro_f1"] = Estimate(*drawn["macro_f1"], "few_cases")
    return found


def defined(estimates: dict[str, Estimate]) -> dict[str, Estimate]:
    return {name: found for name, found in estimates.items() if not math.isnan(found.low)}
