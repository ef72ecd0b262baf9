"""The slider for a state's share of positives, which counts in percent."""

from confusion_lab.figures.controls import slider
from confusion_lab.live.ladders import PERCENTS
from confusion_lab.live.markup import Html
from confusion_lab.live.page import S
from confusion_lab.live.state import number


def share_slider(label: str, share: float, most: float = 0.999) -> Html:
    """It needs the action `percent`, which is `set_percent`."""
    now, high = (round(100.0 * each, 10) for each in (share, most))
    return slider("percent", label, now, 0.1, high, mark="c0", ladder=PERCENTS, term="share")


def set_percent(state: S, percent: str) -> S:
    return state.but(share=round(number(percent) / 100, 12))
