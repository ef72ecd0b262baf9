"""Whatever happens to the frames, the page ends on the slider's value."""

import re
import time

from playwright.sync_api import expect

from tests.harness import Server, wait_for_charts

# Holds back whatever the page sends on a socket, Streamlit's included.
DELAY = """() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 150); };
}"""
# Cuts the frames' socket, so that frames travel by GET, where a test can get at them.
CUT = """() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
        return this.url.includes("/lab/") ? this.close() : send.call(this, data);
    };
}"""


def test_without_its_socket(visit):
    tab = visit()
    tab.page.evaluate(CUT)
    tab.shows(fp=int(tab.drag("fp", 1, 0.4, release=False)))


def test_with_a_socket_that_swallows_frames(visit):
    tab = visit()
    tab.shows(fp=int(tab.drag("fp", 1, 0.8)))
    tab.page.evaluate(CUT.replace("this.close()", "null"))
    tab.shows(fp=int(tab.drag("fp", 0.8, 0.4)))


def test_with_delay(visit):
    tab = visit()
    wait_for_charts(tab.page)
    tab.page.evaluate(DELAY)
    network = tab.page.context.new_cdp_session(tab.page)
    network.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {"offline": False, "latency": 150, **speeds})
    tab.drag("positives", 0.2, 0.5)
    fp = int(tab.drag("fp", 1, 0.25))
    tab.shows(fp=fp)
    tab.links(f"fp={fp}&")
    positives = int(tab.page.locator('[name="positives_exact"]').input_value())
    assert positives > 100 and tab.slider("fp").input_value() == str(fp)


def test_with_frames_that_fail(visit):
    tab = visit()
    wait_for_charts(tab.page)
    tab.page.evaluate(CUT)
    tab.page.route("**/lab/frame/**", lambda route: route.abort())
    tab.page.route("**/lab/charts/**", lambda route: route.abort())
    fp = int(tab.drag("fp", 1, 0.4, release=False))
    tab.says("Waiting for the server")
    tab.page.mouse.up()
    tab.shows(fp=fp)
    tab.links(f"fp={fp}&")
    tab.press("Swap positive class")
    tab.shows(fn=fp, tn=100)
    wait_for_charts(tab.page)
    expect(tab.page.locator(".lab.behind")).to_have_count(0)


def test_with_a_page_in_place_of_a_frame(visit):
    tab = visit()
    tab.page.evaluate(CUT)
    tab.page.route("**/lab/frame/**", lambda route: route.fulfill(body="<h1>Log in to Wi-Fi</h1>"))
    tab.shows(tp=int(tab.drag("tp", 1, 0.4)))


def test_a_late_frame_undoes_nothing(visit):
    tab, held = visit(), []
    tab.page.evaluate(CUT)
    tab.page.route("**/lab/frame/**", lambda route: held.append(route), times=1)
    fp = int(tab.drag("fp", 1, 0.1))
    tab.shows(fp=fp)
    held[0].continue_()
    tab.type("tp", 7)
    tab.shows(tp=7, fp=fp)


def test_after_a_restart_the_link_brings_the_state_back(visit):
    with Server() as server:
        tab = visit("matrix?tp=5&lang=ko", at=server)
        tab.type("fn", 15)
        tab.links("fn=15")
        tab.shows(recall=0.25)
        tab.page.get_by_text("English").click()
        tab.links("lang=en")
        server.stop()
        time.sleep(0.5)
        tab.type("fp", 20)
        server.start()
        expect(tab.page).to_have_url(re.compile("tp=5&fn=15&fp=20.*lang=en"), timeout=90_000)
        tab.says("The four counts")
        tab.shows(tp=5, fn=15, fp=20)
        tab.page.get_by_text("한국어").click()
        tab.says("네 칸의 사례 수")
        tab.shows(tp=5, fn=15, fp=20)


def test_a_rerun_while_the_panel_is_still_loading(visit):
    tab, held = visit("practice?mode=homework"), []
    tab.page.route("**/panel.js", lambda route: held.append(route))
    with tab.page.expect_request("**/panel.js"):
        tab.follow("F1 vs macro-F1")
    tab.says("F1 watches one class")
    tab.page.get_by_text("한국어").click()
    tab.says("기억할 것")
    held[0].continue_()
    tab.shows(fp=int(tab.drag("fp", 1, 0.5)))
    tab.says("실제 고양이 (양성)")
