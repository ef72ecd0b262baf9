"""Relative links to the lessons, loaded with a model's counts."""

import json
import math
from itertools import cycle
from statistics import NormalDist
from urllib.parse import urlencode

from confusion_lab.figures.scales import MOST_CLASSES, MOST_PER_CELL, MOST_SCORED
from confusion_lab.predictions.notices import shortened_apart
from confusion_lab.report.results import Report
from metrics.binary import CELLS

SPREAD = 0.12
LONGEST_NAME = 24
MOST_BY_LUCK = 1_000_000, 10_000_000  # the positives and negatives that the lesson on luck takes
REMEDIES = "remedies"
CHOOSE = "choose"


def f1_lesson(report: Report, name: str | None = None) -> str:
    """F1 against macro-F1, with one class against the rest."""
    return "?" + urlencode(_against_rest(report, name))


def matrix_lesson(report: Report, measure: str, name: str | None = None) -> str:
    return "matrix?" + urlencode(_against_rest(report, name) | {"measure": measure})


def imbalance_lesson(report: Report) -> str:
    """The lesson's positive class is the rare one."""
    cells = report.cells
    assert cells is not None
    cells = cells if cells.positives <= cells.negatives else cells.swapped()
    rates = {
        "share": max(cells.prevalence, 0.001),
        "recall": cells.recall,
        "specificity": cells.specificity,
    }
    return "imbalance?" + urlencode(_rounded(rates) | {"guesser": "model"})


def luck_lesson(report: Report, rival: Report | None = None) -> str:
    """How far F1 moves on a test set of this size. Of many classes, it takes the smallest."""
    sizes = dict(zip(report.classes, report.tallies.sizes, strict=True))
    name = report.positive or min(filter(sizes.get, sizes), key=sizes.__getitem__)
    if sizes[name] in (0, report.rows):
        return "luck"
    positives, negatives = _fitted([sizes[name], report.rows - sizes[name]], *MOST_BY_LUCK)
    rates: dict[str, float] = {}
    for prefix, model in (("", report), ("rival_", rival)):
        if model and model.matrix:
            cells = model.matrix.one_vs_rest(name)
            rates |= {f"{prefix}recall": cells.recall, f"{prefix}specificity": cells.specificity}
    return "luck?" + urlencode({"positives": positives, "negatives": negatives} | _rounded(rates))


def threshold_lesson(report: Report) -> str:
    """The scores stay private, so it draws ideal curves with the same sizes, ROC-AUC and recall."""
    if report.scores is None or math.isnan(report.scores.ranking.roc_auc):
        return "threshold"
    ranking = report.scores.ranking
    positives, negatives = _fitted([ranking.positives, ranking.negatives], MOST_SCORED)
    # The lesson's log-odds are normal, with this deviation and medians `lead` either side of 0.
    deviation = 4 * SPREAD
    lead = _standard(ranking.roc_auc) * deviation / math.sqrt(2)
    cut = lead - deviation * _standard(report.cells.recall) if report.cells else 0
    query = {
        "view": "ideal",
        "positives": positives,
        "negatives": negatives,
        "separation": round(math.tanh(lead / 2), 4),
        "positive_spread": SPREAD,
        "negative_spread": SPREAD,
        "threshold": round(1 / (1 + math.exp(-cut)), 4),
    }
    return "threshold?" + urlencode(query)


def class_lesson(report: Report, name: str) -> str:
    """The lesson that shows one class among the others."""
    if report.matrix is None:
        return threshold_lesson(report)
    if not 2 < len(report.classes) <= MOST_CLASSES:
        return f1_lesson(report, name if len(report.classes) > 2 else None)
    names = shortened_apart(report.classes, LONGEST_NAME)
    query = {
        "cells": ",".join(map(str, _fitted(report.matrix.counts.ravel().tolist()))),
        "names": json.dumps(names, ensure_ascii=False, separators=(",", ":")),
        "focus": report.classes.index(name),
    }
    return "multiclass?" + urlencode(query, safe=",")


def _against_rest(report: Report, name: str | None) -> dict[str, object]:
    assert report.matrix is not None
    name = name or report.positive or report.classes[0]
    cells = report.matrix.one_vs_rest(name)
    others = [other for other in report.classes if other != name]
    names = shortened_apart((name, others[0] if len(others) == 1 else f"≠ {name}"), LONGEST_NAME)
    counts = _fitted([getattr(cells, cell) for cell in CELLS])
    return dict(zip((*CELLS, "pos", "neg"), (*counts, *names), strict=True))


def _rounded(rates: dict[str, float]) -> dict[str, str]:
    return {name: f"{rate:.6f}".rstrip("0").rstrip(".") for name, rate in rates.items()}


def _standard(share: float) -> float:
    return NormalDist().inv_cdf(min(max(share, 1e-6), 1 - 1e-6))


def _fitted(counts: list[int], *limits: int) -> list[int]:
    """Counts past a link's limits are scaled down together, and none vanishes."""
    most = cycle(limits or [MOST_PER_CELL])
    scale = max(1, *(count / next(most) for count in counts))
    return [count and max(1, round(count / scale)) for count in counts]
