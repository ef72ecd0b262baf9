"""The imbalance lesson's state: a model, perhaps a rival, and the share of positives."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from confusion_lab.lessons.imbalance.models import Model
from confusion_lab.lessons.shared.fields import Count, Share
from confusion_lab.lessons.shared.own_case import ShowsOwnCase
from confusion_lab.lessons.shared.rivals import COMMONEST, RAREST, nearest_share
from confusion_lab.lessons.shared.two_classes import Named, filled_names
from confusion_lab.live.state import Commas, Name
from confusion_lab.text import Text
from metrics import ConfusionMatrix, ExpectedMatrix
from metrics.binary import CELLS
from metrics.crossing import Compared

Measure = Literal[
    "accuracy",
    "f1",
    "macro_f1",
    "precision",
    "recall",
    "specificity",
    "npv",
    "balanced_accuracy",
    "mcc",
]
Guesser = Literal["model", "negative", "positive", "coin", "class_rates"]
Entry = Literal["rates", "counts"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
USUAL_SHARE = 0.01
MOST_SHARES = 12
# What stands before the names of each model's fields.
FIRST, RIVAL = PREFIXES = ("", "rival_")
USUAL_RIVAL = Model(recall=0.95, specificity=0.85)
TableShare = Annotated[float, Field(ge=0.000001, le=0.999999)]


class ImbalanceState(Named, ShowsOwnCase):
    """A model's four counts, once they are all there, outrank its rates. `by` is the measure on
    which two models are compared, and `shares` are the rows of the table."""

    share: Annotated[float, Field(ge=RAREST, le=COMMONEST)] = USUAL_SHARE
    recall: Share = 0.8
    specificity: Share = 0.95
    guesser: Guesser = "model"
    measures: Annotated[
        tuple[Measure, ...], Commas, Field(min_length=1, max_length=len(MEASURES))
    ] = ("accuracy", "f1", "macro_f1")
    shares: Annotated[
        tuple[TableShare, ...], Commas, Field(min_length=1, max_length=MOST_SHARES)
    ] = (0.01, 0.1, 0.5, 0.99)
    stretched: bool = False
    by: Compared | None = None

    name: Name = ""
    entry: Entry | None = None
    tp: Count | None = None
    fn: Count | None = None
    fp: Count | None = None
    tn: Count | None = None

    rival_recall: Share | None = None
    rival_specificity: Share | None = None
    rival_name: Name = ""
    rival_entry: Entry | None = None
    rival_tp: Count | None = None
    rival_fn: Count | None = None
    rival_fp: Count | None = None
    rival_tn: Count | None = None

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> tuple[Self, list[str]]:
        """A link with counts and no share opens at the share of those counts."""
        state, rejected = super().from_link(link)
        if "share" not in link and (test := state.test(FIRST)):
            state = state.but(share=nearest_share(test))
        return state, rejected

    @property
    def has_rival(self) -> bool:
        return (self.rival_recall, self.rival_specificity, self.rival_tp) != (None, None, None)

    @property
    def compared_by(self) -> Compared:
        return self.by or "f1"

    def counts(self, prefix: str) -> dict[str, int | None]:
        return {cell: getattr(self, prefix + cell) for cell in CELLS}

    def test(self, prefix: str) -> ConfusionMatrix | None:
        """A model's counts, if they are enough to tell both its rates."""
        if getattr(self, f"{prefix}tp") is None:
            return None
        given = {cell: count for cell, count in self.counts(prefix).items() if count is not None}
        if len(given) < len(CELLS):
            return None
        test = ConfusionMatrix(**given)
        return test if test.positives and test.negatives else None

    def entered_as(self, prefix: str) -> Entry:
        chosen: Entry | None = getattr(self, f"{prefix}entry")
        return chosen or ("rates" if getattr(self, f"{prefix}tp") is None else "counts")

    @property
    def model(self) -> Model:
        if test := self.test(FIRST):
            return Model(test.recall, test.specificity)
        if self.guesser == "model":
            return Model(self.recall, self.specificity)
        flagged = {"negative": 0.0, "positive": 1.0, "coin": 0.5}.get(self.guesser, self.share)
        # A crossing is between fixed rates, so beside a rival even this guesser is held still.
        follows_share = self.guesser == "class_rates" and not self.has_rival
        return Model(flagged, round(1 - flagged, 12), follows_share)

    @property
    def rival(self) -> Model:
        if test := self.test(RIVAL):
            return Model(test.recall, test.specificity)
        recall, specificity = self.rival_recall, self.rival_specificity
        return Model(
            USUAL_RIVAL.recall if recall is None else recall,
            USUAL_RIVAL.specificity if specificity is None else specificity,
        )

    @property
    def models(self) -> tuple[Model, ...]:
        return (self.model, self.rival) if self.has_rival else (self.model,)

    def model_names(self, t: Text) -> tuple[str, ...]:
        usual = t("app.model.a"), t("app.model.b")
        return tuple(filled_names((self.name, self.rival_name), usual))

    def at(self, share: float) -> ExpectedMatrix[float]:
        return self.model.at(share)

    @property
    def matrix(self) -> ExpectedMatrix[float]:
        return self.at(self.share)
