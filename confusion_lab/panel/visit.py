"""One visitor's language, view and lesson states, kept in step with the address bar."""

import os
import re
import string
from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import streamlit as st

from confusion_lab import JOIN_URL_VARIABLE
from confusion_lab.lessons import COURSE
from confusion_lab.text import LANGUAGES, Text, best_language

PAGES = (*COURSE, "predictions", "practice")
VIEW = ("lang", "present", "hide")


def text() -> Text:
    """The language of the link, else the one chosen earlier, else the browser's."""
    if (asked := st.query_params.get("lang")) in LANGUAGES:
        st.session_state.language = asked
    return Text(st.session_state.get("language") or best_language(st.context.locale))


def is_on(flag: str) -> bool:
    return st.query_params.get(flag) == "1"


def set_flag(flag: str, on: bool) -> None:
    set_view(flag, "1" if on else None)


def set_view(name: str, value: str | None) -> None:
    st.session_state.setdefault("view", {})[name] = value
    if value is None:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != value:
        st.query_params[name] = value


def keep_view() -> None:
    """For a message that may have left the browser before the view in its link last changed."""
    for name, value in list(st.session_state.get("view", {}).items()):
        set_view(name, value)


def view_link(*flags: str) -> dict[str, str]:
    """The part of a link that belongs to no lesson: a chosen language, and these flags if on."""
    chosen = {"lang": st.session_state.language} if "language" in st.session_state else {}
    return chosen | {flag: "1" for flag in flags if is_on(flag)}


def write_link(link: Mapping[str, str]) -> None:
    """Every write adds to the browser's history, so write only what differs."""
    if st.query_params.to_dict() != link:
        st.query_params.from_dict(link)


def arrive_at(path: str) -> None:
    """Note the page and the view of this run."""
    st.session_state.view = {name: st.query_params.get(name) for name in VIEW}
    if st.session_state.setdefault("path", path) != path:
        st.session_state.path = path
        # The last page's link may have reached the address bar after the visitor left that page.
        st.query_params.from_dict(st.query_params.to_dict())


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


def literal(words: str) -> str:
    """A user's text, shown as it is by Streamlit's Markdown.

    Escaping is not enough: addresses would still become links, `:smile:` an emoji and `->` an
    arrow. An invisible joiner breaks those patterns.
    """
    broken = re.sub(
        r"(:(?=\S)|@|www|[-<>~](?=[-=>]))",
        "\\1\N{WORD JOINER}",
        " ".join(words.split()),
        flags=re.I,
    )
    return re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", broken)
