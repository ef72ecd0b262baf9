"""Balanced accuracy and MCC, where they part, known costs, and how a problem picks its measure."""

from typing import Annotated, Any

from pydantic import Field

from confusion_lab.figures.controls import slider
from confusion_lab.figures.layout import figure, pair, told
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.choose.advice import counts
from confusion_lab.lessons.choose.contest import contest, winner
from confusion_lab.lessons.choose.figures import advice_card, balanced_formula, inquiry, mcc_formula
from confusion_lab.lessons.choose.state import AnyShare, ChooseState
from confusion_lab.lessons.shared.fields import Share
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.lessons.shared.shares import set_percent, share_slider
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html, group
from confusion_lab.live.state import State
from confusion_lab.text import Text
from metrics import ConfusionMatrix, ExpectedMatrix

POSITIVES, NEGATIVES = 90, 10
RARE = 0.02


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
        slider("recall", t("measures.recall.name"), state.recall, 0, 1, 0.01, term="recall"),
        share_slider(t("app.share_of_positives"), state.share),
        measure_bars(m, ("accuracy", "balanced_accuracy"), t),
        group("spoiler", balanced_formula(m, t)),
        summary=f"{name} {t.write(m.balanced_accuracy)}",
    )


def guesser(state: Right, t: Text) -> Frame:
    m = state.matrix
    scores = measure_bars(m, ("f1", "mcc"), t, across=2)
    return figure(_table(m, t), scores, summary=f"MCC {t.write(m.mcc)}")


def correlation(state: Right, t: Text) -> Frame:
    m = state.matrix
    return figure(
        pair(
            slider("tp", "TP", state.tp, 0, POSITIVES, mark="c0", term="tp"),
            slider("tn", "TN", state.tn, 0, NEGATIVES, mark="c1", term="tn"),
        ),
        _table(m, t),
        mcc_formula(m, t),
        summary=f"MCC {t.write(m.mcc)}",
    )


def parting(state: Rates, t: Text) -> Frame:
    m = state.matrix.rounded()
    return told(
        t("choose.figures.alarms", m=m),
        share_slider(t("app.share_of_positives"), state.share, 0.5),
        measure_bars(state.matrix, ("balanced_accuracy", "mcc"), t),
    )


def prices(state: ChooseState, t: Text) -> Frame:
    blocks, said = contest(state, t)
    return figure(*blocks, summary=said)


def your_problem(state: ChooseState, t: Text) -> Frame:
    report = t(f"measures.{state.advice.report}.name")
    summary = f"{t('choose.roles.report')}: {report}"
    return figure(inquiry("rarity", state, t), advice_card(state.advice, t), summary=summary)


def _table(m: ConfusionMatrix, t: Text) -> Html:
    return matrix_table(m, plain_classes(t), t, is_compact=True)


PERCENT: dict[str, Any] = {"percent": set_percent}
SCREENING = Rates(share=0.5, recall=0.9, specificity=0.9)
SCENES: dict[str, Scene[Any]] = {
    "balanced": Scene(
        Rates(),
        balanced,
        PERCENT,
        guess=("none", "half", "most"),
        right="half",
        moves=[("percent", "30"), ("recall", "0.6")],
        holds=lambda state: state.recall == 0 and state.specificity == 1,
    ),
    "guesser": Scene(Right(), guesser, guess=("none", "half", "most"), right="none"),
    "mcc": Scene(
        Right(),
        correlation,
        moves=[("tn", "10"), ("tp", "90")],
        holds=lambda state: state.tp == POSITIVES and state.tn == NEGATIVES,
    ),
    "parting": Scene(
        SCREENING,
        parting,
        PERCENT,
        moves=[("percent", "10"), ("percent", "1")],
        holds=lambda state: state.share <= RARE and state.but(share=0.5) == SCREENING,
    ),
    "prices": Scene(
        ChooseState(costs="known"),
        prices,
        moves=[("miss_cost", "5"), ("miss_cost", "1")],
        holds=lambda state: state.advice.report == "cost" and winner("cost", state.models) == "a",
    ),
    "your_problem": Scene(
        ChooseState(),
        your_problem,
        moves=[("rarity", "majority")],
        holds=lambda state: state.advice.reason == "majority",
    ),
}
FACTS = {
    "lazy": Rates().matrix,
    "guesser": Right().matrix,
    "screening": SCREENING.matrix,
    "rare": RARE,
}
