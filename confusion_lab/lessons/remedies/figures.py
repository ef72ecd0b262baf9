"""The pictures and controls that the remedies' lab shares with its scenes."""

from typing import get_args

from confusion_lab.figures.charts import chart
from confusion_lab.figures.controls import choice, slider
from confusion_lab.figures.matrix import plain_classes
from confusion_lab.figures.plots import Axis, Curve, Label, Plot
from confusion_lab.lessons.remedies.plane import Boundary, ideal_layers, plane, sample_layers
from confusion_lab.lessons.remedies.state import RemediesState
from confusion_lab.live.markup import Html, paragraph
from confusion_lab.text import Text
from metrics.clouds import Performance
from metrics.remedies import Remedy

REMEDIES: tuple[Remedy, ...] = get_args(Remedy)


def remedy_choice(state: RemediesState, t: Text) -> list[Html]:
    """The five buttons, and what the chosen one does to this training set."""
    names: dict[str, str] = {name: t(f"remedies.remedy.{name}") for name in REMEDIES}
    return [
        choice("remedy", t("remedies.remedy.title"), names, state.remedy, own_style="thirds"),
        paragraph("note remedy-note", _what_it_does(state, t)),
    ]


def _what_it_does(state: RemediesState, t: Text) -> str:
    training, times = state.trained.training, state.times
    if training is None:
        return t(f"remedies.does.{'ideal' if times > 1 else 'ideal_none'}", times=times)
    positives, negatives = len(training.sample.positives), len(training.sample.negatives)
    grown, kept = map(round, training.sizes)
    situation: str = state.remedy
    if times == 1:
        situation = "none"
    elif state.remedy == "smote" and positives == 1:
        situation = "lone"
    sizes = {"positives": positives, "negatives": negatives, "grown": grown, "kept": kept}
    return t(f"remedies.does.{situation}", times=times, **sizes)


def threshold_slider(threshold: float, label: str) -> Html:
    return slider("threshold", label, threshold, 0, 1, 0.01, term="threshold")


def either(name: str, values: tuple[str, str], chosen: str, t: Text) -> Html:
    """Two buttons, whose words are under `name` in the text."""
    options = {value: t(f"remedies.{name}.{value}") for value in values}
    return choice(name, t(f"remedies.{name}.title"), options, chosen)


def picture(state: RemediesState, lines: list[Boundary], t: Text) -> Html:
    """The training data in the plane, under these lines."""
    clouds, training, names = state.clouds, state.trained.training, state.named(plain_classes(t))
    labels = [names.positive, names.negative]
    if training is None:
        layers = ideal_layers(clouds, state.times, labels)
    else:
        labels.append("" if state.remedy == "none" else t(f"remedies.marks.{state.remedy}"))
        layers = sample_layers(clouds, training, state.remedy, labels)
    shaded = t("remedies.marks.shaded", pos=names.positive)
    return plane(clouds, layers, lines, shaded, t("remedies.marks.alt", m=state.matrix))


def own_line(state: RemediesState, t: Text) -> Boundary:
    return Boundary(t("remedies.marks.line"), state.trained.model, state.threshold)


def reliability_chart(performance: Performance, t: Text, title: str = "") -> Html:
    predicted, observed, _ = performance.reliability
    curves = [
        Curve("", [0, 1], [0, 1], "soft", 2, "dot"),
        Curve("", predicted, observed, "accent"),
        Curve("", predicted, observed, "accent", 8, points="circle"),
    ]
    axes = Axis(t("remedies.reliability.x")), Axis(t("remedies.reliability.y"))
    honest = Label(t("remedies.reliability.honest"), 0.6, 0.63, "soft", "above left")
    alt = t("remedies.reliability.alt", p=performance)
    return chart("reliability", Plot(*axes, curves, [honest]), alt=alt, title=title)
