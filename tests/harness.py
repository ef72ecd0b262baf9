"""A real server and a real browser, for the tests and the benchmarks."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from scripts.ensure_browser import find_chromium

ROOT = Path(__file__).parent.parent
COMMAND = str(Path(sys.executable).parent / "confusion-lab")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def streamlit_run(script):
    flags = [
        "--server.headless=true",
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
    ]
    return [sys.executable, "-m", "streamlit", "run", str(script), *flags, "--server.port"]


class Server:
    """Runs `command PORT` until the block ends."""

    def __init__(self, command=(COMMAND, "--no-browser", "--port"), cwd=ROOT, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.command, self.cwd = [*command, str(self.port)], cwd
        self.environment = os.environ | {"LANG": "C.UTF-8"} | environment

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._folder.cleanup()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log
            )
        for _ in range(1200):
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
                return
            except OSError:
                if self.process.poll() is not None:
                    break
                time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"the server did not start:\n{self.output}")

    def stop(self):
        with suppress(psutil.NoSuchProcess):
            for worker in psutil.Process(self.process.pid).children(recursive=True):
                worker.kill()
        self.process.kill()
        self.process.wait()


def launch_chromium(playwright, *flags):
    path = find_chromium(playwright)
    if not path:
        raise RuntimeError("no Chromium: run `python -m scripts.ensure_browser`")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *flags])


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright, launch_chromium(playwright, *flags) as browser:
        yield browser


def wait_for_charts(page):
    """Until Plotly has drawn every chart that is in view, as its frame has it."""
    page.wait_for_selector(".lab.live")
    page.wait_for_function(
        """() => [...document.querySelectorAll("[data-plot]")].every((at) => {
            const {top, bottom, width} = at.getBoundingClientRect();
            const isHidden = !width || bottom < 0 || top > innerHeight;
            return isHidden || at.closest("details:not([open]), [data-plotted]");
        })"""
    )
