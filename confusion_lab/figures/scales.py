"""How far the controls reach, and uneven slider scales: ladders of round values."""

from bisect import bisect_left
from dataclasses import dataclass

MOST_PER_CELL = 1_000_000_000
MOST_SCORED = 10_000  # in a class; the threshold lesson draws and sorts them within one frame
MOST_CLASSES = 8  # the palette has a colour and a shape for each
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

COUNTS = Ladder("counts", (*_COUNTS, MOST_PER_CELL))
# Mirrored, so that 0.1% and 99.9% are equally easy to reach.
PERCENTS = Ladder(
    "percents", tuple(n / 100 for n in (*_RARE, 5000, *(10_000 - n for n in reversed(_RARE))))
)
RATIOS = Ladder("ratios", tuple(n / 100 for n in _COUNTS if 1 <= n <= 10_000))
LADDERS = {ladder.name: ladder for ladder in (COUNTS, PERCENTS, RATIOS)}


def resolve(value: str) -> str:
    """The value of a rung. A slider on a ladder sends `positives.rung` = `counts.12`."""
    name, _, rung = value.partition(".")
    if name not in LADDERS or not 0 <= int(rung) < len(LADDERS[name].rungs):
        raise ValueError(f"{name} has no rung {rung}")
    return str(LADDERS[name].rungs[int(rung)])
