"""The projector, embeds and pictures."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from confusion_lab.course.pages import PAGES
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.text import LANGUAGES, Text
from tests.harness import COMMAND, Server, wait_for_charts

slow = pytest.mark.slow
SCREEN = (1280, 720)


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


def test_a_clicker_reveals_and_returns_to_the_lecturers_numbers(visit):
    tab = visit("?tp=70&fn=30", SCREEN)
    keys, result = tab.page.keyboard, tab.scene("boxes").locator(".result")
    tab.press("Present")
    tab.press("Hide results")
    tab.links("present=1&hide=1")
    expect(tab.metric("f1")).to_be_hidden()
    keys.press("ArrowRight")
    expect(tab.metric("f1")).to_be_visible()
    keys.press("PageDown")
    tab.links("scene=boxes")
    tab.page.reload()
    tab.says("In which two ways")
    expect(result).to_be_hidden()
    keys.press("PageDown")
    expect(result).to_be_visible()
    keys.press("PageUp")
    expect(tab.metric("tp")).to_be_visible()
    tab.shows(tp=70)
    tab.press("QR code")
    expect(tab.page.get_by_alt_text("QR code")).to_be_visible()
    keys.press("Escape")
    expect(tab.page.get_by_role("dialog")).to_be_hidden()
    history = tab.page.evaluate("history.length")
    tab.page.get_by_role("button", name="Next lesson").evaluate("b => [b.click(), b.click()]")
    tab.links(r"/matrix\?present=1&hide=1")
    tab.shows(tn=901)
    assert tab.page.evaluate("history.length") == history + 1
    keys.press("PageUp")
    tab.links(r"/\?tp=70.*scene=question-2")
    keys.press("Escape")
    tab.links(r"tn=0$")


@slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_clicker_alone_runs_the_course_and_every_slide_fits(visit, language):
    tab, t = visit(f"?present=1&hide=1&lang={language}", SCREEN), Text(language)
    screen, slide = tab.page.locator(".lab.projector"), tab.page.locator(".current")

    def check_and_turn():
        tab.settle()
        size = screen.evaluate("s => [s.scrollHeight, parseFloat(getComputedStyle(s).fontSize)]")
        assert size[0] == SCREEN[1] and size[1] >= 17, (tab.page.url, size)
        assert screen.evaluate("screen => screen.scrollWidth") == SCREEN[0], tab.page.url
        tab.page.keyboard.press("PageDown")

    for name in COURSE:
        lesson = PAGES[name]
        expect(tab.page.locator(".toolbar b")).to_have_text(t(f"{name}.title"))
        slides = [("", ()), *((scene.name, scene.steps) for scene in lesson.scenes)]
        slides += [("remember", ()), *((question.name, ()) for question in lesson.questions)]
        for part, steps in slides:
            expect(slide).to_have_attribute("data-slide", part)
            if part != "remember":
                expect(slide).to_have_class(re.compile("veiled"))
                results = slide.locator(".answer:not(.pictured *), .result, .feedback")
                assert not results.locator("visible=true").count()
                check_and_turn()
                expect(slide).not_to_have_class(re.compile("veiled"))
            for _ in range(len(steps) + 1):
                check_and_turn()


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
    tab.press("Reveal")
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
    tab = visit(path_of("imbalance"))
    tab.scene("exposed").get_by_role("button", name="Share or save").click()
    code = tab.page.get_by_label("For a course page").input_value()
    assert f'src="{server.url}imbalance?scene=exposed&amp;only=1"' in code
    tab.page.goto(f"{server.url}_stcore/health")
    tab.page.set_content(code)
    embed = tab.page.frame_locator("iframe")
    embed.get_by_role("slider").press("End")
    expect(embed.locator('.current [data-measure="f1"]')).to_have_text("1.000")
    expect(embed.get_by_role("heading")).to_have_text([re.compile("Ask F1 instead")])


def test_a_figure_downloads_as_a_picture(visit):
    tab = visit("threshold?pos=<b>%26")
    wait_for_charts(tab.page)
    tab.press("Share")
    drawing = ElementTree.fromstring(tab.download("SVG"))
    words = [text.text for text in drawing.iterfind(".//{*}text")]
    assert {"<b>&", "ROC-AUC", tab.metric("roc_auc").inner_text()} <= set(words)
    assert drawing.find(".//{*}foreignObject") is None
    assert any("js-line" in path.get("class", "") for path in drawing.iterfind(".//{*}path"))
    with tab.page.expect_download() as download:
        tab.press("PNG")
    picture = download.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 50_000
