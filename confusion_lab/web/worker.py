"""Slow work in a process of its own, so that it neither slows the drags nor, if it runs out of
memory, takes the server with it."""

import os
import threading
from collections.abc import Callable
from pickle import PicklingError
from typing import Any, TypeVar

from loky import BrokenProcessPool, get_reusable_executor

T = TypeVar("T")
IDLE_SECONDS = 30  # Then the process ends, and with it every trace of what it read.
_one_at_a_time = threading.Lock()  # A job that kills the process must not take queued ones along.


def run_apart(job: Callable[..., T], *arguments: Any) -> T:
    """Blocks until the job is done, so call it from a thread. MemoryError if the process died."""
    with _one_at_a_time:
        executor = get_reusable_executor(1, timeout=IDLE_SECONDS, initializer=_give_way)
        try:
            result: T = executor.submit(job, *arguments).result()
        except (BrokenProcessPool, PicklingError):  # The second: no room for a copy to send.
            raise MemoryError from None
    return result


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
