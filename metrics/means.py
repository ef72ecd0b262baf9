"""Three ways to average two rates. Each takes numbers or arrays."""

from typing import Any

import numpy as np

from metrics._arithmetic import Number


def arithmetic_mean(a: Number, b: Number) -> Number:
    """Halfway between the two."""
    return (a + b) / 2


def geometric_mean(a: Number, b: Number) -> Number:
    """The side of a square with the area of an a × b rectangle."""
    _refuse_negative(a, b)
    root: Number = (a * b) ** 0.5
    return root


def harmonic_mean(a: Number, b: Number) -> Number:
    """The reciprocal of the mean of the reciprocals, and 0 when either value is 0."""
    return f_beta(a, b, beta=1)


def f_beta(precision: Number, recall: Number, beta: float) -> Number:
    """The harmonic mean in which recall weighs β² times as much as precision."""
    if not 0 < beta < np.inf:
        raise ValueError(f"beta must be finite and above 0, not {beta}")
    _refuse_negative(precision, recall)
    below = beta**2 * precision + recall
    # Both at 0 means errors and no hit, which scores 0: divide that 0 by 1.
    mean: Number = (1 + beta**2) * precision * recall / (below + (below == 0))
    return mean


def _refuse_negative(*values: Any) -> None:
    if any(np.any(value < 0) for value in values):
        raise ValueError("this mean is not defined for negative values")
