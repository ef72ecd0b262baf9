"""Sliders, boxes and buttons. Each sends its name and a value to its page."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from confusion_lab.figures.limits import MOST_PER_CELL
from confusion_lab.live.ladders import COUNTS, PERCENTS, Ladder
from confusion_lab.live.markup import Html, Macros, width
from confusion_lab.live.state import whole_number

MACROS = Macros(__file__)
MOST_DIGITS = len(str(MOST_PER_CELL))  # Only a long tail of decimals runs out of its box.
POWERS_OF_TEN = tuple(10**power for power in range(-2, 10))
DIGIT_WIDTH = 0.04  # As a share of the narrowest slider.


class Button(NamedTuple):
    """A button named `download` asks for the page's file that its value names."""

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
    exact = "" if is_unset else f"{value:.15g}"
    blanks = {
        "label": label,
        "exact": exact,
        "digits": str(min(len(exact), MOST_DIGITS)),
        "low": str(low),
        "high": str(high),
        "first": str(first),
        "last": str(last),
        "step": str(step),
        "at": str(at),
        "share": width((at - first) / (last - first) if last > first else 0),
    }
    return MACROS.stencil(
        "slider",
        name=name,
        mark=mark,
        is_whole=isinstance(value, int),
        ladder=ladder and ladder.name,
        scale=landmarks(ladder, int(first), int(last)) if ladder else (),
        is_part=is_part,
        term=term,
        is_optional=is_optional,
    ).fill(blanks)


@lru_cache(maxsize=128)
def landmarks(ladder: Ladder, first: int, last: int) -> tuple[tuple[str, str], ...]:
    """Round values and their places between two rungs, which show that a scale is uneven."""
    values = (0.1, 1, 10, 50, 90, 99, 99.9) if ladder is PERCENTS else POWERS_OF_TEN
    marks, free_up_to = [], 1.0
    for value in reversed(values):
        place = (ladder.nearest(value) - first) / max(last - first, 1)
        would_pass_for_the_start = 0 < place < DIGIT_WIDTH
        if value in ladder.rungs and 0 <= place <= free_up_to and not would_pass_for_the_start:
            label = f"{value:,}"
            marks.append((label, width(place)))
            free_up_to = place - DIGIT_WIDTH * len(label)
    return tuple(reversed(marks))


@lru_cache(maxsize=1024)
def count_slider(
    name: str, label: str, value: int, mark: str = "", most: int = MOST_PER_CELL, term: str = ""
) -> Html:
    """A slider from 0 to a million with every size in easy reach. It grows to fit its value."""
    next_power_of_ten = 10 ** len(str(max(value - 1, 0)))
    reach, high = min(most, max(1_000_000, next_power_of_ten)), max(most, value)
    return slider(name, label, value, 0, high, mark=mark, ladder=COUNTS, reach=reach, term=term)


def part_of(total: int, sent: str) -> int:
    """The count that a box sent, or the same place along a slider that now ends at `total`."""
    part, _, whole = sent.partition("/")
    if not whole:
        return whole_number(part)
    return round(whole_number(part) * total / max(whole_number(whole), 1))


def buttons(
    label: str,
    options: Iterable[Button],
    *,
    is_titled: bool = False,
    is_quiet: bool = False,
    is_joined: bool = False,
    own_style: str = "",
) -> Html:
    """A group of buttons. The label shows if it `is_titled`. Joined buttons fill their line."""
    options = tuple(options)
    blanks = {"label": label} | {f"label.{at}": each.label for at, each in enumerate(options)}
    return MACROS.stencil(
        "buttons",
        options=tuple((each.name, each.value, each.pressed) for each in options),
        is_titled=is_titled,
        is_quiet=is_quiet,
        is_joined=is_joined,
        own_style=own_style,
    ).fill(blanks)


def choice(
    name: str,
    label: str,
    options: Mapping[str, str],
    chosen: str,
    *,
    is_titled: bool = False,
    own_style: str = "",
) -> Html:
    """One of several options, which go from their values to their words."""
    each = (Button(name, value, words, value == chosen) for value, words in options.items())
    return buttons(label, each, is_titled=is_titled, is_joined=True, own_style=own_style)


def dropdown(name: str, label: str, options: Mapping[str, str], chosen: str) -> Html:
    return MACROS.render("dropdown", name=name, label=label, options=options, chosen=chosen)
