"""The lab: two classes' scores, the threshold between them, and its point on a curve."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from confusion_lab.figures.controls import Button, buttons, choice, slider
from confusion_lab.figures.curves import sweep_chart
from confusion_lab.figures.layout import late, note, pair, sentence, stage
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.plots import Axis
from confusion_lab.figures.scores import Line, measure_bars, table
from confusion_lab.lessons.shared.lab import Examples, Lab, example_row
from confusion_lab.lessons.threshold import figures
from confusion_lab.lessons.threshold.state import (
    ACTIONS,
    HANDFULS,
    ThresholdState,
    View,
    best_thresholds,
    top_of,
)
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import Html, group
from confusion_lab.text import Text, count

OTHER_MEASURES = ("false_positive_rate", "f1", "macro_f1", "accuracy")


def draw(state: ThresholdState, t: Text) -> Frame:
    matrix, classes = state.matrix, state.named(plain_classes(t))
    said = figures.explain(matrix, state.threshold, t)
    top = max(top_of(state.ranking), state.threshold)
    cut = slider("threshold", t("threshold.rule"), state.threshold, 0, top, 0.001, term="threshold")
    scores: Card
    if state.view == "few":
        scores = [figures.lineup(state, classes, t), cut, figures.steppers(t)]
    else:
        sizes = (
            _shape("separation", -0.8, 0.8, state, t),
            figures.size_slider("positives", state, t),
        )
        picture = figures.distributions(state, state.threshold, classes, t)
        scores = [picture, group("aligned", cut), late(pair(*sizes))]
    counted = [
        measure_bars(matrix, ("recall", "precision"), t, across=2),
        matrix_table(matrix, classes, t, is_compact=True),
        late(sentence(said, lines=4)),
    ]
    curves = {kind: t(f"threshold.curves.{kind}") for kind in ("roc", "pr")}
    curve: Card = [
        choice("curve", t("threshold.curve"), curves, state.curve),
        figures.curve(state.curve, state, matrix, t, is_titled=False),
        figures.area(state.curve, state, t),
    ]
    rows = [
        stage(scores, counted, curve, own_style="curves"),
        example_row("threshold", EXAMPLES, t),
    ]
    return Frame(rows, said, partial(_more, state, t))


def _more(state: ThresholdState, t: Text) -> list[Row]:
    views = {name: t(f"threshold.views.{name}") for name in get_args(View)}
    other, matrix = "pr" if state.curve == "roc" else "roc", state.matrix
    source = [
        choice("view", t("threshold.view"), views, state.view),
        *(_handful(state, t) if state.view == "few" else _shapes(state, t)),
        measure_bars(matrix, OTHER_MEASURES, t, across=2),
    ]
    curve: Card = [figures.curve(other, state, matrix, t), figures.area(other, state, t)]
    sweep = sweep_chart(state.ranking, state.threshold, Axis(t("threshold.threshold")), t)
    return [Row("curves", source, curve), Row("curves", [sweep], _choosing(state, t))]


def _shape(name: str, low: float, high: float, state: ThresholdState, t: Text) -> Html:
    return slider(name, t(f"threshold.{name}"), getattr(state, name), low, high, 0.002)


def _shapes(state: ThresholdState, t: Text) -> list[Html]:
    spreads = (_shape(f"{side}_spread", 0.01, 0.3, state, t) for side in ("positive", "negative"))
    again = Button("draw", "", t("threshold.draw", seed=state.seed))
    is_sample = state.view == "sample"
    last = (
        buttons(t("threshold.view"), [again], is_quiet=True)
        if is_sample
        else note(t("app.expected"))
    )
    return [pair(*spreads, figures.size_slider("negatives", state, t), last)]


def _handful(state: ThresholdState, t: Text) -> list[Html]:
    traps = note(t("threshold.few.traps", r=state.few))
    return [*figures.pairs(state, tuple(HANDFULS), t), traps]


def _choosing(state: ThresholdState, t: Text) -> Card:
    best = best_thresholds(state.scoring, state.miss_cost)
    goals = {goal: t(f"threshold.goals.{goal}", miss=state.miss_cost) for goal in (*best, "now")}
    jumps = [Button("best", goal, goals[goal], at == state.threshold) for goal, at in best.items()]
    lines = []
    for goal, threshold in (best | {"now": state.threshold}).items():
        at = state.ranking.at(threshold)
        values = [f"{threshold:.6g}", at.precision, at.recall, count(at.cost(state.miss_cost))]
        lines.append(Line(goals[goal], values))
    title, measures = t("threshold.goals.title"), ("precision", "recall")
    headers = [title, t("threshold.threshold"), *(t(f"measures.{m}.name") for m in measures)]
    return [
        buttons(title, jumps, is_titled=True),
        figures.cost_slider(state, t),
        table(title, [*headers, t("threshold.cost")], lines, t),
        note(t("threshold.tuned")),
    ]


def _with_positives(share: float) -> Callable[[ThresholdState], ThresholdState]:
    def example(state: ThresholdState) -> ThresholdState:
        view = "sample" if state.view == "few" else state.view
        return state.but(view=view, positives=max(round(share * state.negatives), 1))

    return example


EXAMPLES: Examples[ThresholdState] = {
    "flag_all": lambda s: s.but(threshold=0),
    "best_f1": lambda s: ACTIONS["best"](s, "f1"),
    "even": _with_positives(1),
    "rare": _with_positives(0.01),
}

LAB = Lab(
    ThresholdState(),
    draw,
    ACTIONS,
    examples=EXAMPLES,
    folded=("miss_cost", "handful", "positive_scores"),
)
