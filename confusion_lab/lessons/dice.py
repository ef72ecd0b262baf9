"""Lesson 5: Dice is the F1 of pixels."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from confusion_lab.figures.controls import Button, buttons, count_slider
from confusion_lab.figures.formulas import formula, measure_formula
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import group, heading, note, sentence
from confusion_lab.figures.masks import Mask, overlap, paintable
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.lessons.state import Count, State
from confusion_lab.text import Text, count
from metrics import ConfusionMatrix, arithmetic_mean, dice, iou

SIDE = 16
MASKS = ("truth", "predicted")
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


class DiceState(State):
    truth: Packed = disc(6.5, 7.5, 3.3)
    predicted: Packed = disc(9.5, 7.5, 3.3)
    background: Count = 0

    @property
    def masks(self) -> tuple[Mask, Mask]:
        return unpack(self.truth), unpack(self.predicted)

    @property
    def matrix(self) -> ConfusionMatrix:
        on_grid = ConfusionMatrix.from_labels(*(mask.ravel() for mask in self.masks))
        return replace(on_grid, tn=on_grid.tn + self.background)


def draw(state: DiceState, t: Text) -> Frame:
    (truth, predicted), matrix = state.masks, state.matrix
    classes = Classes(t("dice.lesion"), t("dice.background"))
    from_sets, union_share = dice(truth, predicted), iou(truth, predicted)
    said = explain(from_sets, matrix, t)
    presets = [Button("load", name, t(f"dice.examples.{name}")) for name in PRESETS]
    grids = (
        paintable("truth", t("dice.truth"), t("dice.keys"), truth, predicted),
        paintable("predicted", t("dice.predicted"), t("dice.keys"), predicted, truth),
    )
    painting = [
        group("pair", *grids),
        note(t("dice.pointer"), "note aside"),
        note(t("dice.keys"), "note late aside"),
        group("late", count_slider("background", t("dice.more"), state.background, "c1")),
        group("quick late", buttons(t("dice.presets"), presets)),
    ]
    counted = [
        overlap(truth, predicted, classes, t("app.dots.alt", m=matrix), t("dice.overlap")),
        group("compact", matrix_table(matrix, classes, t)),
    ]
    scores = [
        Bar("dice", t("dice.from_sets"), from_sets, large=True),
        Bar("f1", t("dice.from_matrix"), matrix.f1, large=True),
        Bar("iou", t("measures.iou.name"), union_share),
        Bar("accuracy", t("dice.accuracy"), matrix.accuracy),
    ]
    stage = Row("stage wide-first", painting, counted, [bars(scores, t), sentence(said)])
    return Frame([stage, Row("halves", *_formulas(from_sets, union_share, matrix, t))], said)


def explain(from_sets: float, matrix: ConfusionMatrix, t: Text) -> str:
    if math.isnan(from_sets):
        return t("dice.says.empty", m=matrix)
    situation = "same" if from_sets == 1 else "apart" if from_sets == 0 else "partly"
    return t(f"dice.says.{situation}", m=matrix, dice=from_sets)


def _formulas(
    from_sets: float, union_share: float, m: ConfusionMatrix, t: Text
) -> tuple[Card, Card]:
    sizes = {
        "both": m.tp,
        "a": m.positives,
        "b": m.predicted_positives,
        "union": m.tp + m.fp + m.fn,
    }
    values = {name: count(size) for name, size in sizes.items()}
    of_sets = "2 · |A∩B| / |A| + |B|", "2 · {both} / {a} + {b}"
    of_union = "|A∩B| / |A∪B|", "{both} / {union}"
    return [
        heading(t("dice.sets")),
        formula("Dice", of_sets, t.write(from_sets), **values),
        formula("IoU", of_union, t.write(union_share), **values),
    ], [
        heading(t("dice.cells")),
        measure_formula("f1", "F1", m, t),
        measure_formula("accuracy", t("dice.accuracy"), m, t),
    ]


def _brush(name: str, painted: bool) -> Callable[[DiceState, str], DiceState]:
    def action(state: DiceState, value: str) -> DiceState:
        pixels, mask = [int(pixel) for pixel in value.split(",")], unpack(getattr(state, name))
        if not all(0 <= pixel < mask.size for pixel in pixels):
            raise ValueError("a pixel lies outside the grid")
        mask.flat[pixels] = painted
        return state.but(**{name: pack(mask)})

    return action


PRESETS = {
    "shifted": DiceState(),
    "too_big": DiceState(truth=disc(7.5, 7.5, 3.3), predicted=disc(7.5, 7.5, 5.7)),
    "missed": DiceState(truth=disc(10.5, 5.5, 1), predicted=BLANK),
    "empty": DiceState(truth=BLANK, predicted=BLANK),
}
EXAMPLES = PRESETS | {"roomy": DiceState(background=10_000)}
_FACTS = {name: state.matrix for name, state in EXAMPLES.items()}
_TWO_IMAGES = [
    np.hstack(masks)
    for masks in zip(PRESETS["shifted"].masks, PRESETS["missed"].masks, strict=True)
]

LESSON = Lesson(
    "dice",
    DiceState(),
    draw,
    {
        f"{tool}_{name}": _brush(name, tool == "paint")
        for tool in ("paint", "erase")
        for name in MASKS
    },
    facts=_FACTS
    | {
        "pooled": dice(*_TWO_IMAGES),
        "averaged": arithmetic_mean(_FACTS["shifted"].dice, _FACTS["missed"].dice),
    },
)
