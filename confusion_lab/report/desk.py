"""One visitor's file and its report, with the slow steps redone only when their inputs change."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from confusion_lab.predictions import Choices, Guess, InputError, Table, guess_choices, read_table
from confusion_lab.predictions.choices import Progress
from confusion_lab.report import build_report
from confusion_lab.report.view import ReportView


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
        """Choices carry over to a file with the same columns. An unreadable one changes nothing."""
        table, problem = _read(source, None, progress)
        if problem and problem.choice != "sheet":
            self.refused = name, problem
            return
        wanted = self._carried_to(table)
        self.clear()
        self.name, self.source, self.table, self.problem = name, source, table, problem
        self.wanted = wanted
        self._judge(progress)
        if self.problem and self.problem.choice == "positive" and wanted.positive:
            self.choose("positive", None, progress)

    def choose(self, choice: str, value: Any, progress: Progress) -> None:
        self.wanted, self.refused = replace(self.wanted, **{choice: value}), None
        if choice == "sheet" and self.source is not None:
            table, self.problem = _read(self.source, value, progress)
            self.wanted, self.table = replace(self._carried_to(table), sheet=value), table
        elif choice == "truth":
            self.wanted = replace(self.wanted, positive=None)
        self._judge(progress)

    def _carried_to(self, table: Table | None) -> Choices:
        fits = table and self.table and table.names == self.table.names
        return replace(self.wanted, sheet=None) if fits else Choices()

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
