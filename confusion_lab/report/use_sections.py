"""The sentences and tables on a model in real use: at its share, and as probabilities."""

import math

import numpy as np

from confusion_lab.predictions.notices import shortened
from confusion_lab.report.production import CASES, Outcome, Production
from confusion_lab.report.results import Report
from confusion_lab.report.sections import Blocks, Table, headings, label, rule_text, threshold_text
from confusion_lab.report.tallies import Scores
from confusion_lab.text import Text, count

COMPARED = ("precision", "recall", "f1", "macro_f1", "accuracy")


def in_use(report: Report, found: Production, t: Text) -> Blocks:
    """The threshold to choose there, beside what the report's own labels would do."""
    outcomes: dict[str, tuple[str, Outcome]] = {}
    if found.current:
        outcomes["current"] = rule_text(report, t), found.current
    for goal in dict.fromkeys(["f1", found.goal] if found.best else []):
        held_out = Outcome(found.best[goal].threshold, found.held_out[goal])
        outcomes[goal] = _threshold(report, found.best[goal]), held_out
    advised = found.goal if found.best else "current"
    threshold, outcome = outcomes[advised]
    advice = _advice(found, advised, threshold, outcome, t)
    yield f"{advice} {t('report.in_use.no_gain')}" if _gains_nothing(report, found) else advice
    yield _table(report, found, outcomes, t)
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


def _threshold(report: Report, outcome: Outcome) -> str:
    assert report.scores is not None and outcome.threshold is not None
    return threshold_text(report.scores.shortest(outcome.threshold))


def _advice(found: Production, goal: str, threshold: str, outcome: Outcome, t: Text) -> str:
    values = {"share": found.share, "cost": found.miss_cost, "threshold": threshold}
    kind = "nothing" if outcome.threshold == math.inf and goal == "cost" else goal
    errors = {name: expected(outcome.measures[name]) for name in ("fn", "fp")}
    advice = t(f"report.in_use.{kind}", **values)
    return f"{advice} {t('report.in_use.errors', cases=CASES, **errors)}"


def _table(
    report: Report, found: Production, outcomes: dict[str, tuple[str, Outcome]], t: Text
) -> Table:
    each = [outcome.measures for _, outcome in outcomes.values()]
    rows: list[list[str | float]] = [
        [label(report, name, t, found.positive), *(measures[name] for measures in each)]
        for name in COMPARED
    ]
    counted = ("fn", "fp") if found.miss_cost is None else ("fn", "fp", "cost")
    rows += [[t(f"report.in_use.row.{n}"), *(expected(m[n]) for m in each)] for n in counted]
    if found.best:
        rows.insert(0, [t("report.column.threshold"), *(rule for rule, _ in outcomes.values())])
    titles = [t(f"report.in_use.column.{name}") for name in outcomes]
    return Table([t("report.in_use.column.corner", cases=CASES), *titles], rows)


def _caution(found: Production, goal: str, t: Text) -> Blocks:
    if few := found.few_false_alarms(goal):
        most = expected(few.most)
        yield t("report.in_use.few", seen=few.seen, negatives=few.negatives, most=most, cases=CASES)


def expected(cases: float) -> str:
    """An expected count, whole or to three digits."""
    if cases >= 100:
        return f"{cases:,.0f}"
    return np.format_float_positional(cases, 3, fractional=False, trim="-")


def brier_sentence(scores: Scores, t: Text) -> str:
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
    yield Table(headings(t, "said", "seen", "cases"), rows)
