"""Visitors without a browser. They speak the page's protocols, so one machine can play many."""

import asyncio
import io
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random
from typing import Any
from urllib.parse import urljoin

import aiohttp
import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from confusion_lab.text import score
from metrics import ConfusionMatrix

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

    def __init__(self, http: aiohttp.ClientSession, socket: Any, url: str) -> None:
        self.http, self.socket, self.url, self.id = http, socket, url, ""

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
                self.id, elements = message.new_session.initialize.session_id, []
            elif message.HasField("delta"):
                elements.append(message.delta.new_element)
            elif message.HasField("script_finished") and message.script_finished == 0:
                return elements

    async def run(
        self, page: str = "", query: str = "", widgets: list[dict] | None = None
    ) -> list[Any]:
        await self.send(page, query, widgets)
        return await self.finished()

    async def upload(self, content: bytes) -> None:
        """Upload a file on /predictions, and wait for its report."""
        [box] = [
            e.file_uploader for e in await self.run("predictions") if e.HasField("file_uploader")
        ]
        request = BackMsg(
            file_urls_request={"request_id": "1", "file_names": ["a.csv"], "session_id": self.id}
        )
        await self.socket.send_bytes(request.SerializeToString())
        while not (answer := ForwardMsg.FromString(await self.socket.receive_bytes())).HasField(
            "file_urls_response"
        ):
            pass
        [urls] = answer.file_urls_response.file_urls
        await self.http.get(f"{self.url}_stcore/health")
        token = next(c.value for c in self.http.cookie_jar if c.key == "_streamlit_xsrf")
        form = aiohttp.FormData()
        form.add_field("file", io.BytesIO(content), filename="a.csv")
        sent = await self.http.put(
            urljoin(self.url, urls.upload_url), data=form, headers={"X-Xsrftoken": token}
        )
        sent.raise_for_status()
        file = {"name": "a.csv", "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        widget = {"id": box.id, "file_uploader_state_value": {"uploaded_file_info": [file]}}
        if not has_panel(await self.run("predictions", widgets=[widget])):
            raise RuntimeError("the upload gave no report")


def has_panel(elements: list[Any]) -> bool:
    return any(element.HasField("bidi_component") for element in elements)


@asynccontextmanager
async def visit(url: str) -> AsyncIterator[Session]:
    async with client() as http, http.ws_connect(f"{url}_stcore/stream", max_msg_size=0) as socket:
        yield Session(http, socket, url)


async def drag(url: str, seed: int, start: float, done: asyncio.Event) -> tuple[list[float], int]:
    """Drag `fp` in a state of one's own. Returns each frame's time, and how many were wrong."""
    random, times, wrong, values = Random(seed), [], 0, []
    tp, fn, negatives = random.randint(1, 5000), random.randint(1, 500), random.randint(500, 50_000)
    link = f"tp={tp}&fn={fn}&fp=1&tn={negatives - 1}&lang={random.choice(['en', 'ko'])}"
    known, places = "", []
    async with client() as http, http.ws_connect(f"{url}lab/frame/f1", compress=15) as socket:
        await asyncio.sleep(start - time.perf_counter())
        while not done.is_set():
            fp, asked = random.randint(1, negatives - 1), time.perf_counter()
            await socket.send_str(f"{link}&known={known}&change=fp:{fp}")
            frame = json.loads(await socket.receive_str())
            times.append(time.perf_counter())
            values = [values[at] if new == 0 else new for at, new in enumerate(frame["values"])]
            if frame["template"]:
                known, places = frame["checksum"], _places(frame["template"])
            m = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=negatives - fp)
            wrong += [values[at] for at in places] != [f"{fp:,}", score(m.f1), score(m.macro_f1)]
            if (spare := asked + 1 / POINTER_HZ - times[-1]) > 0:
                await asyncio.sleep(spare)
    return times, wrong


def predictions(rows: int, seed: int = 0) -> bytes:
    random = np.random.default_rng(seed)
    truth = random.random(rows) < 0.1
    scores = 1 / (1 + np.exp(-random.normal(1.5 * truth - 1)))
    lines = map("{:d},{:.6f}".format, truth.tolist(), scores.tolist())
    return "\n".join(["truth,score", *lines]).encode()


def _places(template: str) -> list[int]:
    return [
        template.split(f'data-metric="{name}"')[0].count("<?>") for name in ("fp", "f1", "macro_f1")
    ]
