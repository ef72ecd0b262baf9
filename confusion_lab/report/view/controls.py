"""The controls of a live report."""

from confusion_lab.figures.controls import Button, buttons, dropdown, slider
from confusion_lab.figures.layout import note
from confusion_lab.live.ladders import PERCENTS, RATIOS
from confusion_lab.live.markup import Html, group
from confusion_lab.report.analysis.leaderboard import rankable
from confusion_lab.report.analysis.production import Production
from confusion_lab.report.analysis.rare_classes import rare_classes
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.view.boxes import options_of
from confusion_lab.report.view.state import COST_RANGE, PERCENT_RANGE, scale_of, settable
from confusion_lab.report.wording.rare_sections import advice
from confusion_lab.text import Text
from metrics.favouring import STEPS


def threshold(report: Report, t: Text) -> list[Html]:
    """The slider shows no value while the matrix does not come from a threshold."""
    if (scores := report.scores) is None:
        return []
    scale, is_unset = scale_of(scores), report.threshold is None
    at = scale.at(0.5) if report.threshold is None else report.threshold
    low, high = min(scale.low, at), max(scale.high, at)
    control = slider(
        "threshold",
        t("predictions.threshold"),
        at,
        low,
        max(high, 1.0) if scores.are_probabilities else high,
        scale.step,
        reach=scale.high if scores.are_probabilities else high,
        is_unset=is_unset,
        is_optional=True,
    )
    jumps = [
        Button("best", goal, t(f"measures.{goal}.name"), settable(scores, best) == report.threshold)
        for goal, best in scores.best_thresholds.items()
    ]
    options = [buttons(t("predictions.best_for"), jumps, is_titled=True)] if jumps else []
    if report.model.labelled is not None:
        own = Button("best", "labels", t("predictions.use_labels"), is_unset)
        options.append(buttons(t("report.column.threshold"), [own]))
    pressed = [jump.value for jump in jumps if jump.pressed]
    return [control, *options, group("steady", note(_hint(report, pressed, t)))]


def _hint(report: Report, goals: list[str], t: Text) -> str:
    """Why there is no threshold, or what the best one for these goals is really worth."""
    if report.threshold is None:
        return t("predictions.own_labels" if report.matrix else "predictions.set_threshold")
    if not goals or report.label_source != "threshold":
        return ""
    values = (f"{t(f'measures.{goal}.name')} {t.write(report.held_out[goal])}" for goal in goals)
    return t("predictions.held_out", values=", ".join(values))


def power(report: Report, t: Text) -> list[Html]:
    """The slider shows no value while the matrix comes from a column of labels."""
    if (found := rare_classes(report)) is None:
        return []
    is_unset = report.label_source == "column"
    label, at = t("predictions.power"), report.power or 0.0
    control = slider("power", label, at, 0, 1, 1 / STEPS, is_unset=is_unset, is_optional=True)
    is_best = not is_unset and at == found.power
    options = [Button("favour", str(found.power), t("predictions.best_power"), is_best)]
    if report.model.labels_from == "column":
        options.append(Button("favour", "", t("predictions.use_labels"), is_unset))
    return [control, buttons(label, options), note(advice(found, t))]


def ranking_measure(report: Report, by: str, t: Text) -> Html:
    options = {name: t(f"measures.{name}.name") for name in rankable(report)}
    return group("lone", dropdown("by", t("predictions.rank_by"), options, by))


def positive_class(report: Report, t: Text) -> Html:
    """Among many classes the box stands beside what it changes, and not with the file's boxes."""
    names = {"": t("predictions.none")} | options_of(row.name for row in report.per_class)
    box = dropdown("positive", t("predictions.choices.positive"), names, report.positive or "")
    hint = note("" if report.positive else t("predictions.pick_positive"))
    return group("sought", group("lone", box), hint)


def real_use(found: Production, t: Text) -> Html:
    least, most = PERCENT_RANGE
    percent = min(max(float(f"{100 * found.share:.4g}"), least), most)
    label = t("predictions.share")
    share = slider("percent", label, percent, least, most, ladder=PERCENTS, is_optional=True)
    cost = slider(
        "cost",
        t("predictions.miss_cost"),
        found.miss_cost or 1.0,
        *COST_RANGE,
        ladder=RATIOS,
        reach=100,
        is_unset=found.miss_cost is None,
        is_optional=True,
    )
    return group("beside", share, cost)


def follow_advice(report: Report, found: Production, t: Text) -> Html:
    options = [Button("best", "in_use", t("predictions.use_advised"))] if found.best else []
    if report.share:
        options.append(Button("percent", "", t("predictions.as_in_file")))
    if report.miss_cost is not None:
        options.append(Button("cost", "", t("predictions.no_cost")))
    return buttons(t("report.heading.in_use"), options)
