"""A plot on the page, with its titles, labels and cursors laid over it as HTML."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from confusion_lab.figures.plots import Axis, Plot
from confusion_lab.live.markup import Html, Macros, width

MACROS = Macros(__file__)
# Words stand on the inner side of a mark that is further across or up than this.
FAR_ACROSS, FAR_UP = 0.6, 0.85


class Cursor(NamedTuple):
    """A point, or without `y` a vertical line."""

    x: float
    y: float | None = None
    label: str = ""
    is_hollow: bool = False


class _Mark(NamedTuple):
    css_class: str
    style: str
    words: str


def chart(
    name: str,
    plot: Plot,
    *,
    alt: str,
    title: str = "",
    cursors: Sequence[Cursor] = (),
    drag: str = "",
    is_spoiler: bool = True,
    legend: Sequence[int] = (),
) -> Html:
    """`drag` names the action that a press or a drag on the chart calls. A spoiler is hidden while
    the reader guesses. `legend` lists the curves that are named above the plot."""
    blanks = {"title": title, "alt": alt, "key": plot.key, "x": plot.x.title, "y": plot.y.title}
    blanks |= {f"path.{at}": path for at, path in enumerate(plot.paths)}
    blanks |= {f"curve.{at}": plot.curves[at].name for at in legend}
    marks = _marks(plot, cursors)
    for at, mark in enumerate(marks):
        blanks |= {f"class.{at}": mark.css_class, f"style.{at}": mark.style}
        blanks[f"words.{at}"] = mark.words
    return MACROS.stencil(
        "chart",
        name=name,
        has_title=bool(title),
        drag=drag,
        is_spoiler=is_spoiler,
        styles=plot.styles,
        legend=tuple(legend),
        marks=len(marks),
        across=_ticks(*plot.x[1:]),
        up=_ticks(*plot.y[1:]),
    ).fill(blanks, [plot])


def _marks(plot: Plot, cursors: Sequence[Cursor]) -> list[_Mark]:
    """Labels come last, so that they lie over any cursor that crosses them."""
    marks = []
    for x, y, label, is_hollow in cursors:
        shape = "point hollow" if is_hollow else "point"
        if not math.isnan(x + (y or 0)):
            marks.append(_placed(plot, x, y, _Mark("rule" if y is None else shape, "", label)))
    for words, x, y, colour, side in plot.labels:
        marks.append(_placed(plot, x, y, _Mark(f"label {side}", f"color:var(--{colour});", words)))
    return marks


def _placed(plot: Plot, x: float, y: float | None, mark: _Mark) -> _Mark:
    css_class, style, across = mark.css_class, mark.style, plot.x.place(x)
    style += f"left:{width(across)}"
    if across > FAR_ACROSS:
        css_class += " east"
    if y is not None:
        style += f";bottom:{width(plot.y.place(y))}"
        if plot.y.place(y) > FAR_UP:
            css_class += " north"
    return _Mark(css_class, style, mark.words)


@lru_cache(maxsize=256)
def _ticks(
    low: float, high: float, given: tuple[tuple[float, str], ...] | None
) -> tuple[tuple[str, str], ...]:
    """The places and labels that stand on an axis until Plotly has drawn its own."""
    ticks = [(end, f"{end:g}") for end in (low, high)] if given is None else given
    return tuple((width(Axis("", low, high).place(value)), label) for value, label in ticks)
