"""Scripts and styles, ours and Streamlit's, compressed once and then cached by the browser."""

import asyncio
import gzip
import hashlib
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from confusion_lab.course.assets import scripts_and_styles

MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
PRELOAD = {".js": 'rel="modulepreload"', ".css": 'rel="preload" as="style"'}
NOT_AT_FIRST = ("join", "picture")  # Files whose names begin so are loaded when needed.


class Asset:
    def __init__(self, name: str, read: Callable[[], bytes]) -> None:
        self._media_type, self._read = MEDIA_TYPES[Path(name).suffix], read
        self._packed: asyncio.Future[bytes] | None = None

    def packed(self) -> asyncio.Future[bytes]:
        """Compressed in a thread, and only once however many visitors are waiting for it."""
        if self._packed is None:
            self._packed = asyncio.get_running_loop().run_in_executor(
                None, lambda: gzip.compress(self._read(), 6)
            )
        return asyncio.shield(self._packed)

    async def respond(self, request: Request) -> Response:
        headers = {
            "cache-control": "public, max-age=31536000, immutable",
            "vary": "accept-encoding",
        }
        if "gzip" in request.headers.get("accept-encoding", ""):
            body, headers["content-encoding"] = await self.packed(), "gzip"
        else:
            body = await asyncio.to_thread(self._read)
        return Response(body, headers=headers, media_type=self._media_type)


@cache
def _ours() -> dict[str, bytes]:
    own = {path.name: path.read_bytes() for path in sorted(Path(__file__).parent.glob("static/*"))}
    return scripts_and_styles() | own


@cache
def folder() -> str:
    """Where our assets are served. The name changes with their contents, so none goes stale."""
    contents = b"".join([*_ours().values(), version("plotly").encode()])
    return f"lab/static/{hashlib.sha256(contents).hexdigest()[:10]}"


def preloads() -> str:
    """Tags that fetch a page's files all at once, and not one level of imports at a time."""
    return "".join(
        f'<link {PRELOAD[Path(name).suffix]} href="{folder()}/{name}">'
        for name in _ours()
        if not name.startswith(NOT_AT_FIRST)
    )


def asset_routes(prefix: str) -> list[Route]:
    """Our files, and Plotly."""
    plotly = files("plotly") / "package_data" / "plotly.min.js"
    ours = {name: Asset(name, content.__bytes__) for name, content in _ours().items()}
    ours["plotly.min.js"] = Asset("plotly.min.js", plotly.read_bytes)

    async def serve(request: Request) -> Response:
        asset = ours.get(request.path_params["name"])
        return await asset.respond(request) if asset else Response("no such file", 404)

    # Any version is answered, so that a page opened before an upgrade still gets its charts.
    return [Route(f"{prefix}/lab/static/{{version}}/{{name}}", serve)]


def streamlit_assets(prefix: str) -> dict[str, Asset]:
    """Streamlit's scripts and styles by their paths, which carry a hash of their contents."""
    root = Path(str(files("streamlit"))) / "static"
    return {
        f"{prefix}/{path.relative_to(root).as_posix()}": Asset(path.name, path.read_bytes)
        for path in root.glob("static/*/*")
        if path.suffix in MEDIA_TYPES
    }
