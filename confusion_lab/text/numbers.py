"""How numbers are written."""

from functools import lru_cache

MOST_DECIMALS = 6
# A frame writes most of its numbers several times.
_remembered = lru_cache(maxsize=1024, typed=True)


@_remembered
def score(value: float, decimals: int = 3, top: float = 1) -> str:
    """Three decimals, and more where three would round an imperfect score to 0 or 1."""
    value *= 1 + 1e-13  # a half rounds up, as at school, whichever way its binary form leans
    if 0.001 <= value < top - 0.1**decimals:
        return f"{value:.{decimals}f}"
    for digits in range(decimals, MOST_DECIMALS + 1 if value else 0):
        if 0 < round(abs(value), digits) < top:
            return f"{value:.{digits}f}"
    return f"{round(value, decimals) + 0.0:.{decimals}f}"


@_remembered
def count(value: float) -> str:
    """A count with its thousands marked. An expected count keeps up to two decimals."""
    if type(value) is int:
        return f"{value:,}"
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    """A share as a percentage, with no needless decimals."""
    return score(100 * share, decimals=1, top=100).removesuffix(".0") + "%"
