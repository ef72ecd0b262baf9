"""A report as a frame: live on the page, and without its controls in an export."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import Html, group, heading, note, stencil
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.predictions.notices import shortened
from confusion_lab.report import links, sections, use_sections
from confusion_lab.report.estimates import FEW_CASES
from confusion_lab.report.findings import Finding
from confusion_lab.report.leaderboard import leaderboard
from confusion_lab.report.production import asked_production, production
from confusion_lab.report.results import TAUGHT, Report
from confusion_lab.report.standings import standings
from confusion_lab.report.verdict import verdict
from confusion_lab.report.view import charts, controls, tables
from confusion_lab.text import Text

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
        threshold = controls.threshold(report, t) if self.is_live else []
        read = note(" ".join(sections.description(report, t)), "note steady")
        rows = [
            _row("", *self._leaderboard()),
            _row("judged", self._verdict(), [*threshold, *tables.matrix(report, t), read]),
            _row("bare", controls.focus(report, self.focus, t) if self.is_live else []),
            _row("curves", *charts.curves(report, self.focus, t)),
            _row("in-use", *self._real_use(), self._calibration()),
        ]
        summary = self._findings[0].render(t) if self._findings else ""
        return Frame(rows, summary, self._details)

    @cached_property
    def _findings(self) -> list[Finding]:
        return verdict(self.report)

    @cached_property
    def focus(self) -> str:
        """The class whose curves are shown: the one picked, the positive one, or the weakest."""
        present = (row for row in self.report.per_class if row.size)
        weakest = min(present, key=lambda row: row.measures.get("f1", 0))
        return self.report.focus or self.report.positive or weakest.name

    def _leaderboard(self) -> list[Card]:
        report, t = self.report, self.t
        if not report.others:
            return []
        board, title = leaderboard(report), t("report.heading.leaderboard")
        table, *notes = sections.board(report, board, t)
        assert isinstance(table, sections.Table)
        places = [entry.report.place for entry in board.entries] if self.is_live else []
        notes += [t("predictions.pick_model")] * self.is_live
        drawn = tables.table(table, title, t, places, report.place)
        by = [controls.ranking_measure(report, board.by, t)] if self.is_live else []
        return [
            [heading(title), self._listed(standings(report, board))],
            [*by, group("steady stack", drawn, *tables.blocks(notes, title, t))],
        ]

    def _verdict(self) -> Card:
        report, t = self.report, self.t
        name = "verdict_on" if report.others else "verdict"
        values, baselines = report.measures, report.baselines
        taught = [name for name in TAUGHT if name in values]
        shown = [Bar(n, sections.label(report, n, t), values[n], baselines[n]) for n in taught]
        return [
            heading(t(f"report.heading.{name}", model=sections.model_names(report)[report.place])),
            self._listed(self._findings),
            group("steady two-up", bars(shown, t)),
        ]

    def _real_use(self) -> list[Card]:
        report, t = self.report, self.t
        focused = report if len(report.classes) == 2 else replace(report, focus=self.focus)
        found = production(focused) if self.is_live else asked_production(focused)
        if found is None:
            return []
        title = t("report.heading.in_use")
        advice, *rest = use_sections.in_use(report, found, t)
        card = [note(str(advice), "sentence flat"), *tables.blocks(rest, title, t)]
        if self.is_live:
            card.insert(2, controls.follow_advice(report, found, t))
            card.insert(0, controls.real_use(found, t))
        return [[heading(title), *card], charts.pr_in_use(report, found, t)]

    def _calibration(self) -> Card:
        report, t = self.report, self.t
        scores = report.scores or report.model.class_scores.get(self.focus)
        if scores is None or scores.calibration is None:
            return []
        whose = "" if report.scores else t("predictions.against_rest", name=shortened(self.focus))
        is_sparse = scores.calibration.curve.cases.min() < FEW_CASES
        sparse = t("predictions.sparse", few=FEW_CASES) if is_sparse else ""
        words = " ".join(filter(None, [whose, use_sections.brier_sentence(scores, t), sparse]))
        link = self._link(words, "predictions.remedies", links.REMEDIES)
        return [charts.reliability(report, scores, t), link]

    def _details(self) -> list[Row]:
        report, t = self.report, self.t
        table, *notes = sections.measures(report, t)
        assert isinstance(table, sections.Table)
        # The bars carry the names of the taught measures, and a name stands once on the page.
        table = table._replace(measures=[name * (name not in TAUGHT) for name in table.measures])
        luck = self._link(t("predictions.intervals"), "predictions.luck", links.luck_lesson(report))
        is_cut = len(report.classes) > sections.LARGEST_MATRIX and report.matrix is not None
        per_class = sections.per_class(report, t, intervals=True)
        return [
            _row(
                "",
                [*tables.titled("measures", [table, *notes], t), luck],
                [
                    *tables.titled("matrix", sections.confusions(report, t) if is_cut else (), t),
                    *tables.titled("thresholds", sections.thresholds(report, t), t),
                    *tables.titled("calibration", use_sections.reliability_bins(report, t), t),
                ],
            ),
            _row("", tables.titled("per_class", per_class, t)),
            _row("", tables.titled("models", sections.side_by_side(report, t), t)),
        ]

    def _listed(self, findings: Iterable[Finding]) -> Html:
        blanks, at = dict[str, str](), -1
        for at, finding in enumerate(findings):
            tone, link = finding.tone, self._url(finding.link)
            blanks |= {f"words.{at}": finding.render(self.t), f"link.{at}": link}
            blanks |= {f"tone.{at}": tone, f"mark.{at}": finding.mark}
            blanks[f"said.{at}"] = self.t(f"predictions.tones.{tone}")
        places = max(at + 1, VERDICT_PLACES * self.is_live)
        for spare in range(at + 1, places):
            blanks |= {f"{name}.{spare}": "" for name in ("words", "link", "mark", "said")}
            blanks[f"tone.{spare}"] = "spare"
        return stencil("report", "verdict", self.t, places).fill(blanks)

    def _link(self, words: str, label: str, link: str) -> Html:
        blanks = {"words": words, "label": self.t(label), "link": self._url(link)}
        return stencil("report", "linked").fill(blanks)

    def _url(self, link: str) -> str:
        return f"{self.home}{link}{'&' if '?' in link else '?'}lang={self.t.language}"


def _row(kind: str, *cards: Card) -> Row:
    return Row(kind, *filter(None, cards))
