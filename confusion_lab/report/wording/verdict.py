"""The verdict on one model in plain words, each finding with the lesson that explains it."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

from confusion_lab.predictions.notices import LONGEST_QUOTED, MOST_LISTED, listed, shortened_apart
from confusion_lab.report.analysis.estimates import of_matrix
from confusion_lab.report.analysis.leaderboard import leaderboard
from confusion_lab.report.analysis.rare_classes import rare_classes
from confusion_lab.report.analysis.results import ClassRow, Report
from confusion_lab.report.analysis.tallies import RankedScores
from confusion_lab.report.wording import links
from confusion_lab.report.wording.findings import Finding
from confusion_lab.report.wording.rare_sections import compared
from confusion_lab.report.wording.standings import standings
from confusion_lab.text import percent

FLATTERING_GAP = 0.1
FLATTERING_AREA_GAP = 0.25
FEWEST_JUDGED = 8  # A coin gets fewer cases than this all right too often.


def findings(report: Report) -> list[Finding]:
    """The verdict on the report's model, and then how the file's models compare."""
    return [*verdict(report), *standings(report, leaderboard(report))]


def verdict(report: Report) -> list[Finding]:
    """Whether the model beats guessing, the classes it serves worst, and what flatters it."""
    present = [row for row in report.per_class if row.size]
    if not report.has_true_negatives:
        return [Finding("detector", "unsure", "", {}), *_worst_served(report, present)]
    if len(present) < 2:
        link = links.class_lesson(report, present[0].name)
        return [Finding("one_class", "unsure", link, {"name": _name(report, present[0])})]
    found = []
    if one_sided := _of_default_threshold(report):
        found.append(one_sided)
    elif report.matrix is not None:
        found.append(_against_guessing(report, present))
        found += [*_worst_served(report, present), *_flattery(report, present)]
    if (rare := rare_classes(report)) and rare.is_clear_gain:
        found.append(Finding("favour_rare", "unsure", links.FAVOURING, compared(rare)))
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


def _weighed(report: Report, reason: str = "") -> str:
    """Sums of weights are no numbers of cases, so their sentences give shares."""
    if not report.is_weighted:
        return reason
    return f"{reason}_weighted" if reason else "weighted"


def _of_default_threshold(report: Report) -> Finding | None:
    """When our 0.5 lies beyond all the scores, the one answer for all is not the model's doing."""
    scores, cells = report.scores, report.cells
    if report.label_source != "default_threshold" or scores is None or cells is None:
        return None
    if cells.predicted_positives and cells.predicted_negatives:
        return None
    if scores.lowest == scores.highest:
        return None
    values = {"low": scores.lowest, "high": scores.highest, "positive": report.positive}
    name = "above_default" if cells.predicted_positives else "below_default"
    return Finding(name, "unsure", "", values)


def _against_guessing(report: Report, present: list[ClassRow]) -> Finding:
    """MCC decides, since every guesser's is 0.

    The sentence leads with macro-F1, which the course teaches, as far as that bears it out.
    """
    assert report.matrix is not None
    link = links.whole_lesson(report, _weakest(present).name)
    values: dict[str, Any] = {**report.measures, "blind": report.baselines["macro_f1"]}
    if math.isnan(report.measures["mcc"]):
        said = report.classes[int(report.matrix.predicted.argmax())]
        return Finding("constant", "bad", link, values | {"name": said})
    if report.effective_rows < FEWEST_JUDGED:
        return Finding("too_few", "unsure", links.luck_against_guessing(report), values)
    # This follows a drag, so it leaves out the intervals that only the folded table shows.
    draw = partial(of_matrix, report.matrix, report.tallies.units, ("mcc", "macro_f1"))
    mcc, macro_f1 = report.tallies.latest(("skill", report.place), report.rule, draw).values()
    if mcc.high < 0:
        return Finding("worse", "bad", link, values)
    if mcc.low <= 0:
        values |= {"low": mcc.low, "high": mcc.high}
        return Finding("not_shown", "unsure", links.luck_against_guessing(report), values)
    values |= {"low": macro_f1.low, "high": macro_f1.high}
    if macro_f1.low > values["blind"]:
        return Finding("beats", "good", link, values)
    reason = "below" if macro_f1.high < values["blind"] else "narrowly"
    return Finding("beats", "unsure", link, values, reason)


def _worst_served(report: Report, present: list[ClassRow]) -> Iterator[Finding]:
    """The classes found less than half as often as the best-found one, and the lowest F1."""
    if len(present) < 2:
        return
    best = max(row.measures["recall"] for row in present)
    missed = [row for row in present if row.measures["recall"] < best / 2]
    missed.sort(key=lambda row: (row.measures["recall"], -row.size))
    weakest = _weakest([*missed, *present])
    f1s = [row.measures["f1"] for row in present]
    if weakest not in missed[:MOST_LISTED] and min(f1s) < max(f1s):
        link, values = links.class_lesson(report, weakest.name), _facts(report, weakest)
        reason = "tied" if f1s.count(min(f1s)) > 1 else ""
        yield Finding(
            "weakest", "unsure", link, values | weakest.measures, _weighed(report, reason)
        )
    if missed:
        yield _missed(report, missed)


def _missed(report: Report, missed: list[ClassRow]) -> Finding:
    """One finding on all the classes that are being missed, the worst first."""
    worst = missed[0]
    link, facts = links.class_lesson(report, worst.name), _facts(report, worst)
    if len(missed) > 1:
        each = listed(f"“{_name(report, row)}” {_found(report, row)}" for row in missed)
        values = {"classes": len(missed), "each": each}
        return Finding("mostly_missed", "bad", link, values, _weighed(report, "several"))
    if facts["called"]:
        return Finding("mostly_missed", "bad", link, facts | worst.measures, _weighed(report))
    return Finding("never_predicted", "bad", link, facts)


def _found(report: Report, row: ClassRow) -> str:
    assert row.cells is not None
    return percent(row.cells.recall) if report.is_weighted else f"{row.cells.tp:,}/{row.size:,}"


def _flattery(report: Report, present: list[ClassRow]) -> Iterator[Finding]:
    found = report.measures
    is_lopsided = report.baselines["accuracy"] >= 1.2 / len(present)
    if is_lopsided and found["accuracy"] - found["macro_f1"] >= FLATTERING_GAP:
        yield _flattering_accuracy(report, present)
    if len(report.classes) > 2:
        if is_lopsided and found["weighted_f1"] - found["macro_f1"] >= FLATTERING_GAP:
            link = links.whole_lesson(report, _weakest(present).name)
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
    link = links.imbalance_lesson(report) if is_binary else links.whole_lesson(report, weakest.name)
    if share > values["accuracy"] - FLATTERING_GAP:
        largest = _name(
            report, max(present, key=lambda row: row.cells.positives if row.cells else 0)
        )
        values |= {"largest": largest, "share": share}
        return Finding("accuracy_flatters", "bad", link, values)
    if weakest.measures["f1"] > values["macro_f1"]:  # a class that is never the truth is to blame
        weakest = next(row for row in report.per_class if row.measures["f1"] == 0)
    assert weakest.cells is not None
    cells = weakest.cells
    values |= _facts(report, weakest) | {"recall": cells.recall, "precision": cells.precision}
    if cells.positives and not cells.tp:
        return Finding("accuracy_flatters", "bad", link, values, "unfound")
    reason = "false_alarms" if cells.predicted_positives > cells.positives else "misses"
    return Finding("accuracy_flatters", "bad", link, values, _weighed(report, reason))


def _of_scores(report: Report, scores: RankedScores) -> Iterator[Finding]:
    ranking, interval = scores.ranking, scores.intervals["roc_auc"]
    area, share = ranking.roc_auc, ranking.positives / report.tallies.total
    values: dict[str, Any] = {**report.measures, "column": scores.column, "share": share}
    values |= {"low": interval.low, "high": interval.high}
    values["positive"] = _name(report, report.per_class[0])
    if report.effective_rows < FEWEST_JUDGED:
        yield Finding("ranks_too_few", "unsure", "", values, "low" if area <= 0.3 else "")
        return
    link = links.threshold_lesson(report)
    if interval.low > 0.5:
        yield Finding("ranks", "good", link, values)
    elif interval.high < 0.5:
        yield Finding("ranks_backwards", "bad", link, values)
    else:  # The lesson's ideal curves would show the gap from 0.5 as real.
        yield Finding("ranks_not_shown", "unsure", "", values, "low" if area <= 0.3 else "")
    if area >= 0.8 and share <= 0.2 and area - ranking.average_precision >= FLATTERING_AREA_GAP:
        yield Finding("roc_flatters", "bad", link if _ideal_flatters(report) else "", values)
    blind = scores.blind.brier_score
    if interval.low > 0.5 and scores.calibration and scores.calibration.brier_score > blind:
        values = values | {"brier": scores.calibration.brier_score, "blind": blind}
        yield Finding("probabilities_off", "bad", links.INFLATED_PROBABILITIES, values)


def _ideal_flatters(report: Report) -> bool:
    """Whether ROC-AUC flatters the lesson's ideal curves too."""
    ideal = links.ideal_ranking(report)
    gap = report.tallies.latest("ideal gap", ideal, lambda: ideal.roc_auc - ideal.average_precision)
    return gap >= FLATTERING_AREA_GAP
