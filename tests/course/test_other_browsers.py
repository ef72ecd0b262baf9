"""A smoke test in Firefox and in WebKit: open a lesson, drag, change language, and drag again."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.remote.command import Command
from selenium.webdriver.support.wait import WebDriverWait
from websockets.sync.client import connect


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None and not os.environ.get("CI"):
        pytest.skip(f"{names[0]} is not installed")
    return found


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(url, folder):
    """Debian has no geckodriver, and Playwright needs a newer Firefox, so this speaks BiDi."""
    command = [program("firefox-esr", "firefox"), "--headless", "--profile", folder]
    with running([*command, "--remote-debugging-port=0"], stderr=subprocess.PIPE) as process:
        address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))[0]
        with connect(f"{address}/session", proxy=None) as line:

            def call(method, **params):
                line.send(json.dumps({"id": 1, "method": method, "params": params}))
                return json.loads(line.recv(60))["result"]

            def evaluate(script):
                where = {"target": {"context": tab}, "awaitPromise": False}
                return call("script.evaluate", expression=script, **where)["result"].get("value")

            call("session.new", capabilities={})
            tab = call("browsingContext.create", type="tab")["context"]
            call("browsingContext.navigate", context=tab, url=url, wait="complete")
            yield evaluate, lambda hand: call("input.performActions", context=tab, actions=[hand])


@contextmanager
def webkit(url, _):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    driver = program("WebKitWebDriver")
    with running(screen, stdout=subprocess.PIPE) as xvfb:
        environment = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(service=service) as browser:
            browser.set_window_size(1366, 860)
            browser.get(url)
            yield (
                lambda script: browser.execute_script(f"return {script}"),
                lambda hand: browser.execute(Command.W3C_ACTIONS, {"actions": [hand]}),
            )


@pytest.mark.slow
@pytest.mark.parametrize("open_in", [firefox, webkit])
def test_open_drag_change_language_and_drag_again(server, tmp_path, open_in):
    with open_in(server.url, tmp_path) as (evaluate, perform):

        def read(selector, what):
            return evaluate(f"document.querySelector({selector!r})?.{what}")

        def wait_for(selector, words):
            WebDriverWait(None, 60).until(lambda _: words in (read(selector, "textContent") or ""))

        def drag(selector, start, end):
            x, y, width, height = (
                read(selector, f"getBoundingClientRect().{side}")
                for side in ("x", "y", "width", "height")
            )
            first, last = (
                {"type": "pointerMove", "x": int(x + at * width), "y": int(y + height / 2)}
                for at in (start, end)
            )
            down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
            perform({"type": "pointer", "id": "mouse", "actions": [first, down, last, up]})

        def drag_to_middle(name):
            drag(slider := f'input[name="{name}"]', 0.8, 0.5)
            wait_for(f'[data-metric="{name}"]', value := read(slider, "value"))
            return int(value)

        wait_for(".lab.live", "Actual cat")
        fp = drag_to_middle("fp")
        drag('[data-language="ko"]', 0.5, 0.5)
        wait_for(".lab.live .frame", "실제 고양이")
        tp = drag_to_middle("tp")
        wait_for('[data-metric="f1"]', f"{2 * tp / (tp + 100 + fp):.3f}")
        assert (tp, fp) == pytest.approx((50, 100), abs=3)
