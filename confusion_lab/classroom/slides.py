"""What can be a slide, and the live page that draws it."""

import re
from dataclasses import replace
from functools import cache
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode

from confusion_lab.figures.layout import figure
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.page import LivePage
from confusion_lab.live.state import State
from confusion_lab.practice.attempt import Attempt
from confusion_lab.practice.card import question_card
from confusion_lab.practice.endings import questions_after
from confusion_lab.practice.page import PRACTICE
from confusion_lab.practice.questions import GOALS
from confusion_lab.practice.state import PracticeState
from confusion_lab.text import Text

Kind = Literal["lab", "scene", "question", "challenge", "remember"]
PART = re.compile(r"\d\d?-(\w+)-(.+)")


class Source(NamedTuple):
    """`matrix.risk` is the part `risk` of the group `matrix`. A group is a lesson, `practice` or
    `challenge`."""

    group: str
    part: str
    kind: Kind
    page: LivePage[Any]

    @property
    def name(self) -> str:
        return f"{self.group}.{self.part}"

    def part_name(self, place: int) -> str:
        """Its name in a message. The place tells two slides from one source apart."""
        return f"{place}-{self.group}-{self.part}"

    def title(self, state: State, t: Text) -> str:
        match self.kind:
            case "scene":
                return t(f"{self.group}.scenes.{self.part}.title", **COURSE[self.group].facts)
            case "challenge":
                return GOALS[self.part].words("title", state, t)
            case "lab":
                return t(f"{self.group}.title")
        return t(f"lecture.kinds.{self.kind}")

    def origin(self, t: Text) -> str:
        """The title of the page that it comes from."""
        return t(f"{self.group if self.group in COURSE else 'practice'}.title")

    def link(self, state: State) -> str:
        """Where a student finds the same thing, below the app's address."""
        names = state.link()
        if self.kind == "challenge":
            names = {"mode": "challenges", "challenge": self.part} | names
        if self.group not in COURSE:
            return f"practice?{urlencode(names)}"
        if self.kind != "lab":
            own = {} if state == self.page.opening else names
            names = {"scene": self.part} | {f"scene.{name}": own[name] for name in own}
        return f"{path_of(self.group)}?{urlencode(names)}"

    def moves(self, state: State) -> list[tuple[str, str]]:
        """What a clicker plays. A task that the lecturer's own numbers have done is left so."""
        if not isinstance(self.page, Scene):
            return []
        is_done = state != self.page.opening and self.page.has_result(state)
        return [] if is_done else list(self.page.moves)


class Posed(PracticeState):
    """A practice question, which on a slide is only ever asked or solved."""

    slide: Literal["", "asked", "solved"] = ""

    @classmethod
    def link_names(cls) -> list[str]:
        return ["topic", "series", "question", "slide"]

    def link(self) -> dict[str, str]:
        return {name: word for name, word in super().link().items() if name in self.link_names()}


def source_of(name: str) -> Source | None:
    group, _, part = name.partition(".")
    return _sources().get(f"{group.replace('-', '_')}.{part}")


def page_of_part(part: str) -> LivePage[Any] | None:
    """The live page of what `Source.part_name` named."""
    found = PART.fullmatch(part)
    source = source_of(f"{found[1]}.{found[2]}") if found else None
    return source.page if source else None


@cache
def _sources() -> dict[str, Source]:
    sources = [Source("practice", "question", "question", LivePage(Posed(), _draw_question))]
    sources += [Source("challenge", name, "challenge", _challenge(name)) for name in GOALS]
    for name, lesson in COURSE.items():
        sources.append(Source(name, "lab", "lab", lesson.lab))
        sources += [Source(name, part, "scene", page) for part, page in lesson.scenes.items()]
        questions = questions_after(name).items()
        sources += [Source(name, part, "question", page) for part, page in questions]
        sources.append(Source(name, "remember", "remember", LivePage(State(), _draw_nothing)))
    return {source.name: source for source in sources}


def _draw_question(state: Posed, t: Text) -> Frame:
    attempt = Attempt(help="solution") if state.slide == "solved" else Attempt()
    card = question_card(t("lecture.kinds.question"), state.asked, attempt, [], t)
    return figure(card.html, summary=card.verdict)


def _draw_nothing(_state: State, _t: Text) -> Frame:
    return Frame([])


def _challenge(name: str) -> LivePage[Any]:
    """Its lab under its goal, without the rows that lead to other challenges."""

    def draw(lab: State, t: Text) -> Frame:
        frame = PRACTICE.draw(PracticeState(mode="challenges", challenge=name, lab=lab), t)
        rows = [row for row in frame.rows if not row.css_class.startswith("bare")]
        return frame._replace(rows=rows)

    return replace(GOALS[name].lab, opening=GOALS[name].challenge.start, draw=draw)
