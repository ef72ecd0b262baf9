"""Balanced accuracy and MCC, where they part, and what to do when the costs are known."""

from typing import Annotated, Any

from pydantic import Field

from confusion_lab.figures.controls import slider
from confusion_lab.figures.layout import figure, pair, told
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.measures import Matrix
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.choose.contest import contest
from confusion_lab.lessons.choose.figures import balanced_formula, mcc_formula
from confusion_lab.lessons.choose.state import AnyShare, ChooseState, counts
from confusion_lab.lessons.shared.fields import Share
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.lessons.shared.shares import set_percent, share_slider
from confusion_lab.live.frame import Frame
from confusion_lab.live.state import State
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
        share_slider(t("app.share_of_positives"), state.share),
        measure_bars(m, ("accuracy", "balanced_accuracy"), t, _blind(m)),
        balanced_formula(m, t),
        summary=f"{name} {t.write(m.balanced_accuracy)}",
    )


def correlation(state: Right, t: Text) -> Frame:
    m = state.matrix
    return figure(
        pair(
            slider("tp", "TP", state.tp, 0, POSITIVES, mark="c0", term="tp"),
            slider("tn", "TN", state.tn, 0, NEGATIVES, mark="c1", term="tn"),
        ),
        matrix_table(m, plain_classes(t), t, is_compact=True),
        measure_bars(m, ("f1", "mcc"), t, _blind(m), across=2),
        mcc_formula(m, t),
        summary=f"MCC {t.write(m.mcc)}",
    )


def parting(state: Rates, t: Text) -> Frame:
    m = state.matrix
    said = t("choose.figures.alarms", m=m)
    return told(
        said,
        share_slider(t("app.share_of_positives"), state.share, 0.5),
        measure_bars(m, ("balanced_accuracy", "mcc"), t, _blind(m)),
    )


def prices(state: ChooseState, t: Text) -> Frame:
    blocks, said = contest(state, t)
    return figure(*blocks, summary=said)


def _blind(m: Matrix) -> Baselines:
    return blind_baselines(m.positives, m.negatives)


PERCENT: dict[str, Any] = {"percent": set_percent}
SCREENING = Rates(share=0.5, recall=0.9, specificity=0.9)
PRICED = ChooseState(costs="known")
SCENES = {
    "balanced": Scene(
        Rates(),
        balanced,
        PERCENT,
        guess=("none", "half", "most"),
        right="half",
        moves=[("percent", "30"), ("recall", "0.6")],
    ),
    "mcc": Scene(
        Right(),
        correlation,
        guess=("none", "half", "most"),
        right="none",
        moves=[("tn", "10"), ("tp", "90")],
    ),
    "parting": Scene(SCREENING, parting, PERCENT, moves=[("percent", "10"), ("percent", "1")]),
    "prices": Scene(PRICED, prices, moves=[("miss_cost", "1")]),
}
FACTS = {
    "lazy": Rates().matrix,
    "guesser": Right().matrix,
    "screening": SCREENING.matrix,
    "priced": PRICED,
}
