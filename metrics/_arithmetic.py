"""Division and averaging in which 0/0 stays undefined, for numbers and arrays alike."""

import math
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.int64]
Number = TypeVar("Number", float, Floats)


def ratio(part: Number, whole: Number) -> Number:
    """part / whole, and NaN where the whole is 0."""
    if not isinstance(whole, (float, int)):
        return part / np.where(whole == 0, np.nan, whole)
    return part / whole if whole else part * math.nan


def mean_of_defined(*values: Number) -> Number:
    """The mean of the values that are not NaN."""
    if not isinstance(values[0], (float, int)):
        total: Floats = np.nansum(values, axis=0)
        return ratio(total, np.sum(~np.isnan(values), axis=0))
    defined = [value for value in values if not math.isnan(value)]
    return ratio(math.fsum(defined), len(defined))


def zero_if_undefined(value: Number) -> Number:
    """For a term whose weight is 0 whenever it is undefined."""
    if not isinstance(value, (float, int)):
        return np.nan_to_num(value)
    return 0.0 if math.isnan(value) else value
