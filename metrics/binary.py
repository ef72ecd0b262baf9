"""The two-class confusion matrix and every measure that comes from its four cells."""

import math
from dataclasses import dataclass, replace
from typing import Any, Generic, Self

import numpy as np
from numpy.typing import ArrayLike

from metrics import _checks
from metrics._arithmetic import Number, mean_of_defined, ratio, zero_if_undefined

CELLS = ("tp", "fn", "fp", "tn")


@dataclass(frozen=True, kw_only=True)
class Cells(Generic[Number]):
    """The formulas, shared by counted and expected matrices."""

    tp: Number
    fn: Number
    fp: Number
    tn: Number

    @property
    def positives(self) -> Number:
        """The cases that really are positive."""
        return self.tp + self.fn

    @property
    def negatives(self) -> Number:
        """The cases that really are negative."""
        return self.fp + self.tn

    @property
    def predicted_positives(self) -> Number:
        """The cases that the model calls positive."""
        return self.tp + self.fp

    @property
    def predicted_negatives(self) -> Number:
        """The cases that the model calls negative."""
        return self.fn + self.tn

    @property
    def total(self) -> Number:
        """All cases."""
        return self.positives + self.negatives

    @property
    def prevalence(self) -> Number:
        """The share of cases that are positive, often written π."""
        return ratio(self.positives, self.total)

    @property
    def accuracy(self) -> Number:
        """The share of cases that the model gets right."""
        return ratio(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Number:
        """Of the cases called positive, the share that are. Also PPV."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Number:
        """Of the positives, the share that are found. Also sensitivity."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Number:
        """Of the negatives, the share that are called negative."""
        return ratio(self.tn, self.tn + self.fp)

    @property
    def npv(self) -> Number:
        """Of the cases called negative, the share that are."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def false_positive_rate(self) -> Number:
        """Of the negatives, the share that are called positive: 1 − specificity."""
        return ratio(self.fp, self.tn + self.fp)

    @property
    def f1(self) -> Number:
        """The harmonic mean of precision and recall, in a form that needs neither defined."""
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def negative_f1(self) -> Number:
        """The F1 that the negative class would get as the positive one."""
        return ratio(2 * self.tn, 2 * self.tn + self.fp + self.fn)

    @property
    def macro_f1(self) -> Number:
        """The mean F1 of the classes that occur in the truth or the predictions."""
        return mean_of_defined(self.f1, self.negative_f1)

    @property
    def micro_f1(self) -> Number:
        """The F1 of both classes' counts pooled, which is accuracy."""
        return self.accuracy

    @property
    def weighted_f1(self) -> Number:
        """Each class's F1, weighted by its share of the cases."""
        of_positives = self.positives * zero_if_undefined(self.f1)
        of_negatives = self.negatives * zero_if_undefined(self.negative_f1)
        return ratio(of_positives + of_negatives, self.total)

    @property
    def balanced_accuracy(self) -> Number:
        """The mean recall of the classes that occur in the truth."""
        return mean_of_defined(self.recall, self.specificity)

    @property
    def youden_j(self) -> Number:
        """How far the model stands above the diagonal of the ROC plot."""
        return self.recall - self.false_positive_rate

    @property
    def mcc(self) -> Number:
        """The Matthews correlation between truth and prediction, from −1 to 1."""
        truth_spread = self.positives * self.negatives
        prediction_spread = self.predicted_positives * self.predicted_negatives
        spread: Number = (truth_spread * prediction_spread) ** 0.5
        return ratio(self.tp * self.tn - self.fp * self.fn, spread)

    @property
    def kappa(self) -> Number:
        """Cohen's kappa: accuracy rescaled so that chance agreement is 0."""
        room = self.predicted_positives * self.negatives + self.positives * self.predicted_negatives
        return ratio(2 * (self.tp * self.tn - self.fp * self.fn), room)

    @property
    def dice(self) -> Number:
        """F1 under its name in image segmentation."""
        return self.f1

    @property
    def iou(self) -> Number:
        """Intersection over union, or the Jaccard index."""
        return ratio(self.tp, self.tp + self.fp + self.fn)

    def f_beta(self, beta: float) -> Number:
        """Like F1, but leaning toward recall for β > 1 and toward precision for β < 1."""
        _checks.amounts("beta", beta)
        hits = (1 + beta**2) * self.tp
        return ratio(hits, hits + beta**2 * self.fn + self.fp)

    def cost(self, miss: float) -> Number:
        """The cost of all errors, when a false alarm costs 1 and a miss costs `miss`."""
        _checks.amounts("miss", miss)
        return miss * self.fn + self.fp

    def swapped(self) -> Self:
        """The same predictions with the other class called positive."""
        return replace(self, tp=self.tn, fn=self.fp, fp=self.fn, tn=self.tp)


@dataclass(frozen=True, kw_only=True)
class ConfusionMatrix(Cells[float]):
    """Counted cases: true positives, false negatives, false positives and true negatives.

    >>> screening = ConfusionMatrix(tp=9, fn=1, fp=89, tn=901)
    >>> screening.recall, round(screening.precision, 3)
    (0.9, 0.092)
    """

    tp: int
    fn: int
    fp: int
    tn: int

    def __post_init__(self) -> None:
        for cell in CELLS:
            object.__setattr__(self, cell, _checks.whole_count(cell, getattr(self, cell)))

    @classmethod
    def from_labels(cls, y_true: ArrayLike, y_pred: ArrayLike, *, positive: object = None) -> Self:
        """Count the cases. Labels other than 0 and 1 need `positive`; the rest are negative."""
        truth, said = _checks.label_pairs(y_true, y_pred)
        both = _checks.is_positive("y_true or y_pred", np.concatenate([truth, said]), positive)
        actual, predicted = np.split(both, 2)
        tn, fp, fn, tp = np.bincount(2 * actual + predicted, minlength=4).tolist()
        return cls(tp=tp, fn=fn, fp=fp, tn=tn)

    def _repr_markdown_(self) -> str:
        return (
            "| | predicted positive | predicted negative |\n|---|--:|--:|\n"
            f"| **actual positive** | TP {self.tp:,} | FN {self.fn:,} |\n"
            f"| **actual negative** | FP {self.fp:,} | TN {self.tn:,} |\n\n"
            f"accuracy {self.accuracy:.3f} · precision {self.precision:.3f} · "
            f"recall {self.recall:.3f} · F1 {self.f1:.3f} · macro-F1 {self.macro_f1:.3f}"
        )


@dataclass(frozen=True, kw_only=True)
class ExpectedMatrix(Cells[Number]):
    """Expected counts, which may be fractions. Given arrays, it scores many models at once."""

    def __post_init__(self) -> None:
        for cell in CELLS:
            value = getattr(self, cell)
            _checks.amounts(cell, value)
            if isinstance(value, (np.ndarray, np.generic)):  # integer products could overflow
                object.__setattr__(self, cell, value.astype(float) if value.ndim else float(value))

    @classmethod
    def from_rates(
        cls,
        *,
        recall: Number | float,
        specificity: Number | float,
        positives: Number | float,
        negatives: Number | float,
    ) -> Self:
        """What a model with these rates is expected to do with classes of these sizes."""
        _checks.amounts("recall", recall, most=1)
        _checks.amounts("specificity", specificity, most=1)
        tp: Any = recall * positives
        tn: Any = specificity * negatives
        fn, fp = positives - tp, negatives - tn
        if getattr(tp, "shape", ()) != getattr(tn, "shape", ()):
            tp, fn, fp, tn = np.broadcast_arrays(tp, fn, fp, tn)
        return cls(tp=tp, fn=fn, fp=fp, tn=tn)

    def rounded(self: "ExpectedMatrix[float]") -> ConfusionMatrix:
        """Whole cases that add up to the rounded class sizes and total. An empty cell stays empty.

        >>> ExpectedMatrix(tp=35.53, fn=1.87, fp=498.13, tn=9464.47).rounded()
        ConfusionMatrix(tp=35, fn=2, fp=498, tn=9465)
        """
        positives = _nearest(self.positives)
        negatives = _nearest(self.total) - positives
        tp = _nearest(positives * zero_if_undefined(self.recall))
        tn = _nearest(negatives * zero_if_undefined(self.specificity))
        return ConfusionMatrix(tp=tp, fn=positives - tp, fp=negatives - tn, tn=tn)


def _nearest(amount: float) -> int:
    """A half rounds up, whichever way binary arithmetic leans."""
    return math.floor(round(amount, 9) + 0.5)


Counted = ConfusionMatrix | ExpectedMatrix[float]  # Whole cases, or sums of their weights.
