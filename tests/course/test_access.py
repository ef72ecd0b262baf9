"""Every page by keyboard, on a phone, and under axe-core in light and dark."""

import re
import time

import pytest
from playwright.sync_api import expect

from confusion_lab.lessons import COURSE, path_of
from tests.axe import violations, violations_in_both_themes
from tests.harness import wait_for_charts

pytestmark = pytest.mark.slow
LESSONS = [path_of(name) for name in COURSE]
PAGES = [
    *LESSONS,
    "?tp=1000000000&fn=1000000000&fp=1000000000&tn=999999999&pin=1,2,3,4&pos=" + "W" * 40,
    "threshold?view=few&handful=constant",
    "multiclass?cells=" + ",".join(["12345"] * 64),
    "practice?topic=multiclass",
    "course",
    "practice?mode=challenges",
    *(f"predictions?sample={name}" for name in ("rare_positives", "two_models", "many_classes")),
]
# Notes the place of each control that gets the focus, starting with the first.
WATCH_FOCUS = """(controls) => {
    window.reached = [];
    addEventListener("focusin", ({ target }) => reached.push(controls.indexOf(target)));
    controls[0].focus();
    return controls.length;
}"""


def short(path):
    return path[:32] or "f1"


@pytest.mark.parametrize(
    "path", [*PAGES, "predictions", "?present=1&hide=1", "?scene=first"], ids=short
)
def test_axe_finds_nothing_on_the_whole_page(visit, path):
    page = visit(path, (1366, 1600)).page
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    wait_for_charts(page)
    assert violations_in_both_themes(page) == []


def test_axe_finds_nothing_on_a_phone_or_in_the_share_dialog(visit):
    tab = visit("?lang=ko", (390, 844), has_touch=True, is_mobile=True)
    assert violations(tab.page) == []
    tab.from_tools("공유")
    assert violations(tab.page) == []


@pytest.mark.parametrize(
    "path",
    [
        "matrix?pos=malignant&neg=adenocarcinoma",
        "imbalance",
        'multiclass?names=["Grade 1 adenocarcinoma","Grade 2 adenocarcinoma","malignant"]',
    ],
    ids=short,
)
@pytest.mark.parametrize("width", [390, 1366])
def test_no_word_of_a_name_is_broken_or_cut(visit, path, width):
    assert visit(path, (width, 844)).broken_names() == []


@pytest.mark.parametrize("path", [*PAGES, "practice?mode=homework", "predictions"], ids=short)
def test_a_phone_needs_no_sideways_scrolling(visit, path):
    page = visit(path, (390, 844), has_touch=True, is_mobile=True).page
    for language, label in (("en", "English"), ("ko", "한국어")):
        page.locator(".tools .menu-button").tap()
        page.get_by_role("button", name=label).tap()
        expect(page.locator("html")).to_have_attribute("lang", language)
        if path in PAGES:
            hangul = re.compile("[가-힣]" if language == "ko" else "^[^가-힣]*$")
            expect(page.locator(".lab .frame").first).to_have_text(hangul)
            page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
            wait_for_charts(page)
        widths = page.evaluate(
            """[document.documentElement, document.querySelector('[data-testid="stMain"]')]
                .map((element) => element.scrollWidth)"""
        )
        assert max(widths) <= 390, language


def test_a_slider_follows_a_finger(visit):
    tab = visit(size=(390, 844), has_touch=True, is_mobile=True)
    tab.shows(fp=200)
    box, touch = tab.slider("fp").bounding_box(), tab.page.context.new_cdp_session(tab.page)
    for kind, share in [("touchStart", 0.97), ("touchMove", 0.8), ("touchMove", 0.5)]:
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    tab.shows(fp=100)
    expect(tab.metric("macro_f1")).to_be_in_viewport()
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.links("fp=100")


@pytest.mark.parametrize("start", ['input[type="range"][name="threshold"]', ".stage .overlay"])
def test_a_swipe_scrolls_and_only_a_tap_moves_the_model(visit, start):
    tab = visit("threshold?threshold=0.1", (390, 844), has_touch=True, is_mobile=True)
    wait_for_charts(tab.page)
    target, touch = tab.page.locator(start).first, tab.page.context.new_cdp_session(tab.page)
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for step in range(8):
        point = {"x": x + step, "y": y - 10 * step}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    # A finger that rests before it lifts leaves the page no momentum.
    lift = {"type": "touchEnd", "touchPoints": [], "timestamp": time.time() + 1}
    touch.send("Input.dispatchTouchEvent", lift)
    tab.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 0")
    tab.settle()
    expect(tab.box("threshold")).to_have_value("0.1")
    expect(tab.slider("threshold")).to_have_value("0.1")
    target.tap(force=True)
    expect(tab.box("threshold")).to_have_value(re.compile(r"^0\.(49|5)"))


@pytest.mark.parametrize("path", LESSONS, ids=short)
def test_the_keyboard_reaches_every_control(visit, path):
    tab = visit(path)
    wait_for_charts(tab.page)
    controls = tab.page.locator(
        ".lab :is(input, button, a, summary, select, [tabindex='0']):not([inert] *)"
    )
    count = controls.locator("visible=true").evaluate_all(WATCH_FOCUS)
    for _ in range(count - 1):
        tab.page.keyboard.press("Tab")
    assert tab.page.evaluate("reached") == list(range(count))
    # A handle stays with a button that is pressed, where a locator would move on to the next.
    slider = tab.page.query_selector('.stage :is(input[type="range"], button[aria-pressed=false])')
    slider.press("ArrowRight" if slider.get_attribute("type") == "range" else "Space")
    expect(tab.page.locator(".lab > [role=status]")).not_to_be_empty()
    tab.links("=")
    assert slider.evaluate("control => control === document.activeElement")


@pytest.mark.parametrize("path", LESSONS, ids=short)
def test_axe_finds_nothing_in_any_step(visit, path):
    page = visit(f"{path}?scene=first", (1366, 1600)).page
    page.add_style_tag(content=".lab.learning.learning > section.scene { display: grid }")
    wait_for_charts(page)
    assert violations_in_both_themes(page) == []
