"""A report's charts: its curves, the measures at every threshold, and the reliability diagram."""

import math

from confusion_lab.figures.charts import chart
from confusion_lab.figures.curves import (
    HALVES,
    AnyRanking,
    Scorer,
    pr_chart,
    roc_chart,
    sweep_chart,
)
from confusion_lab.figures.layout import note
from confusion_lab.figures.plots import Axis, Curve, Plot
from confusion_lab.live.frame import Card
from confusion_lab.live.markup import Html
from confusion_lab.predictions.notices import shortened
from confusion_lab.report.analysis.leaderboard import ranked
from confusion_lab.report.analysis.production import production
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import RankedScores
from confusion_lab.report.view.state import scale_of
from confusion_lab.report.wording.blocks import model_names, section_title, title_of
from confusion_lab.text import Text
from metrics.reweighting import ReweightedRanking


def curves(report: Report, name: str, t: Text) -> list[Card]:
    """One class against the rest, beside the best other model's curves.

    The PR curve is drawn at the real share of positives, once that is given.
    """
    rivals = [model for model in ranked(report, "roc_auc") if model is not report]
    models = [model for model in (report, *rivals[:1]) if scores_of(model, name)]
    if report not in models:
        return []
    share = report.share if production(report) else None
    titles = [
        t("app.curves.roc"),
        t("predictions.pr_at", share=share) if share else t("app.curves.pr"),
    ]
    if len(models) == 1:
        titles = [title_of(report, title) for title in titles]
    roc = roc_chart([_scorer(model, name, None) for model in models], t, titles[0])
    pr = pr_chart([_scorer(model, name, share) for model in models], t, titles[1])
    whose = note("" if report.scores else t("predictions.against_rest", name=shortened(name)))
    return [[roc, whose], [pr, whose]]


def scores_of(report: Report, name: str) -> RankedScores | None:
    return report.scores or report.model.class_scores.get(name)


def _scorer(report: Report, name: str, share: float | None) -> Scorer:
    scores = scores_of(report, name)
    assert scores is not None
    ranking: AnyRanking = scores.ranking
    if share:
        ranking = report.tallies.latest(
            ("curve at share", report.place),
            (scores, share),
            lambda: ReweightedRanking(scores.ranking, share, 1 - share),
        )
    cells = None if report.threshold is None else ranking.at(report.threshold)
    return Scorer(ranking, cells, model_names(report)[report.place])


def sweep(report: Report, t: Text) -> Card:
    if report.scores is None:
        return []
    axis, at = Axis(t("report.column.threshold"), *scale_of(report.scores)[:2]), report.threshold
    if at is None or not axis.low <= at <= axis.high:
        at = math.nan
    return [sweep_chart(report.scores.ranking, at, axis, t)]


def reliability(report: Report, scores: RankedScores, t: Text) -> Html:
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

    title, alt = section_title(report, "calibration", t), t("predictions.reliability")
    kept = report.tallies.latest("reliability", (scores, t), plot)
    return chart("reliability", kept, alt=alt, title=title, legend=(1, 0))
