"""The stateless routes under `lab/`, which the panel calls during a drag.

`frame/NAME` and `charts/NAME` take a link's query, `known`, and any `change=control:value`.
A socket to `frame/NAME` takes such queries as messages, and writes 0 for a value that is the same
as in its last answer. All is done on the event loop: a frame costs less than a thread would.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from pydantic_core import to_json
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from confusion_lab.figures.frame import Frame
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.lessons.state import State
from confusion_lab.panel import wire
from confusion_lab.panel.turns import Turns
from confusion_lab.text import LANGUAGES, Text

LONGEST_QUERY = 16_000
MOST_CHANGES = 8
MOST_PARAMETERS = 40
HEADERS = {"cache-control": "no-store", "x-content-type-options": "nosniff"}


class Refusal(Exception):
    """A request that gets a status and a reason in place of an answer."""

    def __init__(self, status: int, reason: str) -> None:
        self.status, self.reason = status, reason[:200]


class Asked(NamedTuple):
    frame: Frame
    state: State
    refused: bool
    known: str


def lesson_routes(prefix: str, lessons: Mapping[str, Lesson[Any]]) -> list[BaseRoute]:
    turns = Turns()

    async def in_turn(name: str, query: str) -> Asked:
        await turns.wait()
        return _read(lessons.get(name), query)

    def route(kind: str, answer: Callable[[Asked], object]) -> Route:
        async def endpoint(request: Request) -> Response:
            query = request.scope["query_string"].decode("latin-1")
            try:
                asked = await in_turn(request.path_params["name"], query)
            except Refusal as refusal:
                return PlainTextResponse(refusal.reason, refusal.status, HEADERS)
            return Response(to_json(answer(asked)), headers=HEADERS, media_type="application/json")

        compress = Middleware(GZipMiddleware, compresslevel=1)
        return Route(f"{prefix}/lab/{kind}/{{name}}", endpoint, middleware=[compress])

    async def stream(socket: WebSocket) -> None:
        await socket.accept()
        sent: Sequence[str] = ()
        with suppress(WebSocketDisconnect):
            while (message := await socket.receive())["type"] == "websocket.receive":
                try:
                    if message.get("text") is None:
                        raise Refusal(400, "send a query as text")
                    frame = wire.encode(*await in_turn(socket.path_params["name"], message["text"]))
                except Refusal as refusal:
                    await socket.send_text(refusal.reason)
                    continue
                before, sent = sent, frame["values"]
                if len(before) == len(sent):
                    frame["values"] = [
                        0 if a == b else b for a, b in zip(before, sent, strict=True)
                    ]
                await socket.send_text(to_json(frame).decode())

    async def unknown(_: Request) -> Response:
        return PlainTextResponse("no such route", 404)

    return [
        WebSocketRoute(f"{prefix}/lab/frame/{{name}}", stream),
        route("frame", lambda asked: wire.encode(*asked)),
        route("charts", lambda asked: wire.figures(asked.frame, asked.known.split(","))),
        Route(f"{prefix}/lab/{{rest:path}}", unknown),
    ]


def _read(lesson: Lesson[Any] | None, query: str) -> Asked:
    if lesson is None:
        raise Refusal(404, "no such lesson")
    if len(query) > LONGEST_QUERY:
        raise Refusal(414, f"the query is longer than {LONGEST_QUERY} bytes")
    if query.count("&") > MOST_PARAMETERS:
        raise Refusal(400, "too many parameters")
    if "%" in query or "+" in query:
        pairs = parse_qsl(query, keep_blank_values=True)
    else:  # nothing to decode, as in most drags
        pairs = [pair.partition("=")[::2] for pair in query.split("&") if pair]
    given = dict(pairs)
    changes = [value.partition(":")[::2] for key, value in pairs if key == "change"]
    if unknown := given.keys() - vars(lesson.opening).keys() - {"lang", "known", "change"}:
        raise Refusal(400, f"unknown parameter: {min(unknown)}")
    if (language := given.get("lang", "en")) not in LANGUAGES:
        raise Refusal(400, f"lang must be one of {', '.join(LANGUAGES)}")
    if len(changes) > MOST_CHANGES or not all(lesson.knows(control) for control, _ in changes):
        raise Refusal(400, f"at most {MOST_CHANGES} changes, each to a control of this lesson")
    state, rejected = lesson.opening.from_link(given)
    if rejected:
        raise Refusal(400, f"bad value for {rejected[0]}")
    state, refused = lesson.apply(state, changes)
    return Asked(lesson.frame(state, Text(language)), state, refused, given.get("known", ""))
