"""The projector, embeds and pictures."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from confusion_lab.lessons import COURSE
from confusion_lab.text import LANGUAGES, Text
from tests.harness import COMMAND, Server, wait_for_charts

slow = pytest.mark.slow
SCREEN = (1280, 720)
AFTER_THE_STORY = ("question-1", "question-2", "remember", "")
WITHOUT_A_REVEAL = ".current:is(.remember, [data-hides-nothing]:not(.own-numbers))"


@slow
def test_classroom_mode_shows_how_to_join(visit):
    with Server([COMMAND, "--classroom", "--host", "127.0.0.1", "--no-browser", "--port"]) as room:
        tab = visit("matrix?tp=3&lang=en", at=room)
        tab.press("Share")
        expect(tab.page.get_by_alt_text("QR code")).to_be_visible()
        shared = tab.page.get_by_label("Link", exact=True).input_value()
        assert shared.startswith(f"{room.url}matrix?tp=3&")
        visit(shared.removeprefix(room.url), (390, 844), at=room).shows(tp=3, fp=89)
        assert f"The class joins at {room.url}" in room.output and "▀" in room.output
        assert "Only this computer can reach it" in room.output


def test_a_lecturer_who_starts_on_the_lab_returns_to_their_numbers(visit):
    tab = visit("?tp=70&fn=30", SCREEN)
    keys = tab.page.keyboard
    tab.press("Present")
    tab.press("Hide results")
    tab.links("present=1&hide=1")
    expect(tab.metric("f1")).to_be_hidden()
    keys.press("ArrowRight")
    expect(tab.metric("f1")).to_be_visible()
    keys.press("PageDown")
    tab.links("scene=boxes")
    tab.page.reload()
    expect(tab.scene("boxes")).to_have_class(re.compile("current.*veiled|veiled.*current"))
    keys.press("PageUp")
    expect(tab.metric("f1")).to_be_visible()
    tab.shows(tp=70)
    tab.press("QR code")
    expect(tab.page.get_by_alt_text("QR code")).to_be_visible()
    keys.press("Escape")
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    keys.press("Escape")
    tab.links(r"tn=0$")


def on_screen(tab):
    tab.settle()
    return "".join(tab.page.locator(".projector > :is(.current, .stepper)").all_inner_texts())


def test_page_up_undoes_page_down_and_the_lab_comes_after_the_story(visit):
    tab = visit("matrix?present=1&scene=first", SCREEN, reduced_motion="reduce")
    seen = [on_screen(tab)]
    while "the last slide" not in seen[-1]:
        tab.page.keyboard.press("PageDown")
        seen.append(on_screen(tab))
    assert len(set(seen)) == len(seen)
    expect(tab.metric("precision")).to_be_visible()
    for before in reversed(seen[:-1]):
        tab.page.keyboard.press("PageUp")
        assert on_screen(tab) == before
    tab.page.keyboard.press("PageUp")
    tab.links(r"/\?scene=lab&present=1")
    tab.says("the last slide")


# A word that is laid out in two pieces has been broken in the middle.
BROKEN_WORDS = """(slide) => {
    const [texts, broken] = [document.createTreeWalker(slide, NodeFilter.SHOW_TEXT), []];
    for (let text; (text = texts.nextNode()); ) {
        for (const { 0: word, index } of text.data.matchAll(/[A-Za-z]{2,}|\\d[\\d.,]*\\d/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.push(word);
        }
    }
    return broken;
}"""


@slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_clicker_alone_runs_the_course_and_every_slide_fits(visit, language):
    path = f"?present=1&hide=1&scene=first&lang={language}"
    tab, t = visit(path, SCREEN, reduced_motion="reduce"), Text(language)
    screen, slide = tab.page.locator(".lab.projector"), tab.page.locator(".current")

    def check_and_turn():
        tab.settle()
        size = screen.evaluate("s => [s.scrollHeight, parseFloat(getComputedStyle(s).fontSize)]")
        assert size[0] == SCREEN[1] and size[1] >= 17, (tab.page.url, size)
        assert screen.evaluate("screen => screen.scrollWidth") == SCREEN[0], tab.page.url
        assert slide.evaluate(BROKEN_WORDS) == [], tab.page.url
        tab.page.keyboard.press("PageDown")

    for name, lesson in COURSE.items():
        expect(tab.page.locator(".stepper b").first).to_have_text(t(f"{name}.title"))
        slides = {part: len(scene.moves) for part, scene in lesson.scenes.items()}
        for part, moves in (slides | dict.fromkeys(AFTER_THE_STORY, 0)).items():
            expect(slide).to_have_attribute("data-slide", part)
            if not tab.page.locator(WITHOUT_A_REVEAL).count():
                expect(slide).to_have_class(re.compile("veiled"))
                results = slide.locator(".spoiler:not(.pictured *), .result, .feedback")
                assert not results.locator("visible=true").count()
                check_and_turn()
                expect(slide).not_to_have_class(re.compile("veiled"))
            for _ in range(moves + 1):
                check_and_turn()
    tab.says(t("app.projector.last"))


@slow
@pytest.mark.parametrize(
    "path",
    [
        "?pin=90,10,100,100",
        "matrix?show=rows",
        "imbalance?measures=accuracy,f1,macro_f1,precision,recall,specificity,npv,mcc,balanced_accuracy",
        "multiclass?cells=" + ",".join(["123"] * 64),
    ],
    ids=lambda path: path[:20],
)
def test_a_crowded_lab_fits_and_hides_its_results(visit, path):
    tab = visit(f"{path}&present=1&hide=1", SCREEN)
    screen, result = tab.page.locator(".lab.projector"), re.compile(r"\b[01]\.\d{3}\b")
    assert not result.findall(screen.inner_text())
    tab.press("Next →")
    assert result.findall(screen.inner_text())
    assert screen.evaluate("s => [s.scrollWidth, s.scrollHeight]") == list(SCREEN)


@slow
def test_the_arrows_still_turn_after_painting(visit):
    tab = visit("dice?present=1", SCREEN)
    tab.page.locator(".stage [data-brush]").click(position={"x": 5, "y": 5})
    tab.shows(fp=19)
    tab.page.keyboard.press("ArrowRight")
    tab.links("scene=outline")


@slow
def test_a_scene_embeds_alone(visit, server):
    tab = visit("imbalance?scene=exposed")
    tab.press("More for this step")
    tab.press("Share or save")
    code = tab.page.get_by_label("For a course page").input_value()
    assert f'src="{server.url}imbalance?scene=exposed&amp;only=1"' in code
    tab.page.goto(f"{server.url}_stcore/health")
    tab.page.set_content(code)
    embed = tab.page.frame_locator("iframe")
    embed.get_by_role("slider").press("End")
    expect(embed.locator('.current [data-measure="f1"]')).to_have_text("1.000")
    expect(embed.get_by_role("heading")).to_have_text(
        [Text("en")("imbalance.scenes.exposed.title")]
    )


def test_a_figure_downloads_as_a_picture(visit):
    tab = visit("threshold?pos=<b>%26")
    wait_for_charts(tab.page)
    tab.press("Share")
    drawing = ElementTree.fromstring(tab.download("SVG"))
    words = [text.text for text in drawing.iterfind(".//{*}text")]
    assert {"<b>&", "ROC-AUC", tab.metric("roc_auc").inner_text()} <= set(words)
    assert drawing.find(".//{*}foreignObject") is None
    assert any(len(path.get("d", "")) > 500 for path in drawing.iterfind(".//{*}path"))
    with tab.page.expect_download() as download:
        tab.press("PNG")
    picture = download.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 50_000


@slow
def test_a_rehearsal_leaves_the_slides_as_they_were(visit):
    tab = visit("?present=1&scene=boxes", SCREEN, reduced_motion="reduce")
    first = on_screen(tab)
    for _ in range(12):
        tab.page.keyboard.press("PageDown")
        tab.settle()
    tab.links("scene=always_cat")
    tab.page.goto(tab.page.url.partition("?")[0] + "?present=1&scene=boxes")
    tab.page.wait_for_selector(".lab.projector")
    assert on_screen(tab) == first


@slow
def test_a_slide_and_a_question_keep_their_own_numbers_in_the_link(visit):
    tab = visit("matrix?scene=risk&scene.tp=90&present=1", SCREEN)
    tab.settle()
    tab.page.reload()
    expect(tab.scene("risk").locator("input[type=number]")).to_have_value("91")
    tab = visit("matrix?scene=question-1")
    tab.press("New numbers")
    tab.links("scene=question-1&scene.round=2$")
