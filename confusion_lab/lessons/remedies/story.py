"""What a remedy buys and spoils, and two ways to fool yourself with one."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from confusion_lab.figures.controls import slider
from confusion_lab.figures.layout import figure, note, sentence, told
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.remedies import figures
from confusion_lab.lessons.remedies.line_scenes import ON_PAYMENTS, PLAIN, Copied
from confusion_lab.lessons.remedies.payments import EVEN
from confusion_lab.lessons.remedies.state import RemediesState
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html, Macros
from confusion_lab.live.state import State
from confusion_lab.text import Text
from metrics.neighbours import Trial, oversampling_trial

MACROS = Macros(__file__)
SURE = 0.9
HEAVIEST = 100
BALANCED = RemediesState(remedy="weights", view="ideal")
# The sketch of a split has four frauds, each copied until there are four of it.
SPLITS = {"after": ("AAAABBBBCCCC", "D"), "before": ("AAABBBCCCDDD", "ABCD")}


class Weighted(State):
    weight: Annotated[float, Field(ge=1, le=HEAVIEST)] = BALANCED.times


class Tested(State):
    test: Literal["real", "balanced"] = "real"

    def in_lab(self) -> RemediesState:
        return BALANCED.but(test=self.test)


class Split(State):
    copying: Literal["after", "before"] = "after"


def honesty(state: Weighted, t: Text) -> Frame:
    frauds = _frauds_in_a_hundred(state.weight)
    said = t("remedies.figures.sure", frauds=frauds, honest=100 - frauds)
    title, label = t("remedies.figures.hundred", said=SURE), t("remedies.figures.copies")
    return figure(
        MACROS.render("hundred", title=title, frauds=frauds, said=said),
        sentence(said),
        slider("weight", label, state.weight, 1, HEAVIEST, mark="c0", reach=BALANCED.times),
        summary=said,
    )


def testing(tested: Tested, t: Text) -> Frame:
    matrix = tested.in_lab().matrix.rounded()
    return figure(
        figures.either("test", ("real", "balanced"), tested.test, t),
        matrix_table(matrix, _classes(t), t, is_compact=True),
        note(t(f"remedies.test.on_{tested.test}", cases=matrix.total)),
        _claimed_and_true(matrix.f1, BALANCED.matrix.rounded().f1, t),
        summary=f"F1 {t.write(matrix.f1)}",
    )


def leak(state: Split, t: Text) -> Frame:
    trial, (training, test) = _trial(state.copying), SPLITS[state.copying]
    boxes = (t("remedies.terms.training.name"), training), (t("terms.test_set.name"), test)
    said = t("remedies.figures.leaked", seen=trial.seen_in_training / trial.held_out.positives)
    return told(
        said,
        figures.either("copying", ("after", "before"), state.copying, t),
        MACROS.render("split", boxes=boxes, leaked=set(training) & set(test)),
        note(t("remedies.figures.sketch")),
        _claimed_and_true(trial.held_out.f1, trial.new_cases.f1, t),
    )


def _classes(t: Text) -> Classes:
    return Classes(t("remedies.payments.fraud"), t("remedies.payments.honest"))


def _frauds_in_a_hundred(weight: float) -> int:
    """Of a hundred payments of which the model is `SURE`."""
    return round(100 * BALANCED.but(weight=weight).performance.share_positive_at(SURE))


@cache
def _trial(copying: str) -> Trial:
    return oversampling_trial(BALANCED.clouds, before_split=copying == "before", seed=6)


def _claimed_and_true(claimed: float, true: float, t: Text) -> Html:
    marks = [
        Bar("f1", t("remedies.figures.claimed"), claimed),
        Bar("true_f1", t("remedies.figures.true"), true),
    ]
    return bars(marks, t, are_terms=False)


SCENES = ON_PAYMENTS | {
    "honesty": Scene(
        Weighted(),
        honesty,
        guess=("most", "half", "few"),
        right="few",
        moves=[("weight", "7"), ("weight", "1")],
        holds=lambda _: True,
    ),
    "testing": Scene(
        Tested(),
        testing,
        moves=[("test", "balanced")],
        holds=lambda s: s.test == "balanced",
        in_lab=Tested.in_lab,
    ),
    "leak": Scene(
        Split(), leak, moves=[("copying", "before")], holds=lambda s: s.copying == "before"
    ),
}
FACTS = {
    "plain": PLAIN.matrix,
    "copied": Copied(copies=EVEN).line.matrix,
    "share": BALANCED.share,
    "balancing": round(BALANCED.times),
    "sure": SURE,
    "truly": _frauds_in_a_hundred(BALANCED.times),
    "real": BALANCED.matrix.rounded(),
    "flattered": BALANCED.but(test="balanced").matrix.rounded(),
}
