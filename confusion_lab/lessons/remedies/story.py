"""What a remedy buys and spoils, and two ways to fool yourself with one."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from confusion_lab.figures.layout import figure, note, sentence, told
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import Bar, Line, bars, table
from confusion_lab.lessons.remedies import figures
from confusion_lab.lessons.remedies.plane import Boundary
from confusion_lab.lessons.remedies.state import RemediesState
from confusion_lab.lessons.shared.fields import Share
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html, Macros
from confusion_lab.live.state import State
from confusion_lab.text import Text
from metrics import blind_baselines
from metrics.neighbours import Trial, oversampling_trial
from metrics.remedies import Remedy

MACROS = Macros(__file__)
TRADED = ("recall", "precision", "f1")
SURE = 0.9
HEAVIEST = 100
PLAIN = RemediesState()
BALANCED = RemediesState(remedy="weights", view="ideal")
# The sketch of a split has four positives, each copied until there are four of it.
SPLITS = {"after": ("AAAABBBBCCCC", "D"), "before": ("AAABBBCCCDDD", "ABCD")}


class Picked(State):
    remedy: Remedy = "oversample"

    def in_lab(self) -> RemediesState:
        return RemediesState(remedy=self.remedy)


class Weighted(State):
    """The weighted model keeps the threshold 0.5, and `threshold` is the plain model's."""

    weight: Annotated[float, Field(ge=1, le=HEAVIEST)] = 9.0
    threshold: Share = 0.5

    def in_lab(self) -> RemediesState:
        return BALANCED.but(weight=self.weight)


class Tested(State):
    test: Literal["real", "balanced"] = "real"

    def in_lab(self) -> RemediesState:
        return BALANCED.but(test=self.test)


class Split(State):
    copying: Literal["after", "before"] = "after"


def trade(picked: Picked, t: Text) -> Frame:
    state = picked.in_lab()
    after, before = state.matrix, PLAIN.matrix
    marks = [
        Bar(
            name,
            t(f"measures.{name}.name"),
            getattr(after, name),
            tick=t("remedies.figures.before", value=getattr(before, name)),
        )
        for name in TRADED
    ]
    return figure(
        *figures.remedy_choice(state, t),
        figures.picture(state, [figures.own_line(state, t)], t),
        bars(marks, t, across=3),
        summary=t("remedies.marks.alt", m=after),
    )


def disguise(state: Weighted, t: Text) -> Frame:
    weighted, plain = state.in_lab(), BALANCED.but(remedy="none", threshold=state.threshold)
    both = {t("remedies.figures.weighted"): weighted, t("remedies.figures.plain"): plain}
    lines = [Boundary(label, each.trained.model, each.threshold) for label, each in both.items()]
    rows = [
        Line(label, [getattr(each.matrix, name) for name in TRADED]) for label, each in both.items()
    ]
    headers = ["", *(t(f"measures.{name}.name") for name in TRADED)]
    same = weighted.clouds.threshold_for(state.weight)
    label = t("remedies.figures.same_threshold")
    return figure(
        figures.weight_slider(state.weight, HEAVIEST, t),
        figures.threshold_slider(state.threshold, t("remedies.figures.plain_threshold")),
        figures.picture(weighted, lines, t),
        table(t("remedies.compared"), headers, rows, t),
        summary=f"{label} {t.write(same)}",
    )


def honesty(state: Weighted, t: Text) -> Frame:
    judged, share = state.in_lab().performance, BALANCED.share
    said = t("remedies.figures.sure", said=SURE, real=judged.share_positive_at(SURE))
    brier = t("remedies.brier", p=judged, share=share, blind=blind_baselines(share, 1 - share))
    return figure(
        figures.weight_slider(state.weight, HEAVIEST, t),
        figures.reliability_chart(judged, t),
        sentence(said),
        note(brier, is_spoiler=True),
        summary=said,
    )


def testing(tested: Tested, t: Text) -> Frame:
    matrix = tested.in_lab().matrix
    return figure(
        figures.either("test", ("real", "balanced"), tested.test, t),
        matrix_table(matrix, plain_classes(t), t, is_compact=True),
        _claimed_and_true(matrix.f1, BALANCED.matrix.f1, t),
        summary=f"F1 {t.write(matrix.f1)}",
    )


def leak(state: Split, t: Text) -> Frame:
    trial, (training, test) = _trial(state.copying), SPLITS[state.copying]
    boxes = (t("remedies.terms.training.name"), training), (t("terms.test_set.name"), test)
    said = t("remedies.figures.leaked", seen=trial.seen_in_training, m=trial.held_out)
    return told(
        said,
        figures.either("copying", ("after", "before"), state.copying, t),
        MACROS.render("split", boxes=boxes, leaked=set(training) & set(test)),
        note(t("remedies.figures.sketch")),
        _claimed_and_true(trial.held_out.f1, trial.new_cases.f1, t),
    )


@cache
def _trial(copying: str) -> Trial:
    return oversampling_trial(PLAIN.clouds, before_split=copying == "before", seed=6)


def _claimed_and_true(claimed: float, true: float, t: Text) -> Html:
    marks = [
        Bar("f1", t("remedies.figures.claimed"), claimed),
        Bar("true_f1", t("remedies.figures.true"), true),
    ]
    return bars(marks, t, are_terms=False)


SCENES = {
    "trade": Scene(
        Picked(),
        trade,
        guess=("up", "same", "down"),
        right="down",
        moves=[("remedy", name) for name in ("undersample", "smote", "weights", "none")],
        in_lab=Picked.in_lab,
    ),
    "disguise": Scene(
        Weighted(),
        disguise,
        moves=[("threshold", "0.25"), ("threshold", "0.1")],
        in_lab=Weighted.in_lab,
    ),
    "honesty": Scene(
        Weighted(weight=49),
        honesty,
        guess=("most", "half", "few"),
        right="few",
        moves=[("weight", "7"), ("weight", "1")],
        in_lab=Weighted.in_lab,
    ),
    "testing": Scene(Tested(), testing, moves=[("test", "balanced")], in_lab=Tested.in_lab),
    "leak": Scene(Split(), leak, moves=[("copying", "before")]),
}
FACTS = {
    "share": PLAIN.share,
    "balancing": round(BALANCED.times),
    "nine": BALANCED.clouds.threshold_for(Weighted().weight),
    "sure": SURE,
    "truly": BALANCED.performance.share_positive_at(SURE),
    "real": BALANCED.matrix,
    "flattered": BALANCED.but(test="balanced").matrix,
}
