"""Practice for the remedies for imbalance."""

from functools import partial
from random import Random
from statistics import NormalDist

from confusion_lab.lessons.remedies import LESSON
from confusion_lab.lessons.remedies_state import RemediesState
from confusion_lab.practice.challenge import Challenge
from confusion_lab.practice.parts import DOWN, SAME, UP, WAYS, bare_matrix, change, way, worked
from confusion_lab.practice.question import Figure, Mistake, Question
from confusion_lab.practice.topics import Topic

TEXT = "remedies_practice"
WEIGHTED = RemediesState(remedy="weights", view="ideal")
ORDERS = {name: f"{TEXT}.orders.{name}" for name in ("training_only", "before_split", "test_too")}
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
    facts = {"s": state, "why": lambda t: t(f"{TEXT}.why.{measure}")}
    mistakes = {name: Mistake(moves) for name, moves in BELIEFS[measure].items()}
    return Question(
        "remedies",
        state,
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
    mistakes = {"raised_threshold": Mistake(1 - threshold)}
    also = {"one_over_weight": Mistake(1 / weight), "half_over_weight": Mistake(0.5 / weight)}
    facts = {"weight": weight, "threshold": threshold}
    return Question("remedies", state, facts, threshold, mistakes, also=also)


def real_precision(random: Random) -> Question:
    rate, share = random.randint(75, 95) / 100, random.choice((1, 2, 4, 5, 10)) / 100
    # The balanced model's line lies halfway, so this gap makes it right at that rate.
    state = WEIGHTED.but(share=share, separation=2 * NormalDist().inv_cdf(rate))
    m = state.matrix
    mistakes = {"balanced_test": Mistake(rate), "share_only": Mistake(share)}
    facts = {"rate": rate, "share": share} | worked("precision", m)
    figure = Figure(partial(bare_matrix, m), "precision", "with_hint")
    return Question("remedies", state, facts, m.precision, mistakes, figure=figure)


def order_of_steps(random: Random) -> Question:
    state = RemediesState(share=random.choice((1, 2, 3, 5)) / 100).but(
        remedy=random.choice(("oversample", "smote"))
    )
    facts = {"s": state, "remedy": lambda t: t(f"{TEXT}.remedies.{state.remedy}")}
    mistakes = {name: Mistake(ORDERS[name]) for name in ("before_split", "test_too")}
    choices = tuple(random.sample(list(ORDERS.values()), len(ORDERS)))
    return Question("remedies", state, facts, ORDERS["training_only"], mistakes, choices=choices)


def _obstacle(state: RemediesState) -> str:
    fixed = ("share", "separation", "threshold", "test")
    return "" if all(getattr(state, f) == getattr(WEIGHTED, f) for f in fixed) else "changed"


GENTLE = Challenge(
    "gentle",
    LESSON,
    ("matrix.f1",),
    lambda s: not _obstacle(s) and s.matrix.f1 > 0.39,
    start=WEIGHTED,
    remark=_obstacle,
    text=TEXT,
)
TOPIC = Topic(
    [rebalancing, weight_as_threshold, real_precision, order_of_steps],
    (order_of_steps, weight_as_threshold),
    [GENTLE],
    TEXT,
)
