"""Seeded random states and changes, sent to every lab, scene and question."""

import json
import re
from random import Random
from typing import Literal, get_args, get_origin
from urllib.parse import urlencode

import pytest

from confusion_lab.sitemap import PAGES, parts_of
from confusion_lab.static_site.rehearsal import Controls
from confusion_lab.text import LANGUAGES, Text
from tests.visitor import Visitor

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
PARTS = [(page, part) for page in PAGES for part in parts_of(page)]
NUMBERS = ["0", "0", "1", "2", "7", "0.001", "0.02", "0.5", "0.999", "100", "10000", "1000000000"]
LISTS = ["0,0,0,0", "1,2,3,4", "0,5,0,0", "0,0,0,0,0,0,0,0,1", "0.5,0.5", "3,10", '["a","a"]']
ODD = ["", "-1", "1e400", "1e-320", "inf", "nan,0", "1000000001", "[", "9" * 5000, "고양이", "<b>"]
UNFILLED = re.compile(r"(?<![\w-])(nan|inf)(?![\w-])|[{}]|<\?|\[\[\w+[]|]")


def some_value(random, field=None):
    if field and get_origin(field.annotation) is Literal and random.random() < 0.9:
        return random.choice(get_args(field.annotation))
    kind = random.choices([NUMBERS, LISTS, ODD, [f"{random.random():.3f}"]], [6, 3, 1, 2])[0]
    return random.choice(kind)


def some_link(random, state):
    """Each value that it names is one that the state takes, unless none was found."""
    link = {}
    for name in state.link_names():
        if random.random() < 0.6:
            for _ in range(8):
                link[name] = some_value(random, type(state).model_fields[name])
                if not state.from_link(link)[1]:
                    break
    return urlencode(link)


def check(visitor, live):
    state, rejected = live.restore(visitor.query, visitor.private)
    assert not rejected and state.query() == visitor.query
    if not any(odd in visitor.query + json.dumps(visitor.private) for odd in ("inf", "nan")):
        assert not UNFILLED.search(visitor.html + visitor.reply["summary"]), visitor.query
    plots = live.draw(state, Text("en")).whole().plots
    json.dumps([plot.figure() for plot in plots], allow_nan=False)


@pytest.mark.parametrize(("page", "part"), PARTS)
def test_any_state_and_any_changes_give_a_whole_frame(page, part):
    random, live = Random(f"{page} {part}"), parts_of(page)[part]
    for _ in range(12 if part else 30):
        link = some_link(random, live.opening)
        visitor = Visitor(page, link, part=part, language=random.choice(LANGUAGES))
        check(visitor, live)
        for _ in range(3):
            offered = Controls(visitor.reply).changes
            names = [*live.actions, *live.opening.link_names(), *dict(offered)]
            if not names:
                break
            change = random.choice(names), some_value(random)
            if offered and random.random() < 0.5:
                change = random.choice(offered)
            visitor.do(change)
            check(visitor, live)


@pytest.mark.parametrize(
    ("page", "query"), [("multiclass", "cells=1,2,3,4"), ("threshold", "view=ideal")]
)
def test_every_scene_takes_a_state_of_its_lab(page, query):
    for part, live in parts_of(page).items():
        check(Visitor(page, query, part=part), live)
