"""Shares the one event loop fairly: among those who drag, and between them and Streamlit."""

import asyncio
from collections import deque
from time import perf_counter

AT_ONCE = 10
# Streamlit sends one message in each pass of the loop, and a page is dozens of them.
SPARE_PASSES, SPARE_SECONDS = 20, 0.003


class Turns:
    """First come, first served. Answering all at once would starve the last in line."""

    def __init__(self) -> None:
        self._line: deque[asyncio.Future[None]] = deque()
        self._usher: asyncio.Task[None] | None = None

    async def wait(self) -> None:
        self._line.append(turn := asyncio.get_running_loop().create_future())
        if self._usher is None or self._usher.done():
            self._usher = asyncio.create_task(self._admit())
        await turn

    async def _admit(self) -> None:
        while self._line:
            for _ in range(min(AT_ONCE, len(self._line))):
                if not (turn := self._line.popleft()).done():
                    turn.set_result(None)
            await asyncio.sleep(0)  # they are answered in this pass
            until = perf_counter() + SPARE_SECONDS
            for _ in range(SPARE_PASSES):
                if self._line and perf_counter() < until:
                    await asyncio.sleep(0)
