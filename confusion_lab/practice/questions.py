"""Every kind of question, and the same question for the same seed."""

from collections.abc import Callable
from random import Random

from confusion_lab.practice import computing, reasoning
from confusion_lab.practice.question import Question

# By the lesson that teaches each, in the order of the course.
_DRAWS: dict[str, list[Callable[[Random], Question]]] = {
    "f1": [computing.f1, computing.macro_f1, computing.always_positive, reasoning.swapping],
    "matrix": [computing.read_matrix, computing.sklearn_layout, reasoning.choosing],
    "imbalance": [computing.screening, reasoning.shifting],
    "harmonic_mean": [computing.harmonic],
    "dice": [computing.dice, computing.iou],
    "threshold": [reasoning.lowering, computing.auc_pairs],
    "multiclass": [computing.multiclass_macro],
}
KINDS = {draw.__name__: draw for draws in _DRAWS.values() for draw in draws}
TOPICS = {"all": list(KINDS)} | {
    lesson: [draw.__name__ for draw in draws] for lesson, draws in _DRAWS.items()
}


def question(kind: str, seed: object) -> Question:
    """Numbers are drawn until the right answer and the mistakes are well apart."""
    random = Random(f"{kind} {seed}")
    while not (drawn := KINDS[kind](random)).is_clear():
        pass
    return drawn


def in_series(topic: str, seed: int, number: int) -> Question:
    """Question `number`, from 1, of an endless series that goes round the topic's kinds."""
    kinds = TOPICS[topic]
    return question(kinds[(number - 1) % len(kinds)], f"series {seed} {number}")
