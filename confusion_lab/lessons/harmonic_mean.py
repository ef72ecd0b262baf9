"""Lesson 4: why F1 is a harmonic mean."""

from typing import Annotated, Literal, get_args

import numpy as np
from pydantic import Field

from confusion_lab.figures.charts import Axis, Chart, Cursor, Drawing, contours, pointed_at
from confusion_lab.figures.controls import choice, slider
from confusion_lab.figures.formulas import formula
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import Html, group, heading, note, sentence
from confusion_lab.figures.scales import RATIOS
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.lessons.state import Share, State
from confusion_lab.text import Text
from metrics import arithmetic_mean, f_beta, geometric_mean, harmonic_mean

Mean = Literal["arithmetic", "geometric", "harmonic"]
MAP_RATES = np.linspace(0, 1, 41) ** 1.5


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


def draw(state: MeansState, t: Text) -> Frame:
    precision, recall = t("measures.precision.name"), t("measures.recall.name")
    means = {name: t(f"harmonic_mean.means.{name}") for name in get_args(Mean)}
    leaning = "even" if state.beta == 1 else "recall" if state.beta > 1 else "precision"
    controls = [
        heading(t("f1.model")),
        slider("precision", precision, state.precision, 0, 1, 0.005),
        slider("recall", recall, state.recall, 0, 1, 0.005),
        group(
            "aside late",
            bars(
                [Bar("precision", precision, state.precision), Bar("recall", recall, state.recall)],
                t,
            ),
        ),
        slider("beta", t("harmonic_mean.beta"), state.beta, 0.1, 10, ladder=RATIOS),
        note(t(f"harmonic_mean.leaning.{leaning}", s=state), "sentence lower late"),
    ]
    scores = [
        Bar("arithmetic_mean", means["arithmetic"], state.arithmetic),
        Bar("geometric_mean", means["geometric"], state.geometric),
        Bar("f1", t("harmonic_mean.f1"), state.f1, large=True),
        Bar("f_beta", t("harmonic_mean.f_beta", s=state), state.f_beta),
    ]
    said = explain(state, t)
    pick = group("late", choice("mean", t("harmonic_mean.map"), means, state.mean))
    stage = Row(
        "stage wide-middle", controls, [_map(state, t), pick], [bars(scores, t), sentence(said)]
    )
    return Frame([stage, Row("halves", *_formulas(state, means, t))], said)


def explain(state: MeansState, t: Text) -> str:
    smaller, larger = sorted((state.precision, state.recall))
    situation = "equal" if smaller == larger else "zero" if smaller == 0 else "apart"
    return t(f"harmonic_mean.says.{situation}", s=state, smaller=smaller, larger=larger)


def _map(state: MeansState, t: Text) -> Chart:
    def levels() -> Drawing:
        precision, recall = MAP_RATES[:, None], MAP_RATES[None, :]
        if state.mean == "harmonic":
            heights = f_beta(precision, recall, state.beta)
        else:
            mean = arithmetic_mean if state.mean == "arithmetic" else geometric_mean
            heights = mean(precision, recall)
        return contours(MAP_RATES, heights, 0, 1, ("card", "f1-wash"))

    value = state.f_beta if state.mean == "harmonic" else getattr(state, state.mean)
    title = t(f"harmonic_mean.maps.{state.mean}", s=state)
    axes = Axis(t("measures.recall.name")), Axis(t("measures.precision.name"))
    cursors = [Cursor(state.recall, state.precision, t.write(value))]
    alt = t("harmonic_mean.alt", s=state, value=value)
    return Chart("means", title, alt, *axes, state.mean, levels, cursors, "point")


def _formulas(state: MeansState, means: dict[str, str], t: Text) -> tuple[Card, Card]:
    values = {
        "p": t.write(state.precision),
        "r": t.write(state.recall),
        "w": f"{state.beta**2:.6g}",
    }

    def worked(label: str, result: float, *steps: str) -> Html:
        return formula(label, steps, t.write(result), **values)

    both_zero = t("harmonic_mean.both_zero") if state.precision + state.recall == 0 else ""
    weighted = "(1 + β²) · P · R / β² · P + R", "(1 + {w} ) · {p} · {r} / {w} · {p} + {r}"
    return [
        worked(means["arithmetic"], state.arithmetic, "P + R / 2", "{p} + {r} / 2"),
        worked(means["geometric"], state.geometric, "√(P · R)", "√( {p} · {r} )"),
        note(t("harmonic_mean.letters")),
    ], [
        worked(means["harmonic"], state.f1, "2 / 1/P + 1/R", "2 · {p} · {r} / {p} + {r}"),
        worked("F-beta", state.f_beta, *weighted),
        note(both_zero),
    ]


def _point(state: MeansState, value: str) -> MeansState:
    recall, precision = (round(share, 2) for share in pointed_at(value))
    return state.but(precision=precision, recall=recall)


EXAMPLES = {
    "opening": MeansState(),
    "flag_all": MeansState(precision=0.01, recall=1.0),
    "level": MeansState(precision=0.5, recall=0.5),
    "journey": MeansState(precision=0.3, recall=0.6),
    "toward_recall": MeansState(beta=3.0),
    "toward_precision": MeansState(beta=0.5),
}
JOURNEY = {"out": 30, "back": 60}

LESSON = Lesson(
    "harmonic_mean",
    MeansState(),
    draw,
    {"point": _point},
    facts=EXAMPLES | JOURNEY | {"speed": harmonic_mean(30, 60), "halfway": arithmetic_mean(30, 60)},
)
