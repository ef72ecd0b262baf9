"""A user's file -> columns -> report.

Step by step: `read_table`, `guess_choices`, `build_report`. All at once: `analyse`.
Nothing here is written to disk or kept between calls.
"""

from pathlib import Path

import pyarrow as pa

from confusion_lab.predictions.choices import NO_COLUMN, STAGES, Choices, Progress, quietly
from confusion_lab.predictions.exports.data import csv_report, json_report
from confusion_lab.predictions.exports.snippet import sklearn_lines
from confusion_lab.predictions.guessing.cases import Cases, Guess, guess_choices
from confusion_lab.predictions.notices import InputError, Notice
from confusion_lab.predictions.reading import read_table
from confusion_lab.predictions.report import Report, build_report
from confusion_lab.predictions.samples import SAMPLES, Sample
from confusion_lab.predictions.table import Table
from confusion_lab.predictions.verdict import Finding, findings

__all__ = [
    "NO_COLUMN",
    "SAMPLES",
    "STAGES",
    "Cases",
    "Choices",
    "Finding",
    "Guess",
    "InputError",
    "Notice",
    "Report",
    "Sample",
    "Table",
    "analyse",
    "build_report",
    "csv_report",
    "findings",
    "guess_choices",
    "json_report",
    "read_table",
    "sklearn_lines",
]


def analyse(source: bytes | Path, wanted: Choices, progress: Progress = quietly) -> Report:
    """The report on a file, or `InputError`."""
    table = read_table(source, sheet=wanted.sheet, progress=progress)
    cases = guess_choices(table, wanted, progress).settled()
    del table  # a big file's text makes room for the sorting
    pa.default_memory_pool().release_unused()
    return build_report(cases, progress)
