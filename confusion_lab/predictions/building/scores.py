"""A model's columns of numbers -> finite scores, in which higher means more likely."""

from collections.abc import Callable
from typing import Any

import numpy as np

from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.predictions.plan import Scale


def _confidence(sureness: Floats, predicted: Integers) -> Floats:
    return np.where(predicted == 0, sureness, 1 - sureness)


def _shares(columns: Any) -> list[Floats]:
    return list(columns / np.sum(columns, axis=0))


def _softmax(logits: list[Floats]) -> list[Floats]:
    finite = np.nan_to_num(logits, nan=np.nan)
    return _shares(np.exp(finite - finite.max(axis=0)))


def _margin(first: Floats, second: Floats) -> Floats:
    """Two logits rank by their difference, as their softmax does."""
    return np.where(first == second, 0.0, first - second)


FORMULAS: dict[Scale, Callable[[list[Floats], Any], list[Floats]]] = {
    "plain": lambda columns, _: columns,
    "complement": lambda columns, _: [1 - columns[0]],
    "negation": lambda columns, _: [-columns[0]],
    "confidence": lambda columns, predicted: [_confidence(columns[0], predicted)],
    "percent_confidence": lambda columns, predicted: [_confidence(columns[0] / 100, predicted)],
    "margin": lambda columns, _: [_margin(*columns)],
    "softmax": lambda columns, _: _softmax(columns),
    "shares": lambda columns, _: _shares(columns),
    "one_hot": lambda columns, _: [],
}


def scaled(scale: Scale, columns: list[Floats], predicted: Integers | None) -> list[Floats]:
    """The scores of each class in turn. Of two classes, only the first one's are needed."""
    with np.errstate(over="ignore", invalid="ignore"):
        return FORMULAS[scale](columns, predicted)


def with_gaps_ranked_worst(scores: Floats, truth: Integers, place: int) -> Floats:
    """An infinity goes just past the other scores, and a gap to the wrong end for its case."""
    is_finite = np.isfinite(scores)
    if is_finite.all():
        return scores
    finite = scores[is_finite] if is_finite.any() else np.zeros(1)
    low, high = float(finite.min()), float(finite.max())
    step, most = max(1.0, high / 10 - low / 10), np.finfo(float).max
    scores = scores.clip(max(low - step, -most), min(high + step, most))
    if np.isnan(scores).all():
        return np.zeros(len(scores))
    worst = np.where(truth == place, np.nanmin(scores), np.nanmax(scores))
    return np.where(np.isnan(scores), worst, scores)
