"""The lab: the means of one precision and recall."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, get_args

import numpy as np

from confusion_lab.figures.charts import Cursor, chart
from confusion_lab.figures.controls import choice
from confusion_lab.figures.formulas import PLAIN, formula
from confusion_lab.figures.layout import late, note, row, sentence, stage
from confusion_lab.figures.plots import Axis, Contours, Plot
from confusion_lab.figures.scores import bars
from confusion_lab.lessons.harmonic_mean.figures import (
    beta_slider,
    explain,
    f1_formula,
    leaning_in_words,
    mean_bar,
    number_line,
    rate_sliders,
)
from confusion_lab.lessons.harmonic_mean.state import ACTIONS, OWN_CASE, Mean, MeansState
from confusion_lab.lessons.shared.lab import Examples, Lab, example_row
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import Html
from confusion_lab.text import Text
from metrics import arithmetic_mean, f_beta, geometric_mean

MAP_RATES = np.linspace(0, 1, 41) ** 1.5


def draw(state: MeansState, t: Text) -> Frame:
    said = explain(state, t)
    main = stage(
        [rate_sliders(state, t), beta_slider(state, t), late(leaning_in_words(state, t))],
        [
            number_line(state, ("arithmetic", "f1", "f_beta"), t),
            f1_formula(state, t),
            sentence(said, lines=1),
        ],
        wider="last",
    )

    def more() -> list[Row]:
        means = {name: t(f"harmonic_mean.means.{name}") for name in get_args(Mean)}
        working = [*_formulas(state, t), bars([mean_bar(state, "geometric", t)], t)]
        mapped: Card = [_map(state, t), choice("mean", t("harmonic_mean.map"), means, state.mean)]
        return [row(working, mapped)]

    return Frame([main, example_row("harmonic_mean", EXAMPLES, t)], said, more)


def _map(state: MeansState, t: Text) -> Html:
    value = state.f_beta if state.mean == "harmonic" else getattr(state, state.mean)
    title = t(f"harmonic_mean.maps.{state.mean}", s=state)
    cursors = [Cursor(state.recall, state.precision, t.write(value))]
    alt, plot = t("harmonic_mean.alt", s=state, value=value), _levels(state.mean, state.beta, t)
    return chart("means", plot, alt=alt, title=title, cursors=cursors, drag="point")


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
        formula(t(f"harmonic_mean.marks.{mean}"), step, getattr(state, mean), t, PLAIN, **values)
        for mean, step in steps.items()
    ]
    both_zero = t("harmonic_mean.both_zero") if state.precision + state.recall == 0 else ""
    return [*worked, note(f"{t('harmonic_mean.letters')} {both_zero}")]


EXAMPLES: Examples[MeansState] = {
    "perfect_recall": lambda s: s.moved(recall=1),
    "level": lambda s: s.moved(precision=round(s.arithmetic, 12), recall=round(s.arithmetic, 12)),
    "exchange": lambda s: s.moved(precision=s.recall, recall=s.precision),
}

LAB = Lab(MeansState(), draw, ACTIONS, examples=EXAMPLES, own_case=OWN_CASE, folded=("mean",))
