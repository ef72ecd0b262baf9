"""The lab: a matrix of up to eight classes, and the table of their measures."""

from functools import partial, reduce

from confusion_lab.figures.controls import choice, count_slider
from confusion_lab.figures.formulas import Look, formula, measure_formula
from confusion_lab.figures.layout import heading, late, note, row, sentence, sliders, stage
from confusion_lab.figures.limits import MOST_CLASSES
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.multiclass.figures import class_grid, class_names
from confusion_lab.lessons.multiclass.report import explain, report_table, working
from confusion_lab.lessons.multiclass.state import ACTIONS, FEWEST_CLASSES, MulticlassState
from confusion_lab.lessons.shared.lab import Examples, Lab, example_row
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import Html
from confusion_lab.text import Text
from metrics import ConfusionMatrix, MulticlassMatrix, blind_baselines

HOW_MANY = {str(size): str(size) for size in range(FEWEST_CLASSES, MOST_CLASSES + 1)}


def draw(state: MulticlassState, t: Text) -> Frame:
    names, rows = class_names(state, t), state.rows
    said = explain(state, names, t)
    sizes = (
        count_slider(f"size_{at}", name, sum(rows[at]), f"c{at}") for at, name in enumerate(names)
    )
    how_many = choice("classes", t("multiclass.classes"), HOW_MANY, str(len(names)), is_titled=True)
    main = stage(
        [heading(t("multiclass.sizes")), sliders(*sizes)],
        [class_grid(rows, names, t, state.focus, given=state.given), late(how_many)],
        [*report_table(state, names, t), working(state, t), sentence(said, lines=3)],
        own_style="many-classes",
    )
    return Frame([main, example_row("multiclass", EXAMPLES, t)], said, partial(_more, state, t))


def _more(state: MulticlassState, t: Text) -> list[Row]:
    matrix, names, chosen = state.matrix, class_names(state, t), state.chosen
    folded = matrix.one_vs_rest(chosen)
    classes = Classes(names[chosen], t("multiclass.rest"), (f"c{chosen}", "rest"))
    options = {str(at): name for at, name in enumerate(names)}
    one_class: Card = [
        heading(t("multiclass.fold")),
        choice("focus", t("multiclass.fold"), options, str(chosen)),
        matrix_table(folded, classes, t, is_compact=True),
        measure_formula("f1", f"F1 ({names[chosen]})", folded, t),
        note(t("multiclass.favouring")),
    ]
    other_averages: Card = [
        heading(t("multiclass.others")),
        measure_bars(matrix, ("micro_f1", "f1_of_macro_means"), t),
        _micro_formula(matrix, t),
        _other_macro_formula(matrix, t),
        note(t("multiclass.other_macro")),
        note(t("multiclass.blind", blind=blind_baselines(*map(sum, state.rows))), is_spoiler=True),
    ]
    return [row(one_class, other_averages)]


def _micro_formula(matrix: MulticlassMatrix, t: Text) -> Html:
    each = matrix.per_class
    pooled = ConfusionMatrix(tp=each.tp.sum(), fn=each.fn.sum(), fp=each.fp.sum(), tn=0)
    return measure_formula("f1", t("measures.micro_f1.name"), pooled, t)


def _other_macro_formula(matrix: MulticlassMatrix, t: Text) -> Html:
    other, means = matrix.f1_of_macro_means, {"p": matrix.macro_precision, "r": matrix.macro_recall}
    steps: tuple[str, ...] = ("2 · P · R / P + R",)
    if other > 0:
        steps += ("2 · {p} · {r} / {p} + {r}",)
    return formula(
        t("measures.f1_of_macro_means.name"), steps, other, t, Look(stacked=True), **means
    )


def _even(state: MulticlassState) -> MulticlassState:
    largest = str(max(map(sum, state.rows)))
    return reduce(lambda s, at: ACTIONS[f"size_{at}"](s, largest), range(len(state.rows)), state)


EXAMPLES: Examples[MulticlassState] = {
    "even": _even,
    "add": lambda s: ACTIONS["classes"](s, str(len(s.rows) + 1)),
}

LAB = Lab(MulticlassState(), draw, ACTIONS, examples=EXAMPLES)
