"""A report's charts: its curves, the PR curve in real use, and the reliability diagram."""

import math

from confusion_lab.figures.charts import Chart
from confusion_lab.figures.curves import HALVES, Scorer, pr_chart, roc_chart, sweep_chart
from confusion_lab.figures.frame import Card
from confusion_lab.figures.markup import note
from confusion_lab.figures.plots import Axis, Curve, Plot
from confusion_lab.predictions.notices import shortened
from confusion_lab.report.leaderboard import ranked
from confusion_lab.report.production import Production
from confusion_lab.report.results import Report
from confusion_lab.report.sections import model_names
from confusion_lab.report.tallies import Scores
from confusion_lab.report.view.state import scale_of
from confusion_lab.text import Text


def curves(report: Report, focus: str, t: Text) -> list[Card]:
    """Of two classes, beside the best other model's; of many, for one class against the rest."""
    if (scores := report.scores) is None:
        if focus not in report.model.class_scores:
            return []
        alone = [Scorer(report.model.class_scores[focus].ranking, None)]
        whose = note(t("predictions.against_rest", name=shortened(focus)))
        return [[roc_chart(alone, t), whose], [pr_chart(alone, t), whose]]
    rivals = [model for model in ranked(report, "roc_auc") if model is not report]
    names = model_names(report)
    scorers = [
        Scorer(
            each.scores.ranking, None if each.threshold is None else each.cells, names[each.place]
        )
        for each in (report, *rivals[:1])
        if each.scores
    ]
    axis = Axis(t("report.column.threshold"), *scale_of(scores)[:2])
    at = math.nan if report.threshold is None else report.threshold
    sweep = sweep_chart(scores.ranking, at, axis, t)
    return [[roc_chart(scorers, t)], [pr_chart(scorers, t)], [sweep]]


def pr_in_use(report: Report, found: Production, t: Text) -> Card:
    if found.ranking is None:
        return []
    cells = None if report.threshold is None else found.ranking.at(report.threshold)
    chart = pr_chart([Scorer(found.ranking, cells)], t)
    return [chart._replace(name="in-use", title=t("predictions.pr_at", share=found.share))]


def reliability(report: Report, scores: Scores, t: Text) -> Chart:
    def plot() -> Plot:
        assert scores.calibration is not None
        said, seen, _ = scores.calibration.curve
        x, y = (Axis(t(f"report.column.{name}"), ticks=HALVES) for name in ("said", "seen"))
        lines = [
            Curve(t("predictions.ideal"), [0, 1], [0, 1], "soft", 1.5, "dot"),
            Curve(t("predictions.observed"), said, seen, "f1", 2),
            Curve(" ", said, seen, "f1", 9, points="circle"),
        ]
        return Plot(x, y, lines)

    title, alt = t("report.heading.calibration"), t("predictions.reliability")
    kept = report.tallies.latest("reliability", (scores, t), plot)
    return Chart("reliability", title, alt, kept, legend=(1, 0))
