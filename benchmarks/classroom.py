"""A full class on one server, on loopback: arriving, dragging, and dragging beside an upload."""

import asyncio
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import psutil
import uvloop

from benchmarks import baseline, visitors
from tests.harness import Server, chromium, streamlit_run, wait_for_charts

CLASS, SECONDS = 60, 1
MOST_COST, TURNS = 0.8, 11  # Of the release's processor time for a frame.
ALMOST_ALL = 0.95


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


class Drags(NamedTuple):
    slowest: float  # Frames a second.
    cost: float  # The server's milliseconds for a frame.
    wrong: int


async def drag_together(
    server: Server, name: str, people: int, meanwhile: Callable[[], Awaitable[object]]
) -> Drags:
    hand, done, process = visitors.HANDS[name], asyncio.Event(), psutil.Process(server.process.pid)
    drags = asyncio.gather(*(visitors.drag(server.url, hand, seed, done) for seed in range(people)))
    await asyncio.sleep(0.7)
    began, spent = time.perf_counter(), -sum(process.cpu_times()[:2])
    await meanwhile()
    ended, spent = time.perf_counter(), spent + sum(process.cpu_times()[:2])
    done.set()
    results = await drags
    frames = [sum(began <= at <= ended for at in times) for times, _ in results]
    wrong = sum(visitors.count_wrong(hand, shown) for _, shown in results)
    return Drags(min(frames) / (ended - began), 1000 * spent / sum(frames), wrong)


def against_release(lab: Server, released: Server, name: str) -> bool:
    """The two take turns, so that a busy moment slows both."""
    wait = partial(asyncio.sleep, SECONDS)
    turns = [
        [uvloop.run(drag_together(server, name, CLASS, wait)) for server in (lab, released)]
        for _ in range(TURNS)
    ]
    cost = statistics.median(ours.cost / theirs.cost for ours, theirs in turns)
    rate = statistics.median(ours.slowest / theirs.slowest for ours, theirs in turns)
    spent = statistics.median(ours.cost for ours, _ in turns)
    wrong = sum(ours.wrong for ours, _ in turns)
    slowest = statistics.median(ours.slowest for ours, _ in turns)
    # Nobody can gain once every move of the pointer is answered.
    has_gained = rate >= 1 / MOST_COST or slowest >= ALMOST_ALL * visitors.POINTER_HZ
    is_met = cost <= MOST_COST and has_gained and not wrong
    print(
        f"{CLASS} drag {name}: {cost:.2f} of the release's time a frame (goal {MOST_COST}), and"
        f" {rate:.2f} times its rate for the slowest; {spent:.2f} ms,"
        f" {slowest:.0f} frames/s, {wrong} wrong{'' if is_met else '  MISSED'}",
        flush=True,
    )
    return is_met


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
    """With `frames` as its argument, it only compares the frames with the release's."""
    with Server() as lab, baseline.server() as released:
        met = [against_release(lab, released, name) for name in visitors.HANDS]
    if "frames" in sys.argv:
        return 0 if all(met) else 1
    with Server() as scout:
        paths = first_visit(scout.url)
    visitors.predictions(10**6)  # It is made now, so that making it holds up no drag.
    with Server() as lab:
        met.append(uvloop.run(arrive(lab.url, paths)))
        for title, work in {
            "while others open pages": turn_pages,
            "beside a million-row upload": partial(visitors.upload, 10**6),
        }.items():
            drags = uvloop.run(drag_together(lab, "f1", CLASS, partial(work, lab.url)))
            print(
                f"{CLASS} drag {title}: slowest {drags.slowest:.0f} frames/s, {drags.wrong} wrong"
            )
            met.append(not drags.wrong)
    with Server(streamlit_run("pages/sandbox.py")) as plain:
        uvloop.run(plain_baseline(plain.url))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
