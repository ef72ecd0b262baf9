"""Sliders, boxes and buttons. Each sends its name and a value to the lesson."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from confusion_lab.figures.markup import macro
from confusion_lab.figures.scales import COUNTS, MOST_PER_CELL, Ladder


class Button(NamedTuple):
    name: str
    value: str
    label: str
    pressed: bool | None = None


class Track(NamedTuple):
    """The range input itself, whose positions are values or the rungs of a ladder."""

    low: float
    high: float
    step: float
    at: float
    ladder: str = ""


@lru_cache(maxsize=1024, typed=True)
def slider(
    name: str,
    label: str,
    value: float,
    low: float,
    high: float,
    step: float = 1,
    *,
    mark: str = "",
    ladder: Ladder | None = None,
    reach: float | None = None,
) -> Markup:
    """A slider with a box for the exact value. On a ladder, the slider ends at `reach`."""
    if ladder is None:
        track = Track(low, high, step, value)
    else:
        ends = ladder.nearest(low), ladder.nearest(high if reach is None else reach)
        track = Track(*ends, 1, ladder.nearest(value), ladder.name)
    whole = isinstance(value, int)
    exact = str(value) if whole else f"{value:.12g}"
    return macro("controls", "slider")(name, label, exact, low, high, whole, track, mark)


def count_slider(
    name: str, label: str, value: int, mark: str = "", most: int = MOST_PER_CELL
) -> Markup:
    """A slider from 0 to a million with every size in easy reach. It grows to fit its value."""
    reach = min(most, max(1_000_000, 10 ** len(str(max(value - 1, 0)))))
    return slider(name, label, value, 0, max(most, value), mark=mark, ladder=COUNTS, reach=reach)


def buttons(label: str, options: Iterable[Button], kind: str = "") -> Markup:
    """A group of buttons. Of the kinds, `titled` shows the label and `joined` is one-of-many."""
    return _buttons(label, tuple(options), kind)


def choice(name: str, label: str, options: dict[str, str], chosen: str, kind: str = "") -> Markup:
    each = (Button(name, value, words, value == chosen) for value, words in options.items())
    return buttons(label, each, f"joined {kind}")


@lru_cache(maxsize=256)
def name_box(name: str, label: str, value: str, placeholder: str, mark: str) -> Markup:
    return macro("controls", "name_box")(name, label, value, placeholder, mark)


@lru_cache(maxsize=512)
def _buttons(label: str, options: tuple[Button, ...], kind: str) -> Markup:
    return macro("controls", "buttons")(label, options, kind)
