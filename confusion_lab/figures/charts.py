"""Plotly charts. Figures are plain dicts, which cost a hundredth of `go.Figure` to build.

Colours are CSS variables that the browser fills in, so one figure serves light and dark. Margins
and ranges are fixed, so a cursor can be laid over a chart as HTML, without redrawing it.
"""

import base64
import html
import math
import zlib
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from confusion_lab.figures.markup import Html, stencil, width

Json = dict[str, Any]
MARGIN = {"l": 54, "r": 16, "t": 10, "b": 46}
INSET = "{t}px {r}px {b}px {l}px".format_map(MARGIN)
PADDING = 0.025


class Axis(NamedTuple):
    title: str
    low: float = 0
    high: float = 1
    ticks: tuple[tuple[float, str], ...] | None = None

    def place(self, value: float) -> float:
        """Where a value lies, from 0 at one edge of the plot to 1 at the other."""
        return ((value - self.low) / (self.high - self.low) + PADDING) / (1 + 2 * PADDING)

    def layout(self) -> Json:
        pad = PADDING * (self.high - self.low)
        layout = {
            "title": {"text": plain(self.title), "standoff": 8},
            "range": [self.low - pad, self.high + pad],
            "fixedrange": True,
            "automargin": False,
            "zeroline": False,
            "gridcolor": "var(--grid)",
            "tickangle": 0,
            "ticklabeloverflow": "allow",  # or else each label is measured, at each redraw
            "ticks": "",
        }
        if self.ticks is None:
            return layout | {"nticks": 6}
        return layout | {
            "tickvals": [value for value, _ in self.ticks],
            "ticktext": [label for _, label in self.ticks],
        }


class Cursor(NamedTuple):
    """A point, or without `y` a vertical line."""

    x: float
    y: float | None = None
    label: str = ""
    kind: str = ""


class Label(NamedTuple):
    words: str
    x: float
    y: float
    colour: str
    position: str = "top center"


class Drawing(NamedTuple):
    traces: Sequence[Json]
    labels: Sequence[Label] = ()


class Chart(NamedTuple):
    """A chart that is drawn again only when `depends_on` or its axes change.

    `drag` names the action that a press or a drag on the chart calls. A chart that `tells` the
    scores is hidden with them.
    """

    name: str
    title: str
    alt: str
    x: Axis
    y: Axis
    depends_on: Hashable
    draw: Callable[[], Drawing]
    cursors: Sequence[Cursor] = ()
    drag: str = ""
    tells: bool = True

    @property
    def key(self) -> str:
        return _key(self.name, self.title, self.x, self.y, self.depends_on)

    def html(self) -> Html:
        values, drawn = [self.title] * bool(self.title) + [self.alt, self.key], 0
        for x, y, label, kind in self.cursors:
            if math.isnan(x + (y or 0)):
                continue
            x, drawn = self.x.place(x), drawn + 1
            kind, place = kind + " east" * (x > 0.6), f"left:{width(x)}"
            if y is not None:
                y = self.y.place(y)
                kind, place = kind + " north" * (y > 0.85), f"{place};bottom:{width(y)}"
            values += [f"{'rule' if y is None else 'point'} {kind}", place, label]
        shape = self.name, bool(self.title), self.drag, self.tells, INSET, drawn
        return Html(stencil("charts", "chart", *shape).template, *values)

    def figure(self) -> Json:
        drawing = self.draw()
        layout = {
            "template": {},
            "margin": MARGIN | {"autoexpand": False},
            "xaxis": self.x.layout(),
            "yaxis": self.y.layout(),
            "showlegend": False,
            "dragmode": False,
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"color": "var(--soft)"},
            "hoverlabel": {"bgcolor": "var(--card)", "font": {"color": "var(--ink)"}},
        }
        labels = [_text_trace(drawing.labels)] if drawing.labels else []
        return {"data": [*drawing.traces, *labels], "layout": layout}


@lru_cache(maxsize=512)
def _key(name: str, *identity: Hashable) -> str:
    return f"{name}.{zlib.crc32(repr(identity).encode()):x}"


def pointed_at(value: str) -> tuple[float, float]:
    """What a drag on a chart sends, as shares of the two axes."""
    x, y = (
        min(max(float(part) * (1 + 2 * PADDING) - PADDING, 0.0), 1.0) for part in value.split(",")
    )
    return x, y


def plain(words: str) -> str:
    """Plotly reads its labels as HTML; this keeps them text."""
    return html.escape(words, quote=False)


def packed(values: ArrayLike) -> Json:
    """An array in Plotly's binary form, which is smaller and quicker than a list."""
    array = np.asarray(values, dtype="<f4")
    data = {"dtype": "f4", "bdata": base64.b64encode(array.tobytes()).decode()}
    return data if array.ndim == 1 else data | {"shape": ",".join(map(str, array.shape))}


def line(name: str, x: ArrayLike, y: ArrayLike, colour: str, **style: Any) -> Json:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": plain(name),
        "x": packed(x),
        "y": packed(y),
        "line": {"color": f"var(--{colour})", "width": 3} | style,
        "hovertemplate": "%{y:.3f}",
    }


def baseline(name: str, x: ArrayLike, y: ArrayLike, colour: str = "soft") -> Json:
    return line(name, x, y, colour, width=1.5, dash="dot")


def _text_trace(labels: Sequence[Label]) -> Json:
    """Annotations and contour labels would each be measured, and take most of a redraw."""
    words, x, y, colours, positions = (list(column) for column in zip(*labels, strict=True))
    return {
        "type": "scatter",
        "mode": "text",
        "text": [plain(each) for each in words],
        "x": x,
        "y": y,
        "textposition": positions,
        "textfont": {"color": [f"var(--{c})" for c in colours], "weight": 600},
        "cliponaxis": False,
        "hoverinfo": "skip",
    }


def contours(
    x: ArrayLike, z: ArrayLike, low: float, high: float, colours: Sequence[str]
) -> Drawing:
    """A map over a square grid, with a line at each tenth, labelled along a diagonal."""
    along, heights = np.asarray(x), np.asarray(z)
    is_rising = heights[-1, -1] - heights[0, 0] > heights[0, -1] - heights[-1, 0]
    up, diagonal = (
        (along, heights.diagonal()) if is_rising else (along[::-1], heights[::-1].diagonal())
    )
    labels = [Label("", -1, -1, "ink")]
    for level in np.arange(round(10 * low) + 1, round(10 * high)) / 10:
        spot = (float(np.interp(level, diagonal, axis)) for axis in (along, up))
        label = Label(
            f"{level:g}".replace("-", "−"), next(spot), next(spot), "ink", "middle center"
        )
        if diagonal[0] < level < diagonal[-1] and label.x - labels[-1].x > 0.04:
            labels.append(label)
    trace = {
        "type": "contour",
        "x": packed(x),
        "y": packed(x),
        "z": packed(z),
        "zmin": low,
        "zmax": high,
        "colorscale": [[i / (len(colours) - 1), f"var(--{c})"] for i, c in enumerate(colours)],
        "showscale": False,
        "line": {"color": "var(--contour)", "width": 1},
        "contours": {"start": low + 0.1, "end": high - 0.09, "size": 0.1},
        "hovertemplate": "%{x:.2f}, %{y:.2f}: %{z:.3f}<extra></extra>",
    }
    return Drawing([trace], labels[1:])
