import re

import pytest
from confusion_lab.panel.visit import path_of
from playwright.sync_api import expect

from confusion_lab.lessons import COURSE
from confusion_lab.practice.questions import in_series
from confusion_lab.text import LANGUAGES
from tests.harness import COMMAND, Server, wait_for_charts


def test_two_visitors_never_see_each_other(visit):
    one, two = visit(), visit(locale="ko-KR")
    one.type("pos", "secret")
    fp = int(one.drag("fp", 1, 0.5, release=False))
    tp = int(two.drag("tp", 1, 0.2))
    one.page.mouse.up()
    one.shows(tp=100, fp=fp)
    two.shows(tp=tp, fp=200)
    third = visit()
    third.shows(tp=100, fp=200)
    assert "secret" not in two.page.content() + third.page.content()


def test_classroom_mode_shows_how_to_join(visit):
    with Server([COMMAND, "--classroom", "--host", "127.0.0.1", "--no-browser", "--port"]) as room:
        tab = visit("matrix?tp=3&lang=en", at=room)
        tab.press("Share / Join")
        expect(tab.page.get_by_alt_text("QR code")).to_be_visible()
        shared = tab.page.get_by_test_id("stCode").inner_text().strip()
        assert shared.startswith(f"{room.url}matrix?tp=3&")
        visit(shared.removeprefix(room.url), (390, 844), at=room).shows(tp=3, fp=89)
        assert f"The class joins at {room.url}" in room.output and "▀" in room.output
        assert "Only this computer can reach it" in room.output


def test_a_clicker_steps_and_reveals(visit):
    tab = visit(size=(1280, 720))
    tab.press("Present")
    tab.links("present=1")
    tab.press("Hide scores")
    tab.links("hide=1")
    expect(tab.metric("f1")).to_be_hidden()
    keys = tab.page.keyboard
    keys.press("ArrowRight")
    expect(tab.metric("f1")).to_be_visible()
    keys.press("PageDown")
    tab.shows(tp=0, tn=200)
    expect(tab.metric("macro_f1")).to_be_hidden()
    assert "0.400" not in tab.page.locator(".lab").inner_text()
    keys.press("ArrowLeft")
    tab.shows(tp=100)
    tab.press("QR code")
    expect(tab.page.locator(".join img")).to_be_visible()
    keys.press("Escape")
    expect(tab.page.locator(".join")).to_have_count(0)
    history = tab.page.evaluate("history.length")
    tab.page.get_by_role("button", name="Next lesson").evaluate("b => [b.click(), b.click()]")
    tab.links(r"/matrix\?present=1&hide=1")
    tab.shows(tn=901)
    assert tab.page.evaluate("history.length") == history + 1
    keys.press("Escape")
    tab.says("Read the names backwards")
    tab.links("/matrix$")


def test_a_steps_question_stays_while_the_class_plays_with_it(visit):
    tab = visit("?present=1", (1280, 720))
    tab.shows(tp=100)
    for _ in range(2):
        tab.page.keyboard.press("PageDown")
    tab.shows(tp=95)
    tab.type("negatives", 400)
    tab.shows(fp=20)
    tab.says("Add dogs and look again")
    tab.page.keyboard.press("PageDown")
    tab.shows(tp=45)


@pytest.mark.parametrize("name", ["f1", "matrix", "imbalance", "dice", "multiclass"])
def test_hidden_scores_show_nowhere(visit, name):
    lesson = COURSE[name]
    link = lesson.examples[lesson.steps[-1]].query()
    tab = visit(f"{path_of(name)}?{link}&present=1&hide=1", (1280, 720))
    panel, score = tab.page.locator(".lab.guessing"), re.compile(r"\b[01]\.\d{3}\b")
    expect(panel.locator(".stage").first).to_be_visible()
    assert not score.findall(panel.inner_text())
    tab.press("Reveal")
    assert score.findall(panel.inner_text())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", COURSE)
def test_every_step_fits_a_projector(visit, name, language):
    tab = visit(f"{path_of(name)}?present=1&lang={language}", (1280, 720))
    panel = tab.page.locator(".lab.projector")
    expect(panel).to_have_css("font-size", re.compile(r"^2\d"))
    for step in range(len(COURSE[name].steps) + 1):
        if step:
            tab.page.keyboard.press("PageDown")
            caption = tab.page.locator("[data-step]").nth(step - 1)
            expect(caption).to_have_attribute("aria-pressed", "true")
            expect(caption).to_be_visible()
        wait_for_charts(tab.page)
        assert panel.evaluate("p => [p.scrollWidth, p.scrollHeight]") == [1280, 720], step


def test_a_wrong_answer_is_diagnosed_and_links_to_its_lesson(visit):
    tab, asked = visit("practice?series=4"), in_series("all", 4, 1)
    answer = tab.page.get_by_label("Your answer")
    answer.fill("a half")
    tab.press("Check")
    tab.says("could not be read as a number")
    answer.fill(f"{asked.mistakes['arithmetic_mean']:.1%}")
    tab.press("Check")
    tab.says("Taking the arithmetic mean")
    m = asked.state.matrix
    answer.fill(f"{2 * m.tp}/{2 * m.tp + m.fp + m.fn}")
    answer.press("Enter")
    tab.says("Right:")
    tab.follow("See it in the lesson")
    tab.shows(tp=m.tp, f1=asked.answer)
    tab.follow("Practice")
    tab.says("Right at the first try: 0 of 1")
    tab.press("Next")
    tab.links("series=4&question=2")


def test_a_question_with_choices(visit):
    tab, asked = visit("practice?question=4&lang=ko"), in_series("all", 1, 4)
    tab.page.get_by_test_id("stRadio").locator("label p").nth(
        1 + asked.choices.index(asked.answer)
    ).click()
    tab.press("채점")
    tab.says("정답입니다")


def test_a_challenge_is_solved_during_the_drag(visit):
    tab = visit("practice")
    tab.page.get_by_text("Challenges").click()
    expect(tab.page.locator(".badge")).to_have_text("Not yet")
    tab.page.get_by_text("Hint 1").click()
    tab.says("must be close to 0")
    tab.drag("positives", 0.2, 0.7, release=False)
    expect(tab.page.locator(".badge")).to_contain_text("Solved")
    expect(tab.page.locator(".watched")).to_contain_text(re.compile(r"F1 0.9\d+ · Macro-F1 0.[45]"))
    tab.page.mouse.up()
    tab.says("Solved: 1 of 9")
    tab.page.locator('[name="tp_exact"]').fill("7")  # it is sent only as the click takes the focus
    tab.press("Next")
    tab.shows(tp=90, fp=100)
    tab.links("challenge=disagree")
    expect(tab.page.locator(".badge")).to_have_text("Not yet")


def test_homework_downloads_and_prints(visit):
    tab = visit("practice?mode=homework")
    sheets, key = tab.download("Download the sheets"), tab.download("Download the key")
    assert sheets.count("<section>") == key.count("<section>") == 30
    paper = tab.page.context.new_page()
    paper.set_content(sheets)
    assert paper.evaluate(
        "[...document.querySelectorAll('.scroll')].every((e) => e.scrollWidth <= e.clientWidth)"
    )
    assert len(re.findall(rb"/Type\s*/Page\b", paper.pdf(format="A4"))) == 60
