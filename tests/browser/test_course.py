"""Each lesson: open its link, work its controls, check the numbers."""

import re

import pytest
from playwright.sync_api import expect

from confusion_lab.lessons import COURSE
from confusion_lab.text import Text
from tests.harness import wait_for_charts

pytestmark = pytest.mark.slow


def test_matrix(visit):
    tab = visit("matrix?tp=8&fn=2&fp=12&tn=78")
    tab.shows(precision=0.4, recall=0.8, npv=0.975)
    tab.unfold()
    lab = tab.page.locator(".workbench")
    lab.locator('button[value="specificity"]').click()
    expect(lab.locator(".cell.above [data-metric]")).to_have_text("78")
    expect(lab.locator(".cell.below [data-metric]")).to_have_text("12")
    expect(lab.locator(".dots .c1.above, .dots .c1.wrong.below")).to_have_count(2)
    expect(lab.locator(".lit .above mn")).to_have_text(["78", "78"])
    tab.page.locator('button[name="cell"][value="fn"]').click()
    tab.says("False negative, 2 cases")
    cells = lab.locator(".matrix .cell b")
    tab.press("scikit-learn")
    expect(cells).to_have_text(["78", "12", "2", "8"])
    tab.press("Textbook")
    expect(cells).to_have_text(["8", "12", "2", "78"])
    tab.press("Row shares")
    expect(cells).to_have_text(["40%", "60%", "2.5%", "97.5%"])
    tab.press("Column shares")
    expect(cells).to_have_text(["80%", "13.3%", "20%", "86.7%"])
    tab.type("fp", 0)
    tab.shows(precision=1.0)


def test_imbalance(visit):
    tab = visit("imbalance?share=0.5&recall=0.8&specificity=0.6")
    tab.shows(accuracy=0.7, tp=4000)
    tab.drag("percent", 0.5, 0)
    tab.shows(tp=8, fn=2)
    tab.drag("percent", 0, 1)
    tab.shows(fp=4, tn=6)
    tab.press("99% positive")
    tab.press("Always positive")
    tab.shows(accuracy=0.99, f1=0.995, macro_f1=0.497)
    tab.press("1% positive")
    tab.press("Always negative")
    tab.unfold()
    tab.press("Precision")
    tab.shows(accuracy=0.99, f1=0.0, precision="undefined")
    tab.links("precision")
    wait_for_charts(tab.page)
    assert "\n0.01,0.99,0.99,0," in tab.download("Download the table (CSV)")


def test_harmonic_mean(visit):
    tab = visit("harmonic-mean?precision=0.3&recall=0.6")
    tab.shows(f1=0.4, arithmetic_mean=0.45, geometric_mean=0.18**0.5)
    tab.unfold()
    tab.type("beta", 2)
    tab.shows(f_beta=0.5)
    tab.page.locator(".overlay").scroll_into_view_if_needed()
    wait_for_charts(tab.page)
    box = tab.page.locator(".overlay").bounding_box()
    tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tab.shows(precision=0.5, recall=0.5, f1=0.5)


def pixel(tab, mask, x, y):
    box = tab.page.locator(f'.stage [data-brush="{mask}"]').bounding_box()
    return box["x"] + (x + 0.5) * box["width"] / 16, box["y"] + (y + 0.5) * box["height"] / 16


def test_dice_by_mouse_and_keyboard(visit):
    tab = visit(f"dice?truth={'0' * 64}&predicted={'0' * 64}&brush=truth")
    tab.shows(dice="undefined", f1="undefined", accuracy=1.0)
    mouse = tab.page.mouse
    mouse.move(*pixel(tab, "truth", 0, 0))
    mouse.down()
    mouse.move(*pixel(tab, "truth", 5, 0))
    mouse.up()
    tab.shows(fn=6, dice=0.0)
    tab.press("Paint the marking")
    grid = tab.page.locator('.stage [data-brush="predicted"]')
    for key in ("Space", "Shift+ArrowRight", "ArrowDown", "Enter"):
        grid.press(key)
    tab.shows(tp=2, fp=1, dice=4 / 9, f1=4 / 9, iou=2 / 7)
    tab.press("Paint the spot")
    mouse.click(*pixel(tab, "truth", 5, 0))
    tab.shows(fn=3)


def test_dice_by_touch(visit):
    tab = visit("dice", (390, 844), has_touch=True, is_mobile=True)
    tab.shows(fp=18)
    assert tab.page.locator(".stage .pixels").bounding_box()["width"] / 16 >= 20
    touch = tab.page.context.new_cdp_session(tab.page)
    for kind, rows in [
        ("touchStart", [0]),
        ("touchMove", [4]),
        ("touchMove", [9]),
        ("touchEnd", []),
    ]:
        points = [dict(zip("xy", pixel(tab, "predicted", 0, row), strict=True)) for row in rows]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    tab.shows(fp=28)


def test_threshold(visit):
    tab = visit("threshold?threshold=0.3&seed=5")
    wait_for_charts(tab.page)
    ranking = COURSE["threshold"].opening.but(seed=5).ranking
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
    tab.press("The ideal curves")
    tab.type("positives", 20)
    tab.shows(roc_auc=COURSE["threshold"].facts["even"].roc_auc)
    tab.press("A handful of cases")
    tab.type("threshold", 1)
    for tp, fp in [(1, 0), (2, 0), (2, 1), (3, 2)]:
        tab.press("← Lower")
        tab.shows(tp=tp, fp=fp, roc_auc=12.5 / 16)
    tab.press("Raise →")
    tab.shows(tp=2, fp=1)


def test_multiclass(visit):
    tab = visit("multiclass?cells=47,3,45,5")
    tab.shows(macro_f1=0.417, f1_of_macro_means=0.543, micro_f1=0.52)
    tab.unfold()
    tab.press("3")
    tab.type("cell_2_0", 10)
    tab.press("cat")
    tab.shows(tp=47, fn=3, fp=55, tn=55)
    tab.type("size_0", 500)
    tab.shows(tp=470, fn=30)
    tab.press("8")
    expect(tab.page.locator(".grid input[type=number]")).to_have_count(64)


def test_a_curve_moves_in_place_and_plotly_ends_on_the_same_line(visit):
    tab = visit("imbalance")
    wait_for_charts(tab.page)
    chart = tab.page.locator(".stage .chart")
    sketch = chart.locator(".sketch path").nth(1)
    before = sketch.get_attribute("d")
    specificity = float(tab.drag("specificity", 0.95, 0.5, release=False))
    tab.shows(tn=f"{9900 * specificity:,g}")
    expect(sketch).to_be_visible()
    assert sketch.get_attribute("d") != before
    outline = "(path) => Object.values(path.getBoundingClientRect().toJSON())"
    moving = sketch.evaluate(outline)
    tab.page.mouse.up()
    wait_for_charts(tab.page)
    expect(sketch).to_be_hidden()
    assert chart.locator(".js-line").nth(1).evaluate(outline) == pytest.approx(moving, abs=2)


def test_each_lesson_leads_to_the_next_and_remembers_its_state(visit):
    tab, t, left = visit("?lang=ko"), Text("ko"), {}
    for name, lesson in COURSE.items():
        expect(tab.page.locator("h1")).to_have_text(t(f"{name}.title"))
        example, change = list(lesson.examples.items())[1]
        tab.page.locator(f'[name="example"][value="{example}"]').click()
        tab.links(re.escape(change(lesson.opening).query()))
        left[name] = tab.page.url
        tab.page.locator("[rel=next]").click()
    for name in ("f1", "dice"):
        tab.open(name, "ko")
        expect(tab.page).to_have_url(left[name])
