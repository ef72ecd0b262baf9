"""A hall votes at once, on loopback, while the presenter drags a slider.

Every phone votes in the same instant, and then changes its mind. The drag's rate is taken over the
two seconds that the votes are allowed, and set against the two seconds before them.
"""

import asyncio
import secrets
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import NamedTuple

import aiohttp
import uvloop

from benchmarks import visitors
from confusion_lab.web.join import COOKIE
from tests.harness import Server

PHONES, MOST_SECONDS, LEAST_RATE, TURNS = 300, 2, 0.8, 3
SLIDE = {"want": "show", "slide": "1", "source": "matrix.risk"}
Socket = aiohttp.ClientWebSocketResponse


class Turn(NamedTuple):
    seconds: float  # Until the projector shows every vote, and every phone has its receipt.
    rate: float  # Of the drag before the vote.
    is_exact: bool


async def view_where(socket: Socket, holds: Callable[[dict], object]) -> dict:
    while True:
        view = (await socket.receive_json(timeout=60)).get("view")
        if view and holds(view):
            return view


async def vote(phone: Socket, ballot: str, last: str) -> None:
    for letter in ("B", last):
        await phone.send_json({"want": "vote", "ballot": ballot, "answer": letter})
        await view_where(phone, lambda view, sent=letter: view["votes"][0] == sent)


async def hall(url: str, size: int, code: int) -> Turn:
    async with AsyncExitStack() as stack:
        http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        await stack.enter_async_context(http)

        async def enter(hello: dict) -> Socket:
            cookie = {"cookie": f"{COOKIE}={secrets.token_hex(16)}"}
            opening = http.ws_connect(f"{url}lab/room?room={code}", headers=cookie, compress=15)
            socket = await stack.enter_async_context(opening)
            await socket.send_json(hello)
            return socket

        projector = await enter({"secret": secrets.token_hex(16), "is_new": True})
        await projector.send_json(SLIDE)
        await view_where(projector, lambda view: "slide" in view)
        phones = [await enter({}) for _ in range(size)]
        views = [await view_where(phone, lambda view: view["ballot"]) for phone in phones]
        letters = ["A" if number % 3 else "C" for number in range(size)]

        done = asyncio.Event()
        drag = asyncio.create_task(visitors.drag(url, visitors.HANDS["f1"], code, done))
        await asyncio.sleep(1 + MOST_SECONDS)
        began = time.perf_counter()
        await asyncio.gather(
            *map(vote, phones, [view["ballot"] for view in views], letters),
            view_where(projector, lambda view: view["totals"][0] == size),
        )
        seconds = time.perf_counter() - began
        await asyncio.sleep(MOST_SECONDS)
        done.set()
        frames, _ = await drag

        await projector.send_json(SLIDE | {"step": "split"})
        split = await view_where(projector, lambda view: view["step"] == "split")
    counted = Counter({row["answer"]: row["counts"][0] for row in split["rows"]})
    before = sum(began - MOST_SECONDS <= at < began for at in frames)
    during = sum(began <= at < began + MOST_SECONDS for at in frames)
    return Turn(seconds, during / before, counted == Counter(letters))


def main() -> int:
    """Its one argument is the number of phones."""
    size = int(sys.argv[1]) if sys.argv[1:] else PHONES
    with Server() as lab:
        turns = [uvloop.run(hall(lab.url, size, 100_000 + turn)) for turn in range(TURNS)]
    seconds = max(turn.seconds for turn in turns)
    rate = statistics.median(turn.rate for turn in turns)
    is_exact = all(turn.is_exact for turn in turns)
    is_met = seconds <= MOST_SECONDS and rate >= LEAST_RATE and is_exact
    print(
        f"{size} phones vote twice in at worst {seconds:.2f} s (goal {MOST_SECONDS}), and are"
        f" {'each' if is_exact else 'NOT each'} counted once; the presenter's drag keeps"
        f" {rate:.2f} of its rate (goal {LEAST_RATE}){'' if is_met else '  MISSED'}"
    )
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
