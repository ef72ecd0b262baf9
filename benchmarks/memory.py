"""The server's memory through a lesson's worth of visitors who come, work, upload and leave."""

import asyncio
import time

import psutil

from benchmarks import visitors
from confusion_lab.lessons import COURSE, path_of
from tests.harness import Server

ROUNDS, VISITORS, RERUNS = 20, 30, 9
PAGES = [*COURSE, "practice", "predictions"]


async def one(url: str, number: int) -> None:
    async with visitors.visit(url) as session:
        for rerun in range(RERUNS):
            page = PAGES[(number + rerun) % len(PAGES)]
            await session.run(
                path_of(page), f"tp={number}&fp={rerun}&seed={number}&series={number}"
            )
            await visitors.ask(url, {"page": page, "query": f"tp={number}&seed={number}"})
    if number % 10 == 0:
        await visitors.upload(200_000, url)


async def main(server: Server) -> None:
    process, began = psutil.Process(server.process.pid), time.time()
    for turn in range(1, ROUNDS + 1):
        await asyncio.gather(*(one(server.url, turn * VISITORS + n) for n in range(VISITORS)))
        await asyncio.sleep(1)
        print(
            f"{time.time() - began:4.0f} s {turn * VISITORS:4} visitors "
            f"{turn * VISITORS * RERUNS:5} reruns "
            f"{turn * VISITORS // 10:3} uploads: {process.memory_info().rss / 1e6:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    with Server() as running:
        asyncio.run(main(running))
