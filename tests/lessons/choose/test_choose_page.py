"""The choice of a measure, as a visitor makes it."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("language", ["en", "ko"])
def test_answers_lead_to_advice_and_all_measures_print_on_one_sheet(visit, language):
    tab = visit(f"choose?lang={language}")
    tab.page.locator('[name="focus"][value="all"]').click()
    expect(tab.page.locator('.workbench [data-advice="report"]')).to_have_text("Macro-F1")
    sheet = tab.download(re.compile("^↓"))
    paper = tab.page.context.new_page()
    paper.set_content(sheet)
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", paper.pdf(format=size))) == 1
