"""The predictions page: bring a file, correct the guesses, and read the report."""

import json
from functools import cache, lru_cache, partial
from typing import Any, Literal

from pydantic import TypeAdapter, field_validator

from confusion_lab.figures.controls import Button, buttons, dropdown
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import fold, group, heading, note, render
from confusion_lab.figures.scores import Line, table
from confusion_lab.lessons.lesson import Action, File, Lesson
from confusion_lab.lessons.state import Refusal
from confusion_lab.predictions import NO_COLUMN, SAMPLES, Choices
from confusion_lab.report.exports.data import csv_report, json_report
from confusion_lab.report.html import html_report
from confusion_lab.report.source import Outcome, Source
from confusion_lab.report.view import ReportState, ReportView
from confusion_lab.text import Text

_CHOICES = TypeAdapter(Choices)
KINDS = ("html", "json", "csv")


class PageState(ReportState):
    """`file` is the upload's name, and `choices` the guesses that were overruled, as JSON."""

    private = ("threshold", "percent", "focus", "file", "choices")
    sample: Literal["rare_positives", "two_models", "many_classes"] | None = None
    file: str = ""
    choices: str = ""

    @field_validator("choices")
    @classmethod
    def _are_choices(cls, choices: str) -> str:
        _CHOICES.validate_json(choices or "{}")
        return choices

    @property
    def wanted(self) -> Choices:
        return _CHOICES.validate_json(self.choices or "{}")


def predictions_page(upload: Source | None = None, home: str = "") -> Lesson[PageState]:
    """The page for one visitor's upload. `home` is the app's address, for exported links."""
    if upload is None and not home:
        return _without_a_visitor()
    return _page(upload, home)


@cache
def _without_a_visitor() -> Lesson[PageState]:
    return _page(None, "")


def _page(upload: Source | None, home: str) -> Lesson[PageState]:
    def outcome(state: PageState) -> Outcome | None:
        if state.sample:
            return _sample(state.sample, state.wanted)
        return upload.outcome(state.wanted) if upload and state.file else None

    def view(state: PageState) -> ReportView:
        if (found := outcome(state)) is None or found.report is None:
            raise Refusal("predictions.dropped")
        return ReportView(found.report)

    def export(kind: str, state: PageState, t: Text) -> File:
        report = view(state).report_at(state)
        if kind == "csv":
            return File("report.csv", csv_report(report).encode("utf-8-sig"))
        made = html_report(report, t, home, state) if kind == "html" else json_report(report, t)
        return File(f"report.{kind}", made.encode())

    def toggle_score(state: PageState, column: str) -> PageState:
        chosen = (found.choices.scores if (found := outcome(state)) else None) or ()
        others = tuple(name for name in chosen if name != column)
        return _choose("scores", state, others if column in chosen else (*chosen, column))

    actions: dict[str, Action[PageState]] = {
        "file": lambda _, name: PageState(file=name or "?"),
        "sample": lambda _, name: PageState().but(sample=name or None),
        "best": lambda state, goal: view(state).jump(state, goal),
        "point": lambda state, place: view(state).point(state, place),
        "score": toggle_score,
    }
    for name in ("sheet", "truth", "prediction", "count", "positive", "letter_case", "na"):
        actions[name] = partial(_choose, name)
    files = {kind: partial(export, kind) for kind in KINDS}
    return Lesson(
        "predictions", PageState(), lambda s, t: _draw(s, outcome(s), t), actions, files=files
    )


@lru_cache(maxsize=32)
def _sample(name: str, wanted: Choices) -> Outcome:
    return Source(name, SAMPLES[name].path).outcome(wanted)


def _choose(choice: str, state: PageState, value: Any) -> PageState:
    """Another sheet has columns of its own, and another truth has classes of its own."""
    wanted = json.loads(state.choices or "{}") if choice != "sheet" else {}
    wanted |= {choice: value} | ({"positive": None} if choice == "truth" else {})
    return state.but(choices=json.dumps(wanted))


def _draw(state: PageState, found: Outcome | None, t: Text) -> Frame:
    samples = [Button("sample", name, each.title(t)) for name, each in SAMPLES.items()]
    rows = [Row("intake", [render("intake", "intake", t, samples)])]
    privacy = Row("bare", [note(t("predictions.privacy"))])
    if found is None:
        dropped = note(t("predictions.dropped") if state.file else "", "problem")
        return Frame([*rows, Row("bare", [dropped, note(t("predictions.formats"), "")]), privacy])
    rows.append(Row("", _boxes(state, found, t)))
    if found.report is None:
        return Frame([*rows, privacy])
    report = ReportView(found.report).draw(state, t)
    downloads = [Button("download", k, t("predictions.download", kind=k.upper())) for k in KINDS]
    rows += [*report.rows, Row("bare", [buttons(t("predictions.title"), downloads)]), privacy]
    return Frame(rows, report.summary, report.more)


def _boxes(state: PageState, found: Outcome, t: Text) -> Card:
    def box(choice: str, options: dict[str, str]) -> Any:
        chosen = getattr(found.choices, choice)
        unsettled = {} if chosen in options else {"": t("predictions.choose")}
        return dropdown(
            choice, t(f"predictions.choices.{choice}"), unsettled | options, chosen or ""
        )

    columns, none = {name: name for name in found.columns}, {NO_COLUMN: t("predictions.none")}
    boxes = [box("sheet", {name: name for name in found.sheets})] * (len(found.sheets) > 1)
    if columns:
        boxes += [box("truth", columns), box("prediction", none | columns)]
        boxes += [box("count", none | columns), box("positive", {c: c for c in found.classes})]
    scores = [Button("score", n, n, n in (found.choices.scores or ())) for n in found.columns]
    details = [
        box(choice, {option: t(f"predictions.options.{option}") for option in options})
        for choice, options in (("letter_case", ("merge", "keep")), ("na", ("missing", "class")))
    ]
    lines = [Line(row[0], row[1:]) for row in found.preview]
    preview = [table(t("predictions.details"), found.columns, lines, t)] if lines else []
    sample = SAMPLES.get(state.sample or "")
    notices = found.report.reading.warnings if found.report else ()
    return [
        group(
            "named",
            heading(sample.path.name if sample else state.file),
            render("intake", "forget", t),
        ),
        note(f"{sample.about(t)} {sample.credit(t)}" if sample else ""),
        group("boxes", *boxes),
        buttons(t("predictions.choices.scores"), scores, "titled"),
        fold(t("predictions.details"), group("boxes", *details), *preview),
        note(found.problem.notice.render(t) if found.problem else "", "problem"),
        *(note(notice.render(t), "sentence alert flat") for notice in notices),
    ]
