"""The verdict on one model in plain words, each finding with the lesson that explains it."""

import math
from collections.abc import Iterator
from statistics import fmean
from typing import Any

from confusion_lab.predictions.notices import LONGEST_QUOTED, shortened_apart
from confusion_lab.report import links
from confusion_lab.report.findings import Finding
from confusion_lab.report.leaderboard import leaderboard
from confusion_lab.report.results import ClassRow, Report
from confusion_lab.report.standings import standings
from confusion_lab.report.tallies import Scores
from metrics import Ranking
from metrics.intervals import Z

FLATTERING_GAP = 0.1
MOST_CLASSES_NAMED = 3


def findings(report: Report) -> list[Finding]:
    """The verdict on the report's model, and then how the file's models compare."""
    return [*verdict(report), *standings(report, leaderboard(report))]


def verdict(report: Report) -> list[Finding]:
    """Whether the model beats guessing, the classes it serves worst, and what flatters it."""
    present = [row for row in report.per_class if row.size]
    if len(present) < 2:
        link = links.class_lesson(report, present[0].name)
        return [Finding("one_class", "unsure", link, {"name": _name(report, present[0])})]
    found = []
    if report.matrix is not None:
        found.append(_against_guessing(report, present))
        found += [*_worst_served(report, present), *_flattery(report, present)]
    if report.scores is not None:
        found += _of_scores(report, report.scores)
    return found


def _name(report: Report, row: ClassRow) -> str:
    names = report.tallies.latest(
        "quoted classes", None, lambda: shortened_apart(report.classes, LONGEST_QUOTED)
    )
    return names[report.classes.index(row.name)]


def _weakest(rows: list[ClassRow]) -> ClassRow:
    return min(rows, key=lambda row: row.measures["f1"])


def _facts(report: Report, row: ClassRow) -> dict[str, Any]:
    assert row.cells is not None
    counts = {"found": row.cells.tp, "size": row.size, "called": row.cells.predicted_positives}
    return {"name": _name(report, row), **counts}


def _against_guessing(report: Report, present: list[ClassRow]) -> Finding:
    """MCC decides, since every guesser's is 0. Where its interval is flagged, Wilson's must agree.

    The sentence leads with macro-F1, which the course teaches, as far as that bears it out.
    """
    link = links.class_lesson(report, _weakest(present).name)
    values: dict[str, Any] = {**report.measures, "blind": report.baselines["macro_f1"]}
    if math.isnan(report.measures["mcc"]):
        said = next(row for row in report.per_class if row.cells and row.cells.predicted_positives)
        return Finding("constant", "bad", link, values | {"name": _name(report, said)})
    mcc, macro_f1 = report.intervals["mcc"], report.intervals["macro_f1"]
    recalls = [row.intervals["recall"] for row in present]
    least, most = fmean(r.low for r in recalls), fmean(r.high for r in recalls)
    chance = report.baselines["balanced_accuracy"]
    values |= {"low": mcc.low, "high": mcc.high, "least": least, "chance": chance}
    if mcc.low > 0 and (not mcc.flag or least > chance):
        name = "beats_by_recall" if mcc.flag else "beats"
        if macro_f1.low <= values["blind"]:
            return Finding(name, "unsure", link, values, "narrowly")
        return Finding(name, "good", link, values | {"low": macro_f1.low, "high": macro_f1.high})
    if mcc.high < 0 and (not mcc.flag or most < chance):
        return Finding("worse", "bad", link, values)
    name = "not_shown" if mcc.low <= 0 <= mcc.high else "too_few"
    return Finding(name, "unsure", links.luck_lesson(report), values)


def _worst_served(report: Report, present: list[ClassRow]) -> Iterator[Finding]:
    """The classes found less than half as often as the best-found one, and the lowest F1."""
    best = max(row.measures["recall"] for row in present)
    missed = [row for row in present if row.measures["recall"] < best / 2]
    missed.sort(key=lambda row: (row.measures["recall"], -row.size))
    weakest = _weakest([*missed, *present])
    f1s = [row.measures["f1"] for row in present]
    if weakest not in missed[:MOST_CLASSES_NAMED] and min(f1s) < max(f1s):
        link, values = links.class_lesson(report, weakest.name), _facts(report, weakest)
        reason = "tied" if f1s.count(min(f1s)) > 1 else ""
        yield Finding("weakest", "unsure", link, values | weakest.measures, reason)
    for row in missed[:MOST_CLASSES_NAMED]:
        facts = _facts(report, row)
        kind = "mostly_missed" if facts["called"] else "never_predicted"
        yield Finding(kind, "bad", links.class_lesson(report, row.name), facts)
    if rest := missed[MOST_CLASSES_NAMED:]:
        link = links.class_lesson(report, rest[0].name)
        yield Finding("more_missed", "bad", link, {"classes": len(rest)})


def _flattery(report: Report, present: list[ClassRow]) -> Iterator[Finding]:
    found = report.measures
    is_lopsided = report.baselines["accuracy"] >= 1.2 / len(present)
    if is_lopsided and found["accuracy"] - found["macro_f1"] >= FLATTERING_GAP:
        yield _flattering_accuracy(report, present)
    if len(report.classes) > 2:
        if is_lopsided and found["weighted_f1"] - found["macro_f1"] >= FLATTERING_GAP:
            link = links.class_lesson(report, _weakest(present).name)
            yield Finding("weighted_flatters", "bad", link, dict(found))
        return
    positive, negative = report.per_class
    values = {**found, "positive": _name(report, positive), "negative": _name(report, negative)}
    if found["f1"] - found["macro_f1"] >= FLATTERING_GAP:
        other = {"other": negative.measures["f1"], "baseline": report.baselines["f1"]}
        yield Finding("f1_flatters", "bad", links.f1_lesson(report), values | other)
    for high, low in (("recall", "precision"), ("precision", "recall")):
        if found[high] >= 0.8 and found[low] < 0.5:
            yield Finding(f"{high}_flatters", "bad", links.matrix_lesson(report, low), values)


def _flattering_accuracy(report: Report, present: list[ClassRow]) -> Finding:
    """One answer for all is the reason only if it comes close. Otherwise a weak class is."""
    share, values = report.baselines["accuracy"], dict[str, Any](report.measures)
    weakest = _weakest(present)
    is_binary = len(report.classes) == 2
    link = links.imbalance_lesson(report) if is_binary else links.class_lesson(report, weakest.name)
    if share > values["accuracy"] - FLATTERING_GAP:
        largest = _name(report, max(present, key=lambda row: row.size))
        values |= {"largest": largest, "share": share}
        return Finding("accuracy_flatters", "bad", link, values)
    if weakest.measures["f1"] > values["macro_f1"]:  # a class that is never the truth is to blame
        weakest = next(row for row in report.per_class if row.measures["f1"] == 0)
    facts = _facts(report, weakest)
    reason = "false_alarms" if facts["called"] > facts["size"] else "misses"
    reason = "unfound" if facts["size"] and not facts["found"] else reason
    return Finding("accuracy_flatters", "bad", link, values | facts, reason)


def _of_scores(report: Report, scores: Scores) -> Iterator[Finding]:
    ranking, link = scores.ranking, links.threshold_lesson(report)
    area, share = ranking.roc_auc, ranking.positives / report.rows
    values: dict[str, Any] = {**report.measures, "column": scores.column, "share": share}
    values["positive"] = _name(report, report.per_class[0])
    name = "ranks_too_few"
    if interval := report.intervals.get("roc_auc"):
        values |= {"low": interval.low, "high": interval.high}
        if interval.low <= 0.5 <= interval.high:
            name = "ranks_not_shown"
        elif not interval.flag or _is_beyond_shuffling(ranking):
            name = "ranks" if area > 0.5 else "ranks_backwards"
    if name in ("ranks", "ranks_backwards"):
        yield Finding(name, "good" if name == "ranks" else "bad", link, values)
    else:
        yield Finding(name, "unsure", link, values, "low" * (area <= 0.3))
    if area >= 0.8 and share <= 0.2 and area - ranking.average_precision >= 0.25:
        lesson = links.imbalance_lesson(report) if report.cells else link
        yield Finding("roc_flatters", "bad", lesson, values)
    blind = scores.blind.brier_score
    if name == "ranks" and scores.calibration and scores.calibration.brier_score > blind:
        values |= {"brier": scores.calibration.brier_score, "blind": blind}
        yield Finding("probabilities_off", "bad", links.REMEDIES, values)


def _is_beyond_shuffling(ranking: Ranking) -> bool:
    """Mann and Whitney's test, which holds on few cases, where DeLong's interval does not."""
    pairs = ranking.positives * ranking.negatives
    spread = math.sqrt((ranking.positives + ranking.negatives + 1) / (12 * pairs))
    return abs(ranking.roc_auc - 0.5) - 0.5 / pairs > Z * spread
