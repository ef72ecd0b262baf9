"""One visitor's page, language and view, and the address bar that shows them."""

import os
import re
import secrets
from collections.abc import Callable, Mapping
from functools import cache
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st

from confusion_lab import JOIN_URL_VARIABLE
from confusion_lab.lessons import COURSE
from confusion_lab.text import LANGUAGES, Text, best_language

PAGES = (*COURSE, "predictions", "practice")
FLAGS = ("present", "hide")
# By default a browser breaks Korean in the middle of a word.
WHOLE_WORDS = """:lang(ko) :is(h1, h2, p, li):not(.lab *) {
  word-break: keep-all !important; overflow-wrap: anywhere;
}"""


def arrive_at(page: str) -> None:
    """A link counts once, on arrival. Later reruns may carry one that is out of date."""
    if st.session_state.get("page") != page:
        _take_link(st.query_params.to_dict())
        st.session_state.page = page
    elif (query := news(f"address-{page}")) is not None:
        _take_link(dict(parse_qsl(query)))


def _take_link(link: dict[str, str]) -> None:
    st.session_state.arrival = link
    st.session_state.flags = {flag for flag in FLAGS if link.get(flag) == "1"}
    if link.get("lang") in LANGUAGES:
        st.session_state.language = link["lang"]


def arrival() -> dict[str, str]:
    """The link that the visitor came by, until the page has read it and shown its own."""
    return dict(st.session_state.arrival)


def text() -> Text:
    """The language that a link or the switch chose, else the browser's."""
    return Text(st.session_state.get("language") or best_language(st.context.locale))


def is_on(flag: str) -> bool:
    return flag in st.session_state.flags


def set_flag(flag: str, on: bool) -> None:
    (st.session_state.flags.add if on else st.session_state.flags.discard)(flag)


def view_link(*flags: str) -> dict[str, str]:
    """The part of a link that belongs to no lesson: a chosen language, and these flags if on."""
    chosen = {"lang": st.session_state.language} if "language" in st.session_state else {}
    return chosen | {flag: "1" for flag in flags if is_on(flag)}


def show_address(link: Mapping[str, str]) -> None:
    """Not through `st.query_params`, which adds to the history, even under the last page's path."""
    page, st.session_state.arrival = st.session_state.page, {}
    data = {
        "path": path_of(page),
        "query": urlencode({**link, **view_link(*FLAGS)}),
        "language": text().language,
        "session": token(),
    }
    _address()(key=f"address-{page}", data=data, width="content", on_news_change=lambda: None)


def token() -> str:
    """Tells this session from the one that the same tab had before a restart."""
    return str(st.session_state.setdefault("token", secrets.token_hex(4)))


def news(key: str) -> str | None:
    """The words that a component has sent to this session, once.

    They are kept as its state, since Streamlit cuts a callback short when another message follows.
    """
    message, read = (
        st.session_state.get(key, {}).get("news"),
        st.session_state.setdefault("read", {}),
    )
    if (
        not isinstance(message, dict)
        or message.get("session") != token()
        or read.get(key) == message
    ):
        return None
    read[key] = message
    return str(message.get("words"))


@cache
def _address() -> Callable[..., object]:
    script = (Path(__file__).parent / "static/address.js").read_text(encoding="utf-8")
    return st.components.v2.component("address", js=script, css=WHOLE_WORDS, isolate_styles=False)


def path_of(page: str) -> str:
    return "" if page == PAGES[0] else page.replace("_", "-")


def script_of(page: str) -> str:
    return f"pages/{page}.py"


def join_url() -> str | None:
    """The address for students, if the app was started for a classroom."""
    return os.environ.get(JOIN_URL_VARIABLE)


def home_url() -> str:
    """The app's address, as far as possible one that works from another device too."""
    here = (st.context.url or "").rstrip("/")
    prefix = st.get_option("server.baseUrlPath").strip("/")
    if not (prefix and urlsplit(here).path.strip("/") == prefix):
        here = re.sub(f"(?<!/)/({'|'.join(path_of(page) for page in PAGES[1:])})$", "", here)
    return (is_local(here) and join_url()) or f"{here}/"


def share_url(page: str, link: Mapping[str, str]) -> str:
    query = urlencode({**link, **view_link()})
    return home_url() + path_of(page) + (f"?{query}" if query else "")


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or "localhost"
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"
