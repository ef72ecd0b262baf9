"""The threshold lesson's pictures and controls, which its lab and its scenes share."""

from functools import lru_cache

import numpy as np

from confusion_lab.figures.charts import Cursor, chart
from confusion_lab.figures.controls import slider
from confusion_lab.figures.curves import HALVES, Scorer, pr_chart, roc_chart
from confusion_lab.figures.limits import MOST_SCORED
from confusion_lab.figures.matrix import Classes
from confusion_lab.figures.measures import Matrix
from confusion_lab.figures.plots import Axis, Curve, Plot, in_steps
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.threshold.handful import Titles, pair_board, pairs_of, pr_board
from confusion_lab.lessons.threshold.state import Scoring, ThresholdState, ranked
from confusion_lab.live.ladders import COUNTS, RATIOS
from confusion_lab.live.markup import Html
from confusion_lab.text import Text
from metrics import Ranking, blind_baselines, expected_average_precision

BIN_EDGES, FINE_EDGES = np.linspace(0, 1, 41), np.linspace(0, 1, 101)


def explain(matrix: Matrix, threshold: float, t: Text) -> str:
    situation = "some"
    if not matrix.predicted_positives:
        situation = "none"
    elif matrix.predicted_positives < 1:
        situation = "hardly"
    elif not matrix.predicted_negatives:
        situation = "all"
    return t(f"threshold.says.{situation}", m=matrix, threshold=threshold)


def distributions(
    state: ThresholdState, threshold: float, classes: Classes, t: Text, is_movable: bool = True
) -> Html:
    """A threshold that the reader cannot move is a result, and is hidden while they guess."""
    plot = _humps(state.scoring, classes.positive, classes.negative, t)
    alt = t("threshold.alt", s=state, threshold=threshold)
    return chart(
        "scores",
        plot,
        alt=alt,
        cursors=[Cursor(threshold)],
        drag="point" if is_movable else "",
        is_spoiler=not is_movable,
        legend=(0, 1),
    )


def curve(kind: str, state: ThresholdState, matrix: Matrix, t: Text, title: str = "") -> Html:
    """A handful's curve grows as the threshold falls. The others are whole from the start."""
    if state.view != "few":
        draw = roc_chart if kind == "roc" else pr_chart
        return draw([Scorer(state.ranking, matrix)], t, title)
    if kind == "pr":
        titles = Titles(t("measures.precision.name"), t("measures.recall.name"))
        return pr_board(state, titles, t)
    passed = sum(pair.negative >= state.threshold for pair in pairs_of(state.cases))
    titles = Titles(t("app.curves.found"), t("app.curves.false_alarms"))
    return pair_board(state, passed, titles, t, has_point=True)


@lru_cache(maxsize=128)
def area(kind: str, scoring: Scoring, t: Text) -> Html:
    """On a finite sample, a guesser's average precision lies above the share of positives."""
    ranking, name = ranked(scoring), "roc_auc" if kind == "roc" else "average_precision"
    sizes = ranking.positives, ranking.negatives
    baseline = getattr(blind_baselines(*sizes), name)
    if kind == "pr" and isinstance(ranking, Ranking):
        baseline = expected_average_precision(*sizes)
    return bars([Bar(name, t(f"measures.{name}.name"), getattr(ranking, name), baseline)], t)


def size_slider(name: str, state: ThresholdState, t: Text) -> Html:
    mark, value = "c0" if name == "positives" else "c1", getattr(state, name)
    return slider(name, t(f"threshold.{name}"), value, 1, MOST_SCORED, mark=mark, ladder=COUNTS)


def cost_slider(state: ThresholdState, t: Text) -> Html:
    return slider("miss_cost", t("threshold.miss_cost"), state.miss_cost, 0.01, 100, ladder=RATIOS)


@lru_cache(maxsize=128)
def _humps(scoring: Scoring, positive: str, negative: str, t: Text) -> Plot:
    edges = BIN_EDGES if scoring.view == "sample" else FINE_EDGES
    above = ranked(scoring).sweep(edges)
    heights = -np.diff(above.fp), -np.diff(above.tp)
    tallest = max(heights[0].max(), heights[1].max())
    curves = []
    for name, cases, mark in zip((negative, positive), heights, ("c1", "c0"), strict=True):
        middles, height = (edges[:-1] + edges[1:]) / 2, 0.97 * cases / tallest
        x, y = in_steps(edges, height) if scoring.view == "sample" else (middles, height)
        curves.append(Curve(name, x, y, mark, 2, fill=f"{mark}-wash", has_hover=False))
    return Plot(
        Axis(t("threshold.score"), ticks=HALVES), Axis(t("threshold.cases"), ticks=()), curves
    )
