"""Measures as bars and tables."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from confusion_lab.figures.markup import Html, group, joined, note, stencil, width
from confusion_lab.figures.measures import FROM_MINUS_ONE
from confusion_lab.figures.prose import glossary
from confusion_lab.text import Text
from metrics import Baselines

PER_CLASS = ("precision", "recall", "f1")


class Bar(NamedTuple):
    """The tick at `baseline` is a blind guesser's, unless `tick` says whose it is."""

    name: str
    label: str
    value: float
    baseline: float = math.nan
    large: bool = False
    tick: str = ""
    written: str = ""  # What to show for a value that has been scaled to fit the bar.


class Line(NamedTuple):
    """A table's row. `names` says which values are measures of the current model, if any are."""

    label: str
    values: Sequence[Any]
    mark: str = ""
    names: tuple[str, ...] = ()


def bars(shown: Iterable[Bar], t: Text, are_terms: bool = True) -> Html:
    """Each bar carries its value, and either its blind baseline or why it is undefined."""
    return group("bars", *[_bar(bar, t, are_terms) for bar in shown])


def _bar(bar: Bar, t: Text, is_term: bool) -> Html:
    name, label, value, baseline, large, tick, written = bar
    zero, unit = (0.5, 0.5) if name in FROM_MINUS_ONE else (0, 1)
    is_defined, has_tick = not math.isnan(value), not math.isnan(baseline)
    if not is_defined:
        remark = t("app.because", reason=t(f"measures.{name}.undefined"))
    else:
        remark = tick or (t("app.blind", value=baseline) if has_tick else "")
    blanks = {
        "label": label,
        "value": written or t.write(value),
        "start": width(zero + unit * value if value < 0 else zero),
        "length": width(unit * abs(value)),
        "tick": width(zero + unit * baseline),
        "remark": remark,
    }
    term = name if is_term and name in glossary(t) else ""
    return stencil("scores", "bar", name, term, large, is_defined, has_tick, not tick).fill(blanks)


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
    titles = {"label": label} | {str(at): header for at, header in enumerate(headers)}
    rows = [stencil("scores", "head", bool(headers[0]), len(headers)).fill(titles)]
    for line in lines:
        kinds = tuple(map(_kind, line.values))
        row = stencil("scores", "line", line.mark, line.names or ("",) * len(kinds), kinds)
        cells = {str(at): t.write(value) for at, value in enumerate(line.values)}
        rows.append(row.fill(cells | {"label": line.label}))
    return joined(rows, after="</table></div>")


def _kind(value: object) -> str:
    """A count stays in view while the class guesses the scores."""
    return "" if type(value) is int else "answer" if value == value else "answer undefined"


def class_table(lines: Sequence[Line], t: Text) -> tuple[Html, Html]:
    """Each class's precision, recall and F1, and under the table why any of them is undefined."""
    headers = [t("app.class"), *(t(f"measures.{name}.name") for name in PER_CLASS)]
    reasons = [
        t("app.undefined_for", measure=header, name=line.label, reason=t(f"measures.{m}.undefined"))
        for line in lines
        for m, header, value in zip(PER_CLASS, headers[1:], line.values, strict=True)
        if math.isnan(value)
    ]
    return table(t("app.each_class"), headers, lines, t), note(" ".join(reasons), "note answer")
