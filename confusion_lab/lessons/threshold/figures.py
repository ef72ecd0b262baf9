"""The threshold lesson's pictures and controls, which its lab and its scenes share."""

from functools import lru_cache

import numpy as np

from confusion_lab.figures.charts import Cursor, chart
from confusion_lab.figures.controls import slider
from confusion_lab.figures.curves import HALVES, Scorer, pr_chart, roc_chart
from confusion_lab.figures.limits import MOST_SCORED
from confusion_lab.figures.matrix import Classes
from confusion_lab.figures.measures import Matrix
from confusion_lab.figures.plots import Axis, Curve, Plot
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.threshold.handful import Titles, pair_board, pairs_of, pr_board
from confusion_lab.lessons.threshold.state import Scoring, ThresholdState, ranked
from confusion_lab.live.ladders import COUNTS, RATIOS
from confusion_lab.live.markup import Html
from confusion_lab.text import Text
from metrics import Ranking, blind_baselines, expected_average_precision

BIN_EDGES, FINE_EDGES = np.linspace(0, 1, 41), np.linspace(0, 1, 101)
BIN_SIDES = np.repeat(BIN_EDGES, 2)[1:-1]  # Where each bin's flat top begins and ends.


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
    ranking = ranked(scoring)
    if isinstance(ranking, Ranking):
        x, heights = BIN_SIDES, np.repeat(ranking.between(BIN_EDGES), 2, axis=1)
    else:
        above = ranking.sweep(FINE_EDGES)
        x, heights = (FINE_EDGES[:-1] + FINE_EDGES[1:]) / 2, -np.diff([above.tp, above.fp])
    of_positives, of_negatives = heights * (0.97 / heights.max())
    curves = [
        Curve(name, x, y, mark, 2, fill=f"{mark}-wash", has_hover=False)
        for name, y, mark in ((negative, of_negatives, "c1"), (positive, of_positives, "c0"))
    ]
    return Plot(
        Axis(t("threshold.score"), ticks=HALVES), Axis(t("threshold.cases"), ticks=()), curves
    )
