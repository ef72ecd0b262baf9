"""Each piece of advice, with a contest of two models that shows why it is given."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from metrics import Bell, ConfusionMatrix, ExpectedMatrix, IdealRanking
from metrics.clouds import Clouds, Performance

CASES = 10_000
# The share of positives in a test set that stays put while the other is dragged.
RARE, COMMON, MOST = 0.02, 0.2, 0.6
Contest = Callable[[float], tuple[object, object]]


class Priced(NamedTuple):
    """A model's counts, at the price of a miss."""

    matrix: ConfusionMatrix
    f1: float
    cost: float


class Example(NamedTuple):
    """`contest` gives models A and B for a value of the state's field `dial`, which starts at
    `start`. There the measure to avoid picks A, and the one to report picks B.

    Its words are under `stories`. With `share_of_b`, model B was tested somewhere else.
    """

    story: str
    contest: Contest
    start: float
    dial: Literal["share", "miss_cost", "weight"] = "share"
    share_of_b: float | None = None


class Advice(NamedTuple):
    """Its reason is under `reasons`, and `cut` names the words on where to cut a ranking."""

    report: str
    beside: str
    avoid: str
    reason: str
    lesson: str
    example: Example
    cut: str = ""


def counts(recall: float, specificity: float, share: float) -> ExpectedMatrix[float]:
    positives = share * CASES
    return ExpectedMatrix[float].from_rates(
        recall=recall, specificity=specificity, positives=positives, negatives=CASES - positives
    )


def _ranking(median: float, spread: float, share: float) -> IdealRanking:
    positives = round(share * CASES)
    return IdealRanking(
        positive=Bell(median, spread),
        negative=Bell(0.5, 0.1),
        positives=positives,
        negatives=CASES - positives,
    )


def priced(miss_cost: float) -> tuple[Priced, Priced]:
    careful = ConfusionMatrix(tp=60, fn=40, fp=10, tn=890)
    eager = ConfusionMatrix(tp=95, fn=5, fp=120, tn=780)
    a, b = (Priced(m, m.f1, m.cost(miss_cost)) for m in (careful, eager))
    return a, b


def _forecasts(weight: float) -> tuple[Performance, Performance]:
    sharp, plain = (Clouds(share=RARE, separation=gap) for gap in (2.2, 2))
    return Performance(sharp.ideal_model(weight), sharp), Performance(plain.ideal_model(), plain)


def _labels(story: str, a: tuple[float, float], b: tuple[float, float], start: float) -> Example:
    """Two models on one test set, each given by its recall and specificity."""
    return Example(story, lambda share: (counts(*a, share), counts(*b, share)), start)


def _labels_apart(start: float, share_of_b: float) -> Example:
    b = counts(0.9, 0.95, share_of_b)
    return Example(
        "labels_apart", lambda share: (counts(0.7, 0.9, share), b), start, share_of_b=share_of_b
    )


def _rankings(story: str, a: tuple[float, float], b: tuple[float, float], start: float) -> Example:
    """Two models on one test set, each given by the median and spread of its positives' scores."""
    return Example(story, lambda share: (_ranking(*a, share), _ranking(*b, share)), start)


def _rankings_apart(start: float, share_of_b: float) -> Example:
    b = _ranking(0.65, 0.1, share_of_b)
    return Example(
        "rankings_apart",
        lambda share: (_ranking(0.62, 0.1, share), b),
        start,
        share_of_b=share_of_b,
    )


def _by_the_top(reason: str, start: float) -> Advice:
    example = _rankings("clean_top", (0.68, 0.1), (0.75, 0.2), start)
    return Advice("average_precision", "recall", "roc_auc", reason, "threshold", example, "budget")


def _by_all_pairs(reason: str, example: Example) -> Advice:
    measures = "roc_auc", "balanced_accuracy", "average_precision"
    return Advice(*measures, reason, "threshold", example, "tuned")


def _by_f1(example: Example) -> Advice:
    return Advice("f1", "recall", "accuracy", "f1", "imbalance", example)


def _by_rates(example: Example) -> Advice:
    return Advice("recall", "specificity", "precision", "recall", "imbalance", example)


def _lost_in_the_crowd(start: float) -> Example:
    return _rankings("top_only", (0.75, 0.3), (0.63, 0.1), start)


_NEARLY_ALWAYS = _labels("nearly_always", (0.98, 0.02), (0.8, 0.8), 0.9)
_ALWAYS = _labels("always", (1, 0), (0.8, 0.8), 0.9)
_LOPSIDED = _labels("lopsided", (0.2, 0.99), (0.85, 0.85), 0.05)

# By what is sought, and by whether the class balance in use is that of the test set.
FOR_LABELS = {
    ("rare", "same"): _by_f1(_labels("never", (0, 1), (0.8, 0.97), 0.01)),
    ("common", "same"): _by_f1(_labels("timid", (0.5, 0.99), (0.9, 0.8), 0.3)),
    ("majority", "same"): Advice(
        "mcc", "specificity", "f1", "majority", "imbalance", _NEARLY_ALWAYS
    ),
    ("all", "same"): Advice("macro_f1", "mcc", "f1", "macro_f1", "f1", _ALWAYS),
    ("rare", "differs"): _by_rates(_labels_apart(0.08, RARE)),
    ("common", "differs"): _by_rates(_labels_apart(0.5, COMMON)),
    ("majority", "differs"): Advice(
        "balanced_accuracy", "specificity", "f1", "shifting_majority", "imbalance", _ALWAYS
    ),
    ("all", "differs"): Advice(
        "balanced_accuracy", "recall", "accuracy", "balanced_accuracy", "imbalance", _LOPSIDED
    ),
}
FOR_RANKINGS = {
    ("rare", "same"): _by_the_top("top", 0.01),
    ("common", "same"): _by_the_top("top", 0.3),
    ("majority", "same"): _by_all_pairs("ranked_majority", _lost_in_the_crowd(0.8)),
    ("all", "same"): _by_all_pairs("both_ends", _lost_in_the_crowd(0.5)),
    ("rare", "differs"): _by_the_top("real_share", 0.01),
    ("common", "differs"): _by_all_pairs("steady", _rankings_apart(0.5, COMMON)),
    ("majority", "differs"): _by_all_pairs("ranked_majority", _rankings_apart(0.9, MOST)),
    ("all", "differs"): _by_all_pairs("steady", _rankings_apart(0.5, COMMON)),
}
FOR_COSTS = Advice(
    "cost",
    "balanced_accuracy",
    "f1",
    "cost",
    "threshold",
    Example("priced", priced, 10.0, "miss_cost"),
)
FOR_PROBABILITIES = Advice(
    "brier_score",
    "log_loss",
    "roc_auc",
    "brier_score",
    "remedies",
    Example("inflated", _forecasts, 49.0, "weight"),
)

_CALLS = {
    "f1": "f1_score(y_true, y_pred)",
    "macro_f1": 'f1_score(y_true, y_pred, average="macro")',
    "mcc": "matthews_corrcoef(y_true, y_pred)",
    "recall": "recall_score(y_true, y_pred)",
    "balanced_accuracy": "balanced_accuracy_score(y_true, y_pred)",
    "cost": "(confusion_matrix(y_true, y_pred) * [[0, 1], [miss_cost, 0]]).sum()",
    "average_precision": "average_precision_score(y_true, scores)",
    "roc_auc": "roc_auc_score(y_true, scores)",
    "brier_score": "brier_score_loss(y_true, probabilities)",
}
_AT_REAL_SHARE = (
    "average_precision_score(y_true, scores, sample_weight="
    "np.where(y_true, real_share / test_share, (1 - real_share) / (1 - test_share)))"
)


def call_of(advice: Advice) -> str:
    """The line of scikit-learn that computes the measure to report."""
    return _AT_REAL_SHARE if advice.reason == "real_share" else _CALLS[advice.report]
