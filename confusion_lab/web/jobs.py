"""The queue for the workers. Each job belongs to an errand, and ends when that no longer needs it.

An errand is what one visitor is waiting for: an upload, or the answers on a channel of a socket.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, TypeVar

from confusion_lab.text import Text
from confusion_lab.web import worker

T = TypeVar("T")
MOST_WORKERS = 2  # With two, one slow file holds up nobody.

_queue = ThreadPoolExecutor(MOST_WORKERS)  # Each of its threads looks after one worker at a time.
# There are many, so that a class whose files are in the queue leaves threads for others' reports.
_errand_threads = ThreadPoolExecutor(256)
_errand: ContextVar["Errand"] = ContextVar("errand")


class Interrupted(Exception):
    """The errand stopped waiting for its job."""


class _Job:
    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.call, self._unwanted = (function, arguments), threading.Event()
        call = partial(function, *arguments)
        self.future = _queue.submit(worker.run_in_worker, call, self._unwanted)

    def end(self) -> None:
        self.future.cancel()
        self._unwanted.set()


class Errand:
    """Leaving its `with` block ends its job."""

    def __init__(self) -> None:
        self._job: _Job | None = None
        self._is_interrupted = False
        self._lock = threading.Lock()

    def __enter__(self) -> "Errand":
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_interrupted = True
            self._end_job()

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls the function in a thread, in which `run_apart` works for this errand."""
        self._is_interrupted = False
        context = copy_context()
        context.run(_errand.set, self)
        call = partial(context.run, function, *arguments)
        return await asyncio.get_running_loop().run_in_executor(_errand_threads, call)

    def interrupt(self) -> None:
        """Stops the wait, but not yet the job, since the next `run` may need the same one."""
        self._is_interrupted = True

    def result_of(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        with self._lock:
            if self._is_interrupted:
                raise Interrupted
            if self._job is None or self._job.call != (function, arguments):
                self._end_job()
                self._job = _Job(function, arguments)
            future: Future[T] = self._job.future
        while wait([future], worker.POLL_SECONDS).not_done:
            if self._is_interrupted:
                raise Interrupted
        try:
            return future.result()
        except CancelledError:
            raise Interrupted from None
        finally:
            del future  # An error's traceback would otherwise keep it, and the file, in a cycle.

    def _end_job(self) -> None:
        if self._job:
            self._job.end()
        self._job = None


def run_apart(function: Callable[..., T], *arguments: Any) -> T:
    """Calls the function in a worker, and blocks until it returns. Use it inside `Errand.run`."""
    return _errand.get().result_of(function, arguments)


def too_slow(t: Text, page: str = "predictions") -> str:
    job = {"practice": "homework", "lecture": "handout"}.get(page, "file")
    return t(f"serve.too_slow_{job}", seconds=worker.MOST_SECONDS)
