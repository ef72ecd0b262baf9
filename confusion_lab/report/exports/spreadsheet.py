"""A report as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Mapping

from confusion_lab.report.analysis.groups import PerGroup, per_group
from confusion_lab.report.analysis.leaderboard import leaderboard, scored_pair
from confusion_lab.report.analysis.production import CASES_IN_USE, Production, production
from confusion_lab.report.analysis.rare_classes import rare_classes
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import TUNED
from confusion_lab.report.wording.sections import baselines

CSV_COLUMNS = ("section", "name", "measure", "value", "low", "high", "baseline", "flag")
# Also after a semicolon or a tab, where a spreadsheet in another locale would start a new cell.
FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])')


def csv_report(report: Report) -> str:
    """One number a row. Encode it as `utf-8-sig`, or Excel will garble Korean labels."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(CSV_COLUMNS)
    for row in _csv_rows(report):
        writer.writerow([*map(_csv_cell, row), *[""] * (len(CSV_COLUMNS) - len(row))])
    return output.getvalue()


def _csv_rows(report: Report) -> Iterator[tuple[object, ...]]:
    yield "overall", None, "cases", report.rows
    yield "overall", None, "model", report.model.name
    yield from _measure_rows("overall", report.positive, report)
    for row in report.per_class:
        yield "class", row.name, "cases", row.size
        intervals = report.class_intervals(row)
        for name, value in row.measures.items():
            low, high, flag = intervals.get(name, (None, None, None))
            yield "class", row.name, name, value, low, high, None, flag
    if report.matrix is not None:
        for truth, said in zip(*report.matrix.counts.nonzero(), strict=True):
            cases = report.matrix.counts[truth, said].item()
            yield "matrix", report.classes[truth], report.classes[said], cases
    if report.scores and (calibration := report.scores.calibration):
        blind = report.scores.blind.brier_score
        yield "overall", report.positive, "brier_score", calibration.brier_score, None, None, blind
    yield from _model_rows(report)
    if groups := per_group(report):
        yield from _group_rows(groups)
    if rare := rare_classes(report):
        yield "rare_classes", None, "best_power", rare.power
        yield from (("rare_classes", "held_out", *each) for each in rare.held_out.items())
    if found := production(report, TUNED):
        yield "production", found.positive, "share", found.share
        yield "production", found.positive, "miss_cost", found.miss_cost
        yield "production", found.positive, "cases", CASES_IN_USE
        for goal, measures in {"current": found.measures, **_tuned(found)}.items():
            yield from (("production", goal, name, value) for name, value in measures.items())


def _group_rows(found: PerGroup) -> Iterator[tuple[object, ...]]:
    for group in found.groups:
        yield "group", group.name, "cases", group.rows
        yield "group", group.name, "share", group.share
        for name, value in group.measures.items():
            low, high, flag = group.intervals.get(name, (None, None, None))
            yield "group", group.name, name, value, low, high, None, flag
    for name in found.groups[0].measures:
        yield "group_mean", found.column, name, found.mean(name), *found.range(name)


def _tuned(found: Production) -> dict[str, Mapping[str, float | None]]:
    """Each best threshold with its held-out measures, as the page shows it."""
    return {
        f"best_{goal}": {"threshold": best.threshold} | found.held_out[goal]
        for goal, best in found.best.items()
    }


def _model_rows(report: Report) -> Iterator[tuple[object, ...]]:
    if not report.others:
        return
    board, pair = leaderboard(report), scored_pair(report)
    for entry in board.entries:
        low, high, flag = entry.behind or (None, None, None)
        yield "leaderboard", entry.name, board.by, entry.value
        yield "leaderboard", entry.name, "behind", entry.gap, low, high, None, flag
        yield "leaderboard", entry.name, "standing", entry.standing
    for model in report.every_model:
        yield from _measure_rows("model", model.model.name, model)
    if pair:
        test = pair[0]
        yield "comparison", None, "roc_auc_difference", test.difference, *test.interval
        yield "comparison", None, "p_value", test.p_value


def _measure_rows(section: str, owner: str | None, report: Report) -> Iterator[tuple[object, ...]]:
    if report.threshold is not None:
        yield section, owner, "threshold", report.threshold
    if report.power is not None:
        yield section, owner, "power", report.power
    for name, value in report.measures.items():
        low, high, flag = report.intervals.get(name, (None, None, None))
        yield section, owner, name, value, low, high, baselines(report).get(name), flag
    for name, (threshold, _) in report.best_thresholds.items():
        yield section, owner, f"best_threshold_{name}", threshold
        yield section, owner, f"held_out_{name}", report.held_out[name]


def _csv_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a label as a formula."""
    if isinstance(value, str):
        return FORMULA_START.sub(r"\1'", value)
    return "" if value is None or value != value else value
