import re

import pytest
from playwright.sync_api import expect

from tests.lessons.hands import by_mouse_and_finger, pull

pytestmark = pytest.mark.slow


@by_mouse_and_finger
def test_the_line_drags_and_tilts_and_goes_along_to_the_next_step(visit, device):
    tab = visit("remedies?scene=line", **device)
    pull(tab, device, ".knob:not(.end)", ".field", 0.335)
    tab.says("Frauds caught: 5 of 5")
    pull(tab, device, '[data-drag="top_end"]', ".field", 0.6)
    tab.says("Frauds caught: 3 of 5")
    tab.press("Next →")
    counts = tab.scene("fit").locator("figcaption")
    expect(counts).to_contain_text("3 of 5")
    tab.press("Let the model draw")
    expect(counts).to_contain_text("2 of 5")


def test_a_remedy_retrains_the_model_and_moves_its_line(visit):
    tab = visit("remedies?view=ideal")
    tab.shows(f1=0.275)
    tab.press("Invent positives")
    tab.shows(f1=0.175, recall=0.841)
    line = tab.page.locator(".workbench .plane > svg > .boundary").first
    expect(line).to_have_attribute("transform", re.compile(r"translate\(-?0\.0\)"))
    tab.type("percent", 50)
    tab.shows(f1=0.841)
    tab.links("share=0.5.*remedy=smote")
