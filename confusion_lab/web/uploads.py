"""Uploads in memory, each under a token that dies with it."""

import asyncio
import secrets
from dataclasses import dataclass
from urllib.parse import unquote

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from confusion_lab.predictions import InputError
from confusion_lab.report.source import Source
from confusion_lab.text import Text, best_language
from confusion_lab.web.worker import run_apart

GRACE_SECONDS = 120  # How long an upload waits for a tab that has lost its connection.


@dataclass
class _Kept:
    source: Source
    holder: object = None
    expiry: asyncio.TimerHandle | None = None


class Uploads:
    """An upload lives while a tab's socket holds its token."""

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}

    def add(self, source: Source) -> str:
        token = secrets.token_hex(16)
        self._kept[token] = _Kept(source)
        self.release(token, None, GRACE_SECONDS)
        return token

    def get(self, token: str) -> Source | None:
        return self._kept[token].source if token in self._kept else None

    def hold(self, token: str, holder: object) -> None:
        if (kept := self._kept.get(token)) and kept.expiry:
            kept.expiry.cancel()
            kept.holder = holder

    def release(self, token: str, holder: object, after: float | None = None) -> None:
        """A socket that is found dead may have been replaced already, and then it has no say."""
        if (kept := self._kept.get(token)) is None or kept.holder is not holder:
            return
        if after is None:
            del self._kept[token]
        else:
            kept.expiry = asyncio.get_running_loop().call_later(after, self.release, token, holder)

    async def receive(self, request: Request) -> Response:
        """A PUT of the file's bytes. No other site can send one, since it needs a preflight."""
        t = Text(best_language(request.query_params.get("lang")))
        name = unquote(request.headers.get("x-file-name", ""))[:200]
        most, content = st.get_option("server.maxUploadSize"), bytearray()
        try:
            async for chunk in request.stream():
                content += chunk
                if len(content) > most * 2**20:
                    raise InputError("upload_too_big", most=most)
            source = await run_in_threadpool(Source.opened, name, bytes(content), run_apart)
        except (InputError, MemoryError) as fault:
            problem = fault if isinstance(fault, InputError) else InputError("out_of_memory")
            return JSONResponse({"error": f"{name}: {problem.notice.render(t)}"}, 422)
        except ClientDisconnect:
            return Response(status_code=400)
        return JSONResponse({"token": "" if await request.is_disconnected() else self.add(source)})
