"""Count and sort the cases once. Every report is derived from what this leaves."""

import math
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from decimal import ROUND_FLOOR, Context
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from confusion_lab.predictions import Cases, ModelColumns, ModelOutput, Reading
from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.report.analysis.estimates import Estimate, of_ranking
from confusion_lab.report.analysis.group_tallies import GroupTally, ranking_of, tally_groups
from confusion_lab.report.analysis.measures import OF_SCORES, read_measures
from metrics import Baselines, ExpectedMatrix, MulticlassMatrix, Ranking, blind_baselines
from metrics.favouring import Favouring
from metrics.held_out import Folds
from metrics.probabilities import Reliability, calibration_of
from metrics.weighted import WeightedMatrix, Weights

LabelSource = Literal["column", "largest_score", "threshold", "default_threshold", "favoured"]
Result = TypeVar("Result")
TUNED = ("f1", "macro_f1", "youden_j")
SORTING_THREADS = 2  # NumPy sorts without the GIL, but each thread needs its own working memory


class Calibration(NamedTuple):
    brier_score: float
    curve: Reliability

    @property
    def mean_probability(self) -> float:
        return float(np.average(self.curve.predicted, weights=self.curve.cases))


@dataclass(frozen=True, eq=False)
class RankedScores:
    """A model's scores for one class. Only probabilities have a `calibration`."""

    column: str
    ranking: Ranking
    lowest: float
    highest: float
    _shortest: dict[float, float] = field(default_factory=dict, init=False)

    @property
    def are_probabilities(self) -> bool:
        return self.lowest >= 0 and self.highest <= 1

    @cached_property
    def areas(self) -> dict[str, float]:
        return read_measures(self.ranking, OF_SCORES)

    @cached_property
    def intervals(self) -> dict[str, Estimate]:
        return of_ranking(self.ranking)

    @cached_property
    def calibration(self) -> Calibration | None:
        return Calibration(*calibration_of(self.ranking)) if self.are_probabilities else None

    @cached_property
    def blind(self) -> Baselines:
        return blind_baselines(self.ranking.positives, self.ranking.negatives)

    @cached_property
    def best_thresholds(self) -> dict[str, float]:
        """For F1, macro-F1 and Youden's J. Infinity means calling nothing positive."""
        if not (self.ranking.positives and self.ranking.negatives):
            return {}
        return {name: self.ranking.best_threshold(attrgetter(name)) for name in TUNED}

    @cached_property
    def folds(self) -> Folds:
        return Folds(self.ranking)

    @cached_property
    def held_out(self) -> dict[str, ExpectedMatrix[float]]:
        """For each goal, the counts when every case is judged at a threshold chosen without it."""
        return {name: self.folds.held_out(attrgetter(name)) for name in self.best_thresholds}

    def shortest(self, threshold: float) -> float:
        """The threshold in as few digits, from three up, as still give the same matrix."""
        if math.isinf(threshold):
            return threshold
        if threshold not in self._shortest:
            self._shortest[threshold] = self._cut(threshold)
        return self._shortest[threshold]

    def _cut(self, threshold: float) -> float:
        cells = self.ranking.at(threshold)
        floors = (Context(digits, ROUND_FLOOR) for digits in range(3, 17))
        shorter = (float(floor.create_decimal(repr(threshold))) for floor in floors)
        same = (t for t in shorter if math.isfinite(t) and self.ranking.at(t) == cells)
        return next(same, threshold)


@dataclass(frozen=True, eq=False)
class ModelTally:
    """Of two classes, `scores` are the positive one's. Of more, each has its `class_scores`.

    Only a model with a probability for every class, of more than two, has `favouring`.
    """

    columns: ModelColumns
    labelled: MulticlassMatrix | None
    labels_from: LabelSource | None
    scores: RankedScores | None
    class_scores: dict[str, RankedScores]
    favouring: Favouring | None
    groups: tuple[GroupTally, ...]

    @property
    def name(self) -> str:
        return self.columns.name


@dataclass(frozen=True, eq=False)
class Tallies:
    """Each class has its number of cases, their weight in `sizes`, and what one effective case
    weighs in `units`. The `cases` are kept only to compare several models case by case, or to
    count each group anew as rare classes are favoured.
    """

    reading: Reading
    class_cases: tuple[int, ...]
    sizes: tuple[float, ...]
    units: Floats
    is_weighted: bool
    models: tuple[ModelTally, ...]
    cases: Cases | None
    _latest: dict[Hashable, tuple[Hashable, Any]] = field(default_factory=dict, init=False)

    @property
    def kept_cases(self) -> Cases:
        assert self.cases is not None
        return self.cases

    @cached_property
    def total(self) -> float:
        return sum(self.sizes)

    @cached_property
    def squares(self) -> Floats:
        """Each class's sum of squared weights."""
        return self.units * self.sizes

    def unit_of_others(self, place: int) -> float:
        """What one effective case weighs among the cases of all the other classes."""
        others = self.total - self.sizes[place]
        if not (self.is_weighted and others):
            return float(self.units[place])
        return float(np.delete(self.squares, place).sum() / others)

    def effective_sizes(self, place: int) -> tuple[float, float]:
        """The effective numbers of cases in a class and outside it."""
        size = self.sizes[place]
        return size / float(self.units[place]), (self.total - size) / self.unit_of_others(place)

    def latest(self, topic: Hashable, inputs: Hashable, work: Callable[[], Result]) -> Result:
        """The result of `work`, done again only when a topic's inputs change.

        A cache of the module would keep a visitor's data after the report is gone.
        """
        kept = self._latest.get(topic)
        if kept is None or kept[0] != inputs:
            kept = self._latest[topic] = inputs, work()
        result: Result = kept[1]
        return result


def gather(cases: Cases) -> Tallies:
    classes, truth = len(cases.reading.classes), cases.truth
    units: Floats
    if cases.weights is None:
        weights, units = None, np.ones(classes)
        sizes = class_cases = np.bincount(truth, cases.counts, classes).astype(np.int64)
    else:
        weights = Weights.of(cases.weights)
        cases, units = replace(cases, weights=weights.own), weights.units(truth, classes)
        sizes = np.bincount(truth, weights.own, classes)
        class_cases = np.bincount(truth[weights.own > 0], minlength=classes)
    with ThreadPoolExecutor(SORTING_THREADS) as threads:
        models = tuple(threads.map(partial(_tally, cases, weights), cases.models))
    return Tallies(
        reading=cases.reading,
        class_cases=tuple(class_cases.tolist()),
        sizes=tuple(sizes.tolist()),
        units=units,
        is_weighted=weights is not None,
        models=models,
        cases=cases if len(models) > 1 or (models[0].favouring and models[0].groups) else None,
    )


def row_amounts(cases: Cases) -> Integers | Floats | None:
    """What each row adds to its cell: its weight, or its count, or with None just 1."""
    return cases.counts if cases.weights is None else cases.weights


def matrix_of(cells: ArrayLike, reading: Reading, *, is_weighted: bool) -> MulticlassMatrix:
    kind = WeightedMatrix if is_weighted else MulticlassMatrix
    return kind(cells, reading.classes, has_no_class=reading.no_class is not None)


def _tally(cases: Cases, weights: Weights | None, output: ModelOutput) -> ModelTally:
    def scores_of(place: int, values: Floats) -> RankedScores:
        ranking = ranking_of(cases.truth == place, values, cases.counts, weights)
        column = output.columns.scores[place].name
        return RankedScores(column, ranking, float(values.min()), float(values.max()))

    labelled = None if output.predicted is None else _matrix(cases, output.predicted)
    scores = None if output.score is None else scores_of(0, output.score)
    class_scores = {
        cases.reading.classes[place]: scores_of(place, values)
        for place, values in enumerate(output.class_scores)
    }
    favouring = None
    has_every_class = len(class_scores) == len(cases.reading.classes)
    if has_every_class and all(each.are_probabilities for each in class_scores.values()):
        columns = output.class_scores
        favouring = Favouring(cases.truth, columns, output.predicted, cases.counts, weights)
    groups = tuple(tally_groups(cases, weights, output))
    return ModelTally(
        output.columns, labelled, output.labels_from, scores, class_scores, favouring, groups
    )


def _matrix(cases: Cases, predicted: Integers) -> MulticlassMatrix:
    size = len(cases.reading.classes)
    places = cases.truth.astype(np.int64) * size + predicted
    cells = np.bincount(places, row_amounts(cases), size**2).reshape(size, size)
    return matrix_of(cells, cases.reading, is_weighted=cases.weights is not None)
