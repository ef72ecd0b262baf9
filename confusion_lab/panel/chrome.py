"""What every page has around its content: navigation, title, language and sharing."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from confusion_lab.figures.qr import qr_image
from confusion_lab.lessons import COURSE
from confusion_lab.panel import visit
from confusion_lab.text import LANGUAGES, Text

ICON = (Path(__file__).parent / "static" / "icon.svg").read_text(encoding="utf-8")


def navigate() -> None:
    """Show the course in its order, and run the page that the visitor is on."""
    st.set_page_config(page_icon=ICON, layout="wide")
    t = visit.text()
    pages = [
        st.Page(
            visit.script_of(name),
            title=(f"{number} · " if name in COURSE else "") + t(f"app.pages.{name}"),
            url_path=visit.path_of(name) or None,
            default=number == 1,
        )
        for number, name in enumerate(visit.PAGES, start=1)
    ]
    page = st.navigation(pages, position="top")
    visit.arrive_at(visit.PAGES[pages.index(page)])
    if visit.text() != t:  # the link chose another language than the navigation has
        st.rerun()
    st.set_page_config(page_title=f"{page.title} · Confusion Lab")
    page.run()


def header(page: str, t: Text, link: Mapping[str, str], is_untouched: bool = False) -> None:
    """The title with the page's tools beside it. An untouched page keeps its address short."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.title(t(f"{page}.title"), anchor=False, width="content")
        visit.show_address({} if is_untouched else link)
        st.space("stretch")
        with st.container(
            horizontal=True, width="content", gap="xsmall", vertical_alignment="center"
        ):
            if page in COURSE:
                st.button(
                    t("app.present"), on_click=visit.set_flag, args=("present", True), size="small"
                )
            _share(page, t, link)
            _language_switch(t)


def _share(page: str, t: Text, link: Mapping[str, str]) -> None:
    label = t("app.share.join" if visit.join_url() else "app.share.button")
    popover = st.popover(label, key="share", on_change="rerun", size="small")
    if not popover.open:
        return
    url = visit.share_url(page, link)
    with popover:
        if image := qr_image(url):
            st.image(image, width=260, alt=t("app.share.qr"))
        st.code(url, language=None, wrap_lines=True, width=300)
        if join := visit.join_url():
            st.markdown(t("app.share.address", url=f"`{join}`"), width=300)
        st.caption(t("app.share.local" if visit.is_local(url) else "app.share.reach"), width=300)


def _language_switch(t: Text) -> None:
    def switch() -> None:
        st.session_state.language = st.session_state.language_switch

    st.session_state.language_switch = t.language
    st.segmented_control(
        t("app.language_switch"),
        LANGUAGES,
        format_func=lambda language: Text(language)("app.language"),
        required=True,
        size="small",
        key="language_switch",
        on_change=switch,
        label_visibility="collapsed",
    )
