"""Sliders, boxes and buttons. Each sends its name and a value to the lesson."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from confusion_lab.figures.markup import Html, render, stencil, width
from confusion_lab.figures.scales import COUNTS, MOST_PER_CELL, Ladder


class Button(NamedTuple):
    """A button named `download` asks for the lesson's file that its value names."""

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
    is_part: bool = False,
    term: str = "",
    is_unset: bool = False,
    is_optional: bool = False,
) -> Html:
    """A slider with a box for the exact value. The slider ends at `reach`, the box at `high`.

    A slider that `is_part` of a total which may have changed sends `50/100`; see `part_of`.
    `term` names the glossary's entry for its label. One that `is_unset` has an empty box.
    The box of one that `is_optional` may be emptied, and then sends an empty value.
    """
    first, last, at = low, high if reach is None else reach, value
    if ladder is not None:
        first, last, at = map(ladder.nearest, (first, last, at))
    whole = isinstance(value, int)
    blanks = {
        "label": label,
        "exact": "" if is_unset else str(value) if whole else f"{value:.15g}",
        "low": str(low),
        "high": str(high),
        "first": str(first),
        "last": str(last),
        "step": str(step),
        "at": str(at),
        "share": width((at - first) / (last - first) if last > first else 0),
    }
    shape = name, mark, whole, ladder and ladder.name, is_part, term, is_optional
    return stencil("controls", "slider", *shape).fill(blanks)


@lru_cache(maxsize=1024)
def count_slider(
    name: str, label: str, value: int, mark: str = "", most: int = MOST_PER_CELL, term: str = ""
) -> Html:
    """A slider from 0 to a million with every size in easy reach. It grows to fit its value."""
    reach = min(most, max(1_000_000, 10 ** len(str(max(value - 1, 0)))))
    high = max(most, value)
    return slider(name, label, value, 0, high, mark=mark, ladder=COUNTS, reach=reach, term=term)


def part_of(total: int, value: str) -> int:
    """The count that a box sent, or the same place along a slider that now ends at `total`."""
    part, _, whole = value.partition("/")
    return round(int(part) * total / max(int(whole), 1)) if whole else int(part)


def buttons(label: str, options: Iterable[Button], kind: str = "") -> Html:
    """A group of buttons. Of the kinds, `titled` shows the label and `joined` is one-of-many."""
    options = tuple(options)
    blanks = {"label": label} | {f"label.{at}": each.label for at, each in enumerate(options)}
    shapes = tuple((name, value, pressed) for name, value, _, pressed in options)
    return stencil("controls", "buttons", shapes, kind).fill(blanks)


def choice(name: str, label: str, options: Mapping[str, str], chosen: str, kind: str = "") -> Html:
    each = (Button(name, value, words, value == chosen) for value, words in options.items())
    return buttons(label, each, f"joined {kind}")


def dropdown(name: str, label: str, options: Mapping[str, str], chosen: str) -> Html:
    return render("controls", "dropdown", name, label, options, chosen)
