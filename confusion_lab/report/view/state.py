"""What a visitor can move in a report, and the report that results."""

import math
from dataclasses import replace
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from confusion_lab.figures.plots import pointed_at
from confusion_lab.live.state import State, pick
from confusion_lab.report.analysis.leaderboard import default_measure, rankable, ranked
from confusion_lab.report.analysis.production import production
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import RankedScores
from metrics.favouring import STEPS

PERCENT_RANGE = 0.001, 99.999
COST_RANGE = 0.01, 1_000_000
LOW_PROBABILITY = 0.25


class ReportState(State):
    """`model` is the picked model's place. Until one is picked, the leader is shown.

    `thresholds` and `powers` go by score column, so that they outlast a change of other boxes.
    """

    model: Annotated[int, Field(ge=0)] | None = None
    by: Annotated[str, Field(max_length=40)] = ""
    thresholds: dict[str, float] = Field(default={}, max_length=100)
    powers: dict[str, Annotated[float, Field(ge=0, le=1)]] = Field(default={}, max_length=100)
    percent: Annotated[float, Field(ge=PERCENT_RANGE[0], le=PERCENT_RANGE[1])] | None = None
    cost: Annotated[float, Field(ge=COST_RANGE[0], le=COST_RANGE[1])] | None = None

    def applied_to(self, report: Report) -> Report:
        """Whatever does not fit this report, such as a model that it lacks, is passed over."""
        models, moved = report.every_model, self.thresholds
        report = replace(
            report,
            thresholds=tuple(moved.get(_key(each)) if each.scores else None for each in models),
            powers={
                each.place: round(self.powers[_key(each)] * STEPS) / STEPS
                for each in models
                if each.model.favouring and _key(each) in self.powers
            },
            share=self.percent and self.percent / 100,
            miss_cost=self.cost,
        )
        if self.by and self.by in rankable(report):
            report = replace(report, by=self.by)
        if len(models) == 1:
            return report
        if self.model is not None and self.model < len(models):
            return replace(report, place=self.model)
        order = ranked(report, report.by or default_measure(report))
        return order[0] if order else report


S = TypeVar("S", bound=ReportState)


class Scale(NamedTuple):
    """A threshold slider's ends and its step: round numbers that cover the scores."""

    low: float
    high: float
    step: float

    def at(self, share: float) -> float:
        """The round number at a share of the way along."""
        return _rounded(self.low * (1 - share) + self.high * share, self.step)


def scale_of(scores: RankedScores) -> Scale:
    """Probabilities get all of 0 to 1, unless they would crowd into one end of it."""
    if scores.are_probabilities and not 0 < scores.highest < LOW_PROBABILITY:
        return Scale(0.0, 1.0, 0.001)
    lowest = 0.0 if scores.are_probabilities else scores.lowest
    span = scores.highest / 200 - lowest / 200 or abs(scores.highest) / 200
    step = 10.0 ** math.floor(math.log10(max(span, 1e-300)))
    low = 0.0 if scores.are_probabilities else _rounded(lowest - step, step)
    return Scale(low, _rounded(scores.highest + step, step), step)


def settable(scores: RankedScores, best: float) -> float:
    """A best threshold as the slider can hold it: short, and finite."""
    scale = scale_of(scores)
    beyond = max(scale.high, _rounded(scores.highest + scale.step, scale.step))
    return beyond if best == math.inf else scores.shortest(best)


def set_threshold(state: S, report: Report, written: str | float) -> S:
    """No value gives the model back its own labels. It stays in view, even if it loses its lead."""
    if report.scores is None:
        return state
    own = {} if written == "" else {_key(report): written}
    others = {key: value for key, value in state.thresholds.items() if key != _key(report)}
    return state.but(thresholds=others | own, model=report.place)


def set_power(state: S, report: Report, written: str) -> S:
    """No value gives the model back its own labels."""
    if report.model.favouring is None:
        return state
    own = {_key(report): written} if written else {}
    others = {key: value for key, value in state.powers.items() if key != _key(report)}
    return state.but(powers=others | own, model=report.place)


def jump(state: S, report: Report, goal: str) -> S:
    """To the file's labels, the threshold advised for real use, or the best one for a measure."""
    if goal == "labels" or report.scores is None:
        return set_threshold(state, report, "")
    goals = dict(report.scores.best_thresholds)
    if (in_use := production(report)) and (
        advised := in_use.best[in_use.goal].threshold
    ) is not None:
        goals["in_use"] = advised
    return set_threshold(state, report, settable(report.scores, pick(goals, goal)))


def point(state: S, report: Report, place: str) -> S:
    at = scale_of(report.scores).at(pointed_at(place)[0]) if report.scores else ""
    return set_threshold(state, report, at)


def _key(report: Report) -> str:
    """Models that come in rows share their columns, and differ by name alone."""
    if report.reading.choices.model_columns:
        return report.model.name
    return min(column.name for column in report.columns.scores)


def _rounded(value: float, step: float) -> float:
    return round(value, -round(math.log10(step)))
