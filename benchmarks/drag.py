"""Frames a second under a 60 Hz pointer, against the first lesson's and the last release's."""

import asyncio
import json
import statistics
import sys
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Browser, Page
from websockets.sync.client import connect

from benchmarks import baseline, visitors
from tests.harness import Server, chromium, free_port, streamlit_run, wait_for_charts

SECONDS, POINTER_HZ, CLICKS = 4, 60, 15
LEAST_OF_RELEASE = 0.9  # Two runs of the same code differ by up to a tenth.
LEAST_REDRAWS = 0.6  # Of the numbers' own rate, for a curve that moves.
Work = Callable[[str], Coroutine[None, None, object]]


class Drag(NamedTuple):
    """`least` is a share of the first drag's rate. `meanwhile` is done over and over beside it."""

    path: str
    slider: str
    least: float = 0.5
    moves_a_curve: bool = False
    remark: str = ""
    delay: int = 0
    meanwhile: Work | None = None
    is_released: bool = True


DRAGS = [
    Drag("", "fp"),
    Drag("", "positives"),
    Drag("", "fp", 0.8, remark="100 ms of round trip", delay=100),
    Drag("", "fp", remark="beside homework for 500", meanwhile=visitors.homework),
    Drag(
        "",
        "fp",
        remark="beside a million-row upload",
        meanwhile=partial(visitors.upload, 10**6),
        is_released=False,
    ),
    Drag("predictions", "threshold", 0.8, remark="100,000 rows, uploaded"),
    Drag("predictions", "power", remark="7 classes, uploaded", is_released=False),
    Drag("matrix", "fp"),
    Drag("imbalance", "percent"),
    Drag("imbalance", "specificity", moves_a_curve=True),
    Drag("imbalance?rival_recall=0.95", "rival_specificity", moves_a_curve=True, is_released=False),
    Drag("harmonic-mean", "precision"),
    Drag("dice", "background"),
    Drag("threshold", "threshold"),
    Drag("threshold", "separation", moves_a_curve=True),
    Drag("threshold?view=ideal", "positives", moves_a_curve=True),
    Drag("multiclass", "size_2"),
    Drag("remedies", "percent", moves_a_curve=True),
    Drag("remedies?remedy=smote", "separation", moves_a_curve=True),
    Drag("luck?recall=0.7", "positives", moves_a_curve=True),
    Drag("luck", "rival_f1", is_released=False),
]

# Once a screen frame: have the numbers changed, has a curve moved, is anything blank?
WATCH = """() => {
    const seen = window.seen = {numbers: 0, curves: 0, blanks: 0, running: true};
    const lab = document.querySelector(".current .frame") ?? document.querySelector(".frame");
    const marked = [...lab.querySelectorAll("[data-metric], [data-measure]")];
    const cells = marked.length ? marked : [lab];
    const paths = [...lab.querySelectorAll(".sketch path, .plane > svg path")];
    const read = {
        numbers: () => cells.map((cell) => cell.textContent).join(),
        curves: () => paths.map((path) => path.getAttribute("d")).join(),
    };
    const last = {numbers: read.numbers(), curves: read.curves()};
    addEventListener("input", ({target}) => (seen.position = target.value));
    (function look() {
        for (const kind in read) if (last[kind] !== (last[kind] = read[kind]())) seen[kind]++;
        if (cells.some((cell) => !(cell.isConnected && cell.textContent))) seen.blanks++;
        if (seen.running) requestAnimationFrame(look);
    })();
}"""

STOP = "(seen.running = false, [seen.numbers, seen.curves, seen.blanks])"

DELAY = """(ms) => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), ms); };
}"""

# From the press until the frame after the one in which `marker` has changed.
TIME_CLICK = """(marker) => {
    const read = () => document.querySelector(marker)?.textContent;
    const before = read();
    window.painted = new Promise((done) => addEventListener("pointerdown", ({timeStamp}) => {
        (function look() {
            if (read() && read() !== before) setTimeout(() => done(performance.now() - timeStamp));
            else requestAnimationFrame(look);
        })();
    }, {once: true, capture: true}));
}"""


class Pointer:
    """A mouse that, like a real one and unlike Playwright's, does not wait for the page."""

    def __init__(self, page: Page, port: int) -> None:
        target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
        self._address = f"ws://127.0.0.1:{port}/devtools/page/{target['targetId']}"

    def __enter__(self) -> "Pointer":
        self._socket = connect(self._address, max_queue=None, proxy=None).__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def send(self, kind: str, x: float, y: float) -> None:
        event = {"type": kind, "x": x, "y": y, "button": "left", "buttons": 1, "clickCount": 1}
        message = {"id": 1, "method": "Input.dispatchMouseEvent", "params": event}
        self._socket.send(json.dumps(message))


@contextmanager
def beside(work: Work | None, url: str) -> Iterator[None]:
    """Does the work once to warm up, and then over and over until the block ends."""
    is_warm, is_done = threading.Event(), threading.Event()

    def repeat() -> None:
        while work and not is_done.is_set():
            asyncio.run(work(url))
            is_warm.set()
        is_warm.set()

    (thread := threading.Thread(target=repeat)).start()
    is_warm.wait(120)
    yield
    is_done.set()
    thread.join()


class Rates(NamedTuple):
    numbers: float
    curves: float
    is_right: bool


def sweep(page: Page, debugging_port: int, name: str) -> Rates:
    """Drags the slider there and back for some seconds."""
    slider = page.locator(f'input[type=range][name="{name}"]:visible')
    slider.scroll_into_view_if_needed()
    wait_for_charts(page)
    page.wait_for_timeout(1000)
    box = slider.bounding_box()
    with Pointer(page, debugging_port) as pointer:
        y = box["y"] + box["height"] / 2
        pointer.send("mousePressed", box["x"] + 0.2 * box["width"], y)
        page.wait_for_timeout(300)
        page.evaluate(WATCH)
        began = time.perf_counter()
        for move in range(SECONDS * POINTER_HZ):
            along = abs((move / POINTER_HZ + 0.75) % 1.5 - 0.75) / 0.75  # There and back in 1.5 s.
            x = box["x"] + (0.2 + 0.65 * along) * box["width"]
            pointer.send("mouseMoved", x, y)
            time.sleep(max(0, (move + 1) / POINTER_HZ - (time.perf_counter() - began)))
        numbers, curves, blanks = page.evaluate(STOP)
        seconds = time.perf_counter() - began
        pointer.send("mouseReleased", x, y)
        page.wait_for_timeout(1000)
    # The attribute is what the last frame said; the other is where the hand left the slider.
    matches = float(slider.get_attribute("value")) == float(page.evaluate("seen.position"))
    return Rates(numbers / seconds, curves / seconds, matches and not blanks)


def measure(browser: Browser, debugging_port: int, url: str, drag: Drag) -> Rates:
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.goto(url + drag.path)
        wait_for_charts(page)
        if drag.path == "predictions":
            rows = visitors.classes(4000) if drag.slider == "power" else visitors.predictions(10**5)
            file = {"name": "a.csv", "mimeType": "text/csv", "buffer": rows}
            page.locator('input[type="file"]').set_input_files(file)
        if drag.delay:
            page.evaluate(DELAY, drag.delay)
        with beside(drag.meanwhile, url):
            return sweep(page, debugging_port, drag.slider)


def report(drag: Drag, rates: Rates, first: Rates, released: Rates | None) -> bool:
    share, redraws = rates.numbers / first.numbers, rates.curves / rates.numbers
    words = f"/{drag.path:24}{drag.slider:13}{drag.remark:29}{rates.numbers:3.0f} frames/s"
    words += f", {share:.2f} of the first (goal {drag.least})"
    met = [share >= drag.least, rates.is_right]
    if released:
        words += f", {rates.numbers / released.numbers:.2f} of the release's"
        met.append(rates.numbers >= LEAST_OF_RELEASE * released.numbers)
    if drag.moves_a_curve:
        words += f", curves {redraws:.2f} of the numbers"
        met.append(redraws >= LEAST_REDRAWS)
    if not rates.is_right:
        words += "  A FRAME WAS BLANK OR WRONG"
    print(words if all(met) else f"{words}  MISSED", flush=True)
    return all(met)


def first_paint(browser: Browser, url: str) -> float:
    """Seconds until F1 is on the page, with nothing cached."""
    with browser.new_context() as context:
        page, began = context.new_page(), time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_function("document.querySelector('.lab.live [data-metric=f1]')")
        return time.perf_counter() - began


def compare_first_paints(browser: Browser, ours: str, released: str) -> bool:
    turns = [(first_paint(browser, ours), first_paint(browser, released)) for _ in range(15)]
    seconds = statistics.median(now for now, _ in turns)
    share = statistics.median(now / before for now, before in turns)
    print(f"first paint: {seconds:.2f} s, {share:.2f} of the release's time")
    return LEAST_OF_RELEASE * share <= 1


def click_to_paint(page: Page, slider: str, marker: str) -> float:
    page.wait_for_selector(marker)
    page.wait_for_timeout(3000)
    box, times = page.locator(slider).bounding_box(), []
    for click in range(CLICKS):
        page.evaluate(TIME_CLICK, marker)
        share = (0.2, 0.7)[click % 2] + click / 100
        page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        times.append(page.evaluate("painted"))
        page.wait_for_timeout(1200)
    return statistics.median(times)


def main() -> int:
    port = free_port()
    wanted = [d for d in DRAGS[1:] if " ".join(sys.argv[1:]) in f"{d.path} {d.slider} {d.remark}"]
    with (
        chromium(f"--remote-debugging-port={port}") as browser,
        Server() as lab,
        baseline.server() as released,
    ):
        met, first = [], None
        for drag in (DRAGS[0], *wanted):
            rates = measure(browser, port, lab.url, drag)
            before = measure(browser, port, released.url, drag) if drag.is_released else None
            first = first or rates
            met.append(report(drag, rates, first, before))
        if sys.argv[1:]:
            return 0 if all(met) else 1
        met.append(compare_first_paints(browser, lab.url, released.url))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(lab.url)
        ours = click_to_paint(page, 'input[name="fp"]', '[data-metric="f1"]')
        with Server(streamlit_run("pages/sandbox.py")) as plain:
            page.goto(plain.url)
            theirs = click_to_paint(
                page, '.st-key-fp [role="group"]', '[data-testid="stMetricValue"]'
            )
    print(
        f"click to paint F1: {ours:.0f} ms, plain Streamlit {theirs:.0f} ms, {theirs / ours:.1f}×"
    )
    return 0 if all(met) and theirs >= 5 * ours else 1


if __name__ == "__main__":
    sys.exit(main())
