"""The state of the lesson on remedies, and the models that it trains."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from confusion_lab.lessons.shared.fields import SEEDS, Seed, Share
from confusion_lab.lessons.shared.shares import set_percent
from confusion_lab.lessons.shared.two_classes import NAMING, Named
from confusion_lab.live.page import Action
from metrics import ExpectedMatrix
from metrics.clouds import Clouds, Performance
from metrics.logistic import Logistic
from metrics.remedies import Remedy, TrainingSet, remedied, tuned_threshold

TRAINING_CASES = 1_000  # Every one is drawn, and two models are fitted to them, within a frame.
MOST_WEIGHT = 1_000
Weight = Annotated[float, Field(ge=1, le=MOST_WEIGHT)]


class Trained(NamedTuple):
    """The remedy's model and its rival, the plain one. Endless data have no training set."""

    model: Logistic
    plain: Logistic
    tuned_threshold: float
    training: TrainingSet | None


class RemediesState(Named):
    """Without a `weight`, a remedy balances the classes."""

    share: Annotated[float, Field(ge=0.001, le=0.5)] = 0.02
    separation: Annotated[float, Field(ge=0, le=10)] = 2.0
    remedy: Remedy = "none"
    weight: Weight | None = None
    threshold: Share = 0.5
    test: Literal["real", "balanced"] = "real"
    view: Literal["sample", "ideal"] = "sample"
    seed: Seed = 3

    @property
    def clouds(self) -> Clouds:
        return Clouds(share=self.share, separation=self.separation)

    @property
    def times(self) -> float:
        """How many times a positive counts."""
        if self.remedy == "none":
            return 1.0
        share = self.share
        if self.view == "sample":
            share = self.clouds.positives_among(TRAINING_CASES) / TRAINING_CASES
        return self.weight or round((1 - share) / share, 9)

    @property
    def trained(self) -> Trained:
        seed = self.seed if self.view == "sample" else None
        return _train(self.clouds, self.remedy, self.times, seed)

    @property
    def performance(self) -> Performance:
        return self.tested(self.trained.model)

    @property
    def matrix(self) -> ExpectedMatrix[float]:
        return self.performance.at(self.threshold)

    @property
    def rival(self) -> ExpectedMatrix[float]:
        """The plain model at the threshold that had the best F1 on its training data."""
        return self.tested(self.trained.plain).at(self.trained.tuned_threshold)

    def tested(self, model: Logistic) -> Performance:
        """A balanced test set keeps all of its positives, and only as many negatives."""
        real = Performance(model, self.clouds)
        if self.test == "real":
            return real
        return Performance(model, replace(self.clouds, share=0.5), 2 * self.share * real.cases)


@lru_cache(maxsize=64)
def _train(clouds: Clouds, remedy: Remedy, weight: float, seed: int | None) -> Trained:
    if seed is None:
        models = clouds.ideal_model(weight), clouds.ideal_model()
        return Trained(*models, clouds.best_f1_threshold, None)
    sample = clouds.sample(TRAINING_CASES, seed)
    training, plain = remedied(sample, remedy, weight, seed), TrainingSet.plain(sample).fit()
    model = plain if remedy == "none" else training.fit()
    return Trained(model, plain, tuned_threshold(plain, sample), training)


def _weigh(state: RemediesState, weight: str) -> RemediesState:
    """A weight means nothing without a remedy, so setting one picks class weights."""
    remedy = "weights" if state.remedy == "none" else state.remedy
    return state.but(remedy=remedy, weight=weight or None)


def _choose(state: RemediesState, remedy: str) -> RemediesState:
    """A remedy starts as it is usually used: it balances the classes, and cuts at 0.5."""
    return state.but(remedy=remedy, weight=None, threshold=0.5)


ACTIONS: dict[str, Action[RemediesState]] = NAMING | {
    "percent": set_percent,
    "remedy": _choose,
    "weight": _weigh,
    "resample": lambda state, _: state.but(view="sample", seed=(state.seed + 1) % SEEDS),
}
