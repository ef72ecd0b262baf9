"""Count and sort the cases once. Every report is derived from what this leaves."""

import math
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from decimal import ROUND_FLOOR, Context
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from confusion_lab.predictions import Cases, ModelColumns, ModelOutput, Reading
from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.report import estimates
from confusion_lab.report.estimates import Estimate
from metrics import (
    Baselines,
    MulticlassMatrix,
    Ranking,
    blind_baselines,
    brier_score,
    reliability_curve,
)
from metrics.probabilities import Reliability

LabelSource = Literal["column", "largest_score", "threshold", "default_threshold"]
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
class Scores:
    """A model's scores for one class. Only probabilities have a `calibration`."""

    column: str
    ranking: Ranking
    lowest: float
    highest: float
    calibration: Calibration | None
    _shortest: dict[float, float] = field(default_factory=dict, init=False)

    @property
    def are_probabilities(self) -> bool:
        return self.calibration is not None

    @cached_property
    def blind(self) -> Baselines:
        return blind_baselines(self.ranking.positives, self.ranking.negatives)

    @cached_property
    def best_thresholds(self) -> dict[str, float]:
        """For F1, macro-F1 and Youden's J. Infinity means calling nothing positive."""
        if not (self.ranking.positives and self.ranking.negatives):
            return {}
        return {name: self.ranking.best_threshold(attrgetter(name)) for name in TUNED}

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
    """Of two classes, `scores` are the positive one's. Of more, each has its `class_scores`."""

    columns: ModelColumns
    labelled: MulticlassMatrix | None
    labels_from: LabelSource | None
    scores: Scores | None
    class_scores: dict[str, Scores]

    @property
    def name(self) -> str:
        return self.columns.name

    @cached_property
    def resampled(self) -> dict[str, Estimate]:
        """The bootstrap of the model's own labels, which is slow with many classes."""
        return estimates.resampled(self.labelled) if self.labelled else {}


@dataclass(frozen=True, eq=False)
class Tallies:
    """The `cases` are kept only for several models, which are compared case by case."""

    reading: Reading
    sizes: tuple[int, ...]
    models: tuple[ModelTally, ...]
    cases: Cases | None
    _latest: dict[Hashable, tuple[Hashable, Any]] = field(default_factory=dict, init=False)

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
    sizes = np.bincount(cases.truth, cases.counts, len(cases.reading.classes)).astype(np.int64)
    with ThreadPoolExecutor(SORTING_THREADS) as threads:
        models = tuple(threads.map(partial(_tally, cases), cases.models))
    return Tallies(cases.reading, tuple(sizes.tolist()), models, cases if models[1:] else None)


def _tally(cases: Cases, output: ModelOutput) -> ModelTally:
    columns, classes = output.columns.scores, cases.reading.classes
    labelled = None if output.predicted is None else _matrix(cases, output.predicted)
    scores = None if output.score is None else _scores(cases, 0, columns[0].name, output.score)
    class_scores = {
        classes[place]: _scores(cases, place, columns[place].name, values)
        for place, values in enumerate(output.class_scores)
    }
    return ModelTally(output.columns, labelled, output.labels_from, scores, class_scores)


def _scores(cases: Cases, place: int, column: str, values: Floats) -> Scores:
    truth, counts = cases.truth == place, cases.counts
    lowest, highest, calibration = float(values.min()), float(values.max()), None
    if lowest >= 0 and highest <= 1:
        calibration = Calibration(
            brier_score(truth, values, counts=counts),
            reliability_curve(truth, values, counts=counts),
        )
    return Scores(column, Ranking(truth, values, counts=counts), lowest, highest, calibration)


def _matrix(cases: Cases, predicted: Integers) -> MulticlassMatrix:
    size = len(cases.reading.classes)
    cells = np.bincount(cases.truth.astype(np.int64) * size + predicted, cases.counts, size**2)
    return MulticlassMatrix(cells.reshape(size, size), cases.reading.classes)
