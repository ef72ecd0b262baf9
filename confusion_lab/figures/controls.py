"""Sliders, boxes and buttons. Each sends its name and a value to the lesson."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from confusion_lab.figures.markup import Html, render, stencil, width
from confusion_lab.figures.scales import COUNTS, MOST_PER_CELL, Ladder


class Button(NamedTuple):
    name: str
    value: str
    label: str
    pressed: bool | None = None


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
) -> Html:
    """A slider with a box for the exact value. On a ladder, the slider ends at `reach`."""
    first, last, at = low, high, value
    if ladder is not None:
        first, last, at = map(ladder.nearest, (low, high if reach is None else reach, value))
    whole = isinstance(value, int)
    blanks = {
        "label": label,
        "exact": str(value) if whole else f"{value:.15g}",
        "low": str(low),
        "high": str(high),
        "first": str(first),
        "last": str(last),
        "step": str(step),
        "at": str(at),
        "share": width((at - first) / (last - first) if last > first else 0),
    }
    shape = name, mark, whole, ladder and ladder.name, first == last
    return stencil("controls", "slider", *shape).fill(blanks)


@lru_cache(maxsize=1024)
def count_slider(
    name: str, label: str, value: int, mark: str = "", most: int = MOST_PER_CELL
) -> Html:
    """A slider from 0 to a million with every size in easy reach. It grows to fit its value."""
    reach = min(most, max(1_000_000, 10 ** len(str(max(value - 1, 0)))))
    return slider(name, label, value, 0, max(most, value), mark=mark, ladder=COUNTS, reach=reach)


def buttons(label: str, options: Iterable[Button], kind: str = "") -> Html:
    """A group of buttons. Of the kinds, `titled` shows the label and `joined` is one-of-many."""
    return _buttons(label, tuple(options), kind)


def choice(name: str, label: str, options: dict[str, str], chosen: str, kind: str = "") -> Html:
    each = (Button(name, value, words, value == chosen) for value, words in options.items())
    return buttons(label, each, f"joined {kind}")


@lru_cache(maxsize=256)
def name_box(name: str, label: str, value: str, placeholder: str, mark: str) -> Html:
    return render("controls", "name_box", name, label, value, placeholder, mark)


@lru_cache(maxsize=512)
def _buttons(label: str, options: tuple[Button, ...], kind: str) -> Html:
    return render("controls", "buttons", label, options, kind)
