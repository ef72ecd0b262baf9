"""Lesson 6: thresholds, and the ROC and PR curves."""

import math
from typing import get_args

import numpy as np

from confusion_lab.figures import charts
from confusion_lab.figures.charts import Axis, Chart, Cursor, Drawing
from confusion_lab.figures.controls import Button, buttons, choice, slider
from confusion_lab.figures.curves import HALVES, Model, pr_chart, roc_chart, sweep_chart
from confusion_lab.figures.formulas import formula
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import Html, group, note, render, sentence
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.measures import Matrix
from confusion_lab.figures.scales import COUNTS, MOST_SCORED, RATIOS
from confusion_lab.figures.scores import Line, measure_bars, table
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.lessons.threshold_state import (
    ACTIONS,
    HANDFULS,
    ThresholdState,
    View,
    best_thresholds,
    ranked,
    top_of,
)
from confusion_lab.text import Text, count
from metrics import IdealRanking, Ranking, blind_baselines

MEASURES = ("precision", "recall", "false_positive_rate", "f1", "macro_f1", "accuracy")


def draw(state: ThresholdState, t: Text) -> Frame:
    scores, is_few = state.scores, state.view == "few"
    ranking = ranked(scores)
    matrix, baselines = (
        ranking.at(state.threshold),
        blind_baselines(ranking.positives, ranking.negatives),
    )
    # A handful's curves grow as the threshold falls; the others are whole from the start.
    models = [Model(ranking, matrix, until=state.threshold if is_few else -math.inf)]
    shape = (scores, matrix) if is_few else scores
    said = explain(matrix, state.threshold, t)
    curves = Row(
        "stage curves wide-first",
        _threshold(state, ranking, matrix, t),
        [roc_chart(models, shape, t), measure_bars(ranking, ["roc_auc"], t, baselines)],
        [pr_chart(models, shape, t), measure_bars(ranking, ["average_precision"], t, baselines)],
    )
    numbers = Row(
        "stage numbers wide-first",
        _pairs(state, ranking, t) if isinstance(ranking, Ranking) and is_few else _shapes(state, t),
        [group("compact", matrix_table(matrix, plain_classes(t), t))],
        [group("two-up", measure_bars(matrix, MEASURES, t))],
    )
    sweep = sweep_chart(ranking, state.threshold, Axis(t("threshold.threshold")), scores, t)
    return Frame(
        [curves, numbers, Row("halves", [sweep], _choosing(state, ranking, matrix, said, t))], said
    )


def explain(matrix: Matrix, threshold: float, t: Text) -> str:
    situation = "some"
    if not matrix.predicted_positives:
        situation = "none"
    elif matrix.predicted_positives < 1:
        situation = "hardly"
    elif not matrix.predicted_negatives:
        situation = "all"
    return t(f"threshold.says.{situation}", m=matrix, threshold=threshold)


def _threshold(
    state: ThresholdState, ranking: Ranking | IdealRanking, matrix: Matrix, t: Text
) -> Card:
    views = {name: t(f"threshold.views.{name}") for name in get_args(View)}
    if state.view == "few":
        picture: Html | Chart = _lineup(state, matrix, t)
        moves = [Button("step", way, t(f"threshold.few.{way}")) for way in ("lower", "higher")]
        tools = buttons(t("threshold.threshold"), moves, "quiet")
    else:
        picture, tools = _distributions(state, ranking, t), _jumps(state, t)
    return [
        group("aside", choice("view", t("threshold.view"), views, state.view)),
        picture,
        group(
            "" if state.view == "few" else "aligned",
            slider(
                "threshold",
                t("threshold.rule"),
                state.threshold,
                0,
                max(top_of(ranking), state.threshold),
                0.001,
            ),
        ),
        group("" if state.view == "few" else "quick late", tools),
    ]


def _jumps(state: ThresholdState, t: Text) -> Html:
    jumps = [
        Button("best", goal, t(f"threshold.goals.{goal}"), threshold == state.threshold)
        for goal, threshold in best_thresholds(state.scores, state.miss_cost).items()
    ]
    return buttons(t("threshold.goals.title"), jumps, "titled")


def _distributions(state: ThresholdState, ranking: Ranking | IdealRanking, t: Text) -> Chart:
    def humps() -> Drawing:
        edges = np.linspace(0, 1, 51 if state.view == "sample" else 151)
        above = ranking.sweep(edges)
        heights = {"negative": -np.diff(above.fp), "positive": -np.diff(above.tp)}
        tallest, traces, labels = max(map(max, heights.values())), [], []
        x, shape = (edges[:-1] + edges[1:]) / 2, "hvh" if state.view == "sample" else "linear"
        for (name, cases), mark, sign in zip(heights.items(), ("c1", "c0"), "■●", strict=True):
            y, words = 0.85 * cases / tallest, f"{sign} {t(f'app.{name}')}"
            fill = {"fill": "tozeroy", "fillcolor": f"var(--{mark}-wash)", "hoverinfo": "skip"}
            traces.append(
                charts.line(words, x, y, mark, width=2, shape=shape)
                | fill
                | {"hovertemplate": None}
            )
            is_right = (name == "positive") == (state.separation >= 0)
            place = min(max(float(x[y.argmax()]), 0.18), 0.82), float(y.max())
            labels.append(
                charts.Label(words, *place, mark, "top right" if is_right else "top left")
            )
        return Drawing(traces, labels)

    axes = Axis(t("threshold.score"), ticks=HALVES), Axis(t("threshold.cases"), ticks=())
    alt, cursors = t("threshold.alt", s=state), [Cursor(state.threshold)]
    return Chart("scores", "", alt, *axes, state.scores, humps, cursors, "point", tells=False)


def _shapes(state: ThresholdState, t: Text) -> Card:
    def shape(name: str, low: float, high: float, mark: str = "") -> Html:
        return slider(
            name, t(f"threshold.{name}"), getattr(state, name), low, high, 0.002, mark=mark
        )

    def size(name: str, mark: str) -> Html:
        value = getattr(state, name)
        return slider(name, t(f"threshold.{name}"), value, 1, MOST_SCORED, mark=mark, ladder=COUNTS)

    if state.view == "sample":
        last = buttons(
            t("threshold.view"), [Button("draw", "", t("threshold.draw", seed=state.seed))], "quiet"
        )
    else:
        last = note(t("app.expected"))
    sizes = size("positives", "c0"), size("negatives", "c1")
    spreads = shape("positive_spread", 0.01, 0.3, "c0"), shape("negative_spread", 0.01, 0.3, "c1")
    return [
        group(
            "pair",
            *sizes,
            group("aside", spreads[0]),
            group("aside", spreads[1]),
            shape("separation", -0.8, 0.8),
            last,
        )
    ]


def _lineup(state: ThresholdState, matrix: Matrix, t: Text) -> Html:
    classes, sides = (
        plain_classes(t),
        zip(state.cases, (("fn", "tp"), ("tn", "fp")), strict=True),
    )
    cases = [(score, cells[score >= state.threshold]) for side, cells in sides for score in side]
    ordered = [(score, cell, classes.mark(cell)) for score, cell in sorted(cases)]
    return render("cases", "lineup", t, ordered, matrix.predicted_negatives)


def _pairs(state: ThresholdState, ranking: Ranking, t: Text) -> Card:
    handfuls = {name: t(f"threshold.handfuls.{name}") for name in HANDFULS}
    chosen = state.handful if state.cases == HANDFULS[state.handful] else ""
    wins, ties, _ = ranking.pairs
    share = f"{count(wins)} + ½ · {count(ties)} / {ranking.positives} · {ranking.negatives}"
    area = formula("ROC-AUC", (share,), t.write(ranking.roc_auc), "lit")
    counted = group("stack", note(t("threshold.few.pairs"), "note aside"), area)
    return [
        group("aside late", choice("handful", t("threshold.views.few"), handfuls, chosen)),
        group("beside late answer", render("cases", "pairs", t, *state.cases), counted),
    ]


def _choosing(
    state: ThresholdState, ranking: Ranking | IdealRanking, matrix: Matrix, said: str, t: Text
) -> Card:
    best = best_thresholds(state.scores, state.miss_cost)
    lines = [
        Line(
            t(f"threshold.goals.{goal}"),
            [f"{threshold:.6g}", at.precision, at.recall, count(at.cost(state.miss_cost))],
        )
        for goal, threshold, at in [
            *((goal, threshold, ranking.at(threshold)) for goal, threshold in best.items()),
            ("now", state.threshold, matrix),
        ]
    ]
    names = [
        "threshold.goals.title",
        "threshold.threshold",
        "measures.precision.name",
        "measures.recall.name",
        "threshold.cost",
    ]
    trapezoid = ""
    if isinstance(ranking, Ranking) and state.view == "few":
        trapezoid = t("threshold.few.trapezoid", r=ranking)
    return [
        sentence(said),
        slider("miss_cost", t("threshold.miss_cost"), state.miss_cost, 0.01, 100, ladder=RATIOS),
        table(t("threshold.goals.title"), [t(name) for name in names], lines, t),
        note(trapezoid),
    ]


EXAMPLES = {
    "opening": ThresholdState(),
    "lowest": ThresholdState(threshold=0.0),
    "balanced": ThresholdState(view="ideal", positives=2000),
    "rare": ThresholdState(view="ideal", positives=20),
    "eight": ThresholdState(view="few", threshold=1.0),
    "four": ThresholdState(view="few", handful="four", threshold=0.8),
    "narrow": ThresholdState(view="few", handful="narrow", threshold=0.52),
    "constant": ThresholdState(view="few", handful="constant"),
    "labels": ThresholdState(view="few", handful="labels", threshold=1.0),
    "costly": ThresholdState(view="ideal", miss_cost=50.0),
}
_FOUR = EXAMPLES["four"].ranking

LESSON = Lesson(
    "threshold",
    ThresholdState(),
    draw,
    ACTIONS,
    facts={name: state.ranking for name, state in EXAMPLES.items()}
    | {f"{name}_at": state.ranking.at(state.threshold) for name, state in EXAMPLES.items()}
    | {f"four_{step}": _FOUR.at(at) for step, at in enumerate(_FOUR.thresholds.tolist())},
)
