"""What a best threshold is worth on cases that did not choose it.

The cases are dealt into folds, and each fold is judged at the threshold that is best on the
others. They are dealt from the ranking's counts, so the order of the rows plays no part.
"""

import numpy as np

from metrics._arithmetic import Floats, Integers, ratio, zero_if_undefined
from metrics.binary import ExpectedMatrix
from metrics.ranking import Objective, Ranking, best_of

FOLDS = 10
MOST_CANDIDATES = 1000
_MOST_DEALT_EVENLY = 10**9  # NumPy's limit for drawing without replacement.


class Folds:
    """A ranking's cases in seeded folds, each with its share of both classes.

    >>> folds = Folds(Ranking([0, 0, 1, 1], [0.1, 0.2, 0.8, 0.9]))
    >>> folds.held_out(lambda m: m.f1).recall  # without it, the threshold lies above 0.8
    0.5
    """

    def __init__(self, ranking: Ranking, seed: int = 0) -> None:
        random = np.random.default_rng(seed)
        edges = np.concatenate([[-np.inf], _candidates(ranking), [np.inf]])
        sides = zip(ranking.between(edges), ranking.cases_between(edges), strict=True)
        positives, negatives = (dealt(*side, random) for side in sides)
        (tp, fn), (fp, tn) = _either_side(positives), _either_side(negatives)
        # Each cell has a row for each fold, and a column for each threshold, the highest first.
        self._own = {"tp": tp, "fn": fn, "fp": fp, "tn": tn}
        self._others = ExpectedMatrix(**{n: c.sum(axis=0) - c for n, c in self._own.items()})
        # A threshold is the score of a positive, which must come from another fold.
        self._is_offered = np.ones(tp.shape, dtype=bool)
        self._is_offered[:, 1:] = (positives.sum(axis=0) > positives)[:, :0:-1]

    def held_out(self, objective: Objective) -> ExpectedMatrix[float]:
        """The counts when each case is judged at the threshold that is best without its fold."""
        values = np.where(self._is_offered, zero_if_undefined(objective(self._others)), np.nan)
        places = np.roll(np.arange(values.shape[1]), -1)  # In a tie, flagging nothing comes last.
        chosen = [int(best_of(places * 1.0, row[places])) for row in values]
        cells = {n: float(c[np.arange(FOLDS), chosen].sum()) for n, c in self._own.items()}
        return ExpectedMatrix(**cells)


def _candidates(ranking: Ranking) -> Floats:
    """The positives' scores, rising. Of very many, a choice that is densest at both ends."""
    scores = ranking.positive_scores
    if len(scores) <= MOST_CANDIDATES:
        return scores
    angles = np.linspace(0, np.pi / 2, MOST_CANDIDATES)
    return np.unique(scores[np.rint(np.sin(angles) ** 2 * (len(scores) - 1)).astype(int)])


def dealt(weights: Floats, cases: Integers, random: np.random.Generator) -> Floats:
    """How much of each band of scores falls to each fold."""
    left, folds = cases.copy(), []
    for to_fill in range(FOLDS, 0, -1):
        total = int(left.sum())
        if total < _MOST_DEALT_EVENLY:
            folds.append(random.multivariate_hypergeometric(left, total // to_fill))
        else:
            folds.append(random.binomial(left, 1 / to_fill))
        left -= folds[-1]
    return np.array(folds) * zero_if_undefined(ratio(weights * 1.0, cases * 1.0))


def _either_side(bands: Floats) -> tuple[Floats, Floats]:
    """What lies at or above each threshold, and what lies below, from infinity down."""
    running = np.cumsum(bands[:, ::-1], axis=1)
    above = np.column_stack([np.zeros(FOLDS), running[:, :-1]])
    return above, running[:, -1:] - above
