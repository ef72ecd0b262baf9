"""A full class on one server, on loopback: arriving, dragging, and dragging beside an upload."""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import pairwise

import uvloop

from benchmarks import visitors
from tests.harness import Server, chromium, streamlit_run, wait_for_charts

CLASS, SECONDS, LEAST_FRAMES = 60, 6, 15
RELEASE_EVERY = 5  # seconds


def first_visit(url: str) -> list[str]:
    """What real Chromium fetches with an empty cache."""
    with chromium() as browser:
        page = browser.new_page()
        page.goto(url)
        wait_for_charts(page)
        fetched = page.evaluate(
            "performance.getEntriesByType('resource').map((e) => [e.name, e.transferSize])"
        )
        page.reload()
        wait_for_charts(page)
        again = page.evaluate(
            "performance.getEntriesByType('resource').reduce((sum, e) => sum + e.transferSize, 0)"
        )
    total, plotly = (sum(size for name, size in fetched if part in name) for part in ("", "plotly"))
    print(
        f"first visit: {total / 1e6:.2f} MB, "
        f"{(total - plotly) / 1e6:.2f} MB without Plotly; second: {again / 1e3:.0f} kB"
    )
    return [name.removeprefix(url) for name, _ in fetched if name.startswith(url)]


async def arrive(url: str, paths: list[str]) -> bool:
    async def one(number: int) -> float:
        await asyncio.sleep(10 * number / CLASS)
        began = time.perf_counter()
        async with visitors.client() as http, visitors.visit(url) as session:

            async def fetch(path: str) -> None:
                async with http.get(url + path, raise_for_status=True) as response:
                    await response.read()

            await asyncio.gather(*map(fetch, ["", *paths]))
            if not visitors.has_panel(await session.run()):
                raise RuntimeError("a visitor got no panel")
        return time.perf_counter() - began

    waits = await asyncio.gather(*map(one, range(CLASS)))
    print(
        f"{len(waits)} arrive in 10 s on a cold server: "
        f"median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s"
    )
    return len(waits) == CLASS


async def drag_together(
    url: str, people: int, meanwhile: Callable[[], Awaitable[object]], title: str = ""
) -> bool:
    start, done = time.perf_counter() + 1.5, asyncio.Event()
    drags = asyncio.gather(*(visitors.drag(url, seed, start, done) for seed in range(people)))
    await asyncio.sleep(2.5)
    began = time.perf_counter()
    await meanwhile()
    ended = time.perf_counter()
    done.set()
    results = await drags
    seen = [[at for at in times if began <= at <= ended] for times, _ in results]
    rates, wrong = (
        [len(times) / (ended - began) for times in seen],
        sum(wrong for _, wrong in results),
    )
    stall = max(b - a for times in seen for a, b in pairwise([began, *times, ended]))
    print(
        f"{people:3} dragging{title}: slowest {min(rates):.1f} frames/s, "
        f"median {statistics.median(rates):.1f}, "
        f"longest wait {1000 * stall:.0f} ms, {wrong} wrong, over {ended - began:.1f} s"
    )
    return min(rates) >= LEAST_FRAMES and not wrong


async def release(url: str) -> None:
    """The whole class lets go of its sliders in turn, twice. Each release reruns the page."""

    async def one(number: int) -> list[float]:
        waits = []
        async with visitors.visit(url) as session:
            for turn in range(2):
                due = start + RELEASE_EVERY * (turn + number / CLASS)
                await asyncio.sleep(due - time.perf_counter())
                await session.run()
                waits.append(time.perf_counter() - due)
        return waits

    start = time.perf_counter()
    waits = [wait for each in await asyncio.gather(*map(one, range(CLASS))) for wait in each]
    print(f"a release is answered in {statistics.median(waits):.2f} s, at worst {max(waits):.2f} s")


async def upload(url: str, content: bytes) -> None:
    async with visitors.visit(url) as session:
        await session.upload(content)


async def plain_baseline(url: str) -> None:
    """Each moves the slider again as soon as the page has caught up, twice."""

    async def one(number: int) -> float:
        async with visitors.visit(url) as session:
            slider = [e.slider.id for e in await session.run() if e.HasField("slider")][-1]
            await everyone.wait()
            began = time.perf_counter()
            for value in (number, number + 100):
                await session.run(widgets=[{"id": slider, "double_array_value": {"data": [value]}}])
            return 2 / (time.perf_counter() - began)

    async with visitors.visit(url) as first:
        await first.run()
    everyone = asyncio.Barrier(CLASS)
    rates = await asyncio.wait_for(asyncio.gather(*map(one, range(CLASS))), 300)
    print(f"{CLASS:3} on plain Streamlit: median {statistics.median(rates):.2f} frames/s")


def main() -> int:
    with Server() as scout:
        paths = first_visit(scout.url)
    wait, big_file = partial(asyncio.sleep, SECONDS), visitors.predictions(10**6)
    with Server() as lab:
        met = uvloop.run(arrive(lab.url, paths))
        for people in (10, 20, 40, CLASS, 80, 120, 200):
            met &= uvloop.run(drag_together(lab.url, people, wait)) or people > CLASS
        title = f", each releasing every {RELEASE_EVERY} s"
        uvloop.run(drag_together(lab.url, CLASS, partial(release, lab.url), title))
        uploading = partial(upload, lab.url, big_file)
        uvloop.run(drag_together(lab.url, CLASS, uploading, " beside a million-row upload"))
    if "--no-baseline" not in sys.argv:
        with Server(streamlit_run("benchmarks/plain_page.py")) as plain:
            uvloop.run(plain_baseline(plain.url))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
