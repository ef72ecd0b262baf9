"""One visitor's file and its report, with the slow steps redone only when their inputs change."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from confusion_lab.predictions import (
    Choices,
    Guess,
    InputError,
    Table,
    build_report,
    guess_choices,
    read_table,
)
from confusion_lab.predictions.choices import Progress
from confusion_lab.predictions.view import ReportView


class Desk:
    """`problem` says why there is no `view`. `refused` is a later file that could not be read."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.name, self.wanted = "", Choices()
        self.source: bytes | Path | None = None
        self.table: Table | None = None
        self.guess: Guess | None = None
        self.view: ReportView | None = None
        self.problem: InputError | None = None
        self.refused: tuple[str, InputError] | None = None

    def open(self, name: str, source: bytes | Path, progress: Progress) -> None:
        """Earlier choices carry over where they fit. A file that cannot be read changes nothing."""
        table, problem = _read(source, None, progress)
        if problem and problem.choice != "sheet":
            self.refused = name, problem
            return
        wanted = _fitting(self.wanted, table)
        self.clear()
        self.name, self.source, self.table, self.problem = name, source, table, problem
        self.wanted = wanted
        self._judge(progress)
        if self.problem and self.problem.choice == "positive" and wanted.positive:
            self.choose("positive", None, progress)

    def choose(self, choice: str, value: Any, progress: Progress) -> None:
        self.wanted, self.refused = replace(self.wanted, **{choice: value}), None
        if choice == "sheet" and self.source is not None:
            self.table, self.problem = _read(self.source, value, progress)
            self.wanted = replace(_fitting(self.wanted, self.table), sheet=value)
        elif choice == "truth":
            self.wanted = replace(self.wanted, positive=None)
        self._judge(progress)

    def _judge(self, progress: Progress) -> None:
        self.guess = self.view = None
        if self.table is None:
            return
        guess = guess_choices(self.table, self.wanted, progress)
        self.guess, self.problem = replace(guess, cases=None), guess.problem
        if guess.cases is not None:
            self.view = ReportView(build_report(guess.cases, progress))


def _read(
    source: bytes | Path, sheet: str | None, progress: Progress
) -> tuple[Table | None, InputError | None]:
    try:
        return read_table(source, sheet=sheet, progress=progress), None
    except InputError as problem:
        problem.__context__ = None  # tracebacks would keep the file in memory
        return None, problem.with_traceback(None)


def _fitting(wanted: Choices, table: Table | None) -> Choices:
    """The choices, if they name only columns that this table has."""
    columns = [wanted.truth, wanted.prediction, wanted.count, *(wanted.scores or ())]
    fits = table is None or all(name in table.columns for name in columns if name)
    return replace(wanted, sheet=None) if fits else Choices()
