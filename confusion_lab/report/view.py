"""A report as a frame: live on the page, and without its controls in an export."""

import math
from typing import Annotated, TypeVar

from pydantic import Field

from confusion_lab.figures.controls import Button, buttons, slider
from confusion_lab.figures.curves import Scorer, pr_chart, roc_chart, sweep_chart
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import Html, heading, note, stencil
from confusion_lab.figures.plots import Axis, pointed_at
from confusion_lab.figures.scales import PERCENTS
from confusion_lab.lessons.lesson import pick
from confusion_lab.lessons.state import State
from confusion_lab.predictions.notices import shortened
from confusion_lab.report import tables, tallies
from confusion_lab.report.results import Report
from confusion_lab.report.sections import description
from confusion_lab.report.verdict import findings
from confusion_lab.text import Text

MOST_CLASS_BUTTONS = 12


class ReportState(State):
    """What a visitor can move. `focus` is the class whose curves are shown, among many."""

    threshold: float | None = None
    percent: Annotated[float, Field(ge=0.001, le=99.999)] | None = None
    focus: Annotated[int, Field(ge=0)] | None = None


R = TypeVar("R", bound=ReportState)


class ReportView:
    """`home` is the app's address, for the links to its lessons."""

    def __init__(self, report: Report, home: str = "", live: bool = True) -> None:
        self.home, self.live, self._report = home, live, report
        self._by_threshold: dict[float | None, Report] = {}

    def report_at(self, state: ReportState) -> Report:
        """Kept while other controls move, so that its intervals are worked out once."""
        if state.threshold is None:
            return self._report
        if (kept := self._by_threshold.get(state.threshold)) is None:
            kept = self._report.at(state.threshold)
            self._by_threshold = {state.threshold: kept}
        return kept

    def draw(self, state: ReportState, t: Text) -> Frame:
        report = self.report_at(state)
        found = findings(report)
        blanks = {f"words.{at}": finding.render(t) for at, finding in enumerate(found)}
        blanks |= {f"link.{at}": self._url(finding.link, t) for at, finding in enumerate(found)}
        verdict = [
            heading(t("report.heading.verdict")),
            stencil("report", "verdict", t, tuple(finding.tone for finding in found)).fill(blanks),
            note(" ".join(description(report, t))),
        ]
        focus = self._focus(state, report)
        rows: list[tuple[str, list[Card]]] = [
            ("", [verdict, [*self._threshold(report, t), *tables.matrix(report, t)]]),
            ("bare", [self._class_buttons(report, focus, t)]),
            ("curves", self._curves(report, focus, t)),
            (
                "",
                [
                    tables.measures(report, t),
                    [*self._what_if(state, report, focus, t), *tables.best_thresholds(report, t)],
                ],
            ),
            ("", [tables.per_class(report, t)]),
        ]
        return Frame(
            [Row(kind, *filter(None, cards)) for kind, cards in rows], blanks.get("words.0", "")
        )

    def jump(self, state: R, goal: str) -> R:
        if goal == "labels" or (model := self._report.scores) is None:
            return state.but(threshold=None)
        best = pick(model.best_thresholds, goal)
        return state.but(threshold=model.highest + _scale(model)[2] if best == math.inf else best)

    def point(self, state: R, value: str) -> R:
        if self._report.scores is None:
            return state
        low, high, step = _scale(self._report.scores)
        return state.but(threshold=_tidy(low + pointed_at(value)[0] * (high - low), step))

    def _url(self, link: str, t: Text) -> str:
        return f"{self.home or './'}{link}{'&' if '?' in link else '?'}lang={t.language}"

    def _focus(self, state: ReportState, report: Report) -> str:
        if (
            len(report.classes) > 2
            and state.focus is not None
            and state.focus < len(report.classes)
        ):
            return report.classes[state.focus]
        scored = [row for row in report.per_class if row.size]
        return report.positive or min(scored, key=lambda row: row.measures.get("f1", 0)).name

    def _threshold(self, report: Report, t: Text) -> Card:
        if not self.live or (model := report.scores) is None:
            return []
        low, high, step = _scale(model)
        at = _tidy((low + high) / 2, step) if report.threshold is None else report.threshold
        jumps = [
            Button("best", goal, t(f"measures.{goal}.name"), best == report.threshold)
            for goal, best in model.best_thresholds.items()
        ]
        controls = [
            slider("threshold", t("threshold.rule"), at, min(low, at), max(high, at), step),
            buttons(t("threshold.goals.title"), jumps, "titled"),
        ]
        if report.model.labelled is not None:
            labels = Button("best", "labels", t("predictions.use_labels"), report.threshold is None)
            controls.append(buttons(t("threshold.threshold"), [labels]))
        return [*controls, note(t("predictions.set_threshold") if report.matrix is None else "")]

    def _class_buttons(self, report: Report, focus: str, t: Text) -> Card:
        if len(report.classes) <= 2 or not self.live:
            return []
        names = [row.name for row in report.listed_classes if row.size][:MOST_CLASS_BUTTONS]
        options = [
            Button("focus", str(report.classes.index(name)), shortened(name, 20), name == focus)
            for name in dict.fromkeys([*names, focus])
        ]
        return [buttons(t("predictions.focus"), options, "titled")]

    def _curves(self, report: Report, focus: str, t: Text) -> list[Card]:
        if report.scores is not None:
            sides = (report, *report.others[:1])
            models = [
                Scorer(
                    s.scores.ranking,
                    None if s.threshold is None else s.cells,
                    shortened(s.model.name, 24),
                )
                for s in sides
                if s.scores
            ]
        elif focus in report.model.class_scores:
            models = [Scorer(report.model.class_scores[focus].ranking, None)]
        else:
            return []
        cards: list[Card] = [[roc_chart(models, t)], [pr_chart(models, t)]]
        if report.scores is None:
            return [
                [*card, note(t("predictions.against_rest", name=shortened(focus)))]
                for card in cards
            ]
        axis = Axis(t("threshold.threshold"), *_scale(report.scores)[:2])
        at = math.nan if report.threshold is None else report.threshold
        return [*cards, [sweep_chart(report.scores.ranking, at, axis, t)]]

    def _what_if(self, state: ReportState, report: Report, focus: str, t: Text) -> Card:
        cells = report.per_class[report.classes.index(focus)].cells
        if cells is None or not (cells.positives and cells.negatives):
            return []
        percent = state.percent or (50.0 if cells.prevalence < 0.2 else 5.0)
        control = slider("percent", t("imbalance.share"), percent, 0.001, 99.999, ladder=PERCENTS)
        controls: list[Html] = [control] if self.live else []
        return [
            heading(t("predictions.what_if")),
            *controls,
            *tables.reweighted(report, focus, percent / 100, t),
        ]


def _scale(model: tallies.Scores) -> tuple[float, float, float]:
    """The slider's ends and its step: round numbers that cover the scores."""
    if model.are_probabilities:
        return 0.0, 1.0, 0.001
    span = model.highest / 200 - model.lowest / 200 or abs(model.highest) / 200
    step = 10.0 ** math.floor(math.log10(max(span, 1e-300)))
    return _tidy(model.lowest - step, step), _tidy(model.highest + step, step), step


def _tidy(value: float, step: float) -> float:
    return round(value, -round(math.log10(step)))
