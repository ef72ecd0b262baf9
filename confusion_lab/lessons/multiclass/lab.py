"""The lab: a matrix of up to eight classes, and the averages of their F1."""

from functools import partial, reduce

from confusion_lab.figures.controls import choice, count_slider
from confusion_lab.figures.formulas import measure_formula
from confusion_lab.figures.layout import heading, row, sentence, sliders, stage
from confusion_lab.figures.limits import MOST_CLASSES
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.scores import measure_bars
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
from confusion_lab.lessons.multiclass.state import ACTIONS, FEWEST_CLASSES, MulticlassState
from confusion_lab.lessons.shared.lab import Examples, Lab, example_row
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.text import Text
from metrics import blind_baselines


def draw(state: MulticlassState, t: Text) -> Frame:
    matrix, names, sizes = state.matrix, class_names(state, t), [sum(row) for row in state.rows]
    said = explain(matrix, names, t)
    counts = (count_slider(f"size_{at}", names[at], n, f"c{at}") for at, n in enumerate(sizes))
    measures = measure_bars(matrix, AVERAGES, t, blind_baselines(*sizes), large=AVERAGES[:2])
    main = stage(
        [heading(t("multiclass.sizes")), sliders(*counts)],
        [class_grid(state.rows, names, t, state.focus, state.given)],
        [measures, sentence(said, lines=5)],
        wider="second",
    )
    return Frame([main, example_row("multiclass", EXAMPLES, t)], said, partial(_more, state, t))


def _more(state: MulticlassState, t: Text) -> list[Row]:
    matrix, names, chosen = state.matrix, class_names(state, t), state.chosen
    how_many = {str(size): str(size) for size in range(FEWEST_CLASSES, MOST_CLASSES + 1)}
    folded = matrix.one_vs_rest(chosen)
    classes = Classes(names[chosen], t("multiclass.rest"), (f"c{chosen}", "rest"))
    each: Card = [
        choice("classes", t("multiclass.classes"), how_many, str(len(names)), is_titled=True),
        *each_class(matrix, names, t),
        heading(t("multiclass.fold")),
        focus_choice(state, names, t),
        matrix_table(folded, classes, t, is_compact=True),
    ]
    working = [
        measure_formula("f1", f"F1 ({names[chosen]})", folded, t),
        macro_formula(matrix, t),
        *weighted_and_micro(matrix, t),
        *other_macro(matrix, t),
        measure_bars(matrix, ("accuracy", "f1_of_macro_means"), t),
    ]
    return [row(each, working)]


def _even(state: MulticlassState) -> MulticlassState:
    largest = str(max(map(sum, state.rows)))
    return reduce(lambda s, at: ACTIONS[f"size_{at}"](s, largest), range(len(state.rows)), state)


EXAMPLES: Examples[MulticlassState] = {
    "even": _even,
    "add": lambda s: ACTIONS["classes"](s, str(len(s.rows) + 1)),
    "fold": lambda s: s.but(focus=s.chosen),
    "unfold": lambda s: s.but(focus=None),
}

LAB = Lab(MulticlassState(), draw, ACTIONS, examples=EXAMPLES, folded=("focus",))
