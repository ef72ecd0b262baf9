"""What the user may decide about a file, and how long work reports its progress."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

NO_COLUMN = ""
MatrixRows = Literal["truth", "predictions"]

Stage = Literal["reading", "checking", "ranking", "intervals"]
Progress = Callable[[Stage], None]


def quietly(stage: Stage) -> None:
    """Show no progress."""


@dataclass(frozen=True)
class Choices:
    """None leaves a choice to the guess. `NO_COLUMN`, or an empty tuple, says there is none.

    `where` holds conditions such as `split=test`, and `same` pairs such as `-1=1`, the predicted
    label first. The values of `model_columns` name the models of a file that has them in rows.
    Those of the column `per` name groups of cases, such as folds, which are also judged apart.
    """

    truth: str | None = None
    predictions: tuple[str, ...] | None = None
    scores: tuple[str, ...] | None = None
    count: str | None = None
    positive: str | None = None
    threshold: float | None = None
    sheet: str | None = None
    encoding: str | None = None
    rows: MatrixRows | None = None
    letter_case: Literal["merge", "keep"] | None = None
    na: Literal["missing", "class"] | None = None
    weight: str | None = None
    where: tuple[str, ...] | None = None
    model_columns: tuple[str, ...] | None = None
    same: tuple[str, ...] | None = None
    score_of: str | None = None
    unanswered: Literal["wrong", "skip"] | None = None
    per: str | None = None


UNDECIDED = Choices()
