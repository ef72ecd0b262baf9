"""From cases to a report, with the slow work done beforehand."""

from confusion_lab.predictions import Cases
from confusion_lab.predictions.choices import Progress, quietly
from confusion_lab.report.analysis.groups import per_group
from confusion_lab.report.analysis.leaderboard import leaderboard
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import Tallies, gather


def build_report(cases: Cases, progress: Progress = quietly) -> Report:
    """The report on the first model. Whatever is first shown of it is quick afterwards."""
    progress("ranking")
    tallies = gather(cases)
    report = Report(tallies, _own_thresholds(tallies, cases.reading.choices.threshold))
    progress("intervals")
    _ = report.intervals, report.per_class, report.held_out, leaderboard(report), per_group(report)
    _ = [scores.intervals for scores in report.model.class_scores.values()]
    return report


def _own_thresholds(tallies: Tallies, given: float | None) -> tuple[float | None, ...]:
    """One threshold goes to the models on whose scale it lies, or if on none to the first."""
    scored = [model.scores for model in tallies.models if model.scores]
    if given is None:
        return (None,) * len(tallies.models)
    probable = [scores for scores in scored if scores.are_probabilities]
    spanning = [scores for scores in scored if scores.lowest <= given <= scores.highest]
    if len(probable) == len(scored) or (probable and 0 < given < 1):
        takers = probable
    else:
        takers = [scores for scores in spanning if scores not in probable] or spanning or scored[:1]
    return tuple(given if model.scores in takers else None for model in tallies.models)
