"""Pixel masks: on a scan, and as the cases of a matrix."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from confusion_lab.figures.dots import dot_grid, dot_run
from confusion_lab.figures.markup import Html, stencil
from confusion_lab.figures.matrix import Classes
from confusion_lab.figures.measures import Lit
from confusion_lab.text import Text

Mask = NDArray[np.bool_]


def scan(truth: Mask, predicted: Mask, t: Text, brush: str = "") -> Html:
    """Both masks on a made-up scan. `brush` names the one that can be painted, if either can."""
    pixels = (truth if brush == "truth" else predicted).astype(np.uint8) + ord("0")
    blanks = {"truth": _path(truth), "predicted": _path(predicted)}
    blanks["pixels"] = pixels.tobytes().decode()
    return stencil("masks", "scan", t, brush, len(truth), _tissue(len(truth))).fill(blanks)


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
    return dot_grid(classes.marks, lit, *truth.shape, "overlap").fill(
        paths | {"alt": alt, "key": key}
    )


def _runs(mask: Mask) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each unbroken stretch of pixels."""
    rows, edges = np.nonzero(np.diff(mask, prepend=False, append=False))
    starts, lengths = edges[::2].tolist(), (edges[1::2] - edges[::2]).tolist()
    return zip(starts, rows[::2].tolist(), lengths, strict=True)
