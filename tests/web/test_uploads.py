"""How long the server keeps an upload, and that no upload takes it down."""

import asyncio
import gc
import json
import operator
import tracemalloc
import weakref
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest
from starlette.requests import Request

from confusion_lab.live.answer import Message, answer
from confusion_lab.predictions import InputError
from confusion_lab.report.page import predictions_page
from confusion_lab.report.source import Judgement, Source
from confusion_lab.web import uploads, worker

FILE = b"y,a_score,b_score\n1,.9,.4\n0,.2,.5\n1,.6,.7\n0,.1,.3\n"
WHOLE, PART = ({"type": "http.request", "body": FILE, "more_body": more} for more in (False, True))
GONE = {"type": "http.disconnect"}


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(uploads, "run_apart", operator.call)
    return uploads.Uploads()


def run(story):
    """In a thread of its own, since Playwright may hold this one's event loop."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(asyncio.run, story).result()


async def put(store, *events, length=0):
    """An upload over a connection on which these things happen, and then nothing more."""
    queue = asyncio.Queue()
    for event in events:
        queue.put_nowait(event)
    headers = [(b"x-file-name", b"a.csv"), (b"content-length", b"%d" % length)]
    scope = {"type": "http", "query_string": b"", "headers": headers}
    return await store.receive(Request(scope, queue.get))


@pytest.mark.parametrize("events", [(PART, GONE), (WHOLE, GONE)], ids=["sending", "reading"])
def test_a_tab_that_closes_during_an_upload_leaves_nothing(store, events):
    run(put(store, *events))
    assert store._kept == {}


def test_a_token_that_no_tab_holds_expires(store, monkeypatch):
    async def visit():
        token = json.loads((await put(store, WHOLE)).body)["token"]
        assert store.get(token).name == "a.csv"
        while store.get(token):
            await asyncio.sleep(0)

    monkeypatch.setattr(uploads, "GRACE_SECONDS", 0)
    run(asyncio.wait_for(visit(), 30))


def test_a_file_over_the_limit_says_so_in_words(store, monkeypatch):
    monkeypatch.setattr(uploads.st, "get_option", lambda _: 1)
    reply = run(put(store, PART | {"body": bytes(2**20 + 1)}))
    assert json.loads(reply.body)["error"].startswith("a.csv: The upload is over 1 MB")


def test_a_server_without_room_for_the_file_says_so(store, monkeypatch):
    def run_out(*_):
        raise MemoryError

    monkeypatch.setattr(Source, "opened", run_out)
    reply = run(put(store, WHOLE))
    assert reply.status_code == 422 and "memory" in json.loads(reply.body)["error"]


def test_a_stated_length_over_the_limit_is_refused_before_any_byte_is_read(store):
    reply = run(asyncio.wait_for(put(store, length=201 * 2**20), 30))
    assert json.loads(reply.body)["error"].startswith("a.csv: The upload is over 200 MB")


@pytest.mark.parametrize("fate", ["too long", "unreadable", "no memory", "too slow", "left"])
def test_a_file_that_is_not_kept_is_freed_without_the_collector(monkeypatch, fate):
    def in_worker(call, unwanted):
        if fate == "unreadable":
            return Judgement(problem=InputError("out_of_memory"))
        if fate == "left":
            unwanted.wait()
        raise {"no memory": MemoryError, "too slow": TimeoutError, "left": CancelledError}[fate]

    async def story():
        events = [WHOLE | {"body": bytes(4 * 2**20)}]
        if fate == "left":
            events.append(GONE)
        before = tracemalloc.get_traced_memory()[0]
        assert (await put(uploads.Uploads(), *events)).status_code >= 400
        while tracemalloc.get_traced_memory()[0] > before + 2**21:
            await asyncio.sleep(0.01)

    monkeypatch.setattr(worker, "run_in_worker", in_worker)
    monkeypatch.setattr(uploads.st, "get_option", lambda _: 3 if fate == "too long" else 5)
    gc.disable()
    tracemalloc.start()
    try:
        run(asyncio.wait_for(story(), 20))
    finally:
        tracemalloc.stop()
        gc.enable()


def test_drawing_a_report_leaves_its_data_in_no_cache():
    source = Source("a.csv", FILE)
    page, work = predictions_page(source, "home"), {"file": "a.csv", "percent": 1, "by": "f1"}
    for want in ("frame", "charts", "file"):
        assert "error" not in answer(page, Message(private=work, want=want, about="html"))
    tallies = source.judgement(page.opening.work.wanted).report.tallies
    held = [weakref.ref(each) for each in (tallies.cases, tallies.models[0].scores.ranking)]
    del source, page, tallies
    gc.collect()
    assert [each() for each in held] == [None, None]


def test_an_upload_outlasts_a_blip_but_not_its_tab(monkeypatch):
    monkeypatch.setattr(uploads, "GRACE_SECONDS", 0)

    async def story():
        kept = uploads.Uploads()
        token, unclaimed = kept.add("file"), kept.add("other file")
        kept.hold(token, "old socket")
        kept.release(token, "old socket", after=3600)
        kept.hold(token, "new socket")
        kept.release(token, "old socket")  # The server learns of its death late.
        while kept.get(unclaimed):
            await asyncio.sleep(0)
        assert kept.get(token) == "file"
        kept.release(token, "new socket")
        assert kept.get(token) is None

    run(story())
