"""The first lab in plain Streamlit."""

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

from tests.harness import ROOT

SOURCE = ROOT / "pages/sandbox.py"


def grades(**sliders):
    page = AppTest.from_file(SOURCE, default_timeout=60).run()
    for key, value in sliders.items():
        page.slider(key=key).set_value(value)
    assert not page.run().exception
    return [metric.value for metric in page.metric]


def test_it_opens_on_always_cat_and_follows_its_sliders():
    assert grades() == ["0.500", "0.000", "0.250", "0.333"]
    assert grades(tp=95, fp=5) == ["0.927", "0.962", "0.944", "0.950"]


def test_it_is_right_at_zero_counts():
    assert grades(positives=0, negatives=0) == ["undefined"] * 4
    assert grades(negatives=0) == ["1.000", "undefined", "1.000", "1.000"]


def test_it_is_short_and_a_copy_needs_only_the_library():
    source = SOURCE.read_text("utf-8")
    assert len(source.splitlines()) < 100 and "confusion_lab" not in source


@pytest.mark.slow
def test_the_menu_leads_there_in_the_visitors_language_and_back(visit):
    tab = visit("?lang=ko&tp=60")
    tab.page.get_by_test_id("stTopNavSection").last.click()
    tab.page.get_by_role("menuitem", name="코드 놀이터").click()
    tab.says("고양이의 F1")
    expect(tab.page.get_by_test_id("stCode")).to_contain_text("controls.slider(")
    tab.page.go_back()
    tab.shows(tp=60)
