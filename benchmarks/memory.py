"""The server's memory through a lesson's worth of visitors who come, work, upload and leave."""

import asyncio
import time

import psutil
from confusion_lab.panel.visit import PAGES, path_of

from benchmarks import visitors
from tests.harness import Server

ROUNDS, VISITORS, RERUNS = 30, 30, 9


async def one(url: str, number: int, file: bytes) -> None:
    async with visitors.visit(url) as session:
        for rerun in range(RERUNS):
            page = PAGES[(number + rerun) % len(PAGES)]
            await session.run(
                path_of(page), f"tp={number}&fp={rerun}&seed={number}&series={number}"
            )
        if number % 10 == 0:
            await session.upload(file)


async def main(server: Server) -> None:
    process, file, began = (
        psutil.Process(server.process.pid),
        visitors.predictions(200_000),
        time.time(),
    )
    for turn in range(1, ROUNDS + 1):
        await asyncio.gather(*(one(server.url, turn * VISITORS + n, file) for n in range(VISITORS)))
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
