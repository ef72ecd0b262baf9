"""The lab: class counts and answers on the left, and F1 beside macro-F1 on the right."""

import math
from functools import lru_cache

import numpy as np

from confusion_lab.figures.charts import Cursor, chart
from confusion_lab.figures.controls import Button, buttons, count_slider, slider
from confusion_lab.figures.dots import dots
from confusion_lab.figures.formulas import mean_formula, measure_formula
from confusion_lab.figures.layout import bare, heading, note, row, sentence, sliders, stage
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.plots import Axis, Contours, Plot
from confusion_lab.figures.scores import PER_CLASS, Line, class_table, measure_bars
from confusion_lab.lessons.f1.comparison import HEADLINE, comparison
from confusion_lab.lessons.f1.halfway import halfway
from confusion_lab.lessons.f1.state import ACTIONS, EXAMPLES, F1State
from confusion_lab.lessons.shared.lab import Lab, example_row
from confusion_lab.lessons.shared.own_case import OwnCase
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import Html
from confusion_lab.text import Text, shown
from metrics import ConfusionMatrix, ExpectedMatrix, blind_baselines

FIRST_EXAMPLES = ("always_positive", "always_negative", "good", "model_a", "model_b")
# Dense near the edges, where imbalance crowds the contours.
MAP_RATES = (1 - np.cos(np.linspace(0, np.pi, 29))) / 2


def draw(state: F1State, t: Text) -> Frame:
    matrix, classes, pinned = state.matrix, state.classes(t), state.pinned
    said = explain(matrix, classes, t)
    accuracy = measure_bars(matrix, ["accuracy"], t)
    rows = [
        stage(
            _controls(state, classes, t),
            [matrix_table(matrix, classes, t, cell_names="words"), dots(matrix, classes, t)],
            [halfway(matrix, classes, t), sentence(said, lines=3), accuracy],
        ),
        _examples(classes.positive, classes.negative, t),
        Row("pinned", *([comparison(pinned, matrix, classes, t)] if pinned else [])),
    ]

    def more() -> list[Row]:
        working, gaps = _working(matrix, classes, t), _map(matrix, pinned, classes, t)
        return [bare(_tools(pinned is not None, t)), row(working, gaps)]

    return Frame(rows, said, more)


def explain(m: ConfusionMatrix, classes: Classes, t: Text) -> str:
    """One sentence that is true of this matrix."""
    if not m.total:
        return t("app.no_cases")
    gap = abs(shown(m.f1) - shown(m.macro_f1))
    return t(f"f1.says.{situation(m)}", m=m, gap=gap, pos=classes.positive, neg=classes.negative)


def situation(m: ConfusionMatrix) -> str:
    if not m.positives:
        return "no_positives" if m.fp else "only_negatives"
    if not m.negatives:
        return "no_negatives" if m.fn else "only_positives"
    if not m.fp + m.fn:
        return "perfect"
    if not m.predicted_negatives:
        return "always_positive"
    if not m.predicted_positives:
        return "always_negative"
    if abs(m.f1 - m.negative_f1) < 0.002:
        return "level" if m.tp == m.tn else "almost_level"
    return "f1_higher" if m.tp > m.tn else "macro_higher"


def _controls(state: F1State, classes: Classes, t: Text) -> Card:
    (positives, negatives), (first, second) = state.sizes, classes.marks
    labels = _labels(classes, t)
    tp = slider("tp", labels["tp"], state.tp, 0, positives, mark=first, is_part=True)
    fp = slider("fp", labels["fp"], state.fp, 0, negatives, mark=f"{second} wrong", is_part=True)
    return [*_sizes(positives, negatives, classes, t), heading(t("app.answers")), sliders(tp, fp)]


@lru_cache(maxsize=256)
def _sizes(positives: int, negatives: int, classes: Classes, t: Text) -> Card:
    labels, (first, second) = _labels(classes, t), classes.marks
    counts = sliders(
        count_slider("positives", labels["positives"], positives, first),
        count_slider("negatives", labels["negatives"], negatives, second),
    )
    return [heading(t("app.data")), counts]


@lru_cache(maxsize=64)
def _labels(classes: Classes, t: Text) -> dict[str, str]:
    names = {"pos": classes.positive, "neg": classes.negative}
    return {
        name: t(f"f1.sliders.{name}", **names) for name in ("positives", "negatives", "tp", "fp")
    }


@lru_cache(maxsize=64)
def _examples(pos: str, neg: str, t: Text) -> Row:
    return example_row("f1", FIRST_EXAMPLES, t, pos=pos, neg=neg)


def _tools(is_pinned: bool, t: Text) -> Html:
    pin = Button("pinning", "off" if is_pinned else "on", t("f1.unpin" if is_pinned else "f1.pin"))
    others = [name for name in EXAMPLES if name not in FIRST_EXAMPLES]
    examples = [Button("example", name, t(f"f1.examples.{name}")) for name in others]
    return buttons(t("app.tools"), [Button("swap", "", t("f1.swap")), pin, *examples])


def _working(matrix: ConfusionMatrix, classes: Classes, t: Text) -> Card:
    pos, neg, (first, second), _ = classes
    own = [matrix.precision, matrix.recall, matrix.f1]
    other = [matrix.npv, matrix.specificity, matrix.negative_f1]
    lines = [
        Line(pos, own, first, ("precision", "recall", "")),
        Line(neg, other, second, ("npv", "specificity", "")),
    ]
    names = {name: t(f"measures.{name}.name") for name in (*PER_CLASS, *HEADLINE)}
    f1s = [f1 for f1 in (matrix.f1, matrix.negative_f1) if not math.isnan(f1)]
    return [
        heading(t("app.each_class")),
        *class_table(lines, t),
        *[measure_formula(name, f"{names[name]} ({pos})", matrix, t) for name in PER_CLASS],
        measure_formula("negative_f1", f"F1 ({neg})", matrix, t),
        mean_formula(names["macro_f1"], f1s, matrix.macro_f1, t),
        measure_formula("accuracy", names["accuracy"], matrix, t),
        note(t("f1.blind", best=blind_baselines(matrix.positives, matrix.negatives))),
    ]


def _map(
    matrix: ConfusionMatrix, pinned: ConfusionMatrix | None, classes: Classes, t: Text
) -> Card:
    sizes = matrix.positives, matrix.negatives
    cursors = [Cursor(matrix.recall, matrix.specificity, t("f1.compare.current"))]
    if pinned and pinned != matrix:
        cursors.append(Cursor(pinned.recall, pinned.specificity, t("f1.compare.pinned"), True))
    axes = Axis(t("f1.map.x", pos=classes.positive)), Axis(t("f1.map.y", neg=classes.negative))
    alt, plot = t("f1.map.alt", m=matrix), _gaps(*sizes, *axes)
    return [
        chart("gap", plot, alt=alt, title=t("f1.map.title"), cursors=cursors, drag="point"),
        note(t("f1.map.key" if all(sizes) else "f1.map.empty")),
    ]


@lru_cache(maxsize=128)
def _gaps(positives: int, negatives: int, x: Axis, y: Axis) -> Plot:
    if not (positives and negatives):
        return Plot(x, y)
    models = ExpectedMatrix.from_rates(
        recall=MAP_RATES[None, :],
        specificity=MAP_RATES[:, None],
        positives=positives,
        negatives=negatives,
    )
    colours = ("macro_f1-wash", "card", "f1-wash")
    gaps = Contours(MAP_RATES, models.f1 - models.macro_f1, -0.5, 0.5, colours)
    return Plot(x, y, labels=gaps.labels(), contours=gaps)


OWN_CASE = OwnCase[F1State](
    lambda _, case: F1State(**vars(case)), ("positives", "negatives", "tp", "fp")
)
LAB = Lab(F1State(), draw, ACTIONS, examples=EXAMPLES, own_case=OWN_CASE)
