"""A saved picture holds what is in view and nothing else, and nothing shared holds a raw row."""

import base64
import re
import unicodedata
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from confusion_lab.lessons import COURSE, path_of
from tests.course.likeness import MARKED_WORDS, differences, laid_over, pixels_of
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

BOX = "width:40px;height:20px;margin:30px"
WAYS_OF_PAINTING = {
    "pseudo-element": '<style>#mark::after { content:""; display:block; width:6px; height:6px;'
    'border-radius:50%; background:teal }</style><p id="mark"></p>',
    "one border": f'<p id="mark" style="{BOX};border-top:1px solid #333"></p>',
    "ring": f'<p id="mark" style="{BOX};border-radius:9px;box-shadow:0 0 0 2px teal"></p>',
    "outline": f'<p id="mark" style="{BOX};outline:2px solid teal"></p>',
    "turned box": f'<p id="mark" style="{BOX};background:teal;rotate:30deg;scale:1.5"></p>',
    "turned text": '<p id="mark" style="writing-mode:vertical-rl;rotate:180deg">a long name</p>',
    "stacked": '<p id="mark" style="position:absolute;width:9px;height:9px;background:teal"></p>'
    '<p style="height:30px;background:silver"></p>',
    "stretched line": '<svg id="mark" width="300" height="40" viewBox="0 0 9 9" '
    'preserveAspectRatio="none"><path d="M1 1L5 8V2h3" fill="none" stroke="teal" stroke-width="6" '
    'vector-effect="non-scaling-stroke"/></svg>',
}
# What a picture leaves out on purpose, and the bar that floats over a long step.
LEFT_OUT = """.lab :is(.examples, .chart button, .stepper) { opacity: 0 !important; }
    .lab .editable .name::after { visibility: hidden; }
    .lab * { text-decoration: none !important; }"""
SAVE = """async (figure) => {
    const { pictureOf } = await import(new URL("lab/static/1/picture.js", location));
    const root = document.querySelector(".lab");
    // Each browser spaces a border's dashes in its own way.
    for (const element of figure.querySelectorAll("*")) {
        for (const edge of ["borderStyle", "outlineStyle"]) {
            const kinds = getComputedStyle(element)[edge];
            const solid = kinds.replace(/dashed|dotted/g, "solid");
            if (solid !== kinds) element.style[edge] = solid;
        }
    }
    const svg = await (await pictureOf(root, figure, "svg")).text();
    const [picture, reader] = [await pictureOf(root, figure, "png"), new FileReader()];
    await new Promise((done) => { reader.onload = done; reader.readAsDataURL(picture); });
    const box = figure.getBoundingClientRect();
    const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.round);
    const values = [...figure.querySelectorAll("input")].map((box) => box.value || box.placeholder);
    const added = [...figure.querySelectorAll("*")].flatMap((element) =>
        ["::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo).content));
    return {
        svg,
        png: reader.result.split(",")[1],
        clip: { x, y, width, height: Math.min(height, innerHeight - y) },
        words: figure.innerText + [...values, ...added].join(""),
    };
}"""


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


@pytest.mark.slow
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


@pytest.mark.slow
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
    """The pictures are not downloaded, since Chromium drops any beyond ten in a second."""
    frame = visit().page.locator(".lab .frame").first
    for kind, html in HIDING_PLACES.items():
        frame.evaluate("(frame, html) => frame.innerHTML = html", html)
        drawing = frame.evaluate(SAVE)["svg"]
        assert MARKER not in drawing, kind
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


def compare(figure, name, folder, after_saving=""):
    """What is wrong with a figure's picture. Where anything is, both images go into `folder`."""
    page = figure.page
    made = figure.evaluate(SAVE)
    page.evaluate(after_saving)
    screen = pixels_of(page.screenshot(clip=made["clip"], style=LEFT_OUT))
    view_box = map(int, ElementTree.fromstring(made["svg"]).get("viewBox").split())
    picture = laid_over(pixels_of(base64.b64decode(made["png"])), view_box, made["clip"])
    faults = differences(screen, picture)
    faults += [text for text in words_in(made["svg"]) if bare(text) not in bare(made["words"])]
    if not words_in(made["svg"]) or "foreignObject" in made["svg"]:
        faults.append("it is not plain text and shapes")
    if faults:
        screen.save(folder / f"{name}-screen.png")
        picture.save(folder / f"{name}-picture.png")
    return {name: faults} if faults else {}


def compare_slide(tab, name, folder):
    """The whole figure, and each chart and matrix that Share offers, those in the fold too."""
    tab.settle()
    wait_for_charts(tab.page)
    slide = tab.page.locator(".lab [data-part].current")
    faults = compare(slide.locator(".frame").first, name, folder)
    slide.locator("details.more").evaluate_all("all => all.forEach((fold) => fold.open = true)")
    for at, figure in enumerate(slide.locator(".chart:visible, .matrix:visible").all()):
        figure.evaluate("figure => figure.scrollIntoView({ block: 'center' })")
        wait_for_charts(tab.page)
        faults |= compare(figure, f"{name}-{at}", folder)
    return faults


def marked(visit, path, size=(1366, 1800), **options):
    tab = visit(path, size, reduced_motion="reduce", **options)
    tab.page.add_style_tag(content=MARKED_WORDS)
    return tab


@pytest.mark.slow
@pytest.mark.parametrize("name", COURSE)
def test_a_lessons_pictures_are_like_its_screen(visit, tmp_path, name):
    tab = marked(visit, path_of(name))
    faults = compare_slide(tab, "lab", tmp_path)
    tab.page.set_viewport_size({"width": 1366, "height": 1000})
    for scene in tab.page.locator("[data-scene]").all():
        step = scene.get_attribute("data-scene")
        tab.page.locator(f'[data-do=step][data-step="{step}"]').first.dispatch_event("click")
        expect(scene).to_be_visible()
        faults |= compare_slide(tab, step, tmp_path)
        if "veiled" in scene.get_attribute("class"):
            scene.locator("[data-guess]").first.dispatch_event("click")
            faults |= compare_slide(tab, f"{step}-revealed", tmp_path)
    assert not faults, f"see {tmp_path}: {faults}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "options"),
    [
        ("imbalance?rival_recall=0.6&rival_specificity=0.99", {"color_scheme": "dark"}),
        ("multiclass?names=Labrador+retriever,German+shepherd+dog,Yorkshire+terrier", {}),
        ("harmonic-mean?lang=ko", {}),
    ],
)
def test_pictures_on_a_phone_are_like_its_screen(visit, tmp_path, path, options):
    faults = compare_slide(marked(visit, path, (390, 3000), **options), "lab", tmp_path)
    assert not faults, f"see {tmp_path}: {faults}"


@pytest.mark.slow
def test_every_way_of_painting_is_traced_and_a_missing_mark_is_noticed(visit, tmp_path):
    tab = marked(visit, "")
    frame = tab.page.locator(".lab .frame").first
    for kind, html in WAYS_OF_PAINTING.items():
        frame.evaluate("(frame, html) => frame.innerHTML = html", f"<p>seen</p>{html}")
        assert compare(frame, kind, tmp_path) == {}
        hide = "document.querySelector('#mark').style.opacity = 0"
        assert compare(frame, kind, tmp_path, after_saving=hide), kind


def bare(text):
    return "".join(unicodedata.normalize("NFKC", text).split())
