"""The report: every number, each worked out when it is first asked for."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from confusion_lab.predictions.choices import Progress, quietly
from confusion_lab.predictions.guessing.cases import Cases, Reading
from confusion_lab.predictions.notices import Notice, warning
from confusion_lab.report import estimates
from confusion_lab.report.estimates import Estimate
from confusion_lab.report.tallies import LabelSource, Model, Tallies, gather
from metrics import Comparison, ConfusionMatrix, MulticlassMatrix, Ranking, blind_baselines

OF_POSITIVE = ("precision", "recall", "specificity", "npv", "f1", "dice")
OF_MATRIX = ("accuracy", "balanced_accuracy", "macro_f1", "micro_f1", "weighted_f1", "mcc", "kappa")
OF_SCORES = ("roc_auc", "average_precision")
REPEATS = ("dice", "micro_f1")  # the same as F1 and accuracy
DEFAULT_THRESHOLD = 0.5
MOST_CLASS_ROWS = 30
MOST_CONFUSIONS = 10


@dataclass(frozen=True)
class ClassRow:
    """One class against the rest. Without labels it has no `cells`; without scores, no areas."""

    name: str
    size: int
    cells: ConfusionMatrix | None
    measures: dict[str, float]
    intervals: dict[str, Estimate]


@dataclass(frozen=True, eq=False)
class Report:
    """One model's results. `measures` holds only those that apply, with NaN for undefined."""

    tallies: Tallies
    chosen_threshold: float | None = None
    model_place: int = 0

    def at(self, threshold: float | None) -> "Report":
        """The report at another threshold, by binary search. None restores the file's labels."""
        return replace(self, chosen_threshold=threshold if self.tallies.models else None)

    @cached_property
    def rival(self) -> "Report | None":
        """The second of two competing models, by the same rule for the threshold."""
        has_rival = len(self.tallies.models) == 2 and self.model_place == 0
        return replace(self, model_place=1) if has_rival else None

    @cached_property
    def side_by_side(self) -> tuple["Report", ...]:
        """Two competing models, judged by their scores alone: a label column fits only one."""
        if self.rival is None:
            return ()
        scored = replace(self.tallies, labelled=None, label_source=None)
        return (
            self if self.tallies.labelled is None else replace(self, tallies=scored),
            self.rival,
        )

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
        return sum(self.tallies.sizes)

    @property
    def model(self) -> Model | None:
        return self.tallies.models[self.model_place] if self.tallies.models else None

    @property
    def comparison(self) -> Comparison | None:
        return self.tallies.comparison

    @property
    def label_source(self) -> LabelSource | None:
        """Where the predicted labels come from; None if there are none."""
        if self.chosen_threshold is not None:
            return "threshold"
        if self.tallies.label_source and self.model_place == 0:
            return self.tallies.label_source
        return "default_threshold" if self.model and self.model.gives_probabilities else None

    @property
    def threshold(self) -> float | None:
        """The threshold behind the matrix, if one is."""
        is_default = self.label_source == "default_threshold"
        return DEFAULT_THRESHOLD if is_default else self.chosen_threshold

    @cached_property
    def matrix(self) -> MulticlassMatrix | None:
        if self.model is None or self.threshold is None:
            return self.tallies.labelled if self.label_source else None
        cells = self.model.ranking.at(self.threshold)
        return MulticlassMatrix([[cells.tp, cells.fn], [cells.fp, cells.tn]], self.classes)

    @cached_property
    def cells(self) -> ConfusionMatrix | None:
        """The positive class against the rest."""
        if self.matrix is None or self.positive is None:
            return None
        return self.matrix.one_vs_rest(self.positive)

    @cached_property
    def measures(self) -> dict[str, float]:
        found = _read(self.matrix, OF_MATRIX) | _read(self.cells, OF_POSITIVE)
        if self.model:
            return found | _read(self.model.ranking, OF_SCORES)
        if rankings := self.tallies.class_rankings.values():
            for name in OF_SCORES:
                areas = [area for r in rankings if not math.isnan(area := getattr(r, name))]
                found[name] = fmean(areas) if areas else math.nan
        return found

    @cached_property
    def baselines(self) -> dict[str, float]:
        """The best that a blind guesser is expected to score on each of `measures`."""
        first = self.classes.index(self.positive) if self.positive else 0
        sizes = self.tallies.sizes
        blind = blind_baselines(sizes[first], *sizes[:first], *sizes[first + 1 :])
        return {name: getattr(blind, "f1" if name == "dice" else name) for name in self.measures}

    @cached_property
    def quick_intervals(self) -> dict[str, Estimate]:
        """The intervals that have a formula: cheap enough for every frame of a drag."""
        found = estimates.of_accuracy(self.matrix) if self.matrix else {}
        found |= estimates.of_class(self.cells) if self.cells else {}
        found |= estimates.of_ranking(self.model.ranking) if self.model else {}
        return estimates.defined(found)

    @cached_property
    def intervals(self) -> dict[str, Estimate]:
        """All that are defined, the bootstrap's included."""
        resampled = estimates.defined(estimates.resampled(self.matrix)) if self.matrix else {}
        found = self.quick_intervals | resampled
        return {name: found[name] for name in self.measures if name in found}

    @cached_property
    def per_class(self) -> tuple[ClassRow, ...]:
        pairs = zip(self.classes, self.tallies.sizes, strict=True)
        return tuple(self._class_row(name, size) for name, size in pairs)

    @cached_property
    def listed_classes(self) -> tuple[ClassRow, ...]:
        """Every class, or of very many the weakest, weakest first."""
        if len(self.classes) <= MOST_CLASS_ROWS:
            return self.per_class
        scored = [row for row in self.per_class if not math.isnan(row.measures["f1"])]
        return tuple(sorted(scored, key=lambda row: row.measures["f1"])[:MOST_CLASS_ROWS])

    @cached_property
    def confusions(self) -> list[tuple[int, int, int]]:
        """The most frequent errors: the true class's place, the predicted one's, and the cases."""
        if self.matrix is None:
            return []
        errors = self.matrix.counts.copy()
        errors.flat[:: len(errors) + 1] = 0
        order = (-errors).argsort(None, "stable")[:MOST_CONFUSIONS].tolist()
        worst = [divmod(at, len(errors)) for at in order]
        return [(y, p, int(errors[y, p])) for y, p in worst if errors[y, p]]

    @property
    def compared_measures(self) -> list[str]:
        first, second = self.side_by_side
        return [name for name in first.measures if name in second.measures and name not in REPEATS]

    def _class_row(self, name: str, size: int) -> ClassRow:
        cells = self.matrix.one_vs_rest(name) if self.matrix else None
        ranking: Ranking | None = self.tallies.class_rankings.get(name)
        measures = _read(cells, ("precision", "recall", "f1")) | _read(ranking, OF_SCORES)
        found = estimates.of_class(cells) if cells else {}
        found |= estimates.of_ranking(ranking) if ranking else {}
        shown = {measure: found[measure] for measure in measures if measure in found}
        return ClassRow(name, size, cells, measures, estimates.defined(shown))

    @property
    def best_thresholds(self) -> dict[str, tuple[float, float]]:
        """For F1, macro-F1 and Youden's J: the best threshold, and the value reached there."""
        if self.model is None:
            return {}
        at = self.model.ranking.at
        return {n: (best, getattr(at(best), n)) for n, best in self.model.best_thresholds.items()}

    def reweighted(self, share: float, positive: str | None = None) -> dict[str, float]:
        """The label measures to expect with this share of positives; none without both sides."""
        if not 0 <= share <= 1:
            raise ValueError(f"a share lies from 0 to 1, not {share}")
        matrix, positive = self.matrix, positive or self.positive
        cells = matrix.one_vs_rest(positive) if matrix and positive else None
        if matrix is None or cells is None or not (cells.positives and cells.negatives):
            return {}
        place = self.classes.index(str(positive))
        shares = matrix.actual * (1 - share) / cells.negatives
        shares[place] = share
        margins = matrix.reweighted(shares)
        each = {name: float(getattr(margins.per_class, name)[place]) for name in OF_POSITIVE}
        return _read(margins, OF_MATRIX) | each

    @property
    def warnings(self) -> tuple[Notice, ...]:
        if self.model is None:
            return self.reading.warnings
        span = {"column": self.model.name, "low": self.model.lowest, "high": self.model.highest}
        if self.matrix is None:
            return (*self.reading.warnings, warning("no_threshold", "threshold", **span))
        if self.model.gives_probabilities and not 0 <= (self.chosen_threshold or 0) <= 1:
            return (*self.reading.warnings, warning("threshold_outside", "threshold", **span))
        return self.reading.warnings


def build_report(cases: Cases, progress: Progress = quietly) -> Report:
    """Do all the slow work, so that whatever is asked of the report afterwards is quick."""
    progress("ranking")
    report = Report(gather(cases), cases.reading.choices.threshold)
    progress("intervals")
    _ = report.intervals, report.per_class
    for model in report.tallies.models:
        _ = model.best_thresholds, model.ranking.average_precision, model.ranking.roc_auc_variance
    return report


def _read(source: object, names: tuple[str, ...]) -> dict[str, float]:
    return {} if source is None else {name: float(getattr(source, name)) for name in names}
