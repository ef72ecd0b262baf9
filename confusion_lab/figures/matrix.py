"""The confusion matrix, as a table and as a tree."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from confusion_lab.figures.markup import Html, Stencil, stencil, width
from confusion_lab.figures.measures import Lit, Matrix, role_of
from confusion_lab.figures.scales import MOST_PER_CELL
from confusion_lab.text import Text, count
from metrics import ConfusionMatrix
from metrics.binary import CELLS

Layout = Literal["lab", "textbook", "sklearn"]
Show = Literal["counts", "rows", "columns"]

LAYOUTS = {
    "lab": (("tp", "fn"), ("fp", "tn")),
    "textbook": (("tp", "fp"), ("fn", "tn")),
    "sklearn": (("tn", "fp"), ("fn", "tp")),
}
LETTERS_ACROSS = 27  # With longer names than fit in this, the columns go by their marks alone.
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
    bare: bool = False,
    worded: bool = False,
) -> Html:
    """The matrix with totals. `lit` names a measure whose cells light up; given a `chosen` cell,
    the cells are buttons; a `bare` matrix does not name its cells, and a `worded` one names
    them in plain words."""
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
    by_truth = show == "counts" or (show == "rows") == (layout != "textbook")
    for cell, share in _shares(matrix, by_truth).items():
        blanks[cell], blanks[f"tint.{cell}"] = count(getattr(matrix, cell)), width(share)
        if show != "counts":
            blanks[f"share.{cell}"] = t.write(share, "%")
    digits = max([len(blanks[name]) for name in (*CELLS, "total")])
    blanks["size"] = " huge" if digits > 9 else " long" if digits > 5 else ""
    looks = show != "counts", lit, chosen, bare, worded, classes.given is not None
    return _table(t, classes.marks, layout, *looks).fill(blanks)


def longest_word(*names: str) -> int:
    """In Latin letters' widths. The type shrinks by it, so that no word of a name is broken."""
    words = " ".join(names).split()
    return max(
        [len(word) if word.isascii() else len(word.encode()) * 2 // 3 for word in words] + [1]
    )


def class_grid(
    rows: Sequence[Sequence[int]],
    names: Sequence[str],
    t: Text,
    focus: int | None = None,
    given: Sequence[str] | None = None,
    lit: Lit = None,
) -> Html:
    """The matrix of several classes, lettered for the class in `focus` against the rest. With
    the names that were `given`, its counts and names can be edited. With no focus, a `lit`
    measure takes the diagonal as right and the rest as wrong."""
    letters = longest_word(*names)
    blanks = {"letters": str(letters)}
    for actual, row in enumerate(rows):
        blanks |= {
            f"name.{actual}": names[actual],
            f"given.{actual}": given[actual] if given else "",
        }
        blanks |= {f"{actual}.{said}": str(cases) for said, cases in enumerate(row)}
    has_room = len(rows) * max(letters, max(map(len, names)) // 2) <= LETTERS_ACROSS
    shape = len(rows), focus, given is not None, has_room, MOST_PER_CELL
    roles = tuple((cell, role_of(cell, lit)) for cell in CELLS)
    return stencil("cases", "grid", t, *shape, roles).fill(blanks)


def people_tree(
    matrix: ConfusionMatrix, classes: Classes, t: Text, lit: Lit = None, lettered: bool = True
) -> Html:
    """Everyone, split by the truth and then by what the model said."""
    counts = {"total": matrix.total, "actual.0": matrix.positives, "actual.1": matrix.negatives}
    blanks = {name: count(cases) for name, cases in (counts | vars(matrix)).items()}
    blanks |= {"name.0": classes.positive, "name.1": classes.negative}
    styles = tuple(cell_styles(classes.marks, lit).items())
    return stencil("matrix", "tree", t, classes.marks, styles, lettered).fill(blanks)


def cell_styles(marks: tuple[str, str], lit: Lit) -> dict[str, str]:
    classes = Classes("", "", marks)
    return {c: f"{classes.mark(c)} {role_of(c, lit)}" for c in CELLS}


@lru_cache(maxsize=512)
def _table(
    t: Text,
    marks: tuple[str, str],
    layout: Layout,
    shares: bool,
    lit: Lit,
    chosen: str | None,
    bare: bool,
    worded: bool,
    editable: bool,
) -> Stencil:
    axes = {"actual": ACTUAL, "predicted": PREDICTED}
    order = ("predicted", "actual") if layout == "textbook" else ("actual", "predicted")
    shape = order, LAYOUTS[layout], axes[order[0]], axes[order[1]], cell_styles(marks, lit)
    return Stencil("matrix", "table", t, marks, *shape, shares, chosen, bare, worded, editable)


def _shares(matrix: Matrix, by_truth: bool) -> dict[str, float]:
    first, second = (
        (matrix.recall, matrix.specificity) if by_truth else (matrix.precision, matrix.npv)
    )
    errors = ("fn", "fp") if by_truth else ("fp", "fn")
    return {"tp": first, errors[0]: 1 - first, errors[1]: 1 - second, "tn": second}
