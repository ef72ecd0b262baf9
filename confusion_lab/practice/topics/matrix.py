"""Practice for reading the matrix."""

from functools import partial
from random import Random

from confusion_lab.figures.matrix import Layout
from confusion_lab.lessons.dice import DiceState
from confusion_lab.lessons.f1_state import F1State
from confusion_lab.lessons.imbalance_state import ImbalanceState
from confusion_lab.lessons.matrix import LESSON, MatrixState
from confusion_lab.lessons.state import State
from confusion_lab.lessons.threshold_state import ThresholdState
from confusion_lab.practice.challenge import Challenge
from confusion_lab.practice.parts import bare_matrix, some_matrix, taking, worked
from confusion_lab.practice.question import Figure, Mistake, Question
from confusion_lab.practice.topics import Topic
from metrics import ConfusionMatrix

# What each measure becomes when rows and columns are mixed up, and when the classes are.
TRANSPOSED = {
    "precision": "recall",
    "recall": "precision",
    "specificity": "npv",
    "npv": "specificity",
}
SWAPPED = {"precision": "npv", "recall": "specificity", "specificity": "recall", "npv": "precision"}

# A situation's measure, the others on offer, and the lesson and state that show why.
SITUATIONS: dict[str, tuple[str, tuple[str, ...], str, State]] = {
    "outbreak": (
        "recall",
        ("precision", "specificity", "accuracy"),
        "matrix",
        MatrixState(measure="recall", cell="fn", show="rows"),
    ),
    "bans": ("precision", ("recall", "npv", "accuracy"), "matrix", MatrixState()),
    "discharge": (
        "npv",
        ("specificity", "precision", "accuracy"),
        "matrix",
        MatrixState(measure="npv", cell="tn", show="columns"),
    ),
    "breeds": ("macro_f1", ("f1", "weighted_f1", "accuracy"), "f1", F1State()),
    "fraud": (
        "f1",
        ("accuracy", "specificity", "recall"),
        "imbalance",
        ImbalanceState(guesser="negative"),
    ),
    "outline": (
        "dice",
        ("accuracy", "specificity", "recall"),
        "dice",
        DiceState(background=10_000),
    ),
    "order": ("roc_auc", ("f1", "accuracy", "precision"), "threshold", ThresholdState(view="few")),
    "clinics": (
        "balanced_accuracy",
        ("accuracy", "f1", "precision"),
        "imbalance",
        ImbalanceState(measures=("accuracy", "f1", "precision", "balanced_accuracy")),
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
    measure, others, lesson, state = SITUATIONS[situation]
    choices = tuple(f"measures.{name}.name" for name in random.sample([measure, *others], 4))
    known = {"accuracy": "accuracy_by_habit"} | {
        other: f"{other}_for_{measure}" for other in others if other == TRANSPOSED.get(measure)
    }
    mistakes = {name: Mistake(f"measures.{other}.name") for other, name in known.items()}
    facts = {
        part: lambda t, part=part: t(f"questions.situations.{situation}.{part}")
        for part in ("story", "clue", "why")
    }
    answer = f"measures.{measure}.name"
    needs = (lesson, "multiclass") if "weighted_f1" in others else (lesson,)
    return Question(lesson, state, facts, answer, mistakes, choices=choices, needs=needs)


def _of_measure(
    m: ConfusionMatrix, measure: str, layout: Layout, misread: dict[str, Mistake]
) -> Question:
    state = MatrixState(**vars(m), layout=layout).but(measure=measure)
    mistakes = {f"{TRANSPOSED[measure]}_for_{measure}": misread["transposed"]} | misread
    draw = partial(bare_matrix, m, layout=layout)
    figure = Figure(draw, measure, "with_hint" if layout == "sklearn" else "always")
    answer, also = getattr(m, measure), {"accuracy": taking("accuracy", m)}
    return Question("matrix", state, worked(measure, m), answer, mistakes, also=also, figure=figure)


def _mostly_false_alarms(state: MatrixState) -> bool:
    m = state.matrix
    return m.recall > 0.95 and m.specificity > 0.95 and m.precision < 0.1


WATCHED = ("matrix.recall", "matrix.specificity", "matrix.precision")
TOPIC = Topic(
    [read_matrix, sklearn_layout, choosing],
    (read_matrix, choosing),
    [Challenge("false_alarms", LESSON, WATCHED, _mostly_false_alarms)],
)
