"""The usual remedies for imbalance: four ways to make a positive count `weight` times."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from metrics._arithmetic import Floats
from metrics.binary import ConfusionMatrix
from metrics.clouds import Sample
from metrics.logistic import Logistic, fit_logistic, log_odds, probability
from metrics.neighbours import nearest_others
from metrics.ranking import Ranking

Remedy = Literal["none", "weights", "oversample", "undersample", "smote"]
SMOTE_NEIGHBOURS = 5
MOST_SYNTHETIC = 1_000


@dataclass(frozen=True)
class TrainingSet:
    """A sample, how many times each of its points counts, and the positives made up for it."""

    sample: Sample
    positive_counts: Floats
    negative_counts: Floats
    synthetic: Floats
    synthetic_count: float = 1

    @classmethod
    def plain(cls, sample: Sample) -> Self:
        """Every point counts once."""
        once = np.ones(len(sample.positives)), np.ones(len(sample.negatives))
        return cls(sample, *once, synthetic=np.empty((0, 2)))

    @property
    def sizes(self) -> tuple[float, float]:
        """How many positives and negatives the model is shown, in effect."""
        made_up = len(self.synthetic) * self.synthetic_count
        return float(self.positive_counts.sum() + made_up), float(self.negative_counts.sum())

    def fit(self) -> Logistic:
        """Train a logistic regression."""
        points = np.vstack([self.synthetic, self.sample.positives, self.sample.negatives])
        made_up = np.full(len(self.synthetic), self.synthetic_count)
        counts = np.concatenate([made_up, self.positive_counts, self.negative_counts])
        truth = np.arange(len(points)) < len(points) - len(self.sample.negatives)
        return fit_logistic(points[counts > 0], truth[counts > 0], counts[counts > 0])


def remedied(sample: Sample, remedy: Remedy, weight: float, seed: int) -> TrainingSet:
    """The training set after a remedy. The weight that balances it is negatives / positives."""
    if not 1 <= weight < np.inf:
        raise ValueError(f"weight must be 1 or more, not {weight}")
    plain, random = TrainingSet.plain(sample), np.random.default_rng([seed, 2])
    positives, negatives = len(sample.positives), len(sample.negatives)
    extra = round((weight - 1) * positives)
    match remedy:
        case "none":
            return plain
        case "weights":
            return replace(plain, positive_counts=plain.positive_counts * weight)
        case "oversample":
            copies = random.multinomial(extra, np.full(positives, 1 / positives))
            return replace(plain, positive_counts=plain.positive_counts + copies)
        case "undersample":
            kept = random.random(negatives).argsort().argsort() < max(round(negatives / weight), 1)
            return replace(plain, negative_counts=kept * 1.0)
        case "smote":
            # Past the limit each made-up point stands for several, so the cost stays bounded.
            points = smote(sample.positives, min(extra, MOST_SYNTHETIC), random)
            return replace(plain, synthetic=points, synthetic_count=max(extra / MOST_SYNTHETIC, 1))


def smote(points: Floats, wanted: int, random: np.random.Generator) -> Floats:
    """New points, each somewhere between a point and one of its nearest neighbours.

    A lone point has no neighbour, so it is copied.
    """
    if wanted == 0 or len(points) == 1:
        return np.repeat(points[:1], wanted, axis=0)
    neighbours = nearest_others(points, min(SMOTE_NEIGHBOURS, len(points) - 1))
    which, toward, how_far = random.random((wanted, 3)).T
    starts = (which * len(points)).astype(int)
    ends = neighbours[starts, (toward * neighbours.shape[1]).astype(int)]
    return np.asarray(points[starts] + how_far[:, None] * (points[ends] - points[starts]))


def matrix_on(sample: Sample, model: Logistic, threshold: float = 0.5) -> ConfusionMatrix:
    """The model's counts on these very points."""
    tp, fp = (
        int((model.log_odds(points) >= log_odds(threshold)).sum())
        for points in (sample.positives, sample.negatives)
    )
    return ConfusionMatrix(
        tp=tp, fn=len(sample.positives) - tp, fp=fp, tn=len(sample.negatives) - fp
    )


def tuned_threshold(model: Logistic, sample: Sample) -> float:
    """The threshold with the best F1 on the sample, halfway to the next case below it."""
    said = model.log_odds(np.vstack([sample.positives, sample.negatives]))
    best = Ranking(np.arange(len(said)) < len(sample.positives), said).best_threshold(
        lambda matrix: matrix.f1
    )
    below = said[said < best]
    return float(probability((best + below.max()) / 2)) if len(below) else 0.0
