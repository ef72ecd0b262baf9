"""How much two masks overlap, computed from the sets of pixels and not from a matrix."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metrics._arithmetic import ratio


def dice(true_mask: ArrayLike, predicted_mask: ArrayLike) -> float:
    """2|A ∩ B| / (|A| + |B|); undefined for two empty masks."""
    a, b = _masks(true_mask, predicted_mask)
    return ratio(2 * _size(a & b), _size(a) + _size(b))


def iou(true_mask: ArrayLike, predicted_mask: ArrayLike) -> float:
    """|A ∩ B| / |A ∪ B|; undefined for two empty masks."""
    a, b = _masks(true_mask, predicted_mask)
    return ratio(_size(a & b), _size(a | b))


def _size(mask: NDArray[np.bool_]) -> int:
    return int(np.count_nonzero(mask))


def _masks(first: ArrayLike, second: ArrayLike) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    a, b = np.asarray(first), np.asarray(second)
    if a.shape != b.shape:
        raise ValueError(f"the masks' shapes differ: {a.shape} and {b.shape}")
    if a.size == 0:
        raise ValueError("the masks are empty: they have no pixels")
    if not all(np.all((mask == 0) | (mask == 1)) for mask in (a, b)):
        raise ValueError("a mask must hold only 0 and 1; threshold a soft mask first")
    return a == 1, b == 1
