"""A saved picture holds what is in view and nothing else, and nothing shared holds a raw row."""

import re
import unicodedata
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from confusion_lab.lessons import COURSE, path_of
from tests.harness import wait_for_charts
from tests.report.uploading import upload

MARKER = "Zq7"
PEOPLE = "name,phone,truth,score\n" + "".join(
    f"{MARKER} Kim{n},{MARKER}-555-{n:04},{n % 2},{(n % 2 + n % 7) / 8}\n" for n in range(40)
)
HIDING_PLACES = {
    "closed fold": "<details><summary>seen</summary>Zq7<p>Zq7</p></details>",
    "closed list": "<select><option>Zq7</option><option selected>seen</option></select>",
    "for screen readers": 'seen<span class="unseen">Zq7</span>',
    "invisible": 'seen<p style="visibility:hidden">Zq7</p><p style="opacity:0">Zq7</p>',
    "no ink": 'seen<p style="color:transparent">Zq7</p><p style="font-size:0">Zq7</p>',
    "scrolled away": '<p style="height:1.4em;overflow:auto">seen<br><br>Zq7</p>',
    "cut short": '<p style="width:5em;overflow:hidden;white-space:nowrap">seen__________Zq7</p>',
    "long value": '<input type="text" style="width:5em" value="seen______________Zq7">',
    "outside": 'seen<p style="position:absolute;left:-999em">Zq7</p>',
    "covered": '<div style="position:relative;padding:1em">Zq7'
    '<p style="position:absolute;inset:0;background:white">seen</p></div>',
    "drawing": '<svg width="99" height="40" aria-label="Zq7"><title>Zq7</title>'
    '<text y="20" data-raw="Zq7">seen</text><text y="999">Zq7</text>'
    '<g display="none"><text y="20">Zq7</text></g></svg>',
}


def saved(tab, kind="SVG"):
    with tab.page.expect_download() as download:
        tab.page.locator(f'[data-picture="{kind.lower()}"]').click()
    return download.value.path().read_bytes()


def words_in(drawing):
    return [
        "".join(text.itertext()) for text in ElementTree.fromstring(drawing).iterfind(".//{*}text")
    ]


def everything_shared(tab):
    """Each figure as an SVG, the link and the iframe."""
    tab.press("Share")
    figures = tab.page.locator('[data-share="figure"]')
    shared = [tab.page.locator(f'[data-share="{at}"]').input_value() for at in ("link", "iframe")]
    for index in range(figures.locator("option").count()):
        figures.select_option(index=index)
        shared.append(saved(tab).decode())
    tab.page.keyboard.press("Escape")
    return shared


@pytest.mark.parametrize("way", ["file", "pasted"])
def test_an_unused_column_is_in_no_download_and_no_link(visit, way):
    tab = visit("predictions")
    if way == "file":
        upload(tab, PEOPLE)
    else:
        tab.page.locator(".paste summary").click()
        tab.page.locator("[data-pasted]").fill(PEOPLE)
        tab.page.locator('[data-do="paste"]').click()
    expect(tab.metric("roc_auc").first).to_be_visible()
    shared = everything_shared(tab)
    tab.page.locator(".lab details").evaluate_all("all => all.forEach((one) => one.open = true)")
    tab.says(f"{MARKER} Kim0")
    tab.settle()
    shared += everything_shared(tab)
    tab.says(f"{MARKER} Kim0")
    shared += [tab.download(re.compile(kind)) for kind in ("HTML", "JSON", "CSV")]
    shared += tab.page.locator("a[href]").evaluate_all("all => all.map((link) => link.href)")
    assert any(f">{tab.metric('roc_auc').first.inner_text()}" in each for each in shared[:3])
    assert [each[:80] for each in [*shared, tab.page.url] if MARKER in each] == []


def test_a_png_is_the_same_whether_the_first_rows_are_open_or_not(visit):
    tab = visit("predictions")
    upload(tab, PEOPLE)
    expect(tab.metric("roc_auc").first).to_be_visible()
    tab.page.set_viewport_size({"width": 1366, "height": 4000})
    pictures = []
    for _ in ("closed", "open"):
        wait_for_charts(tab.page)
        tab.press("Share")
        pictures.append(saved(tab, "PNG"))
        tab.page.keyboard.press("Escape")
        tab.page.get_by_text("First rows").click()
    assert pictures[0] == pictures[1]


def test_no_kind_of_hidden_text_is_in_a_picture(visit):
    tab = visit()
    tab.press("Share")
    frame = tab.page.locator(".lab .frame").first
    for kind, html in HIDING_PLACES.items():
        frame.evaluate("(frame, html) => frame.innerHTML = html", html)
        drawing = saved(tab)
        assert MARKER.encode() not in drawing, kind
        assert [words[:4] for words in words_in(drawing)] == ["seen"], kind


def test_an_answer_that_is_kept_back_is_not_in_its_scenes_picture(visit):
    tab = visit("?scene=always_cat")
    scene = tab.page.locator(".scene.veiled")
    hidden = scene.locator(".frame .spoiler").all_text_contents()
    in_view = scene.locator(".frame").inner_text()
    answers = [n for n in re.findall(r"\d\.\d{3}", " ".join(hidden)) if n not in in_view]
    tab.press("Share")
    words = " ".join(words_in(saved(tab)))
    assert answers and words and [number for number in answers if number in words] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE)
def test_every_word_in_a_lessons_pictures_is_on_its_page(visit, name):
    tab = visit(path_of(name))
    wait_for_charts(tab.page)
    frames = tab.page.evaluate(
        """async () => {
            const { pictureOf } = await import(new URL("lab/static/1/picture.js", location));
            const [root, found] = [document.querySelector(".lab"), []];
            for (const frame of root.querySelectorAll(".frame")) {
                const values = [...frame.querySelectorAll("input")].map((box) => box.value);
                const shown = frame.innerText + values.join("");
                found.push([await (await pictureOf(root, frame, "svg")).text(), shown]);
            }
            return found;
        }"""
    )
    assert words_in(frames[0][0])
    for drawing, shown in frames:
        assert [text for text in words_in(drawing) if bare(text) not in bare(shown)] == []


def bare(text):
    return "".join(unicodedata.normalize("NFKC", text).split())
