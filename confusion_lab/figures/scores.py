"""Scores as bars and tables."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from confusion_lab.figures.markup import macro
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
    """A table's row. A value given with a name is that measure of the current model."""

    label: str
    values: Sequence[Any]
    mark: str = ""


def bars(shown: Iterable[Bar], t: Text) -> Markup:
    """Each bar carries its value, and either its blind baseline or why it is undefined."""
    rows = []
    for bar in shown:
        low = -1 if bar.name in FROM_MINUS_ONE else 0
        places = [(value - low) / (1 - low) for value in (0, bar.value, bar.baseline)]
        if math.isnan(bar.value):
            remark = t("app.because", reason=t(f"measures.{bar.name}.undefined"))
        else:
            remark = "" if math.isnan(bar.baseline) else t("app.blind", score=bar.baseline)
        rows.append((bar, t.write(bar.value), remark, *places))
    return macro("scores", "bars")(rows)


def measure_bars(
    source: object,
    names: Iterable[str],
    t: Text,
    baselines: Baselines | None = None,
    large: Sequence[str] = (),
) -> Markup:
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


def table(
    label: str, headers: Sequence[str], lines: Iterable[Line], t: Text, kind: str = ""
) -> Markup:
    """A table whose first header stands over the lines' labels."""
    rows = [
        (
            line,
            [(v[0], t.write(v[1])) if type(v) is tuple else ("", t.write(v)) for v in line.values],
        )
        for line in lines
    ]
    return macro("scores", "table")(label, headers, rows, kind)


def undefined_reasons(values: Iterable[tuple[str, str, float]], t: Text) -> str:
    """Why each NaN among (class, measure, value) is undefined."""
    return " ".join(
        t(
            "app.undefined_for",
            measure=t(f"measures.{measure}.name"),
            name=name,
            reason=t(f"measures.{measure}.undefined"),
        )
        for name, measure, value in values
        if math.isnan(value)
    )


def spoken(source: object, names: Iterable[str], t: Text) -> str:
    """The named measures in a line, for a screen reader."""
    said = (f"{t(f'measures.{name}.name')} {t.write(getattr(source, name))}" for name in names)
    return ", ".join(said) + "."
