"""Lesson 1: F1 versus macro-F1."""

import math
from functools import lru_cache

import numpy as np

from confusion_lab.figures.charts import Axis, Chart, Cursor, Drawing, contours
from confusion_lab.figures.controls import Button, buttons, count_slider, name_box, slider
from confusion_lab.figures.dots import dots
from confusion_lab.figures.formulas import mean_formula, measure_formula
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import Html, group, heading, note, sentence
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.measures import direction
from confusion_lab.figures.scores import Line, measure_bars, table, undefined_reasons
from confusion_lab.lessons.f1_state import ACTIONS, MODELS, SCENARIOS, F1State, swap
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.text import Text
from metrics import ConfusionMatrix, ExpectedMatrix, blind_baselines

HEADLINE = ("f1", "macro_f1", "accuracy")
PER_CLASS = ("precision", "recall", "f1")
# Dense near the edges, where imbalance crowds the contours.
MAP_RATES = (1 - np.cos(np.linspace(0, np.pi, 29))) / 2


def draw(state: F1State, t: Text) -> Frame:
    matrix, classes, pinned = state.matrix, state.classes(t), state.pinned
    baselines = blind_baselines(matrix.positives, matrix.negatives)
    said = explain(matrix, classes, t)
    scores = measure_bars(matrix, HEADLINE, t, baselines, large=HEADLINE[:2])
    stage = Row(
        "stage",
        _controls(state, classes, t),
        [matrix_table(matrix, classes, t), dots(matrix, classes, t)],
        [scores, sentence(said)],
    )
    return Frame(
        [
            stage,
            Row("attached pinned", *([_comparison(pinned, matrix, t)] if pinned else [])),
            Row("attached bare", [_scenarios(state.pos, state.neg, state.swapped, t)]),
            Row(
                "halves",
                [*_working(matrix, classes, t), _names(state.pos, state.neg, classes, t)],
                _map(matrix, pinned, classes, t),
            ),
        ],
        said,
    )


def explain(m: ConfusionMatrix, classes: Classes, t: Text) -> str:
    """One sentence that is true of this matrix."""
    gap = abs(m.f1 - m.macro_f1)
    return t(f"f1.says.{situation(m)}", m=m, gap=gap, pos=classes.positive, neg=classes.negative)


def situation(m: ConfusionMatrix) -> str:
    if not m.total:
        return "empty"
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
    if abs(m.f1 - m.negative_f1) < 0.001:
        return "level" if m.tp == m.tn else "almost_level"
    return "f1_higher" if m.tp > m.tn else "macro_higher"


def ranking_verdict(pinned: ConfusionMatrix, current: ConfusionMatrix) -> str:
    """How F1 and macro-F1 rank the current model against the pinned one."""
    if math.isnan(pinned.f1 + current.f1):
        return "undefined"
    moves = direction(pinned.f1, current.f1), direction(pinned.macro_f1, current.macro_f1)
    verdicts = {
        (1, 1): "current",
        (-1, -1): "pinned",
        (0, 0): "tie",
        (1, -1): "f1_current",
        (-1, 1): "f1_pinned",
    }
    return verdicts.get(moves, "macro_tie" if moves[0] else "f1_tie")


def _controls(state: F1State, classes: Classes, t: Text) -> Card:
    (positives, negatives), (first, second) = state.sizes, classes.marks
    words, quick = _fixed_controls(classes, state.pin is not None, t)
    return [
        heading(t("f1.data")),
        count_slider("positives", words["positives"], positives, first),
        count_slider("negatives", words["negatives"], negatives, second),
        heading(t("f1.model")),
        slider("tp", words["tp"], state.tp, 0, positives, mark=first),
        slider("fp", words["fp"], state.fp, 0, negatives, mark=f"{second} wrong"),
        quick,
    ]


@lru_cache(maxsize=256)
def _fixed_controls(classes: Classes, pinned: bool, t: Text) -> tuple[dict[str, str], Html]:
    words = {
        name: t(f"f1.sliders.{name}", pos=classes.positive, neg=classes.negative)
        for name in ("positives", "negatives", "tp", "fp")
    }
    models = [Button("model", name, t(f"f1.models.{name}")) for name in MODELS]
    pin = Button("pinning", "off" if pinned else "on", t("f1.unpin" if pinned else "f1.pin"))
    tools = [Button("swap", "", t("f1.swap")), pin, Button("reset", "", t("app.reset"))]
    quick = buttons(t("f1.model"), models, "aside"), buttons(t("f1.tools"), tools, "quiet")
    return words, group("quick late presented", *quick)


@lru_cache(maxsize=256)
def _scenarios(pos: str, neg: str, swapped: bool, t: Text) -> Html:
    first, second = (neg, pos) if swapped else (pos, neg)
    names = {"first": first or t("f1.cat"), "second": second or t("f1.dog")}
    options = [Button("scenario", name, t(f"f1.scenarios.{name}", **names)) for name in SCENARIOS]
    return buttons(t("f1.scenarios.title"), options, "titled")


def _comparison(pinned: ConfusionMatrix, current: ConfusionMatrix, t: Text) -> Card:
    headers = ["", "TP", "FN", "FP", "TN", *(t(f"measures.{name}.name") for name in HEADLINE)]
    lines = [
        Line(t(f"f1.compare.{who}"), [*vars(m).values(), *(getattr(m, name) for name in HEADLINE)])
        for who, m in (("pinned", pinned), ("current", current))
    ]
    verdict = ranking_verdict(pinned, current)
    words = t(f"f1.ranking.{verdict}")
    if (pinned.positives, pinned.negatives) != (current.positives, current.negatives):
        words += " " + t("f1.compare.other_data")
    kind = "sentence answer" + (" alert" if "f1_" in verdict or "macro_" in verdict else "")
    return [table(t("f1.compare.title"), headers, lines, t), note(words, kind)]


def _working(matrix: ConfusionMatrix, classes: Classes, t: Text) -> Card:
    (pos, neg, (first, second)), words = classes, _words(classes, t)
    own = [matrix.precision, matrix.recall, matrix.f1]
    other = [matrix.npv, matrix.specificity, matrix.negative_f1]
    lines = [
        Line(pos, own, first, ("precision", "recall", "")),
        Line(neg, other, second, ("npv", "specificity", "")),
    ]
    values = zip([pos] * 3 + [neg] * 3, PER_CLASS * 2, own + other, strict=True)
    f1s = [t.write(f1) for f1 in (own[2], other[2]) if not math.isnan(f1)]
    return [
        heading(words.each_class),
        table(words.each_class, words.headers, lines, t),
        note(undefined_reasons(values, t), "note reasons answer"),
        *[measure_formula(name, label, matrix, t) for name, label in words.formulas],
        mean_formula(words.macro_f1, f1s, t.write(matrix.macro_f1)),
        measure_formula("accuracy", words.accuracy, matrix, t),
    ]


class _Words:
    """The labels that no drag changes, looked up once."""

    def __init__(self, classes: Classes, t: Text) -> None:
        pos, neg, _ = classes
        self.each_class, self.map = t("f1.each_class"), t("f1.map.title")
        self.macro_f1, self.accuracy = t("measures.macro_f1.name"), t("measures.accuracy.name")
        self.headers = [t("app.class"), *(t(f"measures.{name}.name") for name in PER_CLASS)]
        self.formulas = [(name, f"{t(f'measures.{name}.name')} ({pos})") for name in PER_CLASS]
        self.formulas.append(("negative_f1", f"F1 ({neg})"))
        self.x, self.y = Axis(t("f1.map.x", pos=pos)), Axis(t("f1.map.y", neg=neg))


_words = lru_cache(maxsize=256)(_Words)


def _map(
    matrix: ConfusionMatrix, pinned: ConfusionMatrix | None, classes: Classes, t: Text
) -> Card:
    sizes = matrix.positives, matrix.negatives

    def gaps() -> Drawing:
        if not all(sizes):
            return Drawing([])
        models = ExpectedMatrix.from_rates(
            recall=MAP_RATES[None, :],
            specificity=MAP_RATES[:, None],
            positives=sizes[0],
            negatives=sizes[1],
        )
        colours = ("macro_f1-wash", "card", "f1-wash")
        return contours(MAP_RATES, models.f1 - models.macro_f1, -0.5, 0.5, colours)

    cursors = [Cursor(matrix.recall, matrix.specificity, t("f1.compare.current"))]
    if pinned and (pinned.positives, pinned.negatives) == sizes and pinned != matrix:
        cursors.append(Cursor(pinned.recall, pinned.specificity, t("f1.compare.pinned"), "hollow"))
    words, alt = _words(classes, t), t("f1.map.alt", m=matrix)
    return [
        Chart("gap", words.map, alt, words.x, words.y, sizes, gaps, cursors, "point"),
        note(t("f1.map.key" if all(sizes) else "f1.map.empty")),
    ]


@lru_cache(maxsize=256)
def _names(given_pos: str, given_neg: str, classes: Classes, t: Text) -> Html:
    pos, neg, marks = classes
    return group(
        "names",
        name_box("pos", t("f1.name_positive"), given_pos, pos, marks[0]),
        name_box("neg", t("f1.name_negative"), given_neg, neg, marks[1]),
    )


EXAMPLES = SCENARIOS | {
    "swapped": swap(F1State()),
    "rivals": SCENARIOS["model_b"].but(pin=tuple(vars(SCENARIOS["model_a"].matrix).values())),
    "class_rates": F1State.of(30, 60, 60, 120),
}

LESSON = Lesson(
    "f1",
    F1State(),
    draw,
    ACTIONS,
    EXAMPLES,
    steps=("always_dog", "good", "rivals"),
    facts={name: state.matrix for name, state in EXAMPLES.items()}
    | {"blind": blind_baselines(*F1State().sizes)},
)
