"""Precision and recall, and the means that lie between them."""

import math
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field

from confusion_lab.figures.plots import dragged_to, pointed_at
from confusion_lab.lessons.shared.fields import Share
from confusion_lab.lessons.shared.own_case import OwnCase, ShowsOwnCase, Whose
from confusion_lab.lessons.shared.two_classes import TwoClasses
from confusion_lab.live.page import Action
from confusion_lab.live.state import Refusal
from metrics import arithmetic_mean, f_beta, geometric_mean, harmonic_mean

Mean = Literal["arithmetic", "geometric", "harmonic"]
RATES = ("precision", "recall")


class MeansState(ShowsOwnCase):
    precision: Share = 0.1
    recall: Share = 0.9
    beta: Annotated[float, Field(ge=0.1, le=10)] = 1.0
    mean: Mean = "harmonic"

    @property
    def arithmetic(self) -> float:
        return arithmetic_mean(self.precision, self.recall)

    @property
    def geometric(self) -> float:
        return geometric_mean(self.precision, self.recall)

    @property
    def f1(self) -> float:
        return harmonic_mean(self.precision, self.recall)

    @property
    def f_beta(self) -> float:
        return f_beta(self.precision, self.recall, self.beta)

    def moved(self, **rates: object) -> Self:
        """Other rates are no longer those of the visitor's own case."""
        return self.but(**rates, private=Whose())


def _set(rate: str, state: MeansState, value: str) -> MeansState:
    return state.moved(**{rate: value})


def _drag(rate: str, state: MeansState, place: str) -> MeansState:
    across, _ = dragged_to(place)
    return state.moved(**{rate: round(across, 2)})


def _point(state: MeansState, place: str) -> MeansState:
    recall, precision = (round(share, 2) for share in pointed_at(place))
    return state.moved(precision=precision, recall=recall)


def _show_case(state: MeansState, case: TwoClasses) -> MeansState:
    matrix = case.matrix
    if math.isnan(matrix.precision) or math.isnan(matrix.recall):
        raise Refusal("harmonic_mean.undefined_case")
    return state.but(precision=matrix.precision, recall=matrix.recall)


OWN_CASE = OwnCase(_show_case)
ACTIONS: dict[str, Action[MeansState]] = {
    **{rate: partial(_set, rate) for rate in RATES},
    **{f"drag_{rate}": partial(_drag, rate) for rate in RATES},
    "point": _point,
}
