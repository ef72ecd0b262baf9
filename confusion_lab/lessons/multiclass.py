"""Lesson 7: more than two classes."""

import math
from itertools import zip_longest

import numpy as np

from confusion_lab.figures.controls import choice, count_slider, name_box
from confusion_lab.figures.formulas import formula, mean_formula, measure_formula
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import Html, group, heading, note, sentence, stencil
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.scales import MOST_CLASSES, MOST_PER_CELL
from confusion_lab.figures.scores import Line, measure_bars, table, undefined_reasons
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.lessons.multiclass_state import ACTIONS, FEWEST_CLASSES, MulticlassState
from confusion_lab.text import Text
from metrics import MulticlassMatrix, blind_baselines

AVERAGES = ("macro_f1", "weighted_f1", "micro_f1", "accuracy", "f1_of_macro_means")
PER_CLASS = ("precision", "recall", "f1")


def draw(state: MulticlassState, t: Text) -> Frame:
    rows, matrix, chosen = state.rows, state.matrix, state.chosen
    usual = [t(f"multiclass.names.{at}") for at in range(len(rows))]
    given = list(state.names[: len(rows)])
    names = [own or default for own, default in zip_longest(given, usual)]
    sizes, said = [sum(row) for row in rows], explain(matrix, names, t)
    each_class, reasons = _each_class(matrix, names, t)
    how_many = {str(size): str(size) for size in range(FEWEST_CLASSES, MOST_CLASSES + 1)}
    controls = [
        group(
            "aside late",
            choice("classes", t("multiclass.classes"), how_many, str(len(rows)), "titled"),
        ),
        *(count_slider(f"size_{at}", names[at], size, f"c{at}") for at, size in enumerate(sizes)),
        group("late stack", each_class),
    ]
    folded, classes = (
        matrix.one_vs_rest(chosen),
        Classes(names[chosen], t("multiclass.rest"), (f"c{chosen}", "rest")),
    )
    matrices = [
        stencil("cases", "grid", t, tuple(names), chosen, MOST_PER_CELL).fill(
            {str(at): str(cases) for at, cases in enumerate(state.cells)}
        ),
        group(
            "compact late stack",
            heading(t("multiclass.folded", name=names[chosen]), f"F1 {t.write(folded.f1)}"),
            matrix_table(folded, classes, t),
        ),
    ]
    scores = measure_bars(matrix, AVERAGES, t, blind_baselines(*sizes), large=AVERAGES[:1])
    boxes = [
        name_box(f"name_{at}", t("multiclass.name", number=at + 1), own or "", default, f"c{at}")
        for at, (own, default) in enumerate(zip_longest(given, usual))
    ]
    working = [measure_formula("f1", f"F1 ({names[chosen]})", folded, t), *_formulas(matrix, t)]
    return Frame(
        [
            Row("stage classes", controls, matrices, [scores, sentence(said)]),
            Row(
                "halves",
                [*working, reasons],
                [heading(t("multiclass.rename")), group("names", *boxes)],
            ),
        ],
        said,
    )


def explain(matrix: MulticlassMatrix, names: list[str], t: Text) -> str:
    if not matrix.total:
        return t("f1.says.empty")
    f1s = matrix.per_class.f1
    if np.nanmin(f1s) == np.nanmax(f1s):
        return t("multiclass.says.level", m=matrix)
    at = int(np.nanargmin(f1s))
    weakest, share = matrix.one_vs_rest(at), 1 / int(np.sum(~np.isnan(f1s)))
    return t("multiclass.says.weakest", name=names[at], weakest=weakest, share=share)


def _each_class(matrix: MulticlassMatrix, names: list[str], t: Text) -> tuple[Html, Html]:
    """The table, and why any of its values is undefined."""
    values = np.transpose([getattr(matrix.per_class, name) for name in PER_CLASS]).tolist()
    lines = [Line(name, values[at], f"c{at}") for at, name in enumerate(names)]
    headers = [t("app.class"), *(t(f"measures.{name}.name") for name in PER_CLASS)]
    every = [
        (line.label, m, v) for line in lines for m, v in zip(PER_CLASS, line.values, strict=True)
    ]
    return table(t("f1.each_class"), headers, lines, t), note(undefined_reasons(every, t))


def _formulas(matrix: MulticlassMatrix, t: Text) -> Card:
    f1s = [t.write(f1) for f1 in matrix.per_class.f1.tolist() if not math.isnan(f1)]
    p, r, rival = (
        t.write(matrix.macro_precision),
        t.write(matrix.macro_recall),
        matrix.f1_of_macro_means,
    )
    steps = ("2 · P · R / P + R", "2 · {p} · {r} / {p} + {r}")[: 1 + (rival > 0)]
    return [
        mean_formula(t("measures.macro_f1.name"), f1s, t.write(matrix.macro_f1)),
        formula(t("measures.f1_of_macro_means.name"), steps, t.write(rival), p=p, r=r),
        note(t("multiclass.letters", m=matrix)),
    ]


EXAMPLES = {
    "opening": MulticlassState(),
    "even": MulticlassState(cells=(475, 25, 0, 30, 470, 0, 300, 180, 20)),
    "rivals": MulticlassState(cells=(47, 3, 45, 5)),
    "always_cat": MulticlassState(cells=(100, 0, 200, 0)),
    "fold": MulticlassState(cells=(80, 12, 3, 5, 9, 70, 1, 10, 6, 2, 20, 2, 4, 14, 0, 22), focus=1),
}

LESSON = Lesson(
    "multiclass",
    MulticlassState(),
    draw,
    ACTIONS,
    facts={name: state.matrix for name, state in EXAMPLES.items()},
)
