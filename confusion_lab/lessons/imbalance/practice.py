"""Practice for imbalance."""

from functools import partial
from random import Random

from confusion_lab.figures.measures import Lit
from confusion_lab.lessons.imbalance.state import ImbalanceState
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import (
    FALSE_ALARMS,
    SAME,
    WAYS,
    bare_matrix,
    change,
    clear_way,
    taking,
    way,
    worked,
)
from confusion_lab.lessons.shared.topic import Challenge, Topic
from confusion_lab.live.markup import Html, joined, paragraph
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
        "healthy_for_sick": Mistake(1 - m.precision, FALSE_ALARMS),
        "accuracy": taking("accuracy", m),
    }
    facts, figure = (
        worked("precision", m),
        Figure(partial(bare_matrix, m), "precision", "with_hint"),
    )
    return Question(state.query(), facts, m.precision, mistakes, figure=figure)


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
        return joined(
            [
                paragraph("note key", t("imbalance.practice.shifting.start")),
                bare_matrix(first, t, lit),
            ]
        )

    solution, figure = clear_way(before, after), Figure(draw, measure, "with_hint")
    return Question(state.query(), facts, solution, mistakes, choices=WAYS, figure=figure)


NEEDLE = Challenge(
    "needle",
    ImbalanceState(measures=("precision", "recall")),
    ("matrix.precision", "matrix.recall"),
    lambda s: s.share <= 0.002 and s.matrix.precision > 0.5 and s.matrix.recall > 0.5,
)
TOPIC = Topic([screening, shifting], (shifting, screening), [NEEDLE])
