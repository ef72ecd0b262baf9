"""Lesson 2: reading the confusion matrix."""

import math
from functools import cache
from typing import Literal, get_args

from confusion_lab.figures.controls import choice, count_slider
from confusion_lab.figures.dots import dots
from confusion_lab.figures.formulas import measure_formula, symbols
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import Html, group, heading, note, render, sentence
from confusion_lab.figures.matrix import (
    ACTUAL,
    PREDICTED,
    Classes,
    Layout,
    Show,
    matrix_table,
    people_tree,
)
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.lessons.state import Count
from confusion_lab.lessons.two_classes import TwoClasses
from confusion_lab.text import Text
from metrics import ConfusionMatrix
from metrics.binary import CELLS

Measure = Literal["accuracy", "precision", "recall", "specificity", "npv", "f1"]
MEASURES: tuple[Measure, ...] = get_args(Measure)


class MatrixState(TwoClasses):
    tp: Count = 9
    fn: Count = 1
    fp: Count = 89
    tn: Count = 901
    measure: Measure = "precision"
    cell: Literal["tp", "fn", "fp", "tn"] = "fp"
    layout: Layout = "lab"
    show: Show = "counts"


def draw(state: MatrixState, t: Text) -> Frame:
    matrix, classes = state.matrix, state.named(Classes(t("matrix.sick"), t("matrix.healthy")))
    lit, said = state.measure, explain(matrix, state.measure, classes, t)
    table = matrix_table(
        matrix, classes, t, layout=state.layout, show=state.show, lit=lit, chosen=state.cell
    )
    layouts, shows = (_options(kind, t) for kind in ("layouts", "shows"))
    middle = [
        group("stack late", choice("layout", t("matrix.layout"), layouts, state.layout)),
        table,
        group("stack late aside", choice("show", t("matrix.show"), shows, state.show)),
        dots(matrix, classes, t, lit),
    ]
    names: dict[str, str] = {name: t(f"measures.{name}.name") for name in MEASURES}
    right = [
        choice("measure", t("matrix.measure"), names, lit, "thirds"),
        measure_formula(lit, names[lit], matrix, t, "lit"),
        note(said, "sentence answer lower"),
        group("two-up", measure_bars(matrix, MEASURES, t)),
    ]
    tree = [heading(t("matrix.tree.title")), people_tree(matrix, classes, t)]
    return Frame(
        [
            Row("stage", _counts(state, classes, t), middle, right),
            Row("halves", tree, _misreadings(matrix, t)),
            Row("", [_glossary(t)]),
        ],
        said,
    )


def explain(matrix: ConfusionMatrix, measure: str, classes: Classes, t: Text) -> str:
    if math.isnan(getattr(matrix, measure)):
        name, reason = t(f"measures.{measure}.name"), t(f"measures.{measure}.undefined")
        return t("matrix.says.undefined", measure=name, reason=reason)
    right = matrix.tp + matrix.tn
    return t(f"matrix.says.{measure}", m=matrix, right=right, pos=classes[0], neg=classes[1])


def _counts(state: MatrixState, classes: Classes, t: Text) -> Card:
    cell = state.cell
    decoded = t(
        f"matrix.decode.{cell}",
        actual=classes[ACTUAL[cell]],
        said=classes[PREDICTED[cell]],
        cases=getattr(state, cell),
    )
    sliders = (
        count_slider(name, t(f"matrix.cells.{name}"), getattr(state, name), classes.mark(name))
        for name in CELLS
    )
    hint = note(t("matrix.decode.hint"), "note late aside")
    return [heading(t("matrix.counts")), *sliders, hint, note(decoded, "sentence late")]


def _misreadings(matrix: ConfusionMatrix, t: Text) -> Card:
    return [
        heading(t("matrix.misread.title")),
        *(
            sentence(t(f"matrix.misread.{kind}", m=matrix))
            for kind in ("tree", "turned", "sklearn")
        ),
    ]


@cache
def _options(kind: str, t: Text) -> dict[str, str]:
    return {
        name: t(f"matrix.{kind}.{name}") for name in get_args(Layout if kind == "layouts" else Show)
    }


@cache
def _glossary(t: Text) -> Html:
    def word(key: str) -> str:
        return t(key).replace(" ", "\N{NO-BREAK SPACE}")

    recall, specificity, accuracy = (
        word(f"measures.{name}.name") for name in ("recall", "specificity", "accuracy")
    )
    chance = word("matrix.glossary.chance")
    formulas: dict[str, str] = {name: name for name in MEASURES}
    formulas |= {
        "macro_f1": f"F1({word('app.positive')}) + F1({word('app.negative')}) / 2",
        "balanced_accuracy": f"{recall} + {specificity} / 2",
        "mcc": "TP · TN − FP · FN / √[(TP+FP)(TP+FN)(TN+FP)(TN+FN)]",
        "kappa": f"{accuracy} − {chance} / 1 − {chance}",
    }
    return render("formulas", "glossary", t, [(n, symbols(f)) for n, f in formulas.items()])


EXAMPLES = {
    "screening": MatrixState(),
    "sensitivity": MatrixState(measure="recall", cell="fn", show="rows"),
    "columns": MatrixState(measure="npv", cell="tn", show="columns"),
    "textbook": MatrixState(layout="textbook"),
    "sklearn": MatrixState(layout="sklearn", measure="specificity", cell="tn"),
    "flag_all": MatrixState.of(10, 0, 990, 0, measure="recall"),
}

LESSON = Lesson(
    "matrix",
    MatrixState(),
    draw,
    facts={name: state.matrix for name, state in EXAMPLES.items()},
)
