"""How F1 varies between test sets: a model's whole spread, and drawn test sets piled up in it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from confusion_lab.figures.plots import Axis, Curve, Label, Plot, in_steps
from metrics import F1Spread, Interval

Floats = NDArray[np.floating]
STYLES = (("f1", "model-wash"), ("rival", "rival-wash"))
RANGE_HEIGHTS = (1.2, 1.1)  # Each model's middle 95% is a bar above the tallest column.
COLUMN_WIDTHS = ((25, 0.1), (80, 0.04), (400, 0.02))  # With fewer positives than so many.
GAP_COLUMNS = 24
FULL_PILE = 100  # So many dots fill the outline. With more, they pack closer.


def spread_plot(x: Axis, y: str, models: dict[str, F1Spread], drawn: Sequence[float]) -> Plot:
    """The named models' histograms, which come first among the curves, under the drawn values."""
    first = next(iter(models.values()))
    edges = _edges(x, first.positives)
    shares = [np.diff(model.chance_below(_limits(edges))) for model in models.values()]
    across, up = _piles(edges, drawn)
    tallest = max(np.max(shares), up.max(initial=0))
    outlines, ranges = [], []
    for at, (label, model) in enumerate(models.items()):
        colour, fill = STYLES[at]
        steps = in_steps(edges, shares[at] / tallest)
        outlines.append(Curve(label, *steps, colour, 2, "dash" if at else "solid", fill))
        ranges.append(Curve("", model.middle, [RANGE_HEIGHTS[at]] * 2, colour, 5))
    dots = Curve("", across, up / tallest, "ink", 5, points="circle")
    return Plot(x, Axis(y, 0, 1.25, ()), [*outlines, *ranges, dots])


def pile_plot(x: Axis, y: str, drawn: Sequence[float], marked: int, label: str) -> Plot:
    """Only the drawn values, of which there is at least one. The `marked` one has the label."""
    across, up = _piles(np.linspace(x.low, x.high, 41), drawn)
    up = up / max(up.max(), 0.14)
    dots = [
        Curve("", across, up, "soft", 7, points="circle"),
        Curve("", [across[marked]], [up[marked]], "f1", 13, points="circle"),
    ]
    words = Label(label, float(across[marked]), float(up[marked]) + 0.05, "f1", "above")
    return Plot(x, Axis(y, 0, 1.25, ()), dots, [words] if label else [])


def range_plot(x: Axis, y: str, results: Sequence[float], middle: Interval) -> Plot:
    """Results under a bar that spans the middle 95% of them."""
    across, up = _piles(np.linspace(x.low, x.high, 51), results)
    dots = Curve("", across, up / max(up.max(), 0.14), "soft", 7, points="circle")
    bar = Curve("", middle, [RANGE_HEIGHTS[1]] * 2, "f1", 6)
    return Plot(x, Axis(y, 0, 1.35, ()), [dots, bar])


def gap_plot(x: Axis, y: str, gaps: Floats, seen: float) -> Plot:
    """Gaps in rising order. A column begins at the `seen` one, so no column mixes the colours."""
    width = x.high / GAP_COLUMNS
    columns = np.floor((gaps - seen) / width)
    heights = np.arange(len(gaps)) - np.searchsorted(columns, columns) + 0.5
    across = np.clip(seen + (columns + 0.5) * width, 0, x.high)
    up, is_wide = heights / max(heights.max(), 12), gaps >= seen
    dots = [
        Curve("", across[~is_wide], up[~is_wide], "soft", 8, points="circle"),
        Curve("", across[is_wide], up[is_wide], "wide-gap", 10, points="circle"),
    ]
    return Plot(x, Axis(y, 0, 1.25, ()), dots)


def _edges(x: Axis, positives: int) -> Floats:
    """Few positives allow few values of F1, between which narrow columns would stand empty."""
    width = next((width for most, width in COLUMN_WIDTHS if positives < most), 0.01)
    return np.linspace(x.low, x.high, round((x.high - x.low) / width) + 1)


def _limits(edges: Floats) -> Floats:
    """A value on an edge belongs to the column above it, and the outer columns take the rest."""
    return np.concatenate([[-1], edges[1:-1] - 1e-9, [2]])


def _piles(edges: Floats, drawn: Sequence[float]) -> tuple[Floats, Floats]:
    """Each value stands in the middle of its column, on those that were drawn before it."""
    columns = np.searchsorted(_limits(edges), drawn) - 1
    order, heights = np.argsort(columns, kind="stable"), np.empty(len(drawn))
    heights[order] = np.arange(len(drawn)) - np.searchsorted(columns[order], columns[order])
    return (edges[columns] + edges[columns + 1]) / 2, (heights + 0.5) / max(len(drawn), FULL_PILE)
