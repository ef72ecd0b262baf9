"""The predictions page: bring a file, correct the guesses, and read the report."""

import json
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from confusion_lab.figures.controls import Button, buttons
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import Html, group, heading, joined, note, render, stencil
from confusion_lab.lessons.lesson import Action, File, Lesson, pick
from confusion_lab.lessons.state import Refusal
from confusion_lab.predictions import SAMPLES, Choices
from confusion_lab.report.exports.data import csv_report, json_report
from confusion_lab.report.exports.snippet import sklearn_lines
from confusion_lab.report.html import html_report
from confusion_lab.report.results import Report
from confusion_lab.report.source import Outcome, Source
from confusion_lab.report.view import ReportView
from confusion_lab.report.view.boxes import WORDED, boxes, question
from confusion_lab.report.view.state import ReportState, json_of, jump, point, set_threshold
from confusion_lab.text import Text

_CHOICES = TypeAdapter(Choices)
_CHANGES = TypeAdapter(dict[str, Any])
KINDS = ("html", "json", "csv")
PASTED = "pasted.txt"  # The page's script uploads pasted cells under this name.
COLUMN_LISTS = ("predictions", "scores", "model_columns")
ANSWERS = ("answer", "where", "same")  # These controls send their changes as JSON.
BOXES = ("sheet", "encoding", "truth", "count", "weight", "positive", "score_of", *WORDED)
# A choice on the left makes those on the right meaningless, and they are guessed anew.
OUTDATES = {
    "truth": ("positive", "same", "score_of"),
    "predictions": ("same",),
    "scores": ("score_of",),
}


class PageState(ReportState):
    """`file` is the upload's name, and `choices` the guesses that were overruled, as JSON."""

    private = (*ReportState.model_fields, "file", "choices")
    sample: Literal["rare_positives", "two_models", "many_classes"] | None = None
    file: Annotated[str, Field(max_length=255)] = ""
    # The whole state must fit into a message.
    choices: Annotated[str, Field(max_length=3000), json_of(_CHOICES)] = ""

    @property
    def wanted(self) -> Choices:
        return _CHOICES.validate_json(self.choices or "{}")

    @property
    def source_name(self) -> str:
        return SAMPLES[self.sample].path.name if self.sample else self.file

    def choosing(self, changes: dict[str, Any]) -> "PageState":
        """Another sheet or encoding has its own columns, and other columns their own models."""
        is_new_table = not changes.keys().isdisjoint(("sheet", "encoding"))
        wanted = {} if is_new_table else json.loads(self.choices or "{}")
        for choice in changes:
            wanted |= dict.fromkeys(OUTDATES.get(choice, ()))
        has_same_models = not is_new_table and changes.keys().isdisjoint(COLUMN_LISTS)
        choices = json.dumps(wanted | changes, ensure_ascii=False)
        return self.but(choices=choices, model=self.model if has_same_models else None)


def predictions_page(upload: Source | None = None, home: str = "") -> Lesson[PageState]:
    """The page for one visitor's upload. `home` is the app's address, for exported links."""
    if upload is None and not home:
        return _without_a_visitor()
    return _Page(upload, home).lesson()


@cache
def _without_a_visitor() -> Lesson[PageState]:
    return _Page(None, "").lesson()


class _Page:
    def __init__(self, upload: Source | None, home: str) -> None:
        self.upload, self.home = upload, home

    def lesson(self) -> Lesson[PageState]:
        def on_report(move: Callable[[PageState, Report, str], PageState]) -> Action[PageState]:
            return lambda state, value: move(state, self.report(state), value)

        actions: dict[str, Action[PageState]] = {
            "file": lambda _, name: PageState(file=name[:255] or "?"),
            "sample": lambda _, name: PageState().but(sample=name or None),
            "threshold": on_report(set_threshold),
            "best": on_report(jump),
            "point": on_report(point),
            "percent": lambda state, value: state.but(percent=value or None),
            "cost": lambda state, value: state.but(cost=value or None),
        }
        actions |= {choice: partial(self.choose, choice) for choice in BOXES}
        actions |= {choice: partial(self.choose_columns, choice) for choice in COLUMN_LISTS}
        actions |= dict.fromkeys(ANSWERS, self.answer)
        files = {kind: partial(self.export, kind) for kind in KINDS}
        title = "predictions.more"
        return Lesson("predictions", PageState(), self.draw, actions, files=files, fold_title=title)

    def outcome(self, state: PageState) -> Outcome | None:
        if state.sample:
            return _sample(state.sample, state.wanted)
        return self.upload.outcome(state.wanted) if self.upload and state.file else None

    def report(self, state: PageState) -> Report:
        if (found := self.outcome(state)) is None or found.report is None:
            raise Refusal("predictions.dropped" if found is None else "predictions.no_report")
        return state.applied_to(found.report)

    def answer(self, state: PageState, changes: str) -> PageState:
        return self.replan(state, _CHANGES.validate_json(changes))

    def choose(self, choice: str, state: PageState, value: str) -> PageState:
        """An empty value leaves the choice to the guess, but of counts and weights it is none."""
        is_given = value or choice in ("count", "weight")
        return self.replan(state, {choice: value if is_given else None})

    def replan(self, state: PageState, changes: dict[str, Any]) -> PageState:
        """A threshold, a share and a cost are about the positive class, and go when it does."""
        chosen = state.choosing(changes)
        if self.positive(state) == self.positive(chosen):
            return chosen
        return chosen.but(thresholds="", percent=None, cost=None)

    def positive(self, state: PageState) -> str | None:
        found = self.outcome(state)
        return found.choices.positive if found else None

    def choose_columns(self, choice: str, state: PageState, value: str) -> PageState:
        """The value is `only:`, `add:` or `drop:`, and a column."""
        if not value or (found := self.outcome(state)) is None:
            return state
        how, _, column = value.partition(":")
        others = [name for name in getattr(found.choices, choice) or () if name != column]
        ways = {"only": [column] if column else [], "add": [*others, column], "drop": others}
        return self.replan(state, {choice: pick(ways, how)})

    def export(self, kind: str, state: PageState, t: Text) -> File:
        report = self.report(state)
        if kind == "csv":
            return File("report.csv", csv_report(report).encode("utf-8-sig"))
        if kind == "json":
            return File("report.json", json_report(report, t).encode())
        return File("report.html", html_report(report, t, self.home, state.source_name).encode())

    def draw(self, state: PageState, t: Text) -> Frame:
        found = self.outcome(state)
        origin = SAMPLES[state.sample].credit(t) if state.sample else t("predictions.privacy")
        footnote = Row("bare", [note(origin)])
        intake = Row("intake" if found else "intake first", [_intake(t)])
        if found is None:
            dropped = note(t("predictions.dropped") if state.file else "", "problem")
            return Frame([intake, Row("bare", [dropped, _formats(t)]), footnote])
        rows = [intake, Row("file", _file_card(state, found, t))]
        if found.report is None:
            return Frame([*rows, footnote], found.problem.notice.render(t) if found.problem else "")
        report = state.applied_to(found.report)
        frame = ReportView(report, t).frame()
        kinds = [Button("download", k, t("predictions.download", kind=k.upper())) for k in KINDS]
        rows += [*frame.rows, Row("bare", [buttons(t("predictions.title"), kinds)]), footnote]
        return Frame(rows, frame.summary, lambda: [*frame.more(), self.code(state, report, t)])

    def code(self, state: PageState, report: Report, t: Text) -> Row:
        """Pasted cells are in no file, so the lines hold their counts."""
        is_pasted = not state.sample and state.file == PASTED
        lines = sklearn_lines(report, None if is_pasted else state.source_name)
        return Row("", [stencil("intake", "code", t).fill({"lines": lines})])


@lru_cache(maxsize=32)
def _sample(name: str, wanted: Choices) -> Outcome:
    return Source(name, SAMPLES[name].path).outcome(wanted)


@cache
def _intake(t: Text) -> Html:
    samples = [Button("sample", name, each.title(t)) for name, each in SAMPLES.items()]
    return render("intake", "intake", t, samples)


@cache
def _formats(t: Text) -> Html:
    rows = [line.split(",") for line in t("predictions.formats.example").splitlines()]
    return render("intake", "formats", t, rows)


def _file_card(state: PageState, found: Outcome, t: Text) -> Card:
    sample = SAMPLES.get(state.sample or "")
    notices = found.report.reading.warnings if found.report else ()
    if t not in found.drawn:
        found.drawn[t] = joined([question(found, t), boxes(found, t)])
    return [
        group("named", heading(state.source_name), stencil("intake", "forget", t).fill({})),
        note(sample.about(t) if sample else ""),
        found.drawn[t],
        *(note(notice.render(t), "caution") for notice in notices),
    ]
