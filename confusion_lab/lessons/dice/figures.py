"""Masks on a scan and as the cases of a matrix, with the controls and formulas beside them."""

import math
from collections.abc import Iterator, Sequence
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
from confusion_lab.text import Text, count
from metrics import ConfusionMatrix, dice, iou
from metrics.binary import CELLS

MACROS = Macros(__file__)


def scan(
    state: DiceState, t: Text, brush: str = "", tally: Sequence[str] = (), shown: str | None = None
) -> Html:
    """Both masks on a made-up scan. `brush` names the one that can be painted, if either can.

    Beside it stand the counts in `tally`. Those of the matrix's cells are buttons, and all but the
    pixels of the cell that is `shown` are dimmed.
    """
    truth, predicted = state.masks
    pixels = (truth if brush == "truth" else predicted).astype(np.uint8) + ord("0")
    blanks = {"truth": _path(truth), "predicted": _path(predicted)}
    blanks["pixels"] = pixels.tobytes().decode()
    blanks["dimmed"] = _path(~_by_cell(truth, predicted)[shown]) if shown else ""
    if tally:
        blanks |= {name: count(cases) for name, cases in _sizes(state.matrix).items()}
    return MACROS.stencil(
        "scan", t=t, brush=brush, side=SIDE, tissue=_tissue(SIDE), tally=tuple(tally), shown=shown
    ).fill(blanks)


def _sizes(m: ConfusionMatrix) -> dict[str, float]:
    shapes = {"spot": m.positives, "marked": m.predicted_positives, "both": m.tp}
    return shapes | {"either": m.tp + m.fp + m.fn} | {cell: getattr(m, cell) for cell in CELLS}


def _by_cell(truth: Mask, predicted: Mask) -> dict[str, Mask]:
    return {
        "tp": truth & predicted,
        "fn": truth & ~predicted,
        "fp": ~truth & predicted,
        "tn": ~truth & ~predicted,
    }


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
    cells = _by_cell(truth, predicted)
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


def accuracy_bar(matrix: ConfusionMatrix, t: Text) -> Bar:
    return Bar("accuracy", t("dice.accuracy"), matrix.accuracy)


def background_slider(state: DiceState, t: Text) -> Html:
    return count_slider("background", t("dice.more"), state.background, "c1")


def set_formulas(state: DiceState, t: Text) -> tuple[Html, Html]:
    sizes = _sizes(state.matrix)
    of_sizes = t("dice.formulas.dice"), "2 · {both} / {spot} + {marked}"
    of_union = t("dice.formulas.iou"), "{both} / {either}"
    return (
        formula("Dice", of_sizes, dice(*state.masks), t, WORDED, **sizes),
        formula("IoU", of_union, iou(*state.masks), t, WORDED, **sizes),
    )
