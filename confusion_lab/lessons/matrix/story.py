"""From a screening test to the four letters, and to the layouts that differ."""

from collections.abc import Sequence
from functools import partial

from confusion_lab.figures.controls import slider
from confusion_lab.figures.formulas import measure_formula
from confusion_lab.figures.layout import figure, sentence
from confusion_lab.figures.matrix import LAYOUTS, matrix_table
from confusion_lab.lessons.matrix.figures import (
    decoded,
    explain,
    measure_choice,
    option_choice,
    people_tree,
    usual_classes,
)
from confusion_lab.lessons.matrix.state import Cell, MatrixState
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import paragraph
from confusion_lab.live.state import State, whole_number
from confusion_lab.text import Text

TOWN = MatrixState()
SCREENED = int(TOWN.matrix.total)


class Boxes(State):
    cell: Cell = "tp"


def risk(state: MatrixState, t: Text) -> Frame:
    m, said = state.matrix, t("matrix.risk", m=state.matrix)
    return figure(
        people_tree(m, usual_classes(t), t, "precision", is_in_story=True),
        sentence(said, lines=2),
        slider("sick", t("matrix.how_many", m=m), m.positives, 10, SCREENED // 2, 10, mark="c0"),
        summary=said,
    )


def letters(state: Boxes, t: Text) -> Frame:
    said = decoded(TOWN.matrix, state.cell, usual_classes(t), t)
    table = matrix_table(TOWN.matrix, usual_classes(t), t, chosen=state.cell, has_actors=True)
    return figure(table, sentence(said, lines=3), summary=said)


def one_measure(offered: Sequence[str], state: MatrixState, t: Text) -> Frame:
    matrix, lit = state.matrix, state.measure
    return figure(
        measure_choice(offered, lit, t),
        matrix_table(matrix, usual_classes(t), t, lit=lit, has_actors=True),
        measure_formula(lit, t(f"measures.{lit}.name"), matrix, t, lit=True),
        summary=explain(matrix, lit, usual_classes(t), t),
    )


def layouts(state: MatrixState, t: Text) -> Frame:
    printed = str([[getattr(state, cell) for cell in row] for row in LAYOUTS[state.layout]])
    return figure(
        option_choice("layout", state, t),
        matrix_table(state.matrix, usual_classes(t), t, layout=state.layout, has_actors=True),
        paragraph("printed", printed),
        summary=printed,
    )


def _screen(state: MatrixState, value: str) -> MatrixState:
    """The opening test, given to a crowd in which so many are sick."""
    sick, test = whole_number(value, high=SCREENED), TOWN.matrix
    tp, fp = round(sick * test.recall), round((SCREENED - sick) * test.false_positive_rate)
    return state.but(tp=tp, fn=sick - tp, fp=fp, tn=SCREENED - sick - fp)


SCENES: dict[str, Scene[MatrixState] | Scene[Boxes]] = {
    "risk": Scene(TOWN, risk, {"sick": _screen}, guess=("low", "half", "high"), right="low"),
    "letters": Scene(
        Boxes(), letters, moves=[("cell", "fp"), ("cell", "fn")], holds=lambda s: s.cell == "fn"
    ),
    "truth": Scene(
        TOWN.but(measure="recall"),
        partial(one_measure, ("recall", "specificity")),
        moves=[("measure", "specificity")],
        holds=lambda s: s.measure == "specificity",
    ),
    "answer": Scene(
        TOWN,
        partial(one_measure, ("precision", "npv")),
        moves=[("measure", "npv")],
        holds=lambda s: s.measure == "npv",
    ),
    "layouts": Scene(
        TOWN,
        layouts,
        moves=[("layout", "textbook"), ("layout", "sklearn")],
        holds=lambda s: s.layout == "sklearn",
    ),
}

FACTS = {"m": TOWN.matrix}
