"""A page in Streamlit. It is drawn once, for the link that the visitor came by, and Streamlit
hears of nothing after that but a change of language."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from confusion_lab import JOIN_URL_VARIABLE
from confusion_lab.course.html import page_html
from confusion_lab.lessons import path_of
from confusion_lab.live.page import LivePage
from confusion_lab.sitemap import MENU
from confusion_lab.text import LANGUAGES
from confusion_lab.web import assets, navigation

# Streamlit imports this again on a rerun, and WebKit then fails on a top-level await.
LOADER = """
export default async function (component) {
  const script = new URL("FOLDER/streamlit.js", document.baseURI);
  return (await import(script)).mount(component);
}
"""


def show(name: str, main: LivePage[Any]) -> None:
    t = navigation.text()
    data = {
        "name": name,
        "path": path_of(name),
        "paths": [path_of(page) for pages in MENU.values() for page in pages],
        "html": page_html(name, main, t, urlencode(st.query_params.to_dict())),
        "language": t.language,
        "languages": LANGUAGES,
        "menu": t("app.menu"),
        "join": os.environ.get(JOIN_URL_VARIABLE),
    }
    _component()(key="page", data=data, on_language_change=_take_language)


def _take_language() -> None:
    if (language := st.session_state.get("page", {}).get("language")) in LANGUAGES:
        st.session_state.language = language


@cache
def _component() -> Callable[..., object]:
    loader = LOADER.replace("FOLDER", assets.folder())
    html = f'<div class="lab"></div>{assets.preloads()}'
    # Plotly styles its charts from the document's head, which a shadow root would shut out.
    return st.components.v2.component("page", html=html, js=loader, isolate_styles=False)
