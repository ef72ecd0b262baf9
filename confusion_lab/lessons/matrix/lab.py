"""The lab: four counts, and the cells that each measure is made of."""

from typing import get_args

from confusion_lab.figures.controls import choice, count_slider
from confusion_lab.figures.dots import dots
from confusion_lab.figures.formulas import measure_formula
from confusion_lab.figures.layout import heading, note, row, sentence, sliders, stage
from confusion_lab.figures.matrix import matrix_table
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.matrix.figures import (
    Option,
    decoded,
    explain,
    label_of,
    measure_choice,
    option_choice,
    people_tree,
    usual_classes,
)
from confusion_lab.lessons.matrix.state import MEASURES, MatrixState
from confusion_lab.lessons.shared.lab import Examples, Lab, example_row
from confusion_lab.lessons.shared.own_case import OwnCase
from confusion_lab.lessons.shared.two_classes import NAMING
from confusion_lab.live.frame import Frame, Row
from confusion_lab.text import Text
from metrics.binary import CELLS


def draw(state: MatrixState, t: Text) -> Frame:
    matrix, classes, lit = state.matrix, state.named(usual_classes(t)), state.measure
    said = explain(matrix, lit, classes, t)
    counts = (
        count_slider(c, t(f"matrix.cells.{c}"), getattr(state, c), classes.mark(c), term=c)
        for c in CELLS
    )
    table = matrix_table(matrix, classes, t, layout=state.layout, show=state.show, lit=lit)
    measures = [Bar(name, label_of(name, t), getattr(matrix, name)) for name in MEASURES]
    # A way of showing the matrix that was chosen in the fold stays in view, in the dots' place.
    unusual = [
        option_choice(name, state, t)
        for name in get_args(Option)
        if getattr(state, name) != getattr(LAB.opening, name)
    ]
    main = stage(
        [heading(t("matrix.counts")), sliders(*counts)],
        [table, *(unusual or [dots(matrix, classes, t, lit)])],
        [
            measure_choice(MEASURES, lit, t),
            sentence(said, lines=3),
            bars(measures, t, across=2),
        ],
    )

    def more() -> list[Row]:
        working = [
            option_choice("layout", state, t),
            option_choice("show", state, t),
            measure_formula(lit, label_of(lit, t), matrix, t, lit=True),
            heading(t("matrix.tree.title")),
            people_tree(matrix, classes, t, lit),
        ]
        cells = {cell: cell.upper() for cell in CELLS}
        misread = (
            sentence(t(f"matrix.misread.{way}", m=matrix), 2) for way in ("turned", "sklearn")
        )
        reading = [
            choice("cell", t("matrix.decode.title"), cells, state.cell, is_titled=True),
            sentence(decoded(matrix, state.cell, classes, t), lines=2),
            note(t("matrix.types")),
            heading(t("matrix.misread.title")),
            *misread,
        ]
        return [row(working, reading)]

    return Frame([main, example_row("matrix", EXAMPLES, t, pos=classes.positive)], said, more)


EXAMPLES: Examples[MatrixState] = {
    "flag_all": lambda s: s.but(tp=s.tp + s.fn, fn=0, fp=s.fp + s.tn, tn=0),
    "more_sick": lambda s: s.but(tp=10 * s.tp, fn=10 * s.fn),
    "sklearn": lambda s: s.but(layout="sklearn"),
}

OWN_CASE = OwnCase[MatrixState](lambda state, case: state.but(**vars(case)), CELLS)
LAB = Lab(
    MatrixState(),
    draw,
    NAMING,
    examples=EXAMPLES,
    folded=("cell",),
    own_case=OWN_CASE,
)
