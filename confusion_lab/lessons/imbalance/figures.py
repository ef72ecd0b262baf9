"""The chart of the measures against the share of positives, and the verdict on two models."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from confusion_lab.figures.charts import Cursor, chart
from confusion_lab.figures.plots import Axis, Curve, Plot
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.imbalance.models import (
    Model,
    crossing_of,
    drawn_shares,
    sweeps,
)
from confusion_lab.lessons.imbalance.state import PREFIXES, ImbalanceState
from confusion_lab.lessons.shared.rivals import COMMONEST, RAREST
from confusion_lab.live.markup import Html
from confusion_lab.text import Text, percent
from metrics import blind_baselines

PLAIN_TICKS = (0, 0.25, 0.5, 0.75, 1)
STRETCHED_TICKS = (RAREST, 0.01, 0.1, 0.5, 0.9, 0.99, COMMONEST)
RIVAL_COLOUR = "ink"


def shares_chart(state: ImbalanceState, t: Text, with_guesser: bool = False) -> Html:
    """The chosen measures of one model."""
    axis = _axis(state.pos, state.stretched, t)
    plot = _one_model(
        state.model, state.measures, state.shares, axis, state.stretched, with_guesser, t
    )
    title = t("imbalance.with_guesser" if with_guesser else "imbalance.chart")
    cursors, legend = [_chosen_share(state)], range(len(state.measures))
    alt = t("imbalance.alt")
    return chart("shares", plot, alt=alt, title=title, cursors=cursors, drag="point", legend=legend)


def rivals_chart(state: ImbalanceState, t: Text) -> Html:
    """One measure of two models, with a ring wherever the lead changes."""
    models, measure, is_stretched = state.models, state.compared_by, state.stretched
    name, axis = t(f"measures.{measure}.name"), _axis(state.pos, is_stretched, t)
    plot = _two_models(models, state.model_names(t), measure, axis, Axis(name), is_stretched)
    cursors = [_chosen_share(state)]
    for share in crossing_of(models, measure).shares:
        if RAREST <= share <= COMMONEST:
            height = getattr(state.at(share), measure)
            label = t("imbalance.rivals.equal", share=share)
            cursors.append(Cursor(_across(share, is_stretched), height, label, is_hollow=True))
    title, alt = t("imbalance.rivals.chart", measure=name), verdict(state, t)
    return chart("shares", plot, alt=alt, title=title, cursors=cursors, drag="point", legend=(0, 1))


def rival_bars(state: ImbalanceState, t: Text, across: int = 1) -> Html:
    measure = state.compared_by
    colours = measure, RIVAL_COLOUR
    sides = zip(PREFIXES, state.model_names(t), state.models, colours, strict=True)
    shown = [
        Bar(prefix + measure, name, getattr(model.at(state.share), measure), large=True, colour=hue)
        for prefix, name, model, hue in sides
    ]
    return bars(shown, t, across=across, are_terms=False)


def verdict(state: ImbalanceState, t: Text) -> str:
    """Which model is better where."""
    leader, shares = crossing_of(state.models, state.compared_by)
    measure = t(f"imbalance.by.{state.compared_by}")
    if leader is None:
        return t("imbalance.verdict.equal", measure=measure)
    names = state.model_names(t)
    situation = {0: "never_behind", 1: "crossing"}.get(len(shares), "crossings")
    return t(
        f"imbalance.verdict.{situation}",
        measure=measure,
        leader=names[leader],
        other=names[1 - leader],
        shares=", ".join(map(percent, shares)),
    )


def _across(share: Any, is_stretched: bool) -> Any:
    """The stretched axis is in log-odds, which gives rare and common positives equal room."""
    return np.log10(share / (1 - share)) if is_stretched else share


def _chosen_share(state: ImbalanceState) -> Cursor:
    return Cursor(_across(state.share, state.stretched), label=percent(state.share))


@lru_cache(maxsize=64)
def _axis(positive: str, is_stretched: bool, t: Text) -> Axis:
    title = share_label(positive, t)
    if is_stretched:
        title = t("imbalance.stretched_axis", title=title)
    shares = STRETCHED_TICKS if is_stretched else PLAIN_TICKS
    ticks = tuple((float(_across(share, is_stretched)), f"{100 * share:g}") for share in shares)
    return Axis(title, ticks[0][0], ticks[-1][0], ticks)


def share_label(positive: str, t: Text) -> str:
    return t("imbalance.share_of", pos=positive) if positive else t("app.share_of_positives")


@lru_cache(maxsize=256)
def _one_model(
    model: Model,
    measures: tuple[str, ...],
    shares: tuple[float, ...],
    x: Axis,
    is_stretched: bool,
    with_guesser: bool,
    t: Text,
) -> Plot:
    across = _across(drawn_shares(is_stretched), is_stretched)
    curves = [
        Curve(t(f"measures.{name}.name"), across, sweep.curve, name)
        for name, sweep in zip(measures, sweeps(model, measures, shares, is_stretched), strict=True)
    ]
    if with_guesser:
        curves += [_guesser(name, is_stretched, t) for name in measures]
    is_backwards = model.recall + model.specificity < 1 and "mcc" in measures
    return Plot(x, Axis("", -1 if is_backwards else 0), curves)


@lru_cache(maxsize=256)
def _two_models(
    models: tuple[Model, ...],
    names: tuple[str, ...],
    measure: str,
    x: Axis,
    y: Axis,
    is_stretched: bool,
) -> Plot:
    shares = drawn_shares(is_stretched)
    across = _across(shares, is_stretched)
    first, rival = (getattr(model.at(shares), measure) for model in models)
    dashed = Curve(names[1], across, rival, RIVAL_COLOUR, dash="dash")
    return Plot(x, y, [Curve(names[0], across, first, measure), dashed])


@cache
def _guesser(measure: str, is_stretched: bool, t: Text) -> Curve:
    shares = drawn_shares(is_stretched)
    best = [getattr(blind_baselines(share, 1 - share), measure) for share in shares.tolist()]
    name = t("imbalance.blind", measure=t(f"measures.{measure}.name"))
    return Curve(name, _across(shares, is_stretched), best, measure, 2, "dot")
