"""The lab on luck, as a visitor uses it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_two_typed_results_get_a_verdict_that_more_positives_change(visit):
    tab = visit("luck")
    for name, value in {"f1": 0.81, "rival_f1": 0.86, "positives": 40, "cases": 2000}.items():
        tab.type(name, value)
    verdict = tab.page.locator(".luck-verdict")
    expect(verdict).to_have_text("B’s lead could be luck.")
    tab.type("positives", 600)
    expect(verdict).to_have_text("B’s lead is unlikely to be luck.")
    tab.links("positives=600&negatives=1400")


def test_a_smaller_test_set_widens_the_spread(visit):
    tab = visit("luck?positives=100&negatives=9900")
    tab.shows(f1_low=0.629, f1_high=0.768, upset=0.098)
    tab.type("cases", 1000)
    tab.shows(f1_low=0.455, f1_high=0.9, upset=0.323)
    tab.press("+100")
    expect(tab.page.locator(".workbench .scatterlayer .point")).to_have_count(100)
