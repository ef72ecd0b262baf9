"""A report's sentences and tables, which the terminal, a notebook and the page lay out."""

import codecs
import math
from collections.abc import Iterator, Sequence

import numpy as np

from confusion_lab.predictions.notices import quoted
from confusion_lab.report.analysis.leaderboard import Leaderboard, scored_pair
from confusion_lab.report.analysis.measures import OF_SCORES, SHOWN, TAUGHT
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.wording.blocks import (
    Blocks,
    Grid,
    class_names,
    flag_notes,
    headings,
    interval_text,
    label,
    model_names,
    rule_text,
    threshold_text,
    with_interval,
)
from confusion_lab.text import Text, count, shown

LARGEST_MATRIX = 12
# A blind guesser gets these perfect by always giving one answer, so their baselines say nothing.
WITHOUT_BASELINE = ("recall", "specificity")


def description(report: Report, t: Text, *, beside_warnings: bool = False) -> Iterator[str]:
    """Which rows and columns were used, and how. It does not repeat the warnings beside it."""
    choices, columns = report.reading.choices, report.columns
    rows = choices.rows
    source = f"report.read.rows_{rows}" if rows else "report.read.truth"
    yield t(source, cases=report.rows, size=len(report.per_class), column=choices.truth)
    warnings = report.reading.warnings if beside_warnings else ()
    yield from _particulars(report, {notice.key.rpartition(".")[2] for notice in warnings}, t)
    if choices.weight:
        yield t("report.read.effective", cases=round(report.effective_rows))
    if report.positive is not None:
        yield t("report.read.positive", name=report.positive)
    if columns.scores:
        yield t("report.read.scores", columns=quoted(column.name for column in columns.scores))
    if report.label_source and not rows:
        values = {"column": columns.prediction, "threshold": threshold_text(report.threshold)}
        yield t(f"report.read.{report.label_source}", power=report.power, **values)


def _particulars(report: Report, warned: set[str], t: Text) -> Iterator[str]:
    """What was done to this file that a plain one does not need, unless a warning has said it."""
    choices = report.reading.choices
    where = choices.where or ()
    if "split" in warned:
        where = where[:-1]  # The guessed condition is the last.
    if where:
        yield t("report.read.where", given=quoted(where))
    if choices.model_columns and "models_in_rows" not in warned:
        yield t("report.read.model_columns", given=quoted(choices.model_columns))
    pairs = (pair.partition("=") for pair in choices.same or ())
    matched = [f"{said} → {true}" for said, _, true in pairs if said != true]
    if matched and "recoded" not in warned:
        yield t("report.read.same", given=quoted(matched))
    if choices.weight and "weighted" not in warned:
        yield t("report.read.weight", column=choices.weight)
    if (encoding := encoding_of(report)) and "encoding" not in warned:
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
    has_thresholds &= any(entry.report.rule != (None, None) for entry in found.entries)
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
    names = class_names(report, t)
    rows = [[name, *row] for name, row in zip(names, written_counts(report), strict=True)]
    yield Grid([t("report.column.corner"), *names], rows)
    yield from magnification_note(report, t)


def magnification(report: Report) -> int:
    """Weights that add up to 1 would all show as 0, so they are shown times a power of ten."""
    return int(10 ** max(0, math.floor(math.log10(report.rows / report.tallies.total))))


def magnification_note(report: Report, t: Text) -> Iterator[str]:
    if (times := magnification(report)) > 1:
        yield t("report.note.magnified", times=times)


def written_counts(report: Report, places: Sequence[int] | None = None) -> list[list[str]]:
    """The matrix, or its part among some classes. A detector's true negatives were not counted."""
    assert report.matrix is not None
    places = places or range(len(report.classes))
    counts = report.matrix.counts[np.ix_(places, places)].tolist()
    times = magnification(report)
    rows = [[count(cell * times) for cell in row] for row in counts]
    if not report.has_true_negatives and report.classes[places[-1]] == report.reading.no_class:
        rows[-1][-1] = "–"
    return rows


def confusions(report: Report, t: Text) -> Blocks:
    names, times = class_names(report, t), magnification(report)
    rows = [[names[y], names[p], count(cases * times)] for y, p, cases in report.confusions]
    yield t("report.note.confusions" if rows else "report.note.no_confusions")
    if rows:
        yield Grid(headings(t, "actual", "predicted", "cases"), rows)
        yield from magnification_note(report, t)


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
    listed = report.listed_classes
    names = dict(zip(report.classes, class_names(report, t), strict=True))
    if len(listed) < len(report.per_class):
        yield t("report.note.weakest", shown=len(listed), size=len(report.per_class))
    found = {row.name: report.class_intervals(row) for row in listed if intervals}
    rows = [
        [
            names[row.name],
            row.size,
            *(
                with_interval(value, found[row.name].get(name), t) if intervals else value
                for name, value in row.measures.items()
            ),
        ]
        for row in listed
    ]
    titles = [t(f"measures.{name}.name") for name in report.per_class[0].measures]
    yield Grid([*headings(t, "class", "cases"), *titles], rows)
    if intervals and titles:
        yield t("report.note.brackets")
        yield from flag_notes((one for each in found.values() for one in each.values()), t)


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
