"""Two models, judged by the measure to avoid and by the one to report."""

import math
from collections.abc import Sequence

from confusion_lab.figures.controls import slider
from confusion_lab.figures.layout import heading, pair, sentence, stack, words
from confusion_lab.figures.measures import LOWER_IS_BETTER, direction
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.choose.advice import Example
from confusion_lab.lessons.choose.state import ChooseState
from confusion_lab.lessons.shared.shares import share_slider
from confusion_lab.live.ladders import COUNTS, RATIOS
from confusion_lab.live.markup import Html, group
from confusion_lab.text import Text, count


def winner(measure: str, models: Sequence[object]) -> str:
    """`a`, `b` or `tie`."""
    lead = direction(*(getattr(model, measure) for model in models))
    if measure in LOWER_IS_BETTER:
        lead = -lead
    return {-1: "a", 0: "tie", 1: "b"}[lead]


def contest(state: ChooseState, t: Text) -> tuple[list[Html], str]:
    """The story, its slider and the two measures' verdicts, and those verdicts in words."""
    advice, models = state.advice, state.models
    example, measures = advice.example, (advice.avoid, advice.report)
    said = " ".join(
        t(f"choose.picks.{winner(name, models)}", measure=t(f"measures.{name}.name"))
        for name in measures
    )
    blocks = [
        words(t(f"choose.stories.{example.story}", a=models[0], b=models[1], example=example)),
        _dial(example, state.setting, t),
        pair(*(_verdict(name, models, t) for name in measures)),
        sentence(said, lines=2),
    ]
    return blocks, said


def _dial(example: Example, setting: float, t: Text) -> Html:
    label = t(f"choose.dials.{'share_of_a' if example.share_of_b else example.dial}")
    if example.dial == "share":
        return share_slider(label, setting)
    low, ladder = (1, COUNTS) if example.dial == "weight" else (0.01, RATIOS)
    return slider(example.dial, label, setting, low, 100, ladder=ladder)


def _verdict(measure: str, models: Sequence[object], t: Text) -> Html:
    values, best = [getattr(model, measure) for model in models], winner(measure, models)
    drawn = []
    for who, value in zip("ab", values, strict=True):
        bar = Bar(f"{measure}_{who}", who.upper(), value, colour=measure)
        if measure == "cost":
            bar = bar._replace(value=value / math.fsum(values), written=count(value))
        drawn.append(group("winner" if who == best else "", bars([bar], t, are_terms=False)))
    title = t(f"measures.{measure}.name")
    title = t("choose.lower", measure=title) if measure in LOWER_IS_BETTER else title
    return stack(heading(title), *drawn)
