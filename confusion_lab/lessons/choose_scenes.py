"""Balanced accuracy and MCC, where they part, and what to do when the costs are known."""

import math
from typing import Annotated, Any

from pydantic import Field

from confusion_lab.figures.controls import slider
from confusion_lab.figures.formulas import formula, mean_formula
from confusion_lab.figures.frame import Frame, figure, told
from confusion_lab.figures.markup import Html, group
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.measures import Matrix
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.choose_contest import contest
from confusion_lab.lessons.choose_state import AnyShare, ChooseState, counts
from confusion_lab.lessons.lesson import Scene
from confusion_lab.lessons.shares import set_percent, share_slider
from confusion_lab.lessons.state import Share, State
from confusion_lab.text import Text
from metrics import Baselines, ConfusionMatrix, ExpectedMatrix, blind_baselines

POSITIVES, NEGATIVES = 90, 10


class Rates(State):
    share: AnyShare = 0.01
    recall: Share = 0.0
    specificity: Share = 1.0

    @property
    def matrix(self) -> ExpectedMatrix[float]:
        return counts(self.recall, self.specificity, self.share)


class Right(State):
    """It opens on a guesser that says positive nine times in ten."""

    tp: Annotated[int, Field(ge=0, le=POSITIVES)] = 81
    tn: Annotated[int, Field(ge=0, le=NEGATIVES)] = 1

    @property
    def matrix(self) -> ConfusionMatrix:
        return ConfusionMatrix(
            tp=self.tp, fn=POSITIVES - self.tp, fp=NEGATIVES - self.tn, tn=self.tn
        )


def balanced(state: Rates, t: Text) -> Frame:
    m, name = state.matrix, t("measures.balanced_accuracy.name")
    return figure(
        slider("recall", t("choose.figures.recall"), state.recall, 0, 1, 0.01, term="recall"),
        share_slider(t("remedies.share"), state.share),
        measure_bars(m, ("accuracy", "balanced_accuracy"), t, _blind(m)),
        balanced_formula(m, t),
        summary=f"{name} {t.write(m.balanced_accuracy)}",
    )


def correlation(state: Right, t: Text) -> Frame:
    m = state.matrix
    return figure(
        group(
            "pair",
            slider("tp", "TP", state.tp, 0, POSITIVES, mark="c0", term="tp"),
            slider("tn", "TN", state.tn, 0, NEGATIVES, mark="c1", term="tn"),
        ),
        group("compact", matrix_table(m, plain_classes(t), t)),
        group("two-up", measure_bars(m, ("f1", "mcc"), t, _blind(m))),
        mcc_formula(m, t),
        summary=f"MCC {t.write(m.mcc)}",
    )


def parting(state: Rates, t: Text) -> Frame:
    m = state.matrix
    said = t("choose.figures.alarms", m=m)
    return told(
        said,
        share_slider(t("remedies.share"), state.share, 0.5),
        measure_bars(m, ("balanced_accuracy", "mcc"), t, _blind(m)),
    )


def prices(state: ChooseState, t: Text) -> Frame:
    blocks, said = contest(state, t)
    return figure(*blocks, summary=said)


def balanced_formula(m: Matrix, t: Text) -> Html:
    """It is the mean over the classes that occur, which may be one or none."""
    recalls = [recall for recall in (m.recall, m.specificity) if not math.isnan(recall)]
    return mean_formula(t("measures.balanced_accuracy.name"), recalls, m.balanced_accuracy, t)


def mcc_formula(m: ConfusionMatrix, t: Text) -> Html:
    totals = {"a": m.positives, "b": m.negatives}
    totals |= {"c": m.predicted_positives, "d": m.predicted_negatives}
    working = "{tp} · {tn} − {fp} · {fn} / √( {a} · {b} · {c} · {d} )"
    kind = "small" * (m.total >= 10**5)
    return formula("MCC", (working,), m.mcc, t, kind, **vars(m), **totals)


def _blind(m: Matrix) -> Baselines:
    return blind_baselines(m.positives, m.negatives)


PERCENT: dict[str, Any] = {"percent": set_percent}
SCREENING = Rates(share=0.5, recall=0.9, specificity=0.9)
PRICED = ChooseState(costs="known")
SCENES: list[Scene[Any]] = [
    Scene(
        "balanced",
        Rates(),
        balanced,
        PERCENT,
        guess=("none", "half", "most"),
        right="half",
        steps=[("percent", "30"), ("recall", "0.6")],
    ),
    Scene(
        "mcc",
        Right(),
        correlation,
        guess=("none", "half", "most"),
        right="none",
        steps=[("tn", "10"), ("tp", "90")],
    ),
    Scene("parting", SCREENING, parting, PERCENT, steps=[("percent", "10"), ("percent", "1")]),
    Scene("prices", PRICED, prices, steps=[("miss_cost", "1")]),
]
FACTS = {
    "lazy": Rates().matrix,
    "guesser": Right().matrix,
    "screening": SCREENING.matrix,
    "priced": PRICED,
}
