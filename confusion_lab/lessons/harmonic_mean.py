"""Why F1 is a harmonic mean."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import Field

from confusion_lab.figures.charts import Chart, Cursor
from confusion_lab.figures.controls import choice, slider
from confusion_lab.figures.formulas import formula
from confusion_lab.figures.frame import Card, Frame, Row, figure, told
from confusion_lab.figures.markup import GAP, Html, group, heading, note
from confusion_lab.figures.number_line import number_line
from confusion_lab.figures.plots import Axis, Contours, Plot, pointed_at
from confusion_lab.figures.scales import RATIOS
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.lesson import Lesson, Scene, example_row
from confusion_lab.lessons.state import Share, State
from confusion_lab.text import Text
from metrics import arithmetic_mean, f_beta, geometric_mean, harmonic_mean

Mean = Literal["arithmetic", "geometric", "harmonic"]
MAP_RATES = np.linspace(0, 1, 41) ** 1.5
DISTANCE, SPEED_OUT = 60, 30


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


class Journey(State):
    back: Annotated[int, Field(ge=10, le=300)] = 60

    @property
    def speed(self) -> float:
        return harmonic_mean(SPEED_OUT, self.back)

    @property
    def halfway(self) -> float:
        return arithmetic_mean(SPEED_OUT, self.back)


def draw(state: MeansState, t: Text) -> Frame:
    said = explain(state, t)
    stage = Row(
        "stage wide-last",
        [_rates(state, t), note(said, "sentence answer late")],
        [_line(state, ("arithmetic", "geometric", "f1"), t)],
    )

    def more() -> list[Row]:
        means = {name: t(f"harmonic_mean.means.{name}") for name in get_args(Mean)}
        leaning = [_beta(state, t), bars([_mark(state, "f_beta", t)], t), _leaning(state, t)]
        mapped: Card = [_map(state, t), choice("mean", t("harmonic_mean.map"), means, state.mean)]
        return [Row("halves", [*leaning, *_formulas(state, t)], mapped)]

    return Frame([stage, example_row("harmonic_mean", EXAMPLES, t)], said, more)


def explain(state: MeansState, t: Text) -> str:
    smaller, larger = sorted((state.precision, state.recall))
    situation = "equal" if smaller == larger else "zero" if smaller == 0 else "apart"
    return t(f"harmonic_mean.says.{situation}", s=state, smaller=smaller, larger=larger)


def flagging(state: MeansState, t: Text) -> Frame:
    """Where every case is flagged, precision is the share of positives."""
    positives = round(100 * state.precision)
    return figure(
        slider("percent", t("imbalance.in_a_hundred"), positives, 1, 99, mark="c0"),
        _line(state, ("arithmetic", "f1"), t),
        summary=explain(state, t),
    )


def journey(state: Journey, t: Text) -> Frame:
    legs = [
        Html(
            f'<p class="leg" style="flex:{GAP}">{GAP}</p>',
            str(minutes := DISTANCE * 60 / speed),
            t(f"harmonic_mean.journey.{leg}", minutes=round(minutes)),
        )
        for leg, speed in (("out", SPEED_OUT), ("back", state.back))
    ]
    said = t("harmonic_mean.journey.speed", speed=round(state.speed, 1), halfway=state.halfway)
    return told(
        said,
        slider("back", t("harmonic_mean.journey.slider"), state.back, 10, 300, 5),
        heading(t("harmonic_mean.journey.time")),
        group("legs answer", *legs),
    )


def three_means(state: MeansState, t: Text) -> Frame:
    line = _line(state, ("arithmetic", "geometric", "f1"), t)
    return figure(_rates(state, t), line, summary=explain(state, t))


def leaning(state: MeansState, t: Text) -> Frame:
    summary = f"F-beta {t.write(state.f_beta)}"
    return figure(
        _beta(state, t), _line(state, ("f1", "f_beta"), t), _leaning(state, t), summary=summary
    )


def _rates(state: MeansState, t: Text) -> Html:
    sliders = (
        slider(name, t(f"measures.{name}.name"), getattr(state, name), 0, 1, 0.005, term=name)
        for name in ("precision", "recall")
    )
    return group("sizes", *sliders)


def _beta(state: MeansState, t: Text) -> Html:
    return slider("beta", t("harmonic_mean.beta"), state.beta, 0.1, 10, ladder=RATIOS)


def _leaning(state: MeansState, t: Text) -> Html:
    side = "even" if state.beta == 1 else "recall" if state.beta > 1 else "precision"
    return note(t(f"harmonic_mean.leaning.{side}", s=state), "sentence answer two-lines")


def _mark(state: MeansState, mean: str, t: Text) -> Bar:
    name, is_f = mean if mean.startswith("f") else f"{mean}_mean", mean.startswith("f")
    return Bar(name, t(f"harmonic_mean.marks.{mean}"), getattr(state, mean), large=is_f)


def _line(state: MeansState, means: tuple[str, ...], t: Text) -> Html:
    return number_line(state.precision, state.recall, [_mark(state, m, t) for m in means], t)


def _map(state: MeansState, t: Text) -> Chart:
    value = state.f_beta if state.mean == "harmonic" else getattr(state, state.mean)
    title = t(f"harmonic_mean.maps.{state.mean}", s=state)
    cursors = [Cursor(state.recall, state.precision, t.write(value))]
    alt = t("harmonic_mean.alt", s=state, value=value)
    return Chart("means", title, alt, _levels(state.mean, state.beta, t), cursors, "point")


@lru_cache(maxsize=128)
def _levels(mean: Mean, beta: float, t: Text) -> Plot:
    means: dict[Mean, Callable[..., Any]] = {
        "arithmetic": arithmetic_mean,
        "geometric": geometric_mean,
        "harmonic": partial(f_beta, beta=beta),
    }
    heights = means[mean](MAP_RATES[:, None], MAP_RATES[None, :])
    levels = Contours(MAP_RATES, heights, 0, 1, ("card", "f1-wash"))
    x, y = Axis(t("measures.recall.name")), Axis(t("measures.precision.name"))
    return Plot(x, y, labels=levels.labels(), contours=levels)


def _formulas(state: MeansState, t: Text) -> list[Html]:
    steps = {
        "arithmetic": ("P + R / 2", "{p} + {r} / 2"),
        "geometric": ("√(P · R)", "√( {p} · {r} )"),
        "f1": ("2 / 1/P + 1/R", "2 · {p} · {r} / {p} + {r}"),
        "f_beta": (
            "(1 + β²) · P · R / β² · P + R",
            "(1 + {b} ²) · {p} · {r} / {b} ² · {p} + {r}",
        ),
    }
    values = {"p": state.precision, "r": state.recall, "b": state.beta}
    worked = [
        formula(t(f"harmonic_mean.marks.{mean}"), step, getattr(state, mean), t, "", **values)
        for mean, step in steps.items()
    ]
    both_zero = t("harmonic_mean.both_zero") if state.precision + state.recall == 0 else ""
    return [*worked, note(f"{t('harmonic_mean.letters')} {both_zero}")]


def _point(state: MeansState, value: str) -> MeansState:
    recall, precision = (round(share, 2) for share in pointed_at(value))
    return state.but(precision=precision, recall=recall)


EXAMPLES: dict[str, Callable[[MeansState], MeansState]] = {
    "perfect_recall": lambda s: s.but(recall=1),
    "level": lambda s: s.but(precision=round(s.arithmetic, 12), recall=round(s.arithmetic, 12)),
    "exchange": lambda s: s.but(precision=s.recall, recall=s.precision),
}
FLAG_ALL = MeansState(precision=0.01, recall=1)
SCENES: list[Scene[Any]] = [
    Scene(
        "flagging",
        FLAG_ALL,
        flagging,
        {"percent": lambda state, value: state.but(precision=int(value) / 100)},
    ),
    Scene(
        "journey",
        Journey(),
        journey,
        guess=("low", "half", "high"),
        right="low",
        steps=[("back", "300")],
    ),
    Scene("means", MeansState(), three_means, steps=[("precision", "0.5"), ("precision", "0.9")]),
    Scene("beta", MeansState(beta=3), leaning, steps=[("beta", "1"), ("beta", "0.5")]),
]
FACTS = {
    "flag_all": FLAG_ALL,
    "opening": MeansState(),
    "animals": MeansState(precision=3 / 5, recall=3 / 4),
    "trip": Journey(),
    "distance": DISTANCE,
    "out": SPEED_OUT,
}

LESSON = Lesson(
    "harmonic_mean",
    MeansState(),
    draw,
    {"point": _point},
    examples=EXAMPLES,
    scenes=SCENES,
    facts=FACTS,
    folded=("beta", "mean"),
)
