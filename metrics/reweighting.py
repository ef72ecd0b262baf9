"""What a model would do if positives were more or less common than among its test cases."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from metrics._arithmetic import Floats, Number
from metrics.binary import Cells, ExpectedMatrix
from metrics.ranking import Objective, Ranking, best_of


def reweighted(cells: Cells[Number], positives: float, negatives: float) -> ExpectedMatrix[Number]:
    """The counts to expect of classes of these sizes, at the same recall and specificity."""
    return ExpectedMatrix(
        tp=cells.tp / cells.positives * positives,
        fn=cells.fn / cells.positives * positives,
        fp=cells.fp / cells.negatives * negatives,
        tn=cells.tn / cells.negatives * negatives,
    )


@dataclass(frozen=True, eq=False)
class ReweightedRanking:
    """A ranking with cases of both classes, as if the classes had these sizes.

    >>> rare = ReweightedRanking(Ranking([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]), 10, 90)
    >>> rare.at(0.4).precision, rare.best_threshold(lambda m: m.f1)
    (0.1, 0.8)
    """

    ranking: Ranking
    positives: float
    negatives: float

    def at(self, threshold: float) -> ExpectedMatrix[float]:
        return reweighted(self.ranking.at(threshold), self.positives, self.negatives)

    def sweep(self, thresholds: ArrayLike) -> ExpectedMatrix[Floats]:
        return reweighted(self.ranking.sweep(thresholds), self.positives, self.negatives)

    def scaled(self, cells: Cells[Number]) -> ExpectedMatrix[Number]:
        """Counts of some of the ranking's cases, each standing for as many as it does here."""
        positive = self.positives / self.ranking.positives
        negative = self.negatives / self.ranking.negatives
        return ExpectedMatrix(
            tp=cells.tp * positive,
            fn=cells.fn * positive,
            fp=cells.fp * negative,
            tn=cells.tn * negative,
        )

    def in_use(self, objective: Objective) -> Objective:
        """The objective for counts of the ranking's own cases."""
        return lambda matrices: objective(self.scaled(matrices))

    @property
    def thresholds(self) -> Floats:
        return self.ranking.thresholds

    @property
    def roc_auc(self) -> float:
        """The ROC curve does not depend on the sizes of the classes."""
        return self.ranking.roc_auc

    @cached_property
    def average_precision(self) -> float:
        matrices = self._at_positives[1]
        found = np.diff(matrices.recall[:-1], prepend=0)
        return float(np.sum(found * matrices.precision[:-1]))

    def best_threshold(self, objective: Objective) -> float:
        """As `Ranking.best_threshold`, on the reweighted counts."""
        candidates, matrices = self._at_positives
        return best_of(candidates, objective(matrices))

    @cached_property
    def _at_positives(self) -> tuple[Floats, ExpectedMatrix[Floats]]:
        """The positives' scores, falling, and then infinity; and the matrix at each."""
        candidates = np.append(self.ranking.positive_scores[::-1], np.inf)
        return candidates, self.sweep(candidates)
