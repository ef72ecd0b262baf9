"""What a column of scores says about the positive class."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from confusion_lab.predictions.arrays import Floats, Mask
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, is_below
from confusion_lab.predictions.notices import Notice, warning

Turn = Literal["complement", "negation", "confidence"]


@dataclass(frozen=True)
class ScoreColumn:
    """How one column was read: for which class, in what notation, and whether it was turned."""

    name: str
    owner: str | None
    thousands: str = ","
    is_plain: bool = True
    turn: Turn | None = None


def are_probabilities(scores: Floats) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def toward_positive(
    column: ScoreColumn, scores: Floats, classes: list[str], said_positive: Mask | None
) -> tuple[ScoreColumn, Floats, list[Notice]]:
    """Turn a score that the file gives for the second class. How well it ranks plays no part."""
    positive, negative = classes
    turn: Turn | None = None
    if column.owner is None and said_positive is not None:
        if _is_confidence(scores, said_positive):
            turn, scores = "confidence", np.where(said_positive, scores, 1 - scores)
        elif len(scores) > FEW_ROWS and is_below(scores[said_positive], scores[~said_positive]):
            column = replace(column, owner=negative)
    if column.owner == negative:
        turn = "complement" if are_probabilities(scores) else "negation"
        scores = 1 - scores if turn == "complement" else -scores
    if turn is None:
        return column, scores, []
    turned = warning(turn, column=column.name, owner=column.owner, positive=positive)
    return replace(column, turn=turn), scores, [turned]


def _is_confidence(scores: Floats, said_positive: Mask) -> bool:
    """The probability of whichever class was predicted: never under ½, and no threshold's doing."""
    if scores.min() < 0.5 or scores.max() > 1 or said_positive.all() or not said_positive.any():
        return False
    return bool(scores[~said_positive].max() > scores[said_positive].min())
