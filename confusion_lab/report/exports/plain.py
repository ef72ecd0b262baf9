"""A report as text for a terminal."""

import math
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from confusion_lab.predictions.notices import quoted, shortened
from confusion_lab.report.estimates import Estimate
from confusion_lab.report.results import OF_POSITIVE, OF_SCORES, REPEATS, Report
from confusion_lab.report.verdict import findings
from confusion_lab.text import Text

WIDTH = 96
LONGEST_NAME = 32
LARGEST_MATRIX = 12
MARKS = {None: "", "few_cases": " *", "zero_width": " !"}
DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def text_report(report: Report, text: Text) -> str:
    sections = {
        "verdict": [line for found in findings(report) for line in _wrap(found.render(text), "- ")],
        "read": [line for sentence in description(report, text) for line in _wrap(sentence)],
        "matrix": list(_matrix(report, text)),
        "measures": list(_measures(report, text)),
        "per_class": list(_per_class(report, text)),
        "models": list(_models(report, text)),
        "thresholds": list(_thresholds(report, text)),
    }
    return "\n\n".join(
        "\n".join([text(f"report.heading.{name}"), *(f"  {printable(line)}" for line in lines)])
        for name, lines in sections.items()
        if lines
    )


def description(report: Report, text: Text) -> Iterator[str]:
    """Sentences that say which columns were used, and how."""
    choices = report.reading.choices
    yield text(
        "report.read.truth", cases=report.rows, size=len(report.classes), column=choices.truth
    )
    if report.positive is not None:
        yield text("report.read.positive", name=report.positive)
    if choices.scores:
        yield text("report.read.scores", columns=quoted(choices.scores))
    if report.model and report.comparison:
        yield text("report.read.first_model", column=report.model.name)
    if report.label_source:
        threshold = threshold_text(report.threshold)
        yield text(
            f"report.read.{report.label_source}", column=choices.prediction, threshold=threshold
        )


def printable(line: str) -> str:
    """A file's text without the characters that would steer a terminal."""
    return "".join(
        "\ufffd"
        if unicodedata.category(sign) in ("Cc", "Cs") or sign in DIRECTION_CONTROLS
        else sign
        for sign in line
    )


def _matrix(report: Report, text: Text) -> Iterator[str]:
    if report.matrix is None:
        return
    names, counts = report.classes, report.matrix.counts
    if len(names) <= LARGEST_MATRIX:
        rows = [
            [name, *map(text.write, row)] for name, row in zip(names, counts.tolist(), strict=True)
        ]
        yield from _table([text("report.column.corner"), *names], rows)
        return
    rows = [[names[y], names[p], text.write(cases)] for y, p, cases in report.confusions]
    yield text("report.note.confusions" if rows else "report.note.no_confusions")
    if rows:
        yield from _table(headings(text, "actual", "predicted", "cases"), rows)


def _measures(report: Report, text: Text) -> Iterator[str]:
    shown = {name: value for name, value in report.measures.items() if name not in REPEATS}
    rows = [
        [
            measure_label(report, name, report.positive, text),
            text.write(value),
            interval_text(report.intervals.get(name), text),
            text.write(report.baselines[name]),
        ]
        for name, value in shown.items()
    ]
    yield from _table(headings(text, "measure", "value", "interval", "baseline"), rows)
    for name, value in shown.items():
        if math.isnan(value):
            reason = text(f"measures.{name}.undefined")
            yield text("report.note.undefined", name=text(f"measures.{name}.name"), reason=reason)
    for flag in sorted({found.flag for found in report.intervals.values() if found.flag}):
        yield f"{MARKS[flag].strip()} {text(f'report.flag.{flag}')}"


def _per_class(report: Report, text: Text) -> Iterator[str]:
    classes, names = report.listed_classes, list(report.per_class[0].measures)
    if len(classes) < len(report.classes):
        yield text("report.note.weakest", shown=len(classes), size=len(report.classes))
    rows = [[row.name, *map(text.write, (row.size, *row.measures.values()))] for row in classes]
    measures = [text(f"measures.{name}.name") for name in names]
    yield from _table([*headings(text, "class", "cases"), *measures], rows)


def _models(report: Report, text: Text) -> Iterator[str]:
    sides = report.side_by_side
    if not sides:
        return
    names = report.compared_measures
    rows = [
        [text(f"measures.{n}.name"), *(text.write(s.measures[n]) for s in sides)] for n in names
    ]
    if "accuracy" in names:
        rows.insert(
            0, [text("report.column.threshold"), *(threshold_text(s.threshold) for s in sides)]
        )
    yield from _table([*headings(text, "measure"), *(m.name for m in report.tallies.models)], rows)


def _thresholds(report: Report, text: Text) -> Iterator[str]:
    rows = [
        [text(f"measures.{name}.name"), threshold_text(threshold), text.write(value)]
        for name, (threshold, value) in report.best_thresholds.items()
    ]
    if rows:
        yield from _table(headings(text, "measure", "threshold", "value"), rows)
        yield from _wrap(text("report.note.tuned"))


def measure_label(report: Report, measure: str, positive: str | None, text: Text) -> str:
    """Among many classes, it says whether a measure is one class's or a mean over them."""
    label = text(f"measures.{measure}.name")
    if len(report.classes) > 2 and measure in OF_SCORES:
        return text("report.among_many.mean", measure=label)
    if len(report.classes) > 2 and measure in OF_POSITIVE and positive is not None:
        return text("report.among_many.of_class", measure=label, name=shortened(positive, 14))
    return label


def threshold_text(threshold: float | None) -> str:
    """In full, since a rounded threshold can fall on the other side of a score."""
    return "∞" if threshold == math.inf else str(threshold).removesuffix(".0")


def interval_text(found: Estimate | None, text: Text) -> str:
    return (
        f"{text.write(found.low)} – {text.write(found.high)}{MARKS[found.flag]:2}" if found else ""
    )


def headings(text: Text, *names: str) -> list[str]:
    return [text(f"report.column.{name}") for name in names]


def _table(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [[shortened(cell, LONGEST_NAME) for cell in row] for row in (titles, *rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        yield "  ".join([row[0] + gaps[0], *rest]).rstrip()


def _width(cell: str) -> int:
    """Hangul takes two columns of a terminal."""
    return sum(1 + (unicodedata.east_asian_width(sign) in "WF") for sign in cell)


def _wrap(sentence: str, bullet: str = "") -> list[str]:
    width = WIDTH * len(sentence) // _width(sentence)
    return textwrap.wrap(
        sentence,
        width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
    )
