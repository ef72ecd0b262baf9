"""Where to write each line's name on a chart, so that nothing runs through it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from confusion_lab.figures.charts import Label

# As shares of the plot. Its size is the browser's to know, so these suit a small one.
LETTER, HEIGHT, CLEARANCE = 0.026, 0.09, 0.012
ACROSS = np.linspace(0, 1, 51)
SPOTS = np.arange(3, 48, 2)
# Plotly's name for a position, and the label's corner in widths and heights from its point.
POSITIONS = {
    f"{up} {side}": (left, bottom)
    for up, bottom in (("top", 0), ("bottom", -1))
    for side, left in (("center", -0.5), ("right", 0), ("left", -1))
}


def labels_on_lines(
    x: ArrayLike,
    lines: Sequence[tuple[str, ArrayLike, str]],
    others: Sequence[ArrayLike] = (),
    low: float = 0,
) -> list[Label]:
    """Name each (words, y, colour), clear of the `others` too. The heights run from `low` to 1."""
    along = np.asarray(x)
    xs = along[0] + ACROSS * (along[-1] - along[0])
    ys = np.array(
        [np.interp(xs, along, np.asarray(y)) for y in [*(y for _, y, _ in lines), *others]]
    )
    heights = (ys - low) / (1 - low)
    lows, highs = (end(heights[:, :-1], heights[:, 1:]) for end in (np.minimum, np.maximum))
    corners, taken, labels = np.array(list(POSITIONS.values())), list[np.ndarray](), []
    for index, (words, _, colour) in enumerate(lines):
        own, width = heights[index, SPOTS], LETTER * sum(2 - c.isascii() for c in words)
        if np.isnan(own).all():
            continue
        # Every candidate's box, by position and spot.
        left, bottom = ACROSS[SPOTS] + width * corners[:, :1], own + HEIGHT * corners[:, 1:]
        right, top = left + width, bottom + HEIGHT
        spans = (ACROSS[1:] > left[..., None] + CLEARANCE) & (
            ACROSS[:-1] < right[..., None] - CLEARANCE
        )
        meets = (highs > bottom[..., None, None] + CLEARANCE) & (
            lows < top[..., None, None] - CLEARANCE
        )
        crossed = (meets & spans[:, :, None]).any(axis=3)
        cost = crossed[..., : len(lines)].sum(axis=2) + 0.4 * crossed[..., len(lines) :].sum(axis=2)
        cost += 5 * ((left < -0.02) | (right > 1.02) | (bottom < -0.03) | (top > 1.04))
        for box in taken:
            cost += 5 * ((left < box[1]) & (right > box[0]) & (bottom < box[3]) & (top > box[2]))
        # Beside another line, a name could be taken for that one's.
        rivals = np.abs(np.delete(heights[: len(lines), SPOTS], index, axis=0) - own)
        cost += 6 * (0.15 - np.nanmin(rivals, axis=0, initial=0.15)) + 99 * np.isnan(own)
        position, spot = np.unravel_index(cost.argmin(), cost.shape)
        taken.append(np.array([edge[position, spot] for edge in (left, right, bottom, top)]))
        place = float(xs[SPOTS[spot]]), float(ys[index, SPOTS[spot]])
        labels.append(Label(words, *place, colour, list(POSITIONS)[position]))
    return labels
