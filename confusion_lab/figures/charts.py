"""A plot on the page, with its titles, labels and cursors laid over it as HTML."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from confusion_lab.figures.markup import Html, stencil, width
from confusion_lab.figures.plots import Axis, Plot


class Cursor(NamedTuple):
    """A point, or without `y` a vertical line."""

    x: float
    y: float | None = None
    label: str = ""
    kind: str = ""


class Chart(NamedTuple):
    """`drag` names the action that a press or a drag on the chart calls. A chart that `is_answer`
    is hidden while the reader guesses. `legend` lists the curves that are named above it."""

    name: str
    title: str
    alt: str
    plot: Plot
    cursors: Sequence[Cursor] = ()
    drag: str = ""
    is_answer: bool = True
    legend: Sequence[int] = ()

    def html(self) -> Html:
        plot = self.plot
        values = {"title": self.title, "alt": self.alt, "key": plot.key}
        values |= {"x": plot.x.title, "y": plot.y.title}
        values |= {f"path.{at}": path for at, path in enumerate(plot.paths)}
        values |= {f"curve.{at}": plot.curves[at].name for at in self.legend}
        marks = [
            self._mark(f"{'rule' if y is None else 'point'} {kind}", x, y, label)
            for x, y, label, kind in self.cursors
            if not math.isnan(x + (y or 0))
        ]
        # Labels come last, so that they lie over any cursor that crosses them.
        marks += [
            self._mark(f"label {side}", x, y, words, f";color:var(--{colour})")
            for words, x, y, colour, side in plot.labels
        ]
        for at, (kind, place, words) in enumerate(marks):
            values |= {f"kind.{at}": kind, f"place.{at}": place, f"words.{at}": words}
        styles = tuple((curve.style, curve.fill) for curve in plot.curves)
        shape = bool(self.title), self.drag, self.is_answer, styles, tuple(self.legend), len(marks)
        ticks = _ticks(plot.x._replace(title="")), _ticks(plot.y._replace(title=""))
        return stencil("charts", "chart", self.name, *shape, *ticks).fill(values)

    def _mark(
        self, kind: str, x: float, y: float | None, words: str, style: str = ""
    ) -> tuple[str, str, str]:
        across = self.plot.x.place(x)
        kind, style = kind + " east" * (across > 0.6), f"left:{width(across)}{style}"
        if y is None:
            return kind, style, words
        up = self.plot.y.place(y)
        return kind + " north" * (up > 0.85), f"{style};bottom:{width(up)}", words


@lru_cache(maxsize=256)
def _ticks(axis: Axis) -> tuple[tuple[str, str], ...]:
    """The places and labels that stand on an axis until Plotly has drawn its own."""
    ends = [(value, f"{value:g}") for value in (axis.low, axis.high)]
    ticks = ends if axis.ticks is None else axis.ticks
    return tuple((width(axis.place(value)), label) for value, label in ticks)
