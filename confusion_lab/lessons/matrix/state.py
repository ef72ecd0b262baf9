"""Four counts, and how the matrix of them is shown."""

from typing import Literal, get_args

from confusion_lab.figures.matrix import Layout, Show
from confusion_lab.lessons.shared.fields import Count
from confusion_lab.lessons.shared.own_case import ShowsOwnCase
from confusion_lab.lessons.shared.two_classes import TwoClasses

Cell = Literal["tp", "fn", "fp", "tn"]
Measure = Literal["recall", "precision", "specificity", "npv", "accuracy", "f1"]
MEASURES: tuple[Measure, ...] = get_args(Measure)


class MatrixState(TwoClasses, ShowsOwnCase):
    tp: Count = 9
    fn: Count = 1
    fp: Count = 89
    tn: Count = 901
    measure: Measure = "precision"
    cell: Cell = "fp"
    layout: Layout = "lab"
    show: Show = "counts"
