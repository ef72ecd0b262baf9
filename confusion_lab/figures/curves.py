"""The ROC and PR curves, and measures against the threshold."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from confusion_lab.figures.charts import Cursor, chart
from confusion_lab.figures.measures import Matrix
from confusion_lab.figures.plots import Axis, Curve, Label, Plot, in_steps
from confusion_lab.live.markup import Html
from confusion_lab.text import Text
from metrics import ExpectedMatrix, IdealRanking, Ranking
from metrics.reweighting import ReweightedRanking

AnyRanking = Ranking | IdealRanking | ReweightedRanking
MOST_POINTS = 200
HALVES = ((0, "0"), (0.5, "0.5"), (1, "1"))
LOOKS: tuple[tuple[str, Literal["solid", "dash"]], ...] = (("f1", "solid"), ("macro_f1", "dash"))
SWEPT = ("precision", "recall", "f1", "macro_f1")

# A moving threshold reuses its ranking's plots. They go when the ranking does, as an upload's must.
_plots: WeakKeyDictionary[AnyRanking, dict[Hashable, Plot]] = WeakKeyDictionary()


class Scorer(NamedTuple):
    """A ranking to draw, and its matrix at the cursor."""

    ranking: AnyRanking
    matrix: Matrix | None
    name: str = ""


def drawn_thresholds(ranking: AnyRanking) -> NDArray[np.floating]:
    """Every threshold, or for a long curve a bounded number that still trace its shape."""
    every = ranking.thresholds
    if len(every) <= MOST_POINTS:
        return every
    if isinstance(ranking, IdealRanking):
        return np.append(every[:-1:5], every[-1])
    return every[_spread_out(len(every))]


@lru_cache(maxsize=64)
def _spread_out(size: int) -> NDArray[np.intp]:
    """Dense at the top of the ranking, which holds most of a PR curve with rare positives."""
    steps = np.arange(MOST_POINTS - 1)
    growing = (size - len(steps)) ** (steps / steps[-1])
    return np.append(0, steps + growing.round()).astype(np.intp).clip(max=size - 1)


def roc_chart(scorers: Sequence[Scorer], t: Text, title: str = "") -> Html:
    def plot() -> Plot:
        chance = t("app.curves.chance")
        curves = [Curve(chance, [0, 1], [0, 1], "soft", 1.5, "dot")]
        curves += _curves(scorers, lambda m: (m.false_positive_rate, m.recall))
        x, y = (Axis(t(f"app.curves.{name}"), ticks=HALVES) for name in ("false_alarms", "found"))
        return Plot(x, y, curves, [Label(chance, 0.6, 0.56, "soft", "below right")])

    alt = t("app.curves.roc_alt", area=scorers[0].ranking.roc_auc)
    return _chart("roc", alt, scorers, plot, lambda m: (m.false_positive_rate, m.recall), t, title)


def pr_chart(scorers: Sequence[Scorer], t: Text, title: str = "") -> Html:
    """A sample is drawn in steps, so that the area under it is the average precision."""
    first = scorers[0].ranking

    def points(matrices: ExpectedMatrix[NDArray[np.floating]]) -> tuple[NDArray[np.floating], ...]:
        recall, precision = matrices.recall, matrices.precision
        is_smooth = isinstance(first, IdealRanking)
        return (recall, precision) if is_smooth else in_steps(recall, precision[1:])

    def plot() -> Plot:
        share, chance = first.positives / (first.positives + first.negatives), t("app.curves.floor")
        curves = [Curve(chance, [0, 1], [share] * 2, "soft", 1.5, "dot"), *_curves(scorers, points)]
        label = Label(chance, 0.01, share, "soft", "above right" if share < 0.8 else "below right")
        x, y = (Axis(t(f"measures.{name}.name"), ticks=HALVES) for name in ("recall", "precision"))
        return Plot(x, y, curves, [label] if share > 0 else [])

    alt = t("app.curves.pr_alt", area=first.average_precision)
    return _chart("pr", alt, scorers, plot, lambda m: (m.recall, m.precision), t, title)


def sweep_chart(
    ranking: AnyRanking, threshold: float, axis: Axis, t: Text, measures: Sequence[str] = SWEPT
) -> Html:
    """Measures against the threshold."""

    def plot() -> Plot:
        x = np.linspace(axis.low, axis.high, 201)
        matrices = ranking.sweep(x)
        curves = [Curve(t(f"measures.{m}.name"), x, getattr(matrices, m), m, 2.5) for m in measures]
        return Plot(axis, Axis(""), curves)

    title, kept = t("app.curves.sweep"), _kept(ranking, (axis, t, *measures), plot)
    cursors, legend = [Cursor(threshold)], range(len(measures))
    return chart(
        "sweep", kept, alt=title, title=title, cursors=cursors, drag="point", legend=legend
    )


def _chart(
    name: str,
    alt: str,
    scorers: Sequence[Scorer],
    plot: Callable[[], Plot],
    place: Callable[[Matrix], tuple[float, float]],
    t: Text,
    title: str,
) -> Html:
    shape = name, t, *(scorer.name for scorer in scorers)
    cursors = [
        Cursor(*place(scorer.matrix), is_hollow=at > 0)
        for at, scorer in enumerate(scorers)
        if scorer.matrix is not None
    ]
    legend = range(1, len(scorers) + 1) if len(scorers) > 1 else ()
    kept = _kept(scorers[0].ranking, shape, plot)
    return chart(name, kept, alt=alt, title=title, cursors=cursors, legend=legend)


def _kept(ranking: AnyRanking, shape: Hashable, plot: Callable[[], Plot]) -> Plot:
    plots = _plots.setdefault(ranking, {})
    if shape not in plots:
        plots[shape] = plot()
    return plots[shape]


def _curves(
    scorers: Sequence[Scorer],
    points: Callable[[ExpectedMatrix[NDArray[np.floating]]], tuple[NDArray[np.floating], ...]],
) -> list[Curve]:
    curves = []
    for scorer, (colour, dash) in zip(scorers, LOOKS, strict=False):
        x, y = points(scorer.ranking.sweep(drawn_thresholds(scorer.ranking)))
        fill = "wash" if len(scorers) == 1 else ""
        curves.append(Curve(scorer.name or " ", x, y, colour, dash=dash, fill=fill))
    return curves
