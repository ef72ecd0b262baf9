"""The lessons on remedies, luck and the choice of a measure, as a visitor uses them."""

import re

import pytest
from playwright.sync_api import expect


def test_a_remedy_retrains_the_model_and_moves_its_line(visit):
    tab = visit("remedies?view=ideal")
    tab.shows(f1=0.275)
    tab.press("SMOTE")
    tab.shows(f1=0.175, recall=0.841)
    line = tab.page.locator(".workbench .plane > svg > .boundary").first
    expect(line).to_have_attribute("transform", re.compile(r"translate\(-?0\.0\)"))
    tab.type("percent", 50)
    tab.shows(f1=0.841)
    tab.links("share=0.5.*remedy=smote")


def test_a_smaller_test_set_widens_the_spread(visit):
    tab = visit("luck")
    tab.shows(f1_low=0.629, f1_high=0.768, upset=0.098)
    tab.type("cases", 1000)
    tab.shows(f1_low=0.455, f1_high=0.9, upset=0.323)
    tab.press("+100")
    expect(tab.page.locator(".workbench .scatterlayer .point")).to_have_count(100)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_answers_lead_to_advice_and_all_measures_print_on_one_sheet(visit, language):
    tab = visit(f"choose?lang={language}")
    tab.page.locator('[name="focus"][value="all"]').click()
    expect(tab.page.locator('[data-advice="report"]')).to_have_text("Macro-F1")
    sheet = tab.download(re.compile("^↓"))
    paper = tab.page.context.new_page()
    paper.set_content(sheet)
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", paper.pdf(format=size))) == 1
