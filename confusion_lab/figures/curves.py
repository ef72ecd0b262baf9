"""The ROC and PR curves, and measures against the threshold."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from confusion_lab.figures.charts import (
    Axis,
    Chart,
    Cursor,
    Drawing,
    Label,
    baseline,
    line,
)
from confusion_lab.figures.line_labels import labels_on_lines
from confusion_lab.figures.measures import Matrix
from confusion_lab.text import Text
from metrics import IdealRanking, Ranking, blind_baselines

MOST_POINTS = 300
HALVES = ((0, "0"), (0.5, "0.5"), (1, "1"))
DASHES = ("solid", "dash")


class Model(NamedTuple):
    """A ranking to draw, faintly below the threshold `until`, and its matrix at the cursor."""

    ranking: Ranking | IdealRanking
    matrix: Matrix | None
    name: str = ""
    until: float = -np.inf


def drawn_thresholds(ranking: Ranking | IdealRanking) -> NDArray[np.floating]:
    """Every threshold, or for a long curve a bounded number that still trace its shape."""
    every = ranking.thresholds
    if len(every) <= MOST_POINTS:
        return every
    # The top of the ranking is short but holds most of a PR curve with rare positives.
    last = len(every) - 1
    picks = np.union1d(np.linspace(0, last, 1500).round(), np.geomspace(1, last, 1500).round())
    fine = every[picks.astype(np.intp)]
    matrices = ranking.sweep(fine)
    walked = np.nan_to_num(matrices.recall) * 2 + np.nan_to_num(matrices.false_positive_rate)
    kept = np.searchsorted(walked, np.linspace(0, walked[-1], MOST_POINTS - 20))
    return fine.take(np.unique(np.concatenate([np.arange(19), kept, [len(fine) - 1]])))


def roc_chart(models: Sequence[Model], depends_on: Hashable, t: Text) -> Chart:
    def draw() -> Drawing:
        chance = t("app.curves.chance")
        lines = _curves(models, "false_positive_rate", "recall", shape="linear")
        return Drawing(
            [baseline(chance, [0, 1], [0, 1]), *lines.traces],
            [Label(chance, 0.55, 0.55, "soft", "bottom right"), *lines.labels],
        )

    x, y = [Axis(t(f"measures.{m}.name"), ticks=HALVES) for m in ("false_positive_rate", "recall")]
    cursors = _cursors(models, lambda m: (m.false_positive_rate, m.recall))
    alt = t("app.curves.roc_alt", area=models[0].ranking.roc_auc)
    return Chart("roc", t("app.curves.roc"), alt, x, y, depends_on, draw, cursors)


def pr_chart(models: Sequence[Model], depends_on: Hashable, t: Text) -> Chart:
    """Drawn in steps, so that the area under it is the average precision."""
    first = models[0].ranking

    def draw() -> Drawing:
        share = blind_baselines(first.positives, first.negatives).average_precision
        shape = "vh" if isinstance(first, Ranking) else "linear"
        chance, lines = t("app.curves.chance"), _curves(models, "recall", "precision", shape)
        traces, labels = [baseline(chance, [0, 1], [share] * 2), *lines.traces], [*lines.labels]
        if share > 0:
            labels.append(
                Label(chance, 0.03, share, "soft", "top right" if share < 0.85 else "bottom right")
            )
        if isinstance(first, Ranking) and -np.inf < models[0].until <= first.thresholds[-1]:
            # A curve built by hand ends with the misleading straight lines beside it.
            recall, precision = first.pr_curve()
            straight = np.nan_to_num(precision, nan=1.0)
            traces.append(
                line(t("app.curves.joined"), recall, straight, "soft", width=1.5, dash="dash")
            )
        return Drawing(traces, labels)

    x, y = [Axis(t(f"measures.{m}.name"), ticks=HALVES) for m in ("recall", "precision")]
    cursors = _cursors(models, lambda m: (m.recall, m.precision))
    alt = t("app.curves.pr_alt", area=first.average_precision)
    return Chart("pr", t("app.curves.pr"), alt, x, y, depends_on, draw, cursors)


def sweep_chart(
    ranking: Ranking | IdealRanking,
    threshold: float,
    axis: Axis,
    depends_on: Hashable,
    t: Text,
) -> Chart:
    """Precision, recall, F1 and macro-F1 against the threshold."""

    def draw() -> Drawing:
        x = np.linspace(axis.low, axis.high, 401)
        matrices = ranking.sweep(x)
        named = [
            (t(f"measures.{name}.name"), getattr(matrices, name), name)
            for name in ("f1", "macro_f1", "precision", "recall")
        ]
        traces = [line(words, x, y, colour, width=2.5) for words, y, colour in named]
        return Drawing(traces, labels_on_lines(x, named))

    title, y = t("app.curves.sweep"), Axis(t("app.score"))
    cursors = [Cursor(threshold)]
    return Chart("sweep", title, title, axis, y, depends_on, draw, cursors, "point")


def _curves(models: Sequence[Model], across: str, up: str, shape: str) -> Drawing:
    traces, labels = [], []
    for index, model in enumerate(models):
        thresholds = drawn_thresholds(model.ranking)
        matrices = model.ranking.sweep(thresholds)
        x, y = getattr(matrices, across), getattr(matrices, up).copy()
        if len(y) > 1 and np.isnan(y[0]):
            y[0] = y[1]  # the first step reaches back to the axis
        if not (reached := thresholds >= model.until).all():
            traces.append(line(model.name, x, y, "contour", shape=shape))
            x, y = x[reached], y[reached]
        colour = ("f1", "macro_f1")[index]
        trace = line(model.name, x, y, colour, shape=shape, dash=DASHES[index])
        if len(models) == 1:
            trace |= {"fill": "tozeroy", "fillcolor": "var(--wash)"}
        else:
            words = f"{('━━━', '– – –')[index]} {model.name}"
            labels.append(Label(words, 0.9, 0.22 - 0.1 * index, colour, "middle left"))
        traces.append(trace)
    return Drawing(traces, labels)


def _cursors(
    models: Sequence[Model], place: Callable[[Matrix], tuple[float, float]]
) -> list[Cursor]:
    return [
        Cursor(*place(model.matrix), kind="hollow" if index else "")
        for index, model in enumerate(models)
        if model.matrix is not None
    ]
