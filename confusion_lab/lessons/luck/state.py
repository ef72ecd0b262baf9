"""The state of the lesson on luck: a test set's size, and two results or two true models."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field

from confusion_lab.figures.measures import direction
from confusion_lab.lessons.shared.fields import SEEDS, Seed, Share
from confusion_lab.lessons.shared.own_case import ShowsOwnCase, Whose
from confusion_lab.lessons.shared.two_classes import NAMING, Named, TwoClasses
from confusion_lab.live.page import Action
from confusion_lab.live.state import Commas, Refusal, whole_number
from metrics import F1Spread
from metrics.spread import F1Gap

MOST_POSITIVES, MOST_NEGATIVES = 1_000_000, 10_000_000  # The cost grows with their square roots.
MOST_DRAWN = 500
Positives = Annotated[int, Field(ge=1, le=MOST_POSITIVES)]
Negatives = Annotated[int, Field(ge=0, le=MOST_NEGATIVES)]
# A slider that moves one model leaves the other's sums as they were.
_spread_of = lru_cache(maxsize=16)(F1Spread)
_gap_of = lru_cache(maxsize=16)(F1Gap)
_beats = lru_cache(maxsize=16)(F1Spread.beats)


class LuckState(Named, ShowsOwnCase):
    """The view `results` goes by `f1`, `rival_f1` and `seen_recall`, and `rates` by the true rates.

    `mix` keeps the class balance while the size is dragged and the counts only come near it.
    """

    view: Literal["results", "rates"] = "rates"
    f1: Share = 0.7
    rival_f1: Share = 0.63
    seen_recall: Share | None = None
    positives: Positives = 100
    negatives: Negatives = 9_900
    recall: Share = 0.7
    specificity: Share = 0.997
    rival_recall: Share = 0.6
    rival_specificity: Share = 0.997
    drawn: Annotated[int, Field(ge=0, le=MOST_DRAWN)] = 0
    seed: Seed = 1
    mix: Annotated[tuple[Positives, Negatives] | None, Commas] = None

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> tuple[Self, list[str]]:
        """A link that gives results asks about them. Any other is about true rates."""
        if "f1" in link or "rival_f1" in link:
            link = {"view": "results", **link}
        return super().from_link(link)

    @classmethod
    def with_usual_f1(cls, positives: int, negatives: int) -> Self:
        """The model raises as many false alarms as it has misses, so its true recall, precision
        and F1 are the same at any sizes, and only the luck changes."""
        state = cls(positives=positives, negatives=negatives)
        specificity = round(1 - (1 - state.recall) * positives / negatives, 12)
        return state.but(specificity=specificity, rival_specificity=specificity)

    @property
    def gap(self) -> F1Gap:
        return _gap_of(
            f1=self.f1,
            rival_f1=self.rival_f1,
            positives=self.positives,
            negatives=self.negatives,
            recall=self.seen_recall,
        )

    @property
    def model(self) -> F1Spread:
        return self._spread(self.recall, self.specificity)

    @property
    def rival(self) -> F1Spread:
        return self._spread(self.rival_recall, self.rival_specificity)

    @property
    def lead(self) -> int:
        """1 if the model is truly better than its rival, −1 if it is worse, and 0 if neither."""
        return direction(self.rival.expected.f1, self.model.expected.f1)

    @property
    def upset(self) -> float:
        """How often the truly worse model has the higher F1."""
        if self.lead > 0:
            return _beats(self.rival, self.model)
        return _beats(self.model, self.rival) if self.lead else math.nan

    @property
    def cases(self) -> int:
        return self.positives + self.negatives

    def resized(self, cases: int) -> Self:
        """A test set of this size, with the same share of positives or the nearest that fits."""
        mix = self.mix or (self.positives, self.negatives)
        positives = min(max(round(cases * mix[0] / sum(mix)), 1), MOST_POSITIVES)
        is_exact = positives * sum(mix) == cases * mix[0]
        return self.but(
            positives=positives, negatives=cases - positives, mix=None if is_exact else mix
        )

    def with_more_drawn(self, more: int) -> Self:
        """When the chart is full, a new pile begins."""
        if self.drawn + more <= MOST_DRAWN:
            return self.but(drawn=self.drawn + more)
        return self.reseeded().but(drawn=more)

    def reseeded(self) -> Self:
        return self.but(seed=(self.seed + 1) % SEEDS)

    def _spread(self, recall: float, specificity: float) -> F1Spread:
        return _spread_of(
            recall=recall,
            specificity=specificity,
            positives=self.positives,
            negatives=self.negatives,
        )


def with_own_case(state: LuckState, case: TwoClasses) -> LuckState:
    """The visitor's model is A. Until they give a rival, B is its twin."""
    m = case.matrix
    if not 0 < m.positives <= MOST_POSITIVES or m.negatives > MOST_NEGATIVES:
        raise Refusal("luck.refused")
    f1, recall = round(m.f1, 3), round(m.recall, 9)
    specificity = round(m.specificity, 9) if m.negatives else 1
    return LuckState(
        view=state.view,
        f1=f1,
        rival_f1=f1,
        seen_recall=round(recall, 3),
        positives=case.tp + case.fn,
        negatives=case.fp + case.tn,
        recall=recall,
        specificity=specificity,
        rival_recall=recall,
        rival_specificity=specificity,
        pos=case.pos,
        neg=case.neg,
    )


def _set_cases(state: LuckState, sent: str) -> LuckState:
    """Results come with two known sizes, so neither box changes the other unless it must."""
    cases = whole_number(sent)
    if state.view == "rates":
        return state.resized(cases)
    return _sized(state, min(state.positives, cases), cases)


def _set_positives(state: LuckState, sent: str) -> LuckState:
    positives = whole_number(sent)
    if state.view == "rates":
        return state.but(positives=positives, mix=None)
    return _sized(state, positives, max(state.cases, positives))


def _sized(state: LuckState, positives: int, cases: int) -> LuckState:
    return state.but(positives=positives, negatives=cases - positives, mix=None, private=Whose())


ACTIONS: dict[str, Action[LuckState]] = NAMING | {
    "cases": _set_cases,
    "positives": _set_positives,
    "negatives": lambda state, size: state.but(negatives=size, mix=None),
    # With another result for A, or other sizes, the visitor's four counts no longer hold.
    "f1": lambda state, f1: state.but(f1=f1, private=Whose()),
    "seen_recall": lambda state, recall: state.but(seen_recall=recall or None),
    "draw": lambda state, more: state.with_more_drawn(whole_number(more)),
    "again": lambda state, _: state.reseeded(),
}
