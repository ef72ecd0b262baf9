"""More than two classes."""

import math
from collections.abc import Callable
from functools import partial, reduce

import numpy as np

from confusion_lab.figures.controls import choice, count_slider, slider
from confusion_lab.figures.formulas import formula, mean_formula, measure_formula
from confusion_lab.figures.frame import Card, Frame, Row, figure
from confusion_lab.figures.markup import Html, group, heading, note, sentence
from confusion_lab.figures.matrix import Classes, class_grid, matrix_table
from confusion_lab.figures.scales import MOST_CLASSES
from confusion_lab.figures.scores import (
    PER_CLASS,
    Bar,
    Line,
    bars,
    class_table,
    measure_bars,
)
from confusion_lab.lessons.lesson import Action, Lesson, Scene, example_row
from confusion_lab.lessons.multiclass_state import (
    ACTIONS,
    FEWEST_CLASSES,
    MulticlassState,
    apportion,
)
from confusion_lab.lessons.two_classes import filled_names
from confusion_lab.text import Text
from metrics import ConfusionMatrix, MulticlassMatrix, blind_baselines

AVERAGES = ("macro_f1", "weighted_f1", "micro_f1")


def draw(state: MulticlassState, t: Text) -> Frame:
    matrix, names, sizes = state.matrix, _names(state, t), [sum(row) for row in state.rows]
    said = explain(matrix, names, t)
    sliders = (count_slider(f"size_{at}", names[at], n, f"c{at}") for at, n in enumerate(sizes))
    measures = measure_bars(matrix, AVERAGES, t, blind_baselines(*sizes), large=AVERAGES[:2])
    stage = Row(
        "stage classes",
        [heading(t("multiclass.sizes")), group("sizes", *sliders)],
        [class_grid(state.rows, names, t, state.focus, state.given)],
        [measures, sentence(said)],
    )
    return Frame([stage, example_row("multiclass", EXAMPLES, t)], said, partial(_more, state, t))


def explain(matrix: MulticlassMatrix, names: list[str], t: Text) -> str:
    if not matrix.total:
        return t("f1.says.empty")
    f1s = matrix.per_class.f1
    if np.nanmin(f1s) == np.nanmax(f1s):
        return t("multiclass.says.level", m=matrix)
    at = int(np.nanargmin(f1s))
    weakest, share = matrix.one_vs_rest(at), 1 / int(np.sum(~np.isnan(f1s)))
    return t("multiclass.says.weakest", name=names[at], weakest=weakest, share=share)


def plain(state: MulticlassState, t: Text) -> Frame:
    grid = class_grid(state.rows, _names(state, t), t)
    return figure(_found(2, state, t), grid, measure_bars(state.matrix, ["accuracy"], t))


def folding(state: MulticlassState, t: Text) -> Frame:
    names, folded = _names(state, t), state.matrix.one_vs_rest(state.chosen)
    return figure(
        _focus(state, names, t),
        group("covered answer", class_grid(state.rows, names, t, state.chosen)),
        measure_formula("f1", f"F1 ({names[state.chosen]})", folded, t),
        summary=f"F1 {t.write(folded.f1)}",
    )


def macro(state: MulticlassState, t: Text) -> Frame:
    matrix, names = state.matrix, _names(state, t)
    f1s = zip(names, matrix.per_class.f1.tolist(), strict=True)
    each = bars([Bar("f1", f"F1 ({name})", f1) for name, f1 in f1s], t)
    return figure(_found(2, state, t), each, _macro(matrix, t), summary=explain(matrix, names, t))


def weighted(state: MulticlassState, t: Text) -> Frame:
    matrix, rabbits = state.matrix, sum(state.rows[2])
    return figure(
        slider("size_2", t("multiclass.rabbits"), rabbits, 25, 1000, 25, mark="c2"),
        measure_bars(matrix, AVERAGES, t),
        *_weighted_and_micro(matrix, t),
        summary=explain(matrix, _names(state, t), t),
    )


def rivals(state: MulticlassState, t: Text) -> Frame:
    matrix = state.matrix
    return figure(
        _found(1, state, t),
        _each_class(matrix, _names(state, t), t)[0],
        _macro(matrix, t),
        *_other_macro(matrix, t),
    )


def _names(state: MulticlassState, t: Text) -> list[str]:
    return filled_names(state.given, [t(f"multiclass.names.{at}") for at in range(MOST_CLASSES)])


def _found(at: int, state: MulticlassState, t: Text) -> Html:
    row = state.rows[at]
    label = t("multiclass.found", name=t(f"multiclass.names.{at}"), size=sum(row))
    return slider(f"found_{at}", label, row[at], 0, sum(row), mark=f"c{at}")


def _focus(state: MulticlassState, names: list[str], t: Text) -> Html:
    options = {str(at): name for at, name in enumerate(names)}
    return choice("focus", t("multiclass.fold"), options, str(state.chosen))


def _more(state: MulticlassState, t: Text) -> list[Row]:
    matrix, names, chosen = state.matrix, _names(state, t), state.chosen
    how_many = {str(size): str(size) for size in range(FEWEST_CLASSES, MOST_CLASSES + 1)}
    folded = matrix.one_vs_rest(chosen)
    classes = Classes(names[chosen], t("multiclass.rest"), (f"c{chosen}", "rest"))
    each: Card = [
        choice("classes", t("multiclass.classes"), how_many, str(len(names)), "titled"),
        *_each_class(matrix, names, t),
        heading(t("multiclass.fold")),
        _focus(state, names, t),
        group("compact", matrix_table(folded, classes, t)),
    ]
    working = [
        measure_formula("f1", f"F1 ({names[chosen]})", folded, t),
        _macro(matrix, t),
        *_weighted_and_micro(matrix, t),
        *_other_macro(matrix, t),
        measure_bars(matrix, ("accuracy", "f1_of_macro_means"), t),
    ]
    return [Row("halves", each, working)]


def _each_class(matrix: MulticlassMatrix, names: list[str], t: Text) -> tuple[Html, Html]:
    values = np.transpose([getattr(matrix.per_class, name) for name in PER_CLASS]).tolist()
    lines = [Line(name, values[at], f"c{at}") for at, name in enumerate(names)]
    return class_table(lines, t)


def _macro(matrix: MulticlassMatrix, t: Text) -> Html:
    f1s = [f1 for f1 in matrix.per_class.f1.tolist() if not math.isnan(f1)]
    return mean_formula(t("measures.macro_f1.name"), f1s, matrix.macro_f1, t)


def _weighted_and_micro(matrix: MulticlassMatrix, t: Text) -> tuple[Html, Html]:
    each, present = matrix.per_class, np.flatnonzero(matrix.actual).tolist()
    values: dict[str, float] = {"total": int(matrix.total)}
    for at in present:
        values |= {f"size{at}": int(matrix.actual[at]), f"f1{at}": float(each.f1[at])}
    terms = " + ".join(f"{{size{at}}} · {{f1{at}}}" for at in present) or "0"
    label, steps = t("measures.weighted_f1.name"), (f"{terms} / {{total}}",)
    pooled = ConfusionMatrix(tp=each.tp.sum(), fn=each.fn.sum(), fp=each.fp.sum(), tn=0)
    return (
        formula(
            label, steps, matrix.weighted_f1, t, "stacked" + " small" * (len(present) > 3), **values
        ),
        measure_formula("f1", t("measures.micro_f1.name"), pooled, t, "counted"),
    )


def _other_macro(matrix: MulticlassMatrix, t: Text) -> tuple[Html, Html]:
    rival, means = matrix.f1_of_macro_means, {"p": matrix.macro_precision, "r": matrix.macro_recall}
    steps = ("2 · P · R / P + R", "2 · {p} · {r} / {p} + {r}")[: 1 + (rival > 0)]
    worked = formula(t("measures.f1_of_macro_means.name"), steps, rival, t, "stacked", **means)
    return worked, note(t("multiclass.letters"))


def _find(at: int) -> Action[MulticlassState]:
    """So many of a class are found. Its other cases stay the errors that they were at first."""

    def action(state: MulticlassState, found: str) -> MulticlassState:
        rows = state.rows
        errors = [cases * (said != at) for said, cases in enumerate(MulticlassState().rows[at])]
        rows[at] = apportion(sum(rows[at]) - int(found), errors[: len(rows)])
        rows[at][at] = int(found)
        return state.with_rows(rows, rows)

    return action


def _even(state: MulticlassState) -> MulticlassState:
    largest = str(max(map(sum, state.rows)))
    return reduce(lambda s, at: ACTIONS[f"size_{at}"](s, largest), range(len(state.rows)), state)


EXAMPLES: dict[str, Callable[[MulticlassState], MulticlassState]] = {
    "even": _even,
    "add": lambda s: ACTIONS["classes"](s, str(len(s.rows) + 1)),
    "fold": lambda s: s.but(focus=s.chosen),
    "unfold": lambda s: s.but(focus=None),
}
FINDING = ACTIONS | {f"found_{at}": _find(at) for at in (1, 2)}
RIVALS = MulticlassState(cells=(47, 3, 45, 5))
SCENES = [
    Scene("plain", MulticlassState(), plain, FINDING),
    Scene(
        "fold", MulticlassState(focus=2), folding, FINDING, steps=[("focus", "0"), ("focus", "1")]
    ),
    Scene(
        "macro",
        MulticlassState(),
        macro,
        FINDING,
        guess=("low", "half", "high"),
        right="half",
        steps=[("found_2", "45")],
    ),
    Scene("weighted", MulticlassState(), weighted, FINDING, steps=[("size_2", "500")]),
    Scene("formulas", RIVALS, rivals, FINDING),
]
_OPENING = MulticlassState().matrix
FACTS = {"m": _OPENING, "rabbit": _OPENING.one_vs_rest(2), "rivals": RIVALS.matrix}

LESSON = Lesson(
    "multiclass",
    MulticlassState(),
    draw,
    ACTIONS,
    examples=EXAMPLES,
    scenes=SCENES,
    facts=FACTS,
    folded=("focus",),
)
