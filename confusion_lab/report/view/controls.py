"""The controls of a live report."""

from confusion_lab.figures.controls import Button, buttons, dropdown, slider
from confusion_lab.figures.markup import Html, group, note
from confusion_lab.figures.scales import PERCENTS, RATIOS
from confusion_lab.report.leaderboard import rankable
from confusion_lab.report.production import Production
from confusion_lab.report.results import Report
from confusion_lab.report.sections import class_names
from confusion_lab.report.view.state import COST_RANGE, PERCENT_RANGE, scale_of, settable
from confusion_lab.text import Text

MOST_CLASS_BUTTONS = 12


def threshold(report: Report, t: Text) -> list[Html]:
    """The slider shows no value while the matrix does not come from a threshold."""
    if (scores := report.scores) is None:
        return []
    scale, is_unset = scale_of(scores), report.threshold is None
    at = scale.at(0.5) if report.threshold is None else report.threshold
    low, high = min(scale.low, at), max(scale.high, at)
    rule = t("predictions.threshold")
    control = slider("threshold", rule, at, low, high, scale.step, is_unset=is_unset)
    jumps = [
        Button("best", goal, t(f"measures.{goal}.name"), settable(scores, best) == report.threshold)
        for goal, best in scores.best_thresholds.items()
    ]
    options = [buttons(t("predictions.best_for"), jumps, "titled")] if jumps else []
    if report.model.labelled is not None:
        own = Button("best", "labels", t("predictions.use_labels"), is_unset)
        options.append(buttons(t("report.column.threshold"), [own]))
    hint = "predictions.own_labels" if report.matrix else "predictions.set_threshold"
    return [control, *options, group("steady", note(t(hint) if is_unset else ""))]


def ranking_measure(report: Report, by: str, t: Text) -> Html:
    options = {name: t(f"measures.{name}.name") for name in rankable(report)}
    return group("ranked-by", dropdown("by", t("predictions.rank_by"), options, by))


def focus(report: Report, chosen: str, t: Text) -> list[Html]:
    if len(report.classes) <= 2:
        return []
    listed = [row.name for row in report.listed_classes if row.size][:MOST_CLASS_BUTTONS]
    places, names = map(report.classes.index, dict.fromkeys([*listed, chosen])), class_names(report)
    options = [Button("focus", str(at), names[at], report.classes[at] == chosen) for at in places]
    return [buttons(t("predictions.focus"), options, "titled")]


def real_use(found: Production, t: Text) -> Html:
    least, most = PERCENT_RANGE
    percent = min(max(float(f"{100 * found.share:.4g}"), least), most)
    share = slider("percent", t("predictions.share"), percent, least, most, ladder=PERCENTS)
    cost = slider(
        "cost",
        t("predictions.miss_cost"),
        found.miss_cost or 1.0,
        *COST_RANGE,
        ladder=RATIOS,
        reach=100,
        is_unset=found.miss_cost is None,
    )
    return group("beside", share, cost)


def follow_advice(report: Report, found: Production, t: Text) -> Html:
    options = [Button("best", "in_use", t("predictions.use_advised"))] if found.best else []
    if report.share or report.miss_cost:
        options.append(Button("as_in_file", "", t("predictions.as_in_file")))
    return buttons(t("report.heading.in_use"), options)
