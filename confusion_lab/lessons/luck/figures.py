"""The charts, controls and sentences that the lab on luck shares with its scenes."""

from collections.abc import Sequence

import numpy as np

from confusion_lab.figures.charts import Cursor, chart
from confusion_lab.figures.controls import Button, buttons, slider
from confusion_lab.figures.plots import Axis
from confusion_lab.lessons.luck.plots import gap_plot, pile_plot, range_plot, spread_plot
from confusion_lab.lessons.luck.state import LuckState
from confusion_lab.live.ladders import COUNTS
from confusion_lab.live.markup import Html
from confusion_lab.text import Text
from metrics import F1Spread
from metrics.spread import F1Gap

Span = tuple[float, float]
CLOSE_UP = (0.5, 0.9)
RARE = 0.001  # A smaller chance is given in words, since the sums may be this far out.
HUNDRED_TESTS = (np.arange(100) + 0.5) / 100  # Each stands for a hundredth of all test sets.
GAP_AXES = (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5)


def spread_chart(
    models: Sequence[F1Spread], t: Text, drawn: Sequence[float] = (), span: Span = (0, 1)
) -> Html:
    """The spread of one model or two, and the first one's drawn test sets."""
    named = {t(f"app.model.{who}"): model for who, model in zip("ab", models, strict=False)}
    plot = spread_plot(Axis(t("luck.chart.x"), *span), t("luck.chart.y"), named, drawn)
    legend = (0, 1) if models[1:] else ()
    return chart("spread", plot, alt=middle_in_words(models[0], t), legend=legend)


def pile_chart(model: F1Spread, drawn: Sequence[float], marked: int, label: str, t: Text) -> Html:
    """Results around the true F1, which is near 0.7."""
    x = Axis(t("luck.chart.x"), *CLOSE_UP)
    plot = pile_plot(x, t("luck.chart.dots"), drawn, marked, label)
    return chart("spread", plot, alt=middle_in_words(model, t), cursors=[_truth(model, t)])


def _truth(model: F1Spread, t: Text) -> Cursor:
    return Cursor(model.expected.f1, None, t("luck.figures.truth", m=model.expected))


def range_chart(model: F1Spread, t: Text, span: Span = (0, 1), title: str = "") -> Html:
    """A hundred typical results. A chart with a `title` is one of two, and too low for a label."""
    x, results = Axis(t("luck.chart.x"), *span), model.quantile(HUNDRED_TESTS).tolist()
    plot = range_plot(x, t("luck.chart.range"), results, model.middle)
    truth = Cursor(model.expected.f1) if title else _truth(model, t)
    return chart("spread", plot, alt=middle_in_words(model, t), title=title, cursors=[truth])


def gap_chart(gap: F1Gap, t: Text, shortest_axis: float = 0) -> Html:
    """A hundred typical gaps between equal models, and the gap that was seen."""
    gaps = gap.by_luck(HUNDRED_TESTS)
    widest = next((end for end in GAP_AXES if end > max(gaps[-1], gap.size)), 1)
    x = Axis(t("luck.chart.gap"), 0, max(widest, shortest_axis))
    plot = gap_plot(x, t("luck.chart.equals"), gaps, gap.size)
    seen = Cursor(gap.size, None, t("luck.chart.seen", gap=gap))
    return chart("spread", plot, alt=chance_in_words(gap, t), cursors=[seen])


def size_slider(name: str, size: int, low: int, high: int, t: Text) -> Html:
    mark = {"positives": "c0", "negatives": "c1"}.get(name, "")
    return slider(name, t(f"luck.sliders.{name}"), size, low, high, mark=mark, ladder=COUNTS)


def draw_buttons(t: Text) -> Html:
    options = [Button("draw", str(more), t("luck.draw.more", more=more)) for more in (1, 10, 100)]
    return buttons(t("luck.draw.title"), options, is_titled=True, is_quiet=True)


def drawn_f1(state: LuckState) -> list[float]:
    return list(state.model.draw(state.drawn, state.seed).f1.tolist())


def middle_in_words(model: F1Spread, t: Text) -> str:
    return t("luck.says.middle", middle=model.middle, m=model.expected)


def chance_in_words(gap: F1Gap, t: Text) -> str:
    if not gap.size:
        return t("luck.says.no_gap", usual=float(gap.by_luck(0.95)))
    if gap.chance < RARE:
        return t("luck.says.never", gap=gap)
    return t("luck.says.chance", gap=gap)


def verdict_in_words(gap: F1Gap, t: Text) -> str:
    if not gap.size:
        return t("luck.verdict.level")
    ahead = "A" if gap.f1 > gap.rival_f1 else "B"
    return t("luck.verdict.clear" if gap.is_clear else "luck.verdict.unclear", ahead=ahead)


def need_in_words(gap: F1Gap, t: Text) -> str:
    if not gap.size:
        return t("luck.says.enter_rival")
    if (positives := gap.positives_needed) is None:
        return t("luck.says.hopeless")
    key = "luck.says.enough" if gap.is_clear else "luck.says.needs"
    return t(key, positives=positives, cases=gap.cases_with(positives))


def upset_in_words(state: LuckState, t: Text) -> str:
    if not state.lead:
        return t("luck.says.equal")
    upset, tie, worse = state.upset, state.model.ties(state.rival), "B" if state.lead > 0 else "A"
    said = t(f"luck.says.{'upset' if upset >= RARE else 'settled'}", worse=worse, upset=upset)
    return f"{said} {t('luck.says.ties', tie=tie)}" if tie >= 10 * RARE else said
