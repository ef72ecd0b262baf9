"""Uneven slider scales: ladders of round values, with every size in easy reach."""

from bisect import bisect_left
from dataclasses import dataclass

from confusion_lab.live.state import pick, whole_number

ON_LADDER = ".rung"


@dataclass(frozen=True, eq=False)
class Ladder:
    name: str
    rungs: tuple[float, ...]

    def nearest(self, value: float) -> int:
        above = min(bisect_left(self.rungs, value), len(self.rungs) - 1)
        below = max(above - 1, 0)
        return below if value - self.rungs[below] < self.rungs[above] - value else above


_DECADE = (*range(100, 200, 5), *range(200, 500, 10), *range(500, 1000, 25))
_COUNTS = (*range(50), *range(50, 100, 2), *(n * 10**power for power in range(7) for n in _DECADE))
_RARE = [n for n in _COUNTS if 10 <= n < 5000]

COUNTS = Ladder("counts", (*_COUNTS, 10**9))
# Mirrored, so that 0.1% and 99.9% are equally easy to reach.
PERCENTS = Ladder(
    "percents", tuple(n / 100 for n in (*_RARE, 5000, *(10_000 - n for n in reversed(_RARE))))
)
RATIOS = Ladder("ratios", tuple(n / 100 for n in _COUNTS if 1 <= n <= 10_000))
LADDERS = {ladder.name: ladder for ladder in (COUNTS, PERCENTS, RATIOS)}


def resolved(control: str, value: str) -> tuple[str, str]:
    """A slider on a ladder sends `positives.rung` = `counts.12`, which is `positives` = 12."""
    if not control.endswith(ON_LADDER):
        return control, value
    name, _, rung = value.partition(".")
    rungs = pick(LADDERS, name).rungs
    return control.removesuffix(ON_LADDER), str(rungs[whole_number(rung, high=len(rungs) - 1)])
