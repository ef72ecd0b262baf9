"""An upload under quick hands and a bad network, and its end."""

import json

import pytest
from playwright.sync_api import expect

from tests.report.uploading import box_for, choose, start_upload, upload

CHECKED = "truth,checked,pred,score\n1,1,1,.9\n1,0,1,.7\n1,0,0,.4\n0,0,0,.6\n0,0,0,.1\n"
# Keeps the page's newest socket at hand, and holds back what it sends by `delay` ms.
WATCH = """(delay) => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
        if (this.url.includes("lab/socket")) window.line = this;
        setTimeout(() => send.call(this, data), delay);
    };
}"""
# Whether the server gives a report to a new socket that names this token.
IS_KEPT = """(token) => new Promise((done) => {
    const line = new WebSocket(new URL("lab/socket", location.origin.replace("http", "ws")));
    line.onopen = () => {
        if (token) line.send(`hold ${token}`);
        const asked = { page: "predictions", private: { file: "x" }, want: "file", about: "json" };
        line.send(JSON.stringify(asked));
    };
    line.onmessage = ({ data }) => done("content" in JSON.parse(data)) || line.close();
})"""


@pytest.fixture
def tab(visit):
    return visit("predictions")


def big_file(rows):
    return b"truth,pred,score\n" + b"1,1,0.912345678901234567\n0,1,0.612345678901234567\n" * rows


def token_of(tab, content):
    with tab.page.expect_response("**/lab/upload*") as reply:
        start_upload(tab, content)
    return reply.value.json()["token"]


def test_a_typed_threshold_is_in_the_download_and_outlasts_a_box(tab):
    upload(tab, CHECKED)
    tab.box("threshold").fill("0.35")
    report = json.loads(tab.download("Download JSON"))
    assert (report["threshold"], report["metrics"]["tp"]) == (0.35, 3)
    choose(tab, "Truth", "checked")
    tab.shows(tp=1, fp=3)
    expect(tab.box("threshold")).to_have_value("0.35")


@pytest.mark.slow
def test_a_correction_holds_through_a_quick_click_and_escape(tab):
    upload(tab, CHECKED)
    tab.shows(tp=2)
    tab.page.evaluate(WATCH, 150)
    choose(tab, "Truth", "checked")
    tab.page.get_by_text("First rows").click()
    tab.shows(tp=1, fp=1)
    expect(tab.page.get_by_role("table", name="First rows")).to_be_visible()
    box_for(tab, "Truth").click()
    tab.page.keyboard.press("Escape")
    assert json.loads(tab.download("Download JSON"))["columns"]["truth"] == "checked"
    expect(box_for(tab, "Truth")).to_have_value("checked")


@pytest.mark.slow
def test_a_mended_file_gets_fresh_guesses(tab):
    upload(tab, CHECKED.replace(".7", "high"), "bad.csv")
    choose(tab, "Scores", "(none)")
    tab.shows(tp=2)
    upload(tab, CHECKED, "mended.csv")
    tab.shows(roc_auc=5 / 6)


@pytest.mark.slow
def test_clicks_while_a_large_file_is_read_take_effect(tab):
    start_upload(tab, big_file(500_000))
    tab.page.get_by_text("Paste", exact=True).click()
    tab.press("한국어")
    expect(tab.page.get_by_text("이 파일 지우기")).to_be_visible(timeout=120_000)
    tab.shows(tp=500_000, fp=500_000)


@pytest.mark.slow
def test_a_sample_chosen_during_an_upload_wins(tab):
    held = []
    tab.page.route("**/lab/upload*", lambda route: held.append(route))
    with tab.page.expect_request("**/lab/upload*"):
        start_upload(tab, CHECKED)
    with tab.page.expect_event("requestfailed"):
        tab.press("Two competing models")
    tab.shows(tp=203)


@pytest.mark.slow
def test_an_upload_outlasts_a_lost_connection(tab):
    tab.page.evaluate(WATCH, 0)
    upload(tab, CHECKED)
    tab.shows(tp=2)
    tab.page.evaluate("line.close()")
    assert json.loads(tab.download("Download JSON"))["rows"] == 5


def test_a_reload_says_that_the_file_is_gone(tab):
    upload(tab, CHECKED)
    tab.shows(tp=2)
    tab.page.reload()
    tab.says("The server no longer has your file")
    expect(tab.metric("tp")).to_have_count(0)


def test_only_its_token_opens_an_upload_and_it_is_in_no_address(tab, visit):
    token, stranger = token_of(tab, CHECKED), visit("predictions")
    tab.shows(tp=2)
    assert len(token) == 32 and token not in tab.page.url and "mine" not in tab.page.url
    assert [stranger.page.evaluate(IS_KEPT, t) for t in ("", "0" * 32, token)] == [0, 0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["forget", "replace", "close", "leave and close"])
def test_the_file_is_freed(tab, visit, ending):
    witness = visit("predictions")
    if ending == "leave and close":
        held = []
        tab.page.route("**/lab/upload*", lambda route: held.append(route))
        start_upload(tab, CHECKED)
        tab.open("f1")
        with tab.page.expect_response("**/lab/upload*") as reply:
            held[0].continue_()
        token = reply.value.json()["token"]
        tab.open("predictions")
    else:
        token = token_of(tab, CHECKED)
    tab.shows(tp=2)
    if ending == "forget":
        tab.press("Forget this file")
        tab.says("One row a case")
    elif ending == "replace":
        upload(tab, CHECKED, "next.csv")
    else:
        tab.page.close()
    # Asking by the token would make the witness its holder, so it asks once, after a round trip.
    witness.press("Two competing models")
    witness.shows(tp=203)
    assert not witness.page.evaluate(IS_KEPT, token)
