"""The built site, as visitors use it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from confusion_lab.lessons import COURSE
from confusion_lab.sitemap import PAGES
from confusion_lab.static_site.build import compressed_size
from confusion_lab.static_site.downloads import PINS
from confusion_lab.static_site.pages import folder_of
from confusion_lab.text import LANGUAGES, Text
from tests.harness import ROOT, wait_for_charts

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]  # One process, one build.
expect.set_options(timeout=30_000)

EN, KO = Text("en"), Text("ko")
LINK = "?tp=30&fn=10&fp=20&tn=40"  # Its F1 is 0.667, and the opening's is 0.500.
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


def f1(tab):
    return tab.locator('[data-metric="f1"]').first


def awake(tab):
    tab.wait_for_selector("html[data-python=ready]")


def by_menu(tab, page, t=EN):
    tab.click(".menu summary")
    tab.locator(".menu").get_by_role("link", name=t(f"{page}.short_title")).click()
    expect(tab.locator("h1")).to_have_text(t(f"{page}.title"))


def held_back(tab, pattern):
    """Requests that match wait until the function that this returns is called."""
    waiting = []
    tab.context.route(pattern, lambda route: waiting.append(route))

    def release():
        while not waiting:
            tab.evaluate("new Promise(requestAnimationFrame)")
        waiting.pop().continue_()

    return release


def test_the_folder_is_small_and_holds_its_licences(site_folder):
    files = {path: path.read_bytes() for path in site_folder.rglob("*") if path.is_file()}
    assert compressed_size(files) <= 9e6
    licences = files[site_folder / "licences.txt"].decode()
    assert [name for name, pin in PINS.items() if f"\n{pin}" not in licences] == []
    for holder in ("Confusion Lab", "Mozilla Public License", "Python Software Foundation"):
        assert holder in licences
    assert [path for path, content in files.items() if bytes(ROOT) in content] == []


def test_without_scripts_every_page_reads_and_every_link_leads_somewhere(site_tab, home):
    with site_tab(java_script_enabled=False, color_scheme="dark", **PHONE) as tab:
        tab.goto(home + LINK)
        expect(tab.locator("noscript .plain-note")).to_have_text(EN("site.no_scripts"))
        expect(f1(tab)).to_be_visible()
        expect(tab.locator("html")).to_have_css("color-scheme", "dark")
        tab.goto(f"{home}threshold/")
        expect(tab.locator(".workbench .overlay small").first).to_be_visible()
        tab.get_by_role("link", name="한국어").click()
        by_menu(tab, "predictions", KO)
        expect(tab.locator("main")).to_contain_text("confusion-lab report")
        links = set()
        for language in LANGUAGES:
            for name in PAGES:
                tab.goto(f"{home}{'' if language == 'en' else f'{language}/'}{folder_of(name)}")
                expect(tab.locator("h1")).to_have_text(Text(language)(f"{name}.title"))
                expect(tab.locator(".scene .result:visible")).to_have_count(
                    len(COURSE[name].scenes) if name in COURSE else 0
                )
                assert tab.evaluate("document.documentElement.scrollWidth") <= 390, name
                links |= {*tab.evaluate("[...document.links].map((link) => link.href)")}
        assert [
            link for link in links if tab.request.get(link, max_redirects=0).status != 200
        ] == []


def test_a_links_numbers_are_the_only_ones_ever_shown(site_tab, home):
    with site_tab(service_workers="block") as tab:
        script, python = held_back(tab, "**/site.js"), held_back(tab, "**/packages.bin")
        tab.goto(home + LINK, wait_until="commit")
        expect(tab.locator(".waking")).to_be_visible()
        expect(f1(tab)).to_have_text("0.500")
        expect(f1(tab)).to_be_hidden()
        script()
        tab.wait_for_selector(".lab.live")
        expect(f1(tab)).to_be_hidden()
        expect(tab.locator(".for-link")).to_be_visible()

        # A page whose link changes nothing reads at once, and its controls wait.
        second = list(PAGES)[1]
        by_menu(tab, second)
        expect(tab.locator("[data-metric]").first).to_be_visible()
        expect(tab.locator(".workbench input").first).to_be_disabled()
        tab.go_back()
        expect(tab.locator("h1")).to_have_text(EN("f1.title"))
        expect(f1(tab)).to_be_hidden()

        python()
        awake(tab)
        expect(f1(tab)).to_be_visible()
        assert f1(tab).text_content() == "0.667"
        expect(tab.locator(".waking")).to_be_hidden()
        expect(tab.locator("[data-asleep]")).to_have_count(0)


def test_a_python_that_does_not_arrive_is_said(site_tab, home):
    with site_tab(service_workers="block") as tab:
        tab.context.route("**/interpreter.bin", lambda route: route.fulfill(body=b"cut short"))
        tab.goto(f"{home}?utm_source=newsletter")
        expect(tab.locator(".status .failed")).to_be_visible()
        expect(tab.locator(".waking")).to_be_hidden()
        expect(f1(tab)).to_be_visible()


@pytest.mark.parametrize(
    ("locale", "path", "folder"),
    [
        ("ko-KR", "", "ko/"),
        ("ko-KR", "ko/?lang=en", ""),
        ("en", "?lang=ko", "ko/"),
        ("en", "ko/", "ko/"),
    ],
)
def test_the_first_language(site_tab, home, locale, path, folder):
    with site_tab(locale=locale) as tab:
        held_back(tab, "**/*.bin")
        tab.goto(home + path)
        tab.wait_for_selector(".lab.live")
        expect(tab.locator("h1")).to_have_text((KO if folder else EN)("f1.title"))
        assert tab.url.partition("?")[0] == home + folder
        tab.get_by_role("button", name="English" if folder else "한국어").click()
        tab.wait_for_url(lambda url: url.partition("?")[0] != home + folder)
        tab.reload()
        expect(tab.locator(".lab.live .tools [aria-pressed=true]")).to_have_text(
            "English" if folder else "한국어"
        )


def test_the_whole_course_offline_on_one_python(site_tab, home):
    with site_tab(service_workers="block") as tab:
        tab.goto(home)
        tab.wait_for_selector("html[data-python=ready][data-fetched]")
        tab.context.set_offline(True)
        tab.fill('[name="fp_exact"]', "100")
        tab.get_by_role("button", name="한국어").click()
        expect(tab.locator("h1")).to_have_text(KO("f1.title"))
        expect(f1(tab)).to_have_text("0.667")
        expect(tab).to_have_url(re.compile(r"/ko/\?.*fp=100.*lang=ko"))

        charts = 0
        for name in list(PAGES)[1:]:
            by_menu(tab, name, KO)
            expect(tab).to_have_title(f"{KO(f'{name}.short_title')} · Confusion Lab")
            wait_for_charts(tab)
            charts += tab.locator(".js-plotly-plot").count()
            expect(tab.locator("[data-stale], .warning:visible")).to_have_count(0)
        assert charts

        # A link that Python has only now drawn leads to its lesson, with its numbers.
        by_menu(tab, "practice", KO)
        further = tab.locator(".further a")
        while not further.count():
            tab.locator('[name="help"]').click()
            expect(tab.locator("[data-waiting]")).to_have_count(0)
        further.click()
        expect(tab).to_have_url(re.compile(r"/ko/([\w-]+/)?\?.*lang=ko"))
        expect(tab.locator(".steps")).to_be_visible()

        tab.get_by_role("button", name=KO("app.share.button"), exact=True).click()
        expect(tab.locator("dialog img")).to_have_attribute("src", re.compile("^data:image/png"))
        assert tab.input_value("[data-share=link]").partition("?")[0] == tab.url.partition("?")[0]
        with tab.expect_download() as download:
            tab.click("[data-picture=svg]")
        assert b"<svg" in download.value.path().read_bytes()
        tab.keyboard.press("Escape")

        tab.get_by_role("button", name=KO("app.present")).click()
        title = tab.text_content("h1")
        tab.locator("[rel=next]").last.dispatch_event("click")
        expect(tab.locator("h1")).not_to_have_text(title)
        expect(tab.locator(".lab.projector")).to_be_visible()
        assert tab.evaluate("workers.length") == 1


def test_back_returns_to_the_place_and_a_reload_works_offline(site_tab, home):
    with site_tab(**PHONE) as tab:
        tab.goto(home + LINK)
        awake(tab)
        expect(f1(tab)).to_have_text("0.667")
        tab.click(".theme")
        tab.locator("[rel=next]").scroll_into_view_if_needed()
        place = tab.evaluate("scrollY")
        tab.click("[rel=next]")
        tab.wait_for_function("scrollY === 0")
        tab.go_back()
        tab.wait_for_function("(place) => Math.abs(scrollY - place) < 50", arg=place)

        tab.evaluate("navigator.serviceWorker.ready.then(() => true)")
        tab.context.set_offline(True)
        tab.reload()
        awake(tab)
        expect(f1(tab)).to_have_text("0.667")
        expect(tab.locator(".lab")).to_have_attribute("data-theme", "dark")
        tab.click(".menu summary")
        around = Axe().run(tab, context={"exclude": [".lab"]})
        assert around.violations_count == 0, around.generate_report()


def test_a_link_opens_the_fold_that_holds_its_setting(site_tab, home):
    with site_tab(service_workers="block") as tab:
        tab.goto(f"{home}threshold?miss_cost=20")
        awake(tab)
        expect(tab.locator('[name="miss_cost_exact"]')).to_be_visible()
        expect(tab.locator('[name="miss_cost_exact"]')).to_have_value("20")


def test_the_projector_turns_and_reveals_before_python_is_ready(site_tab, home):
    with site_tab(service_workers="block") as tab:
        python = held_back(tab, "**/packages.bin")
        tab.goto(f"{home}matrix/?present=1&scene=risk")
        scene = tab.locator('[data-scene="risk"]')
        expect(scene.locator(".guess")).to_be_visible()
        tab.keyboard.press("PageDown")
        expect(scene.locator(".result")).to_be_visible()
        tab.keyboard.press("PageUp")
        python()
        awake(tab)
        expect(scene.locator(".result")).to_be_hidden()
