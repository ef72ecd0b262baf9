"""Cases become numbers, a verdict, a view and exports."""

from pathlib import Path
from typing import BinaryIO

import pyarrow as pa

from confusion_lab.predictions import Choices, cases_of, read_table
from confusion_lab.predictions.choices import Progress, quietly
from confusion_lab.report.analysis.building import build_report
from confusion_lab.report.analysis.results import Report

__all__ = ["Report", "analyse", "build_report"]


def analyse(
    source: bytes | Path | BinaryIO, wanted: Choices, progress: Progress = quietly
) -> Report:
    """The report on a file, or `InputError`."""
    table = read_table(source, wanted, progress)
    progress("checking")
    cases = cases_of(table, wanted)
    del table  # a big file's text makes room for the sorting
    pa.default_memory_pool().release_unused()
    return build_report(cases, progress)
