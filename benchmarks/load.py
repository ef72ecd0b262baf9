"""What one server does under load: many uploads, refused uploads, and overlong messages.

Memory is the proportional set size of the server and all its processes, so it needs Linux.
"""

import argparse
import asyncio
import io
import time
from collections.abc import Awaitable
from contextlib import suppress
from itertools import pairwise

import aiohttp
import psutil

from benchmarks import visitors
from tests.harness import Server

UPLOADS, ROWS, REFUSALS = 12, 1000, 4


def megabytes(server: psutil.Process) -> float:
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


def workers(server: psutil.Process) -> int:
    """Only a worker runs at a lower priority than the server."""
    count = 0
    for process in server.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if process.nice() > server.nice():
                count += 1
    return count


async def in_turn(url: str) -> None:
    for _ in range(UPLOADS):
        await visitors.upload(ROWS, url)


async def at_once(url: str) -> None:
    await asyncio.gather(*(visitors.upload(ROWS, url) for _ in range(UPLOADS)))


async def peaks(server: psutil.Process, work: Awaitable[None]) -> tuple[int, float]:
    running, most_workers, most_memory = asyncio.ensure_future(work), 0, 0.0
    while not running.done():
        most_workers = max(most_workers, workers(server))
        most_memory = max(most_memory, megabytes(server))
        await asyncio.sleep(0.01)
    await running
    return most_workers, most_memory


async def many_uploads(url: str, server: psutil.Process) -> None:
    """Each way runs twice, since watching the memory takes time of its own."""
    for title, work in {"in turn": in_turn, "at once": at_once}.items():
        began = time.perf_counter()
        await work(url)
        seconds = time.perf_counter() - began
        most_workers, most_memory = await peaks(server, work(url))
        print(
            f"{UPLOADS} uploads of {ROWS} rows {title}: {seconds:.2f} s, "
            f"at most {most_workers} workers and {most_memory:.0f} MB"
        )


async def refused_uploads(url: str, server: psutil.Process, size: int) -> None:
    content = bytes(size * 2**20)
    for title, chunked in {"with a length": None, "without a length": True}.items():
        before = megabytes(server)
        for _ in range(REFUSALS):
            async with visitors.client() as http:
                sent = await http.put(f"{url}lab/upload", data=io.BytesIO(content), chunked=chunked)
                if "The upload is over" not in (await sent.json())["error"]:
                    raise RuntimeError("the upload was not refused for its size")
        print(
            f"{REFUSALS} refused uploads of {size} MB {title}: "
            f"{before:.0f} MB before, {megabytes(server):.0f} MB after"
        )


async def send_and_wait(url: str, text: str) -> None:
    async with visitors.client() as http, http.ws_connect(f"{url}lab/socket") as socket:
        with suppress(aiohttp.ClientError, ConnectionError):  # The server may hang up halfway.
            await socket.send_str(text)
            await socket.receive()


async def drag_beside(url: str, size: float) -> None:
    """The message is a list of many small changes, which is slow to parse."""
    change = '["a","b"],'
    text = '{"changes":[' + change * int(size * 1e6 / len(change)) + '["a","b"]]}'
    done = asyncio.Event()
    dragging = asyncio.create_task(visitors.drag(url, visitors.HANDS["f1"], 0, done))
    await asyncio.sleep(1)
    began = time.perf_counter()
    await asyncio.to_thread(asyncio.run, send_and_wait(url, text))
    await asyncio.sleep(1)
    done.set()
    ended = time.perf_counter()
    times = [began, *(at for at in (await dragging)[0] if began < at < ended), ended]
    longest = max(later - earlier for earlier, later in pairwise(times))
    print(f"a drag beside a message of {size} MB: longest wait {1000 * longest:.0f} ms")


async def main(lab: Server, limit: int) -> None:
    server = psutil.Process(lab.process.pid)
    await visitors.upload(ROWS, lab.url)  # The first job also starts the process that forks.
    await many_uploads(lab.url, server)
    await refused_uploads(lab.url, server, limit + 4)
    for size in (0, 0.06, 1.9, 22):
        await drag_beside(lab.url, size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, default=200, help="the largest upload, in MB")
    limit = parser.parse_args().limit
    with Server(STREAMLIT_SERVER_MAX_UPLOAD_SIZE=str(limit)) as running:
        asyncio.run(main(running, limit))
