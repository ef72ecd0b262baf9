"""Cases as dots. A group is one shape filled with a pattern, far cheaper than an element a dot."""

import math
from bisect import bisect_left

from confusion_lab.figures.matrix import LAYOUTS, Classes
from confusion_lab.figures.measures import Lit
from confusion_lab.live.markup import Html, Macros, Stencil
from confusion_lab.text import Text
from metrics import ConfusionMatrix

MACROS = Macros(__file__)
# Dots across and down: large ones for a few cases, small ones for many.
HUNDRED, COARSE, FINE = (20, 5), (30, 11), (55, 20)
MOST_DOTS = math.prod(FINE) - 6  # This leaves room for rounding up.
SCALES = [digit * 10**power for power in range(16) for digit in (1, 2, 5)]


def dots(
    matrix: ConfusionMatrix,
    classes: Classes,
    t: Text,
    lit: Lit = None,
    grid: tuple[int, int] | None = None,
) -> Html:
    """The population, one dot a case, or a round number of cases when there are too many."""
    total = matrix.total
    across, down = grid or (COARSE if total <= math.prod(COARSE) else FINE)
    scale = SCALES[bisect_left(SCALES, total / MOST_DOTS)]
    key = t("app.dots.each") if scale == 1 else t("app.dots.scaled", cases=scale)
    blanks, start = {"key": key, "alt": t("app.dots.alt", m=matrix)}, 0
    # Rounding each class as a whole keeps its dots still while the predictions move.
    for first, second in LAYOUTS["lab"]:
        a, b = getattr(matrix, first), getattr(matrix, second)
        middle = start + max(round(a / scale), min(a, 1))
        end = max(start + round((a + b) / scale), middle + min(b, 1))
        blanks[first], blanks[second] = _path(start, middle, across), _path(middle, end, across)
        start = end
    return dot_grid(classes, lit, across, down).fill(blanks)


def dot_grid(classes: Classes, lit: Lit, across: int, down: int, own_style: str = "") -> Stencil:
    """Its blanks are `alt`, `key`, and a path for each cell."""
    styles = classes.styles(lit)
    return MACROS.stencil("dots", styles=styles, across=across, down=down, own_style=own_style)


def dot_run(column: int, row: int, length: int, rows: int = 1) -> str:
    if not (length and rows):
        return ""
    return f"M{12 * column} {12 * row}h{12 * length}v{12 * rows}H{12 * column}z"


def _path(start: int, end: int, across: int) -> str:
    (top, left), (bottom, right) = divmod(start, across), divmod(end, across)
    if top == bottom:
        return dot_run(left, top, right - left)
    full = dot_run(0, top + 1, across, bottom - top - 1)
    return dot_run(left, top, across - left) + full + dot_run(0, bottom, right)
