"""Learn on a phone: the stepper, a guess, a task, the glossary, and the map of the course."""

import re

import pytest
from playwright.sync_api import expect

from confusion_lab.lessons import COURSE, path_of
from confusion_lab.text import LANGUAGES, Text

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}
EN = Text("en")
STEPS = list(COURSE["f1"].scenes)


def is_on(tab, name):
    expect(tab.page.locator("section:visible")).to_have_count(1)
    expect(tab.page.locator(f'[data-slide="{name}"]')).to_be_visible()


def from_menu(tab, label):
    tab.press("More for this step")
    tab.press(label)


def test_the_switch_keeps_what_was_done_in_each_view_and_back_goes_step_by_step(visit):
    tab = visit("?tp=70&fn=30&pos=spam", **PHONE)
    expect(tab.page.locator("[data-scene]:visible")).to_have_count(0)
    tab.press("Learn")
    is_on(tab, STEPS[0])
    tab.says(f"1 of {len(STEPS) + 3}")
    tab.scene(STEPS[0]).get_by_role("button", name="A dog, called cat").first.tap()
    tab.links(r"\?scene=boxes&scene\.answers=")
    tab.press("Next →")
    is_on(tab, STEPS[1])
    tab.page.reload()
    is_on(tab, STEPS[1])
    expect(tab.scene(STEPS[1]).get_by_role("button", name="A dog, called cat")).to_have_count(1)
    tab.page.go_back()
    is_on(tab, STEPS[0])
    tab.press("Lab")
    tab.shows(tp=70)
    tab.links(r"\?pos=spam&tp=70")
    tab.press("Learn")
    is_on(tab, STEPS[0])
    from_menu(tab, "Open in the lab")
    tab.shows(tp=3, fp=1, tn=7)
    tab.links(r"\?tp=3&")
    tab.press("↶ Undo")
    tab.shows(tp=70, fn=30)


@pytest.mark.parametrize("option", ["wrong", "skip"])
def test_a_guess_comes_first_and_is_never_asked_over_other_numbers(visit, option):
    tab = visit("matrix?scene=risk", **PHONE)
    scene = tab.scene("risk")
    expect(scene.locator(".spoiler:visible, .result:visible")).to_have_count(0)
    expect(scene.locator(".frame")).to_have_attribute("inert", "")
    scene.locator(f'[data-guess="{option}"]').first.tap()
    expect(scene.locator(".result")).to_be_in_viewport()
    expect(scene.locator(".guessed")).to_have_text(
        re.compile("Not quite" if option == "wrong" else "^$")
    )
    scene.locator("input[type=number]").fill("100")
    scene.locator("input[type=number]").press("Enter")
    tab.links("scene.tp=90")
    expect(scene.locator(".result")).to_be_hidden()
    tab.page.reload()
    expect(scene.locator(".spoiler").first).to_be_visible()
    expect(scene.locator(".guess")).to_be_hidden()
    from_menu(tab, "Start this step again")
    expect(scene.locator(".guess")).to_be_visible()


@pytest.mark.slow
def test_a_steps_link_opens_its_numbers_in_another_browser(visit, server):
    tab = visit("?scene=boxes", **PHONE)
    tab.scene("boxes").get_by_role("button", name="A dog, called cat").first.tap()
    from_menu(tab, "Share or save")
    link = tab.page.get_by_label("Link", exact=True).input_value()
    other = visit(link.removeprefix(server.url)).scene("boxes")
    expect(other.get_by_role("button", name="A dog, called cat")).to_have_count(1)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_whole_course_is_done_step_by_step_and_each_step_fits_a_phone(visit, language):
    tab, t = visit(f"course?lang={language}", reduced_motion="reduce", **PHONE), Text(language)
    page = tab.page
    tab.press(f"{t('course.start')} →")
    for name, lesson in COURSE.items():
        expect(page.locator("h1")).to_have_text(t(f"{name}.title"))
        for step, scene in lesson.scenes.items():
            is_on(tab, step)
            shown = tab.scene(step)
            expect(shown.locator(".result")).to_be_hidden()
            shown.locator('[data-guess="right"]' if scene.guess else '[data-do="show-me"]').tap()
            expect(shown).to_have_class(re.compile(r"\bdone\b"))
            expect(shown.locator(".result")).to_be_visible()
            assert shown.locator(".frame").bounding_box()["height"] < 600, (name, step)
            assert page.locator(".lab").evaluate("lab => lab.scrollWidth") <= 390, (name, step)
            page.locator("[data-do=forward]").tap()
        for ending in ("question-1", "question-2"):
            is_on(tab, ending)
            page.locator("[data-do=forward]").tap()
        assert page.locator(".scene [data-metric], .scene [name]").count() == 0
        page.locator("[rel=next]").tap()
    tab.says(t("course.end.title"))
    expect(page.locator(".course-map .finished")).to_have_count(len(COURSE))


def test_the_map_continues_where_the_reader_left_and_can_be_cleared(visit):
    step = list(COURSE["dice"].scenes)[1]
    tab = visit(f"{path_of('dice')}?scene={step}", **PHONE)
    tab.follow("Confusion Lab")
    expect(tab.page.locator(".course-map .begun")).to_contain_text(EN("dice.question"))
    tab.press("Continue →")
    is_on(tab, step)
    tab.page.go_back()
    tab.press("Clear my progress")
    expect(tab.page.locator(".course-map .begun")).to_have_count(0)
    tab.says("Start with lesson 1")


@pytest.mark.slow
def test_a_term_explains_itself_on_tap_hover_and_focus(visit):
    phone, laptop = visit("matrix?lang=ko", **PHONE), visit("matrix")
    phone.page.locator('.stage [data-term="precision"]').tap()
    expect(phone.page.get_by_role("tooltip")).to_contain_text("정밀도(precision)")
    expect(phone.page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    tip = laptop.page.get_by_role("tooltip")
    laptop.page.locator('.stage [data-term="recall"]').hover()
    expect(tip).to_contain_text("sensitivity")
    laptop.page.locator('.stage [data-term="npv"]').focus()
    expect(tip).to_contain_text("negative predictive value")
    laptop.page.keyboard.press("Escape")
    expect(tip).to_be_hidden()


@pytest.mark.slow
def test_the_phones_menu_is_named_and_closes_on_a_choice(visit):
    tab = visit(**PHONE)
    tab.page.get_by_role("button", name="Lessons", exact=True).tap()
    link = tab.page.get_by_role("link", name="5 · Dice")
    link.tap()
    tab.shows(tp=14)
    expect(link).not_to_be_in_viewport()
