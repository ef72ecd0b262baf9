"""The predictions page: bring a file, correct the guesses, and read the report."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache, lru_cache, partial
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from confusion_lab.figures.controls import Button, buttons
from confusion_lab.figures.layout import bare, heading, note, row
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import Html, Macros, group, joined, paragraph
from confusion_lab.live.page import Action, File, LivePage
from confusion_lab.live.state import OUT_OF_RANGE, Refusal, State, pick
from confusion_lab.predictions import SAMPLES, Choices
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.exports.data import json_report
from confusion_lab.report.exports.html import html_report
from confusion_lab.report.exports.snippet import sklearn_lines
from confusion_lab.report.exports.spreadsheet import csv_report
from confusion_lab.report.source import Judgement, Source
from confusion_lab.report.view.boxes import WORDED, boxes, question
from confusion_lab.report.view.cards import ReportView
from confusion_lab.report.view.state import ReportState, jump, point, set_power, set_threshold
from confusion_lab.text import Text

MACROS = Macros(__file__)
LONGEST_CHOICES = 8000  # The whole state must fit into a message.
_CHANGES = TypeAdapter(dict[str, Any])
KINDS = ("html", "json", "csv")
PASTED = "pasted.txt"  # The page's script uploads pasted cells under this name.
COLUMN_LISTS = ("predictions", "scores", "model_columns")
ANSWERS = ("answer", "where", "same")  # These controls send their changes as JSON.
BOXES = ("sheet", "encoding", "truth", "count", "weight", "per", "positive", "score_of", *WORDED)
# A choice on the left makes those on the right meaningless, and they are guessed anew.
OUTDATES = {
    "truth": ("positive", "same", "score_of"),
    "predictions": ("same",),
    "scores": ("score_of",),
}


SampleName = Literal["rare_positives", "two_models", "many_classes"]


class Work(ReportState):
    """What a visitor has done with one `sample`, or with the upload called `file`. `wanted` are
    the guesses that they overruled."""

    sample: SampleName | None = None
    file: Annotated[str, Field(max_length=255)] = ""
    wanted: Choices = Choices()

    @property
    def source_name(self) -> str:
        return SAMPLES[self.sample].path.name if self.sample else self.file

    def choosing(self, changes: dict[str, Any]) -> "Work":
        """Another sheet or encoding has its own columns, and other columns their own models."""
        is_new_table = not changes.keys().isdisjoint(("sheet", "encoding"))
        wanted = {} if is_new_table else asdict(self.wanted)
        for choice in changes:
            wanted |= dict.fromkeys(OUTDATES.get(choice, ()))
        if len(repr(wanted | changes)) > LONGEST_CHOICES:
            raise Refusal(OUT_OF_RANGE)
        has_same_models = not is_new_table and changes.keys().isdisjoint(COLUMN_LISTS)
        return self.but(wanted=wanted | changes, model=self.model if has_same_models else None)


class PageState(State):
    """Only a sample's name is in the link."""

    sample: SampleName | None = None
    private: Work = Work()

    @property
    def work(self) -> Work:
        """A link to another sample starts afresh."""
        return self.private if self.private.sample == self.sample else Work(sample=self.sample)


def predictions_page(upload: Source | None = None, home: str = "") -> LivePage[PageState]:
    """The page for one visitor's upload. `home` is the app's address, for exported links."""
    desk = _Desk(upload, home)

    def on_page(action: Action[Work], state: PageState, value: str) -> PageState:
        work = action(state.work, value)
        return PageState(sample=work.sample, private=work)

    actions = {name: partial(on_page, action) for name, action in desk.actions().items()}
    files = {kind: partial(desk.export, kind) for kind in KINDS}
    return LivePage(PageState(), lambda state, t: desk.draw(state.work, t), actions, files=files)


class _Desk:
    """What can be done with one visitor's upload, or with a sample."""

    def __init__(self, upload: Source | None, home: str) -> None:
        self.upload, self.home = upload, home

    def actions(self) -> dict[str, Action[Work]]:
        def on_report(move: Callable[[Work, Report, str], Work]) -> Action[Work]:
            return lambda work, value: move(work, self.report(work), value)

        def setting(name: str) -> Action[Work]:
            return lambda work, value: work.but(**{name: value or None})

        actions: dict[str, Action[Work]] = {
            "file": lambda _, name: Work(file=name[:255] or "?"),
            "sample": lambda _, name: Work().but(sample=name or None),
            "by": lambda work, measure: work.but(by=measure),
            "threshold": on_report(set_threshold),
            "power": on_report(set_power),
            "favour": on_report(set_power),
            "best": on_report(jump),
            "point": on_report(point),
        }
        actions |= {name: setting(name) for name in ("model", "percent", "cost")}
        actions |= {choice: partial(self.choose, choice) for choice in BOXES}
        actions |= {choice: partial(self.choose_columns, choice) for choice in COLUMN_LISTS}
        return actions | dict.fromkeys(ANSWERS, self.settle)

    def judgement(self, work: Work) -> Judgement | None:
        if work.sample:
            return _sample(work.sample, work.wanted)
        return self.upload.judgement(work.wanted) if self.upload and work.file else None

    def report(self, work: Work) -> Report:
        if (found := self.judgement(work)) is None or found.report is None:
            raise Refusal("predictions.dropped" if found is None else "predictions.no_report")
        return work.applied_to(found.report)

    def settle(self, work: Work, changes: str) -> Work:
        return self.replan(work, _CHANGES.validate_json(changes))

    def choose(self, choice: str, work: Work, value: str) -> Work:
        """An empty value leaves the choice to the guess, but of these three columns it is none."""
        is_given = value or choice in ("count", "weight", "per")
        return self.replan(work, {choice: value if is_given else None})

    def replan(self, work: Work, changes: dict[str, Any]) -> Work:
        """A threshold, a share and a cost are about the positive class, and go when it does."""
        chosen = work.choosing(changes)
        if self.positive(work) == self.positive(chosen):
            return chosen
        return chosen.but(thresholds={}, percent=None, cost=None)

    def positive(self, work: Work) -> str | None:
        found = self.judgement(work)
        return found.choices.positive if found else None

    def choose_columns(self, choice: str, work: Work, value: str) -> Work:
        """The value is `only:`, `add:` or `drop:`, and a column."""
        if not value or (found := self.judgement(work)) is None:
            return work
        how, _, column = value.partition(":")
        others = [name for name in getattr(found.choices, choice) or () if name != column]
        ways = {"only": [column] if column else [], "add": [*others, column], "drop": others}
        return self.replan(work, {choice: pick(ways, how)})

    def export(self, kind: str, state: PageState, t: Text) -> File:
        work, report = state.work, self.report(state.work)
        if kind == "csv":
            return File("report.csv", csv_report(report).encode("utf-8-sig"))
        if kind == "json":
            return File("report.json", json_report(report, t).encode())
        return File("report.html", html_report(report, t, self.home, work.source_name).encode())

    def draw(self, work: Work, t: Text) -> Frame:
        found = self.judgement(work)
        origin = SAMPLES[work.sample].credit(t) if work.sample else t("predictions.privacy")
        footnote = bare(note(origin))
        intake = Row("intake" if found else "intake first", [_intake(t)])
        if found is None:
            dropped = paragraph("problem", t("predictions.dropped") if work.file else "")
            return Frame([intake, bare(dropped, _formats(t)), footnote])
        rows = [intake, Row("file", _file_card(work, found, t))]
        if found.report is None:
            return Frame([*rows, footnote], found.problem.notice.render(t) if found.problem else "")
        report = work.applied_to(found.report)
        frame = ReportView(report, t).frame()
        kinds = [Button("download", k, t("predictions.download", kind=k.upper())) for k in KINDS]
        rows += [*frame.rows, bare(buttons(t("predictions.title"), kinds)), footnote]
        return Frame(rows, frame.summary, lambda: [*frame.more(), self.code(work, report, t)])

    def code(self, work: Work, report: Report, t: Text) -> Row:
        """Pasted cells are in no file, so the lines hold their counts."""
        is_pasted = not work.sample and work.file == PASTED
        lines = sklearn_lines(report, None if is_pasted else work.source_name)
        return row([MACROS.stencil("code", t=t).fill({"lines": lines})])


@lru_cache(maxsize=32)
def _sample(name: str, wanted: Choices) -> Judgement:
    return Source(name, SAMPLES[name].path).judgement(wanted)


@cache
def _intake(t: Text) -> Html:
    samples = [Button("sample", name, each.title(t)) for name, each in SAMPLES.items()]
    return MACROS.render("intake", t=t, samples=samples)


@cache
def _formats(t: Text) -> Html:
    rows = [line.split(",") for line in t("predictions.formats.example").splitlines()]
    return MACROS.render("formats", t=t, rows=rows)


def _file_card(work: Work, found: Judgement, t: Text) -> Card:
    sample = SAMPLES.get(work.sample or "")
    notices = found.report.reading.warnings if found.report else ()
    if t not in found.drawn:
        found.drawn[t] = joined([question(found, t), boxes(found, t)])
    return [
        group("named", heading(work.source_name), MACROS.stencil("forget", t=t).fill({})),
        note(sample.about(t) if sample else ""),
        found.drawn[t],
        *(paragraph("caution", notice.render(t)) for notice in notices),
    ]
