"""What the app adds to Streamlit's web server."""

import gc
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.routing import Router
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from confusion_lab.lessons.lesson import Lesson
from confusion_lab.panel.assets import asset_routes, streamlit_assets
from confusion_lab.panel.routes import lesson_routes


class FrontDoor:
    """Answers `lab/` and Streamlit's static files before Streamlit's own middleware runs."""

    def __init__(self, app: ASGIApp, lessons: Mapping[str, Lesson[Any]]) -> None:
        prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
        self.streamlit, self.lab_prefix = app, f"{prefix}/lab/"
        self.lab = Router([*asset_routes(prefix), *lesson_routes(prefix, lessons)])
        self.assets = streamlit_assets(prefix)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.streamlit
        if scope["type"] == "websocket" and _is_foreign(Headers(scope=scope)):
            answer = WebSocketClose(code=1008)
        elif scope.get("path", "").startswith(self.lab_prefix):
            scope.pop("app", None)  # with it, the router would raise its 405 rather than send it
            answer = self.lab
        elif scope.get("method") == "GET" and scope["path"] in self.assets:
            answer = await self.assets[scope["path"]].respond(Request(scope))
        await answer(scope, receive, send)


def middleware(lessons: Mapping[str, Lesson[Any]]) -> list[Middleware]:
    return [Middleware(FrontDoor, lessons)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # An upload stays in memory; by default one over a megabyte passes through a temporary file.
    MultiPartParser.spool_max_size = (st.get_option("server.maxUploadSize") + 1) * 2**20
    # What is loaded by now stays for good, so the collector need never walk through it again.
    gc.freeze()
    gc.set_threshold(5000, 5, 5)  # a frame makes hundreds of objects, and none of them in a cycle
    yield


def _is_foreign(headers: Headers) -> bool:
    """To judge a socket from another site, Streamlit would ask an outside host for our IP."""
    origin = headers.get("origin")
    if origin is None or origin in st.get_option("server.corsAllowedOrigins"):
        return False
    try:
        return urlsplit(origin).netloc != headers.get("host")
    except ValueError:
        return True
