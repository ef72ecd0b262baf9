"""The course's menu, and the language that Streamlit shows it in."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from confusion_lab.course.assets import ICON
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.sitemap import MENU
from confusion_lab.text import LANGUAGES, Text, best_language


def text() -> Text:
    """The link's language or else the browser's, until the page says that another was chosen."""
    linked = st.query_params.get("lang")
    first = linked if linked in LANGUAGES else best_language(st.context.locale)
    return Text(st.session_state.setdefault("language", first))


def run() -> None:
    """Show the menu, and run the page that the visitor is on."""
    t = text()
    menu = {
        group and t(f"app.groups.{group}"): [_page(name, t) for name in names]
        for group, names in MENU.items()
        if names
    }
    page = st.navigation(menu, position="hidden" if st.query_params.get("only") == "1" else "top")
    st.set_page_config(f"{page.title} · Confusion Lab", ICON.read_text("utf-8"), layout="wide")
    page.run()


def _page(name: str, t: Text) -> StreamlitPage:
    number = f"{list(COURSE).index(name) + 1} · " if name in COURSE else ""
    path = path_of(name)
    title = number + t(f"{name}.short_title")
    return st.Page(f"pages/{name}.py", title=title, url_path=path or None, default=not path)
