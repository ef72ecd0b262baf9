"""Lesson 3: hold the model still and move the share of positives."""

import csv
import io
import math
from collections.abc import Callable
from typing import Annotated, Literal, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from confusion_lab.figures import charts
from confusion_lab.figures.charts import Axis, Chart, Cursor, Drawing
from confusion_lab.figures.controls import Button, buttons, choice, slider
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.line_labels import labels_on_lines
from confusion_lab.figures.markup import group, heading, note, sentence
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scales import PERCENTS
from confusion_lab.figures.scores import Line, measure_bars, table
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.lessons.state import Commas, Share, State
from confusion_lab.text import Text, percent
from metrics import ExpectedMatrix, blind_baselines

Measure = Literal[
    "accuracy",
    "f1",
    "macro_f1",
    "precision",
    "recall",
    "specificity",
    "npv",
    "balanced_accuracy",
    "mcc",
]
Guesser = Literal["model", "negative", "positive", "coin", "class_rates"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
CASES = 10_000
LANDMARKS = (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999)
SHARES = np.array([round(rung / 100, 4) for rung in PERCENTS.rungs])
BASELINES = {
    name: [getattr(blind_baselines(share, 1 - share), name) for share in SHARES.tolist()]
    for name in MEASURES
}


class ImbalanceState(State):
    share: Annotated[float, Field(ge=0.001, le=0.999)] = 0.01
    recall: Share = 0.8
    specificity: Share = 0.95
    guesser: Guesser = "model"
    measures: Annotated[
        tuple[Measure, ...], Commas, Field(min_length=1, max_length=len(MEASURES))
    ] = ("accuracy", "f1", "macro_f1")

    def rates(self, share: float) -> tuple[float, float]:
        """Recall and specificity at this share of positives."""
        said = {"negative": 0.0, "positive": 1.0, "coin": 0.5, "class_rates": share}
        if self.guesser == "model":
            return self.recall, self.specificity
        return said[self.guesser], round(1 - said[self.guesser], 12)

    def at(self, share: float) -> ExpectedMatrix[float]:
        recall, specificity = self.rates(share)
        positives = round(CASES * share, 9)
        return ExpectedMatrix.from_rates(
            recall=recall, specificity=specificity, positives=positives, negatives=CASES - positives
        )

    @property
    def matrix(self) -> ExpectedMatrix[float]:
        return self.at(self.share)

    def over_all_shares(self) -> ExpectedMatrix[NDArray[np.floating]]:
        recall, specificity = (
            (SHARES, 1 - SHARES) if self.guesser == "class_rates" else self.rates(0)
        )
        return ExpectedMatrix.from_rates(
            recall=recall,
            specificity=specificity,
            positives=CASES * SHARES,
            negatives=CASES * (1 - SHARES),
        )


def draw(state: ImbalanceState, t: Text) -> Frame:
    matrix = state.matrix
    baselines = blind_baselines(matrix.positives, matrix.negatives)
    said = explain(matrix, baselines.accuracy, t)
    toggles = [
        Button("toggle", name, t(f"measures.{name}.name"), name in state.measures)
        for name in MEASURES
    ]
    stage = Row(
        "stage wide-middle",
        _controls(state, t),
        [_chart(state, t), group("late aside", buttons(t("imbalance.measures"), toggles))],
        [
            measure_bars(matrix, state.measures, t, baselines, large=state.measures[:3]),
            sentence(said),
        ],
    )
    cases = [
        heading(t("imbalance.cases", m=matrix)),
        matrix_table(matrix, plain_classes(t), t),
        note(t("app.expected")),
    ]
    return Frame([stage, Row("halves", cases, _what_moves(state, t))], said)


def explain(matrix: ExpectedMatrix[float], best: float, t: Text) -> str:
    """`best` is the best blind guesser's accuracy."""
    if not matrix.predicted_positives:
        situation = "never"
    elif not matrix.predicted_negatives:
        situation = "always"
    elif abs(matrix.youden_j) < 1e-12:
        situation = "blind"
    elif matrix.youden_j < 0:
        situation = "backwards"
    else:
        situation = "beats" if matrix.accuracy > best + 1e-12 else "trails"
    return t(f"imbalance.says.{situation}", m=matrix, best=best)


def as_csv(state: ImbalanceState) -> bytes:
    """The table behind the chart. An undefined value is an empty cell."""
    matrices = state.over_all_shares()
    columns = {"share_of_positives": SHARES}
    for name in state.measures:
        columns |= {
            name: getattr(matrices, name),
            f"{name}_blind_baseline": np.array(BASELINES[name]),
        }
    rows = zip(*columns.values(), strict=True)
    written = [["" if math.isnan(v) else f"{round(v, 12) + 0:.10g}" for v in row] for row in rows]
    with io.StringIO() as out:
        csv.writer(out).writerows([list(columns), *written])
        return out.getvalue().encode()


def _controls(state: ImbalanceState, t: Text) -> Card:
    recall, specificity = state.rates(state.share)
    guessers = {name: t(f"imbalance.guessers.{name}") for name in get_args(Guesser)}
    traps = [Button("load", name, t(f"imbalance.examples.{name}")) for name in ("rare", "common")]
    label = t("imbalance.share")
    return [
        heading(t("f1.data")),
        slider(
            "percent", label, round(100.0 * state.share, 10), 0.1, 99.9, mark="c0", ladder=PERCENTS
        ),
        heading(t("f1.model")),
        slider("recall", t("measures.recall.name"), recall, 0, 1, 0.001),
        slider("specificity", t("measures.specificity.name"), specificity, 0, 1, 0.001),
        group("late", choice("guesser", t("f1.model"), guessers, state.guesser)),
        group("quick late", buttons(t("imbalance.traps"), traps, "quiet")),
    ]


def _log_odds(share: float) -> float:
    return math.log10(share / (1 - share))


def _chart(state: ImbalanceState, t: Text) -> Chart:
    def lines() -> Drawing:
        x, matrices = np.log10(SHARES / (1 - SHARES)), state.over_all_shares()
        named = [(t(f"measures.{m}.name"), getattr(matrices, m), m) for m in state.measures]
        traces = [
            *(
                charts.baseline(t("imbalance.blind", measure=w), x, BASELINES[m], m)
                for w, _, m in named
            ),
            *(charts.line(words, x, y, name) for words, y, name in named),
        ]
        return Drawing(
            traces, labels_on_lines(x, named, [BASELINES[m] for m in state.measures], y.low)
        )

    ticks = tuple((_log_odds(share), f"{100 * share:g}") for share in LANDMARKS)
    x = Axis(t("imbalance.share"), ticks[0][0], ticks[-1][0], ticks)
    is_backwards = state.guesser == "model" and state.recall + state.specificity < 1
    y = Axis(t("app.score"), low=-1 if is_backwards and "mcc" in state.measures else 0)
    model = state.guesser, state.rates(0.5), state.measures
    cursors = [Cursor(_log_odds(state.share))]
    return Chart(
        "shares", t("imbalance.chart"), t("imbalance.alt"), x, y, model, lines, cursors, "point"
    )


def _what_moves(state: ImbalanceState, t: Text) -> Card:
    shares = (0.01, 0.5, 0.99, state.share)
    matrices = [state.at(share) for share in shares]
    lines = [
        Line(t(f"measures.{name}.name"), [getattr(matrix, name) for matrix in matrices])
        for name in MEASURES
    ]
    headers = ["", *map(percent, shares[:-1]), t("imbalance.now")]
    return [heading(t("imbalance.moves")), table(t("imbalance.moves"), headers, lines, t)]


def _rate(name: str) -> Callable[[ImbalanceState, str], ImbalanceState]:
    """Moving a rate turns a guesser into a model that starts from the guesser's rates."""

    def action(state: ImbalanceState, value: str) -> ImbalanceState:
        rates = dict(zip(("recall", "specificity"), state.rates(state.share), strict=True))
        return state.but(guesser="model", **rates | {name: value})

    return action


def _toggle(state: ImbalanceState, name: str) -> ImbalanceState:
    chosen = {*state.measures} ^ {name} or {name}
    return state.but(measures=sorted(chosen, key=MEASURES.index))


def _point(state: ImbalanceState, value: str) -> ImbalanceState:
    odds = 999 ** (2 * charts.pointed_at(value)[0] - 1)
    return state.but(share=SHARES[PERCENTS.nearest(100 * odds / (1 + odds))].item())


EXAMPLES = {
    "opening": ImbalanceState(),
    "rare": ImbalanceState(guesser="negative"),
    "common": ImbalanceState(guesser="positive", share=0.99),
    "balanced": ImbalanceState(
        share=0.5, measures=("precision", "npv", "balanced_accuracy", "mcc")
    ),
}

LESSON = Lesson(
    "imbalance",
    ImbalanceState(),
    draw,
    {
        "percent": lambda state, value: state.but(share=round(float(value) / 100, 12)),
        "recall": _rate("recall"),
        "specificity": _rate("specificity"),
        "toggle": _toggle,
        "point": _point,
    },
    facts={name: state.matrix for name, state in EXAMPLES.items()},
)
