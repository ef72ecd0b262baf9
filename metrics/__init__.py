"""How classifiers are judged, written to be read.

>>> always_cat = ConfusionMatrix(tp=100, fn=0, fp=200, tn=0)
>>> always_cat.f1, always_cat.macro_f1
(0.5, 0.25)

A measure that comes to 0/0 is NaN, never a silent 0. The names below are the public ones.
"""

from metrics.baselines import Baselines, blind_baselines, expected_average_precision
from metrics.binary import ConfusionMatrix, ExpectedMatrix
from metrics.ideal import Bell, IdealRanking
from metrics.intervals import (
    Comparison,
    Interval,
    bootstrap_intervals,
    compare_roc_auc,
    f1_interval,
    roc_auc_interval,
    wilson_interval,
)
from metrics.means import arithmetic_mean, f_beta, geometric_mean, harmonic_mean
from metrics.multiclass import MulticlassMatrix
from metrics.overlap import dice, iou
from metrics.probabilities import Reliability, brier_score, log_loss, reliability_curve
from metrics.ranking import Ranking, average_precision, roc_auc
from metrics.spread import F1Spread

__all__ = [
    "Baselines",
    "Bell",
    "Comparison",
    "ConfusionMatrix",
    "ExpectedMatrix",
    "F1Spread",
    "IdealRanking",
    "Interval",
    "MulticlassMatrix",
    "Ranking",
    "Reliability",
    "arithmetic_mean",
    "average_precision",
    "blind_baselines",
    "bootstrap_intervals",
    "brier_score",
    "compare_roc_auc",
    "dice",
    "expected_average_precision",
    "f1_interval",
    "f_beta",
    "geometric_mean",
    "harmonic_mean",
    "iou",
    "log_loss",
    "reliability_curve",
    "roc_auc",
    "roc_auc_interval",
    "wilson_interval",
]
