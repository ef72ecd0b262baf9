"""95% intervals for the measures of a whole matrix, from other matrices that fit its counts.

Each cell is drawn from a gamma distribution on its count plus a small prior, which makes the
cells' shares a Dirichlet draw. Unlike in a bootstrap, a cell that happens to be empty can fill.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics._arithmetic import Floats, ratio, zero_if_undefined
from metrics.intervals import UNDEFINED, Interval
from metrics.multiclass import MulticlassMatrix

DRAWN = ("macro_f1", "weighted_f1", "balanced_accuracy", "mcc", "kappa")
MOST_DRAWS, FEWEST_DRAWS = 2000, 400
MOST_SINGLE_CELLS = 400  # Up to 20 classes, this is every cell.


class Drawn(NamedTuple):
    """Each class's hits, misses and false alarms, with one row a draw."""

    tp: Floats
    fn: Floats
    fp: Floats


def dirichlet_intervals(
    matrix: MulticlassMatrix,
    units: Floats | None = None,
    seed: int = 0,
    names: tuple[str, ...] = DRAWN,
) -> dict[str, Interval]:
    """The middle 95% of the draws, stretched to hold the matrix's own value.

    `units` gives the weight of one effective case of each class. The draws are the same
    whichever `names` are asked for.
    """
    units = np.ones(len(matrix.classes)) if units is None else units
    cases = matrix.counts / units[:, None]
    draws = min(max(200_000 // len(units), FEWEST_DRAWS), MOST_DRAWS)
    drawn = _draw(cases + _prior(cases), units, draws, np.random.default_rng(seed))
    values = measures_of(drawn, matrix.averaged)
    found = {name: _stretched(values[name], getattr(matrix, name)) for name in names}
    if len(units) > 2 and "macro_f1" in names:
        found["macro_f1"] = _with_sag(found["macro_f1"], values["macro_f1"], matrix.macro_f1)
    return found


def _prior(cases: Floats) -> Floats:
    """Half a right answer and half a wrong one for each class, and less for the larger of many.

    Half a case in every cell would swamp a matrix of many classes with errors.
    """
    sizes = cases.sum(axis=1)
    weights = (sizes > 0) * 1.0
    if len(cases) > 2:
        weights = zero_if_undefined(ratio(weights * sizes[sizes > 0].min(), sizes))
        weights *= min(1, 2 / weights.sum())
    wrong = weights / 2 / (len(cases) - 1)
    prior: Floats = np.where(np.eye(len(cases), dtype=bool), weights[:, None] / 2, wrong[:, None])
    return prior


def _draw(cells: Floats, units: Floats, draws: int, random: np.random.Generator) -> Drawn:
    """The errors that matter most are drawn cell by cell, and the rest by row and by column."""
    size, errors = len(cells), cells - np.diag(cells.diagonal())
    tp = random.standard_gamma(cells.diagonal(), (draws, size)) * units
    rows, columns = _weightiest(errors, cells.sum(axis=0) + cells.sum(axis=1))
    single = random.standard_gamma(errors[rows, columns], (draws, len(rows))) * units[rows]
    fn, fp = _summed(single, rows, size), _summed(single, columns, size)
    errors[rows, columns] = 0
    if errors.any():
        by_row = random.standard_gamma(errors.sum(axis=1), (draws, size)) * units
        unit = zero_if_undefined(ratio(units**2 @ errors, units @ errors))
        shapes = zero_if_undefined(ratio(units @ errors, unit))
        by_column = random.standard_gamma(shapes, (draws, size)) * unit
        # Every miss of one class is a false alarm of another, so the two totals must agree.
        totals = by_row.sum(axis=1, keepdims=True), by_column.sum(axis=1, keepdims=True)
        fn, fp = fn + by_row, fp + by_column * zero_if_undefined(ratio(*totals))
    # Sums over a few classes are far quicker where each class's draws lie together in memory.
    return Drawn(*map(np.asfortranarray, (tp, fn, fp)))


def _weightiest(errors: Floats, sizes: Floats) -> tuple[NDArray[np.intp], ...]:
    """The cells that add most to the variance of a mean over the classes."""
    pull = zero_if_undefined(ratio(np.ones(len(sizes)), sizes))
    variances = (errors * (pull[:, None] + pull) ** 2).ravel()
    kept = np.flatnonzero(variances)
    if len(kept) > MOST_SINGLE_CELLS:
        kept = kept[np.argpartition(-variances[kept], MOST_SINGLE_CELLS)[:MOST_SINGLE_CELLS]]
    return np.unravel_index(kept, errors.shape)


def _summed(values: Floats, classes: NDArray[np.intp], size: int) -> Floats:
    """For each draw, the values added up by their classes."""
    places = np.arange(len(values))[:, None] * size + classes
    return np.bincount(places.ravel(), values.ravel(), len(values) * size).reshape(-1, size) * 1.0


def measures_of(drawn: Drawn, averaged: NDArray[np.bool_]) -> dict[str, Floats]:
    """The formulas of `Margins`, for all the draws at once. Macro-F1 is over `averaged` classes."""
    actual, predicted = drawn.tp + drawn.fn, drawn.tp + drawn.fp
    total = actual.sum(axis=1, keepdims=True)
    f1 = zero_if_undefined(ratio(2 * drawn.tp, actual + predicted))
    recall = zero_if_undefined(ratio(drawn.tp, actual))
    tn = total - actual - drawn.fp
    covariance = np.sum(drawn.tp * tn - drawn.fp * drawn.fn, axis=1)

    def unlike(first: Floats, second: Floats) -> Floats:
        return np.asarray(np.sum(first * np.maximum(total - second, 0), axis=1))

    return {
        "macro_f1": f1[:, averaged].mean(axis=1),
        "weighted_f1": np.sum(f1 * actual / total, axis=1),
        "balanced_accuracy": recall.sum(axis=1) / np.count_nonzero(actual, axis=1),
        "mcc": ratio(covariance, np.sqrt(unlike(actual, actual) * unlike(predicted, predicted))),
        "kappa": ratio(covariance, unlike(actual, predicted)),
    }


def _stretched(values: Floats, own: float) -> Interval:
    """The prior pulls a rare class's recall toward ½, which would lend a useless model skill."""
    defined = values[~np.isnan(values)]
    if math.isnan(own) or len(defined) == 0:
        return UNDEFINED
    defined.sort()
    ranks = np.arange(len(defined))
    low, high = np.interp(ranks[-1] * np.array([0.025, 0.975]), ranks, defined).tolist()
    return Interval(min(low, own), max(high, own))


def _with_sag(interval: Interval, values: Floats, own: float) -> Interval:
    """Noise lowers each class's F1 a little, and a mean over many classes does not cancel that.

    The draws sag below the measured value as that sags below the truth, so the top rises by both.
    """
    sag = max(own - float(values.mean()), 0.0)
    return Interval(interval.low, min(interval.high + 2 * sag, 1.0))
