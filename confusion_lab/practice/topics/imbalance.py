"""Practice for imbalance."""

from functools import partial
from random import Random

from confusion_lab.figures.markup import Html, joined, note
from confusion_lab.figures.measures import Lit
from confusion_lab.lessons.imbalance import LESSON
from confusion_lab.lessons.imbalance_state import ImbalanceState
from confusion_lab.practice.challenge import Challenge
from confusion_lab.practice.ladder import FALSE_ALARMS
from confusion_lab.practice.parts import (
    SAME,
    WAYS,
    bare_matrix,
    change,
    clear_way,
    taking,
    way,
    worked,
)
from confusion_lab.practice.question import Figure, Mistake, Question
from confusion_lab.practice.topics import Topic
from confusion_lab.text import Text


def screening(random: Random) -> Question:
    state = ImbalanceState(
        share=random.choice((1, 2, 3, 4, 5, 6, 8)) / 100,
        recall=random.randint(70, 99) / 100,
        specificity=random.randint(85, 98) / 100,
        measures=("precision", "recall"),
    )
    m = state.matrix
    mistakes = {
        "recall_for_precision": taking("recall", m),
        "specificity_only": taking("specificity", m),
    }
    also = {
        "healthy_for_sick": Mistake(1 - m.precision, FALSE_ALARMS),
        "accuracy": taking("accuracy", m),
    }
    facts, figure = (
        worked("precision", m),
        Figure(partial(bare_matrix, m), "precision", "with_hint"),
    )
    return Question("imbalance", state, facts, m.precision, mistakes, also=also, figure=figure)


def shifting(random: Random) -> Question:
    measure = random.choice(("precision", "recall", "specificity", "npv", "f1", "accuracy"))
    start, end = (share / 100 for share in random.sample((1, 2, 5, 10, 30, 50, 80), 2))
    recall, specificity = (rate / 100 for rate in random.sample(range(60, 100, 5), 2))
    state = ImbalanceState(share=end, recall=recall, specificity=specificity).but(measures=measure)
    first = state.at(start)
    before, after = getattr(first, measure), getattr(state.matrix, measure)
    mistakes = {"same_model_same_measure": Mistake(SAME)}
    if measure == "recall":
        mistakes = {"precision_for_recall": Mistake(way(start, end), "precision")}
    elif measure == "specificity":
        mistakes = {"npv_for_specificity": Mistake(way(end, start), "npv")}
    facts = {"s": state, "start": start} | worked(measure, first) | change(measure, before, after)

    def draw(t: Text, lit: Lit) -> Html:
        return joined([note(t("questions.shifting.start"), "note key"), bare_matrix(first, t, lit)])

    answer, figure = clear_way(before, after), Figure(draw, measure, "with_hint")
    return Question("imbalance", state, facts, answer, mistakes, choices=WAYS, figure=figure)


NEEDLE = Challenge(
    "needle",
    LESSON,
    ("matrix.precision", "matrix.recall"),
    lambda s: s.share <= 0.002 and s.matrix.precision > 0.5 and s.matrix.recall > 0.5,
    start=ImbalanceState(measures=("precision", "recall")),
)
TOPIC = Topic([screening, shifting], (shifting, screening), [NEEDLE])
