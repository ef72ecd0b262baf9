"""What the user may decide about a file, and how long work reports its progress."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

NO_COLUMN = ""
MatrixRows = Literal["truth", "predictions"]

Stage = Literal["reading", "checking", "ranking", "intervals"]
STAGES = get_args(Stage)
Progress = Callable[[Stage], None]


def quietly(stage: Stage) -> None:
    """Show no progress."""


@dataclass(frozen=True)
class Choices:
    """None leaves a choice to the guess. `NO_COLUMN`, or an empty tuple, says there is none."""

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


UNDECIDED = Choices()
