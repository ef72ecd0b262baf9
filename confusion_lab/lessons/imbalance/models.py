"""A model as this lesson sees it: two rates, which stay while the share of positives moves."""

from functools import lru_cache
from typing import Any, NamedTuple

from metrics import ExpectedMatrix
from metrics.crossing import Compared, Crossing, crossing

CASES = 10_000


class Model(NamedTuple):
    """One that `follows_share` guesses at the class rates, so its own rates do move."""

    recall: float
    specificity: float
    follows_share: bool = False

    def at(self, share: Any) -> ExpectedMatrix[Any]:
        """What to expect at one share of positives, or at an array of them."""
        recall, specificity = (share, 1 - share) if self.follows_share else self[:2]
        positives = CASES * share
        return ExpectedMatrix.from_rates(
            recall=recall, specificity=specificity, positives=positives, negatives=CASES - positives
        )


@lru_cache(maxsize=256)
def crossing_of(models: tuple[Model, ...], measure: Compared) -> Crossing:
    first, second = (model.at(0.5) for model in models)
    return crossing(first, second, measure)
