"""A report as JSON and as CSV."""

import csv
import io
import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from confusion_lab.report.estimates import Estimate
from confusion_lab.report.results import OF_MATRIX, OF_POSITIVE, OF_SCORES, Report
from confusion_lab.report.verdict import findings
from confusion_lab.text import Text
from metrics.binary import CELLS

CSV_COLUMNS = ("section", "name", "measure", "value", "low", "high", "baseline", "flag")
# Also after a semicolon or a tab, where a spreadsheet in another locale would start a new cell.
FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])')


def json_report(report: Report, text: Text) -> str:
    choices = report.reading.choices
    document = {
        "rows": report.rows,
        "rows_left_out": report.reading.left_out,
        "classes": report.classes,
        "positive": report.positive,
        "columns": {
            "truth": choices.truth,
            "prediction": choices.prediction or None,
            "scores": choices.scores,
            "count": choices.count or None,
        },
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
    }
    if test := report.comparison:
        document["comparison"] = {
            "roc_auc_difference": test.difference,
            "p_value": test.p_value,
            "interval": None if math.isnan(test.interval.low) else test.interval,
            "models": [
                {"score": model.name, **_results(side)}
                for model, side in zip(report.tallies.models, report.side_by_side, strict=True)
            ],
        }
    # ASCII escapes keep the output intact under any locale and free of terminal controls.
    return json.dumps(_finite(document), allow_nan=False)


def _results(report: Report) -> dict[str, Any]:
    measures = {name: report.measures.get(name) for name in OF_MATRIX + OF_POSITIVE + OF_SCORES}
    return {
        "labels_from": report.label_source,
        "threshold": report.threshold,
        "matrix": report.matrix.counts.tolist() if report.matrix else None,
        "metrics": {name: getattr(report.cells, name, None) for name in CELLS} | measures,
        **_intervals(report.intervals),
        "best_thresholds": {
            name: {"threshold": threshold, "value": value}
            for name, (threshold, value) in report.best_thresholds.items()
        },
    }


def _intervals(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {
        "intervals": {name: [found.low, found.high] for name, found in estimates.items()},
        "interval_flags": {name: found.flag for name, found in estimates.items() if found.flag},
    }


def _finite(value: Any) -> Any:
    """JSON has neither NaN nor infinity."""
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
    yield from _measure_rows("overall", report.positive, report)
    for row in report.per_class:
        yield "class", row.name, "cases", row.size
        for name, value in row.measures.items():
            low, high, flag = row.intervals.get(name, (None, None, None))
            yield "class", row.name, name, value, low, high, None, flag
    if report.matrix is not None:
        for truth, said in zip(*report.matrix.counts.nonzero(), strict=True):
            cases = int(report.matrix.counts[truth, said])
            yield "matrix", report.classes[truth], report.classes[said], cases
    if test := report.comparison:
        for model, side in zip(report.tallies.models, report.side_by_side, strict=True):
            yield from _measure_rows("model", model.name, side)
        yield "comparison", None, "roc_auc_difference", test.difference, *test.interval
        yield "comparison", None, "p_value", test.p_value


def _measure_rows(section: str, owner: str | None, report: Report) -> Iterator[tuple[object, ...]]:
    if report.threshold is not None:
        yield section, owner, "threshold", report.threshold
    for name, value in report.measures.items():
        low, high, flag = report.intervals.get(name, (None, None, None))
        yield section, owner, name, value, low, high, report.baselines[name], flag
    for name, (threshold, _) in report.best_thresholds.items():
        yield section, owner, f"best_threshold_{name}", threshold


def _csv_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a label as a formula."""
    if isinstance(value, str):
        return FORMULA_START.sub(r"\1'", value)
    return "" if value is None or value != value else value
