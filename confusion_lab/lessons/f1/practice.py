"""Practice for F1 versus macro-F1. Its words do without the letters TP, FN, FP and TN."""

from dataclasses import replace
from functools import partial
from random import Random

from confusion_lab.lessons.f1.basics import BASICS, animals_macro_f1, cats_f1
from confusion_lab.lessons.f1.comparison import ranking_verdict
from confusion_lab.lessons.f1.state import SCENARIOS, F1State, swap
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import (
    SAME,
    WAYS,
    bare_matrix,
    cells_of,
    change,
    clear_way,
    some_matrix,
    taking,
    way,
)
from confusion_lab.lessons.shared.topic import Challenge, Topic
from confusion_lab.text import Text
from metrics import ConfusionMatrix, MulticlassMatrix, arithmetic_mean


def f1(random: Random) -> Question:
    m = some_matrix(random)
    mistakes = {
        "arithmetic_mean": Mistake(arithmetic_mean(m.precision, m.recall), "f1"),
        "wrong_class": taking("negative_f1", m),
        "hits_once": taking("iou", m),
        "no_two": Mistake(m.f1 / 2, "f1"),
        "precision_only": taking("precision", m),
        "recall_only": taking("recall", m),
        "accuracy": taking("accuracy", m),
        "macro_instead": taking("macro_f1", m),
    }
    figure = Figure(partial(bare_matrix, m), "f1")
    return Question(F1State(**vars(m)).query(), {"m": m}, m.f1, mistakes, figure=figure)


def macro_f1(random: Random) -> Question:
    # The two macro formulas part only when the errors are lopsided.
    fn, fp = random.sample([random.randint(2, 12), random.randint(30, 70)], 2)
    m = replace(some_matrix(random), fn=fn, fp=fp)
    both = MulticlassMatrix([[m.tp, m.fn], [m.fp, m.tn]])
    mistakes = {
        "one_class": taking("f1", m),
        "wrong_class": taking("negative_f1", m),
        "other_macro": Mistake(both.f1_of_macro_means),
        "accuracy": taking("accuracy", m),
        "weighted": Mistake(both.weighted_f1),
        "mean_of_recalls": Mistake(both.macro_recall),
    }
    state, figure = F1State(**vars(m)), Figure(partial(bare_matrix, m))
    return Question(state.query(), {"m": m}, m.macro_f1, mistakes, figure=figure)


def always_positive(random: Random) -> Question:
    m = ConfusionMatrix(tp=10 * random.randint(2, 40), fn=0, fp=10 * random.randint(2, 40), tn=0)
    mistakes = {
        "arithmetic_mean": Mistake(arithmetic_mean(m.precision, m.recall), "f1"),
        "accuracy": taking("accuracy", m),
        "precision_only": taking("precision", m),
        "macro_instead": taking("macro_f1", m),
        "wrong_class": taking("negative_f1", m),
        "recall_only": taking("recall", m),
        "no_two": Mistake(m.f1 / 2, "f1"),
    }
    state = F1State(**vars(m))
    figure = Figure(
        lambda t, lit: bare_matrix(m, t, lit, classes=state.classes(t)), "f1", "with_hint"
    )
    return Question(state.query(), {"m": m}, m.f1, mistakes, figure=figure)


def swapping(random: Random) -> Question:
    m, measure = some_matrix(random), random.choice(("f1", "f1", "macro_f1"))
    before, after = getattr(m, measure), getattr(m.swapped(), measure)
    mistakes = {"f1_is_symmetric": Mistake(SAME, "f1")}
    if measure == "macro_f1":
        mistakes = {"one_class": Mistake(way(m.f1, m.negative_f1), "negative_f1")}
    facts = {"m": m, **change(measure, before, after)}
    figure = Figure(partial(bare_matrix, m), cells_of(f"negative_{measure}"))
    state, solution = swap(F1State(**vars(m))), clear_way(before, after)
    return Question(state.query(), facts, solution, mistakes, choices=WAYS, figure=figure)


def _facts(state: F1State, t: Text) -> dict[str, object]:
    classes = state.classes(t)
    return {"pos": classes.positive, "neg": classes.negative, "pinned": state.pinned}


def _comparison(state: F1State) -> str:
    return "unpinned" if state.pin is None else "rival"


def _disagree(state: F1State) -> bool:
    if state.pinned is None:
        return False
    return ranking_verdict(state.pinned, state.matrix) in ("f1_current", "f1_pinned")


_of_both = partial(
    Challenge, start=F1State(), watches=("matrix.f1", "matrix.macro_f1"), facts=_facts
)
CHALLENGES = [
    _of_both("flattered", is_solved=lambda s: s.matrix.f1 > 0.9 and s.matrix.macro_f1 < 0.5),
    _of_both(
        "disagree",
        is_solved=_disagree,
        start=SCENARIOS["model_a"].but(pin="90,10,100,100"),
        remark=_comparison,
    ),
    _of_both("meet", is_solved=lambda s: s.tp == s.tn > 0 and s.fp + s.fn > 0),
]
TOPIC = Topic(
    [f1, macro_f1, always_positive, swapping], (cats_f1, animals_macro_f1), CHALLENGES, BASICS
)
