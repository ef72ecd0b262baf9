"""Two models, judged by the measure to avoid and by the one to report."""

import math
from collections.abc import Sequence

from confusion_lab.figures.controls import slider
from confusion_lab.figures.markup import Html, group, heading, note
from confusion_lab.figures.measures import direction
from confusion_lab.figures.scales import COUNTS, RATIOS
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.choose_state import LOWER_IS_BETTER, USUAL_SHARE, ChooseState
from confusion_lab.lessons.shares import share_slider
from confusion_lab.text import Text, count


def winner(measure: str, models: Sequence[object]) -> str:
    """`a`, `b` or `tie`."""
    lead = direction(*(getattr(model, measure) for model in models))
    return ("a", "tie", "b")[1 + (-lead if measure in LOWER_IS_BETTER else lead)]


def contest(state: ChooseState, t: Text) -> tuple[list[Html], str]:
    """The story, its slider and the two measures' verdicts, and those verdicts in words."""
    advice, models = state.advice, state.models
    key, measures = f"choose.advice.{advice.report}", (advice.avoid, advice.report)
    said = " ".join(
        t(f"choose.picks.{winner(name, models)}", measure=t(f"measures.{name}.name"))
        for name in measures
    )
    blocks = [
        note(t(f"{key}.story", a=models[0], b=models[1], usual=USUAL_SHARE), "story"),
        _dial(state, t(f"{key}.dial")),
        group("pair contest", *(_verdict(name, models, t) for name in measures)),
        note(said, "sentence answer two-lines"),
    ]
    return blocks, said


def _dial(state: ChooseState, label: str) -> Html:
    if state.advice.dial == "share":
        return share_slider(label, state.setting)
    low, ladder = (1, COUNTS) if state.advice.dial == "weight" else (0.01, RATIOS)
    return slider(state.advice.dial, label, state.setting, low, 100, ladder=ladder)


def _verdict(measure: str, models: Sequence[object], t: Text) -> Html:
    values, best = [getattr(model, measure) for model in models], winner(measure, models)
    shown = []
    for who, value in zip("ab", values, strict=True):
        bar = Bar(f"{measure}_{who}", who.upper(), value)
        if measure == "cost":
            bar = bar._replace(value=value / math.fsum(values), written=count(value))
        shown.append(group("picked" * (who == best), bars([bar], t, are_terms=False)))
    title = t(f"measures.{measure}.name")
    title = t("choose.lower", measure=title) if measure in LOWER_IS_BETTER else title
    return group(f"stack m-{measure}", heading(title), *shown)
