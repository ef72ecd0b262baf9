"""What reading a file yields: the cases, what each model said of them, and how it was read."""

from dataclasses import dataclass
from typing import Literal

from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.notices import InputError, Notice
from confusion_lab.predictions.table import Origin


@dataclass(frozen=True)
class ScoreColumn:
    """The class that a column scores, if it names one, and how it became the positive's score."""

    name: str
    of_class: str
    turn: str | None = None  # "complement", "negation" or "confidence"


@dataclass(frozen=True)
class ModelColumns:
    """Several `scores` are one for each class, in the order of the classes."""

    name: str
    prediction: str | None
    scores: tuple[ScoreColumn, ...]
    ranks_by_margin: bool = False

    @property
    def one_score_a_class(self) -> bool:
        return len(self.scores) > 1


@dataclass(frozen=True, eq=False)
class ModelOutput:
    """Of two classes, `score` is the positive one's. Of more, each has its `class_scores`."""

    columns: ModelColumns
    predicted: Integers | None
    score: Floats | None
    class_scores: tuple[Floats, ...] = ()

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

    `meanings` gives the class of each label as it is written, and `thousands` the mark that groups
    digits in each column of numbers that are not all plain.
    """

    origin: Origin
    choices: Choices
    positions: dict[str, int]
    classes: tuple[str, ...]
    models: tuple[ModelColumns, ...]
    meanings: dict[str, str]
    thousands: dict[str, str]
    left_out: int
    warnings: tuple[Notice, ...]
    no_class: str | None = None
    has_true_negatives: bool = True


@dataclass(frozen=True, eq=False)
class Cases:
    """One entry a row that is judged. Labels are places in `reading.classes`."""

    reading: Reading
    truth: Integers
    models: tuple[ModelOutput, ...]
    counts: Integers | None
    weights: Floats | None = None


@dataclass(frozen=True, eq=False)
class Guess:
    """As much as could be settled, and then either the `cases` or the `problem` that stops them."""

    choices: Choices
    classes: tuple[str, ...]
    cases: Cases | None
    problem: InputError | None

    def settled(self) -> Cases:
        """The cases, or else the problem is raised."""
        if self.cases is None:
            raise self.problem or AssertionError("a guess has cases or a problem")
        return self.cases
