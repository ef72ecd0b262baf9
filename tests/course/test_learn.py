"""Reading a lesson on a phone: the animals, a guess, the glossary, and the way to the lab."""

import pytest
from playwright.sync_api import expect

from confusion_lab.lessons import COURSE, path_of
from confusion_lab.text import LANGUAGES

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def test_a_tapped_animal_moves_and_reading_leaves_the_lab_alone(visit):
    tab = visit("?tp=70&fn=30&pos=spam", **PHONE)
    tab.follow("Start with twelve animals")
    scene = tab.scene("boxes")
    expect(scene.get_by_role("heading")).to_be_in_viewport()
    dog = scene.get_by_role("button", name="A dog, called cat").first.element_handle()
    dog.tap()
    expect(scene.locator(".box b")).to_have_text(["3", "1", "1", "7"])
    tab.page.wait_for_function("dog => dog.getBoundingClientRect().left > 195", arg=dog)
    tab.shows(tp=70)
    scene.get_by_role("button", name="Open in the lab").tap()
    tab.shows(tp=3, fp=1, tn=7)
    tab.links("pos=spam&tp=3")
    tab.press("↶ Undo")
    tab.shows(tp=70, fn=30)


def test_the_animals_of_a_denominator_light_up(visit):
    tab = visit("?scene=questions", reduced_motion="reduce", **PHONE)
    scene = tab.scene("questions")
    lit = scene.locator(".pen button:is(.above, .below)")
    expect(scene.get_by_role("heading")).to_be_in_viewport()
    expect(lit).to_have_count(4)
    scene.locator("button", has_text="Precision").tap()
    expect(lit).to_have_count(5)
    expect(lit.first).to_have_css("transition-duration", "0s")


@pytest.mark.parametrize(
    ("option", "words"), [("about 0.9", "You guessed about 0.9. Not quite."), ("Just show me", "")]
)
def test_a_guess_comes_before_the_answer_and_can_be_skipped(visit, option, words):
    tab = visit("?scene=always_cat", **PHONE)
    scene = tab.scene("always_cat")
    expect(scene.locator('[data-measure="f1"]')).to_be_hidden()
    scene.get_by_role("button", name=option).tap()
    expect(scene.locator('[data-measure="f1"]')).to_be_visible()
    expect(scene.locator(".guessed")).to_have_text(words)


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
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", COURSE)
def test_scenes_start_early_and_fit_a_phone(visit, name, language):
    page = visit(f"{path_of(name)}?lang={language}", **PHONE).page
    boxes = [scene.bounding_box() for scene in page.locator("[data-scene]").all()]
    assert boxes[0]["y"] < 2 * 844 and max(box["height"] for box in boxes) < 900
    figures = page.locator("[data-scene] .frame").all()
    assert max(figure.bounding_box()["height"] for figure in figures) < 700
    assert page.locator(".scene [data-metric], .scene [name]").count() == 0


def test_the_phones_menu_is_named_and_closes_on_a_choice(visit):
    tab = visit(**PHONE)
    tab.page.get_by_role("button", name="Lessons", exact=True).tap()
    link = tab.page.get_by_role("link", name="5 · Dice")
    link.tap()
    tab.shows(tp=14)
    expect(link).not_to_be_in_viewport()
