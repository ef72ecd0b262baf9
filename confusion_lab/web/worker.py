"""Slow work in a process of its own, so that it neither slows the drags nor, if it runs out of
memory, takes the server with it. The process ends with its job, and so keeps nothing it read."""

import faulthandler
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

MOST_SECONDS = 60
POLL_SECONDS = 0.02
PRELOADED = [
    __name__,
    "confusion_lab.classroom.lecture",
    "confusion_lab.course.map",
    "confusion_lab.sitemap",
    "confusion_lab.practice.endings",
    "confusion_lab.practice.page",
    "confusion_lab.predictions.reading.parquet",
    "confusion_lab.predictions.reading.text",
    "confusion_lab.predictions.reading.workbook",
    "confusion_lab.report.source",
    "numpy.ma",
    # Each worker imports the script that started the server, and so one of these.
    "confusion_lab.cli",
    "streamlit.web.cli",
]

# A fork of a process that has imported all that, and read nothing, starts in milliseconds.
if "forkserver" in multiprocessing.get_all_start_methods():
    multiprocessing.set_forkserver_preload(PRELOADED)
    _CONTEXT: Any = multiprocessing.get_context("forkserver")
else:
    _CONTEXT = multiprocessing.get_context("spawn")


def run_in_worker(call: Callable[[], Any], unwanted: threading.Event) -> Any:
    """Blocks until the call returns. It raises TimeoutError after MOST_SECONDS, CancelledError once
    `unwanted` is set, and MemoryError if two workers in turn die of it."""
    for _ in range(2):
        # The pipes to and from a worker break when it dies.
        with suppress(EOFError, BrokenPipeError):
            return _try_once(call, unwanted)
    raise MemoryError


def _try_once(call: Callable[[], Any], unwanted: threading.Event) -> Any:
    receiver, sender = _CONTEXT.Pipe(duplex=False)
    worker = _CONTEXT.Process(target=_work, args=(call, sender), daemon=True)
    with receiver:
        with sender:
            worker.start()
        try:
            _wait_for(receiver, unwanted)
            result, error = _receive(receiver)
        finally:
            worker.kill()
            worker.join()
    if error:
        raise error
    return result


def _wait_for(receiver: Connection, unwanted: threading.Event) -> None:
    deadline = time.monotonic() + MOST_SECONDS
    while not receiver.poll(POLL_SECONDS):
        if unwanted.is_set():
            raise CancelledError
        if time.monotonic() > deadline:
            raise TimeoutError


def _receive(receiver: Connection) -> Any:
    try:
        return receiver.recv()
    except OSError as error:  # The worker died halfway through its result.
        raise EOFError from error


def _work(call: Callable[[], Any], sender: Connection) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl+C is for the server, which ends its workers.
    threading.Thread(target=_die_with_server, daemon=True).start()
    # A long call into a library can block that thread, but not this timer.
    faulthandler.dump_traceback_later(2 * MOST_SECONDS, exit=True)
    try:
        sender.send((call(), None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        sender.send((None, error))


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
