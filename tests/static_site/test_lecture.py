"""A lecture on the built site, and what the site may not promise."""

import pytest
from playwright.sync_api import expect

from tests.classroom.decks import long_deck
from tests.static_site.test_visits import EN, KO, awake, by_menu

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]


def test_forty_slides_are_presented_and_printed(site_tab, home):
    deck = long_deck()
    with site_tab(service_workers="block") as tab:
        tab.goto(f"{home}lecture?{deck.query()}&present=1&scene=39")
        expect(tab.locator('.current [data-measure="tp"]')).to_have_text("39")
        tab.keyboard.press("PageDown")
        expect(tab.locator(".current h2").first).to_have_text(deck.slides[-1].title)
        tab.keyboard.press("Escape")
        with tab.expect_popup() as opened:
            tab.get_by_role("button", name=EN("lecture.handout.with")).click()
        expect(opened.value.locator("article")).to_have_count(40)


def test_the_plan_takes_one_more_slide_and_share_advises_no_server(site_tab, home):
    with site_tab(service_workers="block") as tab:
        tab.goto(f"{home}lecture/")
        awake(tab)
        tab.get_by_role("link", name=EN("lecture.plan.start")).click()
        expect(tab.locator(".deck li").first).to_be_visible()
        slides = tab.locator(".deck li").count()
        by_menu(tab, "dice")
        tab.get_by_role("button", name=EN("lecture.add")).click()
        tab.get_by_role("link", name=EN("lecture.open")).click()
        expect(tab.locator(".deck li")).to_have_count(slides + 1)
        tab.get_by_role("button", name=EN("lecture.link")).click()
        expect(tab.locator("[data-share=reach]")).to_have_text(EN("site.local"))
        tab.keyboard.press("Escape")
        tab.get_by_role("button", name=EN("app.present"), exact=True).click()
        expect(tab.locator(".projector > .current .card")).to_be_visible()
        tab.keyboard.press("PageDown")
        expect(tab.locator(".current:not(.veiled)")).to_have_attribute("data-slide", "1")


def test_offline_a_page_opens_without_its_slash(site_tab, home):
    with site_tab() as tab:
        tab.goto(home)
        awake(tab)
        tab.evaluate("navigator.serviceWorker.ready.then(() => true)")
        tab.context.set_offline(True)
        for path in ("ko/matrix?tp=3", "ko/matrix/index.html?tp=3"):
            tab.goto(home + path)
            expect(tab.locator("h1")).to_have_text(KO("matrix.title"))
            expect(tab.locator('[data-metric="tp"]')).to_have_text("3")
