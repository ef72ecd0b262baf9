"""Which measures a report has."""

import math
from collections.abc import Sequence
from statistics import fmean

from confusion_lab.predictions import Reading
from metrics import Ranking
from metrics.binary import Counted
from metrics.multiclass import Margins

OF_POSITIVE = ("precision", "recall", "specificity", "npv", "f1", "dice")
OF_MATRIX = ("accuracy", "balanced_accuracy", "macro_f1", "micro_f1", "weighted_f1", "mcc", "kappa")
OF_SCORES = ("roc_auc", "average_precision")
REPORTED = OF_MATRIX + OF_POSITIVE + OF_SCORES
TAUGHT = ("f1", "macro_f1", "precision", "recall", "accuracy", "roc_auc", "average_precision")
# In the order of a table: those of the lessons first, and without the repeats Dice and micro-F1.
SHOWN = (*TAUGHT, "specificity", "npv", "balanced_accuracy", "weighted_f1", "mcc", "kappa")
WITHOUT_TRUE_NEGATIVES = ("precision", "recall", "f1", "dice")


def read_measures(source: object, names: tuple[str, ...]) -> dict[str, float]:
    return {} if source is None else {name: float(getattr(source, name)) for name in names}


def of_labels(reading: Reading, matrix: Margins | None, cells: Counted | None) -> dict[str, float]:
    """The measures of predicted labels. `cells` are the positive class's against the rest."""
    has_many = len(reading.classes) > 2
    if not reading.has_true_negatives:
        mean = read_measures(matrix, ("macro_f1",)) if has_many else {}
        return mean | read_measures(cells, WITHOUT_TRUE_NEGATIVES)
    whole = matrix if has_many else cells
    return read_measures(whole, OF_MATRIX) | read_measures(cells, OF_POSITIVE)


def of_rankings(rankings: Sequence[Ranking]) -> dict[str, float]:
    """The areas of one ranking, or their means over the classes that have them."""
    if not rankings:
        return {}
    found = {}
    for name in OF_SCORES:
        areas = [area for each in rankings if not math.isnan(area := getattr(each, name))]
        found[name] = fmean(areas) if areas else math.nan
    return found
