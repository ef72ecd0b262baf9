"""Building, presenting and printing a lecture in a browser."""

import re

import pytest
from playwright.sync_api import expect

from confusion_lab.classroom.lecture import LECTURE, PLAN
from confusion_lab.lessons import COURSE
from confusion_lab.practice.questions import GOALS
from confusion_lab.text import LANGUAGES, Text
from tests.axe import violations_in_both_themes
from tests.classroom.decks import long_deck
from tests.course.test_projector import BROKEN_WORDS, SCREEN
from tests.harness import wait_for_charts

slow = pytest.mark.slow
ADD = "Add to my lecture"
THREE = "lecture?slides=matrix.risk,imbalance.saying_no,f1.lab&1.title=a&2.title=b&3.title=c"


def titled(tab, *titles):
    boxes = tab.page.locator(".deck [type=text]")
    expect(boxes).to_have_count(len(titles))
    for at, title in enumerate(titles):
        expect(boxes.nth(at)).to_have_value(title)


def on_screen(tab):
    expect(tab.page.locator(".projector > .current")).to_be_visible()
    tab.settle()
    return "".join(tab.page.locator(".projector > :is(.current, .stepper)").all_inner_texts())


def measure(tab, name):
    return tab.page.locator(f'.current [data-measure="{name}"]').first


def test_a_lecture_is_gathered_and_presented_and_the_lab_is_left_alone(visit):
    tab = visit("?tp=30&fn=10&fp=20&tn=40&pos=spam", SCREEN)
    tab.press(ADD)
    tab.says("Your lecture has 1 slide.")
    tab.page.locator(".workbench [type=number]").first.fill("80")
    tab.press(ADD)
    tab.says("Your lecture has 2 slides.")
    second = tab.metric("f1").inner_text()
    tab.open("practice")
    tab.press(ADD)
    tab.follow("Open it")
    tab.page.get_by_label("Title of slide 1").fill("<b>Mine")
    tab.press("Present")
    expect(tab.page.get_by_role("heading", name="<b>Mine")).to_be_visible()
    expect(measure(tab, "f1")).to_have_text("0.667")
    tab.page.locator(".current [type=range]").last.press("Home")
    expect(measure(tab, "f1")).to_have_text("0.857")
    tab.page.keyboard.press("PageDown")
    assert second != "0.667"
    expect(measure(tab, "f1")).to_have_text(second)
    tab.page.keyboard.press("PageDown")
    tab.says("the last slide")
    tab.page.keyboard.press("PageDown")
    tab.says("The answer")
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_label("Present from slide 3")).to_be_focused()
    tab.page.get_by_label("Present from slide 1").click()
    expect(measure(tab, "f1")).to_have_text("0.667")
    tab.press("Exit")
    tab.open("f1")
    tab.shows(f1=second)
    assert tab.page.evaluate("localStorage.getItem('confusion-lab progress')") is None


@slow
def test_the_list_by_keyboard(visit):
    tab = visit(THREE)
    tab.page.get_by_label("Move slide 1 down").focus()
    for _ in range(3):
        tab.page.keyboard.press("Enter")
    titled(tab, "b", "c", "a")
    tab.page.get_by_label("Remove slide 1").dblclick()
    titled(tab, "c", "a")
    tab.page.keyboard.press("Control+z")
    titled(tab, "b", "c", "a")
    tab.page.get_by_label("Place of slide 3").fill("1")
    tab.page.get_by_label("Remove slide 2").click()
    titled(tab, "a", "b", "c")
    tab.page.goto(tab.page.url.partition("?")[0] + "?slides=f1.lab&1.title=theirs")
    titled(tab, "theirs")
    tab.press("↶ Undo")
    titled(tab, "a", "b", "c")


@slow
def test_a_step_is_added_and_moved_by_touch(visit):
    tab = visit(THREE, (390, 844), has_touch=True, is_mobile=True)
    tab.links("3.title=c")
    tab.page.goto(tab.page.url.partition("lecture")[0] + "matrix?scene=risk")
    tab.page.get_by_label("More for this step").tap()
    tab.page.get_by_role("button", name=ADD).tap()
    tab.page.get_by_role("link", name="Open it").tap()
    tab.page.get_by_label("Move slide 4 up").tap()
    tab.page.get_by_label("Remove slide 1").tap()
    titled(tab, "b", Text("en")("matrix.scenes.risk.title"), "c")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390


@slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_clicker_runs_the_plan_and_page_up_undoes_each_press(visit, language):
    tab, t = visit(f"lecture?lang={language}", SCREEN, reduced_motion="reduce"), Text(language)
    tab.follow(t("lecture.plan.start"))
    tab.press(t("app.present"))
    seen, places = [on_screen(tab)], set()
    while True:
        slide = tab.page.locator(".current")
        places.add(slide.get_attribute("data-source"))
        assert tab.page.locator(".projector").evaluate("s => s.scrollHeight") == SCREEN[1], places
        assert slide.evaluate(BROKEN_WORDS) == []
        if t("app.projector.last") in seen[-1]:
            break
        tab.page.keyboard.press("PageDown")
        seen.append(on_screen(tab))
    assert places == {slide.name for slide in LECTURE.restore(PLAN)[0].slides}
    tab.page.keyboard.press("PageDown")
    for before in reversed(seen):
        assert on_screen(tab) == before
        tab.page.keyboard.press("PageUp")
    assert on_screen(tab) == seen[0]


@slow
def test_forty_slides_open_from_their_link_and_a_reload_keeps_the_slide(visit):
    deck = long_deck()
    tab = visit(f"lecture?{deck.query()}", SCREEN)
    tab.press("Get the link")
    tab.says("too long for a QR code")
    link = tab.page.get_by_label("Link", exact=True).input_value()
    other = visit(link[link.index("lecture?") :] + "&present=1", SCREEN, locale="ko-KR")
    on_screen(other)
    for _ in range(38):
        other.page.keyboard.press("PageDown")
    expect(measure(other, "tp")).to_have_text("39")
    other.links("scene=39")
    other.page.reload()
    expect(measure(other, "tp")).to_have_text("39")
    other.page.keyboard.press("PageDown")
    other.says(deck.slides[-1].title)
    expect(other.page.locator(".current")).to_contain_text(deck.shown[40].state.pos)


@slow
def test_a_slide_that_cannot_be_read_is_passed_over(visit):
    tab = visit("lecture?slides=f1.lab,f1.gone,challenge.flattered&present=1", SCREEN)
    expect(tab.page.locator(".notice")).to_contain_text("slide 2 (f1.gone)")
    tab.page.keyboard.press("PageDown")
    tab.says("2 of 2")
    tab.press("QR code")
    link = tab.page.get_by_label("Link", exact=True)
    expect(link).to_have_value(re.compile(r"/practice\?mode=challenges&challenge=flattered&"))


@slow
@pytest.mark.parametrize("button", ["Print a handout", "Print with answers"])
def test_a_handout_shows_answers_only_when_asked(visit, button):
    tab = visit("lecture?slides=matrix.risk,f1.lab,f1.question-1&2.tp=70&2.fn=30&title=Week+3")
    with tab.page.expect_popup() as opened:
        tab.press(button)
    expect(opened.value.locator("h1")).to_contain_text("Week 3")
    words = opened.value.locator("body").inner_text()
    shown = [answer in words for answer in ("9.2%", "0.378", "The answer")]
    assert shown == [button == "Print with answers"] * 3


@slow
def test_every_lab_and_challenge_fits_under_a_title(visit):
    names = [f"{name}.lab" for name in COURSE] + [f"challenge.{name}" for name in GOALS]
    titles = "".join(f"&{place}.title=Mine" for place in range(1, len(names) + 1))
    tab = visit(f"lecture?slides={','.join(names)}{titles}&present=1", SCREEN)
    screen = tab.page.locator(".lab.projector")
    for name in names:
        expect(tab.page.locator(".current")).to_have_attribute("data-source", name)
        tab.settle()
        wait_for_charts(tab.page)
        assert screen.evaluate("s => [s.scrollWidth, s.scrollHeight]") == list(SCREEN), name
        tab.page.keyboard.press("PageDown")


@slow
@pytest.mark.parametrize("path", ["lecture", "lecture?slides=f1.lab,gone", f"{THREE}&present=1"])
def test_access(visit, path):
    tab = visit(path)
    if "present" in path:
        on_screen(tab)
    assert violations_in_both_themes(tab.page) == []
