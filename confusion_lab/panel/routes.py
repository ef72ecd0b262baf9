"""The stateless routes under `lab/`, which the panel calls during a drag."""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from confusion_lab.figures.frame import Frame
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.lessons.state import State
from confusion_lab.panel import wire
from confusion_lab.text import LANGUAGES, Text

LONGEST_QUERY = 16_000
MOST_CHANGES = 8


class Refusal(Exception):
    """A request that gets a status and a reason in place of an answer."""

    def __init__(self, status: int, reason: str) -> None:
        self.response = PlainTextResponse(
            reason[:200], status, {"x-content-type-options": "nosniff"}
        )


@dataclass(frozen=True)
class Asked:
    frame: Frame
    state: State
    refused: bool
    known: str


def lesson_routes(prefix: str, lessons: Mapping[str, Lesson[Any]]) -> list[Route]:
    """`frame/NAME` and `charts/NAME` take `state`, `lang`, `known` and any `change=name=value`."""

    def route(kind: str, answer: Callable[[Asked], object]) -> Route:
        # A frame takes well under a millisecond, less than handing it to a thread would.
        async def endpoint(request: Request) -> Response:
            try:
                asked = _read(lessons, request.path_params["name"], request.scope["query_string"])
            except Refusal as refusal:
                return refusal.response
            return _json(answer(asked), "gzip" in request.headers.get("accept-encoding", ""))

        return Route(f"{prefix}/lab/{kind}/{{name}}", endpoint)

    async def unknown(_: Request) -> Response:
        return Refusal(404, "no such route").response

    return [
        route("frame", lambda a: wire.encode(a.frame, a.state, a.refused, a.known.split("."))),
        route("charts", lambda a: wire.figures(a.frame, a.known.split(","))),
        Route(f"{prefix}/lab/{{rest:path}}", unknown),
    ]


def _read(lessons: Mapping[str, Lesson[Any]], name: str, query: bytes) -> Asked:
    if name not in lessons:
        raise Refusal(404, "no such lesson")
    if len(query) > LONGEST_QUERY:
        raise Refusal(414, f"the query is longer than {LONGEST_QUERY} bytes")
    lesson, pairs = lessons[name], _pairs(query.decode("latin-1"))
    given = dict(pairs)
    changes = [value.partition("=")[::2] for key, value in pairs if key == "change"]
    if unknown := given.keys() - {"state", "lang", "known", "change"}:
        raise Refusal(400, f"unknown parameter: {min(unknown)}")
    if (language := given.get("lang", "en")) not in LANGUAGES:
        raise Refusal(400, f"lang must be one of {', '.join(LANGUAGES)}")
    if len(changes) > MOST_CHANGES or not all(lesson.knows(control) for control, _ in changes):
        raise Refusal(400, f"at most {MOST_CHANGES} changes, each to a control of this lesson")
    link = dict(_pairs(given.get("state", "")))
    state, rejected = lesson.opening.from_link(link)
    if bad := rejected or link.keys() - vars(state).keys():
        raise Refusal(400, f"bad or unknown value in state: {min(bad)}")
    state, refused = lesson.apply(state, changes)
    return Asked(lesson.frame(state, Text(language)), state, refused, given.get("known", ""))


def _pairs(query: str) -> list[tuple[str, str]]:
    try:
        return parse_qsl(query, keep_blank_values=True, max_num_fields=40)
    except ValueError:
        raise Refusal(400, "too many parameters") from None


def _json(answer: object, compress: bool) -> Response:
    body = json.dumps(answer, ensure_ascii=False, separators=(",", ":")).encode()
    headers = {"cache-control": "no-store"}
    if compress:  # the quickest level already cuts a frame to a quarter
        body, headers["content-encoding"] = zlib.compress(body, 1, wbits=31), "gzip"
    return Response(body, headers=headers, media_type="application/json")
