"""The lab: two classes' scores, the threshold between them, and its point on a curve."""

from collections.abc import Callable
from functools import cache, partial
from typing import get_args

from confusion_lab.figures.controls import Button, buttons, choice, slider
from confusion_lab.figures.curves import sweep_chart
from confusion_lab.figures.layout import late, note, pair, sentence, stage
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.plots import Axis
from confusion_lab.figures.scores import Line, measure_bars, table
from confusion_lab.lessons.shared.lab import Examples, Lab, example_row
from confusion_lab.lessons.threshold import figures, handful
from confusion_lab.lessons.threshold.state import (
    ACTIONS,
    FOLDED,
    HANDFULS,
    ThresholdState,
    View,
    best_thresholds,
    top_of,
)
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import Html, group
from confusion_lab.text import Text, count, shown

OTHER_MEASURES = ("false_positive_rate", "f1", "macro_f1", "accuracy")


def draw(state: ThresholdState, t: Text) -> Frame:
    matrix, classes = state.matrix, state.named(plain_classes(t))
    said = figures.explain(matrix, state.threshold, t)
    top = max(top_of(state.scoring.handful), state.threshold)
    cut = slider("threshold", t("threshold.rule"), state.threshold, 0, top, 0.001, term="threshold")
    scores: Card
    if state.view == "few":
        scores = [handful.lineup(state, classes, t), handful.steppers(t), cut, _handfuls(state, t)]
    else:
        picture = figures.distributions(state, state.threshold, classes, t)
        sizes = (figures.size_slider(name, state, t) for name in ("positives", "negatives"))
        gap = _shape("separation", -0.8, 0.8, state, t)
        scores = [picture, group("aligned", cut), late(gap, pair(*sizes))]
    counted = [
        measure_bars(matrix, ("recall", "precision"), t, across=2),
        matrix_table(matrix, classes, t, is_compact=True),
        late(sentence(said, lines=4), _views(state.view, t), *_unusual(state, t)),
    ]
    if state.view == "ideal":
        counted.append(late(note(t("threshold.about.ideal"))))
    curve: Card = [
        _curves(state.curve, t),
        figures.curve(state.curve, state, matrix, t),
        figures.area(state.curve, state.scoring, t),
    ]
    rows = [stage(scores, counted, curve, own_style="curves"), _examples(t)]
    return Frame(rows, said, partial(_more, state, t))


@cache
def _views(chosen: View, t: Text) -> Html:
    views = {name: t(f"threshold.views.{name}") for name in get_args(View)}
    return choice("view", t("threshold.view"), views, chosen)


@cache
def _curves(chosen: str, t: Text) -> Html:
    curves = {kind: t(f"threshold.curves.{kind}") for kind in ("roc", "pr")}
    return choice("curve", t("threshold.curve"), curves, chosen)


@cache
def _examples(t: Text) -> Row:
    return example_row("threshold", EXAMPLES, t)


def _handfuls(state: ThresholdState, t: Text) -> Html:
    names = {name: t(f"threshold.handfuls.{name}") for name in HANDFULS}
    chosen = state.handful if state.cases == HANDFULS[state.handful] else ""
    return late(
        handful.copies_slider(state, t("threshold.copies")),
        choice("handful", t("threshold.views.few"), names, chosen),
    )


def _unusual(state: ThresholdState, t: Text) -> list[Html]:
    """Each folded setting that has been changed, as a button that changes it back."""
    changed = [
        Button("usual", name, t(f"threshold.unusual.{name}", s=state))
        for name, usual in FOLDED.items()
        if getattr(state, name) != usual
    ]
    return [buttons(t("threshold.unusual.title"), changed, is_quiet=True)] if changed else []


def _more(state: ThresholdState, t: Text) -> list[Row]:
    other, matrix = "pr" if state.curve == "roc" else "roc", state.matrix
    source = [
        *(_handful(state, t) if state.view == "few" else _shapes(state, t)),
        measure_bars(matrix, OTHER_MEASURES, t, across=2),
    ]
    curve: Card = [
        figures.curve(other, state, matrix, t, t(f"app.curves.{other}")),
        figures.area(other, state.scoring, t),
    ]
    sweep = sweep_chart(state.ranking, state.threshold, Axis(t("threshold.threshold")), t)
    return [Row("curves", source, curve), Row("curves", [sweep], _choosing(state, t))]


def _shape(name: str, low: float, high: float, state: ThresholdState, t: Text) -> Html:
    return slider(name, t(f"threshold.{name}"), getattr(state, name), low, high, 0.002)


def _shapes(state: ThresholdState, t: Text) -> list[Html]:
    blocks = [_shape(f"{side}_spread", 0.01, 0.3, state, t) for side in ("positive", "negative")]
    if state.view == "sample":
        again = Button("draw", "", t("threshold.draw", seed=state.seed))
        blocks.append(buttons(t("threshold.view"), [again], is_quiet=True))
        blocks.append(note(t("threshold.about.sample")))
    return blocks


def _handful(state: ThresholdState, t: Text) -> list[Html]:
    ranking = state.few
    areas = (
        "same" if shown(ranking.trapezoid_pr_area) == shown(ranking.average_precision) else "apart"
    )
    notes = [note(t(f"threshold.traps.{areas}", r=ranking))]
    for name in ("narrow", "labels"):
        if state.cases == HANDFULS[name]:
            notes.append(note(t(f"threshold.traps.{name}")))
    return [note(t("threshold.few.pairs")), handful.pair_formula(state, t), *notes]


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
    """A sample's ROC-AUC would move by luck, so these examples show the ideal curves."""

    def example(state: ThresholdState) -> ThresholdState:
        return state.but(view="ideal", positives=max(round(share * state.negatives), 1))

    return example


EXAMPLES: Examples[ThresholdState] = {
    "flag_all": lambda s: s.but(threshold=0),
    "best_f1": lambda s: ACTIONS["best"](s, "f1"),
    "even": _with_positives(1),
    "rare": _with_positives(0.01),
}

LAB = Lab(ThresholdState(), draw, ACTIONS, examples=EXAMPLES, folded=("miss_cost",))
