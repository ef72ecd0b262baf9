"""From outlining a spot to Dice and IoU."""

from operator import attrgetter
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from confusion_lab.figures.controls import slider
from confusion_lab.figures.formulas import measure_formula
from confusion_lab.figures.layout import figure, sentence
from confusion_lab.figures.matrix import matrix_table
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.dice.figures import (
    accuracy_bar,
    background_slider,
    explain,
    pixels_as_dots,
    scan,
    set_formulas,
    usual_classes,
)
from confusion_lab.lessons.dice.state import BLANK, PAINTING, DiceState, disc
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html
from confusion_lab.live.state import State
from confusion_lab.text import Text
from metrics import arithmetic_mean, dice


class Shifted(State):
    """The opening spot, and an outline of the same shape that is so many pixels off."""

    shift: Annotated[int, Field(ge=0, le=7)] = 3

    @property
    def painted(self) -> DiceState:
        return DiceState(truth=disc(4.5, 7.5, 3.3), predicted=disc(4.5 + self.shift, 7.5, 3.3))


def outlining(state: DiceState, t: Text) -> Frame:
    said = t("dice.outlined", m=state.matrix)
    return figure(scan(*state.masks, t, "predicted"), sentence(said, lines=2), summary=said)


def overlapping(state: Shifted, t: Text) -> Frame:
    return _shifted(state, t, scan(*state.painted.masks, t), set_formulas(state.painted, t)[0])


def pixels_as_cases(state: Shifted, t: Text) -> Frame:
    m, classes = state.painted.matrix, usual_classes(t)
    return _shifted(
        state,
        t,
        pixels_as_dots(state.painted, classes, t),
        matrix_table(m, classes, t, lit="f1", is_compact=True),
        measure_formula("f1", "F1", m, t, lit=True),
    )


def background(state: DiceState, t: Text) -> Frame:
    m = state.matrix
    measures = bars([accuracy_bar(m, t), Bar("dice", t("measures.dice.name"), m.dice)], t)
    return figure(
        scan(*state.masks, t), background_slider(state, t), measures, summary=explain(m.dice, m, t)
    )


def union(state: Shifted, t: Text) -> Frame:
    return _shifted(state, t, scan(*state.painted.masks, t), *set_formulas(state.painted, t))


def _shifted(state: Shifted, t: Text, picture: Html, *working: Html) -> Frame:
    m, control = state.painted.matrix, slider("shift", t("dice.shift"), state.shift, 0, 7)
    return figure(picture, control, *working, summary=explain(m.dice, m, t))


MISSED = DiceState(truth=disc(10.5, 5.5, 1), predicted=BLANK)
_SLIDING: dict[str, Any] = {
    "moves": [("shift", "1"), ("shift", "0")],
    "in_lab": attrgetter("painted"),
}
SCENES = {
    "outline": Scene(DiceState(predicted=BLANK), outlining, PAINTING),
    "overlap": Scene(Shifted(), overlapping, **_SLIDING),
    "pixels": Scene(Shifted(), pixels_as_cases, **_SLIDING),
    "background": Scene(
        MISSED,
        background,
        guess=("low", "half", "high"),
        right="high",
        moves=[("background", "10000")],
    ),
    "iou": Scene(Shifted(), union, **_SLIDING),
}
_TWO_IMAGES = [np.hstack(masks) for masks in zip(DiceState().masks, MISSED.masks, strict=True)]
FACTS = {
    "shifted": Shifted().painted.matrix,
    "missed": MISSED.matrix,
    "pooled": dice(*_TWO_IMAGES),
    "averaged": arithmetic_mean(DiceState().matrix.dice, MISSED.matrix.dice),
}
