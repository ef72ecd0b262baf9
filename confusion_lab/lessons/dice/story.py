"""From marking a spot to Dice and IoU. The reader's own marking goes from step to step."""

from typing import Any, Literal

import numpy as np

from confusion_lab.figures.formulas import WORDED, formula
from confusion_lab.figures.layout import figure
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.dice.figures import (
    accuracy_bar,
    background_slider,
    explain,
    scan,
    set_formulas,
)
from confusion_lab.lessons.dice.state import BLANK, PAINTING, DiceState, disc
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.text import Text
from metrics import arithmetic_mean, dice
from metrics.binary import CELLS

MOST_OF_THE_SPOT, LOW_DICE = 0.7, 0.7  # What the first two tasks ask for.
NEAR_MISS, SPILLED = disc(7.5, 7.5, 3.3), disc(7.5, 7.5, 5)
MISSED = DiceState(truth=disc(10.5, 5.5, 1), predicted=BLANK)


class Sorting(DiceState):
    """The scan, and the cell of the matrix whose pixels are picked out."""

    cell: Literal["tp", "fn", "fp", "tn"] | None = None

    def unsorted(self) -> DiceState:
        return DiceState(truth=self.truth, predicted=self.predicted)


def outlining(state: DiceState, t: Text) -> Frame:
    picture = scan(state, t, "predicted", tally=("spot", "marked"))
    return figure(picture, summary=t("dice.outlined", m=state.matrix))


def overlapping(state: DiceState, t: Text) -> Frame:
    m, picture = state.matrix, scan(state, t, "predicted", tally=("spot", "marked", "both"))
    return figure(picture, set_formulas(state, t)[0], summary=explain(m.dice, m, t))


def pixels_as_cases(state: Sorting, t: Text) -> Frame:
    """F1 is written as the first lesson wrote it."""
    m = state.matrix
    steps = t("dice.formulas.f1"), "{found} + {found} / {real} + {answers}"
    counts = {"found": m.tp, "real": m.positives, "answers": m.predicted_positives}
    return figure(
        scan(state, t, tally=CELLS, shown=state.cell),
        formula("F1", steps, m.f1, t, WORDED, **counts),
        set_formulas(state, t)[0],
        summary=explain(m.dice, m, t),
    )


def union(state: DiceState, t: Text) -> Frame:
    m = state.matrix
    picture = scan(state, t, "predicted", tally=("spot", "marked", "both", "either"))
    return figure(picture, *set_formulas(state, t), summary=explain(m.dice, m, t))


def background(state: DiceState, t: Text) -> Frame:
    m = state.matrix
    measures = [accuracy_bar(m, t), Bar("dice", t("measures.dice.name"), m.dice)]
    return figure(
        scan(state, t, tally=("spot", "marked")),
        background_slider(state, t),
        bars(measures, t, across=2),
        summary=explain(m.dice, m, t),
    )


SCENES: dict[str, Scene[Any]] = {
    "outline": Scene(
        DiceState(predicted=BLANK),
        outlining,
        PAINTING,
        moves=[("predicted", disc(7.5, 7.5, 2)), ("predicted", NEAR_MISS)],
        holds=lambda s: s.matrix.recall >= MOST_OF_THE_SPOT,
        shares=("predicted",),
    ),
    "overlap": Scene(
        DiceState(predicted=NEAR_MISS),
        overlapping,
        PAINTING,
        moves=[("predicted", disc(7.5, 7.5, 4)), ("predicted", SPILLED)],
        holds=lambda s: s.matrix.fp > s.matrix.fn and s.matrix.dice < LOW_DICE,
        shares=("predicted",),
    ),
    "pixels": Scene(
        Sorting(),
        pixels_as_cases,
        moves=[("cell", "tp"), ("cell", "fn"), ("cell", "fp")],
        holds=lambda s: s.cell == "fp",
        shares=("predicted",),
        in_lab=Sorting.unsorted,
    ),
    "iou": Scene(
        DiceState(),
        union,
        PAINTING,
        guess=("above", "same", "below"),
        right="below",
        moves=[("predicted", NEAR_MISS)],
        holds=lambda s: 0 < s.matrix.dice < 1,
    ),
    "background": Scene(
        MISSED,
        background,
        guess=("low", "half", "high"),
        right="high",
        moves=[("background", "10000")],
        holds=lambda s: s.but(background=0) == MISSED,
    ),
}
_TWO_IMAGES = [np.hstack(masks) for masks in zip(DiceState().masks, MISSED.masks, strict=True)]
FACTS = {
    "low": LOW_DICE,
    "missed": MISSED.matrix,
    "pooled": dice(*_TWO_IMAGES),
    "averaged": arithmetic_mean(DiceState().matrix.dice, MISSED.matrix.dice),
}
