"""The matrix of several classes, whole and folded, and the classes' F1 as columns."""

import math
from collections.abc import Sequence

import numpy as np

from confusion_lab.figures.limits import MOST_CLASSES, MOST_PER_CELL
from confusion_lab.figures.matrix import longest_word
from confusion_lab.figures.measures import Lit, role_of
from confusion_lab.lessons.multiclass.state import MulticlassState
from confusion_lab.lessons.shared.two_classes import filled_names
from confusion_lab.live.markup import Html, Macros, width
from confusion_lab.text import Text, count
from metrics import MulticlassMatrix
from metrics.binary import CELLS

MACROS = Macros(__file__)
# So many letters fit across the columns. Longer names are turned on their side.
LETTERS_ON_A_PHONE, LETTERS_ON_A_LAPTOP = 37, 54


def class_names(state: MulticlassState, t: Text) -> list[str]:
    return filled_names(state.given, [t(f"multiclass.names.{at}") for at in range(MOST_CLASSES)])


def class_grid(
    rows: Sequence[Sequence[int]],
    names: Sequence[str],
    t: Text,
    focus: int | None = None,
    *,
    given: Sequence[str] | None = None,
    lit: Lit = None,
    is_tappable: bool = False,
    tapped: int | None = None,
) -> Html:
    """The matrix of several classes, lettered for the class in `focus` against the rest. With
    the names that were `given`, its counts and names can be edited. With no focus, a `lit`
    measure takes the diagonal as right and the rest as wrong."""
    letters = longest_word(*names)
    blanks = _cell_blanks(rows, is_editable=given is not None)
    blanks |= {"letters": str(letters), "digits": str(max(map(len, blanks.values())))}
    for at, name in enumerate(names):
        blanks[f"name.{at}"] = name
        blanks[f"given.{at}"] = given[at] if given else ""
    return MACROS.stencil(
        "grid",
        t=t,
        size=len(rows),
        focus=focus,
        is_editable=given is not None,
        is_tappable=is_tappable,
        tapped=tapped,
        turned=_turned(len(rows) * letters),
        most=MOST_PER_CELL,
        roles=tuple((cell, role_of(cell, lit)) for cell in CELLS),
    ).fill(blanks)


def _turned(letters: int) -> str:
    if letters > LETTERS_ON_A_LAPTOP:
        return "turned"
    return "turned-on-a-phone" if letters > LETTERS_ON_A_PHONE else ""


def _cell_blanks(rows: Sequence[Sequence[int]], is_editable: bool = False) -> dict[str, str]:
    return {
        f"{actual}.{said}": str(cases) if is_editable else count(cases)
        for actual, cells in enumerate(rows)
        for said, cases in enumerate(cells)
    }


def folded_grid(state: MulticlassState, t: Text) -> Html:
    """One class against the rest: four boxes, each holding the boxes that it is the sum of."""
    folded = state.matrix.one_vs_rest(state.chosen)
    blanks = _cell_blanks(state.rows) | {cell: count(getattr(folded, cell)) for cell in CELLS}
    blanks["name"] = class_names(state, t)[state.chosen]
    return MACROS.stencil("folded", t=t, size=len(state.rows), focus=state.chosen).fill(blanks)


def f1_columns(matrix: MulticlassMatrix, names: list[str], t: Text, is_by_size: bool) -> Html:
    """A column a class, as tall as its F1 and as wide as its say. The average is their level."""
    f1s = matrix.per_class.f1
    measure = "weighted_f1" if is_by_size else "macro_f1"
    says = matrix.actual if is_by_size else np.where(np.isnan(f1s), 0, 1)
    average: float = getattr(matrix, measure)
    blanks = {"level": width(average), "average": t.write(average)}
    for at, name in enumerate(names):
        blanks[f"name.{at}"], blanks[f"f1.{at}"] = name, t.write(float(f1s[at]))
        blanks[f"height.{at}"] = width(f1s[at])
        blanks[f"width.{at}"] = width(says[at] / says.sum() if says.any() else math.nan)
    return MACROS.stencil("columns", t=t, size=len(names), measure=measure).fill(blanks)
