"""Arithmetic for numbers and arrays alike, in which 0/0 stays undefined."""

import math
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.int64]
Number = TypeVar("Number", float, Floats)
_erfc = np.vectorize(math.erfc, otypes=[float])


def ratio(part: Number, whole: Number) -> Number:
    """part / whole, and NaN where the whole is 0."""
    if not isinstance(whole, (float, int)):
        return part / np.where(whole, whole, np.nan)
    return part / whole if whole else part * math.nan


def mean_of_defined(*values: Number) -> Number:
    """The mean of the values that are not NaN."""
    if not isinstance(values[0], (float, int)):
        mean: Floats = sum(values[1:], values[0]) / len(values)
        if not np.isnan(mean).any():
            return mean
        stacked = np.array(values, dtype=float)
        total: Floats = np.nansum(stacked, axis=0)
        return ratio(total, np.sum(~np.isnan(stacked), axis=0))
    defined = [value for value in values if not math.isnan(value)]
    return ratio(math.fsum(defined), len(defined))


def zero_if_undefined(value: Number) -> Number:
    """For a term whose weight is 0 whenever it is undefined."""
    if not isinstance(value, (float, int)):
        return np.nan_to_num(value)
    return 0.0 if math.isnan(value) else value


def share_above(deviations: ArrayLike) -> Floats:
    """The share of a normal distribution that lies above so many standard deviations."""
    return np.asarray(_erfc(np.asarray(deviations) / math.sqrt(2)) / 2)


def shares_around(deviations: ArrayLike) -> tuple[Floats, Floats]:
    """The shares above and below. A thin tail is not found as 1 − the rest, which rounds to 0."""
    thin, is_high = share_above(np.abs(deviations)), np.greater(deviations, 0)
    thick = 1 - thin
    return np.where(is_high, thin, thick), np.where(is_high, thick, thin)
