"""The pictures, controls and sentences that the lab shares with the story."""

from collections.abc import Mapping, Sequence

from confusion_lab.figures.controls import slider
from confusion_lab.figures.layout import sentence, sliders
from confusion_lab.figures.measures import direction
from confusion_lab.figures.scores import Bar, term_of
from confusion_lab.lessons.harmonic_mean.state import MeansState
from confusion_lab.live.ladders import RATIOS
from confusion_lab.live.markup import Html, Macros, width
from confusion_lab.text import Text

MACROS = Macros(__file__)


def number_line(state: MeansState, means: Sequence[str], t: Text) -> Html:
    """Precision and recall on one line from 0 to 1, with these means between them."""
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
    return MACROS.stencil("number_line", marks=shapes).fill(blanks)


def legs(minutes: Mapping[str, float], t: Text) -> Html:
    """The way `out` and the way `back`, each as long as the time that it takes."""
    blanks = {}
    for leg, time in minutes.items():
        blanks[f"minutes.{leg}"] = str(time)
        blanks[f"words.{leg}"] = t(f"harmonic_mean.journey.{leg}", minutes=round(time))
    return MACROS.stencil("legs").fill(blanks)


def explain(state: MeansState, t: Text) -> str:
    smaller, larger = sorted((state.precision, state.recall))
    situation = "apart"
    if smaller == larger:
        situation = "equal"
    elif smaller == 0:
        situation = "zero"
    return t(f"harmonic_mean.says.{situation}", s=state, smaller=smaller, larger=larger)


def rate_sliders(state: MeansState, t: Text) -> Html:
    rates = (
        slider(name, t(f"measures.{name}.name"), getattr(state, name), 0, 1, 0.005, term=name)
        for name in ("precision", "recall")
    )
    return sliders(*rates)


def beta_slider(state: MeansState, t: Text) -> Html:
    return slider("beta", t("harmonic_mean.beta"), state.beta, 0.1, 10, ladder=RATIOS)


def leaning_in_words(state: MeansState, t: Text) -> Html:
    side = {1: "recall", 0: "even", -1: "precision"}[direction(1, state.beta)]
    return sentence(t(f"harmonic_mean.leaning.{side}", s=state), lines=2)


def mean_bar(state: MeansState, mean: str, t: Text) -> Bar:
    is_f = mean in ("f1", "f_beta")
    name = mean if is_f else f"{mean}_mean"
    return Bar(name, t(f"harmonic_mean.marks.{mean}"), getattr(state, mean), large=is_f)
