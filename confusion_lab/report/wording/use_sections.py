"""The sentences and tables on a model in real use: at its share, and as probabilities."""

import math

import numpy as np

from confusion_lab.predictions.notices import shortened
from confusion_lab.report.analysis.production import CASES_IN_USE, Performance, Production
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import RankedScores
from confusion_lab.report.wording.blocks import (
    Blocks,
    Grid,
    headings,
    label,
    rule_text,
    threshold_text,
)
from confusion_lab.text import Text, count

COMPARED = ("precision", "recall", "f1", "macro_f1", "accuracy")


def in_use(report: Report, found: Production, t: Text) -> Blocks:
    """The threshold to choose there, beside what the report's own labels would do."""
    performances: dict[str, tuple[str, Performance]] = {}
    if found.current:
        performances["current"] = rule_text(report, t), found.current
    for goal in dict.fromkeys(["f1", found.goal] if found.best else []):
        held_out = Performance(found.best[goal].threshold, found.held_out[goal])
        performances[goal] = _threshold(report, found.best[goal]), held_out
    advised = found.goal if found.best else "current"
    threshold, performance = performances[advised]
    advice = _advice(found, advised, threshold, performance, t)
    yield f"{advice} {t('report.in_use.no_gain')}" if _gains_nothing(report, found) else advice
    yield _table(report, found, performances, t)
    if found.ranking is not None and report.share:
        ranking = found.ranking
        values = {"here": ranking.ranking.average_precision, "there": ranking.average_precision}
        yield t("report.in_use.areas", **values)
    yield from _caution(found, advised, t)
    yield t("report.in_use.assumes", name=shortened(found.positive))
    if found.best:
        yield t("report.note.held_out")


def _gains_nothing(report: Report, found: Production) -> bool:
    """Whether tuning does worse than the untuned labels. A threshold set by hand may be tuned."""
    if not found.best or found.current is None or report.label_source == "threshold":
        return False
    tuned, now = found.held_out[found.goal][found.goal], found.current.measures[found.goal]
    return tuned > now if found.goal == "cost" else tuned < now


def _threshold(report: Report, performance: Performance) -> str:
    assert report.scores is not None and performance.threshold is not None
    return threshold_text(report.scores.shortest(performance.threshold))


def _advice(found: Production, goal: str, threshold: str, performance: Performance, t: Text) -> str:
    values = {"share": found.share, "cost": found.miss_cost, "threshold": threshold}
    kind = "nothing" if performance.threshold == math.inf and goal == "cost" else goal
    errors = {name: expected(performance.measures[name]) for name in ("fn", "fp")}
    advice = t(f"report.in_use.{kind}", **values)
    return f"{advice} {t('report.in_use.errors', cases=CASES_IN_USE, **errors)}"


def _table(
    report: Report, found: Production, performances: dict[str, tuple[str, Performance]], t: Text
) -> Grid:
    each = [performance.measures for _, performance in performances.values()]
    rows: list[list[str | float]] = [
        [label(report, name, t, found.positive), *(measures[name] for measures in each)]
        for name in COMPARED
    ]
    counted = ("fn", "fp") if found.miss_cost is None else ("fn", "fp", "cost")
    rows += [[t(f"report.in_use.row.{n}"), *(expected(m[n]) for m in each)] for n in counted]
    if found.best:
        rows.insert(0, [t("report.column.threshold"), *(rule for rule, _ in performances.values())])
    titles = [t(f"report.in_use.column.{name}") for name in performances]
    return Grid([t("report.in_use.column.corner", cases=CASES_IN_USE), *titles], rows)


def _caution(found: Production, goal: str, t: Text) -> Blocks:
    if few := found.few_false_alarms(goal):
        most = expected(few.most)
        yield t(
            "report.in_use.few",
            seen=few.seen,
            negatives=few.negatives,
            most=most,
            cases=CASES_IN_USE,
        )


def expected(cases: float) -> str:
    """An expected count, whole or to three digits."""
    if cases >= 100:
        return f"{cases:,.0f}"
    return np.format_float_positional(cases, 3, fractional=False, trim="-")


def brier_sentence(scores: RankedScores, t: Text) -> str:
    assert scores.calibration is not None
    return t(
        "report.calibration.brier",
        brier=scores.calibration.brier_score,
        blind=scores.blind.brier_score,
        share=scores.blind.shares[0],
        mean=scores.calibration.mean_probability,
    )


def calibration(report: Report, t: Text) -> Blocks:
    if report.scores and report.scores.are_probabilities:
        yield brier_sentence(report.scores, t)
        yield from reliability_bins(report, t)


def reliability_bins(report: Report, t: Text) -> Blocks:
    if report.scores is None or report.scores.calibration is None:
        return
    bins = zip(*(part.tolist() for part in report.scores.calibration.curve), strict=True)
    rows = [[t.write(said, "%"), t.write(seen, "%"), count(cases)] for said, seen, cases in bins]
    yield Grid(headings(t, "said", "seen", "cases"), rows)
