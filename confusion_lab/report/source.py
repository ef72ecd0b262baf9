"""One visitor's file, and what comes of it under their choices."""

import codecs
import operator
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from confusion_lab.figures.markup import Html
from confusion_lab.predictions import Answer, Choices, InputError, guess_choices, read_table
from confusion_lab.report.building import build_report
from confusion_lab.report.results import Report
from confusion_lab.text import Text

Runner = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Outcome:
    """As much as could be settled, and then the `report` or the `problem` that stops it.

    Only a text file has an `encoding`, empty if unknown. `drawn` keeps the boxes by language.
    """

    choices: Choices = field(default_factory=Choices)
    sheets: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    preview: list[list[str]] = field(default_factory=list)
    classes: tuple[str, ...] = ()
    report: Report | None = None
    problem: InputError | None = None
    encoding: str | None = None
    is_matrix: bool = False
    alternatives: dict[str, tuple[Answer, ...]] = field(default_factory=dict)
    drawn: dict[Text, Html] = field(default_factory=dict, init=False)


def judge(content: bytes | Path, wanted: Choices) -> Outcome:
    try:
        table = read_table(content, wanted)
    except InputError as problem:
        sheets = problem.options if problem.choice == "sheet" else ()
        encoding = wanted.encoding or ("" if problem.choice == "encoding" else None)
        return Outcome(wanted, sheets, problem=problem, encoding=encoding)
    guess = guess_choices(table, wanted)
    found = Outcome(guess.choices, table.sheets, table.names, table.preview, guess.classes)
    found = replace(found, is_matrix=table.origin.format == "matrix")
    report = build_report(guess.cases) if guess.cases else None
    encoding = codecs.lookup(table.origin.encoding).name if table.origin.format == "text" else None
    return replace(found, report=report, problem=guess.problem, encoding=encoding)


class Source:
    """It keeps the outcome of the latest choices. `run` calls a function, perhaps elsewhere."""

    def __init__(self, name: str, content: bytes | Path, run: Runner = operator.call) -> None:
        self.name, self.content, self._run = name, content, run
        self._latest: tuple[Choices, Outcome] | None = None
        self._judging = threading.Lock()

    @classmethod
    def opened(cls, name: str, content: bytes, run: Runner = operator.call) -> Self:
        """Raises InputError for a file in which no choice could make a table appear."""
        source = cls(name, content, run)
        outcome = source.outcome(Choices())
        if outcome.problem and not (outcome.columns or outcome.problem.choice):
            raise outcome.problem
        return source

    def outcome(self, wanted: Choices) -> Outcome:
        with self._judging:
            if self._latest is None or self._latest[0] != wanted:
                try:
                    self._latest = wanted, self._run(judge, self.content, wanted)
                except MemoryError:
                    self._latest = wanted, Outcome(wanted, problem=InputError("out_of_memory"))
            return self._latest[1]
