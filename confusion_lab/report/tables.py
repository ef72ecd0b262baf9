"""A report's tables."""

import math
from dataclasses import replace

import numpy as np

from confusion_lab.figures.markup import Html, heading, note, render
from confusion_lab.figures.matrix import Classes, matrix_table
from confusion_lab.figures.scores import Line, table
from confusion_lab.predictions.notices import shortened
from confusion_lab.report.estimates import Estimate
from confusion_lab.report.production import production
from confusion_lab.report.results import Report
from confusion_lab.report.sections import (
    LARGEST_MATRIX,
    MARKS,
    headings,
    interval_text,
    label,
    threshold_text,
)
from confusion_lab.text import Text

LONGEST_NAME = 30


def matrix(report: Report, t: Text) -> list[Html]:
    """Two classes as in the lessons; a few as a shaded table; of many, the most confused."""
    if report.matrix is None:
        return []
    names = [shortened(name, LONGEST_NAME) for name in report.classes]
    if len(names) == 2:
        cells = report.matrix.one_vs_rest(report.classes[0])
        return [matrix_table(cells, Classes(names[0], names[1]), t)]
    blocks, counts = [heading(t("report.heading.matrix"))], report.matrix.counts
    errors = counts.sum(axis=0) + counts.sum(axis=1) - 2 * counts.diagonal()
    shown = sorted(np.argsort(-errors, kind="stable")[:LARGEST_MATRIX].tolist())
    rows = [
        [
            (cases, cases / max(report.tallies.sizes[row], 1))
            for cases in counts[row, shown].tolist()
        ]
        for row in shown
    ]
    blocks.append(render("report", "shaded", t, [names[at] for at in shown], rows))
    if len(names) > LARGEST_MATRIX:
        blocks.append(note(t("predictions.most_confused", shown=len(shown), size=len(names))))
        lines = [Line(names[y], [names[p], cases]) for y, p, cases in report.confusions]
        title = t("report.note.confusions" if lines else "report.note.no_confusions")
        columns = headings(t, "actual", "predicted", "cases")
        blocks += [heading(title), *([table(title, columns, lines, t)] if lines else [])]
    return blocks


def measures(report: Report, t: Text) -> list[Html]:
    shown = {name: value for name, value in report.measures.items() if name != "dice"}
    lines = [
        Line(
            label(report, name, t),
            [value, interval_text(report.intervals.get(name), t), report.baselines[name]],
            names=(name, "", ""),
        )
        for name, value in shown.items()
    ]
    reasons = [
        t(
            "report.note.undefined",
            name=t(f"measures.{name}.name"),
            reason=t(f"measures.{name}.undefined"),
        )
        for name, value in shown.items()
        if math.isnan(value)
    ]
    columns = headings(t, "measure", "value", "interval", "baseline")
    flags = _flag_notes([*report.intervals.values()], t)
    return [*_titled("measures", columns, lines, t), note(" ".join([*reasons, flags]).strip())]


def per_class(report: Report, t: Text) -> list[Html]:
    rows = report.listed_classes
    if not rows or not rows[0].measures:
        return []
    lines = [
        Line(
            shortened(row.name, LONGEST_NAME),
            [
                row.size,
                *(_with_interval(v, row.intervals.get(n), t) for n, v in row.measures.items()),
            ],
        )
        for row in rows
    ]
    columns = headings(t, "class", "cases") + [t(f"measures.{n}.name") for n in rows[0].measures]
    title, drawn = _titled("per_class", columns, lines, t)
    is_cut = len(rows) < len(report.classes)
    cut = t("report.note.weakest", shown=len(rows), size=len(report.classes)) if is_cut else ""
    flags = _flag_notes([found for row in rows for found in row.intervals.values()], t)
    return [title, note(cut), drawn, note(f"{t('predictions.brackets')} {flags}")]


def best_thresholds(report: Report, t: Text) -> list[Html]:
    lines = [
        Line(t(f"measures.{name}.name"), [threshold_text(threshold), value])
        for name, (threshold, value) in report.best_thresholds.items()
    ]
    if not lines:
        return []
    columns = headings(t, "measure", "threshold", "value")
    return [*_titled("thresholds", columns, lines, t), note(t("report.note.tuned"))]


def reweighted(report: Report, positive: str, share: float, t: Text) -> list[Html]:
    here, there = (production(replace(report, share=at), positive) for at in (None, share))
    assert here and there
    now, then = here.measures, there.measures
    names = ("accuracy", "precision", "recall", "npv", "f1", "macro_f1", "mcc")
    lines = [Line(label(report, name, t, positive), [now[name], then[name]]) for name in names]
    columns = [
        "",
        t("predictions.as_is", share=here.share),
        t("predictions.at_share", share=share),
    ]
    return [
        table(t("predictions.what_if"), columns, lines, t),
        note(t("predictions.assumes", name=shortened(positive))),
    ]


def _titled(name: str, columns: list[str], lines: list[Line], t: Text) -> list[Html]:
    title = t(f"report.heading.{name}")
    return [heading(title), table(title, columns, lines, t)]


def _with_interval(value: float, found: Estimate | None, t: Text) -> str:
    return t.write(value) + (f" ({interval_text(found, t).strip()})" if found else "")


def _flag_notes(estimates: list[Estimate], t: Text) -> str:
    flags = sorted({found.flag for found in estimates if found.flag})
    return " ".join(f"{MARKS[flag].strip()} {t(f'report.flag.{flag}')}" for flag in flags)
