"""Reading the confusion matrix."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, get_args

from confusion_lab.figures.controls import choice, count_slider, slider
from confusion_lab.figures.dots import dots
from confusion_lab.figures.formulas import measure_formula
from confusion_lab.figures.frame import Frame, Row, figure, told
from confusion_lab.figures.markup import Html, group, heading, note, sentence
from confusion_lab.figures.matrix import (
    ACTUAL,
    LAYOUTS,
    PREDICTED,
    Classes,
    Layout,
    Show,
    matrix_table,
    people_tree,
)
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.lesson import Lesson, Scene, example_row
from confusion_lab.lessons.state import Count
from confusion_lab.lessons.two_classes import NAMING, TwoClasses
from confusion_lab.text import Text
from metrics import ConfusionMatrix
from metrics.binary import CELLS

Measure = Literal["recall", "precision", "specificity", "npv", "accuracy", "f1"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
SCREENED = 1000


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
    matrix, classes, lit = state.matrix, state.named(_usual(t)), state.measure
    said = explain(matrix, lit, classes, t)
    sliders = (
        count_slider(c, t(f"matrix.cells.{c}"), getattr(state, c), classes.mark(c), term=c)
        for c in CELLS
    )
    table = matrix_table(matrix, classes, t, layout=state.layout, show=state.show, lit=lit)
    measures = [Bar(name, _label(name, t), getattr(matrix, name)) for name in MEASURES]
    stage = Row(
        "stage",
        [heading(t("matrix.counts")), group("sizes", *sliders)],
        [table, dots(matrix, classes, t, lit)],
        [
            _measures(MEASURES, lit, t, "thirds"),
            note(said, "sentence answer lower"),
            group("two-up", bars(measures, t)),
        ],
    )

    def more() -> list[Row]:
        working = [
            _options("layout", state, t),
            _options("show", state, t),
            measure_formula(lit, _label(lit, t), matrix, t, "lit"),
            heading(t("matrix.tree.title")),
            people_tree(matrix, classes, t, lit),
        ]
        cells = {cell: cell.upper() for cell in CELLS}
        misread = (sentence(t(f"matrix.misread.{way}", m=matrix)) for way in ("turned", "sklearn"))
        reading = [
            choice("cell", t("matrix.decode.title"), cells, state.cell, "titled"),
            sentence(_decoded(state, classes, t)),
            heading(t("matrix.misread.title")),
            *misread,
        ]
        return [Row("halves", working, reading)]

    return Frame([stage, example_row("matrix", EXAMPLES, t, pos=classes.positive)], said, more)


def explain(matrix: ConfusionMatrix, measure: str, classes: Classes, t: Text) -> str:
    if math.isnan(getattr(matrix, measure)):
        name, reason = t(f"measures.{measure}.name"), t(f"measures.{measure}.undefined")
        return t("matrix.says.undefined", measure=name, reason=reason)
    right = matrix.tp + matrix.tn
    return t(f"matrix.says.{measure}", m=matrix, right=right, pos=classes[0], neg=classes[1])


def risk(state: MatrixState, t: Text) -> Frame:
    m, said = state.matrix, t("matrix.risk", m=state.matrix)
    return figure(
        slider("sick", t("matrix.how_many", m=m), m.positives, 10, SCREENED // 2, 10, mark="c0"),
        group("covered answer", people_tree(m, _usual(t), t, "precision", lettered=False)),
        sentence(said),
        summary=said,
    )


def letters(state: MatrixState, t: Text) -> Frame:
    said = _decoded(state, _usual(t), t)
    table = matrix_table(state.matrix, _usual(t), t, chosen=state.cell)
    return figure(table, note(said, "sentence answer lower"), summary=said)


def one_measure(offered: Sequence[str], state: MatrixState, t: Text) -> Frame:
    matrix, lit = state.matrix, state.measure
    said = explain(matrix, lit, _usual(t), t)
    return told(
        said,
        _measures(offered, lit, t),
        matrix_table(matrix, _usual(t), t, lit=lit),
        measure_formula(lit, _label(lit, t), matrix, t, "lit"),
    )


def layouts(state: MatrixState, t: Text) -> Frame:
    printed = str([[getattr(state, cell) for cell in row] for row in LAYOUTS[state.layout]])
    table = matrix_table(state.matrix, _usual(t), t, layout=state.layout)
    return figure(
        _options("layout", state, t),
        note(printed, "printed"),
        group("covered answer", table),
        summary=printed,
    )


def _usual(t: Text) -> Classes:
    return Classes(t("matrix.sick"), t("matrix.healthy"))


def _label(measure: str, t: Text) -> str:
    """With the name that medicine gives it, where that differs."""
    is_twice_named = measure in ("recall", "precision")
    return t(f"matrix.both_names.{measure}" if is_twice_named else f"measures.{measure}.name")


def _measures(offered: Sequence[str], chosen: str, t: Text, kind: str = "") -> Html:
    names = {name: t(f"measures.{name}.name") for name in offered}
    return choice("measure", t("app.measure"), names, chosen, kind)


def _options(field: Literal["layout", "show"], state: MatrixState, t: Text) -> Html:
    values = get_args(Layout if field == "layout" else Show)
    options = {value: t(f"matrix.{field}s.{value}") for value in values}
    return choice(field, t(f"matrix.{field}"), options, getattr(state, field))


def _decoded(state: MatrixState, classes: Classes, t: Text) -> str:
    cell = state.cell
    actual, said = classes[ACTUAL[cell]], classes[PREDICTED[cell]]
    return t(f"matrix.decode.{cell}", actual=actual, said=said, cases=getattr(state, cell))


def _screen(state: MatrixState, value: str) -> MatrixState:
    """The opening test, given to a crowd in which so many are sick."""
    sick, test = int(value), MatrixState().matrix
    tp, fp = round(sick * test.recall), round((SCREENED - sick) * test.false_positive_rate)
    return state.but(tp=tp, fn=sick - tp, fp=fp, tn=SCREENED - sick - fp)


EXAMPLES: dict[str, Callable[[MatrixState], MatrixState]] = {
    "flag_all": lambda s: s.but(tp=s.tp + s.fn, fn=0, fp=s.fp + s.tn, tn=0),
    "more_sick": lambda s: s.but(tp=10 * s.tp, fn=10 * s.fn),
    "sklearn": lambda s: s.but(layout="sklearn"),
}
SCENES = [
    Scene(
        "risk", MatrixState(), risk, {"sick": _screen}, guess=("low", "half", "high"), right="low"
    ),
    Scene(
        "letters", MatrixState(cell="fn"), letters, steps=[("cell", c) for c in ("fp", "tp", "tn")]
    ),
    Scene(
        "truth",
        MatrixState(measure="recall"),
        partial(one_measure, ("recall", "specificity")),
        steps=[("measure", "specificity")],
    ),
    Scene(
        "answer",
        MatrixState(),
        partial(one_measure, ("precision", "npv")),
        steps=[("measure", "npv")],
    ),
    Scene(
        "layouts",
        MatrixState(layout="sklearn"),
        layouts,
        steps=[("layout", "textbook"), ("layout", "lab")],
    ),
]

LESSON = Lesson(
    "matrix",
    MatrixState(),
    draw,
    NAMING,
    examples=EXAMPLES,
    scenes=SCENES,
    facts={"m": MatrixState().matrix},
    folded=("layout", "show", "cell"),
)
