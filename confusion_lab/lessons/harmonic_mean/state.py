"""Precision and recall, and the means that lie between them."""

from typing import Annotated, Literal

from pydantic import Field

from confusion_lab.lessons.shared.fields import Share
from confusion_lab.live.state import State
from metrics import arithmetic_mean, f_beta, geometric_mean, harmonic_mean

Mean = Literal["arithmetic", "geometric", "harmonic"]


class MeansState(State):
    precision: Share = 0.1
    recall: Share = 0.9
    beta: Annotated[float, Field(ge=0.1, le=10)] = 1.0
    mean: Mean = "harmonic"

    @property
    def arithmetic(self) -> float:
        return arithmetic_mean(self.precision, self.recall)

    @property
    def geometric(self) -> float:
        return geometric_mean(self.precision, self.recall)

    @property
    def f1(self) -> float:
        return harmonic_mean(self.precision, self.recall)

    @property
    def f_beta(self) -> float:
        return f_beta(self.precision, self.recall, self.beta)
