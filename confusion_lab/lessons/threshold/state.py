"""The threshold lesson's state, the scores that it stands for, and its jumps."""

import math
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from confusion_lab.figures.limits import MOST_SCORED
from confusion_lab.figures.measures import Matrix
from confusion_lab.figures.plots import dragged_to, pointed_at
from confusion_lab.lessons.shared.fields import SEEDS, Seed, Share
from confusion_lab.lessons.shared.two_classes import NAMING, Named
from confusion_lab.live.page import Action
from confusion_lab.live.state import Commas, pick
from metrics import Bell, IdealRanking, Ranking

View = Literal["sample", "ideal", "few"]
HandfulName = Literal["eight", "four", "narrow", "constant", "labels"]
ABOVE_ALL = 1.001  # Where a score can be 1, it takes this to flag nothing.
MOST_COPIES = 20
ClassSize = Annotated[int, Field(ge=1, le=MOST_SCORED)]
Spread = Annotated[float, Field(ge=0.01, le=0.3)]
OwnScores = Annotated[tuple[Share, ...], Commas, Field(max_length=6)]

# The positives' scores, then the negatives'.
Handful = tuple[tuple[float, ...], tuple[float, ...]]
HANDFULS: dict[str, Handful] = {
    "eight": ((0.9, 0.8, 0.55, 0.3), (0.7, 0.55, 0.2, 0.1)),
    "four": ((0.8, 0.35), (0.4, 0.1)),
    "narrow": ((0.51,) * 3, (0.49,) * 3),
    "constant": ((0.5,), (0.5,) * 9),
    "labels": ((1, 1, 1, 0), (1, 1, 0, 0)),
}


class Scoring(NamedTuple):
    """All of the state that shapes the scores, so that a moving threshold reuses them."""

    view: View
    handful: Handful | None = None
    bells: tuple[float, float, float] = (0, 0, 0)  # The separation, and the two spreads.
    sizes: tuple[int, int] = (0, 0)
    seed: int = 0


class ThresholdState(Named):
    threshold: Annotated[float, Field(ge=0, le=ABOVE_ALL)] = 0.5
    view: View = "sample"
    separation: Annotated[float, Field(ge=-0.8, le=0.8)] = 0.24
    positive_spread: Spread = 0.12
    negative_spread: Spread = 0.12
    positives: ClassSize = 200
    negatives: ClassSize = 2000
    seed: Seed = 1
    miss_cost: Annotated[float, Field(ge=0.01, le=100)] = 5.0
    handful: HandfulName = "eight"
    copies: Annotated[int, Field(ge=1, le=MOST_COPIES)] = 1  # of each negative in the handful
    curve: Literal["roc", "pr"] = "roc"
    # A handful of one's own, as the practice questions link to.
    positive_scores: OwnScores = ()
    negative_scores: OwnScores = ()

    @property
    def cases(self) -> Handful:
        own = self.positive_scores, self.negative_scores
        return own if all(own) else HANDFULS[self.handful]

    @property
    def stops(self) -> list[float]:
        """The handful's distinct scores, rising."""
        return sorted({score for side in self.cases for score in side})

    @property
    def with_copies(self) -> Handful:
        positives, negatives = self.cases
        return positives, tuple(score for score in negatives for _ in range(self.copies))

    @property
    def scoring(self) -> Scoring:
        if self.view == "few":
            return Scoring(self.view, self.with_copies)
        bells = self.separation, self.positive_spread, self.negative_spread
        seed = self.seed if self.view == "sample" else 0
        return Scoring(self.view, None, bells, (self.positives, self.negatives), seed)

    @property
    def ranking(self) -> Ranking | IdealRanking:
        return ranked(self.scoring)

    @property
    def few(self) -> Ranking:
        """The handful's ranking, whichever view is shown."""
        return _ranked_by_hand(self.with_copies)

    @property
    def matrix(self) -> Matrix:
        return self.ranking.at(self.threshold)


@lru_cache(maxsize=128)
def ranked(scoring: Scoring) -> Ranking | IdealRanking:
    if scoring.handful:
        return _ranked_by_hand(scoring.handful)
    separation, positive_spread, negative_spread = scoring.bells
    ideal = IdealRanking(
        positive=Bell(0.5 + separation / 2, positive_spread),
        negative=Bell(0.5 - separation / 2, negative_spread),
        positives=scoring.sizes[0],
        negatives=scoring.sizes[1],
    )
    return ideal.sample(scoring.seed) if scoring.view == "sample" else ideal


@lru_cache(maxsize=128)
def _ranked_by_hand(handful: Handful) -> Ranking:
    positives, negatives = handful
    return Ranking([1] * len(positives) + [0] * len(negatives), positives + negatives)


@lru_cache(maxsize=256)
def best_thresholds(scoring: Scoring, miss_cost: float) -> dict[str, float]:
    ranking = ranked(scoring)
    found = {
        "f1": ranking.best_threshold(lambda m: m.f1),
        "macro_f1": ranking.best_threshold(lambda m: m.macro_f1),
        "youden_j": ranking.best_threshold(lambda m: m.youden_j),
        "cost": ranking.best_threshold(lambda m: -m.cost(miss_cost)),
    }
    top = top_of(scoring.handful)
    return {goal: _shortened(min(value, top), ranking) for goal, value in found.items()}


def top_of(handful: Handful | None) -> float:
    """The slider's upper end, at which nothing is flagged. Only a handful has a score of 1."""
    return ABOVE_ALL if handful and max(map(max, handful)) == 1 else 1.0


def _shortened(threshold: float, ranking: Ranking | IdealRanking) -> float:
    """As few decimals as leave every case on its side."""
    if isinstance(ranking, IdealRanking):
        return round(threshold, 4)
    shorter = (math.floor(threshold * 10**digits + 1e-9) / 10**digits for digits in range(3, 12))
    exact = ranking.at(threshold)
    return next((value for value in shorter if ranking.at(value) == exact), threshold)


def _step(state: ThresholdState, direction: str) -> ThresholdState:
    """Move the cut past the next score, so that the curves gain or lose one step."""
    cleared = sum(score < state.threshold for score in state.stops)
    return _clearing(state, cleared + pick({"lower": -1, "higher": 1}, direction))


def _cut(state: ThresholdState, place: str) -> ThresholdState:
    """A dragged cut goes to the nearest gap between two scores."""
    return _clearing(state, round(dragged_to(place)[0] * len(state.stops)))


def _clearing(state: ThresholdState, cleared: int) -> ThresholdState:
    """The state in which so many of the handful's distinct scores lie below the threshold."""
    thresholds = [*state.stops, top_of(state.cases)]
    return state.but(threshold=thresholds[min(max(cleared, 0), len(state.stops))])


# The settings whose controls are in the lab's fold, and their usual values.
FOLDED = {
    name: ThresholdState.model_fields[name].default
    for name in ("positive_spread", "negative_spread", "seed", "miss_cost")
}
ACTIONS: dict[str, Action[Any]] = NAMING | {
    "best": lambda s, goal: s.but(threshold=pick(best_thresholds(s.scoring, s.miss_cost), goal)),
    "point": lambda s, value: s.but(threshold=round(pointed_at(value)[0], 3)),
    "draw": lambda s, _: s.but(view="sample", seed=(s.seed + 1) % SEEDS),
    "handful": lambda s, name: s.but(handful=name, positive_scores=(), negative_scores=()),
    "step": _step,
    "cut": _cut,
    "usual": lambda s, name: s.but(**{name: pick(FOLDED, name)}),
}
