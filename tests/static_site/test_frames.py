"""Python in the browser answers as the server does, although it is trimmed and 32 bits wide."""

import base64
import gzip
import io
import json
import lzma
import re
import zipfile
from random import Random

import pytest
from pydantic_core import to_json

from confusion_lab.commands.site import cache_folder
from confusion_lab.lessons import COURSE
from confusion_lab.live.answer import Message
from confusion_lab.live.markup import Html
from confusion_lab.sitemap import PAGES, answer_for_page, parts_of
from confusion_lab.static_site import BuildError, runtime
from confusion_lab.static_site.downloads import PINS, files_of, unzipped
from confusion_lab.static_site.rehearsal import Controls, brief
from confusion_lab.text import LANGUAGES, Text

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]  # One process, one build.

PARTS = [(page, part, live) for page in PAGES for part, live in parts_of(page).items()]
BILLION = 10**9
STEPS_IN_A_LAB, STEPS_IN_A_SCENE = 40, 6
TRACES_OF_THE_SMALL_PLOTLY = {"bar", "box", "contour", "heatmap", "histogram", "scatter"}
ASK_IN_TURN = """async (messages) => {
    const [worker] = workers, answers = [];
    for (const message of messages) {
        const heard = new Promise((done) => worker.addEventListener("message", done, {once: true}));
        worker.postMessage(message);
        answers.push((await heard).data.answer);
    }
    return answers;
}"""


@pytest.fixture(scope="module")
def tab(site_tab, home):
    """A page without a lab of its own, which leaves Python to the tests."""
    with site_tab(service_workers="block") as page:
        page.goto(f"{home}predictions/")
        page.wait_for_selector("html[data-python=ready]")
        yield page


def in_browser(tab, messages):
    answers = tab.evaluate(ASK_IN_TURN, [message.model_dump(mode="json") for message in messages])
    return [json.loads(each) for each in answers]


def on_server(message):
    return json.loads(to_json(answer_for_page(message)))


def comparable(reply):
    """A chart's key is a checksum of raw floats, whose last bits vary with the processor."""
    views = {name: str(Html(*view)) for name, view in reply.get("views", {}).items()}
    keyless = {name: re.sub(r'data-plot="[^"]*"', "", html) for name, html in views.items()}
    return reply | {"views": {name: html.split("<") for name, html in keyless.items()}}


def assert_same_frames(tab, messages):
    for message, reply in zip(messages, in_browser(tab, messages), strict=True):
        assert "views" in reply, (message, reply)
        assert comparable(reply) == comparable(on_server(message)), message


def walk(page, part, steps):
    """Seeded use of the controls that each frame shows, with numbers anywhere in their range."""
    random, message = Random(f"{page}/{part}"), Message(page=page, part=part)
    for _ in range(steps):
        yield message
        reply = on_server(message)
        if not (changes := Controls(reply).changes):
            return
        name, value = random.choice(changes)
        if name not in ("example", "download") and random.random() < 0.7:
            value = somewhere_below(value, random)
        update = {"query": reply["query"], "private": reply["private"], "changes": [(name, value)]}
        message = message.model_copy(update=update | {"language": random.choice(LANGUAGES)})


def somewhere_below(value, random):
    if not re.fullmatch(r"\d+(\.\d+)?", value):
        return value
    if float(value) <= 1:
        return f"{random.random():.3f}"
    return str(round(float(value) ** random.random()))


@pytest.mark.parametrize("page", PAGES)
def test_seeded_states_of_every_lab_scene_and_question(tab, page):
    parts = parts_of(page)
    walks = (walk(page, part, STEPS_IN_A_SCENE if part else STEPS_IN_A_LAB) for part in parts)
    assert_same_frames(tab, [message for each in walks for message in each])


def test_a_billion_cases_a_cell(tab):
    huge = dict.fromkeys(("tp", "fn", "fp", "tn"), BILLION)
    links = [huge, huge | {"fn": 1, "fp": BILLION - 1}, huge | {"tp": 0}]
    links += [{"cells": ",".join([str(BILLION)] * side**2)} for side in (2, 3, 8)]
    messages = [
        Message(page=page, part=part, query="&".join(f"{k}={v}" for k, v in link.items()))
        for page, part, live in PARTS
        for link in links
        if link.keys() <= set(live.opening.link_names())
    ]
    assert sum(str(BILLION) in on_server(message)["query"] for message in messages) >= 9
    assert_same_frames(tab, messages)


def test_every_box_at_its_limit_at_once(tab):
    messages = []
    for page, part, _ in PARTS:
        opening = Message(page=page, part=part)
        changes = Controls(on_server(opening)).changes
        largest = {name: value for name, value in changes if value.replace(".", "").isdecimal()}
        messages.append(opening.model_copy(update={"changes": [*largest.items()][:32]}))
    assert_same_frames(tab, messages)


def test_practice_asks_the_same_questions(tab):
    topics = list(COURSE)
    links = [f"topic={t}&series={BILLION - n}&question={n}" for t in topics for n in range(1, 9)]
    helped = [("help", "")] * 2
    assert_same_frames(tab, [Message(page="practice", query=q, changes=helped) for q in links])


def test_charts(tab):
    openings = [Message(page=page, part=part) for page, part, _ in PARTS]

    def figures(ask):
        wanted = [
            message.model_copy(update={"want": "charts", "about": ",".join(keys)})
            for message, reply in zip(openings, ask(openings), strict=True)
            if (keys := Controls(reply).charts)
        ]
        return [figure for reply in ask(wanted) for figure in reply["figures"].values()]

    theirs = figures(lambda messages: in_browser(tab, messages))
    assert theirs and theirs == figures(lambda messages: [*map(on_server, messages)])
    kinds = {trace["type"] for figure in theirs for trace in figure["data"]}
    assert kinds <= TRACES_OF_THE_SMALL_PLOTLY


def test_downloads(tab):
    messages = [
        Message(page=name, want="file", about=file, language=language, query=query)
        for name in PAGES
        for file in parts_of(name)[""].files
        for language in LANGUAGES
        for query in ["mode=homework&copies=2&seed=7" if file == "homework" else ""]
    ]

    def opened(reply):
        content = base64.b64decode(reply.get("content", ""))
        is_zip = reply.get("name", "").endswith(".zip")
        return reply | {
            "content": unzipped(zipfile.ZipFile(io.BytesIO(content))) if is_zip else content
        }

    theirs = [opened(reply) for reply in in_browser(tab, messages)]
    assert theirs == [opened(on_server(message)) for message in messages]
    assert any(isinstance(reply["content"], dict) for reply in theirs)


def test_only_the_newest_message_of_a_channel_is_answered(tab):
    messages = [Message(id=n, page="f1", query=f"tp={n}") for n in range(1, 201)]
    messages.insert(1, Message(id=1000, page="f1", want="qr", about="a link"))
    answered = tab.evaluate(
        """(messages) => new Promise((done) => {
            const [worker] = workers, ids = [];
            worker.addEventListener("message", ({data}) => {
                ids.push(data.message.id);
                if (ids.includes(200) && ids.includes(1000)) done(ids);
            });
            for (const message of messages) worker.postMessage(message);
        })""",
        [message.model_dump(mode="json") for message in messages],
    )
    frames = [n for n in answered if n != 1000]
    assert len(frames) < 200 and frames == sorted(frames)


def test_a_link_that_is_too_long_is_refused(tab):
    [reply] = in_browser(tab, [Message(page="f1").model_copy(update={"query": "x" * 20_000})])
    assert "out of range" in reply["error"]


def test_a_build_that_lacks_a_module_says_which(site_folder):
    [built] = site_folder.glob("lab/python-*")
    packed = lzma.decompress((built / "packages.bin").read_bytes())
    kept = unzipped(zipfile.ZipFile(io.BytesIO(packed)))
    kept = {name: content for name, content in kept.items() if name != "segno.xz"}
    archives = {
        "stdlib": gzip.decompress((built / "stdlib.bin").read_bytes()),
        "packages": runtime.zipped(kept),
    }
    pyodide = files_of(PINS["pyodide"], cache_folder(), print)
    with pytest.raises(BuildError) as raised:
        runtime.under_node(pyodide, archives, brief(), "check")
    assert "No module named 'segno'" in raised.value.render(Text("en"))
