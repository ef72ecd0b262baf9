"""Why the plain average flatters, told with a journey out and back."""

from typing import Annotated

from pydantic import Field

from confusion_lab.figures.controls import slider
from confusion_lab.figures.layout import figure, pair, told
from confusion_lab.lessons.harmonic_mean.figures import (
    beta_slider,
    explain,
    f1_formula,
    number_line,
    rate_slider,
)
from confusion_lab.lessons.harmonic_mean.state import ACTIONS, RATES, MeansState
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Macros, width
from confusion_lab.live.state import State, whole_number
from confusion_lab.text import Text
from metrics import arithmetic_mean, harmonic_mean

MACROS = Macros(__file__)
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
        number_line(state, ("arithmetic", "f1"), t, dragged=("precision",)),
        summary=explain(state, t),
    )


def _set_positives(state: MeansState, positives: str) -> MeansState:
    return state.but(precision=whole_number(positives, 1, 99) / 100)


def _drag_positives(state: MeansState, place: str) -> MeansState:
    precision = ACTIONS["drag_precision"](state, place).precision
    return state.but(precision=min(max(precision, 0.01), 0.99))


def journey(state: Journey, t: Text) -> Frame:
    speeds = {"out": SPEED_OUT, "back": state.back}
    blanks = {"distance": t("harmonic_mean.journey.distance", distance=DISTANCE)}
    for leg, speed in speeds.items():
        blanks[f"speed.{leg}"] = t(f"harmonic_mean.journey.{leg}", speed=speed)
        minutes = round(60 * DISTANCE / speed)
        blanks[f"minutes.{leg}"] = t("harmonic_mean.journey.minutes", minutes=minutes)
        blanks[f"time.{leg}"] = width(min(speeds.values()) / speed)
    trip = {"distance": 2 * DISTANCE, "hours": round(2 * DISTANCE / state.speed, 3)}
    average = round(state.speed, 1)
    return told(
        t("harmonic_mean.journey.speed", speed=average, halfway=state.halfway, **trip),
        slider("back", t("harmonic_mean.journey.slider"), state.back, 10, 300, 5),
        MACROS.stencil("legs", t=t).fill(blanks),
    )


def working(state: MeansState, t: Text) -> Frame:
    return figure(
        number_line(state, ("arithmetic", "f1"), t),
        f1_formula(state, t),
        pair(*(rate_slider(rate, state, t) for rate in RATES)),
        summary=explain(state, t),
    )


def leaning(state: MeansState, t: Text) -> Frame:
    return figure(
        beta_slider(state, t),
        number_line(state, ("f1", "f_beta"), t, dragged=()),
        summary=f"F-beta {t.write(state.f_beta)}",
    )


FLAG_ALL = MeansState(precision=0.01, recall=1)
SCENES = {
    "flagging": Scene(
        FLAG_ALL,
        flagging,
        {"percent": _set_positives, "drag_precision": _drag_positives},
        guess=("low", "half", "high"),
        right="low",
    ),
    "journey": Scene(
        Journey(),
        journey,
        guess=("low", "half", "high"),
        right="low",
        moves=[("back", "300")],
    ),
    "means": Scene(
        MeansState(),
        working,
        ACTIONS,
        moves=[("precision", "0.5"), ("precision", "0.9")],
        holds=lambda s: abs(s.precision - s.recall) < 0.055 and s.arithmetic - s.f1 < 0.005,
    ),
    "beta": Scene(
        MeansState(),
        leaning,
        moves=[("beta", "2"), ("beta", "5")],
        holds=lambda s: s.recall > s.precision and s.f_beta > 0.5 > s.f1,
    ),
}
FACTS = {
    "flag_all": FLAG_ALL,
    "opening": MeansState(),
    "trip": Journey(),
    "distance": DISTANCE,
    "out": SPEED_OUT,
}
