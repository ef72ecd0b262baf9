"""Relative links to the lessons, loaded with a model's counts.

A link is empty where the lesson would not bear out what the report says beside it.
"""

import json
import math
from collections.abc import Sequence
from statistics import NormalDist
from urllib.parse import urlencode

from confusion_lab.figures.limits import MOST_CLASSES, MOST_PER_CELL, MOST_SCORED
from confusion_lab.lessons.shared.rivals import RAREST, rival_rates
from confusion_lab.predictions.notices import shortened_apart
from confusion_lab.report.analysis.results import Report
from metrics import Bell, F1Spread, IdealRanking
from metrics.binary import CELLS

SPREAD = 0.12
LONGEST_NAME = 24
MOST_BY_LUCK = 1_000_000, 10_000_000  # the positives and negatives that the lesson on luck takes
WEIGHTED_CASES = 100_000  # The lessons count whole cases, and so many keep the weights' shares.
SELDOM = 0.025  # A model that wins less often than this is behind by more than luck.
REMEDIES = "remedies"
FAVOURING = "multiclass?scene=formulas"
BEST_OF_MANY = "luck?scene=best"
INFLATED_PROBABILITIES = "remedies?remedy=oversample"


def f1_lesson(report: Report, name: str | None = None) -> str:
    """F1 against macro-F1, with one class against the rest."""
    topic = "link to F1", report.place, name
    return report.tallies.latest(topic, report.rule, lambda: _against_rest("", report, name))


def matrix_lesson(report: Report, measure: str) -> str:
    link = _against_rest("matrix", report, None)
    return link and f"{link}&measure={measure}"


def class_lesson(report: Report, name: str) -> str:
    """A lesson that shows this class's own counts and measures."""
    if len(report.classes) == 2:
        return f1_lesson(report)
    return whole_lesson(report, name) or f1_lesson(report, name)


def whole_lesson(report: Report, focus: str) -> str:
    """A lesson that shows the whole matrix, and so the same accuracy and macro-F1."""
    if report.matrix is None or report.reading.no_class or len(report.classes) > MOST_CLASSES:
        return ""
    if len(report.classes) == 2:
        return f1_lesson(report)
    names = _fit_for_a_link(*report.classes)
    query = {
        "cells": ",".join(map(str, _whole(report, report.matrix.counts.ravel().tolist()))),
        "names": json.dumps(names, ensure_ascii=False, separators=(",", ":")),
        "focus": report.classes.index(focus),
    }
    return "multiclass?" + urlencode(query, safe=",")


def imbalance_lesson(report: Report) -> str:
    """The lesson's positive class is the rare one."""
    cells = report.cells
    assert cells is not None
    cells = cells if cells.positives <= cells.negatives else cells.swapped()
    if cells.prevalence < RAREST:
        return f1_lesson(report)
    rates = {"share": cells.prevalence, "recall": cells.recall, "specificity": cells.specificity}
    return "imbalance?" + urlencode(_rounded(rates) | {"guesser": "model"})


def rivals_lesson(first: Report, second: Report) -> str:
    """Two models at any share of positives. It opens on the file's, or as near as it goes."""
    one, other = first.cells, second.cells
    if one is None or other is None or not first.has_true_negatives:
        return ""
    if not (one.positives and one.negatives):
        return ""
    names = _fit_for_a_link(first.model.name, second.model.name)
    names += _class_and_rest(first, str(first.positive))
    named = dict(zip(("name", "rival_name", "pos", "neg"), names, strict=True))
    return "imbalance?" + urlencode(_rounded(rival_rates(one, other)) | named)


def luck_lesson(report: Report) -> str:
    """How far the model's F1 moves on a test set of this size. Its rival is its own twin."""
    model = _spread(report)
    return _luck(model, model) if model else ""


def luck_against_guessing(report: Report) -> str:
    """Beside a guesser that says positive as often, if either of the two could well win."""
    model = _spread(report)
    if model is None or len(report.classes) > 2:
        return ""
    said = round(model.expected.predicted_positives / model.expected.total, 6)
    guesser = F1Spread(
        recall=said,
        specificity=round(1 - said, 6),
        positives=model.positives,
        negatives=model.negatives,
    )
    return _luck(model, guesser) if _upset(model, guesser) >= SELDOM else ""


def luck_of_gap(leader: Report, rival: Report, by: str, *, is_clear: bool) -> str:
    """The lesson goes by F1 and takes errors to be independent, so it may judge a gap otherwise."""
    if by not in ("f1", "dice", "macro_f1") or (by == "macro_f1" and len(leader.classes) > 2):
        return ""
    first, second = _spread(leader), _spread(rival)
    if first is None or second is None or first.expected.f1 < second.expected.f1:
        return ""
    return _luck(first, second) if is_clear == (_upset(first, second) < SELDOM) else ""


def _spread(report: Report) -> F1Spread | None:
    """The model as the lesson on luck would hold it, if that has room for the very same cases."""
    cells = report.cells
    if cells is None or report.is_weighted or not report.has_true_negatives:
        return None
    if not (0 < cells.positives <= MOST_BY_LUCK[0] and 0 < cells.negatives <= MOST_BY_LUCK[1]):
        return None
    return F1Spread(
        recall=round(cells.recall, 6),
        specificity=round(cells.specificity, 6),
        positives=int(cells.positives),
        negatives=int(cells.negatives),
    )


def _upset(first: F1Spread, second: F1Spread) -> float:
    """How often the one with the lower true F1 wins. Between equals, every win is luck."""
    if math.isclose(first.expected.f1, second.expected.f1):
        return 0.5
    worse, better = sorted((first, second), key=lambda model: model.expected.f1)
    return worse.beats(better)


def _luck(model: F1Spread, rival: F1Spread) -> str:
    rates = {
        "recall": model.recall,
        "specificity": model.specificity,
        "rival_recall": rival.recall,
        "rival_specificity": rival.specificity,
    }
    sizes = {"positives": model.positives, "negatives": model.negatives}
    return "luck?" + urlencode(sizes | _rounded(rates))


def ideal_ranking(report: Report) -> IdealRanking:
    """The scores stay private, so the lesson draws ideal curves with the same sizes and ROC-AUC."""
    assert report.scores is not None
    ranking = report.scores.ranking
    positives, negatives = _whole(report, [ranking.positives, ranking.negatives], MOST_SCORED)
    half = round(math.tanh(_lead(report) / 2), 4) / 2
    return IdealRanking(
        positive=Bell(0.5 + half, SPREAD),
        negative=Bell(0.5 - half, SPREAD),
        positives=positives,
        negatives=negatives,
    )


def threshold_lesson(report: Report) -> str:
    """The curves of `ideal_ranking`, at the threshold that gives the model's recall."""
    ideal = ideal_ranking(report)
    cut = _lead(report) - 4 * SPREAD * _standard(report.cells.recall) if report.cells else 0
    query = {
        "view": "ideal",
        "positives": ideal.positives,
        "negatives": ideal.negatives,
        "separation": round(ideal.positive.median - ideal.negative.median, 4),
        "positive_spread": SPREAD,
        "negative_spread": SPREAD,
        "threshold": round(1 / (1 + math.exp(-cut)), 4),
    }
    return "threshold?" + urlencode(query)


def _lead(report: Report) -> float:
    """The lesson's log-odds are normal, with their medians this far either side of 0."""
    return _standard(report.measures["roc_auc"]) * 4 * SPREAD / math.sqrt(2)


def _against_rest(page: str, report: Report, name: str | None) -> str:
    """Both lessons that take four cells would count a detector's true negatives as none."""
    if report.matrix is None or not report.has_true_negatives:
        return ""
    name = name or report.positive or report.classes[0]
    cells = report.cells_of(name)
    names = _class_and_rest(report, name)
    counts = _whole(report, [getattr(cells, cell) for cell in CELLS])
    query = dict(zip((*CELLS, "pos", "neg"), (*counts, *names), strict=True))
    return f"{page}?{urlencode(query)}"


def _class_and_rest(report: Report, name: str) -> list[str]:
    others = [other for other in report.classes if other != name]
    return _fit_for_a_link(name, others[0] if len(others) == 1 else f"≠ {name}")


def _fit_for_a_link(*names: str) -> list[str]:
    """The lessons refuse a long name, and one with a control character."""
    return shortened_apart(("".join(filter(str.isprintable, n)) for n in names), LONGEST_NAME)


def _rounded(rates: dict[str, float]) -> dict[str, str]:
    return {name: f"{rate:.6f}".rstrip("0").rstrip(".") for name, rate in rates.items()}


def _standard(share: float) -> float:
    return NormalDist().inv_cdf(min(max(share, 1e-6), 1 - 1e-6))


def _whole(report: Report, counts: Sequence[float], most: int = MOST_PER_CELL) -> list[int]:
    """Whole numbers within a link's limit, in the same proportions. None of them vanishes."""
    scale = report.tallies.total / WEIGHTED_CASES if report.is_weighted else 1
    scale = max(scale, max(counts) / most)
    return [max(1, round(count / scale)) if count else 0 for count in counts]
