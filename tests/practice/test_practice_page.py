"""Practice as a student and a lecturer meet it."""

import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from confusion_lab.practice import LARGEST_SEED
from confusion_lab.practice.questions import TOPICS, in_series, kinds_of, question
from confusion_lab.practice.state import Homework
from confusion_lab.practice.worksheets import QUESTIONS_A_SHEET, printable
from confusion_lab.text import LANGUAGES, Text
from tests.axe import violations_in_both_themes
from tests.harness import wait_for_charts

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def verdict_and_next_are_in_view(tab):
    for shown in (tab.page.locator(".marking"), tab.page.get_by_role("button", name="Next")):
        expect(shown).to_be_in_viewport(ratio=1)


def test_a_newcomer_practises_on_a_phone(visit):
    tab = visit("practice", **PHONE)
    tab.press(Text("en")(in_series("basics", 1, 1).solution))
    tab.press("Check")
    tab.says("✓ Right")
    tab.press("Next")
    tab.links("topic=basics&series=1&question=2&challenge=flattered$")
    asked, box = in_series("basics", 1, 2), tab.page.get_by_label("Your answer")
    box.fill(f"{asked.mistakes['answers_for_cats'].gives:.1%}")
    tab.press("Check")
    tab.says("Dividing by the “cat” answers")
    expect(tab.page.locator(".box.below")).to_contain_text("false alarms")
    verdict_and_next_are_in_view(tab)
    m = asked.facts["m"]
    box.fill(f"{m.tp}/{m.positives}")
    box.press("Enter")
    tab.says("✓ Right")
    verdict_and_next_are_in_view(tab)
    tab.follow("See it in the lesson")
    tab.shows(tp=m.tp, fp=m.fp)
    tab.page.go_back()
    tab.says("Right at the first try: 1 of 2")


@pytest.mark.slow
def test_every_kind_keeps_its_verdict_in_view_on_a_phone(visit):
    tab = visit("practice?topic=all", **PHONE)
    for number in range(1, 16):
        expect(tab.page.get_by_role("heading", name=f"Question {number}")).to_be_in_viewport()
        asked = in_series("all", 1, number)
        if asked.choices:
            tab.press(Text("en")(next(each for each in asked.choices if each != asked.solution)))
        else:
            tab.page.get_by_label("Your answer").fill(
                f"{min(m.gives for m in asked.mistakes.values()):.3f}"
            )
        tab.page.get_by_role("button", name="Check").dblclick()
        tab.says("Hint:")
        verdict_and_next_are_in_view(tab)
        tab.press("Solution")
        tab.says("The answer:")
        verdict_and_next_are_in_view(tab)
        assert tab.page.locator(".lab").evaluate("lab => lab.scrollWidth <= lab.clientWidth")
        tab.press("Next")
    tab.page.reload()
    tab.says("Right at the first try: 0 of 15")


@pytest.mark.slow
def test_a_challenge_is_solved_during_the_drag(visit):
    tab = visit("practice")
    tab.press("Challenges")
    badge = tab.page.locator(".badge")
    expect(badge).to_have_text("Not yet")
    tab.press("Hint 1")
    tab.says("must be close to 0")
    tab.drag("positives", 0.2, 0.7, release=False)
    expect(badge).to_contain_text("Solved")
    tab.says(re.compile(r"F1 0.9\d+ · Macro-F1 0.[45]"))
    tab.page.mouse.up()
    tab.box("tp").fill("7")  # It is sent only as the click takes the focus.
    tab.press("Next")
    tab.shows(tp=90, fp=100)
    tab.links("challenge=disagree&tp=90")
    expect(badge).to_have_text("Not yet")
    tab.says("Solved: 1 of")
    tab.page.locator("select[name=challenge]").select_option("fine_curve")
    tab.says("Get ROC-AUC above")
    wait_for_charts(tab.page)
    tab.page.locator("select[name=challenge]").select_option("flattered")
    tab.shows(tp=7)


@pytest.mark.slow
def test_a_question_is_a_slide_that_the_clicker_solves(visit):
    tab = visit("?scene=question-1")
    first = tab.page.locator('[data-part="question-1"]')
    first.get_by_label("Your answer").fill("0.01")
    first.get_by_label("Your answer").press("Enter")
    expect(first).to_contain_text("Try once more")
    tab.page.goto(tab.page.url + "&present=1")
    expect(first).to_have_class(re.compile("veiled"))
    expect(first.locator(".prompt")).to_be_visible()
    expect(first.locator(".marking, .working, input:visible")).to_have_count(0)
    tab.page.keyboard.press("PageDown")
    expect(first.locator(".working")).to_be_in_viewport(ratio=1)
    tab.page.keyboard.press("Escape")
    expect(first).to_contain_text("Try once more")


@pytest.mark.slow
def test_a_seed_typed_without_enter_gives_matching_sheets_and_key(visit):
    tab = visit("practice?mode=homework")
    tab.press("Dice")
    tab.box("seed").fill("2718")
    with tab.page.expect_download() as download:
        tab.press("Download the sheets and the key")
    tab.links("seed=2718&copies=30&lessons=f1%2Cmatrix%2Cimbalance%2Charmonic_mean%2Cthreshold")
    with ZipFile(download.value.path()) as archive:
        for name in ("sheets", "key"):
            page = archive.read(f"seed-2718-{name}.html").decode()
            assert page.count("<section>") == 30 and page.count("seed 2718") == 60


@pytest.mark.slow
def test_a_refused_box_stops_the_download_that_follows_it(visit):
    tab, downloads = visit("practice?mode=homework&copies=2"), []
    button = tab.page.get_by_role("button", name="Download the sheets and the key")
    notice = tab.page.locator(".lab > .notice")
    tab.page.on("download", lambda download: downloads.append(download.suggested_filename))
    tab.box("copies").fill("501")
    button.dblclick()
    expect(notice).to_contain_text("from 1 to 500")
    tab.box("seed").fill("-1")
    tab.box("copies").fill("3")
    button.click()
    expect(notice).to_contain_text("from 0 to 999,999,999")
    # While an answer is on its way, the box is not the judge.
    tab.delay(1500)
    tab.press("Dice")
    tab.box("copies").fill("0")
    button.click()
    tab.settle()
    expect(notice).to_contain_text("out of range")
    tab.box("seed").fill("8")
    with tab.page.expect_download():
        button.click()
    assert downloads == ["homework-seed-8.zip"]


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_sheet_prints_on_two_pages_that_both_bear_its_number(browser, language):
    """No choice of lessons gives a fuller page than five of the tallest kind under a long stamp."""
    paper, t, kinds = browser.new_page(), Text(language), kinds_of("all")
    sheets = {
        number: [question(kind, seed) for seed in range(QUESTIONS_A_SHEET)]
        for number, kind in enumerate(kinds, start=1)
    }
    homework = Homework(seed=LARGEST_SEED, lessons=[*TOPICS][1:])
    paper.set_content(printable(sheets, homework, t))
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", paper.pdf(format=size))) == 2 * len(kinds), size
    second = paper.locator("section:nth-child(3) .page + .page")
    expect(second.locator("header")).to_contain_text(" 3 · ")
    expect(second).to_contain_text(t("practice.sheet.name") + ": ___")
    paper.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    "query",
    [
        "topic=basics",
        "topic=dice",
        "topic=threshold",
        "topic=multiclass",
        "mode=challenges",
        "mode=homework",
    ],
)
def test_axe_passes_on_the_whole_page(visit, query):
    tab = visit(f"practice?{query}", (1366, 1200))
    if not query.startswith("mode"):
        tab.press("Hint")
        tab.press("Solution")
        tab.says("The answer:")
    assert violations_in_both_themes(tab.page) == []
