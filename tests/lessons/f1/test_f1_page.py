import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_pinned_pair_fits_one_screen_and_goes_on_to_imbalance(visit):
    tab = visit("?tp=45&fn=55&fp=10&tn=190&pin=90,10,100,100")
    tab.type("negatives", 900)
    tab.says("This is your own case")
    expect(tab.page.locator(".pinned tr").nth(1)).to_contain_text("450")
    expect(tab.page.locator(".pinned .card")).to_be_in_viewport(ratio=1)
    tab.follow("Compare at every share")
    tab.shows(f1=0.474, rival_f1=0.281)


def test_the_animals_sorted_in_one_step_are_counted_in_the_next(visit):
    tab = visit("?scene=boxes", size=(390, 844), has_touch=True, is_mobile=True)
    tab.scene("boxes").get_by_role("button", name="A dog, called cat").first.tap()
    tab.says("Right answers: 10 of 12")
    tab.press("Next →")
    tab.scene("questions").locator('button[value="precision"]').tap()
    expect(tab.scene("questions").locator('[data-measure="precision"]')).to_have_text("0.750")
