"""A report as a frame: live on the page, and without its controls in an export."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from confusion_lab.figures.layout import bare, heading, note, row, sentence, stack
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.live.frame import Card, Frame, LazyRow, Row
from confusion_lab.live.markup import Html, Macros, group, paragraph
from confusion_lab.predictions.notices import shortened
from confusion_lab.report.analysis.estimates import FEW_CASES
from confusion_lab.report.analysis.leaderboard import Leaderboard, leaderboard
from confusion_lab.report.analysis.measures import TAUGHT
from confusion_lab.report.analysis.production import production
from confusion_lab.report.analysis.rare_classes import rare_classes
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.view import charts, controls, tables
from confusion_lab.report.wording import (
    group_sections,
    links,
    rare_sections,
    sections,
    use_sections,
)
from confusion_lab.report.wording.blocks import Code, Grid, class_names, label, section_title
from confusion_lab.report.wording.findings import Finding
from confusion_lab.report.wording.standings import standings
from confusion_lab.report.wording.verdict import verdict
from confusion_lab.text import Text

MACROS = Macros(__file__)
VERDICT_PLACES = 8  # Spare ones are hidden, so that a finding comes and goes in the same template.


@dataclass(frozen=True)
class ReportView:
    """`home` is the app's address, for the links to its lessons."""

    report: Report
    t: Text
    home: str = "./"
    is_live: bool = True

    def frame(self) -> Frame:
        """The verdict comes first, and the long tables are left for the fold."""
        report, t = self.report, self.t
        has_class_box = self.is_live and len(report.per_class) > 2
        rows = [
            LazyRow("leaderboard", lambda: [self._leaderboard()]),
            LazyRow("judged", self._judged),
            LazyRow("groups", lambda: [self._groups()]),
            bare(controls.positive_class(report, t)) if has_class_box else row(),
            LazyRow("curves", lambda: charts.curves(report, self._curved, t)),
            LazyRow("in-use", lambda: [self._real_use(), self._kept_calibration()]),
            LazyRow("", lambda: [self._how_to_apply()]),
        ]
        summary = self._findings[0].render(t) if self._findings else ""
        return Frame(rows, summary, self._details)

    @cached_property
    def _findings(self) -> list[Finding]:
        return verdict(self.report)

    @cached_property
    def _curved(self) -> str:
        """The class whose curves are drawn: the positive one, or else the weakest by the model's
        own labels, which stays the same as τ moves."""
        if self.report.positive is not None:
            return self.report.positive
        present = [place for place, row in enumerate(self.report.per_class) if row.size]
        if (own := self.report.model.labelled) is not None:
            present.sort(key=lambda place: own.per_class.f1[place])
        return self.report.classes[present[0]]

    def _heading(self, section: str) -> Html:
        return heading(section_title(self.report, section, self.t))

    def _leaderboard(self) -> Card:
        report, t = self.report, self.t
        if not report.others:
            return []
        board, title = leaderboard(report), t("report.heading.leaderboard")
        table, *notes = sections.board(report, board, t)
        assert isinstance(table, Grid)
        top, places = [heading(title)], []
        if self.is_live:
            top.append(controls.ranking_measure(report, board.by, t))
            places = [entry.report.place for entry in board.entries]
            notes.append(t("predictions.pick_model"))
        drawn = tables.table(table, title, t, places, report.place)
        return [
            group("named", *top),
            self._listed(standings(report, board)),
            group(
                "steady stack", drawn, *tables.blocks(notes, title, t), *self._at_any_share(board)
            ),
        ]

    def _at_any_share(self, board: Leaderboard) -> list[Html]:
        """The leader against the picked model, or else against the runner-up."""
        leader, runner_up = (entry.report for entry in board.entries[:2])
        rival = runner_up if leader.place == self.report.place else self.report
        if not (link := links.rivals_lesson(leader, rival)):
            return []
        return [self._link(self.t("predictions.any_share"), "predictions.rivals", link)]

    def _judged(self) -> list[Card]:
        """The verdict, and beside it the matrix with whatever moves it."""
        report, t = self.report, self.t
        verdict = [self._heading("verdict"), self._listed(self._findings), self._bars()]
        matrix = [
            self._heading("matrix" if report.matrix or self.is_live else "thresholds"),
            *self._matrix_controls(),
            *tables.matrix(report, t),
            *self._class_bars(),
            *charts.sweep(report, t),
        ]
        described = sections.description(report, t, beside_warnings=True)
        read = paragraph("note steady", " ".join(described))
        # The description goes to the card that has less in it.
        if len(report.classes) == 2 and report.scores is None:
            return [verdict, [*matrix, read]]
        return [[*verdict, read], matrix]

    def _bars(self) -> Html:
        report, t = self.report, self.t
        values, blind = report.measures, sections.baselines(report)
        shown = [
            Bar(name, label(report, name, t), values[name], blind.get(name, math.nan))
            for name in TAUGHT
            if name in values
        ]
        return group("steady", bars(shown, t, across=2 if len(shown) > 4 else 1))

    def _matrix_controls(self) -> list[Html]:
        report, t = self.report, self.t
        if self.is_live:
            return [*controls.threshold(report, t), *controls.power(report, t)]
        found = rare_classes(report)
        return [note(rare_sections.advice(found, t))] if found else []

    def _class_bars(self) -> list[Html]:
        """Among many classes, the F1s that macro-F1 is the mean of."""
        report, t = self.report, self.t
        if len(report.per_class) <= 2 or report.matrix is None:
            return []
        names = dict(zip(report.classes, class_names(report, t), strict=True))
        rows = [each for each in report.per_class if not math.isnan(each.measures["f1"])]
        title = t("predictions.class_f1")
        if len(rows) > sections.LARGEST_MATRIX:
            rows = sorted(rows, key=lambda each: each.measures["f1"])[: sections.LARGEST_MATRIX]
            title = t("report.note.weakest", shown=len(rows), size=len(report.per_class))
        shown = [
            Bar(f"class_f1_{at}", names[each.name], each.measures["f1"], colour="f1")
            for at, each in enumerate(rows)
        ]
        return [group("class-bars", heading(title), bars(shown, t, across=3, are_terms=False))]

    def _groups(self) -> Card:
        report, t = self.report, self.t
        if not report.model.groups:
            return []
        why, *rest = group_sections.groups(report, t)
        drawn = tables.blocks(rest, t("report.heading.groups"), t)
        return [self._heading("groups"), group("steady stack", sentence(str(why)), *drawn)]

    def _real_use(self) -> Card:
        report, t = self.report, self.t
        if (found := production(report)) is None:
            return []
        advice, table, *rest = use_sections.in_use(report, found, t)
        assert isinstance(table, Grid)
        title = t("report.heading.in_use")
        said = [sentence(str(advice))]
        if self.is_live:
            said = [controls.real_use(found, t), *said, controls.follow_advice(report, found, t)]
        return [
            self._heading("in_use"),
            group("in-use-advice", stack(*said), tables.table(table, title, t)),
            *tables.blocks(rest, title, t),
        ]

    def _kept_calibration(self) -> Card:
        """No drag changes this card."""
        inputs = self.report.place, self._curved, self.t, self.home
        return self.report.tallies.latest("calibration card", inputs, self._calibration)

    def _calibration(self) -> Card:
        report, t = self.report, self.t
        scores = charts.scores_of(report, self._curved)
        if scores is None or scores.calibration is None:
            return []
        words = [use_sections.brier_sentence(scores, t)]
        if report.scores is None:
            words.insert(0, t("predictions.against_rest", name=shortened(self._curved)))
        if scores.calibration.curve.cases.min() < FEW_CASES:
            words.append(t("predictions.sparse", few=FEW_CASES))
        link = self._link(" ".join(words), "predictions.remedies", links.REMEDIES)
        return [charts.reliability(report, scores, t), link]

    def _how_to_apply(self) -> Card:
        report, t = self.report, self.t
        return tables.titled(report, "rare_classes", rare_sections.how_to_apply(report, t), t)

    def _details(self) -> list[Row]:
        report, t = self.report, self.t
        table, *notes = sections.measures(report, t)
        assert isinstance(table, Grid)
        # The bars carry the names of the taught measures, and a name stands once on the page.
        table = table._replace(measures=["" if n in TAUGHT else n for n in table.measures])
        luck = self._link(t("predictions.intervals"), "predictions.luck", links.luck_lesson(report))
        is_cut = len(report.classes) > sections.LARGEST_MATRIX and report.matrix is not None

        def titled(name: str, section: Iterable[str | Grid | Code]) -> list[Html]:
            return tables.titled(report, name, section, t)

        smaller = [
            *titled("matrix", sections.confusions(report, t) if is_cut else ()),
            *titled("thresholds", sections.thresholds(report, t)),
            *titled("calibration", use_sections.reliability_bins(report, t)),
        ]
        return [
            row([*titled("measures", [table, *notes]), luck], smaller),
            row(titled("per_class", sections.per_class(report, t, intervals=True))),
            row(titled("models", sections.side_by_side(report, t))),
        ]

    def _listed(self, findings: Iterable[Finding]) -> Html:
        blanks, at = dict[str, str](), -1
        for at, finding in enumerate(findings):
            tone, link = finding.tone, self._url(finding.link)
            blanks |= {f"words.{at}": finding.render(self.t), f"link.{at}": link}
            blanks |= {f"tone.{at}": tone, f"mark.{at}": finding.mark}
            blanks[f"said.{at}"] = self.t(f"predictions.tones.{tone}")
        places = max(at + 1, VERDICT_PLACES) if self.is_live else at + 1
        for spare in range(at + 1, places):
            blanks |= {f"{name}.{spare}": "" for name in ("words", "link", "mark", "said")}
            blanks[f"tone.{spare}"] = "spare"
        return MACROS.stencil("verdict", t=self.t, findings=places).fill(blanks)

    def _link(self, words: str, label: str, link: str) -> Html:
        blanks = {"words": words, "label": self.t(label), "link": self._url(link)}
        return MACROS.stencil("linked").fill(blanks)

    def _url(self, link: str) -> str:
        """Without an address, the style sheet hides a link."""
        if not link:
            return ""
        return f"{self.home}{link}{'&' if '?' in link else '?'}lang={self.t.language}"
