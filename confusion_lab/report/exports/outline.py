"""A report's sections in the order in which the terminal and a notebook show them."""

from collections.abc import Iterable
from typing import NamedTuple

from confusion_lab.report.analysis.leaderboard import leaderboard
from confusion_lab.report.analysis.production import production
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.wording import group_sections, rare_sections, sections, use_sections
from confusion_lab.report.wording.blocks import Code, Grid, section_title
from confusion_lab.report.wording.findings import Finding
from confusion_lab.report.wording.standings import standings
from confusion_lab.report.wording.verdict import verdict
from confusion_lab.text import Text

Block = str | Finding | Grid | Code


class Section(NamedTuple):
    """One that `is_detail` is folded away where that can be done."""

    title: str
    blocks: list[Block]
    is_detail: bool


def outline(report: Report, t: Text) -> list[Section]:
    board, in_use = leaderboard(report), production(report)
    first: dict[str, Iterable[Block]] = {}
    if report.others:
        first["leaderboard"] = [*standings(report, board), *sections.board(report, board, t)]
    first["verdict"] = [sections.headline(report, t), *verdict(report)]
    if len(report.per_class) > 2:
        first["per_class"] = sections.per_class(report, t)
    first["rare_classes"] = rare_sections.favouring(report, t)
    first["groups"] = group_sections.groups(report, t)
    first["in_use"] = use_sections.in_use(report, in_use, t) if in_use else ()
    first["read"] = sections.description(report, t)
    first["matrix"] = sections.matrix(report, t)
    details: dict[str, Iterable[Block]] = {
        "measures": sections.measures(report, t),
        "per_class": sections.per_class(report, t),
        "models": sections.side_by_side(report, t),
        "thresholds": sections.thresholds(report, t),
        "calibration": use_sections.calibration(report, t),
    }
    every = (
        Section(section_title(report, name, t), list(blocks), name not in first)
        for name, blocks in (first | details).items()
    )
    return [section for section in every if section.blocks]
