"""A leaderboard in plain words."""

from collections.abc import Iterator
from typing import Any

from confusion_lab.predictions.notices import LONGEST_QUOTED, listed, shortened_apart
from confusion_lab.report.analysis.leaderboard import Entry, Leaderboard, Standing, ranked
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.wording import links
from confusion_lab.report.wording.findings import Finding

FINDINGS: dict[Standing, str] = {
    "level": "models_alike",
    "few_cases": "models_too_few",
    "many_tries": "models_many_tries",
    "behind": "model_ahead",
}


def standings(report: Report, board: Leaderboard) -> Iterator[Finding]:
    """Who leads, which gaps are more than luck, and whether F1 and macro-F1 agree."""
    if not report.others:
        return
    names = shortened_apart((model.name for model in report.tallies.models), LONGEST_QUOTED)

    def of_group(group: list[Entry]) -> dict[str, Any]:
        quoted = listed(f"“{names[entry.report.place]}”" for entry in group)
        return {"by": board.by, "models": quoted, "size": len(board.entries)}

    leader, reason = board.entries[0], ""
    for standing, name in FINDINGS.items():
        if group := board.standing(standing):
            nearest = group[0]
            values = of_group(group) | {"ahead": names[leader.report.place], "value": leader.value}
            values |= {"behind": names[nearest.report.place], "gap": nearest.gap}
            values |= nearest.behind._asdict() if nearest.behind else {}
            link = _link(board, nearest)
            yield Finding(name, "good" if standing == "behind" else "unsure", link, values, reason)
            reason = "also"
    if unranked := board.standing("unranked"):
        yield Finding("models_unranked", "unsure", "", of_group(unranked))
    by_f1, by_macro_f1 = ranked(report, "f1")[:1], ranked(report, "macro_f1")[:1]
    if by_f1 and by_macro_f1 and _split(by_f1[0], by_macro_f1[0]):
        values = {"first": names[by_f1[0].place], "second": names[by_macro_f1[0].place]}
        values |= {"f1": by_f1[0].measures["f1"], "macro_f1": by_macro_f1[0].measures["macro_f1"]}
        values["positive"] = report.positive
        yield Finding("winners_differ", "unsure", "", values)


def _link(board: Leaderboard, rival: Entry) -> str:
    if rival.standing == "many_tries":
        return links.BEST_OF_MANY
    leader, is_clear = board.entries[0], rival.standing == "behind"
    return links.luck_of_gap(leader.report, rival.report, board.by, is_clear=is_clear)


def _split(by_f1: Report, by_macro_f1: Report) -> bool:
    """Whether each winner is strictly ahead of the other on its own measure."""
    first, second = by_f1.measures, by_macro_f1.measures
    return min(first["f1"] - second["f1"], second["macro_f1"] - first["macro_f1"]) > 1e-12
