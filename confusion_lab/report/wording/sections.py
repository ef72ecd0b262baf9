"""A report's sentences and tables, which the terminal, a notebook and the page lay out."""

import codecs
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from confusion_lab.predictions.notices import quoted, shortened_apart
from confusion_lab.report.analysis.estimates import Estimate
from confusion_lab.report.analysis.leaderboard import Leaderboard, scored_pair
from confusion_lab.report.analysis.results import OF_POSITIVE, OF_SCORES, SHOWN, TAUGHT, Report
from confusion_lab.text import Text, count, shown

LONGEST_NAME = 30
LARGEST_MATRIX = 12
# A blind guesser gets these perfect by always giving one answer, so their baselines say nothing.
WITHOUT_BASELINE = ("recall", "specificity")
OF_EVERY_MODEL = ("leaderboard", "models")
MARKS = {None: "", "few_cases": " *"}


class Grid(NamedTuple):
    """Each row starts with its label. Where `measures` is given, it names each row's measure."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Any]]
    measures: Sequence[str] = ()


Blocks = Iterator[str | Grid]


def description(report: Report, t: Text) -> Iterator[str]:
    """Which rows and columns were used, and how."""
    choices, columns = report.reading.choices, report.columns
    rows = choices.rows
    source = f"report.read.rows_{rows}" if rows else "report.read.truth"
    yield t(source, cases=report.rows, size=len(report.per_class), column=choices.truth)
    yield from _particulars(report, t)
    if report.positive is not None:
        yield t("report.read.positive", name=report.positive)
    if columns.scores:
        yield t("report.read.scores", columns=quoted(column.name for column in columns.scores))
    if report.label_source and not rows:
        values = {"column": columns.prediction, "threshold": threshold_text(report.threshold)}
        yield t(f"report.read.{report.label_source}", **values)


def _particulars(report: Report, t: Text) -> Iterator[str]:
    """What was done to this file that a plain one does not need."""
    choices = report.reading.choices
    if choices.where:
        yield t("report.read.where", given=quoted(choices.where))
    if choices.model_columns:
        yield t("report.read.model_columns", given=quoted(choices.model_columns))
    pairs = (pair.partition("=") for pair in choices.same or ())
    if matched := [f"{said} → {true}" for said, _, true in pairs if said != true]:
        yield t("report.read.same", given=quoted(matched))
    if choices.weight:
        yield t("report.read.weight", column=choices.weight, cases=round(report.effective_rows))
    if encoding := encoding_of(report):
        yield t("report.read.encoding", name=encoding_name(encoding))


def encoding_of(report: Report) -> str | None:
    """The encoding of a text that is not Unicode, and so may have been misread."""
    name = codecs.lookup(report.reading.origin.encoding).name
    return None if name.startswith(("utf", "ascii")) else name


def encoding_name(codec: str) -> str:
    return codec.upper().replace("_", "-")


def headline(report: Report, t: Text) -> str:
    """The measures that the course teaches, in one line."""
    taught = (name for name in TAUGHT if name in report.measures)
    return " · ".join(f"{label(report, n, t)} {t.write(report.measures[n])}" for n in taught)


def board(report: Report, found: Leaderboard, t: Text) -> Blocks:
    names, has_thresholds = model_names(report), found.by not in OF_SCORES
    has_thresholds &= any(entry.report.threshold is not None for entry in found.entries)
    titles = [*headings(t, "model"), label(report, found.by, t), *headings(t, "standing", "behind")]
    rows = [
        [
            names[entry.report.place],
            entry.value if found.by in entry.report.measures else "–",
            t(f"report.standing.{entry.standing}"),
            "" if math.isnan(entry.gap) else with_interval(entry.gap, entry.behind, t),
        ]
        for entry in found.entries
    ]
    if has_thresholds:
        titles += headings(t, "threshold")
        for row, entry in zip(rows, found.entries, strict=True):
            row.append(rule_text(entry.report, t))
    yield Grid(titles, rows)
    best = found.entries[0].value
    if any(abs(shown(best) - shown(e.value) - shown(e.gap)) > 1e-9 for e in found.entries):
        yield t("report.note.rounded")
    yield from flag_notes((entry.behind for entry in found.entries if entry.behind), t)


def side_by_side(report: Report, t: Text) -> Blocks:
    """Every model on the measures that the course teaches."""
    if not report.others:
        return
    models, names = report.every_model, model_names(report)
    taught = [n for n in TAUGHT if any(n in model.measures for model in models)]
    rows = [[names[m.place], *(m.measures.get(n, "–") for n in taught)] for m in models]
    yield Grid([*headings(t, "model"), *(label(report, name, t) for name in taught)], rows)
    if (pair := scored_pair(report)) and not math.isnan(p_value := pair[0].p_value):
        yield t("report.note.delong", p="p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}")


def matrix(report: Report, t: Text) -> Blocks:
    if report.matrix is None:
        return
    if len(report.classes) > LARGEST_MATRIX:
        yield from confusions(report, t)
        return
    names = class_names(report)
    rows = [[name, *row] for name, row in zip(names, written_counts(report), strict=True)]
    yield Grid([t("report.column.corner"), *names], rows)


def written_counts(report: Report, places: Sequence[int] | None = None) -> list[list[str]]:
    """The matrix, or its part among some classes. A detector's true negatives were not counted."""
    assert report.matrix is not None
    places = places or range(len(report.classes))
    rows = [[count(cell) for cell in report.matrix.counts[row, places].tolist()] for row in places]
    if not report.has_true_negatives and report.classes[places[-1]] == report.reading.no_class:
        rows[-1][-1] = "–"
    return rows


def confusions(report: Report, t: Text) -> Blocks:
    names = class_names(report)
    rows = [[names[y], names[p], count(cases)] for y, p, cases in report.confusions]
    yield t("report.note.confusions" if rows else "report.note.no_confusions")
    if rows:
        yield Grid(headings(t, "actual", "predicted", "cases"), rows)


def measures(report: Report, t: Text) -> Blocks:
    values, intervals, blind = report.measures, report.intervals, baselines(report)
    names = [name for name in SHOWN if name in values]
    if len(report.classes) > 2 and "micro_f1" in values:
        names.insert(names.index("weighted_f1"), "micro_f1")
    rows = [
        [label(report, n, t), values[n], interval_text(intervals.get(n), t), blind.get(n, "")]
        for n in names
    ]
    yield Grid(headings(t, "measure", "value", "interval", "baseline"), rows, names)
    for name in names:
        if math.isnan(values[name]):
            reason = t(f"measures.{name}.undefined")
            yield t("report.note.undefined", name=t(f"measures.{name}.name"), reason=reason)
    yield from flag_notes(intervals.values(), t)


def per_class(report: Report, t: Text, *, intervals: bool = False) -> Blocks:
    listed, names = (
        report.listed_classes,
        dict(zip(report.classes, class_names(report), strict=True)),
    )
    if len(listed) < len(report.per_class):
        yield t("report.note.weakest", shown=len(listed), size=len(report.per_class))
    rows = [
        [
            names[row.name],
            row.size,
            *(
                with_interval(value, row.intervals.get(name), t) if intervals else value
                for name, value in row.measures.items()
            ),
        ]
        for row in listed
    ]
    titles = [t(f"measures.{name}.name") for name in report.per_class[0].measures]
    yield Grid([*headings(t, "class", "cases"), *titles], rows)
    if intervals and titles:
        yield t("report.note.brackets")
        yield from flag_notes((found for row in listed for found in row.intervals.values()), t)


def thresholds(report: Report, t: Text) -> Blocks:
    if (scores := report.scores) is None or not scores.best_thresholds:
        return
    rows = [
        [t(f"measures.{name}.name"), threshold_text(scores.shortest(best)), report.held_out[name]]
        for name, best in scores.best_thresholds.items()
    ]
    yield Grid(headings(t, "measure", "threshold", "held_out"), rows)
    yield t("report.note.held_out")


def baselines(report: Report) -> dict[str, float]:
    return {name: value for name, value in report.baselines.items() if name not in WITHOUT_BASELINE}


def section_title(report: Report, section: str, t: Text) -> str:
    if section == "verdict" and report.others:
        return t("report.heading.verdict_on", model=model_names(report)[report.place])
    title = t(f"report.heading.{section}")
    return title if section in OF_EVERY_MODEL else title_of(report, title)


def title_of(report: Report, title: str) -> str:
    """Among several models, a title says which one it is about."""
    return f"{title} · {model_names(report)[report.place]}" if report.others else title


def class_names(report: Report, longest: int = LONGEST_NAME) -> list[str]:
    topic = "class names", longest
    return report.tallies.latest(topic, None, lambda: shortened_apart(report.classes, longest))


def model_names(report: Report) -> list[str]:
    return shortened_apart((model.name for model in report.tallies.models), LONGEST_NAME)


def label(report: Report, measure: str, t: Text, positive: str | None = None) -> str:
    """Among many classes, it says whether a measure is one class's or a mean over them."""
    name, positive = t(f"measures.{measure}.name"), positive or report.positive
    if len(report.classes) > 2 and measure in OF_SCORES:
        return t("report.among_many.mean", measure=name)
    if len(report.classes) > 2 and measure in OF_POSITIVE and positive is not None:
        short = class_names(report, 14)[report.classes.index(positive)]
        return t("report.among_many.of_class", measure=name, name=short)
    return name


def rule_text(report: Report, t: Text) -> str:
    """The threshold behind a model's labels, or that they are its own, or that it has none."""
    if report.threshold is not None:
        return threshold_text(report.threshold)
    return t("report.column.own_labels") if report.matrix else "–"


def threshold_text(threshold: float | None) -> str:
    """In full, since a rounded threshold can fall on the other side of a score."""
    return "∞" if threshold == math.inf else str(threshold).removesuffix(".0")


def interval_text(found: Estimate | None, t: Text) -> str:
    if found is None:
        return ""
    low, high = t.write(found.low), t.write(found.high)
    # Beside a minus sign, a dash would read as arithmetic.
    span = t("report.column.span", low=low, high=high) if found.low < 0 else f"{low} – {high}"
    return span + MARKS[found.flag]


def with_interval(value: float, found: Estimate | None, t: Text) -> str:
    return t.write(value) + (f" ({interval_text(found, t)})" if found else "")


def flag_notes(estimates: Iterable[Estimate], t: Text) -> Iterator[str]:
    for flag in sorted({found.flag for found in estimates if found.flag}):
        yield f"{MARKS[flag].strip()} {t(f'report.flag.{flag}')}"


def headings(t: Text, *names: str) -> list[str]:
    return [t(f"report.column.{name}") for name in names]
