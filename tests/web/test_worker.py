"""A job in a real worker: what comes back, and what is left afterwards."""

import os
import threading
from functools import partial

import psutil
import pytest

from confusion_lab.web.worker import run_in_worker


def run(function, *arguments):
    return run_in_worker(partial(function, *arguments), threading.Event())


def test_each_job_has_a_process_that_ends_with_it():
    workers = {run(os.getpid), run(os.getpid)} - {os.getpid()}
    assert len(workers) == 2 and not any(map(psutil.pid_exists, workers))


def test_an_error_comes_back_with_its_traceback():
    with pytest.raises(ValueError, match="invalid literal") as raised:
        run(int, "x")
    assert "Traceback" in raised.value.__notes__[0]


def test_a_job_that_kills_every_worker_costs_only_itself():
    with pytest.raises(MemoryError):
        run(os._exit, 9)
    assert run(abs, -1) == 1


def test_a_job_too_large_to_send_is_a_lack_of_memory():
    class Huge:
        def __reduce__(self):
            raise MemoryError

    with pytest.raises(MemoryError):
        run(id, Huge())
    assert run(abs, -1) == 1
