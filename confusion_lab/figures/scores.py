"""Measures as bars and tables."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from confusion_lab.figures.layout import note
from confusion_lab.figures.measures import FROM_MINUS_ONE, MEASURES
from confusion_lab.live.markup import Html, Macros, Stencil, group, joined, width
from confusion_lab.text import Text
from metrics import Baselines

MACROS = Macros(__file__)
PER_CLASS = ("precision", "recall", "f1")


class Bar(NamedTuple):
    """The tick at `baseline` is a blind guesser's, unless `tick` says whose it is."""

    name: str
    label: str
    value: float
    baseline: float = math.nan
    large: bool = False
    tick: str = ""
    colour: str = ""  # The measure whose colour it has, if not its own.
    written: str = ""  # What to show for a value that has been scaled to fit the bar.


class Line(NamedTuple):
    """A table's row. `names` says which values are measures of the current model, if any are."""

    label: str
    values: Sequence[Any]
    mark: str = ""
    names: tuple[str, ...] = ()


def bars(shown: Iterable[Bar], t: Text, *, across: int = 1, are_terms: bool = True) -> Html:
    """Each bar carries its value, and either its blind baseline or why it is undefined."""
    drawn = [
        _filled(_empty(bar, t, are_terms), bar.name, bar.value, t, bar.written) for bar in shown
    ]
    return group(f"bars across-{across}", *drawn)


def _empty(bar: Bar, t: Text, is_term: bool) -> Stencil:
    """All of a bar that stays as it is while its value moves, so long as that is defined."""
    is_signed = bar.name in FROM_MINUS_ONE
    blanks = {
        "look": " undefined" if math.isnan(bar.value) else "",
        "label": bar.label,
        "tick": width((1 + bar.baseline) / 2 if is_signed else bar.baseline),
        "remark": _remark(bar, t),
    }
    return MACROS.stencil(
        "bar",
        name=bar.name,
        colour=bar.colour or bar.name,
        term=term_of(bar.name) if is_term else "",
        is_large=bar.large,
        has_tick=not math.isnan(bar.baseline),
        names_tick=not math.isnan(bar.baseline + bar.value),
        is_blind=not bar.tick,
        is_signed=is_signed,
    ).given(blanks)


def _filled(empty: Stencil, name: str, value: float, t: Text, written: str = "") -> Html:
    zero, unit = (0.5, 0.5) if name in FROM_MINUS_ONE else (0, 1)
    blanks = {
        "value": written or t.write(value),
        "start": width(zero + unit * min(value, 0)),
        "length": width(unit * abs(value)),
        "zero": "after" if value < 0 else "",
    }
    return empty.fill(blanks)


def _remark(bar: Bar, t: Text) -> str:
    if math.isnan(bar.value):
        return t("app.because", reason=t(f"measures.{bar.name}.undefined"))
    if bar.tick or math.isnan(bar.baseline):
        return bar.tick
    return t("app.blind", value=bar.baseline)


def term_of(measure: str) -> str:
    """The glossary's entry for a measure, if it has one."""
    return measure if "means" in MEASURES.get(measure, ()) else ""


def measure_bars(
    source: object,
    names: Iterable[str],
    t: Text,
    baselines: Baselines | None = None,
    *,
    large: Sequence[str] = (),
    across: int = 1,
) -> Html:
    """Bars for the named measures of a matrix or a ranking."""
    drawn = []
    for name in names:
        value, baseline = getattr(source, name), getattr(baselines, name, math.nan)
        empty = _empty_measure(name, math.isnan(value), baseline, name in large, t)
        drawn.append(_filled(empty, name, value, t))
    return group(f"bars across-{across}", *drawn)


@lru_cache(maxsize=512, typed=True)
def _empty_measure(name: str, is_undefined: bool, baseline: float, large: bool, t: Text) -> Stencil:
    label, value = t(f"measures.{name}.name"), math.nan if is_undefined else 0
    return _empty(Bar(name, label, value, baseline, large), t, is_term=True)


def table(label: str, headers: Sequence[str], lines: Iterable[Line], t: Text) -> Html:
    """A table whose first header stands over the lines' labels."""
    titles = {"label": label} | {str(at): header for at, header in enumerate(headers)}
    rows = [MACROS.stencil("head", has_corner=bool(headers[0]), columns=len(headers)).fill(titles)]
    for line in lines:
        styles = tuple(map(_cell_style, line.values))
        names = line.names or ("",) * len(styles)
        cells = {str(at): t.write(value) for at, value in enumerate(line.values)}
        row = MACROS.stencil("line", mark=line.mark, names=names, styles=styles)
        rows.append(row.fill(cells | {"label": line.label}))
    return joined(rows, after="</table></div>")


def _cell_style(value: object) -> str:
    """A count stays in view while the class guesses the measures."""
    if type(value) is int:
        return ""
    return "spoiler undefined" if isinstance(value, float) and math.isnan(value) else "spoiler"


def class_table(lines: Sequence[Line], t: Text) -> tuple[Html, Html]:
    """Each class's precision, recall and F1, and under the table why any of them is undefined."""
    headers = [t("app.class"), *(t(f"measures.{name}.name") for name in PER_CLASS)]
    reasons = [
        t("app.undefined_for", measure=header, name=line.label, reason=t(f"measures.{m}.undefined"))
        for line in lines
        for m, header, value in zip(PER_CLASS, headers[1:], line.values, strict=True)
        if math.isnan(value)
    ]
    return table(t("app.each_class"), headers, lines, t), note(" ".join(reasons), is_spoiler=True)
