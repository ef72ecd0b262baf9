import re

import pytest
from playwright.sync_api import expect

from tests.harness import wait_for_charts

pytestmark = pytest.mark.slow


def test_the_sliders_and_the_examples(visit):
    tab = visit("imbalance?share=0.5&recall=0.8&specificity=0.6")
    tab.shows(accuracy=0.7, tp=4000)
    tab.drag("percent", 0.5, 0)
    tab.shows(tp=8, fn=2)
    tab.press("99% positive")
    tab.press("Always positive")
    tab.shows(accuracy=0.99, f1=0.995, macro_f1=0.497)
    tab.press("1% positive")
    tab.press("Always negative")
    tab.unfold()
    tab.press("Precision")
    tab.shows(accuracy=0.99, f1=0.0, precision="undefined")
    assert "\n0.01,0.99,0.99,0," in tab.download("Download the curves (CSV)")


def test_a_curve_moves_in_place_and_plotly_ends_on_the_same_line(visit):
    tab = visit("imbalance")
    wait_for_charts(tab.page)
    chart = tab.page.locator(".stage .chart")
    sketch = chart.locator(".sketch path").nth(1)
    before = sketch.get_attribute("d")
    specificity = float(tab.drag("specificity", 0.95, 0.5, release=False))
    tab.shows(tn=int(9900 * specificity + 0.5))
    expect(sketch).to_be_visible()
    assert sketch.get_attribute("d") != before
    outline = "(path) => Object.values(path.getBoundingClientRect().toJSON())"
    moving = sketch.evaluate(outline)
    tab.page.mouse.up()
    wait_for_charts(tab.page)
    expect(sketch).to_be_hidden()
    assert chart.locator(".js-line").nth(1).evaluate(outline) == pytest.approx(moving, abs=2)


def test_a_chart_keeps_its_height_while_its_neighbour_loses_a_line(visit):
    tab = visit("imbalance", (1100, 620))
    wait_for_charts(tab.page)
    canvas = tab.page.locator(".stage .canvas")
    before = pytest.approx(canvas.bounding_box()["height"], abs=0.1)
    tab.drag("specificity", 0.95, 1, release=False)
    tab.shows(fp=0)
    assert canvas.bounding_box()["height"] == before
    tab.page.mouse.up()
    assert canvas.bounding_box()["height"] != before


def test_the_table_below_the_screen_stays_and_catches_up_with_a_scroll_or_the_release(visit):
    tab = visit("imbalance")
    tab.page.set_viewport_size({"width": 1366, "height": 500})
    accuracy = tab.page.locator(".share-table td").first  # At 1%, as the lab's own bar is.
    tab.drag("specificity", 0.95, 0.5, release=False)
    expect(tab.metric("accuracy")).to_have_text(re.compile(r"^0\.[45]"))
    expect(accuracy).to_have_text("0.949")
    tab.page.evaluate("document.querySelector('.share-table').scrollIntoView({block: 'end'})")
    expect(accuracy).to_have_text(re.compile(r"^0\.[45]"))
    tab.page.mouse.up()
    tab.page.evaluate("document.querySelector('h1').scrollIntoView()")
    tab.drag("specificity", 0.5, 1)
    expect(accuracy).to_have_text("0.998")


def test_two_models_from_a_blank_tab_to_a_table_and_a_picture(visit):
    tab = visit("imbalance")
    tab.page.evaluate("delete Navigator.prototype.clipboard")  # It is absent over plain http.
    tab.press("+ Compare two models")
    tab.box("rival_name").fill("숲 & <i>")
    tab.press("Counts")
    for cell, count in {"tp": 24, "fn": 6, "fp": 97, "tn": 873}.items():
        tab.box(cell).fill(str(count))
    tab.box("percents").fill("3")
    tab.says("This is your own case")
    tab.press("Copy as Markdown")
    tab.says("Copied")
    tab.box("percents").fill("")
    tab.page.keyboard.press("ControlOrMeta+v")
    pasted = tab.box("percents").input_value()
    assert r"F1 (숲 \& \<i\>)" in pasted
    tab.type("percents", "3")
    tab.shows(f1=0.318, rival_f1=0.279, crossover_f1=0.143)
    assert "\n0.03,0.3178807947,0.279" in tab.download("Download the table (CSV)")

    wait_for_charts(tab.page)
    tab.press("Share")
    tab.page.locator("[data-share=figure]").select_option(index=1)
    picture = tab.download("SVG")
    assert all(
        words in picture for words in ("숲 &amp; &lt;i&gt;", "equal at 14.3%", "positives, %")
    )
    assert "Zoom" not in picture
    tab.press("Close")
    tab.open("harmonic_mean")
    tab.shows(precision=0.198, recall=0.8)
