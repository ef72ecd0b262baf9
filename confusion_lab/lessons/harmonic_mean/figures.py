"""The pictures, controls and sentences that the lab shares with the story."""

from collections.abc import Sequence

from confusion_lab.figures.controls import slider
from confusion_lab.figures.formulas import WORDED, formula
from confusion_lab.figures.layout import note, sentence, sliders
from confusion_lab.figures.measures import direction
from confusion_lab.figures.scores import Bar, term_of
from confusion_lab.lessons.harmonic_mean.state import RATES, MeansState
from confusion_lab.live.ladders import RATIOS
from confusion_lab.live.markup import Html, Macros, width
from confusion_lab.text import Text

MACROS = Macros(__file__)


def number_line(
    state: MeansState, means: Sequence[str], t: Text, dragged: tuple[str, ...] = RATES
) -> Html:
    """Precision and recall on one line from 0 to 1, with these means between them. The `dragged`
    rates have handles."""
    ends = state.precision, state.recall
    marks = [
        Bar("precision", t("measures.precision.name"), state.precision),
        *(mean_bar(state, mean, t) for mean in means),
        Bar("recall", t("measures.recall.name"), state.recall),
    ]
    blanks = {"start": width(min(ends)), "length": width(max(ends) - min(ends))}
    for at, mark in enumerate(marks):
        blanks |= {f"label.{at}": mark.label, f"value.{at}": t.write(mark.value)}
        blanks[f"place.{at}"] = width(mark.value)
    shapes = tuple((mark.name, term_of(mark.name), mark.large) for mark in marks)
    return MACROS.stencil("number_line", marks=shapes, dragged=dragged).fill(blanks)


def f1_formula(state: MeansState, t: Text) -> Html:
    if state.precision + state.recall == 0:
        return note(t("harmonic_mean.both_zero"))
    steps = t("harmonic_mean.formula"), "2 · {p} · {r} / {p} + {r}"
    return formula("F1", steps, state.f1, t, WORDED, p=state.precision, r=state.recall)


def explain(state: MeansState, t: Text) -> str:
    smaller, larger = sorted((state.precision, state.recall))
    situation = "apart"
    if smaller == larger:
        situation = "equal"
    elif smaller == 0:
        situation = "zero"
    return t(f"harmonic_mean.says.{situation}", s=state, smaller=smaller, larger=larger)


def rate_slider(rate: str, state: MeansState, t: Text) -> Html:
    value = round(getattr(state, rate), 6)
    return slider(rate, t(f"measures.{rate}.name"), value, 0, 1, 0.005, term=rate)


def rate_sliders(state: MeansState, t: Text) -> Html:
    return sliders(*(rate_slider(rate, state, t) for rate in RATES))


def beta_slider(state: MeansState, t: Text) -> Html:
    return slider("beta", t("harmonic_mean.beta"), state.beta, 0.1, 10, ladder=RATIOS)


def leaning_in_words(state: MeansState, t: Text) -> Html:
    side = {1: "recall", 0: "even", -1: "precision"}[direction(1, state.beta)]
    return sentence(t(f"harmonic_mean.leaning.{side}", s=state), lines=2)


def mean_bar(state: MeansState, mean: str, t: Text) -> Bar:
    name = mean if mean in ("f1", "f_beta") else f"{mean}_mean"
    is_large = mean in ("f1", "f_beta")
    return Bar(name, t(f"harmonic_mean.marks.{mean}"), getattr(state, mean), large=is_large)
