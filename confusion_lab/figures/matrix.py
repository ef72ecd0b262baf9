"""The confusion matrix, and the same cases as dots."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from markupsafe import Markup

from confusion_lab.figures.markup import macro
from confusion_lab.figures.measures import CELLS, QUOTIENTS, Matrix
from confusion_lab.text import Text, count
from metrics import ConfusionMatrix

Layout = Literal["lab", "textbook", "sklearn"]
Show = Literal["counts", "rows", "columns"]

LAYOUTS = {
    "lab": (("tp", "fn"), ("fp", "tn")),
    "textbook": (("tp", "fp"), ("fn", "tn")),
    "sklearn": (("tn", "fp"), ("fn", "tp")),
}
ACTUAL = {"tp": 0, "fn": 0, "fp": 1, "tn": 1}
PREDICTED = {"tp": 0, "fn": 1, "fp": 0, "tn": 1}
# Dots across and down: large ones for a few cases, small ones for many.
COARSE, FINE = (30, 11), (55, 20)
SPARE_DOTS = 6  # room for rounding up


class Classes(NamedTuple):
    """The two classes' names, and the colour and shape that each keeps when roles swap."""

    positive: str
    negative: str
    marks: tuple[str, str] = ("c0", "c1")

    def mark(self, cell: str) -> str:
        """A case has its true class's colour and shape, and is hollow if the model got it wrong."""
        return self.marks[ACTUAL[cell]] + (" wrong" if cell in ("fn", "fp") else "")


def plain_classes(t: Text) -> Classes:
    return Classes(t("app.positive"), t("app.negative"))


def matrix_table(
    matrix: Matrix,
    classes: Classes,
    t: Text,
    *,
    layout: Layout = "lab",
    show: Show = "counts",
    lit: str | None = None,
    chosen: str | None = None,
    bare: bool = False,
) -> Markup:
    """The matrix with totals. `lit` names a measure whose cells light up; given a `chosen` cell,
    the cells are buttons; a `bare` matrix does not name its cells."""
    grid = LAYOUTS[layout]
    down, across = (PREDICTED, ACTUAL) if layout == "textbook" else (ACTUAL, PREDICTED)
    value = {cell: getattr(matrix, cell) for cell in CELLS}
    sizes = (matrix.positives, matrix.negatives)
    guesses = (matrix.predicted_positives, matrix.predicted_negatives)
    row_totals, column_totals = (guesses, sizes) if down is PREDICTED else (sizes, guesses)
    shares = _shares(matrix, by_truth=(show == "rows") == (down is ACTUAL) or show == "counts")

    def cell_view(cell: str) -> tuple[str, str, str, str, float]:
        style = f"{classes.mark(cell)} {QUOTIENTS[lit].role(cell) if lit else ''}"
        share = "" if show == "counts" else t.write(shares[cell], "%")
        return cell, style, count(value[cell]), share, shares[cell]

    rows = [
        (down[first], count(row_totals[down[first]]), [cell_view(first), cell_view(second)])
        for first, second in grid
    ]
    columns = [(across[cell], count(column_totals[across[cell]])) for cell in grid[0]]
    axes = (t("app.actual"), t("app.predicted"))
    return macro("matrix", "table")(
        t, classes, axes if down is ACTUAL else axes[::-1], rows, columns, count(matrix.total),
        chosen, bare,
    )  # fmt: skip


def dots(matrix: ConfusionMatrix, classes: Classes, t: Text, lit: str | None = None) -> Markup:
    """The population, one dot a case, or a round number of cases when there are too many."""
    across, down = COARSE if matrix.total <= math.prod(COARSE) else FINE
    most = math.prod(FINE) - SPARE_DOTS
    scale = next(size for size in _round_sizes() if matrix.total <= most * size)
    groups, start = [], 0
    # Rounding each class first keeps its dots still while the predictions move.
    for first, second in LAYOUTS["lab"]:
        a, b = getattr(matrix, first), getattr(matrix, second)
        of_first = max(round(a / scale), min(a, 1))
        of_second = max(round((a + b) / scale) - of_first, min(b, 1))
        for cell, number in ((first, of_first), (second, of_second)):
            role = QUOTIENTS[lit].role(cell) if lit else ""
            groups.append((f"{classes.mark(cell)} {role}", _dot_path(start, number, across)))
            start += number
    key = t("app.dots.each") if scale == 1 else t("app.dots.scaled", cases=scale)
    return macro("matrix", "dots")(groups, t("app.dots.alt", m=matrix), key, 12 * across, 12 * down)


def people_tree(matrix: ConfusionMatrix, classes: Classes, t: Text) -> Markup:
    """Everyone, split by the truth and then by what the model said."""
    return macro("matrix", "tree")(t, matrix, classes)


def _shares(matrix: Matrix, by_truth: bool) -> dict[str, float]:
    first, second = (
        (matrix.recall, matrix.specificity) if by_truth else (matrix.precision, matrix.npv)
    )
    errors = ("fn", "fp") if by_truth else ("fp", "fn")
    return {"tp": first, errors[0]: 1 - first, errors[1]: 1 - second, "tn": second}


def _round_sizes() -> Iterator[int]:
    return (digit * 10**power for power in range(16) for digit in (1, 2, 5))


@lru_cache(maxsize=2048)
def _dot_path(start: int, number: int, across: int) -> Markup:
    """One line a row. The stylesheet dashes it into dots, far cheaper than an element each."""
    lines = []
    for row in range(start // across, math.ceil((start + number) / across)):
        first = max(start - row * across, 0)
        last = min(start + number - row * across, across) - 1
        if last >= first:
            lines.append(f"M{first * 12 + 6} {row * 12 + 6}h{(last - first) * 12 + 1}")
    return Markup("".join(lines))
