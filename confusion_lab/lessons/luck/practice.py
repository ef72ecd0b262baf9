"""Practice for telling skill from luck."""

from dataclasses import replace
from functools import partial
from random import Random

from confusion_lab.lessons.luck.state import LuckState
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import (
    DOWN,
    SAME,
    UP,
    WAYS,
    bare_matrix,
    taking,
    worked,
)
from confusion_lab.lessons.shared.topic import Challenge, Topic
from metrics import ConfusionMatrix

FIRST, SECOND, NEITHER = SETS = tuple(
    f"luck.practice.sets.{s}" for s in ("first", "second", "neither")
)


def one_more_miss(random: Random) -> Question:
    positives, negatives = random.randint(5, 14), random.choice((500, 1_000, 2_000))
    tp, fp = random.randint(3, positives), random.randint(1, 5)
    seen = ConfusionMatrix(tp=tp, fn=positives - tp, fp=fp, tn=negatives - fp)
    m = replace(seen, tp=tp - 1, fn=seen.fn + 1)
    state = LuckState(
        positives=positives, negatives=negatives, recall=m.recall, specificity=m.specificity
    )
    mistakes = {
        "one_case_is_nothing": Mistake(seen.f1),
        "miss_not_counted": Mistake(replace(m, fn=seen.fn).f1),
        "recall": taking("recall", m),
    }
    facts, figure = {"seen": seen} | worked("f1", m), partial(bare_matrix, m)
    return Question(state.query(), facts, m.f1, mistakes, figure=Figure(figure, "f1", "with_hint"))


def steadier(random: Random) -> Question:
    few, many = random.choice((10, 15, 20, 30)), random.choice((150, 200, 300, 400))
    large = few, random.choice((20, 50, 100)) * 1_000
    small = many, random.choice((2, 3, 5)) * 1_000
    sets = random.sample([large, small], 2)
    first, second = (LuckState.with_usual_f1(found, cases - found) for found, cases in sets)
    solution, wrong = (FIRST, SECOND) if sets[0] == small else (SECOND, FIRST)
    mistakes = {"counted_cases": Mistake(wrong), "same_model": Mistake(NEITHER)}
    state, facts = first if solution == FIRST else second, {"a": first, "b": second}
    return Question(state.query(), facts, solution, mistakes, choices=SETS)


def narrowing(random: Random) -> Question:
    root, cases = random.choice((2, 3, 4)), random.choice((5, 8, 10, 20)) * 1_000
    small, large = (LuckState().resized(size) for size in (cases, cases * root**2))
    same, right, linear = choices = tuple(f"luck.practice.parts.{n}" for n in (1, root, root**2))
    mistakes = {"in_proportion": Mistake(linear), "same_model": Mistake(same)}
    facts = {"small": small, "large": large, "times": root**2, "root": root}
    return Question(large.query(), facts, right, mistakes, choices=choices)


def winner_again(random: Random) -> Question:
    tries = random.choice((10, 20, 30, 50, 100))
    state = LuckState(drawn=tries).resized(random.choice((3, 5, 10)) * 1_000)
    facts = {"s": state, "best": partial(_best, state), "after": state.model.expected.f1}
    mistakes = {"luck_repeats": Mistake(SAME), "winner_is_better": Mistake(UP)}
    return Question(state.query(), facts, DOWN, mistakes, choices=WAYS)


def _best(state: LuckState, _: object) -> float:
    """Worked out only when it is shown, since homework draws thousands of questions."""
    return state.model.best_of(state.drawn)


def _is_fluke(state: LuckState) -> bool:
    gap = abs(state.model.expected.f1 - state.rival.expected.f1)
    return gap >= 0.1 and state.upset >= 0.25


FLUKE = Challenge("fluke", LuckState(), ("upset",), _is_fluke)
TOPIC = Topic([one_more_miss, steadier, narrowing, winner_again], (steadier, winner_again), [FLUKE])
