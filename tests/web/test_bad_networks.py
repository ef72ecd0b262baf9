"""Whatever happens to the line, the page ends on the slider's value."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness import Server

pytestmark = pytest.mark.slow

# Breaks the socket that is open now. The next one works.
BREAK = """(how) => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
        if (!this.url.includes("/lab/") || (window.broken ??= this) !== this) send.call(this, data);
        else if (how === "closed") this.close();
    };
}"""
# Each answer seems to have queued for an hour. What the page sends is kept in `sent`.
BUSY = """() => {
    const [{ parse }, { send }] = [JSON, WebSocket.prototype];
    window.sent = [];
    JSON.parse = (text) => parse(text, (name, value) => (name === "queued" ? 3_600_000 : value));
    WebSocket.prototype.send = function (data) {
        if (data[0] === "{") sent.push(parse(data));
        send.call(this, data);
    };
}"""


@pytest.mark.parametrize("how", ["closed", "silent"])
def test_a_broken_socket_is_replaced(visit, how):
    tab = visit()
    tab.shows(fp=int(tab.drag("fp", 1, 0.8)))
    tab.page.evaluate(BREAK, how)
    fp = int(tab.drag("fp", 0.8, 0.4))
    tab.press("Always dog")
    tab.shows(tp=0, fp=0)
    tab.press("↶ Undo")
    tab.shows(tp=100, fp=fp)
    expect(tab.page.locator(".lab.behind")).to_have_count(0)


def test_with_delay(visit):
    tab = visit()
    tab.delay(150)
    tab.drag("positives", 0.2, 0.5)
    fp = int(tab.drag("fp", 1, 0.25))
    tab.shows(fp=fp)
    tab.links(f"fp={fp}&")
    positives = int(tab.box("positives").input_value())
    assert positives > 100 and tab.slider("fp").input_value() == str(fp)


def test_a_drag_on_a_busy_server_sends_less_and_still_ends_on_its_value(visit):
    tab = visit()
    tab.page.evaluate(BUSY)
    tab.shows(fp=int(tab.drag("fp", 1, 0.8)))
    tab.page.evaluate("sent.length = 0")
    fp = int(tab.drag("fp", 0.8, 0.4))
    tab.shows(fp=fp)
    assert [message.get("is_passing") for message in tab.page.evaluate("sent")] == [None]


def test_a_hand_that_rests_on_a_busy_server_gets_its_frame(visit):
    tab = visit()
    tab.page.evaluate(BUSY.replace("3_600_000", "1000"))
    tab.shows(fp=int(tab.drag("fp", 1, 0.8)))
    tab.shows(fp=int(tab.drag("fp", 0.8, 0.4, release=False)))
    tab.page.mouse.up()


def test_after_a_restart_the_page_goes_on_where_it_was(visit):
    with Server() as server:
        tab = visit("matrix?tp=5&lang=ko", at=server)
        tab.type("fn", 15)
        tab.shows(recall=0.25)
        tab.press("English")
        tab.says("The four counts")
        server.stop()
        tab.says("Waiting for the server")
        tab.type("fp", 20)
        server.start()
        expect(tab.page).to_have_url(re.compile("tp=5&fn=15&fp=20.*lang=en"), timeout=90_000)
        app = tab.page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=90_000)
        tab.open("dice")
        tab.page.go_back()
        tab.press("한국어")
        tab.says("네 칸의 샘플 수")
        tab.shows(tp=5, fn=15, fp=20)


def test_leaving_while_the_script_is_still_loading(browser, server):
    with browser.new_page() as page:
        held = []
        page.route("**/page.js", lambda route: held.append(route))
        with page.expect_request("**/page.js"):
            page.goto(server.url)
        page.get_by_role("button", name="Start here").click()
        page.get_by_role("menuitem", name="Reading the matrix").click()
        expect(page).to_have_title("2 · Reading the matrix · Confusion Lab")
        held[0].continue_()
        page.locator('input[name="tp"]').press("ArrowRight")
        expect(page.locator('[data-metric="tp"]')).to_have_text("10")
