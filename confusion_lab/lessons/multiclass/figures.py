"""The grid, tables and formulas that the lab shares with the story."""

import math
from collections.abc import Sequence

import numpy as np

from confusion_lab.figures.controls import choice
from confusion_lab.figures.formulas import Look, formula, mean_formula, measure_formula
from confusion_lab.figures.layout import note
from confusion_lab.figures.limits import MOST_CLASSES, MOST_PER_CELL
from confusion_lab.figures.matrix import longest_word
from confusion_lab.figures.measures import Lit, role_of
from confusion_lab.figures.scores import PER_CLASS, Line, class_table
from confusion_lab.lessons.multiclass.state import MulticlassState
from confusion_lab.lessons.shared.two_classes import filled_names
from confusion_lab.live.markup import Html, Macros
from confusion_lab.text import Text
from metrics import ConfusionMatrix, MulticlassMatrix
from metrics.binary import CELLS

MACROS = Macros(__file__)
AVERAGES = ("macro_f1", "weighted_f1", "micro_f1")
LETTERS_ACROSS = 27  # With longer names than fit in this, the columns go by their marks alone.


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
    for actual, cells in enumerate(rows):
        blanks[f"name.{actual}"] = names[actual]
        blanks[f"given.{actual}"] = given[actual] if given else ""
        blanks |= {f"{actual}.{said}": str(cases) for said, cases in enumerate(cells)}
    return MACROS.stencil(
        "grid",
        t=t,
        size=len(rows),
        focus=focus,
        is_editable=given is not None,
        has_room=len(rows) * max(letters, max(map(len, names)) // 2) <= LETTERS_ACROSS,
        most=MOST_PER_CELL,
        roles=tuple((cell, role_of(cell, lit)) for cell in CELLS),
    ).fill(blanks)


def explain(matrix: MulticlassMatrix, names: list[str], t: Text) -> str:
    if not matrix.total:
        return t("app.no_cases")
    f1s = matrix.per_class.f1
    if np.nanmin(f1s) == np.nanmax(f1s):
        return t("multiclass.says.level", m=matrix)
    at = int(np.nanargmin(f1s))
    weakest, share = matrix.one_vs_rest(at), 1 / int(np.sum(~np.isnan(f1s)))
    return t("multiclass.says.weakest", name=names[at], weakest=weakest, share=share)


def class_names(state: MulticlassState, t: Text) -> list[str]:
    return filled_names(state.given, [t(f"multiclass.names.{at}") for at in range(MOST_CLASSES)])


def focus_choice(state: MulticlassState, names: list[str], t: Text) -> Html:
    options = {str(at): name for at, name in enumerate(names)}
    return choice("focus", t("multiclass.fold"), options, str(state.chosen))


def each_class(matrix: MulticlassMatrix, names: list[str], t: Text) -> tuple[Html, Html]:
    values = np.transpose([getattr(matrix.per_class, name) for name in PER_CLASS]).tolist()
    lines = [Line(name, values[at], f"c{at}") for at, name in enumerate(names)]
    return class_table(lines, t)


def macro_formula(matrix: MulticlassMatrix, t: Text) -> Html:
    f1s = [f1 for f1 in matrix.per_class.f1.tolist() if not math.isnan(f1)]
    return mean_formula(t("measures.macro_f1.name"), f1s, matrix.macro_f1, t)


def weighted_and_micro(matrix: MulticlassMatrix, t: Text) -> tuple[Html, Html]:
    each, present = matrix.per_class, np.flatnonzero(matrix.actual).tolist()
    values: dict[str, float] = {"total": int(matrix.total)}
    for at in present:
        values |= {f"size{at}": int(matrix.actual[at]), f"f1{at}": float(each.f1[at])}
    terms = " + ".join(f"{{size{at}}} · {{f1{at}}}" for at in present) or "0"
    label, steps = t("measures.weighted_f1.name"), (f"{terms} / {{total}}",)
    look = Look(stacked=True, small=len(present) > 3)
    pooled = ConfusionMatrix(tp=each.tp.sum(), fn=each.fn.sum(), fp=each.fp.sum(), tn=0)
    return (
        formula(label, steps, matrix.weighted_f1, t, look, **values),
        measure_formula("f1", t("measures.micro_f1.name"), pooled, t, symbols=False),
    )


def other_macro(matrix: MulticlassMatrix, t: Text) -> tuple[Html, Html]:
    rival, means = matrix.f1_of_macro_means, {"p": matrix.macro_precision, "r": matrix.macro_recall}
    steps: tuple[str, ...] = ("2 · P · R / P + R",)
    if rival > 0:
        steps += ("2 · {p} · {r} / {p} + {r}",)
    worked = formula(
        t("measures.f1_of_macro_means.name"), steps, rival, t, Look(stacked=True), **means
    )
    return worked, note(t("multiclass.letters"))
