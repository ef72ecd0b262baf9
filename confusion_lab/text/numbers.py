"""How numbers are written."""

import math

MOST_DECIMALS = 6
NOISE = 1e-13  # A difference this small comes from binary arithmetic, not from the cases.


def score(value: float, decimals: int = 3, top: float = 1) -> str:
    """Three decimals, and more where three would round an imperfect value to 0 or 1."""
    nudged = value * (1 + NOISE)  # A half rounds up, as at school, whichever way binary leans.
    last_digit = 0.1**decimals
    if last_digit <= value <= top - last_digit:
        return f"{nudged:.{decimals}f}"
    if NOISE < abs(value) < top * (1 - NOISE):
        for digits in range(decimals, MOST_DECIMALS + 1):
            if 0 < round(abs(nudged), digits) < top:
                return f"{nudged:.{digits}f}"
        if value > 0:
            least = 0.1**MOST_DECIMALS
            return f"<{least:f}" if value < least else f">{top - least:f}"
    return f"{round(nudged, decimals) + 0.0:.{decimals}f}"


def shown(value: float) -> float:
    """A value as the reader sees it, for a difference that must add up on screen."""
    return value if math.isnan(value) else float(score(value).lstrip("<>"))


def is_rounded(value: float) -> bool:
    return isinstance(value, float) and not math.isclose(shown(value), value, abs_tol=NOISE)


def count(value: float) -> str:
    """A count with its thousands marked. An expected count keeps up to two decimals."""
    if type(value) is int:
        return f"{value:,}"
    return "<0.01" if 1e-9 < value < 0.005 else f"{value:,.2f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    """A share as a percentage with one decimal, or with two digits of what parts it from 0% or
    100% where that takes more: 9.2%, 0.14%, 99.86%. Only none at all is 0%."""
    hundredths = max(100 * share, 2 * NOISE) if share > 0 else 100 * share
    margin, decimals = min(hundredths, 100 - hundredths), 1
    if 100 * NOISE < margin < 1:
        decimals = min(1 - math.floor(math.log10(margin)), MOST_DECIMALS)
    return score(hundredths, decimals, top=100).rstrip("0").removesuffix(".") + "%"
