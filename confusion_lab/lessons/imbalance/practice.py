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
from metrics import ConfusionMatrix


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
    mistakes = _mixed_up(measure, start, end)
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


def lazy(random: Random) -> Question:
    frauds = random.randint(2, 12)
    m = ConfusionMatrix(tp=0, fn=10 * frauds, fp=0, tn=1000 - 10 * frauds)
    state = ImbalanceState(share=m.prevalence, guesser="negative")
    mistakes = {"share_of_frauds": Mistake(m.prevalence), "frauds_only": Mistake(m.recall)}
    figure = Figure(partial(bare_matrix, m), "accuracy", "with_hint")
    return Question(state.query(), {"m": m}, m.accuracy, mistakes, figure=figure)


def new_place(random: Random) -> Question:
    """The story's test, and only the measures that the story watched."""
    measure = random.choice(("precision", "recall", "specificity", "f1"))
    start, end = (share / 100 for share in random.sample((1, 5, 20, 50), 2))
    state = ImbalanceState(share=end).but(measures=measure)
    before, after = getattr(state.at(start), measure), getattr(state.matrix, measure)
    mistakes = _mixed_up(measure, start, end)
    facts = {"s": state, "start": start} | change(measure, before, after)
    return Question(state.query(), facts, clear_way(before, after), mistakes, choices=WAYS)


def _mixed_up(measure: str, start: float, end: float) -> dict[str, Mistake]:
    """The usual wrong answer to how a measure moves with the share of positives."""
    if measure == "recall":
        return {"precision_for_recall": Mistake(way(start, end), "precision")}
    if measure == "specificity":
        return {"npv_for_specificity": Mistake(way(end, start), "npv")}
    return {"same_model_same_measure": Mistake(SAME)}


NEEDLE = Challenge(
    "needle",
    ImbalanceState(measures=("precision", "recall")),
    ("matrix.precision", "matrix.recall"),
    lambda s: s.share <= 0.002 and s.matrix.precision > 0.5 and s.matrix.recall > 0.5,
)
TOPIC = Topic([screening, shifting], (lazy, new_place), [NEEDLE])
