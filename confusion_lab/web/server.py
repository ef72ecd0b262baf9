"""What the app adds to Streamlit's web server. The `lab/` routes serve the page alone."""

import gc
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.url_util import get_hostname
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from confusion_lab.sitemap import PAGES, parts_of
from confusion_lab.web.assets import asset_routes, streamlit_assets
from confusion_lab.web.join import join_page
from confusion_lab.web.rooms import RoomSockets
from confusion_lab.web.sockets import Sockets
from confusion_lab.web.uploads import Uploads

PROXY_ADVICE = (
    "Refused a page at %r, since its request names the host %r. Behind a proxy, pass the Host "
    "header on with its port, or add the page's origin to STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS."
)
OPEN_FILES = 10_240  # The most that macOS grants.
WRONG_HOST = "This host is not in server.allowedHosts."


class LabMiddleware:
    """Answers `lab/`, `join` and Streamlit's static files ahead of Streamlit's own middleware."""

    def __init__(self, app: ASGIApp) -> None:
        prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
        self.streamlit, self.lab_prefix, uploads = app, f"{prefix}/lab/", Uploads()
        self.lab = Router(
            [
                *asset_routes(prefix),
                WebSocketRoute(f"{prefix}/lab/socket", Sockets(uploads).serve),
                Route(f"{prefix}/lab/upload", uploads.receive, methods=["PUT"]),
                WebSocketRoute(f"{prefix}/lab/room", RoomSockets().serve),
                Route(f"{prefix}/join", join_page),
            ]
        )
        self.join_path = f"{prefix}/join"
        self.assets = streamlit_assets(prefix)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        responder, path = self.streamlit, scope.get("path", "")
        if scope["type"] == "websocket" and not _is_allowed(headers := Headers(scope=scope)):
            logging.getLogger(__name__).warning(
                PROXY_ADVICE, headers["origin"], headers.get("host")
            )
            responder = WebSocketClose(code=1008)
        elif path.startswith(self.lab_prefix) or path.rstrip("/") == self.join_path:
            scope.pop("app", None)  # With it, the router would raise its 404 rather than send it.
            responder = self._lab_or_refusal(scope)
        elif scope.get("method") == "GET" and path in self.assets:
            responder = await self.assets[path].respond(Request(scope))
        await responder(scope, receive, send)

    def _lab_or_refusal(self, scope: Scope) -> ASGIApp:
        if is_host_allowed(Headers(scope=scope).get("host")):
            return self.lab
        if scope["type"] == "websocket":
            return WebSocketClose(code=1008)
        return PlainTextResponse(WRONG_HOST, 403)


def middleware() -> list[Middleware]:
    return [Middleware(LabMiddleware)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    for page in PAGES:  # Loaded now, no lesson holds up a drag when it is first opened.
        parts_of(page)
    # What is loaded by now stays for good, so the collector need never walk through it again.
    gc.freeze()
    gc.set_threshold(5000, 5, 5)  # A frame makes hundreds of objects, and none of them in a cycle.
    _allow_many_sockets()
    yield


def _allow_many_sockets() -> None:
    """macOS starts a process with 256 open files, which are too few for a hall's phones."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _is_allowed(headers: Headers) -> bool:
    """Streamlit's own rule for a socket's origin, less its last step, which would ask an outside
    host for this computer's address."""
    if (origin := headers.get("origin")) is None or not st.get_option("server.enableCORS"):
        return True
    listed = map(get_hostname, st.get_option("server.corsAllowedOrigins"))
    allowed = {"localhost", "127.0.0.1", st.get_option("browser.serverAddress"), *listed} - {None}
    try:
        return urlsplit(origin).netloc == headers.get("host") or get_hostname(origin) in allowed
    except ValueError:
        return False
