import json

import openpyxl
import pytest
from playwright.sync_api import expect

from confusion_lab.cli import main
from confusion_lab.predictions import SAMPLES
from tests.harness import wait_for_charts
from tests.report import test_rare_classes
from tests.report.uploading import PETS, choose, upload

CUT_OFF = """() => [...document.querySelectorAll(".lab :is(.fitted, .card, table, pre)")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.innerText.slice(0, 80))"""


def test_upload_correct_the_guess_and_download(visit):
    stranger, tab = visit("predictions"), visit("predictions")
    upload(tab, PETS)
    tab.says("Which class is the positive one")
    choose(tab, "Positive class", "cat")
    tab.shows(tp=8, fp=4, f1=16 / 22)
    choose(tab, "Positive class", "dog")
    tab.shows(tp=6, fp=2, accuracy=0.7)
    report = json.loads(tab.download("Download JSON"))
    assert (report["positive"], report["matrix"]) == ("dog", [[6, 4], [2, 8]])
    assert "accuracy" in tab.download("Download CSV")
    tab.unfold()
    tab.press("Copy")
    assert "'mine.csv'" in tab.page.evaluate("getSelection().toString()")
    with tab.page.expect_popup() as lesson:
        tab.page.locator(".verdict li", has_text="served worst").get_by_role("link").click()
    expect(lesson.value.locator('[data-metric="tp"]')).to_have_text("6")
    tab.page.bring_to_front()  # A tab behind another gets one screen frame a second.

    upload(tab, b"%PDF-1.7", "paper.pdf")
    tab.says("This is a picture or a document")
    tab.shows(tp=6)
    upload(tab, PETS + "dog;dog\n", "more.csv")
    choose(tab, "Positive class", "dog")
    tab.shows(tp=7)
    tab.open("f1")
    tab.open("predictions")
    tab.shows(tp=7)
    stranger.page.bring_to_front()
    stranger.press("한국어")
    stranger.says("한 행에 샘플 하나씩")
    assert stranger.metric("tp").count() == 0
    tab.page.bring_to_front()
    tab.press("Forget this file")
    expect(tab.metric("tp")).to_have_count(0)


def test_paste_drag_the_threshold_and_forget(visit):
    tab = visit("predictions")
    tab.page.get_by_text("Paste", exact=True).click()
    tab.page.locator("[data-pasted]").fill("y\tscore\n0\t40\n1\t45\n0\t50\n1\t55")
    tab.press("Read it")
    tab.shows(roc_auc=0.75)
    tab.says("no threshold is assumed")
    expect(tab.box("threshold")).to_have_value("")
    assert tab.metric("tp").count() == 0
    tab.drag("threshold", 0.5, 0.2, release=False)
    tab.shows(tp=2, fp=1)
    tab.page.mouse.up()
    tab.type("threshold", 52)
    tab.shows(tp=1, fp=0)
    tab.type("percent", 10)
    in_use = tab.page.get_by_role("table", name="In real use")
    expect(in_use.get_by_role("row", name="Accuracy")).to_contain_text("0.950")
    wait_for_charts(tab.page)
    tab.press("Forget this file")
    expect(tab.page.locator("[data-pasted]")).to_have_value("")


def test_a_row_of_the_leaderboard_picks_its_model(visit):
    tab = visit("predictions?sample=two_models", (390, 844), has_touch=True)
    tab.shows(roc_auc=0.995)
    row = tab.page.get_by_role("row", name="tree_score").first
    row.scroll_into_view_if_needed()
    row.tap(position={"x": 300, "y": 15})
    tab.says("Verdict on “tree_score”")
    tab.shows(roc_auc=0.951)
    choose(tab, "Rank by", "Recall")
    tab.type("threshold", 0)
    tab.says("By recall, “tree_score” is the best, at 1.000")


def test_labels_stay_text_on_the_page_and_in_the_export(visit, tmp_path):
    odd = "</script><img src=x> **b** :smile: www.a.org [l](x) $m$ <?> a -> b"[:58]
    rows = [f"{odd},0.9,0.6", f"{odd},0.4,0.7", *["no,0.2,0.3", "no,0.6,0.1"] * 3, ",0.5,0.5"]
    tab = visit("predictions")
    upload(tab, "\n".join(["truth,<b>a</b>_score,other_score", *rows]), "*x*.csv")
    tab.press("<b>a</b>_score")
    tab.shows(tp=1, fp=3)
    wait_for_charts(tab.page)
    tab.says("Left out 1 row")
    paper = tab.page.context.new_page()
    (tmp_path / "report.html").write_text(tab.download("Download HTML"), encoding="utf-8")
    paper.goto((tmp_path / "report.html").as_uri())
    for page in (tab.page, paper):
        expect(page.locator(".chart-roc .legend")).to_have_text("<b>a</b>_scoreother_score")
        assert odd in page.locator(".lab").inner_text()
        assert page.locator(".frame img").count() == 0
    expect(paper.locator('[data-metric="fp"]')).to_have_text("3")
    expect(paper.get_by_text("From *x*.csv")).to_be_visible()
    upload(tab, f"truth,score\n1,0.5\n0,0.1\n1,{odd}\n", "bad.csv")
    problem = tab.page.locator(".problem")
    expect(problem).to_contain_text("Row 4")
    assert odd in problem.inner_text() and problem.locator("*").count() == 0


def drop(tab, content, name):
    tab.page.locator(".in-use").evaluate(
        """(target, [content, name]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([content], name));
            target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [content, name],
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "said"), [("%PDF-1.7", ".warning"), ("y,score\n1,.9\n0,.1\n1,x", ".problem")]
)
def test_what_is_wrong_with_a_file_dropped_far_down_comes_into_view(visit, content, said):
    tab = visit("predictions?sample=rare_positives", (390, 844))
    tab.box("cost").scroll_into_view_if_needed()
    expect(tab.page.locator(".row.file")).not_to_be_in_viewport()
    drop(tab, content, "broken.csv")
    expect(tab.page.locator(said)).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_cost_is_cleared_alone_by_its_button_or_by_emptying_its_box(visit):
    tab = visit("predictions?sample=rare_positives")
    tab.type("percent", 1)
    for clear in (lambda: tab.press("Clear the cost"), lambda: tab.type("cost", "")):
        tab.type("cost", 20)
        tab.says("costs least")
        clear()
        tab.says("Where 1% of the cases are positive, the threshold")
        expect(tab.box("cost")).to_have_value("")


@pytest.mark.slow
def test_a_drag_reaches_scores_far_below_a_half(visit):
    tab = visit("predictions")
    upload(tab, "y,score\n1,0.00009\n1,0.00007\n0,0.00002\n0,0.00001\n")
    tab.shows(tp=0)
    tab.drag("threshold", 1, 0.5)
    tab.shows(tp=2, fp=0)


@pytest.mark.slow
def test_one_tap_says_which_side_of_a_pasted_matrix_is_the_truth(visit):
    tab = visit("predictions", (390, 844), has_touch=True)
    tab.page.get_by_text("Paste", exact=True).click()
    tab.page.locator("[data-pasted]").fill("\tyes\tno\nyes\t40\t10\nno\t5\t45")
    tab.press("Read it")
    readings = tab.page.locator('[name="answer"]')
    expect(readings).to_have_count(2)
    expect(readings.last).to_be_in_viewport()
    readings.filter(has_text="Rows are the predictions").tap()
    tab.shows(tp=40, fp=10, fn=5)


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_thousand_classes_stay_readable(visit):
    rows = [f"c{n % 1000},c{(n + (n % 7 == 0)) % 1000}" for n in range(5000)]
    tab = visit("predictions")
    upload(tab, "\n".join(["truth,prediction", *rows]))
    expect(tab.metric("accuracy")).to_have_text("0.857", timeout=60_000)
    tab.unfold()
    tab.says("The most frequent errors")
    assert tab.page.locator(".lab td").count() < 500


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ko"])
def test_no_table_is_cut_off_on_a_phone(visit, language):
    long = "a_class_whose_name_is_long_and_differs_only_at_its_end_"
    cells = [f"{long}{y},{long}{p},{10**6 * (y == p) + y}" for y in range(9) for p in range(9)]
    models = ["y,gradient_boosting_pred,regularised_logistic_pred", "1,1,0", "0,0,0", "0,1,0"]
    files = {name: sample.path.read_text() for name, sample in SAMPLES.items()}
    files |= {"long": "\n".join(["y,p,count", *cells]), "models": "\n".join(models)}
    tab = visit(f"predictions?lang={language}", (390, 844))
    for name, content in files.items():
        upload(tab, content, f"{name}.csv")
        if name in ("many_classes", "long"):
            tab.page.locator('[name="positive"]').select_option(index=2)
        tab.type("cost", 1234)
        expect(tab.page.locator("[data-waiting]")).to_have_count(0)
        tab.page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        assert tab.page.evaluate(CUT_OFF) == [], name
        if name == "long":
            assert len(set(tab.page.locator('.shaded [scope="row"]').all_inner_texts())) == 9


def test_the_commands_page_draws_offline(browser, tmp_path):
    out, source = tmp_path / "report.html", SAMPLES["many_classes"].path
    assert main(["report", str(source), "--html", str(out), "--lang", "ko"]) == 0
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(out.as_uri())
    expect(page.locator(".shaded .hit")).to_have_count(10)
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    assert requests == [out.as_uri()]
    page.close()


@pytest.mark.slow
def test_a_growing_verdict_leaves_the_slider_under_the_hand(visit):
    tab = visit("predictions?sample=rare_positives", (390, 1800))
    tab.type("threshold", 0.25)
    tab.says("at a score of 0.25 or more")
    findings = tab.page.locator(".verdict li:visible")
    before, place = findings.count(), tab.slider("threshold").bounding_box()
    tab.drag("threshold", 0.25, 0.5, release=False)
    expect(findings).not_to_have_count(before)
    assert tab.slider("threshold").bounding_box() == pytest.approx(place, abs=0.1)
    tab.page.mouse.up()
    tab.page.wait_for_function(
        "(list => list.scrollHeight === list.clientHeight)(document.querySelector('.verdict'))"
    )


@pytest.mark.slow
def test_a_card_that_scrolls_into_view_during_a_drag_catches_up(visit):
    tab = visit("predictions?sample=rare_positives")
    cursor = tab.page.locator(".chart-pr .point")
    before, place = tab.metric("tp").inner_text(), cursor.get_attribute("style")
    tab.drag("threshold", 0.5, 0.1, release=False)
    expect(tab.metric("tp")).not_to_have_text(before)
    assert cursor.get_attribute("style") == place
    cursor.evaluate("cursor => cursor.scrollIntoView()")
    expect(cursor).not_to_have_attribute("style", place)
    tab.page.mouse.up()


@pytest.mark.slow
def test_favour_rare_classes_and_judge_each_group(visit):
    tab = visit("predictions")
    upload(tab, test_rare_classes.FILE)
    tab.says("Favouring rare classes raises macro-F1")
    tab.says("Mean of the groups")
    tab.press("Best for macro-F1")
    tab.says("Each probability is divided")
    report = json.loads(tab.download("Download JSON"))
    assert report["power"] == report["rare_classes"]["power"] > 0
    tab.shows(macro_f1=report["metrics"]["macro_f1"])
    choose(tab, "Also judge per", "(none)")
    expect(tab.page.get_by_text("Mean of the groups")).to_have_count(0)
    tab.shows(macro_f1=report["metrics"]["macro_f1"])
