"""What every section is made of: grids, titles, names and intervals in writing."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from confusion_lab.predictions.notices import shortened_apart
from confusion_lab.predictions.plan import NO_ANSWER
from confusion_lab.report.analysis.estimates import Estimate
from confusion_lab.report.analysis.measures import OF_POSITIVE, OF_SCORES
from confusion_lab.report.analysis.results import Report
from confusion_lab.text import Text

LONGEST_NAME = 30
OF_EVERY_MODEL = ("leaderboard", "models")
MARKS = {None: "", "few_cases": " *"}


class Grid(NamedTuple):
    """Each row starts with its label. Where `measures` is given, it names each row's measure."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Any]]
    measures: Sequence[str] = ()


class Code(NamedTuple):
    """Lines of Python, which are shown as they are."""

    lines: str


Blocks = Iterator[str | Grid | Code]


def section_title(report: Report, section: str, t: Text) -> str:
    if section == "verdict" and report.others:
        return t("report.heading.verdict_on", model=model_names(report)[report.place])
    title = t(f"report.heading.{section}")
    return title if section in OF_EVERY_MODEL else title_of(report, title)


def title_of(report: Report, title: str) -> str:
    """Among several models, a title says which one it is about."""
    return f"{title} · {model_names(report)[report.place]}" if report.others else title


def class_names(report: Report, t: Text, longest: int = LONGEST_NAME) -> list[str]:
    """The one class that the report names itself is in the reader's language."""

    def work() -> list[str]:
        names = list(report.classes)
        if report.reading.no_class == NO_ANSWER:
            names[-1] = t("report.column.no_answer")
        return shortened_apart(names, longest)

    return report.tallies.latest(("class names", longest), t, work)


def model_names(report: Report) -> list[str]:
    return shortened_apart((model.name for model in report.tallies.models), LONGEST_NAME)


def label(report: Report, measure: str, t: Text, positive: str | None = None) -> str:
    """Among many classes, it says whether a measure is one class's or a mean over them."""
    name, positive = t(f"measures.{measure}.name"), positive or report.positive
    if len(report.classes) > 2 and measure in OF_SCORES:
        return t("report.among_many.mean", measure=name)
    if len(report.classes) > 2 and measure in OF_POSITIVE and positive is not None:
        short = class_names(report, t, 14)[report.classes.index(positive)]
        return t("report.among_many.of_class", measure=name, name=short)
    return name


def rule_text(report: Report, t: Text) -> str:
    """The threshold or τ behind a model's labels, or that they are its own, or that it has none."""
    if report.threshold is not None:
        return threshold_text(report.threshold)
    if report.power is not None:
        return f"τ = {report.power:g}"
    return t("report.column.own_labels") if report.matrix else "–"


def threshold_text(threshold: float | None) -> str:
    """In full, since a rounded threshold can fall on the other side of a score."""
    return "∞" if threshold == math.inf else str(threshold).removesuffix(".0")


def interval_text(found: Estimate | None, t: Text) -> str:
    return span_text(found.low, found.high, t) + MARKS[found.flag] if found else ""


def span_text(low: float, high: float, t: Text) -> str:
    """Beside a minus sign, a dash would read as arithmetic."""
    if low < 0:
        return t("report.column.span", low=low, high=high)
    return f"{t.write(low)} – {t.write(high)}"


def with_interval(value: float, found: Estimate | None, t: Text) -> str:
    return t.write(value) + (f" ({interval_text(found, t)})" if found else "")


def flag_notes(estimates: Iterable[Estimate], t: Text) -> Iterator[str]:
    for flag in sorted({found.flag for found in estimates if found.flag}):
        yield f"{MARKS[flag].strip()} {t(f'report.flag.{flag}')}"


def headings(t: Text, *names: str) -> list[str]:
    return [t(f"report.column.{name}") for name in names]
