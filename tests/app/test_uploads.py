"""How long the server keeps an upload, and that no upload takes it down."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from confusion_lab.web import uploads
from confusion_lab.web.worker import run_apart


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

    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop.
        thread.submit(asyncio.run, story()).result()


@pytest.mark.slow
def test_a_worker_that_dies_costs_only_its_own_job():
    with pytest.raises(MemoryError):
        run_apart(os._exit, 9)
    assert run_apart(os.getpid) != os.getpid()
