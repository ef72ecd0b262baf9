"""The reader's answers, and the advice that they lead to."""

from typing import Annotated, Literal, Self

from pydantic import Field

from confusion_lab.lessons.choose.advice import (
    FOR_COSTS,
    FOR_LABELS,
    FOR_PROBABILITIES,
    FOR_RANKINGS,
    Advice,
)
from confusion_lab.lessons.shared.fields import Count
from confusion_lab.lessons.shared.own_case import ShowsOwnCase
from confusion_lab.lessons.shared.two_classes import TwoClasses

AnyShare = Annotated[float, Field(ge=0.001, le=0.999)]
Rarity = Literal["rare", "common", "majority"]


def rarity_of(share: float) -> Rarity:
    if share <= 0.1:
        return "rare"
    return "common" if share <= 0.5 else "majority"


class ChooseState(TwoClasses, ShowsOwnCase):
    """Five answers; the example's one slider, which without a value stands at its start; and
    counts of the reader's own."""

    output: Literal["labels", "ranking", "probabilities"] = "labels"
    costs: Literal["unknown", "known"] = "unknown"
    focus: Literal["one", "all"] = "one"
    rarity: Rarity = "rare"
    balance: Literal["same", "differs"] = "same"
    share: AnyShare | None = None
    miss_cost: Annotated[float, Field(ge=0.01, le=100)] | None = None
    weight: Annotated[float, Field(ge=1, le=100)] | None = None
    tp: Count = 60
    fn: Count = 40
    fp: Count = 10
    tn: Count = 890

    @property
    def questions(self) -> tuple[str, ...]:
        """Those that still matter, given the answers before them."""
        classes = ("focus", "rarity", "balance") if self.focus == "one" else ("focus", "balance")
        if self.output == "probabilities":
            return ("output",)
        if self.output == "ranking":
            return "output", *classes
        if self.costs == "known":
            return "output", "costs"
        return "output", "costs", *classes

    @property
    def advice(self) -> Advice:
        sought = self.rarity if self.focus == "one" else "all"
        if self.output == "probabilities":
            return FOR_PROBABILITIES
        if self.output == "ranking":
            return FOR_RANKINGS[sought, self.balance]
        return FOR_COSTS if self.costs == "known" else FOR_LABELS[sought, self.balance]

    @property
    def setting(self) -> float:
        example = self.advice.example
        return getattr(self, example.dial) or example.start

    @property
    def models(self) -> tuple[object, object]:
        return self.advice.example.contest(self.setting)

    def answered(self, **answers: str) -> Self:
        """Other advice has another example, whose slider goes back to its start."""
        state = self.but(**answers)
        if state.advice is self.advice:
            return state
        return state.but(share=None, miss_cost=None, weight=None)

    def counted(self, **cells_and_names: object) -> Self:
        """Counts say how rare the positives are, so they answer that question."""
        state = self.but(**cells_and_names)
        if not state.matrix.total:
            return state
        return state.answered(rarity=rarity_of(state.matrix.prevalence))


PROBLEMS = {
    "breeds": ChooseState(focus="all"),
    "screening": ChooseState(balance="differs"),
    "repairs": ChooseState(costs="known"),
    "search": ChooseState(output="ranking"),
    "passing": ChooseState(rarity="majority"),
    "rain": ChooseState(output="probabilities"),
}
