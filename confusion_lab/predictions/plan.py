"""All that is decided about a table before its cases are built, or the question in the way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.notices import InputError, Notice, Offer

# How a model's columns become its scores. `building/scores.py` has the formulas.
Scale = Literal[
    "plain",
    "complement",
    "negation",
    "confidence",
    "percent_confidence",
    "margin",
    "softmax",
    "shares",
    "one_hot",
]
NO_ANSWER = "(no answer)"


@dataclass(frozen=True)
class Condition:
    """The rows whose cell in a column is one of these, as they are written."""

    column: str
    cells: frozenset[str]


@dataclass(frozen=True)
class Rows:
    """The rows that meet every condition, less a footer of so many at their end."""

    where: tuple[Condition, ...] = ()
    footer: int = 0


@dataclass(frozen=True)
class ScoreColumn:
    """`of_class` is empty for a confidence, which belongs to whichever class was predicted."""

    name: str
    of_class: str


@dataclass(frozen=True)
class ModelColumns:
    """Several `scores` are one for each class, in the order of the classes.

    Without a `prediction`, a model that `takes_largest` predicts the class of its largest score.
    Where a file has its models in rows, `where` picks this model's.
    """

    name: str
    prediction: str | None
    scores: tuple[ScoreColumn, ...] = ()
    scale: Scale = "plain"
    takes_largest: bool = False
    where: tuple[Condition, ...] = ()

    @property
    def one_score_a_class(self) -> bool:
        return len(self.scores) > 1


@dataclass(frozen=True)
class Plan:
    """`choices` are settled, and name the columns of the truth, the counts and the weights.

    Of two `classes` the positive one comes first. For each column of labels, `meanings` gives the
    class of each cell as it is written, and a cell that it lacks holds no label. Models in rows
    are lined up by the column `case_id`, or else by their order. `no_class` is a last class that
    stands for none: a detector's background, or the lack of an answer. `groups` are the values of
    the column `choices.per`.
    """

    choices: Choices
    classes: tuple[str, ...]
    meanings: Mapping[str, Mapping[str, str]]
    models: tuple[ModelColumns, ...]
    rows: Rows = field(default_factory=Rows)
    case_id: str | None = None
    no_class: str | None = None
    has_true_negatives: bool = True
    groups: tuple[str, ...] = ()
    notes: tuple[Notice, ...] = ()
    alternatives: Mapping[str, tuple[Offer, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Question:
    """What only the user can settle, and the choices and classes that were settled before it."""

    problem: InputError
    choices: Choices
    classes: tuple[str, ...] = ()
