"""Practice for reading the matrix."""

from functools import partial
from random import Random
from typing import NamedTuple

from confusion_lab.figures.matrix import Layout
from confusion_lab.lessons.matrix.state import MatrixState
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import bare_matrix, some_matrix, taking, worked
from confusion_lab.lessons.shared.topic import Challenge, Topic
from metrics import ConfusionMatrix

# What each measure becomes when rows and columns are mixed up, and when the classes are.
TRANSPOSED = {
    "precision": "recall",
    "recall": "precision",
    "specificity": "npv",
    "npv": "specificity",
}
SWAPPED = {"precision": "npv", "recall": "specificity", "specificity": "recall", "npv": "precision"}


class Situation(NamedTuple):
    """The measure that fits, the others on offer, and the lesson and link that show why."""

    measure: str
    others: tuple[str, ...]
    lesson: str
    link: str


SITUATIONS = {
    "outbreak": Situation(
        "recall", ("precision", "specificity", "npv"), "matrix", "measure=recall&show=rows"
    ),
    "bans": Situation("precision", ("recall", "npv", "specificity"), "matrix", "measure=precision"),
    "discharge": Situation(
        "npv", ("specificity", "precision", "recall"), "matrix", "measure=npv&show=columns"
    ),
    "breeds": Situation("macro_f1", ("f1", "weighted_f1", "accuracy"), "f1", "tp=100"),
    "fraud": Situation(
        "f1", ("accuracy", "specificity", "recall"), "imbalance", "guesser=negative"
    ),
    "outline": Situation("dice", ("accuracy", "specificity", "recall"), "dice", "background=10000"),
    "order": Situation("roc_auc", ("f1", "accuracy", "precision"), "threshold", "view=few"),
    "clinics": Situation(
        "balanced_accuracy",
        ("accuracy", "f1", "precision"),
        "imbalance",
        "measures=accuracy,f1,precision,balanced_accuracy",
    ),
}


def read_matrix(random: Random) -> Question:
    m, measure = some_matrix(random), random.choice(list(TRANSPOSED))
    layout: Layout = random.choice(("lab", "textbook"))
    mistakes = {
        "transposed": taking(TRANSPOSED[measure], m),
        "other_class": taking(SWAPPED[measure], m),
    }
    return _of_measure(m, measure, layout, mistakes)


def sklearn_layout(random: Random) -> Question:
    m, measure = some_matrix(random), random.choice(("precision", "recall"))
    mistakes = {
        "read_as_textbook": taking(TRANSPOSED[SWAPPED[measure]], m),
        "positives_first": taking(SWAPPED[measure], m),
        "transposed": taking(TRANSPOSED[measure], m),
    }
    return _of_measure(m, measure, "sklearn", mistakes)


def choosing(random: Random) -> Question:
    situation = random.choice(list(SITUATIONS))
    measure, others, lesson, link = SITUATIONS[situation]
    choices = tuple(f"measures.{name}.name" for name in random.sample([measure, *others], 4))
    known = {"accuracy": "accuracy_by_habit"} if "accuracy" in others else {}
    if measure in TRANSPOSED:
        known[TRANSPOSED[measure]] = f"{TRANSPOSED[measure]}_for_{measure}"
    mistakes = {name: Mistake(f"measures.{other}.name") for other, name in known.items()}
    facts = {
        part: lambda t, part=part: t(f"matrix.practice.situations.{situation}.{part}")
        for part in ("story", "clue", "why")
    }
    solution = f"measures.{measure}.name"
    needs = (lesson, "multiclass") if "weighted_f1" in others else (lesson,)
    return Question(link, facts, solution, mistakes, choices=choices, shown_in=lesson, needs=needs)


def _of_measure(
    m: ConfusionMatrix, measure: str, layout: Layout, misread: dict[str, Mistake]
) -> Question:
    state = MatrixState(**vars(m), layout=layout).but(measure=measure)
    mistakes = {f"{TRANSPOSED[measure]}_for_{measure}": misread["transposed"]} | misread
    draw = partial(bare_matrix, m, layout=layout)
    figure = Figure(draw, measure, "with_hint" if layout == "sklearn" else "always")
    mistakes["accuracy"] = taking("accuracy", m)
    solution = getattr(m, measure)
    return Question(state.query(), worked(measure, m), solution, mistakes, figure=figure)


def _mostly_false_alarms(state: MatrixState) -> bool:
    m = state.matrix
    return m.recall > 0.95 and m.specificity > 0.95 and m.precision < 0.1


WATCHED = ("matrix.recall", "matrix.specificity", "matrix.precision")
TOPIC = Topic(
    [read_matrix, sklearn_layout, choosing],
    (read_matrix, choosing),
    [Challenge("false_alarms", MatrixState(), WATCHED, _mostly_false_alarms)],
)
