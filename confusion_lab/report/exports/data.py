"""A report as JSON."""

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from confusion_lab.report.analysis.estimates import Estimate
from confusion_lab.report.analysis.groups import PerGroup, per_group
from confusion_lab.report.analysis.leaderboard import leaderboard, scored_pair
from confusion_lab.report.analysis.measures import REPORTED
from confusion_lab.report.analysis.production import CASES_IN_USE, Production, production
from confusion_lab.report.analysis.rare_classes import rare_classes
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import TUNED
from confusion_lab.report.wording.rare_sections import numpy_lines
from confusion_lab.report.wording.sections import encoding_of
from confusion_lab.report.wording.verdict import findings
from confusion_lab.text import Text
from metrics.binary import CELLS, Counted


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
            {"class": row.name, "cases": row.size, **row.measures}
            | _intervals(report.class_intervals(row))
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
    if groups := per_group(report):
        document["per"] = _per(groups)
    if rare := rare_classes(report):
        document["rare_classes"] = {
            "power": rare.power,
            "held_out": _cells_and_measures(rare.held_out_cells, rare.held_out),
            "gain": rare.gain.difference,
            "interval": rare.gain.interval,
            "numpy": numpy_lines(report, report.power or rare.power),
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
        "power": report.power,
        "matrix": report.matrix.counts if report.matrix else None,
        "metrics": _metrics(report),
        **_intervals(report.intervals),
        "best_thresholds": {
            name: {"threshold": threshold, "value": value, "held_out": report.held_out[name]}
            for name, (threshold, value) in report.best_thresholds.items()
        },
    }


def _metrics(report: Report) -> dict[str, float | None]:
    found = _cells_and_measures(report.cells, report.measures)
    return found if report.has_true_negatives else found | {"tn": None}


def _cells_and_measures(
    cells: Counted | None, measures: Mapping[str, float]
) -> dict[str, float | None]:
    counts = {name: getattr(cells, name, None) for name in CELLS}
    return counts | {name: measures.get(name) for name in REPORTED}


def _per(found: PerGroup) -> dict[str, Any]:
    groups = [
        {
            "name": group.name,
            "rows": group.rows,
            "share": group.share,
            "metrics": _cells_and_measures(group.cells, group.measures),
            **_intervals(group.intervals),
        }
        for group in found.groups
    ]
    names = found.groups[0].measures
    return {
        "column": found.column,
        "share_of": found.sought,
        "groups": groups,
        "mean": dict.fromkeys(REPORTED) | {name: found.mean(name) for name in names},
        "range": {name: found.range(name) for name in names if found.defined(name)},
    }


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
            "power": entry.report.power,
            "metrics": _metrics(entry.report),
        }
        for entry in board.entries
    ]
    return {"by": board.by, "models": models}


def _production(found: Production) -> dict[str, Any]:
    def metrics(measures: dict[str, float]) -> dict[str, float | None]:
        return {name: measures.get(name) for name in CELLS + REPORTED}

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
