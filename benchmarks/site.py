"""The static site beside the last release's: its size, its time to the first live
frame, and its drags beside the server's. `python -m benchmarks.site 1` makes one visit of each."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks import baseline
from benchmarks.drag import sweep
from confusion_lab.static_site.build import compressed_size
from tests.harness import COMMAND, ROOT, Server, chromium, free_port
from tests.static_site.file_server import file_server

VISITS, MOST_BYTES, MOST_TIME, LEAST_SMOOTHNESS = 15, 9e6, 0.75, 0.9
BUILDS = ("released", "ours")
DRAGS = [
    ("", "fp"),
    ("imbalance", "specificity"),
    ("threshold", "threshold"),
    ("threshold", "separation"),
    ("multiclass", "size_2"),
    ("remedies?remedy=smote", "separation"),
    ("luck?recall=0.7", "positives"),
]

# The lab settles when the first frame that Python answered is on the page.
FIRST_FRAME = """window.firstFrame = new Promise((done) =>
    addEventListener("settled", () => requestAnimationFrame(() => done(performance.now()))))"""


def first_frame(url: str) -> float:
    """Seconds, in a new browser with nothing cached, for a link whose numbers need Python."""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.add_init_script(FIRST_FRAME)
        page.goto(f"{url}?tp=30&fn=10&fp=20&tn=40")
        seconds = page.evaluate("firstFrame") / 1000
        assert page.text_content('[data-metric="f1"]') == "0.667"
    return seconds


def frame_rate(browser: Browser, debugging_port: int, url: str, slider: str) -> float:
    """Frames a second, or none if one of them was blank or the last was wrong."""
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.add_init_script(FIRST_FRAME)
        page.goto(url)
        page.evaluate("firstFrame")
        rates = sweep(page, debugging_port, slider)
    return rates.numbers if rates.is_right else 0


def report(words: str, is_met: bool) -> bool:
    print(words + ("" if is_met else "  MISSED"), flush=True)
    return is_met


def compare_starts(home: str, sizes: dict[str, int], visits: int) -> bool:
    # The builds take turns, so that a busy moment slows both.
    rounds = [{name: first_frame(f"{home}{name}/") for name in BUILDS} for _ in range(visits)]
    median = {name: statistics.median(each[name] for each in rounds) for name in BUILDS}
    for name in BUILDS:
        print(f"{name:10}{sizes[name] / 1e6:6.2f} MB, first live frame in {median[name]:.2f} s")
    share = statistics.median(each["ours"] / each["released"] for each in rounds)
    words = f"{share:.0%} of the time (goals: {MOST_BYTES / 1e6:g} MB and {MOST_TIME:.0%})"
    return report(words, sizes["ours"] <= MOST_BYTES and share <= MOST_TIME)


def compare_drags(home: str) -> bool:
    port, met = free_port(), []
    with chromium(f"--remote-debugging-port={port}") as browser, Server() as app:
        for path, slider in DRAGS:
            site, server = (frame_rate(browser, port, at + path, slider) for at in (home, app.url))
            words = f"/{path:24}{slider:12}{site:4.0f} frames/s, and {server:.0f} on the server"
            met.append(report(words, site >= LEAST_SMOOTHNESS * server))
    return all(met)


def built(checkout: Path, out: Path) -> int:
    """The compressed size of a checkout's site."""
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    subprocess.run(
        [COMMAND, "site", "--out", out], env=environment, check=True, capture_output=True
    )
    return compressed_size({str(p): p.read_bytes() for p in out.rglob("*") if p.is_file()})


def main() -> int:
    visits = int(sys.argv[1]) if sys.argv[1:] else VISITS
    with tempfile.TemporaryDirectory() as folder, file_server(folder) as host:
        checkouts = baseline.checkout(), ROOT
        sizes = {
            name: built(each, Path(folder, name))
            for name, each in zip(BUILDS, checkouts, strict=True)
        }
        met = [compare_starts(host.url, sizes, visits), compare_drags(f"{host.url}ours/")]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
