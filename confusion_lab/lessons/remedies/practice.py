"""Practice for the remedies for imbalance."""

from functools import partial
from random import Random
from statistics import NormalDist

from confusion_lab.lessons.remedies.state import RemediesState
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import (
    DOWN,
    SAME,
    UP,
    WAYS,
    bare_matrix,
    change,
    way,
    worked,
)
from confusion_lab.lessons.shared.topic import Challenge, Topic

WEIGHTED = RemediesState(remedy="weights", view="ideal")
ORDERS = {
    name: f"remedies.practice.orders.{name}"
    for name in ("training_only", "before_split", "test_too")
}
# For each measure, the wrong beliefs about what rebalancing does to it.
BELIEFS = {
    "recall": {"precision_for_recall": DOWN, "line_stays": SAME},
    "precision": {"all_improves": UP, "line_stays": SAME},
    "roc_auc": {"all_improves": UP, "order_changes": DOWN},
    "brier_score": {"probabilities_improve": DOWN, "probabilities_stay": SAME},
}


def rebalancing(random: Random) -> Question:
    measure = random.choice(list(BELIEFS))
    state = WEIGHTED.but(share=random.choice((1, 2, 3, 5)) / 100)
    before, after = (
        getattr(each.matrix if measure in ("recall", "precision") else each.performance, measure)
        for each in (state.but(remedy="none"), state)
    )
    facts = {"s": state, "why": lambda t: t(f"remedies.practice.why.{measure}")}
    mistakes = {name: Mistake(moves) for name, moves in BELIEFS[measure].items()}
    return Question(
        state.query(),
        facts | change(measure, before, after),
        way(before, after),
        mistakes,
        choices=WAYS,
        needs=("threshold",) if measure == "roc_auc" else (),
    )


def weight_as_threshold(random: Random) -> Question:
    weight = random.choice((2, 3, 4, 5, 6, 7, 9))
    state = WEIGHTED.but(weight=weight)
    threshold = state.clouds.threshold_for(weight)
    mistakes = {
        "raised_threshold": Mistake(1 - threshold),
        "one_over_weight": Mistake(1 / weight),
        "half_over_weight": Mistake(0.5 / weight),
    }
    facts = {"weight": weight, "threshold": threshold}
    return Question(state.query(), facts, threshold, mistakes)


def real_precision(random: Random) -> Question:
    rate, share = random.randint(75, 95) / 100, random.choice((1, 2, 4, 5, 10)) / 100
    # The balanced model's line lies halfway, so this gap makes it right at that rate.
    state = WEIGHTED.but(share=share, separation=2 * NormalDist().inv_cdf(rate))
    m = state.matrix
    mistakes = {"balanced_test": Mistake(rate), "share_only": Mistake(share)}
    facts = {"rate": rate, "share": share} | worked("precision", m)
    figure = Figure(partial(bare_matrix, m), "precision", "with_hint")
    return Question(state.query(), facts, m.precision, mistakes, figure=figure)


def order_of_steps(random: Random) -> Question:
    state = RemediesState(share=random.choice((1, 2, 3, 5)) / 100).but(
        remedy=random.choice(("oversample", "smote"))
    )
    facts = {"s": state, "remedy": lambda t: t(f"remedies.practice.remedies.{state.remedy}")}
    mistakes = {name: Mistake(ORDERS[name]) for name in ("before_split", "test_too")}
    choices = tuple(random.sample(list(ORDERS.values()), len(ORDERS)))
    return Question(state.query(), facts, ORDERS["training_only"], mistakes, choices=choices)


def _obstacle(state: RemediesState) -> str:
    fixed = ("share", "separation", "threshold", "test")
    return "" if all(getattr(state, f) == getattr(WEIGHTED, f) for f in fixed) else "changed"


GENTLE = Challenge(
    "gentle",
    WEIGHTED,
    ("matrix.f1",),
    lambda s: not _obstacle(s) and s.matrix.f1 > 0.39,
    remark=_obstacle,
)
TOPIC = Topic(
    [rebalancing, weight_as_threshold, real_precision, order_of_steps],
    (order_of_steps, weight_as_threshold),
    [GENTLE],
)
