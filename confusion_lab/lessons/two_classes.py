"""The state that the lessons on one 2×2 matrix share."""

from typing import Self

from confusion_lab.figures.matrix import Classes
from confusion_lab.lessons.state import Count, Name, State
from metrics import ConfusionMatrix
from metrics.binary import CELLS


class TwoClasses(State):
    """Four counts, and names for the classes if the visitor gave any."""

    tp: Count
    fn: Count
    fp: Count
    tn: Count
    pos: Name = ""
    neg: Name = ""

    @property
    def matrix(self) -> ConfusionMatrix:
        return ConfusionMatrix(tp=self.tp, fn=self.fn, fp=self.fp, tn=self.tn)

    @classmethod
    def of(cls, *cells: int, **rest: object) -> Self:
        """A state from TP, FN, FP and TN."""
        return cls.model_validate(dict(zip(CELLS, cells, strict=True)) | rest)

    def named(self, usual: Classes) -> Classes:
        return Classes(self.pos or usual.positive, self.neg or usual.negative, usual.marks)
