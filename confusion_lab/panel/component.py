"""The Streamlit side of the panel: it paints the first frame and receives the state on release."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, NamedTuple
from urllib.parse import parse_qsl

import streamlit as st
from pydantic import BaseModel, Field, ValidationError

from confusion_lab.lessons.lesson import Lesson, S
from confusion_lab.panel import assets, visit, wire
from confusion_lab.text import Text

LOADER = """
const folder = new URL("FOLDER/", document.baseURI);
const sheet = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: new URL("panel.css", folder),
});
const styled = new Promise((done) => { sheet.onload = sheet.onerror = done; });
document.head.append(sheet);
const [panel] = await Promise.all([import(new URL("panel.js", folder)), styled]);
export default panel.default;
"""
# Holds the panel's place while its script loads, so that the prose below does not jump.
ROOT = '<div class="lab" style="min-height: {}"></div>'
WORDS = ("whole", "number", "refused", "waiting", "painted", "blank")


class Commit(BaseModel):
    """What the panel sends: its last state, and the changes that no frame has answered yet."""

    panel: str = Field(max_length=40)
    serial: int
    query: str = Field(max_length=16_000)
    changes: list[tuple[str, str]] = Field(max_length=200)
    charts: list[str] | None = None
    obeyed: str | None = None


class Order(NamedTuple):
    """An example for the panel to load. It stands until a commit names it as obeyed."""

    token: str
    example: str


@dataclass
class Memory(Generic[S]):
    """A panel's state for one visitor. It outlasts a visit to another page."""

    state: S
    answered: Commit | None = None
    is_fresh: bool = False
    refused: bool = False
    is_untouched: bool = True
    order: Order | None = None


@dataclass
class Panel(Generic[S]):
    """A lesson, live. A `private` one sends its frames through Streamlit and has no link."""

    lesson: Lesson[S]
    private: bool = False
    rejected: list[str] = field(init=False, default_factory=list)

    def __post_init__(self) -> None:
        self._key = f"panel-{self.lesson.name}"
        memories: dict[str, Memory[Any]] = st.session_state.setdefault("memories", {})
        self.memory: Memory[S] = memories.setdefault(self.lesson.name, Memory(self.lesson.opening))
        # A link that names any of the state wins over what the visitor left here before.
        link = {} if self.private else visit.arrival()
        self._is_linked = not link.keys().isdisjoint(vars(self.lesson.opening))
        if self._is_linked:
            self.memory.state, self.rejected = self.lesson.opening.from_link(link)
            self.memory.is_untouched, self.memory.answered, self.memory.order = False, None, None

    @property
    def state(self) -> S:
        return self.memory.state

    @staticmethod
    def forget(name: str) -> None:
        st.session_state.get("memories", {}).pop(name, None)

    def load(self, example: str) -> None:
        """For a button in the prose. The panel makes the change, since it may be ahead of us."""
        self.memory.order = Order(secrets.token_hex(4), example)

    def toolbar_click(self) -> str | None:
        return visit.news(self._key)

    def show(self, t: Text, toolbar: str = "") -> None:
        """Paint the panel. With a `toolbar` it fills the screen, for a projector."""
        memory, frame = self.memory, self.lesson.frame(self.state, t)
        commit, is_fresh, memory.is_fresh = memory.answered, memory.is_fresh, False
        known_charts = commit.charts if commit and is_fresh else [] if self.private else None
        data = {
            "frame": wire.encode(frame, self.state, memory.refused and is_fresh),
            "figures": {} if known_charts is None else wire.figures(frame, known_charts),
            "answers": commit and [commit.panel, commit.serial],
            "lesson": None if self.private else self.lesson.name,
            "language": t.language,
            "words": {word: t(f"app.panel.{word}", low="{low}", high="{high}") for word in WORDS},
            "toolbar": toolbar,
            "guessing": bool(toolbar) and visit.is_on("hide"),
            "order": memory.order and memory.order._asdict(),
            "isLinked": self._is_linked,
            "session": visit.token(),
            "run": secrets.token_hex(4),  # the browser hears only of data that differs
        }
        _component(not self.private)(
            key=self._key, data=data, on_commit_change=self._receive, on_news_change=lambda: None
        )

    def _receive(self) -> None:
        try:  # a message may arrive after its panel has left the page
            commit = Commit.model_validate(st.session_state.get(self._key, {}).get("commit"))
        except ValidationError:
            return
        state, _ = self.lesson.opening.from_link(dict(parse_qsl(commit.query)))
        self.memory.state, self.memory.refused = self.lesson.apply(state, commit.changes)
        self.memory.answered, self.memory.is_fresh = commit, True
        self.memory.is_untouched = False
        if self.memory.order and self.memory.order.token == commit.obeyed:
            self.memory.order = None


@cache
def _component(is_tall: bool) -> Callable[..., object]:
    # Plotly styles its charts from the document's head, which a shadow root would shut out.
    loader = LOADER.replace("FOLDER", assets.folder())
    name, root = ("lesson", ROOT.format("100vh")) if is_tall else ("figure", ROOT.format("10em"))
    return st.components.v2.component(name, html=root, js=loader, isolate_styles=False)
