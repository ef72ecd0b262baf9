"""What one model said of each case, and the columns in which it said so."""

from dataclasses import dataclass
from typing import Literal

from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.predictions.guessing.scores import ScoreColumn


@dataclass(frozen=True)
class ModelColumns:
    """With `one_score_a_class`, the `scores` are in the order of the classes."""

    name: str
    prediction: str | None
    scores: tuple[ScoreColumn, ...]
    one_score_a_class: bool = False
    ranks_by_margin: bool = False


@dataclass(frozen=True, eq=False)
class ModelOutput:
    """Of two classes, `score` is the positive one's. Of more, each has its `class_scores`."""

    columns: ModelColumns
    predicted: Integers | None
    labels_from: Literal["column", "largest_score"] | None
    score: Floats | None
    class_scores: tuple[Floats, ...]

    @property
    def name(self) -> str:
        return self.columns.name
