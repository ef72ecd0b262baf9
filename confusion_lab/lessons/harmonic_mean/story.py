"""Why the plain average flatters, told with a journey out and back."""

from typing import Annotated

from pydantic import Field

from confusion_lab.figures.controls import slider
from confusion_lab.figures.layout import figure, heading, told
from confusion_lab.lessons.harmonic_mean.figures import (
    beta_slider,
    explain,
    leaning_in_words,
    legs,
    number_line,
    rate_sliders,
)
from confusion_lab.lessons.harmonic_mean.state import MeansState
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.state import State, whole_number
from confusion_lab.text import Text
from metrics import arithmetic_mean, harmonic_mean

DISTANCE, SPEED_OUT = 60, 30


class Journey(State):
    back: Annotated[int, Field(ge=10, le=300)] = 60

    @property
    def speed(self) -> float:
        return harmonic_mean(SPEED_OUT, self.back)

    @property
    def halfway(self) -> float:
        return arithmetic_mean(SPEED_OUT, self.back)


def flagging(state: MeansState, t: Text) -> Frame:
    """Where every case is flagged, precision is the share of positives."""
    positives = round(100 * state.precision)
    return figure(
        slider("percent", t("app.in_a_hundred"), positives, 1, 99, mark="c0"),
        number_line(state, ("arithmetic", "f1"), t),
        summary=explain(state, t),
    )


def journey(state: Journey, t: Text) -> Frame:
    minutes = {"out": 60 * DISTANCE / SPEED_OUT, "back": 60 * DISTANCE / state.back}
    said = t("harmonic_mean.journey.speed", speed=round(state.speed, 1), halfway=state.halfway)
    return told(
        said,
        slider("back", t("harmonic_mean.journey.slider"), state.back, 10, 300, 5),
        heading(t("harmonic_mean.journey.time")),
        legs(minutes, t),
    )


def three_means(state: MeansState, t: Text) -> Frame:
    line = number_line(state, ("arithmetic", "geometric", "f1"), t)
    return figure(rate_sliders(state, t), line, summary=explain(state, t))


def leaning(state: MeansState, t: Text) -> Frame:
    summary = f"F-beta {t.write(state.f_beta)}"
    return figure(
        beta_slider(state, t),
        number_line(state, ("f1", "f_beta"), t),
        leaning_in_words(state, t),
        summary=summary,
    )


FLAG_ALL = MeansState(precision=0.01, recall=1)
SCENES = {
    "flagging": Scene(
        FLAG_ALL,
        flagging,
        {"percent": lambda state, value: state.but(precision=whole_number(value) / 100)},
    ),
    "journey": Scene(
        Journey(),
        journey,
        guess=("low", "half", "high"),
        right="low",
        moves=[("back", "300")],
    ),
    "means": Scene(MeansState(), three_means, moves=[("precision", "0.5"), ("precision", "0.9")]),
    "beta": Scene(MeansState(beta=3), leaning, moves=[("beta", "1"), ("beta", "0.5")]),
}
FACTS = {
    "flag_all": FLAG_ALL,
    "opening": MeansState(),
    "animals": MeansState(precision=3 / 5, recall=3 / 4),
    "trip": Journey(),
    "distance": DISTANCE,
    "out": SPEED_OUT,
}
