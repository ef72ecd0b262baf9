"""The confusion matrix of two classes, as a table."""

from functools import lru_cache
from typing import Literal, NamedTuple

from confusion_lab.figures.measures import Lit, Matrix, role_of
from confusion_lab.live.markup import Html, Macros, width
from confusion_lab.text import Text, count
from metrics import ExpectedMatrix
from metrics.binary import CELLS

MACROS = Macros(__file__)
Layout = Literal["lab", "textbook", "sklearn"]
Show = Literal["counts", "rows", "columns"]
CellNames = Literal["letters", "words", "none"]

LAYOUTS = {
    "lab": (("tp", "fn"), ("fp", "tn")),
    "textbook": (("tp", "fp"), ("fn", "tn")),
    "sklearn": (("tn", "fp"), ("fn", "tp")),
}
# Which of the two classes each cell's cases are in, and which they were called.
ACTUAL = {"tp": 0, "fn": 0, "fp": 1, "tn": 1}
PREDICTED = {"tp": 0, "fn": 1, "fp": 0, "tn": 1}


class Classes(NamedTuple):
    """The two classes' names, and the colour and shape that each keeps when roles swap."""

    positive: str
    negative: str
    marks: tuple[str, str] = ("c0", "c1")
    given: tuple[str, str] | None = None  # What the visitor typed, where names can be edited.

    def mark(self, cell: str) -> str:
        """A case has its true class's colour and shape, and is hollow if the model got it wrong."""
        return self.marks[ACTUAL[cell]] + (" wrong" if cell in ("fn", "fp") else "")

    def styles(self, lit: Lit) -> tuple[tuple[str, str], ...]:
        """Each cell with its CSS classes: its mark, and its part in the measure that is lit."""
        return _styles(self.marks, lit)


@lru_cache(maxsize=128)
def _styles(marks: tuple[str, str], lit: Lit) -> tuple[tuple[str, str], ...]:
    unnamed = Classes("", "", marks)
    return tuple((cell, f"{unnamed.mark(cell)} {role_of(cell, lit)}") for cell in CELLS)


def plain_classes(t: Text) -> Classes:
    return Classes(t("app.positive"), t("app.negative"))


def matrix_table(
    matrix: Matrix,
    classes: Classes,
    t: Text,
    *,
    layout: Layout = "lab",
    show: Show = "counts",
    lit: Lit = None,
    chosen: str | None = None,
    cell_names: CellNames = "letters",
    is_compact: bool = False,
    is_weighted: bool = False,
    has_actors: bool = False,
) -> Html:
    """The matrix with totals. `lit` names a measure whose cells light up. Given a `chosen` cell,
    the cells are buttons. Expected counts are shown as whole cases, and sums of weights as they
    are. If it `has_actors`, each count travels from wherever it last stood."""
    shares = _shares(matrix, show in ("counts", "columns" if layout == "textbook" else "rows"))
    if isinstance(matrix, ExpectedMatrix) and not is_weighted:
        matrix = matrix.rounded()
    blanks = {
        "name.0": classes.positive,
        "name.1": classes.negative,
        "actual.0": count(matrix.positives),
        "actual.1": count(matrix.negatives),
        "predicted.0": count(matrix.predicted_positives),
        "predicted.1": count(matrix.predicted_negatives),
        "total": count(matrix.total),
        "letters": str(longest_word(classes.positive, classes.negative)),
    }
    if classes.given:
        blanks["given.0"], blanks["given.1"] = classes.given
    for cell, share in shares.items():
        blanks[cell], blanks[f"tint.{cell}"] = count(getattr(matrix, cell)), width(share)
        if show != "counts":
            blanks[f"share.{cell}"] = t.write(share, "%")
    blanks["digits"] = str(max(len(blanks[name]) for name in (*CELLS, "total")))
    return MACROS.stencil(
        "table",
        t=t,
        marks=classes.marks,
        styles=classes.styles(lit),
        grid=LAYOUTS[layout],
        is_truth_in_rows=layout != "textbook",
        shows_shares=show != "counts",
        chosen=chosen,
        cell_names=cell_names,
        is_compact=is_compact,
        has_actors=has_actors,
        is_editable=classes.given is not None,
    ).fill(blanks)


def longest_word(*names: str) -> int:
    """In Latin letters' widths. The type shrinks by it, so that no word of a name is broken."""
    words = " ".join(names).split()
    widths = (len(word) if word.isascii() else len(word.encode()) * 2 // 3 for word in words)
    return max(widths, default=1)


def _shares(matrix: Matrix, is_by_truth: bool) -> dict[str, float]:
    """Each cell's share of its true class, or of the cases that got its answer."""
    if is_by_truth:
        tp, tn = matrix.recall, matrix.specificity
        return {"tp": tp, "fn": 1 - tp, "fp": 1 - tn, "tn": tn}
    tp, tn = matrix.precision, matrix.npv
    return {"tp": tp, "fp": 1 - tp, "fn": 1 - tn, "tn": tn}
