"""A click on one of Streamlit's controls, before Streamlit has heard of the drag just ended."""

import pytest
from playwright.sync_api import expect

from tests.harness import wait_for_charts

# Holds back all that the page sends to Streamlit, and then sends it in order.
HOLD = """() => {
    const { send } = WebSocket.prototype;
    const held = [];
    WebSocket.prototype.send = function (data) {
        return this.url.includes("/lab/") ? send.call(this, data) : held.push([this, data]);
    };
    window.letGo = async (gap) => {
        while (held.length) {
            send.call(...held.shift());
            if (gap) await new Promise((done) => setTimeout(done, gap));
        }
        WebSocket.prototype.send = send;
    };
}"""


@pytest.fixture(params=[(0, 0), (0, 400), (300, 0)], ids=["at once", "apart", "a moment later"])
def drag_then(visit, request):
    """Drags `tp`, clicks, and only then lets the messages through, together or apart."""
    wait, gap = request.param

    def act(find):
        tab = visit("?tp=100&fn=0&fp=150&tn=50&lang=en")
        wait_for_charts(tab.page)
        tab.page.evaluate(HOLD)
        tp = int(tab.drag("tp", 1, 0.5, release=False))
        tab.shows(tp=tp)
        find(tab.page).first.evaluate(
            """(control, wait) => addEventListener("pointerup", () => {
                setTimeout(() => control.click(), wait);
            }, { once: true })""",
            wait,
        )
        tab.page.mouse.up()
        tab.page.wait_for_timeout(700)
        tab.page.evaluate("(gap) => letGo(gap)", gap)
        tab.page.wait_for_timeout(500)  # for a late message to do its harm
        return tab, tp

    return act


def test_a_projector_click_survives_the_messages_around_it(visit):
    tab = visit("?present=1", (1280, 720))
    tab.shows(tp=100)
    tab.page.evaluate(HOLD)
    tab.press("Hide scores")
    tab.type("tp", 7)
    tab.shows(tp=7)
    tab.page.wait_for_timeout(300)
    tab.page.evaluate("letGo()")
    tab.links("tp=7&.*hide=1")


def test_an_example_replaces_the_drag(drag_then):
    tab, _ = drag_then(lambda page: page.get_by_role("button", name="↑ Accurate, yet far apart"))
    tab.shows(tp=50, tn=9890)
    tab.links("tn=9890")


def test_the_projector_keeps_the_drag(drag_then):
    tab, tp = drag_then(lambda page: page.get_by_role("button", name="Present"))
    expect(tab.page.locator(".lab.projector")).to_be_visible()
    tab.shows(tp=tp)
    tab.links(f"tp={tp}&.*present=1")


def test_another_language_keeps_the_drag(drag_then):
    tab, tp = drag_then(lambda page: page.get_by_text("한국어"))
    tab.says("실제 고양이 (양성)")
    tab.shows(tp=tp)
    tab.links(f"tp={tp}&.*lang=ko")


def test_another_page_neither_takes_nor_loses_the_drag(drag_then):
    tab, tp = drag_then(lambda page: page.get_by_role("link", name="Matrix"))
    tab.shows(tn=901)
    tab.links(r"/matrix\?lang=en$")
    tab.follow("F1")
    tab.shows(tp=tp, tn=50)
