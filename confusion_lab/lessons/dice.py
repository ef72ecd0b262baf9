"""Dice is the F1 of pixels."""

import math
from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from confusion_lab.figures.controls import choice, count_slider, slider
from confusion_lab.figures.formulas import formula, measure_formula
from confusion_lab.figures.frame import Frame, Row, figure
from confusion_lab.figures.markup import Html, group, heading, note, sentence
from confusion_lab.figures.masks import Mask, overlap, scan
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.lesson import Action, Lesson, Scene, example_row
from confusion_lab.lessons.state import Count, State
from confusion_lab.lessons.two_classes import NAMING, Named
from confusion_lab.text import Text
from metrics import ConfusionMatrix, arithmetic_mean, dice, iou

SIDE = 16
MASKS = ("predicted", "truth")
Packed = Annotated[str, Field(pattern=f"^[0-9a-f]{{{SIDE * SIDE // 4}}}$")]


def pack(mask: Mask) -> str:
    """A mask as hexadecimal digits, row by row, for the link."""
    return np.packbits(mask).tobytes().hex()


def unpack(digits: str) -> Mask:
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(digits), np.uint8))
    return bits.reshape(SIDE, SIDE).astype(bool)


def disc(x: float, y: float, radius: float) -> str:
    rows, columns = np.indices((SIDE, SIDE))
    return pack(np.hypot(columns - x, rows - y) < radius)


BLANK = disc(0, 0, 0)


class DiceState(Named):
    truth: Packed = disc(6.5, 7.5, 3.3)
    predicted: Packed = disc(9.5, 7.5, 3.3)
    background: Count = 0
    brush: Literal["predicted", "truth"] = "predicted"

    @property
    def masks(self) -> tuple[Mask, Mask]:
        return unpack(self.truth), unpack(self.predicted)

    @property
    def matrix(self) -> ConfusionMatrix:
        on_grid = ConfusionMatrix.from_labels(*(mask.ravel() for mask in self.masks))
        return replace(on_grid, tn=on_grid.tn + self.background)


class Shifted(State):
    """The opening spot, and an outline of the same shape that is so many pixels off."""

    shift: Annotated[int, Field(ge=0, le=7)] = 3

    @property
    def painted(self) -> DiceState:
        return DiceState(truth=disc(4.5, 7.5, 3.3), predicted=disc(4.5 + self.shift, 7.5, 3.3))


def draw(state: DiceState, t: Text) -> Frame:
    matrix, classes = state.matrix, state.named(_usual(t))
    from_sets = dice(*state.masks)
    said = explain(from_sets, matrix, t)
    brushes = {name: t(f"dice.brushes.{name}") for name in MASKS}
    measures = [
        Bar("dice", t("measures.dice.name"), from_sets, large=True),
        Bar("f1", "F1", matrix.f1, large=True),
        Bar("iou", t("measures.iou.name"), iou(*state.masks)),
        _accuracy(matrix, t),
    ]
    stage = Row(
        "stage",
        [
            choice("brush", t("dice.brush"), brushes, state.brush),
            scan(*state.masks, t, state.brush),
        ],
        [_overlap(state, classes, t), group("compact late", matrix_table(matrix, classes, t))],
        [bars(measures, t), _background(state, t), sentence(said)],
    )

    def more() -> list[Row]:
        of_sets = [heading(t("dice.sets")), *_of_sets(state, t), note(t("dice.keys"))]
        of_cells = [
            heading(t("dice.cells")),
            measure_formula("f1", "F1", matrix, t),
            measure_formula("accuracy", t("dice.accuracy"), matrix, t),
            note(t("dice.limits", **FACTS)),
        ]
        return [Row("halves", of_sets, of_cells)]

    return Frame([stage, example_row("dice", EXAMPLES, t)], said, more)


def explain(from_sets: float, matrix: ConfusionMatrix, t: Text) -> str:
    if math.isnan(from_sets):
        return t("dice.says.empty", m=matrix)
    situation = "same" if from_sets == 1 else "apart" if from_sets == 0 else "partly"
    return t(f"dice.says.{situation}", m=matrix, dice=from_sets)


def outlining(state: DiceState, t: Text) -> Frame:
    said = t("dice.outlined", m=state.matrix)
    return figure(
        scan(*state.masks, t, "predicted"), note(said, "sentence two-lines"), summary=said
    )


def overlapping(state: Shifted, t: Text) -> Frame:
    return _shifted(state, t, scan(*state.painted.masks, t), _of_sets(state.painted, t)[0])


def pixels_as_cases(state: Shifted, t: Text) -> Frame:
    m, classes = state.painted.matrix, _usual(t)
    return _shifted(
        state,
        t,
        _overlap(state.painted, classes, t),
        group("compact", matrix_table(m, classes, t, lit="f1")),
        measure_formula("f1", "F1", m, t, "lit"),
    )


def background(state: DiceState, t: Text) -> Frame:
    m = state.matrix
    measures = bars([_accuracy(m, t), Bar("dice", t("measures.dice.name"), m.dice)], t)
    return figure(
        scan(*state.masks, t), _background(state, t), measures, summary=explain(m.dice, m, t)
    )


def union(state: Shifted, t: Text) -> Frame:
    return _shifted(state, t, scan(*state.painted.masks, t), *_of_sets(state.painted, t))


def _shifted(state: Shifted, t: Text, picture: Html, *working: Html) -> Frame:
    m, control = state.painted.matrix, slider("shift", t("dice.shift"), state.shift, 0, 7)
    return figure(picture, control, *working, summary=explain(m.dice, m, t))


def _usual(t: Text) -> Classes:
    return Classes(t("dice.lesion"), t("dice.background"))


def _overlap(state: DiceState, classes: Classes, t: Text) -> Html:
    return overlap(*state.masks, classes, t("app.dots.alt", m=state.matrix), t("dice.overlap"))


def _accuracy(matrix: ConfusionMatrix, t: Text) -> Bar:
    return Bar("accuracy", t("dice.accuracy"), matrix.accuracy)


def _background(state: DiceState, t: Text) -> Html:
    return count_slider("background", t("dice.more"), state.background, "c1")


def _of_sets(state: DiceState, t: Text) -> tuple[Html, Html]:
    m = state.matrix
    sizes = {"both": m.tp, "a": m.positives, "b": m.predicted_positives}
    of_sizes = t("dice.formulas.dice"), "2 · {both} / {a} + {b}"
    of_union = t("dice.formulas.iou"), "{both} / {either}"
    return (
        formula("Dice", of_sizes, dice(*state.masks), t, "worded", **sizes),
        formula(
            "IoU", of_union, iou(*state.masks), t, "worded", both=m.tp, either=m.tp + m.fp + m.fn
        ),
    )


def _brush(name: str, painted: bool) -> Action[DiceState]:
    def action(state: DiceState, value: str) -> DiceState:
        pixels, mask = [int(pixel) for pixel in value.split(",")], unpack(getattr(state, name))
        if not all(0 <= pixel < mask.size for pixel in pixels):
            raise ValueError("a pixel lies outside the grid")
        mask.flat[pixels] = painted
        return state.but(**{name: pack(mask)})

    return action


def _too_big(state: DiceState) -> DiceState:
    """The true mask, grown by two pixels on every side."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(unpack(state.truth), 2), (5, 5))
    return state.but(predicted=pack(np.asarray(around.any(axis=(2, 3)))))


PAINTING = {
    f"{tool}_{name}": _brush(name, tool == "paint") for tool in ("paint", "erase") for name in MASKS
}
EXAMPLES: dict[str, Callable[[DiceState], DiceState]] = {
    "perfect": lambda s: s.but(predicted=s.truth),
    "too_big": _too_big,
    "nothing": lambda s: s.but(predicted=BLANK),
    "empty": lambda s: s.but(truth=BLANK, predicted=BLANK),
}
MISSED = DiceState(truth=disc(10.5, 5.5, 1), predicted=BLANK)
_SLIDING: dict[str, Any] = {
    "steps": [("shift", "1"), ("shift", "0")],
    "in_lab": attrgetter("painted"),
}
SCENES: list[Scene[Any]] = [
    Scene("outline", DiceState(predicted=BLANK), outlining, PAINTING),
    Scene("overlap", Shifted(), overlapping, **_SLIDING),
    Scene("pixels", Shifted(), pixels_as_cases, **_SLIDING),
    Scene(
        "background",
        MISSED,
        background,
        guess=("low", "half", "high"),
        right="high",
        steps=[("background", "10000")],
    ),
    Scene("iou", Shifted(), union, **_SLIDING),
]
_TWO_IMAGES = [np.hstack(masks) for masks in zip(DiceState().masks, MISSED.masks, strict=True)]
FACTS = {
    "shifted": Shifted().painted.matrix,
    "missed": MISSED.matrix,
    "pooled": dice(*_TWO_IMAGES),
    "averaged": arithmetic_mean(DiceState().matrix.dice, MISSED.matrix.dice),
}

LESSON = Lesson(
    "dice", DiceState(), draw, NAMING | PAINTING, examples=EXAMPLES, scenes=SCENES, facts=FACTS
)
