import re

import pytest

from confusion_lab.lessons.threshold.state import ThresholdState
from tests.harness import wait_for_charts
from tests.lessons.hands import by_mouse_and_finger, pull

pytestmark = pytest.mark.slow


@by_mouse_and_finger
def test_the_cut_drags(visit, device):
    tab = visit("threshold?scene=roc", **device)
    pull(tab, device, ".cut b", ".tiles", 0.57)
    tab.says("Spam caught: 2 of 4")
    pull(tab, device, ".tiles li:nth-child(4)", ".tiles", 0.01)
    tab.says("You drew the")
    tab.press("Next →")
    tab.says("Does the spam have the higher score?")
    pull(tab, device, ".field", ".field", 0.99)
    tab.says("The wins fill the area")


def test_the_lab(visit):
    tab = visit("threshold?threshold=0.3&seed=5")
    wait_for_charts(tab.page)
    ranking = ThresholdState(seed=5).ranking
    tab.shows(**vars(ranking.at(0.3)), roc_auc=ranking.roc_auc)
    m = ranking.at(float(tab.drag("threshold", 0.3, 0.6, release=False)))
    tab.shows(tp=m.tp, fp=m.fp)
    # The overlay's point lies where Plotly itself would put it.
    gap = tab.page.locator(".stage .chart-roc").evaluate(
        """(chart, [x, y]) => {
            const plot = chart.querySelector(".js-plotly-plot"), {xaxis, yaxis} = plot._fullLayout;
            const at = plot.getBoundingClientRect();
            const dot = chart.querySelector(".point").getBoundingClientRect();
            return Math.hypot(at.left + xaxis._offset + xaxis.d2p(x) - dot.left - dot.width / 2,
                              at.top + yaxis._offset + yaxis.d2p(y) - dot.top - dot.height / 2);
        }""",
        [m.false_positive_rate, m.recall],
    )
    assert gap < 1.5
    tab.page.mouse.up()
    tab.press("Best for F1")
    tab.unfold()
    tab.shows(f1=float(ranking.sweep(ranking.thresholds).f1.max()))
    tab.press(re.compile("Draw again"))
    tab.links("seed=6")
    tab.press("Ideal curves")
    tab.type("positives", 20)
    tab.shows(roc_auc=0.925)
    tab.press("A few cases")
    tab.type("threshold", 1)
    for tp, fp in [(1, 0), (2, 0), (2, 1), (3, 2)]:
        tab.press("← Lower")
        tab.shows(tp=tp, fp=fp, roc_auc=12.5 / 16)
    tab.press("Raise →")
    tab.shows(tp=2, fp=1)
