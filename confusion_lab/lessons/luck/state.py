"""The state of the lesson on luck: a test set's size, and two models' true rates."""

import math
from functools import lru_cache
from typing import Annotated, Self

from pydantic import Field

from confusion_lab.figures.measures import direction
from confusion_lab.lessons.shared.fields import SEEDS, Seed, Share
from confusion_lab.lessons.shared.two_classes import NAMING, Named
from confusion_lab.live.page import Action
from confusion_lab.live.state import Commas, whole_number
from metrics import F1Spread

MOST_POSITIVES, MOST_NEGATIVES = 1_000_000, 10_000_000  # The cost grows with their square roots.
MOST_DRAWN = 500
Positives = Annotated[int, Field(ge=1, le=MOST_POSITIVES)]
Negatives = Annotated[int, Field(ge=0, le=MOST_NEGATIVES)]
# A slider that moves one model leaves the other's sums as they were.
_spread_of = lru_cache(maxsize=16)(F1Spread)
_beats = lru_cache(maxsize=16)(F1Spread.beats)


class LuckState(Named):
    """`mix` keeps the class balance while the size is dragged and the counts only come near it."""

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
    def with_usual_f1(cls, positives: int, negatives: int) -> Self:
        """The model raises as many false alarms as it has misses, so its true recall, precision
        and F1 are the same at any sizes, and only the luck changes."""
        state = cls(positives=positives, negatives=negatives)
        specificity = round(1 - (1 - state.recall) * positives / negatives, 12)
        return state.but(specificity=specificity, rival_specificity=specificity)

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


ACTIONS: dict[str, Action[LuckState]] = NAMING | {
    "cases": lambda state, cases: state.resized(whole_number(cases)),
    "positives": lambda state, size: state.but(positives=size, mix=None),
    "negatives": lambda state, size: state.but(negatives=size, mix=None),
    "draw": lambda state, more: state.with_more_drawn(whole_number(more)),
    "again": lambda state, _: state.reseeded(),
}
