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

CLASS, SECONDS = 60, 6
LEAST_FRAMES = {"f1": 30, "imbalance": 12, "threshold": 12, "separation": 12}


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
    total = sum(size for _, size in fetched)
    print(f"first visit: {total / 1e6:.2f} MB; second: {again / 1e3:.0f} kB")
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
            if not visitors.has_page(await session.run()):
                raise RuntimeError("a visitor got no page")
        return time.perf_counter() - began

    waits = await asyncio.gather(*map(one, range(CLASS)))
    print(
        f"{len(waits)} arrive in 10 s on a cold server: "
        f"median {statistics.median(waits):.2f} s, worst {max(waits):.2f} s"
    )
    return len(waits) == CLASS


async def drag_together(
    url: str, name: str, people: int, meanwhile: Callable[[], Awaitable[object]], title: str = ""
) -> bool:
    hand, done = visitors.HANDS[name], asyncio.Event()
    drags = asyncio.gather(*(visitors.drag(url, hand, seed, done) for seed in range(people)))
    await asyncio.sleep(2.5)
    began = time.perf_counter()
    await meanwhile()
    ended = time.perf_counter()
    done.set()
    results = await drags
    seen = [[at for at in times if began <= at <= ended] for times, _ in results]
    rates = [len(times) / (ended - began) for times in seen]
    wrong = sum(visitors.count_wrong(hand, shown) for _, shown in results)
    stall = max(b - a for times in seen for a, b in pairwise([began, *times, ended]))
    print(
        f"{people:3} drag {hand.control} on {hand.page}{title}: slowest {min(rates):.1f} frames/s "
        f"(goal for {CLASS}: {LEAST_FRAMES[name]}), median {statistics.median(rates):.1f}, "
        f"longest wait {1000 * stall:.0f} ms, {wrong} wrong, over {ended - began:.1f} s",
        flush=True,
    )
    return min(rates) >= LEAST_FRAMES[name] and not wrong


async def turn_pages(url: str) -> None:
    """Ten others open a page each, half a second apart."""
    waits = []
    for number in range(10):
        began = time.perf_counter()
        async with visitors.visit(url) as session:
            await session.run("matrix", f"tp={number}")
        waits.append(time.perf_counter() - began)
        await asyncio.sleep(0.5)
    print(f"a page is drawn in {statistics.median(waits):.2f} s, at worst {max(waits):.2f} s")


async def plain_baseline(url: str) -> None:
    """Each moves the slider again as soon as the page has caught up, twice."""

    async def one(number: int) -> float:
        async with visitors.visit(url) as session:
            slider = [e.slider.id for e in await session.run() if e.HasField("slider")][-1]
            await everyone.wait()
            began = time.perf_counter()
            for value in (number, number + 30):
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
    wait = partial(asyncio.sleep, SECONDS)
    visitors.predictions(10**6)  # It is made now, so that making it holds up no drag.
    with Server() as lab:
        met = uvloop.run(arrive(lab.url, paths))
        for name in LEAST_FRAMES:
            met &= uvloop.run(drag_together(lab.url, name, CLASS, wait))
        for people in (20, 120):
            uvloop.run(drag_together(lab.url, "f1", people, wait))
        for title, work in {
            ", while others open pages": turn_pages,
            ", beside a million-row upload": partial(visitors.upload, 10**6),
        }.items():
            uvloop.run(drag_together(lab.url, "f1", CLASS, partial(work, lab.url), title))
    if "--no-baseline" not in sys.argv:
        with Server(streamlit_run("pages/sandbox.py")) as plain:
            uvloop.run(plain_baseline(plain.url))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
