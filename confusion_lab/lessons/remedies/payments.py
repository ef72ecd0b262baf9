"""Fifty made-up card payments on two named axes, and the lines that are drawn between them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from confusion_lab.live.markup import Html, Macros, width
from confusion_lab.text import Text
from metrics import ConfusionMatrix
from metrics.clouds import Sample
from metrics.logistic import Logistic, log_odds, probability
from metrics.remedies import matrix_on, remedied

MACROS = Macros(__file__)
# Each payment's amount in dollars, and its distance from home in kilometres.
FRAUDS = [(460, 66), (530, 51), (640, 20), (880, 72), (800, 50)]
HONEST = [
    *[(250, 49), (620, 75), (70, 71), (220, 72), (390, 20), (730, 45), (100, 61), (610, 36)],
    *[(150, 26), (280, 30), (40, 50), (640, 31), (50, 58), (290, 14), (120, 38), (220, 10)],
    *[(120, 46), (40, 23), (310, 24), (330, 6), (570, 40), (390, 59), (230, 34), (310, 69)],
    *[(380, 38), (190, 17), (40, 7), (90, 13), (240, 62), (110, 22), (50, 29), (480, 77)],
    *[(170, 6), (490, 16), (430, 35), (430, 24), (610, 52), (540, 61), (470, 6), (160, 65)],
    *[(800, 26), (610, 46), (200, 27), (160, 32), (380, 32)],
]
MOST_DOLLARS, MOST_KILOMETRES = 1000, 100
# The model sees both axes run from 0 to this, so that neither unit outweighs the other.
SIDE = 10
PAYMENTS = Sample(
    *(SIDE * np.array(each) / (MOST_DOLLARS, MOST_KILOMETRES) for each in (FRAUDS, HONEST))
)
EVEN = len(HONEST) // len(FRAUDS)  # So many of each fraud make the two classes even.
WIDTH, HEIGHT = 400, 250


class Divide(NamedTuple):
    """A line with the flagged payments to its right: where a model's probability is `threshold`."""

    model: Logistic
    threshold: float = 0.5

    @classmethod
    def through(cls, top: float, bottom: float) -> "Divide":
        """The line that meets the picture's top and bottom at these shares of its width."""
        return cls(Logistic(-SIDE * bottom, (1.0, bottom - top)))

    @property
    def matrix(self) -> ConfusionMatrix:
        return matrix_on(PAYMENTS, self.model, self.threshold)

    def across_at(self, height: float) -> float:
        """Where the line is at a share of the picture's height, as a share of its width."""
        per_amount, per_distance = self.model.slopes
        # A threshold of 0 or 1 would put the line infinitely far away.
        cut = log_odds(min(max(self.threshold, 1e-9), 1 - 1e-9))
        return (cut - self.model.intercept - per_distance * SIDE * height) / per_amount / SIDE


@lru_cache(maxsize=128)
def fitted(copies: float) -> Logistic:
    """The model that learns from so many of each fraud, which is the same as that weight."""
    return remedied(PAYMENTS, "weights", copies, seed=0).fit()


def chance_at(model: Logistic, across: float, up: float) -> float:
    """The model's probability at a place that is given in shares of the picture."""
    return float(probability(model.log_odds(SIDE * np.array([across, up]))))


def payments(
    line: Divide,
    t: Text,
    *,
    dashed: tuple[str, Divide] | None = None,
    copies: int = 1,
    drag: str = "",
    has_ends: bool = False,
) -> Html:
    """`drag` names the action that moves the line, and one that `has_ends` tilts by them too.
    `dashed` is a second line, with its name."""
    grip = 0.84 if has_ends else 0.9  # High up, the knob hides no payment.
    top, middle, bottom = (line.across_at(height) for height in (1, grip, 0))
    matrix = line.matrix
    blanks = {
        "line": _placed(line),
        "top": width(top),
        "middle": width(middle),
        "bottom": width(bottom),
        "caught": t("remedies.payments.caught", m=matrix),
        "alarms": t("remedies.payments.alarms", m=matrix),
    }
    if dashed:
        blanks |= {"name": dashed[0], "dashed": _placed(dashed[1])}
    return MACROS.stencil(
        "payments",
        t=t,
        size=(WIDTH, HEIGHT),
        frauds=_places(FRAUDS),
        honest=_places(HONEST),
        most=(MOST_DOLLARS, MOST_KILOMETRES),
        copies=copies,
        has_dashed=bool(dashed),
        drag=drag,
        grip=grip,
        has_ends=has_ends,
    ).fill(blanks)


def _placed(line: Divide) -> str:
    """The transform that moves the picture's left edge onto the line."""
    top, bottom = WIDTH * line.across_at(1), WIDTH * line.across_at(0)
    return f"transform:matrix(1,0,{(bottom - top) / HEIGHT:.3f},1,{top:.1f},0)"


def _places(listed: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    return tuple(
        (round(WIDTH * dollars / MOST_DOLLARS), round(HEIGHT * (1 - far / MOST_KILOMETRES)))
        for dollars, far in listed
    )
