"""The lab: paint two masks, and Dice and F1 stay equal."""

import numpy as np

from confusion_lab.figures.controls import choice
from confusion_lab.figures.formulas import measure_formula
from confusion_lab.figures.layout import heading, late, note, row, sentence, stage
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.dice.figures import (
    accuracy_bar,
    background_slider,
    explain,
    overlap,
    scan,
    set_formulas,
)
from confusion_lab.lessons.dice.state import BLANK, MASKS, PAINTING, DiceState, pack, unpack
from confusion_lab.lessons.dice.story import FACTS
from confusion_lab.lessons.shared.lab import Examples, Lab, example_row
from confusion_lab.lessons.shared.two_classes import NAMING
from confusion_lab.live.frame import Frame, Row
from confusion_lab.text import Text
from metrics import dice, iou


def draw(state: DiceState, t: Text) -> Frame:
    matrix, classes = state.matrix, state.named(Classes(t("dice.lesion"), t("dice.background")))
    from_sets = dice(*state.masks)
    said = explain(from_sets, matrix, t)
    brushes = {name: t(f"dice.brushes.{name}") for name in MASKS}
    measures = [
        Bar("dice", t("measures.dice.name"), from_sets, large=True),
        Bar("f1", "F1", matrix.f1, large=True),
        Bar("iou", t("measures.iou.name"), iou(*state.masks)),
        accuracy_bar(matrix, t),
    ]
    main = stage(
        [
            choice("brush", t("dice.brush"), brushes, state.brush),
            scan(state, t, state.brush),
        ],
        [
            overlap(*state.masks, classes, t("app.dots.alt", m=matrix), t("dice.overlap")),
            late(matrix_table(matrix, classes, t, is_compact=True)),
        ],
        [bars(measures, t), background_slider(state, t), sentence(said, lines=5)],
    )

    def more() -> list[Row]:
        of_sets = [heading(t("dice.sets")), *set_formulas(state, t), note(t("dice.keys"))]
        of_cells = [
            heading(t("dice.cells")),
            measure_formula("f1", "F1", matrix, t),
            measure_formula("accuracy", t("dice.accuracy"), matrix, t),
            note(t("dice.limits", **FACTS)),
        ]
        return [row(of_sets, of_cells)]

    return Frame([main, example_row("dice", EXAMPLES, t)], said, more)


def _too_big(state: DiceState) -> DiceState:
    """The true mask, grown by two pixels on every side."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(unpack(state.truth), 2), (5, 5))
    return state.but(predicted=pack(np.asarray(around.any(axis=(2, 3)))))


EXAMPLES: Examples[DiceState] = {
    "perfect": lambda s: s.but(predicted=s.truth),
    "too_big": _too_big,
    "nothing": lambda s: s.but(predicted=BLANK),
    "empty": lambda s: s.but(truth=BLANK, predicted=BLANK),
}

LAB = Lab(DiceState(), draw, NAMING | PAINTING, examples=EXAMPLES)
