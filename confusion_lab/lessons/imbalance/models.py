"""A model as this lesson sees it: two rates, which stay while the share of positives moves."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confusion_lab.lessons.shared.rivals import COMMONEST, RAREST
from metrics import ExpectedMatrix
from metrics.crossing import Compared, Crossing, crossing

CASES = 10_000
# Where the curves are drawn. They bend most near the ends, which the stretched axis spreads out.
PLAIN_SHARES = 0.5 - (0.5 - RAREST) * np.cos(np.linspace(0, np.pi, 37))
STRETCHED_SHARES = 1 / (1 + (COMMONEST / RAREST) ** np.linspace(1, -1, 61))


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


class Sweep(NamedTuple):
    """One measure of a model along the chart, and at the shares of the table."""

    curve: NDArray[np.floating]
    column: list[float]


def drawn_shares(is_stretched: bool) -> NDArray[np.floating]:
    return STRETCHED_SHARES if is_stretched else PLAIN_SHARES


@lru_cache(maxsize=64)
def sweeps(
    model: Model, measures: tuple[str, ...], shares: tuple[float, ...], is_stretched: bool
) -> list[Sweep]:
    """One pass serves the chart and the table, which keeps a drag cheap."""
    matrices = model.at(np.concatenate([shares, drawn_shares(is_stretched)]))
    values = [getattr(matrices, measure) for measure in measures]
    return [Sweep(each[len(shares) :], each[: len(shares)].tolist()) for each in values]


@lru_cache(maxsize=256)
def crossing_of(models: tuple[Model, ...], measure: Compared) -> Crossing:
    first, second = (model.at(0.5) for model in models)
    return crossing(first, second, measure)
