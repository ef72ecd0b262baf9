"""The verdict in plain words, each finding with the lesson that explains it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

from confusion_lab.predictions.notices import Notice
from confusion_lab.report import estimates, links
from confusion_lab.report.results import ClassRow, Report
from confusion_lab.report.tallies import Model
from confusion_lab.text import Text

Tone = Literal["good", "bad", "unsure"]
FLATTERING_GAP = 0.1
MOST_CLASSES_NAMED = 3


@dataclass(frozen=True)
class Finding:
    name: str
    tone: Tone
    link: str
    values: dict[str, Any]

    def render(self, text: Text) -> str:
        """Plain text, still to be escaped."""
        return Notice(f"report.finding.{self.name}", self.values).render(text)


def findings(report: Report) -> list[Finding]:
    """The verdict first, then what qualifies it."""
    present = [row for row in report.per_class if row.size]
    if len(present) < 2:
        link = links.class_lesson(report, present[0].name)
        return [Finding("one_class", "unsure", link, {"name": present[0].name})]
    found = []
    if report.matrix is not None:
        found += [
            _verdict(report, present),
            *_flattery(report, present),
            *_ignored(report, present),
        ]
    if report.model is not None:
        found += _of_scores(report, report.model)
    if report.comparison is not None:
        found.append(_comparison(report))
    return found


def _weakest(present: list[ClassRow]) -> str:
    return min(present, key=lambda row: row.measures["f1"]).name


def _verdict(report: Report, present: list[ClassRow]) -> Finding:
    """Every blind guesser's MCC is 0. Where its interval is flagged, Wilson's must agree."""
    link = links.class_lesson(report, _weakest(present))
    if math.isnan(report.measures["mcc"]):
        said = next(row for row in report.per_class if row.cells and row.cells.predicted_positives)
        return Finding("constant", "bad", link, {"name": said.name})
    mcc = report.intervals["mcc"]
    values = {"mcc": report.measures["mcc"], "low": mcc.low, "high": mcc.high}
    recalls = [row.intervals["recall"] for row in present]
    least, most = fmean(r.low for r in recalls), fmean(r.high for r in recalls)
    chance = report.baselines["balanced_accuracy"]
    if mcc.low > 0 and not mcc.flag:
        return Finding("beats", "good", link, values)
    if mcc.low > 0 and least > chance:
        return Finding("beats_by_recall", "good", link, {"least": least, "chance": chance})
    if mcc.high < 0 and (not mcc.flag or most < chance):
        return Finding("worse", "bad", link, values)
    return Finding("not_shown" if mcc.low <= 0 <= mcc.high else "too_few", "unsure", link, values)


def _flattery(report: Report, present: list[ClassRow]) -> Iterator[Finding]:
    found, is_binary = report.measures, len(report.classes) == 2
    largest = max(present, key=lambda row: row.size)
    share = report.baselines["accuracy"]
    is_lopsided = share >= 1.2 / len(present)
    among_classes = links.class_lesson(report, _weakest(present))
    if is_lopsided and found["accuracy"] - found["macro_f1"] >= FLATTERING_GAP:
        link = links.imbalance_lesson(report) if is_binary else among_classes
        values = {**found, "largest": largest.name, "share": share}
        yield Finding("accuracy_flatters", "bad", link, values)
    if not is_binary:
        if is_lopsided and found["weighted_f1"] - found["macro_f1"] >= FLATTERING_GAP:
            yield Finding("weighted_flatters", "bad", among_classes, dict(found))
        return
    positive, negative = report.per_class
    values = {**found, "positive": positive.name, "negative": negative.name}
    if found["f1"] - found["macro_f1"] >= FLATTERING_GAP:
        other = {"other": negative.measures["f1"], "baseline": report.baselines["f1"]}
        yield Finding("f1_flatters", "bad", links.f1_lesson(report), values | other)
    for high, low in (("recall", "precision"), ("precision", "recall")):
        if found[high] >= 0.8 and found[low] < 0.5:
            yield Finding(f"{high}_flatters", "bad", links.matrix_lesson(report, low), values)


def _ignored(report: Report, present: list[ClassRow]) -> Iterator[Finding]:
    """The classes found less than half as often as the best-found one, the worst first."""
    best = max(row.measures["recall"] for row in present)
    weak = [row for row in present if row.measures["recall"] < best / 2]
    weak.sort(key=lambda row: (row.measures["recall"], -row.size))
    for row in weak[:MOST_CLASSES_NAMED]:
        assert row.cells is not None
        kind = "mostly_missed" if row.cells.predicted_positives else "never_predicted"
        values = {"name": row.name, "found": row.cells.tp, "size": row.size}
        yield Finding(kind, "bad", links.class_lesson(report, row.name), values)
    if rest := weak[MOST_CLASSES_NAMED:]:
        link = links.class_lesson(report, rest[0].name)
        yield Finding("more_missed", "bad", link, {"classes": len(rest)})


def _of_scores(report: Report, model: Model) -> Iterator[Finding]:
    area, link = model.ranking.roc_auc, links.threshold_lesson(report)
    values: dict[str, Any] = {**report.measures, "column": model.name, "positive": report.positive}
    interval = report.quick_intervals.get("roc_auc")
    if interval is not None:
        values |= {"low": interval.low, "high": interval.high}
    if area < 0.5:
        yield Finding("ranks_backwards", "bad", link, values)
    elif interval is not None and interval.low <= 0.5:
        yield Finding("ranks_not_shown", "unsure", link, values)
    elif interval is not None and (not interval.flag or _separates(model)):
        yield Finding("ranks", "good", link, values)
    else:
        yield Finding("ranks_too_few", "unsure", link, values)
    share = model.ranking.positives / report.rows
    if area >= 0.8 and share <= 0.2 and area - model.ranking.average_precision >= 0.25:
        lesson = links.imbalance_lesson(report) if report.cells else link
        yield Finding("roc_flatters", "bad", lesson, values | {"share": share})


def _separates(model: Model) -> bool:
    """Whether some threshold beats chance even at the low ends of both of Wilson's intervals."""
    rates = estimates.of_class(model.ranking.at(model.best_thresholds["youden_j"]))
    return rates["recall"].low + rates["specificity"].low > 1


def _comparison(report: Report) -> Finding:
    test, models = report.comparison, report.tallies.models
    assert test is not None
    link = links.threshold_lesson(report)
    ahead, behind = models if test.difference >= 0 else models[::-1]
    low, high = sorted(end if test.difference >= 0 else 0.0 - end for end in test.interval)
    values = {
        "ahead": ahead.name,
        "behind": behind.name,
        "gap": abs(test.difference),
        "low": low,
        "high": high,
        "p": "p < 0.001" if test.p_value < 0.001 else f"p = {test.p_value:.3f}",
    }
    if low <= 0 and not math.isnan(test.p_value):
        return Finding("models_alike", "unsure", link, values)
    if (
        math.isnan(test.p_value)
        or estimates.estimate(test.interval, min(report.tallies.sizes)).flag
    ):
        return Finding("models_too_few", "unsure", link, values)
    return Finding("model_ahead", "good", link, values)
