"""The imbalance lesson's state: a model that is held still while the share of positives moves."""

from typing import Annotated, Literal, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from confusion_lab.figures.plots import pointed_at
from confusion_lab.lessons.shared.fields import Share
from confusion_lab.lessons.shared.shares import set_percent
from confusion_lab.lessons.shared.two_classes import NAMING, Named
from confusion_lab.live.ladders import PERCENTS
from confusion_lab.live.page import Action
from confusion_lab.live.state import Commas
from metrics import ExpectedMatrix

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


class ImbalanceState(Named):
    share: Annotated[float, Field(ge=0.001, le=0.999)] = 0.01
    recall: Share = 0.8
    specificity: Share = 0.95
    guesser: Guesser = "model"
    measures: Annotated[
        tuple[Measure, ...], Commas, Field(min_length=1, max_length=len(MEASURES))
    ] = ("accuracy", "f1", "macro_f1")

    def rates(self, share: float) -> tuple[float, float]:
        """Recall and specificity at this share of positives."""
        if self.guesser == "model":
            return self.recall, self.specificity
        said = {"negative": 0.0, "positive": 1.0, "coin": 0.5, "class_rates": share}[self.guesser]
        return said, round(1 - said, 12)

    def at(self, share: float) -> ExpectedMatrix[float]:
        recall, specificity = self.rates(share)
        positives = round(CASES * share, 9)
        return ExpectedMatrix.from_rates(
            recall=recall, specificity=specificity, positives=positives, negatives=CASES - positives
        )

    @property
    def matrix(self) -> ExpectedMatrix[float]:
        return self.at(self.share)

    def over(self, shares: NDArray[np.floating]) -> ExpectedMatrix[NDArray[np.floating]]:
        follows_share = self.guesser == "class_rates"
        recall, specificity = (shares, 1 - shares) if follows_share else self.rates(0)
        return ExpectedMatrix.from_rates(
            recall=recall,
            specificity=specificity,
            positives=CASES * shares,
            negatives=CASES * (1 - shares),
        )


def _rate(name: str) -> Action[ImbalanceState]:
    """Moving a rate turns a guesser into a model that starts from the guesser's rates."""

    def action(state: ImbalanceState, value: str) -> ImbalanceState:
        rates = dict(zip(("recall", "specificity"), state.rates(state.share), strict=True))
        return state.but(guesser="model", **rates | {name: value})

    return action


def _toggle(state: ImbalanceState, name: str) -> ImbalanceState:
    """The last measure stays."""
    chosen = {*state.measures} ^ {name}
    return state.but(measures=[each for each in MEASURES if each in chosen] or state.measures)


def _point(state: ImbalanceState, value: str) -> ImbalanceState:
    odds = 999 ** (2 * pointed_at(value)[0] - 1)
    return set_percent(state, str(PERCENTS.rungs[PERCENTS.nearest(100 * odds / (1 + odds))]))


ACTIONS: dict[str, Action[ImbalanceState]] = NAMING | {
    "percent": set_percent,
    "recall": _rate("recall"),
    "specificity": _rate("specificity"),
    "toggle": _toggle,
    "point": _point,
}
