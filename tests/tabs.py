"""One server and one browser for all tests. A script error, or a request to any other host,
fails the test in which it happens."""

import re

import pytest
from playwright.sync_api import expect

from confusion_lab.text import Text
from confusion_lab.web.navigation import MENU
from tests.harness import Server

expect.set_options(timeout=15_000)
EMPTY_PAGE = "_stcore/health"  # A spare tab waits there, and so keeps its process.


class Tab:
    """A page, with the steps that a visitor takes on it."""

    def __init__(self, page):
        self.page = page

    def metric(self, name):
        return self.page.locator(f'[data-metric="{name}"]')

    def shows(self, **values):
        for name, value in values.items():
            expect(self.metric(name)).to_have_text(
                f"{value:.3f}"
                if isinstance(value, float)
                else f"{value:,}"
                if isinstance(value, int)
                else value
            )

    def says(self, words):
        expect(self.page.get_by_text(words).locator("visible=true").first).to_be_visible()

    def links(self, pattern):
        expect(self.page).to_have_url(re.compile(pattern))

    def slider(self, name):
        return self.page.locator(f'input[type="range"][name="{name}"]')

    def from_tools(self, label):
        """On a phone, Present, Share and the language are in the page's menu."""
        self.page.locator(".tools .menu-button").click()
        self.press(label)

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=isinstance(label, str)).first.click()

    def follow(self, label):
        self.page.get_by_role("link", name=label).first.click()

    def open(self, page, language="en"):
        """Goes to a page by the menu."""
        t = Text(language)
        group = next(group for group, pages in MENU.items() if page in pages)
        self.page.get_by_test_id("stTopNavSection").filter(
            has_text=t(f"app.groups.{group}")
        ).click()
        self.page.get_by_role("menuitem", name=t(f"{page}.short_title")).click()
        expect(self.page.locator("h1")).to_have_text(t(f"{page}.title"))

    def settle(self):
        """Until every change has been answered and painted."""
        expect(self.page.locator(".lab :is([data-waiting], [data-stale])")).to_have_count(0)

    def delay(self, ms):
        """Holds back whatever the page sends on a socket, Streamlit's included."""
        self.page.evaluate(
            """(ms) => {
                const { send } = WebSocket.prototype;
                WebSocket.prototype.send = function (data) {
                    setTimeout(() => this.readyState === 1 && send.call(this, data), ms);
                };
            }""",
            ms,
        )

    def broken_names(self):
        """The words of the stage's class names that are split, or stick out of their cell."""
        return self.page.evaluate(
            """[...document.querySelectorAll(".stage .name")].flatMap(({ firstChild: text }) =>
                [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
                    const range = new Range();
                    range.setStart(text, index);
                    range.setEnd(text, index + word.length);
                    const [first, second] = range.getClientRects();
                    const cell = text.parentNode.closest("th").getBoundingClientRect();
                    return second || first.right > cell.right + 3 || first.left < cell.left - 3;
                }).map(String))"""
        )

    def scene(self, name):
        return self.page.locator(f'[data-scene="{name}"]')

    def unfold(self):
        self.page.locator(".more > summary").click()

    def box(self, name):
        return self.page.locator(
            f'input[name="{name}_exact"], input[name="{name}"]:not([type="range"])'
        )

    def type(self, name, value):
        self.box(name).fill(str(value))
        self.box(name).press("Enter")

    def drag(self, name, start, end, release=True):
        """From one share of the slider's length to another."""
        self.slider(name).scroll_into_view_if_needed()
        box = self.slider(name).bounding_box()
        x, y = (lambda at: box["x"] + 2 + at * (box["width"] - 4)), box["y"] + box["height"] / 2
        self.page.mouse.move(x(start), y)
        self.page.mouse.down()
        self.page.mouse.move(x(end), y, steps=12)
        if release:
            self.page.mouse.up()
        return self.slider(name).input_value()

    def download(self, label):
        with self.page.expect_download() as download:
            self.press(label)
        return download.value.path().read_text(encoding="utf-8-sig")


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture(scope="session")
def contexts():
    """Browser profiles by their options. Their caches, and a tab that has compiled Streamlit's
    scripts before, each halve the time that a page takes to open."""
    return {}


def wipe(page, url):
    """Leaves a tab as a new one is: without routes, history or stored state."""
    page.unroute_all(behavior="ignoreErrors")
    page.emulate_media(color_scheme="null")
    page.goto(url + EMPTY_PAGE)
    page.evaluate("sessionStorage.clear(), localStorage.clear()")
    session = page.context.new_cdp_session(page)
    session.send("Page.resetNavigationHistory")
    session.detach()


@pytest.fixture
def visit(browser, server, contexts):
    faults, opened = [], {}

    def open_tab(path="", size=(1366, 768), at=None, locale="en-US", **options):
        profile = (locale, *sorted(options.items()))
        if profile not in contexts:
            contexts[profile] = browser.new_context(locale=locale, **options)
        spare = [page for page in contexts[profile].pages if page not in opened]
        page, home = spare[0] if spare else contexts[profile].new_page(), (at or server).url
        page.set_viewport_size({"width": size[0], "height": size[1]})
        own = (home, home.replace("http", "ws"), "blob:", "data:", "file:")
        opened[page] = {"pageerror": lambda error: faults.append(str(error))}
        for event in ("request", "websocket"):
            opened[page][event] = lambda sent: sent.url.startswith(own) or faults.append(sent.url)
        for event, listener in opened[page].items():
            page.on(event, listener)
        page.goto(home + path)
        page.wait_for_selector(".lab.live", timeout=60_000)
        page.set_default_timeout(20_000)
        return Tab(page)

    yield open_tab
    for page, listeners in opened.items():
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    for page in [page for context in contexts.values() for page in context.pages]:
        if page in opened:
            wipe(page, server.url)
        elif page.url != server.url + EMPTY_PAGE:
            page.close()
    assert faults == []
