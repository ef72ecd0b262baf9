"""Pixel masks: the two that are painted, and their overlap."""

from collections.abc import Iterator

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from confusion_lab.figures.markup import macro
from confusion_lab.figures.matrix import Classes

Mask = NDArray[np.bool_]


def paintable(name: str, title: str, help_: str, mask: Mask, ghost: Mask) -> Markup:
    """A grid to paint on, over a faint `ghost` of the other mask."""
    pixels = (mask.astype(np.uint8) + ord("0")).tobytes().decode()
    paths = ["".join(f"M{x} {y}.5h{run}" for x, y, run in _runs(m)) for m in (ghost, mask)]
    return macro("masks", "paintable")(name, title, help_, pixels, len(mask), *paths)


def overlap(truth: Mask, predicted: Mask, classes: Classes, alt: str, key: str) -> Markup:
    """Each pixel as a dot, drawn as the matrix draws its cell."""
    cells = {
        "tp": truth & predicted,
        "fn": truth & ~predicted,
        "fp": ~truth & predicted,
        "tn": ~truth & ~predicted,
    }
    groups = [
        (
            classes.mark(cell),
            "".join(f"M{12 * x + 6} {12 * y + 6}h{12 * run - 11}" for x, y, run in _runs(mask)),
        )
        for cell, mask in cells.items()
    ]
    return macro("matrix", "dots")(groups, alt, key, 12 * len(truth), 12 * len(truth), "overlap")


def _runs(mask: Mask) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each unbroken stretch of pixels."""
    rows, edges = np.nonzero(np.diff(mask, prepend=False, append=False))
    starts, lengths = edges[::2].tolist(), (edges[1::2] - edges[::2]).tolist()
    return zip(starts, rows[::2].tolist(), lengths, strict=True)
