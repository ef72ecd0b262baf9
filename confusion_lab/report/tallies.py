"""Count and sort the cases once. Every report is derived from what this leaves."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.predictions.guessing.cases import Cases, Reading
from confusion_lab.predictions.guessing.scores import are_probabilities
from metrics import Comparison, MulticlassMatrix, Ranking, compare_roc_auc

LabelSource = Literal["column", "largest_score", "threshold", "default_threshold"]
TUNED = ("f1", "macro_f1", "youden_j")


@dataclass(frozen=True, eq=False)
class Model:
    """One column of scores for the positive class."""

    name: str
    ranking: Ranking
    lowest: float
    highest: float

    @property
    def gives_probabilities(self) -> bool:
        return self.lowest >= 0 and self.highest <= 1

    @cached_property
    def best_thresholds(self) -> dict[str, float]:
        """For F1, macro-F1 and Youden's J. Infinity means calling nothing positive."""
        if not (self.ranking.positives and self.ranking.negatives):
            return {}
        return {name: self._best(name) for name in TUNED}

    def _best(self, measure: str) -> float:
        return self.ranking.best_threshold(lambda matrices: getattr(matrices, measure))


@dataclass(frozen=True, eq=False)
class Tallies:
    """`models` are for two classes; with more, `class_rankings` takes each against the rest."""

    reading: Reading
    sizes: tuple[int, ...]
    labelled: MulticlassMatrix | None
    label_source: LabelSource | None
    models: tuple[Model, ...]
    class_rankings: dict[str, Ranking]
    comparison: Comparison | None


def gather(cases: Cases) -> Tallies:
    reading, classes = cases.reading, cases.reading.classes
    predicted: Integers | None = cases.predicted
    source: LabelSource | None = None if predicted is None else "column"
    scores = {column.name: s for column, s in zip(reading.scores, cases.scores, strict=True)}
    rankings = {}
    if reading.one_score_a_class:
        column_of = {column.owner: column.name for column in reading.scores}
        by_class = [scores[column_of[name]] for name in classes]
        if predicted is None and not _are_complements(by_class):
            predicted, source = _largest(by_class), "largest_score"
        scores = {column_of[classes[0]]: by_class[0]} if len(classes) == 2 else {}
        if reading.ranks_by_margin:
            with np.errstate(over="ignore"):
                scores = dict.fromkeys(scores, np.nan_to_num(by_class[0] - by_class[1]))
        if len(classes) > 2:
            rankings = {name: _rank(cases, at, by_class[at]) for at, name in enumerate(classes)}
    comparison = None
    if len(scores) == 2:  # before the rankings, so that the two do not share the memory's peak
        first, second = scores.values()
        comparison = compare_roc_auc(cases.truth == 0, first, second, counts=cases.counts)
    models = tuple(
        Model(name, _rank(cases, 0, values), float(values.min()), float(values.max()))
        for name, values in scores.items()
    )
    sizes = np.bincount(cases.truth, cases.counts, len(classes)).astype(np.int64)
    labelled = None if predicted is None else _matrix(cases, predicted)
    return Tallies(reading, tuple(sizes.tolist()), labelled, source, models, rankings, comparison)


def _rank(cases: Cases, place: int, scores: Floats) -> Ranking:
    return Ranking(cases.truth == place, scores, counts=cases.counts)


def _are_complements(scores: list[Floats]) -> bool:
    """For two probabilities that sum to 1, the larger is the one past the threshold ½."""
    if len(scores) != 2 or not all(map(are_probabilities, scores)):
        return False
    return bool(np.abs(scores[0] + scores[1] - 1).max() < 0.011)


def _largest(scores: list[Floats]) -> Integers:
    """A tie goes to the earlier class."""
    best, winner = scores[0].copy(), np.zeros(len(scores[0]), dtype=np.int16)
    for place, values in enumerate(scores[1:], 1):
        winner[values > best] = place
        np.maximum(best, values, out=best)
    return winner


def _matrix(cases: Cases, predicted: Integers) -> MulticlassMatrix:
    size = len(cases.reading.classes)
    cells = np.bincount(cases.truth.astype(np.int64) * size + predicted, cases.counts, size**2)
    return MulticlassMatrix(cells.reshape(size, size), cases.reading.classes)
