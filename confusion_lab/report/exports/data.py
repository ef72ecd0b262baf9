"""A report as JSON and as CSV."""

import csv
import io
import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from confusion_lab.report.analysis.estimates import Estimate
from confusion_lab.report.analysis.leaderboard import leaderboard, scored_pair
from confusion_lab.report.analysis.production import CASES_IN_USE, Production, production
from confusion_lab.report.analysis.results import MEASURES, Report
from confusion_lab.report.analysis.tallies import TUNED
from confusion_lab.report.wording.sections import baselines, encoding_of
from confusion_lab.report.wording.verdict import findings
from confusion_lab.text import Text
from metrics.binary import CELLS

CSV_COLUMNS = ("section", "name", "measure", "value", "low", "high", "baseline", "flag")
# Also after a semicolon or a tab, where a spreadsheet in another locale would start a new cell.
FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])')


def json_report(report: Report, text: Text) -> str:
    choices = report.reading.choices
    document = {
        "model": report.model.name,
        "rows": report.rows,
        "effective_rows": report.effective_rows,
        "rows_left_out": report.reading.left_out,
        "classes": report.classes,
        "positive": report.positive,
        "columns": {
            "truth": choices.truth,
            "prediction": report.columns.prediction,
            "scores": choices.scores,
            "count": choices.count or None,
            "weight": choices.weight or None,
            "models": choices.model_columns or (),
        },
        "where": choices.where or (),
        "same": choices.same or (),
        "encoding": encoding_of(report),
        **_results(report),
        "baselines": report.baselines,
        "per_class": [
            {"class": row.name, "cases": row.size, **row.measures, **_intervals(row.intervals)}
            for row in report.per_class
        ],
        "findings": [
            {"name": found.name, "tone": found.tone, "text": found.render(text), "link": found.link}
            for found in findings(report)
        ],
        "warnings": [notice.render(text, flags=True) for notice in report.warnings],
        "calibration": _calibration(report),
        "leaderboard": _leaderboard(report),
    }
    if in_use := production(report, TUNED):
        document["production"] = _production(in_use)
    if pair := scored_pair(report):
        test, sides = pair
        document["comparison"] = {
            "roc_auc_difference": test.difference,
            "p_value": test.p_value,
            "interval": None if math.isnan(test.interval.low) else test.interval,
            "models": [{"score": side.columns.scores[0].name, **_results(side)} for side in sides],
        }
    # ASCII escapes keep the output intact under any locale and free of terminal controls.
    return json.dumps(_finite(document), allow_nan=False)


def _results(report: Report) -> dict[str, Any]:
    return {
        "labels_from": report.label_source,
        "threshold": report.threshold,
        "matrix": report.matrix.counts if report.matrix else None,
        "metrics": _metrics(report),
        **_intervals(report.intervals),
        "best_thresholds": {
            name: {"threshold": threshold, "value": value, "held_out": report.held_out[name]}
            for name, (threshold, value) in report.best_thresholds.items()
        },
    }


def _metrics(report: Report) -> dict[str, float | None]:
    cells = {name: getattr(report.cells, name, None) for name in CELLS}
    if not report.has_true_negatives:
        cells["tn"] = None
    return cells | {name: report.measures.get(name) for name in MEASURES}


def _leaderboard(report: Report) -> dict[str, Any]:
    board = leaderboard(report)
    models = [
        {
            "name": entry.name,
            "value": entry.value,
            "behind": entry.behind and entry.behind[:2],
            "standing": entry.standing,
            "labels_from": entry.report.label_source,
            "threshold": entry.report.threshold,
            "metrics": _metrics(entry.report),
        }
        for entry in board.entries
    ]
    return {"by": board.by, "models": models}


def _production(found: Production) -> dict[str, Any]:
    def metrics(measures: dict[str, float]) -> dict[str, float | None]:
        return {name: measures.get(name) for name in CELLS + MEASURES}

    return {
        "positive": found.positive,
        "share": found.share,
        "miss_cost": found.miss_cost,
        "cases": CASES_IN_USE,
        "metrics": metrics(found.measures),
        "cost": found.measures.get("cost"),
        "best_thresholds": {
            goal: {
                "threshold": threshold,
                "value": measures[goal],
                "held_out": found.held_out[goal][goal],
            }
            for goal, (threshold, measures) in found.best.items()
        },
        "at_best": {g: metrics(found.measures | best.measures) for g, best in found.best.items()},
        "held_out": {g: metrics(found.measures | each) for g, each in found.held_out.items()},
    }


def _calibration(report: Report) -> dict[str, Any] | None:
    if (scores := report.scores) is None or scores.calibration is None:
        return None
    bins = zip(*(part.tolist() for part in scores.calibration.curve), strict=True)
    return {
        "brier_score": scores.calibration.brier_score,
        "baseline": scores.blind.brier_score,
        "bins": [
            {"predicted": p, "observed": o, "cases": n if report.is_weighted else int(n)}
            for p, o, n in bins
        ],
    }


def _intervals(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {
        "intervals": {name: [found.low, found.high] for name, found in estimates.items()},
        "interval_flags": {name: found.flag for name, found in estimates.items() if found.flag},
    }


def _finite(value: Any) -> Any:
    """JSON has neither NaN nor infinity. A matrix holds neither, and may have a million cells."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, dict):
        return {key: _finite(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(inner) for inner in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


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
        for name, value in row.measures.items():
            low, high, flag = row.intervals.get(name, (None, None, None))
            yield "class", row.name, name, value, low, high, None, flag
    if report.matrix is not None:
        for truth, said in zip(*report.matrix.counts.nonzero(), strict=True):
            cases = report.matrix.counts[truth, said].item()
            yield "matrix", report.classes[truth], report.classes[said], cases
    if report.scores and (calibration := report.scores.calibration):
        blind = report.scores.blind.brier_score
        yield "overall", report.positive, "brier_score", calibration.brier_score, None, None, blind
    yield from _model_rows(report)
    if found := production(report, TUNED):
        yield "production", found.positive, "share", found.share
        yield "production", found.positive, "miss_cost", found.miss_cost
        yield "production", found.positive, "cases", CASES_IN_USE
        for goal, measures in {"current": found.measures, **_tuned(found)}.items():
            yield from (("production", goal, name, value) for name, value in measures.items())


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
