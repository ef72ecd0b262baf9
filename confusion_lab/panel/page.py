"""A lesson's page, so that its script can read like an outline."""

from collections.abc import Callable
from functools import partial
from typing import Generic
from urllib.parse import urlencode

import streamlit as st

from confusion_lab.figures.markup import render
from confusion_lab.figures.qr import qr_image
from confusion_lab.lessons import COURSE
from confusion_lab.lessons.lesson import Lesson, S
from confusion_lab.panel import chrome, visit
from confusion_lab.panel.component import Panel
from confusion_lab.text import LANGUAGES, Text

PROSE_WIDTH = 700


class LessonPage(Generic[S]):
    """Making one shows the title and the panel. On a projector the page ends there."""

    def __init__(self, lesson: Lesson[S]) -> None:
        self.t, self.lesson = visit.text(), lesson
        bad_language = ["lang"] * (visit.arrival().get("lang", "en") not in LANGUAGES)
        self.panel = Panel(lesson)
        self._next = visit.PAGES[visit.PAGES.index(lesson.name) + 1]
        _change_view(self.panel.toolbar_click())
        if visit.is_on("present"):
            self._present()
            st.stop()
        with st.container(gap="xxsmall"):
            link, is_untouched = self.panel.state.link(), self.panel.memory.is_untouched
            chrome.header(lesson.name, self.t, link, is_untouched)
            st.markdown(self._words("lead"))
            warn_of_link(self.panel.rejected + bad_language, self.t)
        self.panel.show(self.t)
        self._tools = st.container(horizontal=True)
        self._prose = st.container(horizontal_alignment="center").container(width=PROSE_WIDTH)

    def section(self, name: str, *examples: str) -> None:
        """A heading, its prose, and a button that loads each example into the panel."""
        with self._prose:
            st.header(self._words(f"sections.{name}.title"), anchor=False)
            st.markdown(self._words(f"sections.{name}.body"))
            with st.container(horizontal=True):
                for example in examples:
                    label, key = f"↑ {self._words(f'examples.{example}')}", f"{name}-{example}"
                    st.button(label, key=key, on_click=self.panel.load, args=(example,))

    def download(self, name: str, make: Callable[[S], bytes]) -> None:
        """A file made from the state, offered under the panel."""
        content = partial(make, self.panel.state)
        self._tools.download_button(self._words("download"), content, name, on_click="ignore")

    def close(self) -> None:
        """What to remember, and the way to the next lesson."""
        with self._prose.container(border=True):
            st.header(self.t("app.remember"), anchor=False)
            st.markdown(self._words("remember"))
            label = self.t("app.next", title=self.t(f"{self._next}.title"))
            st.page_link(visit.script_of(self._next), label=f"**{label} →**")

    def _words(self, key: str) -> str:
        return self.t(f"{self.lesson.name}.{key}", **self.lesson.facts)

    def _present(self) -> None:
        following = visit.path_of(self._next if self._next in COURSE else visit.PAGES[0])
        sharing = st.session_state.get("projector_qr", False)
        url = visit.share_url(self.lesson.name, self.panel.state.link())
        where = self.t("app.share.local") if visit.is_local(url) else visit.home_url()
        toolbar = render(
            "controls",
            "projector",
            self.t,
            self._words("title"),
            visit.is_on("hide"),
            sharing,
            sharing and qr_image(url),
            where,
            f"./{following}?{urlencode(visit.view_link(*visit.FLAGS))}",
        )
        self.panel.show(self.t, str(toolbar))
        visit.show_address({} if self.panel.memory.is_untouched else self.panel.state.link())


def warn_of_link(rejected: list[str], t: Text) -> None:
    if rejected:
        st.warning(t("app.bad_link", names=", ".join(f"`{name}`" for name in rejected)))


def _change_view(action: str | None) -> None:
    if action == "hide":
        visit.set_flag("hide", not visit.is_on("hide"))
    elif action == "share":
        st.session_state.projector_qr = not st.session_state.get("projector_qr")
    elif action == "leave":
        visit.set_flag("present", False)
        visit.set_flag("hide", False)
        st.session_state.projector_qr = False
