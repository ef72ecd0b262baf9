"""Scores as bars and tables."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from confusion_lab.figures.markup import Html, group, joined, stencil, width
from confusion_lab.figures.measures import FROM_MINUS_ONE
from confusion_lab.text import Text
from metrics import Baselines


class Bar(NamedTuple):
    name: str
    label: str
    value: float
    baseline: float = math.nan
    large: bool = False


class Line(NamedTuple):
    """A table's row. `names` says which values are measures of the current model, if any are."""

    label: str
    values: Sequence[Any]
    mark: str = ""
    names: tuple[str, ...] = ()


def bars(shown: Iterable[Bar], t: Text) -> Html:
    """Each bar carries its value, and either its blind baseline or why it is undefined."""
    return group("bars", *[_bar(bar, t) for bar in shown])


def _bar(bar: Bar, t: Text) -> Html:
    name, label, value, baseline, large = bar
    zero, unit = (0.5, 0.5) if name in FROM_MINUS_ONE else (0, 1)
    template, tail = _backdrop(name, large, not math.isnan(value), baseline, t)
    start = width(zero + unit * value if value < 0 else zero)
    return Html(template, label, t.write(value), start, width(unit * abs(value)), *tail)


@lru_cache(maxsize=1024)
def _backdrop(
    name: str, large: bool, is_defined: bool, baseline: float, t: Text
) -> tuple[str, list[str]]:
    """A bar's template, and its last values: the tick and the remark, which a model cannot move."""
    has_tick = not math.isnan(baseline)
    tick = [width((baseline + 1) / 2 if name in FROM_MINUS_ONE else baseline)] * has_tick
    if is_defined:
        tail = [*tick, *tick, t("app.blind", score=baseline) if has_tick else ""]
    else:
        tail = [*tick, t("app.because", reason=t(f"measures.{name}.undefined"))]
    return stencil("scores", "bar", name, large, is_defined, has_tick).template, tail


def measure_bars(
    source: object,
    names: Iterable[str],
    t: Text,
    baselines: Baselines | None = None,
    large: Sequence[str] = (),
) -> Html:
    """Bars for the named measures of a matrix or a ranking."""
    shown = (
        Bar(
            name,
            t(f"measures.{name}.name"),
            getattr(source, name),
            getattr(baselines, name, math.nan),
            name in large,
        )
        for name in names
    )
    return bars(shown, t)


def table(label: str, headers: Sequence[str], lines: Iterable[Line], t: Text) -> Html:
    """A table whose first header stands over the lines' labels."""
    head = stencil("scores", "head", bool(headers[0]), len(headers))
    rows = [Html(head.template, label, *headers[not headers[0] :])]
    for line in lines:
        kinds = tuple(map(_kind, line.values))
        row = stencil("scores", "line", line.mark, line.names or ("",) * len(kinds), kinds)
        rows.append(Html(row.template, line.label, *map(t.write, line.values)))
    return joined(rows, after="</table></div>")


def _kind(value: object) -> str:
    """A count stays in view while the class guesses the scores."""
    return "" if type(value) is int else "answer" if value == value else "answer undefined"


def undefined_reasons(values: Iterable[tuple[str, str, float]], t: Text) -> str:
    """Why each NaN among (class, measure, value) is undefined."""
    reasons = [
        t(
            "app.undefined_for",
            measure=t(f"measures.{measure}.name"),
            name=name,
            reason=t(f"measures.{measure}.undefined"),
        )
        for name, measure, value in values
        if math.isnan(value)
    ]
    return " ".join(reasons)
