"""The reader's answers, the advice that they lead to, and a contest that shows why."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from confusion_lab.lessons.shared.fields import Count
from confusion_lab.lessons.shared.two_classes import TwoClasses
from metrics import Bell, ConfusionMatrix, ExpectedMatrix, IdealRanking
from metrics.clouds import Clouds, Performance

CASES = 10_000
USUAL_SHARE = 0.02  # This test set stays put while the other is dragged.
AnyShare = Annotated[float, Field(ge=0.001, le=0.999)]


class Priced(NamedTuple):
    """A model's counts, at the price of a miss."""

    matrix: ConfusionMatrix
    f1: float
    cost: float


class Advice(NamedTuple):
    """`contest` gives models A and B for a value of the state's field `dial`, which starts at
    `start`. There the measure to avoid picks A, and the one to report picks B."""

    report: str
    beside: str
    avoid: str
    lesson: str
    call: str
    contest: Callable[[float], tuple[object, object]]
    start: float
    dial: Literal["share", "miss_cost", "weight"] = "share"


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
    sharp, plain = (Clouds(share=USUAL_SHARE, separation=gap) for gap in (2.2, 2))
    return Performance(sharp.ideal_model(weight), sharp), Performance(plain.ideal_model(), plain)


_ADVICE = [
    Advice(
        "f1",
        "recall",
        "accuracy",
        "imbalance",
        "f1_score(y_true, y_pred)",
        lambda share: (counts(0, 1, share), counts(0.8, 0.97, share)),
        0.01,
    ),
    Advice(
        "macro_f1",
        "mcc",
        "f1",
        "f1",
        'f1_score(y_true, y_pred, average="macro")',
        lambda share: (counts(1, 0, share), counts(0.8, 0.8, share)),
        0.9,
    ),
    Advice(
        "recall",
        "specificity",
        "precision",
        "imbalance",
        "recall_score(y_true, y_pred)",
        lambda share: (counts(0.7, 0.9, share), counts(0.9, 0.95, USUAL_SHARE)),
        0.3,
    ),
    Advice(
        "balanced_accuracy",
        "recall",
        "accuracy",
        "imbalance",
        "balanced_accuracy_score(y_true, y_pred)",
        lambda share: (counts(0.2, 0.99, share), counts(0.85, 0.85, share)),
        0.05,
    ),
    Advice(
        "cost",
        "recall",
        "f1",
        "threshold",
        "(confusion_matrix(y_true, y_pred) * [[0, 1], [miss_cost, 0]]).sum()",
        priced,
        10.0,
        "miss_cost",
    ),
    Advice(
        "average_precision",
        "recall",
        "roc_auc",
        "threshold",
        "average_precision_score(y_true, scores)",
        lambda share: (_ranking(0.68, 0.1, share), _ranking(0.75, 0.2, share)),
        0.01,
    ),
    Advice(
        "roc_auc",
        "balanced_accuracy",
        "average_precision",
        "threshold",
        "roc_auc_score(y_true, scores)",
        lambda share: (_ranking(0.62, 0.1, share), _ranking(0.68, 0.1, USUAL_SHARE)),
        0.3,
    ),
    Advice(
        "brier_score",
        "log_loss",
        "roc_auc",
        "remedies",
        "brier_score_loss(y_true, probabilities)",
        _forecasts,
        49.0,
        "weight",
    ),
]
ADVICE = {advice.report: advice for advice in _ADVICE}


class ChooseState(TwoClasses):
    """Four answers; the example's one slider, which without a value stands at its start; and
    counts of the reader's own, for the working of balanced accuracy and MCC."""

    output: Literal["labels", "ranking", "probabilities"] = "labels"
    costs: Literal["unknown", "known"] = "unknown"
    focus: Literal["one", "all"] = "one"
    balance: Literal["same", "differs"] = "same"
    share: AnyShare | None = None
    miss_cost: Annotated[float, Field(ge=0.01, le=100)] | None = None
    weight: Annotated[float, Field(ge=1, le=100)] | None = None
    tp: Count = 60
    fn: Count = 40
    fp: Count = 10
    tn: Count = 890

    @property
    def questions(self) -> tuple[str, ...]:
        """Those that still matter, given the answers before them."""
        if self.output == "probabilities":
            return ("output",)
        if self.output == "ranking":
            return "output", "focus", "balance"
        if self.costs == "known":
            return "output", "costs"
        return "output", "costs", "focus", "balance"

    @property
    def advice(self) -> Advice:
        is_one, is_same = self.focus == "one", self.balance == "same"
        if self.output == "probabilities":
            return ADVICE["brier_score"]
        if self.output == "ranking":
            return ADVICE["average_precision" if is_one and is_same else "roc_auc"]
        if self.costs == "known":
            return ADVICE["cost"]
        if is_same:
            return ADVICE["f1" if is_one else "macro_f1"]
        return ADVICE["recall" if is_one else "balanced_accuracy"]

    @property
    def setting(self) -> float:
        return getattr(self, self.advice.dial) or self.advice.start

    @property
    def models(self) -> tuple[object, object]:
        return self.advice.contest(self.setting)


PROBLEMS = {
    "breeds": ChooseState(focus="all"),
    "screening": ChooseState(balance="differs"),
    "repairs": ChooseState(costs="known"),
    "search": ChooseState(output="ranking"),
    "rain": ChooseState(output="probabilities"),
}
