"""From a screening test to the four letters, and to the layouts that differ."""

from collections.abc import Sequence
from functools import partial

from confusion_lab.figures.controls import slider
from confusion_lab.figures.formulas import measure_formula
from confusion_lab.figures.layout import covered, figure, sentence, told
from confusion_lab.figures.matrix import LAYOUTS, matrix_table
from confusion_lab.lessons.matrix.figures import (
    decoded,
    explain,
    label_of,
    measure_choice,
    option_choice,
    people_tree,
    usual_classes,
)
from confusion_lab.lessons.matrix.state import MatrixState
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import paragraph
from confusion_lab.live.state import whole_number
from confusion_lab.text import Text

SCREENED = 1000


def risk(state: MatrixState, t: Text) -> Frame:
    m, said = state.matrix, t("matrix.risk", m=state.matrix)
    return figure(
        slider("sick", t("matrix.how_many", m=m), m.positives, 10, SCREENED // 2, 10, mark="c0"),
        covered(people_tree(m, usual_classes(t), t, "precision", is_lettered=False)),
        sentence(said),
        summary=said,
    )


def letters(state: MatrixState, t: Text) -> Frame:
    said = decoded(state, usual_classes(t), t)
    table = matrix_table(state.matrix, usual_classes(t), t, chosen=state.cell)
    return figure(table, sentence(said, lines=3), summary=said)


def one_measure(offered: Sequence[str], state: MatrixState, t: Text) -> Frame:
    matrix, lit = state.matrix, state.measure
    said = explain(matrix, lit, usual_classes(t), t)
    return told(
        said,
        measure_choice(offered, lit, t),
        matrix_table(matrix, usual_classes(t), t, lit=lit),
        measure_formula(lit, label_of(lit, t), matrix, t, lit=True),
    )


def layouts(state: MatrixState, t: Text) -> Frame:
    printed = str([[getattr(state, cell) for cell in row] for row in LAYOUTS[state.layout]])
    table = matrix_table(state.matrix, usual_classes(t), t, layout=state.layout)
    return figure(
        option_choice("layout", state, t),
        paragraph("printed", printed),
        covered(table),
        summary=printed,
    )


def _screen(state: MatrixState, value: str) -> MatrixState:
    """The opening test, given to a crowd in which so many are sick."""
    sick, test = whole_number(value, high=SCREENED), MatrixState().matrix
    tp, fp = round(sick * test.recall), round((SCREENED - sick) * test.false_positive_rate)
    return state.but(tp=tp, fn=sick - tp, fp=fp, tn=SCREENED - sick - fp)


SCENES = {
    "risk": Scene(
        MatrixState(), risk, {"sick": _screen}, guess=("low", "half", "high"), right="low"
    ),
    "letters": Scene(
        MatrixState(cell="fn"), letters, moves=[("cell", c) for c in ("fp", "tp", "tn")]
    ),
    "truth": Scene(
        MatrixState(measure="recall"),
        partial(one_measure, ("recall", "specificity")),
        moves=[("measure", "specificity")],
    ),
    "answer": Scene(
        MatrixState(),
        partial(one_measure, ("precision", "npv")),
        moves=[("measure", "npv")],
    ),
    "layouts": Scene(
        MatrixState(layout="sklearn"),
        layouts,
        moves=[("layout", "textbook"), ("layout", "lab")],
    ),
}

FACTS = {"m": MatrixState().matrix}
