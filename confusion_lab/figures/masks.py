"""Pixel masks: the two that are painted, and their overlap."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from confusion_lab.figures.dots import dot_grid, dot_run
from confusion_lab.figures.markup import Html, stencil
from confusion_lab.figures.matrix import Classes

Mask = NDArray[np.bool_]


def paintable(name: str, title: str, help_: str, mask: Mask, ghost: Mask) -> Html:
    """A grid to paint on, over a faint `ghost` of the other mask."""
    pixels = (mask.astype(np.uint8) + ord("0")).tobytes().decode()
    blanks = {"title": title, "help": help_, "pixels": pixels}
    for layer, shown in (("ghost", ghost), ("painted", mask)):
        blanks[layer] = "".join(f"M{x} {y}.5h{run}" for x, y, run in _runs(shown))
    return stencil("masks", "paintable", name, len(mask)).fill(blanks)


def overlap(truth: Mask, predicted: Mask, classes: Classes, alt: str, key: str) -> Html:
    """Each pixel as a dot, drawn as the matrix draws its cell."""
    cells = {
        "tp": truth & predicted,
        "fn": truth & ~predicted,
        "fp": ~truth & predicted,
        "tn": ~truth & ~predicted,
    }
    paths = {cell: "".join(dot_run(*run) for run in _runs(mask)) for cell, mask in cells.items()}
    return dot_grid(classes.marks, None, *truth.shape, "overlap").fill(
        paths | {"alt": alt, "key": key}
    )


def _runs(mask: Mask) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each unbroken stretch of pixels."""
    rows, edges = np.nonzero(np.diff(mask, prepend=False, append=False))
    starts, lengths = edges[::2].tolist(), (edges[1::2] - edges[::2]).tolist()
    return zip(starts, rows[::2].tolist(), lengths, strict=True)
