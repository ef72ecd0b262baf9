"""`/join`, where a phone votes. It is a page of a few kilobytes, without Streamlit."""

import re
import secrets
from functools import cache

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response

from confusion_lab.live.markup import Macros
from confusion_lab.text import LANGUAGES, Text, best_language, section
from confusion_lab.web import assets

MACROS = Macros(__file__)
COOKIE = "lab_voter"
COOKIE_SECONDS = 24 * 3600


def voter_of(connection: HTTPConnection) -> str | None:
    """A random name that all tabs of a browser share, which gives that browser one vote."""
    voter = connection.cookies.get(COOKIE, "")
    return voter if re.fullmatch("[0-9a-f]{32}", voter) else None


async def join_page(request: Request) -> Response:
    preferred = re.split("[,;]", request.headers.get("accept-language", ""))[0]
    t = Text(best_language(request.query_params.get("lang") or preferred))
    response = HTMLResponse(_html(t), headers={"cache-control": "no-store"})
    voter, home = voter_of(request) or secrets.token_hex(16), request.url.path.removesuffix("join")
    response.set_cookie(COOKIE, voter, COOKIE_SECONDS, path=home, httponly=True)
    return response


@cache
def _html(t: Text) -> str:
    languages = {other: Text(other)("app.language") for other in LANGUAGES if other != t.language}
    words = section("room", t.language)["phone"]
    return MACROS.text("page", t=t, words=words, languages=languages, folder=assets.folder())
