"""The report on one of a file's models: every number, worked out when it is first asked for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from confusion_lab.predictions import ModelColumns, Notice, Reading
from confusion_lab.report.analysis import estimates
from confusion_lab.report.analysis.baselines import blind
from confusion_lab.report.analysis.estimates import Estimate
from confusion_lab.report.analysis.measures import of_labels, of_rankings, read_measures
from confusion_lab.report.analysis.tallies import (
    LabelSource,
    ModelTally,
    RankedScores,
    Tallies,
    matrix_of,
)
from metrics import MulticlassMatrix
from metrics.binary import Counted

DEFAULT_THRESHOLD = 0.5
MOST_CLASS_ROWS = 30
MOST_CONFUSIONS = 10


@dataclass(frozen=True)
class ClassRow:
    """One class against the rest. Without labels it has no `cells`; without scores, no areas."""

    name: str
    size: int
    cells: Counted | None
    measures: dict[str, float]


@dataclass(frozen=True, eq=False)
class Report:
    """The results of the model at `place`. `measures` holds those that apply, NaN if undefined.

    `thresholds` has one entry a model, and None leaves a model its own labels or the default.
    `by` is the leaderboard's measure. `share` and `miss_cost` describe the model's real use.
    `powers` says by a model's place how far it favours rare classes, if it has been set to.
    """

    tallies: Tallies
    thresholds: tuple[float | None, ...]
    place: int = 0
    by: str | None = None
    share: float | None = None
    miss_cost: float | None = None
    powers: Mapping[int, float] = field(default_factory=dict)

    def at(self, threshold: float | None) -> "Report":
        """The report at another threshold, by binary search. None restores the file's labels."""
        thresholds = list(self.thresholds)
        thresholds[self.place] = threshold if self.scores else None
        return replace(self, thresholds=tuple(thresholds))

    @cached_property
    def others(self) -> tuple["Report", ...]:
        """The reports on the file's other models."""
        places = range(len(self.tallies.models))
        return tuple(replace(self, place=place) for place in places if place != self.place)

    @property
    def every_model(self) -> tuple["Report", ...]:
        """This report among the others, in the file's order."""
        return (*self.others[: self.place], self, *self.others[self.place :])

    @property
    def reading(self) -> Reading:
        return self.tallies.reading

    @property
    def classes(self) -> tuple[str, ...]:
        return self.reading.classes

    @property
    def positive(self) -> str | None:
        return self.reading.choices.positive

    @property
    def rows(self) -> int:
        """The cases judged, which with a count column are more than the file's rows."""
        return sum(self.tallies.class_cases)

    @property
    def is_weighted(self) -> bool:
        """Whether cells are sums of sample weights, and so need not be whole numbers."""
        return self.tallies.is_weighted

    @property
    def effective_rows(self) -> float:
        """How many cases of equal weight would say as much as these."""
        return self.tallies.total**2 / float(self.tallies.squares.sum())

    @property
    def has_true_negatives(self) -> bool:
        """A detector has none: nobody counts the places where it rightly saw nothing."""
        return self.reading.has_true_negatives

    @property
    def model(self) -> ModelTally:
        return self.tallies.models[self.place]

    @property
    def columns(self) -> ModelColumns:
        return self.model.columns

    @property
    def scores(self) -> RankedScores | None:
        """The scores of the positive class, of two."""
        return self.model.scores

    @property
    def label_source(self) -> LabelSource | None:
        """Where the predicted labels come from; None if there are none."""
        if self.thresholds[self.place] is not None:
            return "threshold"
        if self.power is not None:
            return "favoured"
        has_default = self.scores and self.scores.are_probabilities
        return self.model.labels_from or ("default_threshold" if has_default else None)

    @property
    def threshold(self) -> float | None:
        """The threshold behind the matrix, if one is."""
        is_default = self.label_source == "default_threshold"
        return DEFAULT_THRESHOLD if is_default else self.thresholds[self.place]

    @property
    def power(self) -> float | None:
        """The τ behind the matrix, if one is."""
        return self.powers.get(self.place) if self.model.favouring else None

    @cached_property
    def rule(self) -> tuple[float | None, float | None]:
        """All that the predicted labels depend on."""
        return self.threshold, self.power

    @cached_property
    def matrix(self) -> MulticlassMatrix | None:
        if self.model.favouring and self.power is not None:
            counts = self.model.favouring.cells(self.power)
            return matrix_of(counts, self.reading, is_weighted=self.is_weighted)
        scores, threshold = self.scores, self.threshold
        if scores is None or threshold is None:
            return self.model.labelled

        def count() -> MulticlassMatrix:
            cells = scores.ranking.at(threshold)
            rows = [[cells.tp, cells.fn], [cells.fp, cells.tn]]
            return matrix_of(rows, self.reading, is_weighted=self.is_weighted)

        return self.tallies.latest(("matrix", self.place), threshold, count)

    @cached_property
    def cells(self) -> Counted | None:
        """The positive class against the rest."""
        if self.matrix is None or self.positive is None:
            return None
        return self.matrix.one_vs_rest(self.positive)

    def cells_of(self, name: str) -> Counted | None:
        """Any class against the rest."""
        if name == self.positive or self.matrix is None:
            return self.cells
        return self.matrix.one_vs_rest(name)

    @cached_property
    def measures(self) -> dict[str, float]:
        return self.tallies.latest(("measures", self.place), self.rule, self._measure)

    def _measure(self) -> dict[str, float]:
        scores = [self.scores] if self.scores else self.model.class_scores.values()
        rankings = [each.ranking for each in scores]
        areas = self.tallies.latest(("mean areas", self.place), None, lambda: of_rankings(rankings))
        return of_labels(self.reading, self.matrix, self.cells) | areas

    @property
    def baselines(self) -> dict[str, float]:
        """The best that a blind guesser is expected to score on each of `measures`."""
        if not self.has_true_negatives:
            return {}
        every = self.tallies.latest("baselines", None, lambda: blind(self.tallies))
        return {name: every[name] for name in self.measures}

    @property
    def intervals(self) -> dict[str, Estimate]:
        """The 95% intervals that are defined."""
        return self.tallies.latest(("intervals", self.place), self.rule, self._estimate)

    def _estimate(self) -> dict[str, Estimate]:
        found = dict(self.scores.intervals) if self.scores else {}
        if self.cells and self.positive is not None:
            found |= self._of_class(self.cells, self.classes.index(self.positive))
        if self.matrix:
            found |= estimates.of_matrix(self.matrix, self.tallies.units)
            accuracy = estimates.of_accuracy(self.matrix, self.tallies.units)
            found |= {"accuracy": accuracy, "micro_f1": accuracy}
        return estimates.defined({name: found[name] for name in self.measures if name in found})

    def _of_class(self, cells: Counted, place: int) -> dict[str, Estimate]:
        unit = float(self.tallies.units[place])
        return estimates.of_class(cells, unit, self.tallies.unit_of_others(place))

    @property
    def per_class(self) -> tuple[ClassRow, ...]:
        """The real classes. No answer and a detector's background are none."""

        def rows() -> tuple[ClassRow, ...]:
            real = len(self.classes) - (1 if self.reading.no_class is not None else 0)
            return tuple(map(self._class_row, range(real)))

        return self.tallies.latest(("per_class", self.place), self.rule, rows)

    def _class_row(self, place: int) -> ClassRow:
        name = self.classes[place]
        cells = self.cells_of(name)
        scores = self.model.class_scores.get(name)
        measures = read_measures(cells, ("precision", "recall", "f1"))
        measures |= scores.areas if scores else {}
        return ClassRow(name, self.tallies.class_cases[place], cells, measures)

    def class_intervals(self, row: ClassRow) -> dict[str, Estimate]:
        """The 95% intervals that are defined for one class."""
        found = self._of_class(row.cells, self.classes.index(row.name)) if row.cells else {}
        if scores := self.model.class_scores.get(row.name):
            found |= scores.intervals
        return estimates.defined({name: found[name] for name in row.measures if name in found})

    @cached_property
    def listed_classes(self) -> tuple[ClassRow, ...]:
        """Every class, or of very many the weakest, weakest first."""
        if len(self.classes) <= MOST_CLASS_ROWS:
            return self.per_class
        scored = [row for row in self.per_class if not math.isnan(row.measures["f1"])]
        return tuple(sorted(scored, key=lambda row: row.measures["f1"])[:MOST_CLASS_ROWS])

    @cached_property
    def confusions(self) -> list[tuple[int, int, float]]:
        """The most frequent errors: the true class's place, the predicted one's, and the cases."""
        if self.matrix is None:
            return []
        errors = self.matrix.counts.copy()
        errors.flat[:: len(errors) + 1] = 0
        order = (-errors).argsort(None, "stable")[:MOST_CONFUSIONS].tolist()
        worst = [divmod(at, len(errors)) for at in order]
        return [(y, p, errors[y, p].item()) for y, p in worst if errors[y, p]]

    @property
    def best_thresholds(self) -> dict[str, tuple[float, float]]:
        """For F1, macro-F1 and Youden's J: the best threshold, and the value reached there."""
        if self.scores is None:
            return {}
        at = self.scores.ranking.at
        return {n: (best, getattr(at(best), n)) for n, best in self.scores.best_thresholds.items()}

    @property
    def held_out(self) -> dict[str, float]:
        """Each goal's value when every case is judged at a threshold chosen without it."""
        found = self.scores.held_out if self.scores else {}
        return {name: float(getattr(cells, name)) for name, cells in found.items()}

    @property
    def warnings(self) -> tuple[Notice, ...]:
        of_models = [notice for report in self.every_model if (notice := report._of_threshold())]
        return (*self.reading.warnings, *of_models)

    def _of_threshold(self) -> Notice | None:
        if (scores := self.scores) is None:
            return None
        span = {"column": scores.column, "low": scores.lowest, "high": scores.highest}
        given = self.reading.choices.threshold
        if given is not None and self.thresholds[self.place] is None and self.others:
            return Notice("report.warning.other_scale", span | {"threshold": given}, "threshold")
        if self.matrix is None:
            return Notice("reading.warning.no_threshold", span, "threshold")
        if scores.are_probabilities and not 0 <= (self.threshold or 0) <= 1:
            return Notice("reading.warning.threshold_outside", span, "threshold")
        return None
