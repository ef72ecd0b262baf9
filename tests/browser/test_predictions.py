import json
import re

import openpyxl
from playwright.sync_api import expect

from confusion_lab.cli import main
from confusion_lab.predictions import SAMPLES
from tests.harness import wait_for_charts

PETS = "actual;predicted\n" + "cat;cat\n" * 8 + "cat;dog\n" * 2 + "dog;cat\n" * 4 + "dog;dog\n" * 6


def upload(tab, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    tab.page.locator('input[type="file"]').set_input_files(file)
    tab.says(name)


def choose(tab, label, option):
    tab.page.get_by_role("combobox", name=label).click()
    tab.page.get_by_role("option", name=option, exact=True).click()


def settle(tab):
    """Streamlit loads its boxes late, and they push the report down as they come."""
    expect(tab.page.get_by_role("combobox")).to_have_count(5)
    tab.page.wait_for_selector('input[type="file"]', state="attached")
    wait_for_charts(tab.page)


def test_upload_correct_the_guess_and_download(visit):
    tab, stranger = visit("predictions"), visit("predictions")
    upload(tab, PETS)
    tab.says("Which class is the positive one")
    choose(tab, "Positive class", "cat")
    tab.shows(tp=8, fp=4, f1=16 / 22)
    choose(tab, "Positive class", "dog")
    tab.shows(tp=6, fp=2, accuracy=0.7)
    report = json.loads(tab.download("Download JSON"))
    assert (report["positive"], report["matrix"]) == ("dog", [[6, 4], [2, 8]])
    assert "accuracy" in tab.download("Download CSV")
    tab.page.get_by_text("The scikit-learn lines").click()
    expect(tab.page.get_by_test_id("stCode")).to_contain_text("'mine.csv'")
    with tab.page.expect_popup() as lesson:
        tab.follow("See why")
    expect(lesson.value.locator('[data-metric="tp"]')).to_have_text("6")

    upload(tab, b"%PDF-1.7", "paper.pdf")
    tab.says("This is a picture or a document")
    tab.shows(tp=6)
    upload(tab, PETS + "dog;dog\n", "more.csv")
    tab.shows(tp=7)
    tab.follow("Dice")
    tab.shows(tp=14)
    tab.follow("Your predictions")
    tab.shows(tp=7)
    stranger.page.get_by_text("한국어").click()
    stranger.says("한 행에 사례 하나씩")
    assert stranger.metric("tp").count() == 0
    tab.press("Forget this file")
    expect(tab.metric("tp")).to_have_count(0)


def test_the_threshold_moves_through_streamlit_alone(visit):
    tab, routed = visit("predictions"), []
    for event in ("request", "websocket"):
        tab.page.on(
            event,
            lambda sent: re.search("lab/(frame|charts)", sent.url) and routed.append(sent.url),
        )
    tab.press("Paste")
    tab.page.get_by_role("textbox").fill("y\tscore\n0\t40\n1\t45\n0\t50\n1\t55")
    tab.press("Read it")
    tab.shows(roc_auc=0.75)
    tab.says("no threshold is assumed")
    assert tab.metric("tp").count() == 0
    tab.page.keyboard.press("Escape")
    settle(tab)
    tab.drag("threshold", 0.5, 0.2, release=False)
    tab.shows(tp=2, fp=1)
    tab.page.mouse.up()
    tab.type("threshold", 52)
    tab.shows(tp=1, fp=0)
    tab.type("percent", 10)
    expect(tab.page.get_by_role("group", name="What if").locator("tr").nth(1)).to_contain_text(
        "0.950"
    )
    wait_for_charts(tab.page)
    assert json.loads(tab.download("Download JSON"))["threshold"] == 52 and routed == []


def test_labels_stay_text_on_the_page_and_in_the_export(visit, tmp_path):
    odd = "</script><img src=x> **b** :smile: www.a.org [l](x) $m$ <?> a -> b"[:58]
    rows = [f"{odd},0.9,0.6", f"{odd},0.4,0.7", *["no,0.2,0.3", "no,0.6,0.1"] * 3, ",0.5,0.5"]
    tab = visit("predictions")
    upload(tab, "\n".join(["truth,<b>a</b>_score,other_score", *rows]), "*x*.csv")
    tab.shows(tp=1, fp=3)
    wait_for_charts(tab.page)
    tab.says("Left out 1 row")
    paper = tab.page.context.new_page()
    (tmp_path / "report.html").write_text(tab.download("Download HTML"), encoding="utf-8")
    paper.goto((tmp_path / "report.html").as_uri())
    for page in (tab.page, paper):
        expect(page.locator(".chart-roc .textpoint").last).to_contain_text("other_score")
        expect(page.locator(".chart-roc")).to_contain_text("<b>a</b>_score")
        assert odd in page.locator(".lab").inner_text() and page.locator(".lab img").count() == 0
    expect(paper.locator('[data-metric="fp"]')).to_have_text("3")
    upload(tab, f"truth,score\n1,0.5\n0,0.1\n1,{odd}\n", "bad.csv")
    alert = tab.page.get_by_test_id("stAlert").first
    expect(alert).to_contain_text("Row 4")
    assert odd in alert.inner_text().replace("\N{WORD JOINER}", "")
    assert alert.locator("a, strong, img").count() == 0


def test_a_workbook_asks_for_its_sheet(visit, tmp_path):
    book = openpyxl.Workbook()
    for sheet, said in ((book.active, 1), (book.create_sheet("later"), 0)):
        for row in (["truth", "prediction"], [1, said], [0, 0], [1, 1]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    tab = visit("predictions")
    upload(tab, (tmp_path / "book.xlsx").read_bytes(), "book.xlsx")
    choose(tab, "Sheet", "later")
    tab.shows(tp=1, fn=1)


def test_a_thousand_classes_stay_readable(visit):
    rows = [f"c{n % 1000},c{(n + (n % 7 == 0)) % 1000}" for n in range(5000)]
    tab = visit("predictions")
    upload(tab, "\n".join(["truth,prediction", *rows]))
    expect(tab.metric("accuracy")).to_have_text("0.857", timeout=60_000)
    tab.says("The most frequent errors")
    assert tab.page.locator(".lab td").count() < 500


def test_the_commands_page_draws_offline(browser, tmp_path):
    out = tmp_path / "report.html"
    assert (
        main(["report", str(SAMPLES["many_classes"].path), "--html", str(out), "--lang", "ko"]) == 0
    )
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(out.as_uri())
    expect(page.locator(".shaded .hit")).to_have_count(10)
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    assert requests == [out.as_uri()]
    page.close()


def test_a_growing_verdict_leaves_the_slider_under_the_hand(visit):
    tab = visit("predictions?sample=rare_positives", (390, 1800))
    settle(tab)
    tab.drag("threshold", 0.5, 0.25)
    expect(tab.slider("threshold")).not_to_have_attribute("value", "0.5")
    findings = tab.page.locator(".verdict li")
    expect(findings).to_have_count(3)
    place = tab.slider("threshold").bounding_box()
    tab.drag("threshold", 0.25, 0.8, release=False)
    expect(findings).not_to_have_count(3)
    assert tab.slider("threshold").bounding_box() == place
    tab.page.mouse.up()
    tab.page.wait_for_function(
        "(list => list.scrollHeight === list.clientHeight)(document.querySelector('.verdict'))"
    )


def test_a_file_lost_with_the_connection_is_explained(visit):
    tab = visit("predictions")
    tab.page.evaluate(
        """() => {
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (data) { send.call(window.line = this, data); };
        }"""
    )
    upload(tab, "truth,prediction\n1,1\n0,1\n0,0\n")
    tab.shows(tp=1)
    with tab.page.expect_websocket(lambda socket: "stream" in socket.url):
        tab.page.evaluate("line.close()")
    app = tab.page.get_by_test_id("stApp")
    expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
    tab.page.get_by_text("한국어").click()
    tab.says("연결이 잠시 끊겨")
    expect(tab.metric("tp")).to_have_count(0)
