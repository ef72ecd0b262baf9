"""Which of two models is better, as the share of positives moves and their rates stay.

Give each negative x positives. Every cell is then a line in x, a measure is a fraction of two
polynomials, and the lead can change only at a root of the two fractions' difference.
"""

from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from metrics._arithmetic import Floats
from metrics.binary import Counted

Compared = Literal["f1", "macro_f1", "accuracy"]
NOISE = 1e-13


class Crossing(NamedTuple):
    """`leader` is the model that is better below the first of the `shares`: 0 for the first model,
    1 for the second, and None if they are equal everywhere. The lead changes at each share."""

    leader: int | None
    shares: tuple[float, ...]


def crossing(first: Counted, second: Counted, measure: Compared = "f1") -> Crossing:
    """Only each model's recall and specificity count, so their tests may differ.

    >>> from metrics import ConfusionMatrix
    >>> careful = ConfusionMatrix(tp=80, fn=20, fp=5, tn=95)
    >>> eager = ConfusionMatrix(tp=95, fn=5, fp=15, tn=85)
    >>> leader, (share,) = crossing(careful, eager)
    >>> leader, round(share, 4)
    (0, 0.3258)
    """
    gap = _gap(_fraction(first, measure), _fraction(second, measure))
    if not gap.any():
        return Crossing(None, ())
    odds = sorted(root.real for root in np.roots(gap).tolist() if root.real > 0 and not root.imag)
    # The curves may only touch at a root, so the sign is read on both sides of each.
    between = [(low * high) ** 0.5 for low, high in pairwise(odds)]
    probes = [odds[0] / 2, *between, odds[-1] * 2] if odds else [1.0]
    leaders = [0 if np.polyval(gap, probe) > 0 else 1 for probe in probes]
    sides = zip(odds, pairwise(leaders), strict=True)
    return Crossing(leaders[0], tuple(x / (1 + x) for x, (below, above) in sides if below != above))


def _fraction(model: Counted, measure: Compared) -> tuple[Floats, Floats]:
    """The measure's numerator and denominator, as coefficients from the highest power of x down."""
    if not (model.positives and model.negatives):
        raise ValueError("a model needs both positives and negatives to have a crossing")
    tp, fn = np.array([model.recall, 0]), np.array([model.fn / model.positives, 0])
    fp, tn = np.array([0, model.false_positive_rate]), np.array([0, model.specificity])
    of_positives, of_negatives = 2 * tp + fp + fn, 2 * tn + fp + fn
    match measure:
        case "accuracy":
            return tp + tn, tp + fn + fp + tn
        case "f1":
            return 2 * tp, of_positives
        case "macro_f1":
            above = np.convolve(tp, of_negatives) + np.convolve(tn, of_positives)
            return above, np.convolve(of_positives, of_negatives)
    raise ValueError(f"measure must be f1, macro_f1 or accuracy, not {measure!r}")


def _gap(first: tuple[Floats, Floats], second: tuple[Floats, Floats]) -> Floats:
    """A polynomial with the sign of the first fraction less the second."""
    ahead, behind = np.convolve(first[0], second[1]), np.convolve(second[0], first[1])
    # Rounding errors would otherwise make a crossing out of two equal rates.
    return np.where(abs(ahead - behind) > NOISE * (ahead + behind), ahead - behind, 0)
