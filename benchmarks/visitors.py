"""Visitors without a browser. They speak the page's protocols, so one machine can play many."""

import asyncio
import io
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from random import Random
from typing import Any, NamedTuple

import aiohttp
import numpy as np
from pydantic_core import from_json, to_json
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from confusion_lab.lessons import COURSE
from confusion_lab.text import LANGUAGES, score

POINTER_HZ = 60


def client() -> aiohttp.ClientSession:
    """Six connections and its own cookies, like a browser."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=6),
        cookie_jar=aiohttp.CookieJar(unsafe=True),
        auto_decompress=False,
    )


class Session:
    """One visitor's socket to Streamlit."""

    def __init__(self, socket: Any) -> None:
        self.socket = socket

    async def send(
        self, page: str = "", query: str = "", widgets: list[dict] | None = None
    ) -> None:
        states = {"widgets": widgets or []}
        message = BackMsg(
            rerun_script={"page_name": page, "query_string": query, "widget_states": states}
        )
        await self.socket.send_bytes(message.SerializeToString())

    async def finished(self) -> list[Any]:
        """The elements of the next run that gets to its end."""
        elements = []
        while True:
            message = ForwardMsg.FromString(await self.socket.receive_bytes())
            if message.HasField("new_session"):
                elements = []
            elif message.HasField("delta"):
                elements.append(message.delta.new_element)
            elif message.HasField("script_finished") and message.script_finished == 0:
                return elements

    async def run(
        self, page: str = "", query: str = "", widgets: list[dict] | None = None
    ) -> list[Any]:
        await self.send(page, query, widgets)
        return await self.finished()


def has_page(elements: list[Any]) -> bool:
    return any(element.HasField("bidi_component") for element in elements)


@asynccontextmanager
async def visit(url: str) -> AsyncIterator[Session]:
    async with client() as http, http.ws_connect(f"{url}_stcore/stream", max_msg_size=0) as socket:
        yield Session(socket)


class Hand(NamedTuple):
    """A slider to drag on a page: its values, and the number that each must give."""

    page: str
    control: str
    value: Callable[[Random], float]
    metric: str


HANDS = {
    "f1": Hand("f1", "fp", lambda random: random.randint(1, 199), "f1"),
    "imbalance": Hand("imbalance", "specificity", lambda random: round(random.random(), 6), "f1"),
    "threshold": Hand("threshold", "threshold", lambda random: round(random.random(), 6), "recall"),
    "separation": Hand("threshold", "separation", lambda r: round(r.uniform(0, 0.6), 6), "recall"),
}


async def drag(url: str, hand: Hand, seed: int, done: asyncio.Event) -> tuple[list[float], list]:
    """Sends as often as the page does, with values that no cache has seen.

    Returns each frame's time, and of every tenth its state, its change and the number shown.
    """
    random, times, shown, queued = Random(seed), [], [], 0
    query = f"tp={random.randint(1, 5000)}&fn={seed}" if hand.page == "f1" else ""
    message = {"page": hand.page, "language": random.choice(LANGUAGES), "more": False}
    message |= {"query": query, "is_passing": True}
    values_sent: dict[int, str] = {}

    async def listen(socket: aiohttp.ClientWebSocketResponse) -> None:
        nonlocal queued
        async for reply in socket:
            times.append(time.perf_counter())
            frame = from_json(reply.data)
            queued, (template, values) = frame["queued"], frame["views"]["main"]
            if template:
                place = template.split(f'data-metric="{hand.metric}"')[0].count("<?>")
            shown.append((query, values_sent[frame["id"]], values[place] or shown[-1][2]))

    async with client() as http, http.ws_connect(f"{url}lab/socket", compress=15) as socket:
        listening = asyncio.create_task(listen(socket))
        await asyncio.sleep(random.random() / POINTER_HZ)
        began, sent = time.perf_counter(), 0
        while not done.is_set():
            values_sent[sent] = str(hand.value(random))
            changes = [[hand.control, values_sent[sent]]]
            await socket.send_str(to_json(message | {"id": sent, "changes": changes}).decode())
            sent = max(sent + 1, int((time.perf_counter() - began) * POINTER_HZ))
            next_move = began + sent / POINTER_HZ - time.perf_counter()
            await asyncio.sleep(max(next_move, queued / 1000))
        listening.cancel()
    return times, shown[::10]


def count_wrong(hand: Hand, shown: list[tuple[str, str, str]]) -> int:
    lab, wrong = COURSE[hand.page].lab, 0
    for query, value, number in shown:
        state = lab.change(lab.restore(query)[0], hand.control, value)
        wrong += number != score(getattr(state.matrix, hand.metric))
    return wrong


async def ask(url: str, message: dict, token: str = "") -> dict:
    async with client() as http, http.ws_connect(f"{url}lab/socket", max_msg_size=0) as socket:
        await socket.send_str(f"hold {token}")
        await socket.send_json(message)
        reply = await socket.receive_json()
        await socket.close(code=1001)  # As a browser does when its tab is closed.
    if "error" in reply:
        raise RuntimeError(reply["error"])
    return reply


async def homework(url: str) -> None:
    query = "mode=homework&copies=500"
    await ask(url, {"page": "practice", "want": "file", "about": "homework", "query": query})


async def upload(rows: int, url: str) -> None:
    """Uploads a file, waits for its report, and leaves."""
    async with client() as http:
        sent = await http.put(f"{url}lab/upload", data=io.BytesIO(predictions(rows)))
        token = (await sent.json())["token"]
    frame = await ask(url, {"page": "predictions", "changes": [["file", "a.csv"]]}, token)
    if "data-metric" not in frame["views"]["main"][0]:
        raise RuntimeError("the upload gave no report")


@cache
def predictions(rows: int, seed: int = 0) -> bytes:
    random = np.random.default_rng(seed)
    truth = random.random(rows) < 0.1
    scores = 1 / (1 + np.exp(-random.normal(1.5 * truth - 1)))
    lines = map("{:d},{:.6f}".format, truth.tolist(), scores.tolist())
    return "\n".join(["truth,score", *lines]).encode()


def classes(rows: int) -> bytes:
    """Seven classes, each half as common as the last, with a probability for each."""
    random, shares = np.random.default_rng(0), 0.5 ** np.arange(7)
    truth = random.choice(7, rows, p=shares / shares.sum())
    odds = shares * np.exp(2 * random.normal(2 * np.eye(7)[truth]))
    table, file = np.column_stack([truth, odds / odds.sum(axis=1, keepdims=True)]), io.BytesIO()
    header = ",".join(["truth", *(f"p_{place}" for place in range(7))])
    np.savetxt(file, table, "%g", ",", header=header, comments="")
    return file.getvalue()
