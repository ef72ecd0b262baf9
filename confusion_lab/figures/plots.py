"""What a chart plots, as a Plotly figure and as the SVG paths that stand in for it during a drag.

Plotly needs some 30 ms to redraw, which is two screen frames. So each frame carries its curves as
plain paths, which show until Plotly has caught up. Colours are CSS variables, for light and dark.
"""

import html
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic_core import to_json

from confusion_lab.live.markup import Json
from confusion_lab.live.state import number

PADDING = 0.025
SIDE = 1000  # of the square in which the paths are drawn
DASHES = {"solid": "none", "dash": "9 7", "dot": "3 4"}
Values = Sequence[float] | NDArray[Any]


class Axis(NamedTuple):
    title: str
    low: float = 0
    high: float = 1
    ticks: tuple[tuple[float, str], ...] | None = None

    def place(self, value: Any) -> Any:
        """Where a value lies, from 0 at one edge of the plot to 1 at the other."""
        scale = 1 / (1 + 2 * PADDING) / (self.high - self.low)
        return value * scale + (PADDING / (1 + 2 * PADDING) - self.low * scale)

    def layout(self) -> Json:
        pad = PADDING * (self.high - self.low)
        layout = {
            "range": [self.low - pad, self.high + pad],
            "fixedrange": True,
            "automargin": False,
            "zeroline": False,
            "gridcolor": "var(--grid)",
            "tickangle": 0,
            "ticklabeloverflow": "allow",  # Otherwise each label is measured at each redraw.
            "ticks": "",
        }
        if self.ticks is None:
            return layout | {"nticks": 6}
        return layout | {
            "tickvals": [value for value, _ in self.ticks],
            "ticktext": [html.escape(label, quote=False) for _, label in self.ticks],
        }


class Curve(NamedTuple):
    """`colour` and `fill` name variables of the palette. Of `points`, `width` is the diameter."""

    name: str
    x: Values
    y: Values
    colour: str
    width: float = 3
    dash: Literal["solid", "dash", "dot"] = "solid"
    fill: str = ""
    points: Literal["", "circle", "square"] = ""
    has_hover: bool = True

    def trace(self) -> Json:
        x, y = (_listed(values) for values in (self.x, self.y))
        colour, name = f"var(--{self.colour})", html.escape(self.name, quote=False)
        trace: Json = {"type": "scatter", "name": name, "x": x, "y": y}
        is_read = name and self.has_hover
        trace |= {"hovertemplate": "%{y:.3f}"} if is_read else {"hoverinfo": "skip"}
        if self.points:
            marker = {"color": colour, "size": self.width, "symbol": self.points}
            return trace | {"mode": "markers", "marker": marker}
        dash = "solid" if self.dash == "solid" else DASHES[self.dash].replace(" ", "px,") + "px"
        trace |= {"mode": "lines", "line": {"color": colour, "width": self.width, "dash": dash}}
        if self.fill:
            trace |= {"fill": "tozeroy", "fillcolor": f"var(--{self.fill})"}
        return trace

    def without_gaps(self) -> "Curve":
        """Only the points at which it is defined."""
        x, y = np.asarray(self.x), np.asarray(self.y)
        is_defined = np.isfinite(x) & np.isfinite(y)
        return self._replace(x=x[is_defined], y=y[is_defined])

    @property
    def style(self) -> str:
        cap = {"": "butt", "circle": "round", "square": "square"}[self.points]
        stroke = f"stroke:var(--{self.colour});stroke-width:{self.width}px;stroke-linecap:{cap}"
        return f"{stroke};stroke-dasharray:{DASHES[self.dash]}"


class Label(NamedTuple):
    """Words on the plot. `side` is where they stand from their point, such as `above right`."""

    words: str
    x: float
    y: float
    colour: str
    side: str = "above"


class Contours(NamedTuple):
    """Heights over a square grid, coloured from `low` to `high`, with a line at each tenth."""

    along: NDArray[np.floating]
    heights: NDArray[np.floating]
    low: float
    high: float
    colours: Sequence[str]

    def trace(self) -> Json:
        steps = np.linspace(0, 1, len(self.colours)).tolist()
        return {
            "type": "contour",
            "x": _listed(self.along),
            "y": _listed(self.along),
            "z": [_listed(row) for row in self.heights],
            "zmin": self.low,
            "zmax": self.high,
            "colorscale": [[at, f"var(--{c})"] for at, c in zip(steps, self.colours, strict=True)],
            "showscale": False,
            "line": {"color": "var(--contour)", "width": 1},
            "contours": {"start": self.low + 0.1, "end": self.high - 0.09, "size": 0.1},
            "hovertemplate": "%{x:.2f}, %{y:.2f}: %{z:.3f}<extra></extra>",
        }

    def labels(self) -> list[Label]:
        """Each line's height, written along the diagonal that crosses the lines."""
        along, heights = self.along, self.heights
        is_rising = heights[-1, -1] - heights[0, 0] > heights[0, -1] - heights[-1, 0]
        up, diagonal = (along, heights) if is_rising else (along[::-1], heights[::-1])
        climb, labels = diagonal.diagonal(), list[Label]()
        for level in np.arange(round(10 * self.low) + 1, round(10 * self.high)) / 10:
            x, y = (float(np.interp(level, climb, axis)) for axis in (along, up))
            if climb[0] < level < climb[-1] and (not labels or x - labels[-1].x > 0.07):
                labels.append(Label(f"{level:g}".replace("-", "−"), x, y, "ink", ""))
        return labels


@dataclass(frozen=True, eq=False)
class Plot:
    """Keep a plot that a drag does not change, and its paths are worked out only once."""

    x: Axis
    y: Axis
    curves: Sequence[Curve] = ()
    labels: Sequence[Label] = ()
    contours: Contours | None = None

    @cached_property
    def paths(self) -> list[str]:
        """For each curve, the path of its area and the path of its line."""
        if not self.curves:
            return []
        x = np.concatenate([curve.x for curve in self.curves])
        y = np.concatenate([curve.y for curve in self.curves])
        places = np.array([self.x.place(x), 1 - self.y.place(y)]).ravel("F")
        if not np.isfinite(places).all():
            return replace(self, curves=[curve.without_gaps() for curve in self.curves]).paths
        whole = (SIDE * places + 0.5).astype(np.intp)
        steps, floor = (whole[2:] - whole[:-2]).tolist(), round(SIDE * (1 - self.y.place(0)))
        paths, start = list[str](), 0
        for curve in self.curves:
            end = start + 2 * len(curve.x)
            moves = whole[start:end][:2].tolist() + steps[start : max(end - 2, 0)]
            paths += _paths(curve, moves, floor)
            start = end
        return paths

    @cached_property
    def styles(self) -> tuple[tuple[str, str], ...]:
        """For each curve, the style of its line and the colour of its area."""
        return tuple((curve.style, curve.fill) for curve in self.curves)

    @cached_property
    def key(self) -> str:
        """The checksum of the axes and contours, a dot, and the checksum of the curves."""
        ground = _scale(*self.x[1:]) + _scale(*self.y[1:])
        ground += self.contours.heights.tobytes() if self.contours else b""
        curves = "".join([*self.paths, *(curve.name + curve.colour for curve in self.curves)])
        return f"{zlib.crc32(ground):x}.{zlib.crc32(curves.encode()):x}"

    def figure(self) -> Json:
        """A plain dict, which costs a hundredth of a `go.Figure` to build."""
        layout = {
            "template": {},
            "xaxis": self.x.layout(),
            "yaxis": self.y.layout(),
            "showlegend": False,
            "dragmode": False,
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"color": "var(--soft)"},
            "hoverlabel": {"bgcolor": "var(--card)", "font": {"color": "var(--ink)"}},
        }
        ground = [self.contours.trace()] if self.contours else []
        return {"data": ground + [curve.trace() for curve in self.curves], "layout": layout}


def _paths(curve: Curve, moves: list[int], floor: int) -> tuple[str, str]:
    """`moves` has the first point, and then the step to each next one, across and down by turns.
    Steps take less text than places would."""
    if not moves:
        return "", ""
    if curve.points:
        return "", ("m{} {}h0" * (len(moves) // 2)).format(*moves)
    line = "m" + to_json(moves).decode()[1:-1]
    return (f"{line}V{floor}H{moves[0]}z" if curve.fill else ""), line


@lru_cache(maxsize=256)
def _scale(low: float, high: float, ticks: tuple[tuple[float, str], ...] | None) -> bytes:
    """An axis for a checksum. It reads the same for 0 and 0.0, which the cache takes for one."""
    marks = ticks and [(float(value), label) for value, label in ticks]
    return repr((float(low), float(high), marks)).encode()


def in_steps(x: ArrayLike, y: ArrayLike) -> tuple[NDArray[np.floating], NDArray[np.floating]]:
    """A staircase on which `y[i]` holds from `x[i]` to `x[i + 1]`."""
    return np.repeat(x, 2)[1:-1], np.repeat(y, 2)


def dragged_to(sent: str, padding: float = 0) -> tuple[float, float]:
    """What a drag sends, as shares of the width and height of its area, less any padding."""
    across, _, up = sent.partition(",")
    x, y = (number(part) * (1 + 2 * padding) - padding for part in (across, up))
    return min(max(x, 0.0), 1.0), min(max(y, 0.0), 1.0)


def pointed_at(sent: str) -> tuple[float, float]:
    """What a drag on a chart sends, as shares of the two axes."""
    return dragged_to(sent, PADDING)


def _listed(values: ArrayLike) -> list[float | None]:
    numbers = np.asarray(values, dtype=float).tolist()
    return [float(f"{each:.6g}") if np.isfinite(each) else None for each in numbers]
