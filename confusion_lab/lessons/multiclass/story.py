"""Cats, dogs and a few rabbits: from nine boxes to three ways of averaging."""

from confusion_lab.figures.controls import slider
from confusion_lab.figures.formulas import measure_formula
from confusion_lab.figures.layout import covered, figure
from confusion_lab.figures.limits import MOST_CLASSES
from confusion_lab.figures.scores import Bar, bars, measure_bars
from confusion_lab.lessons.multiclass.figures import (
    AVERAGES,
    class_grid,
    class_names,
    each_class,
    explain,
    focus_choice,
    macro_formula,
    other_macro,
    weighted_and_micro,
)
from confusion_lab.lessons.multiclass.state import ACTIONS, MulticlassState, apportion
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html
from confusion_lab.live.state import whole_number
from confusion_lab.text import Text


def plain(state: MulticlassState, t: Text) -> Frame:
    grid = class_grid(state.rows, class_names(state, t), t)
    return figure(_found(state, t), grid, measure_bars(state.matrix, ["accuracy"], t))


def folding(state: MulticlassState, t: Text) -> Frame:
    names, folded = class_names(state, t), state.matrix.one_vs_rest(state.chosen)
    return figure(
        focus_choice(state, names, t),
        covered(class_grid(state.rows, names, t, state.chosen)),
        measure_formula("f1", f"F1 ({names[state.chosen]})", folded, t),
        summary=f"F1 {t.write(folded.f1)}",
    )


def macro(state: MulticlassState, t: Text) -> Frame:
    matrix, names = state.matrix, class_names(state, t)
    f1s = zip(names, matrix.per_class.f1.tolist(), strict=True)
    each = bars([Bar("f1", f"F1 ({name})", f1) for name, f1 in f1s], t)
    return figure(
        _found(state, t), each, macro_formula(matrix, t), summary=explain(matrix, names, t)
    )


def weighted(state: MulticlassState, t: Text) -> Frame:
    last = len(state.rows) - 1
    matrix, rabbits = state.matrix, sum(state.rows[-1])
    return figure(
        slider(f"size_{last}", t("multiclass.rabbits"), rabbits, 25, 1000, 25, mark=f"c{last}"),
        measure_bars(matrix, AVERAGES, t),
        *weighted_and_micro(matrix, t),
        summary=explain(matrix, class_names(state, t), t),
    )


def rivals(state: MulticlassState, t: Text) -> Frame:
    matrix = state.matrix
    return figure(
        _found(state, t),
        each_class(matrix, class_names(state, t), t)[0],
        macro_formula(matrix, t),
        *other_macro(matrix, t),
    )


def _found(state: MulticlassState, t: Text) -> Html:
    """The slider for how many of the last class are found."""
    at, row = len(state.rows) - 1, state.rows[-1]
    label = t("multiclass.found", name=class_names(state, t)[at], size=sum(row))
    return slider("found", label, row[at], 0, sum(row), mark=f"c{at}")


def _find(state: MulticlassState, sent: str) -> MulticlassState:
    """So many of the last class are found. Its other cases are errors, mixed as at first."""
    rows = state.rows
    found = whole_number(sent, high=sum(rows[-1]))
    mix = [*RABBITS_CALLED, *[0] * MOST_CLASSES][: len(rows) - 1]
    rows[-1] = [*apportion(sum(rows[-1]) - found, mix), found]
    return state.with_rows(rows, rows)


RABBITS_CALLED = MulticlassState().rows[-1][:-1]
FINDING = ACTIONS | {"found": _find}
RIVALS = MulticlassState(cells=(47, 3, 45, 5))
SCENES = {
    "plain": Scene(MulticlassState(), plain, FINDING),
    "fold": Scene(
        MulticlassState(focus=2), folding, FINDING, moves=[("focus", "0"), ("focus", "1")]
    ),
    "macro": Scene(
        MulticlassState(),
        macro,
        FINDING,
        guess=("low", "half", "high"),
        right="half",
        moves=[("found", "45")],
    ),
    "weighted": Scene(MulticlassState(), weighted, FINDING, moves=[("size_2", "500")]),
    "formulas": Scene(RIVALS, rivals, FINDING),
}
_OPENING = MulticlassState().matrix
FACTS = {"m": _OPENING, "rabbit": _OPENING.one_vs_rest(2), "rivals": RIVALS.matrix}
