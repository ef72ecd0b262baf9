"""The socket at `lab/socket`, over which a tab sends its messages for `answer`.

A tab may send on every screen frame. Only the newest message of each of its channels is answered,
and the tabs take turns. A reply says how long it `queued`, so that a tab can spare a busy server
what it would skip. An empty message is a ping, and `hold TOKEN` names the tab's upload.
"""

import asyncio
import json
import logging
import time
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from confusion_lab.live.answer import Message, answer
from confusion_lab.live.markup import Json
from confusion_lab.report.page import predictions_page
from confusion_lab.sitemap import answer_for_page
from confusion_lab.text import Text
from confusion_lab.web.jobs import Errand, Interrupted, run_apart, too_slow
from confusion_lab.web.uploads import GRACE_SECONDS, Uploads

GOING_AWAY = 1001  # The code with which a browser closes the sockets of a page that is left.
GONE = WebSocketDisconnect, RuntimeError  # What sending to a tab that has gone raises.
MOST_CHANNELS = 32
# Frames cost less when they are drawn one after another. But Streamlit sends only one message in
# each pass of the event loop, so a pass must stay short.
FRAMES_A_PASS = 8
MOST_VIEWS = 200  # A tab's views that are remembered. One that is forgotten is sent whole.
LONGEST_MESSAGE = 64_000  # In characters. socket.js has the same limit.
TOO_LONG = f"A message may have at most {LONGEST_MESSAGE} characters."
Channel = tuple[str, str, str, str]


class Sockets:
    def __init__(self, uploads: Uploads) -> None:
        self.uploads = uploads
        self.turns = asyncio.Semaphore(FRAMES_A_PASS)  # It admits in the order of coming.

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        tab, has_left = _Tab(socket, self), False
        try:
            with suppress(*GONE):
                while (event := await socket.receive())["type"] == "websocket.receive":
                    await tab.take(event.get("text") or "")
                has_left = event.get("code") == GOING_AWAY
        finally:
            tab.close(has_left)


class _Inbox:
    """A channel's newest message, and the task that answers it."""

    task: asyncio.Task[None]

    def __init__(self) -> None:
        self.errand, self.is_full = Errand(), asyncio.Event()

    def put(self, message: Message) -> None:
        self._newest = message
        self.is_full.set()
        self.errand.interrupt()

    def take(self) -> Message:
        self.is_full.clear()
        return self._newest


class _Tab:
    def __init__(self, socket: WebSocket, shared: Sockets) -> None:
        self.socket, self.uploads, self.turns = socket, shared.uploads, shared.turns
        self.token = ""
        self.home = socket.headers.get("origin", "") + socket.url.path.removesuffix("lab/socket")
        self.inboxes: dict[Channel, _Inbox] = {}
        self.sent: dict[tuple[str, str, str], list[Any]] = {}

    async def take(self, text: str) -> None:
        if not text:
            return await self.socket.send_text("")
        if len(text) > LONGEST_MESSAGE:
            return await self.socket.send_json({"error": TOO_LONG})
        if text.startswith("hold "):
            return self._hold(text.removeprefix("hold "))
        try:
            message = Message.model_validate_json(text)
        except ValidationError as error:
            return await self.socket.send_text(_refusal(text, error))
        about = message.about if message.want == "file" else ""
        channel = message.page, message.part, message.want, about
        if channel not in self.inboxes and len(self.inboxes) < MOST_CHANNELS:
            self.inboxes[channel] = _Inbox()
            self.inboxes[channel].task = asyncio.create_task(self._answer_all(channel))
        if channel in self.inboxes:
            self.inboxes[channel].put(message)
        return None

    def close(self, has_left: bool) -> None:
        for inbox in self.inboxes.values():
            inbox.task.cancel()
        self.sent.clear()
        self.uploads.release(self.token, self, None if has_left else GRACE_SECONDS)

    def _hold(self, token: str) -> None:
        if token != self.token:
            self.uploads.release(self.token, self)
            self.uploads.hold(token, self)
            self.token = token

    async def _answer_all(self, channel: Channel) -> None:
        """Until the inbox is empty, and any drag has ended."""
        inbox, loop, is_dragged = self.inboxes[channel], asyncio.get_running_loop(), False
        heading = dict(zip(("page", "part", "want", "about"), channel, strict=True))
        with suppress(*GONE), inbox.errand:
            while is_dragged or inbox.is_full.is_set():
                await inbox.is_full.wait()
                began = time.perf_counter()
                await self.turns.acquire()
                loop.call_soon(self.turns.release)
                message, queued = inbox.take(), int(1000 * (time.perf_counter() - began))
                is_dragged = message.is_passing
                try:
                    reply = await self._reply(message, inbox.errand)
                except Interrupted:
                    continue  # A newer message is waiting.
                await asyncio.sleep(0)  # The others of this pass draw before any of them sends.
                reply |= heading | {
                    "id": message.id,
                    "language": message.language,
                    "queued": queued,
                }
                await self.socket.send_text(to_json(self._shortened(reply)).decode())
        del self.inboxes[channel]

    async def _reply(self, message: Message, errand: Errand) -> Json:
        try:
            if message.page == "predictions":
                page = predictions_page(self.uploads.get(self.token), self.home)
                return await errand.run(answer, page, message)
            if _is_slow(message):
                return await errand.run(lambda: run_apart(answer_for_page, message))
            return answer_for_page(message)
        except Interrupted:
            raise
        except TimeoutError:
            return {"error": too_slow(Text(message.language), message.page)}
        except Exception:
            logging.getLogger(__name__).exception("No answer could be made for %s", message.page)
            return {"error": Text(message.language)("app.refused.fault")}

    def _shortened(self, reply: Json) -> Json:
        """A template that the tab already has is left out, and a value that it has is 0."""
        for name, view in reply.get("views", {}).items():
            key = reply["page"], reply["part"], name
            before, self.sent[key] = self.sent.pop(key, None), view
            if len(self.sent) > MOST_VIEWS:
                del self.sent[next(iter(self.sent))]
            if before and before[0] == view[0]:
                pairs = zip(before[1], view[1], strict=True)
                reply["views"][name] = [None, [0 if old == new else new for old, new in pairs]]
        return reply


def _is_slow(message: Message) -> bool:
    """Homework and a lecture's handout draw many pages."""
    is_handout = message.page == "lecture" and message.about != "slides"
    return message.want == "file" and (message.page == "practice" or is_handout)


def _refusal(text: str, error: ValidationError) -> str:
    """It names the message as far as that can be read, so that the page stops waiting for it."""
    fault = error.errors()[0]
    reply = {"error": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"}
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        asked = json.loads(text)
        reply |= {name: asked[name] for name in ("id", "page", "part", "want")}
    return json.dumps(reply)
