"""The chart of the measures against the share of positives."""

import math
from functools import cache, lru_cache

import numpy as np

from confusion_lab.figures.charts import Cursor, chart
from confusion_lab.figures.plots import Axis, Curve, Plot
from confusion_lab.lessons.imbalance.state import ImbalanceState
from confusion_lab.live.markup import Html
from confusion_lab.text import Text
from metrics import blind_baselines

LANDMARKS = (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999)
# The chart's axis is in log-odds, so that rare and common positives get equal room.
LOG_ODDS = np.linspace(-1, 1, 61) * math.log10(999)
DRAWN_SHARES = 1 / (1 + 10**-LOG_ODDS)


def _log_odds(share: float) -> float:
    return math.log10(share / (1 - share))


def shares_chart(state: ImbalanceState, t: Text, with_guesser: bool = False) -> Html:
    plot = _plot(state.model_copy(update={"share": 0.5}), t, with_guesser)
    title = t("imbalance.with_guesser" if with_guesser else "imbalance.chart")
    cursors, legend = [Cursor(_log_odds(state.share))], range(len(state.measures))
    alt = t("imbalance.alt")
    return chart("shares", plot, alt=alt, title=title, cursors=cursors, drag="point", legend=legend)


@lru_cache(maxsize=256)
def _plot(model: ImbalanceState, t: Text, with_guesser: bool) -> Plot:
    matrices = model.over(DRAWN_SHARES)
    curves = [
        Curve(t(f"measures.{name}.name"), LOG_ODDS, getattr(matrices, name), name)
        for name in model.measures
    ]
    curves += [_guesser(name, t) for name in model.measures if with_guesser]
    ticks = tuple((_log_odds(share), f"{100 * share:g}") for share in LANDMARKS)
    is_backwards = sum(model.rates(0.5)) < 1 and "mcc" in model.measures
    x = Axis(t("imbalance.axis"), ticks[0][0], ticks[-1][0], ticks)
    return Plot(x, Axis("", -1 if is_backwards else 0), curves)


@cache
def _guesser(measure: str, t: Text) -> Curve:
    best = [getattr(blind_baselines(share, 1 - share), measure) for share in DRAWN_SHARES.tolist()]
    name = t("imbalance.blind", measure=t(f"measures.{measure}.name"))
    return Curve(name, LOG_ODDS, best, measure, 2, "dot")
