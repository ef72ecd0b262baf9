"""Whose score each column is, and what the scores say about the positive class."""

from dataclasses import dataclass, replace
from string import digits
from typing import Literal

import numpy as np

from confusion_lab.predictions.arrays import Floats, Mask
from confusion_lab.predictions.guessing.spelling import owners
from confusion_lab.predictions.notices import InputError, Notice, quoted, warning

Turn = Literal["complement", "negation", "confidence"]


@dataclass(frozen=True)
class ScoreColumn:
    """How one column was read: for which class, in what notation, and whether it was turned."""

    name: str
    owner: str | None
    thousands: str = ","
    is_plain: bool = True
    turn: Turn | None = None


def assign_owners(columns: list[str], classes: list[str]) -> tuple[dict[str, str], bool]:
    """The class of each column that names one, and whether there is one column a class.

    Once every class has a column, a further column brings a class that never occurs.
    """
    owned = owners(columns, classes)
    is_complete = len(owned) == len(set(owned.values())) == len(classes)
    if is_complete and len(classes) > 1:
        prefix = next(name.removesuffix(owner) for name, owner in owned.items())
        extra = {name: name.removeprefix(prefix) or name for name in columns if name not in owned}
        if len({*classes, *extra.values()}) == len(columns):
            return owned | extra, True
    if len(classes) > 2:
        lacking = quoted(name for name in classes if name not in owned.values())
        if lacking:
            raise InputError("scores_per_class", "scores", classes=lacking, size=len(classes))
    if len(columns) > 2:
        raise InputError("which_scores", "scores", columns)
    are_numbered_models = len({name.rstrip(digits) for name in columns}) < len(columns)
    return {} if are_numbered_models else owned, False


def are_probabilities(scores: Floats) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def toward_positive(
    column: ScoreColumn, scores: Floats, positive: str, said_positive: Mask | None
) -> tuple[ScoreColumn, Floats, list[Notice]]:
    """Turn a score that the file gives for another class. How well it ranks plays no part."""
    turn: Turn
    if column.owner not in (None, positive):
        turn = "complement" if are_probabilities(scores) else "negation"
        scores = 1 - scores if turn == "complement" else -scores
    elif (
        column.owner is None and said_positive is not None and _is_confidence(scores, said_positive)
    ):
        turn, scores = "confidence", np.where(said_positive, scores, 1 - scores)
    else:
        return column, scores, []
    values = {"column": column.name, "owner": column.owner, "positive": positive}
    return replace(column, turn=turn), scores, [warning(turn, **values)]


def _is_confidence(scores: Floats, said_positive: Mask) -> bool:
    """The probability of whichever class was predicted: never under ½, and no threshold's doing."""
    if scores.min() < 0.5 or scores.max() > 1 or said_positive.all() or not said_positive.any():
        return False
    return bool(scores[~said_positive].max() > scores[said_positive].min())
