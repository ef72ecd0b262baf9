"""A lecture's link, its changes and its handout."""

import json
import re
from random import Random
from urllib.parse import urlencode

import pytest

from confusion_lab.classroom.deck import LONGEST_LINK, MOST_SLIDES
from confusion_lab.classroom.lecture import LECTURE, PLAN
from confusion_lab.lessons import COURSE
from confusion_lab.live.answer import Message
from confusion_lab.practice.questions import GOALS
from confusion_lab.sitemap import answer_for_page, parts_of
from confusion_lab.text import LANGUAGES, Text
from tests.classroom.decks import SYLLABLES, long_deck
from tests.harness import ROOT

EN = Text("en")
THREE = "slides=matrix.risk,imbalance.saying_no,f1.lab"


def opened(query):
    deck, rejected = LECTURE.restore(query)
    assert not rejected
    return deck


def file(deck, kind, t=EN):
    return LECTURE.files[kind](deck, t).content.decode()


def test_the_plan_reads_and_is_the_one_in_the_manual():
    deck = opened(PLAN)
    assert len(deck.shown) == len(deck.slides) > 10
    assert f"/lecture?{deck.query()})" in (ROOT / "docs/teaching.md").read_text("utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("group", [*COURSE, "challenge", "practice"])
def test_everything_can_be_a_slide(group, language):
    parts = {"challenge": list(GOALS), "practice": ["question"]}.get(group)
    parts = parts or [*(part or "lab" for part in parts_of(group)), "remember"]
    deck = opened("slides=" + ",".join(f"{group}.{part}" for part in parts))
    for kind in LECTURE.files:
        assert file(deck, kind, Text(language)).count(" data-source=") == len(parts)
    twice = deck.but(slides=deck.slides * 2)
    ids = re.findall(r' id="(.*?)"', file(twice, "answers"))
    assert len(ids) == len(set(ids))
    for slide in deck.shown.values():
        message = Message(page="lecture", part=slide.source.part_name(MOST_SLIDES))
        assert answer_for_page(message)["query"] == slide.state.query()


def test_a_slide_is_kept_as_it_stood():
    sent = [
        "f1.lab?tp=7&fn=1&fp=2&tn=3&pos=a%26b",
        "matrix.risk?",
        "practice.lab?mode=questions&topic=matrix&series=4&question=2",
        "practice.lab?mode=challenges&challenge=flattered&tp=5&fn=0&fp=9&tn=0",
    ]
    deck, refusal = LECTURE.apply(LECTURE.opening, [("add", each) for each in sent])
    assert not refusal and opened(deck.query()) == deck
    assert deck.query().startswith(
        "slides=f1.lab,matrix.risk,practice.question,challenge.flattered&1."
    )
    lab, _, question, challenge = deck.shown.values()
    assert (lab.state.tp, lab.state.pos, challenge.state.fp) == (7, "a&b", 9)
    for slide, source in ((question, sent[2]), (challenge, sent[3])):
        link, practice = slide.source.link(slide.state), parts_of("practice")[""]
        assert practice.restore(link.partition("?")[2]) == practice.restore(source.split("?")[1])
    refused = LECTURE.apply(deck, [("add", "practice.lab?mode=homework")])
    assert refused == (deck, "lecture.refused.no_slide")


@pytest.mark.parametrize(
    ("change", "order"),
    [
        (("up", "3"), "acb"),
        (("up", "1"), "abc"),
        (("down", "1"), "bac"),
        (("down", "3"), "abc"),
        (("place.3", "1"), "cab"),
        (("remove", "2"), "ac"),
        (("remove", "4"), "abc"),
        (("place.1", "0"), "abc"),
    ],
)
def test_titles_and_numbers_move_with_their_slide(change, order):
    deck = opened(f"{THREE}&1.title=a&2.title=b&3.title=c&3.tp=9")
    slides = opened(LECTURE.apply(deck, [change])[0].query()).slides
    assert "".join(slide.title for slide in slides) == order
    assert slides[order.index("c")].numbers == "tp=9"


def test_a_slide_that_cannot_be_read_is_named_and_stays_in_the_link():
    link = "slides=f1.gone,harmonic-mean.lab,f1.lab,%3Cb%3E&1.x=1&3.tp=-5"
    deck = opened(link)
    slides = json.loads(file(deck, "slides"))
    assert list(deck.shown) == [2] and deck.query() == link
    assert "1 (f1.gone), 3 (f1.lab), 4 (<b>)" in slides["unread"]
    assert "4 (&lt;b&gt;)" in file(deck, "handout")


def test_a_long_lecture_is_packed_and_a_cut_link_is_noticed():
    deck = LECTURE.apply(long_deck(), [("add", "f1.lab?")] * (MOST_SLIDES - 40))[0]
    assert "&packed=" in deck.query() and opened(deck.query()) == deck
    assert LECTURE.restore(deck.query()[:-20])[1] == ["packed"]
    assert LECTURE.apply(deck, [("add", "f1.lab?")]) == (deck, "lecture.refused.full")
    assert str(MOST_SLIDES) in EN("lecture.refused.full")
    assert LECTURE.restore("slides=" + "f1.lab," * (MOST_SLIDES + 1))[1] == ["slides"]


def test_a_change_that_would_make_the_link_too_long_is_refused():
    random = Random(2)
    titles = [(f"title.{at}", "".join(random.choices(SYLLABLES, k=80))) for at in range(1, 41)]
    deck, refusal = LECTURE.apply(long_deck(), titles)
    assert refusal == "lecture.refused.long"
    assert len(deck.slides) == 40 and len(deck.query()) <= LONGEST_LINK


def test_titles_stay_text():
    title = '<img src=x onerror="a()">'
    names = {f"{place}.title": title for place in range(1, 5)} | {"title": title}
    deck = opened(f"{THREE},f1.remember&{urlencode(names)}")
    pages = [file(deck, kind) for kind in LECTURE.files] + [str(LECTURE.draw(deck, EN).whole())]
    for page in pages:
        assert "<img src=x" not in page and page.count("&lt;img src=x") >= 4
    assert LECTURE.restore(f"{THREE}&2.title={'x' * 81}")[1] == ["2.title"]


def test_a_task_that_the_lecturer_has_done_keeps_their_numbers():
    scene = COURSE["imbalance"].scenes["exposed"]
    done = scene.apply(scene.opening, scene.moves)[0]
    changes = [("add", f"imbalance.exposed?{state.query()}") for state in (scene.opening, done)]
    slides = LECTURE.apply(LECTURE.opening, changes)[0].shown.values()
    assert [slide.source.moves(slide.state) for slide in slides] == [list(scene.moves), []]
