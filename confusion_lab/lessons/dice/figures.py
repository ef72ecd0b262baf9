"""Masks on a scan and as the cases of a matrix, with the controls and formulas beside them."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from confusion_lab.figures.controls import count_slider
from confusion_lab.figures.dots import dot_grid, dot_run
from confusion_lab.figures.formulas import WORDED, formula
from confusion_lab.figures.matrix import Classes
from confusion_lab.figures.measures import Lit
from confusion_lab.figures.scores import Bar
from confusion_lab.lessons.dice.state import SIDE, DiceState, Mask
from confusion_lab.live.markup import Html, Macros
from confusion_lab.text import Text
from metrics import ConfusionMatrix, dice, iou

MACROS = Macros(__file__)


def scan(truth: Mask, predicted: Mask, t: Text, brush: str = "") -> Html:
    """Both masks on a made-up scan. `brush` names the one that can be painted, if either can."""
    pixels = (truth if brush == "truth" else predicted).astype(np.uint8) + ord("0")
    blanks = {"truth": _path(truth), "predicted": _path(predicted)}
    blanks["pixels"] = pixels.tobytes().decode()
    return MACROS.stencil("scan", t=t, brush=brush, side=SIDE, tissue=_tissue(SIDE)).fill(blanks)


@cache
def _tissue(side: int) -> tuple[str, ...]:
    """Layers of grey that make a speckled, round organ."""
    rows, columns = np.indices((side, side))
    from_centre = np.hypot(rows - side / 2 + 0.5, columns - side / 2 + 0.5) / side
    speckle = (rows * rows * 7 + columns * columns * 3 + rows * columns * 5) % 11
    return tuple(_path((from_centre < 0.52) & (speckle < most)) for most in (11, 6, 2))


def _path(mask: Mask) -> str:
    return "".join(f"M{x} {y}.5h{run}" for x, y, run in _runs(mask))


def overlap(
    truth: Mask, predicted: Mask, classes: Classes, alt: str, key: str, lit: Lit = None
) -> Html:
    """Each pixel as a dot, drawn as the matrix draws its cell."""
    cells = {
        "tp": truth & predicted,
        "fn": truth & ~predicted,
        "fp": ~truth & predicted,
        "tn": ~truth & ~predicted,
    }
    paths = {cell: "".join(dot_run(*run) for run in _runs(mask)) for cell, mask in cells.items()}
    return dot_grid(classes, lit, SIDE, SIDE, own_style="overlap").fill(
        paths | {"alt": alt, "key": key}
    )


def _runs(mask: Mask) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each unbroken stretch of pixels."""
    rows, edges = np.nonzero(np.diff(mask, prepend=False, append=False))
    starts, lengths = edges[::2].tolist(), (edges[1::2] - edges[::2]).tolist()
    return zip(starts, rows[::2].tolist(), lengths, strict=True)


def explain(from_sets: float, matrix: ConfusionMatrix, t: Text) -> str:
    if math.isnan(from_sets):
        return t("dice.says.empty", m=matrix)
    situation = {1.0: "same", 0.0: "apart"}.get(from_sets, "partly")
    return t(f"dice.says.{situation}", m=matrix, dice=from_sets)


def usual_classes(t: Text) -> Classes:
    return Classes(t("dice.lesion"), t("dice.background"))


def pixels_as_dots(state: DiceState, classes: Classes, t: Text) -> Html:
    return overlap(*state.masks, classes, t("app.dots.alt", m=state.matrix), t("dice.overlap"))


def accuracy_bar(matrix: ConfusionMatrix, t: Text) -> Bar:
    return Bar("accuracy", t("dice.accuracy"), matrix.accuracy)


def background_slider(state: DiceState, t: Text) -> Html:
    return count_slider("background", t("dice.more"), state.background, "c1")


def set_formulas(state: DiceState, t: Text) -> tuple[Html, Html]:
    m = state.matrix
    sizes = {"both": m.tp, "a": m.positives, "b": m.predicted_positives}
    of_sizes = t("dice.formulas.dice"), "2 · {both} / {a} + {b}"
    of_union = t("dice.formulas.iou"), "{both} / {either}"
    return (
        formula("Dice", of_sizes, dice(*state.masks), t, WORDED, **sizes),
        formula(
            "IoU", of_union, iou(*state.masks), t, WORDED, both=m.tp, either=m.tp + m.fp + m.fn
        ),
    )
