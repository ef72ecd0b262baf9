"""Frames a second under a 60 Hz pointer, and click to paint against plain Streamlit."""

import json
import statistics
import sys
import time
from typing import NamedTuple

from playwright.sync_api import Browser, Page
from websockets.sync.client import connect

from tests.harness import Server, chromium, free_port, streamlit_run, wait_for_charts

SECONDS, POINTER_HZ, CLICKS = 4, 60, 15


class Drag(NamedTuple):
    path: str
    slider: str
    least_frames: int
    least_redraws: int = 0
    height: int = 768


DRAGS = [
    Drag("", "fp", 45),
    Drag("", "tp", 45),
    Drag("", "positives", 25),
    Drag("", "positives", 25, 5, height=1400),  # tall enough to have the map in view
    Drag("matrix", "fp", 25),
    Drag("imbalance", "percent", 25),
    Drag("imbalance", "specificity", 25, 5),
    Drag("harmonic-mean", "precision", 25),
    Drag("harmonic-mean", "beta", 25, 5),
    Drag("dice", "background", 25),
    Drag("threshold", "threshold", 45),
    Drag("threshold", "separation", 25, 5),
    Drag("threshold?view=ideal", "positives", 25, 5),
    Drag("multiclass", "size_2", 25),
    Drag("predictions?sample=rare_positives", "threshold", 0),
]

# Once a screen frame: have the numbers changed, was a chart redrawn, is anything blank?
WATCH = """() => {
    const seen = window.seen = {frames: 0, redraws: new Map(), blanks: 0, running: true};
    const cells = [...document.querySelectorAll("[data-metric], .scores td")].filter(
        (cell) => cell.textContent);
    const numbers = () => cells.map((cell) => cell.textContent);
    const holders = [...document.querySelectorAll("[data-plot]")];
    const lines = holders.map((holder) => holder.getElementsByClassName("scatter"));
    const levels = holders.map((holder) => holder.getElementsByClassName("contourlevel"));
    const keys = holders.map((holder) => holder.firstChild.dataset.drawn);
    addEventListener("input", ({target}) => (seen.position = target.value));
    let last = numbers().join();
    (function look() {
        const now = numbers();
        if (now.join() !== last) seen.frames++;
        last = now.join();
        if (cells.some((cell) => cell.dataset.metric && !(cell.isConnected && cell.textContent)))
            seen.blanks++;
        holders.forEach((holder, at) => {
            if (!holder.isConnected || !(lines[at][0] || levels[at][0])) seen.blanks++;
            if (holder.firstChild.dataset.drawn === keys[at]) return;
            keys[at] = holder.firstChild.dataset.drawn;
            seen.redraws.set(at, (seen.redraws.get(at) ?? 0) + 1);
        });
        if (seen.running) requestAnimationFrame(look);
    })();
}"""

STOP = "(seen.running = false, [seen.frames, seen.blanks, [...seen.redraws.values()]])"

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


def measure_drag(browser: Browser, debugging_port: int, url: str, drag: Drag) -> bool:
    page = browser.new_page(viewport={"width": 1366, "height": drag.height})
    page.goto(url + drag.path)
    wait_for_charts(page)
    slider = page.locator(f'input[name="{drag.slider}"]')
    slider.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    box = slider.bounding_box()
    with Pointer(page, debugging_port) as pointer:
        y = box["y"] + box["height"] / 2
        pointer.send("mousePressed", box["x"] + 0.2 * box["width"], y)
        page.evaluate(WATCH)
        began = time.perf_counter()
        for move in range(SECONDS * POINTER_HZ):
            sweep = abs((move / POINTER_HZ + 0.75) % 1.5 - 0.75) / 0.75  # there and back in 1.5 s
            x = box["x"] + (0.2 + 0.65 * sweep) * box["width"]
            pointer.send("mouseMoved", x, y)
            time.sleep(max(0, (move + 1) / POINTER_HZ - (time.perf_counter() - began)))
        frames, blanks, redraws = page.evaluate(STOP)
        seconds = time.perf_counter() - began
        pointer.send("mouseReleased", x, y)
        page.wait_for_timeout(1000)
    # The attribute is what the last frame said; the other is where the hand left the slider.
    matches = slider.get_attribute("value") == page.evaluate("seen.position")
    page.close()
    rate, chart_rate = frames / seconds, min(redraws, default=0) / seconds
    met = rate >= drag.least_frames and chart_rate >= drag.least_redraws and matches and not blanks
    print(
        f"/{drag.path:34}{drag.slider:12}{rate:5.0f} frames/s (goal {drag.least_frames:2})"
        f"{chart_rate:5.1f} redraws/s  {blanks} blank  "
        f"last frame {'matches' if matches else 'WRONG'}"
        f"{'' if met else '  MISSED'}"
    )
    return met


def click_to_paint(page: Page, slider: str, marker: str) -> float:
    page.wait_for_selector(".js-plotly-plot")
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
    with chromium(f"--remote-debugging-port={port}") as browser, Server() as lab:
        met = [
            measure_drag(browser, port, lab.url, drag)
            for drag in DRAGS
            if " ".join(sys.argv[1:]) in f"{drag.path} {drag.slider}"
        ]
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(lab.url)
        ours = click_to_paint(page, 'input[name="fp"]', '[data-metric="f1"]')
        with Server(streamlit_run("benchmarks/plain_page.py")) as plain:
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
