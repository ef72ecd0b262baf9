"""What a plan makes of a table: the cases, what each model said of them, and how it was read."""

from dataclasses import dataclass
from typing import Literal

from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.notices import Notice
from confusion_lab.predictions.plan import ModelColumns
from confusion_lab.predictions.table import Origin


@dataclass(frozen=True, eq=False)
class ModelOutput:
    """Of two classes, `score` is the positive one's. Of more, each has its `class_scores`.

    `groups` has each case's place in `reading.groups`. Models in rows may each have their own.
    """

    columns: ModelColumns
    predicted: Integers | None
    score: Floats | None
    class_scores: tuple[Floats, ...] = ()
    groups: Integers | None = None

    @property
    def name(self) -> str:
        return self.columns.name

    @property
    def labels_from(self) -> Literal["column", "largest_score"] | None:
        if self.predicted is None:
            return None
        return "column" if self.columns.prediction else "largest_score"


@dataclass(frozen=True, eq=False)
class Reading:
    """How a file was understood. Of two classes, the positive one comes first.

    `no_class` is a last class that stands for none, and has no scores. A file `is_as_written` if
    every row was judged, and no cell had to be respelt or filled in.
    """

    origin: Origin
    choices: Choices
    classes: tuple[str, ...]
    models: tuple[ModelColumns, ...]
    left_out: int
    warnings: tuple[Notice, ...]
    no_class: str | None = None
    has_true_negatives: bool = True
    is_as_written: bool = False
    groups: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Cases:
    """One entry a row that is judged. Labels are places in `reading.classes`.

    A row stands for a whole number of cases in `counts`, or has a weight in `weights`, never both.
    """

    reading: Reading
    truth: Integers
    models: tuple[ModelOutput, ...]
    counts: Integers | None
    weights: Floats | None = None
