"""Classes as bell curves along one axis, and what favouring the rare ones does to each."""

import math
from dataclasses import dataclass

import numpy as np

from metrics._arithmetic import share_above
from metrics.multiclass import Margins


@dataclass(frozen=True)
class ClassBells:
    """Normal classes of unit spread, and a model that knows each class's true probability.

    The model divides each probability by its class's share to a `power`, and names the largest.
    A power of 0 is best for accuracy, and a power of 1 for balanced accuracy.

    >>> bells = ClassBells(centres=(0, -1.5, 1.5), shares=(0.9, 0.08, 0.02))
    >>> round(bells.matrix(0).macro_f1, 2), round(bells.matrix(0.45).macro_f1, 2)
    (0.44, 0.55)
    """

    centres: tuple[float, ...]
    shares: tuple[float, ...]

    def __post_init__(self) -> None:
        if len(set(self.centres)) < len(self.centres) or len(self.centres) != len(self.shares):
            raise ValueError("each class needs a share, and a centre of its own")
        if not all(share > 0 for share in self.shares):
            raise ValueError("shares must be above 0")

    def heights(self, power: float) -> list[float]:
        """How tall each bell is in the model's eyes. It names the class whose bell is on top."""
        return [share ** (1 - power) for share in self.shares]

    def stretches(self, power: float) -> list[tuple[float, float]]:
        """From where to where each class is named. That of a class never named has no length."""
        bells = list(zip(self.centres, self.heights(power), strict=True))
        stretches = []
        for centre, height in bells:
            start, end = -math.inf, math.inf
            for other, its_height in bells:
                if other == centre:
                    continue
                crossing = (centre + other) / 2 + math.log(height / its_height) / (other - centre)
                if other < centre:
                    start = max(start, crossing)
                else:
                    end = min(end, crossing)
            stretches.append((start, max(start, end)))
        return stretches

    def matrix(self, power: float) -> Margins:
        """The measures on endless cases. A cell is the part of one bell that is in one stretch."""
        starts, ends = np.transpose(self.stretches(power))
        centres, shares = np.array(self.centres)[:, None], np.array(self.shares)[:, None]
        cells = shares * (share_above(starts - centres) - share_above(ends - centres))
        return Margins(cells.diagonal(), cells.sum(axis=1), cells.sum(axis=0))
