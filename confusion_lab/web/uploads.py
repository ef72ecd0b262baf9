"""Uploads in memory, each under a token that dies with it."""

import asyncio
import io
import secrets
from dataclasses import dataclass
from urllib.parse import unquote

import streamlit as st
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from confusion_lab.predictions import InputError
from confusion_lab.report.source import Source
from confusion_lab.text import Text, best_language
from confusion_lab.web.jobs import Errand, run_apart, too_slow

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
        try:
            source = await _opened(name, await _content(request), request)
        except ClientDisconnect:
            return Response(status_code=400)
        except (InputError, MemoryError, TimeoutError) as fault:
            # The traceback's frames hold the file and the fault. Only a full collection, which is
            # rare here, would free that cycle.
            fault.__traceback__ = None
            return JSONResponse({"error": f"{name}: {_reason(fault, t)}"}, 422)
        return JSONResponse({"token": self.add(source)})


async def _content(request: Request) -> bytes:
    """A browser states the length, so that a file over the limit is refused unread."""
    _check_length(int(request.headers.get("content-length", 0)))
    with io.BytesIO() as content:
        async for chunk in request.stream():
            content.write(chunk)
            _check_length(content.tell())
        return content.getvalue()


def _check_length(length: int) -> None:
    most = st.get_option("server.maxUploadSize")
    if length > most * 2**20:
        raise InputError("upload_too_big", most=most)


async def _opened(name: str, content: bytes, request: Request) -> Source:
    with Errand() as errand:
        reading = asyncio.create_task(errand.run(Source.opened, name, content, run_apart))
        # After the body, the only message that can come is that the visitor has left.
        leaving = asyncio.ensure_future(request.receive())
        await asyncio.wait([reading, leaving], return_when=asyncio.FIRST_COMPLETED)
        if leaving.done():
            reading.cancel()
            raise ClientDisconnect
        leaving.cancel()
        return reading.result()


def _reason(fault: Exception, t: Text) -> str:
    if isinstance(fault, TimeoutError):
        return too_slow(t)
    problem = fault if isinstance(fault, InputError) else InputError("out_of_memory")
    return problem.notice.render(t)
