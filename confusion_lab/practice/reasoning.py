"""Questions that ask which way a score moves, or which measure to use."""

from functools import partial
from random import Random

from confusion_lab.figures.measures import direction
from confusion_lab.lessons import COURSE
from confusion_lab.lessons.f1_state import F1State, swap
from confusion_lab.lessons.imbalance import ImbalanceState
from confusion_lab.practice.computing import (
    bare_matrix,
    listed_scores,
    measure_name,
    some_matrix,
    some_scores,
)
from confusion_lab.practice.question import APART, Question

MOVES = {1: "practice.moves.up", -1: "practice.moves.down", 0: "practice.moves.same"}
WAYS = tuple(MOVES.values())

# Situation -> its measure, the others on offer, and the example that shows why.
SITUATIONS = {
    "outbreak": ("recall", ("precision", "specificity", "accuracy"), "matrix", "sensitivity"),
    "bans": ("precision", ("recall", "npv", "accuracy"), "matrix", "screening"),
    "discharge": ("npv", ("specificity", "precision", "accuracy"), "matrix", "columns"),
    "breeds": ("macro_f1", ("f1", "weighted_f1", "accuracy"), "f1", "always_cat"),
    "fraud": ("f1", ("accuracy", "specificity", "recall"), "imbalance", "rare"),
    "outline": ("dice", ("accuracy", "specificity", "recall"), "dice", "missed"),
    "order": ("roc_auc", ("f1", "accuracy", "precision"), "threshold", "eight"),
    "clinics": ("balanced_accuracy", ("accuracy", "f1", "precision"), "imbalance", "balanced"),
}


def swapping(random: Random) -> Question:
    m, measure = some_matrix(random), random.choice(("f1", "f1", "macro_f1"))
    before, after = getattr(m, measure), getattr(m.swapped(), measure)
    mistakes = {"f1_is_symmetric": MOVES[0]}
    if measure == "macro_f1":
        mistakes = {"one_class": MOVES[direction(m.f1, m.negative_f1)]}
    facts = {"m": m, **_change(measure, before, after)}
    state, figure = swap(F1State(**vars(m))), partial(bare_matrix, m, "lab")
    return Question("swapping", "f1", state, facts, _move(before, after), mistakes, WAYS, figure)


def shifting(random: Random) -> Question:
    measure = random.choice(("precision", "recall", "specificity", "npv", "f1", "accuracy"))
    start, end = (share / 100 for share in random.sample((1, 2, 5, 10, 30, 50, 80), 2))
    recall, specificity = (rate / 100 for rate in random.sample(range(60, 100, 5), 2))
    state = ImbalanceState(share=end, recall=recall, specificity=specificity).but(measures=measure)
    before, after = (getattr(state.at(share), measure) for share in (start, end))
    mistakes = {"same_model_same_score": MOVES[0]}
    if measure == "recall":
        mistakes = {"precision_for_recall": MOVES[direction(start, end)]}
    elif measure == "specificity":
        mistakes = {"npv_for_specificity": MOVES[direction(end, start)]}
    facts = {"s": state, "start": start, **_change(measure, before, after)}
    return Question("shifting", "imbalance", state, facts, _move(before, after), mistakes, WAYS)


def lowering(random: Random) -> Question:
    cases, measure = some_scores(random), random.choice(("precision", "precision", "recall"))
    stops = cases.ranking.thresholds[1:].tolist()
    at = random.randrange(len(stops) - 1)
    high, low = stops[at], stops[at + 1]
    first, second = cases.ranking.at(high), cases.ranking.at(low)
    before, after = getattr(first, measure), getattr(second, measure)
    answer = _move(before, after)
    belief = {"precision_always_falls": MOVES[-1]} if measure == "precision" else {}
    mistakes = {name: move for name, move in belief.items() if move != answer}
    facts = {"high": high, "low": low, "first": first, "second": second}
    facts |= listed_scores(cases) | _change(measure, before, after)
    return Question(
        "lowering", "threshold", cases.but(threshold=low), facts, answer, mistakes, WAYS
    )


def choosing(random: Random) -> Question:
    situation = random.choice(list(SITUATIONS))
    measure, others, lesson, example = SITUATIONS[situation]
    choices = tuple(f"measures.{name}.name" for name in random.sample([measure, *others], 4))
    known = {"accuracy": "accuracy_by_habit"} | {
        other: f"{other}_for_{measure}"
        for other in others
        if {other, measure} in ({"precision", "recall"}, {"npv", "specificity"})
    }
    mistakes = {name: f"measures.{other}.name" for other, name in known.items()}
    facts = {
        part: lambda t, part=part: t(f"questions.situations.{situation}.{part}")
        for part in ("story", "why")
    }
    state, answer = COURSE[lesson].examples[example], f"measures.{measure}.name"
    return Question("choosing", lesson, state, facts, answer, mistakes, choices)


def _change(measure: str, before: float, after: float) -> dict[str, object]:
    return {"measure": partial(measure_name, measure), "before": before, "after": after}


def _move(before: float, after: float) -> str:
    """The way a score moves. A change too small to see has no answer, and is drawn again."""
    way = direction(before, after)
    return "" if way and abs(after - before) < APART else MOVES[way]
