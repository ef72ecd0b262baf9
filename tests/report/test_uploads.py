"""How long the server keeps an upload."""

import asyncio
import gc
import json
import operator
import weakref

import pytest
from starlette.requests import Request

from confusion_lab.panel.answer import Message, answer
from confusion_lab.report.page import predictions_page
from confusion_lab.report.source import Source
from confusion_lab.web import uploads

FILE = b"y,a_score,b_score\n1,.9,.4\n0,.2,.5\n1,.6,.7\n0,.1,.3\n"
WHOLE, PART = ({"type": "http.request", "body": FILE, "more_body": more} for more in (False, True))
GONE = {"type": "http.disconnect"}


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(uploads, "run_apart", operator.call)
    return uploads.Uploads()


async def put(store, *events):
    """An upload over a connection on which these things happen, and then nothing more."""
    queue = asyncio.Queue()
    for event in events:
        queue.put_nowait(event)
    scope = {"type": "http", "query_string": b"", "headers": [(b"x-file-name", b"a.csv")]}
    return await store.receive(Request(scope, queue.get))


@pytest.mark.parametrize("events", [(PART, GONE), (WHOLE, GONE)], ids=["sending", "reading"])
def test_a_tab_that_closes_during_an_upload_leaves_nothing(store, events):
    asyncio.run(put(store, *events))
    assert store._kept == {}


def test_a_token_that_no_tab_holds_expires(store, monkeypatch):
    async def visit():
        token = json.loads((await put(store, WHOLE)).body)["token"]
        assert store.get(token).name == "a.csv"
        while store.get(token):
            await asyncio.sleep(0)

    monkeypatch.setattr(uploads, "GRACE_SECONDS", 0)
    asyncio.run(asyncio.wait_for(visit(), 30))


def test_a_file_over_the_limit_says_so_in_words(store, monkeypatch):
    monkeypatch.setattr(uploads.st, "get_option", lambda _: 1)
    reply = asyncio.run(put(store, PART | {"body": bytes(2**20 + 1)}))
    assert json.loads(reply.body)["error"].startswith("a.csv: The upload is over 1 MB")


def test_drawing_a_report_leaves_its_data_in_no_cache():
    source = Source("a.csv", FILE)
    page, query = predictions_page(source, "home"), "file=a.csv&percent=1&by=f1"
    for want in ("frame", "charts", "file"):
        assert "error" not in answer(page, Message(query=query, want=want, about="html"))
    tallies = source.outcome(page.opening.wanted).report.tallies
    held = [weakref.ref(each) for each in (tallies.cases, tallies.models[0].scores.ranking)]
    del source, page, tallies
    gc.collect()
    assert [each() for each in held] == [None, None]
