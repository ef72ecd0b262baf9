"""One visitor's file, and what comes of it under their choices."""

import codecs
import operator
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from confusion_lab.live.markup import Html
from confusion_lab.predictions import (
    Choices,
    InputError,
    Offer,
    Question,
    build,
    guess,
    read_table,
)
from confusion_lab.report.analysis.building import build_report
from confusion_lab.report.analysis.results import Report
from confusion_lab.text import Text

Runner = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Judgement:
    """As much as could be settled, and then the `report` or the `problem` that stops it.

    Only a text file has an `encoding`, empty if unknown. `drawn` keeps the boxes by language.
    `alternatives` are the other ways to settle a choice that no list of columns can offer.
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
    alternatives: dict[str, tuple[Offer, ...]] = field(default_factory=dict)
    drawn: dict[Text, Html] = field(default_factory=dict, init=False)


def judge(content: bytes | Path, wanted: Choices) -> Judgement:
    try:
        table = read_table(content, wanted)
    except InputError as problem:
        sheets = problem.options if problem.choice == "sheet" else ()
        encoding = wanted.encoding or ("" if problem.choice == "encoding" else None)
        return Judgement(wanted, sheets, problem=problem, encoding=encoding)
    origin = table.origin
    found = Judgement(
        replace(wanted, sheet=origin.sheet),
        table.sheets,
        table.names,
        table.preview,
        encoding=codecs.lookup(origin.encoding).name if origin.format == "text" else None,
        is_matrix=origin.matrix is not None,
    )
    try:
        plan = guess(table, wanted)
        found = replace(found, choices=plan.choices, classes=plan.classes)
        if isinstance(plan, Question):
            return replace(found, problem=plan.problem)
        classes = tuple(name for name in plan.classes if name != plan.no_class)
        found = replace(found, classes=classes, alternatives=dict(plan.alternatives))
        return replace(found, report=build_report(build(table, plan)))
    except InputError as problem:
        # Without its traceback the problem no longer keeps the columns in memory.
        return replace(found, problem=problem.with_traceback(None))


class Source:
    """It keeps the judgement of the latest choices. `run` calls a function, perhaps elsewhere."""

    def __init__(self, name: str, content: bytes | Path, run: Runner = operator.call) -> None:
        self.name, self.content, self._run = name, content, run
        self._latest: tuple[Choices, Judgement] | None = None
        self._judging = threading.Lock()

    @classmethod
    def opened(cls, name: str, content: bytes, run: Runner = operator.call) -> Self:
        """Raises InputError for a file in which no choice could make a table appear."""
        source = cls(name, content, run)
        judgement = source.judgement(Choices())
        if judgement.problem and not (judgement.columns or judgement.problem.choice):
            raise judgement.problem
        return source

    def judgement(self, wanted: Choices) -> Judgement:
        with self._judging:
            if self._latest is None or self._latest[0] != wanted:
                try:
                    self._latest = wanted, self._run(judge, self.content, wanted)
                except MemoryError:
                    self._latest = wanted, Judgement(wanted, problem=InputError("out_of_memory"))
            return self._latest[1]
