"""The two questions at the end of a lesson, which are also slides."""

from functools import cache, partial
from typing import Annotated, Literal

from pydantic import Field

from confusion_lab.figures.controls import Button
from confusion_lab.figures.layout import figure
from confusion_lab.lessons import COURSE
from confusion_lab.lessons.shared.question import Question
from confusion_lab.live.frame import Frame
from confusion_lab.live.page import Action, LivePage
from confusion_lab.live.state import State
from confusion_lab.practice.attempt import CONTROLS, Attempt
from confusion_lab.practice.card import link, question_card
from confusion_lab.practice.questions import TOPICS, question
from confusion_lab.text import Text


class Ending(State):
    """On a projector, `slide` stands in for the reader's own attempt. The page's script sets it."""

    round: Annotated[int, Field(ge=1, le=10**9)] = 1
    slide: Literal["", "asked", "solved"] = ""
    private: Attempt = Attempt()


@cache
def questions_after(lesson: str) -> dict[str, LivePage[Ending]]:
    """A lesson that has no topic has none."""
    return {f"question-{at}": _question_page(lesson, at) for at in (1, 2) if lesson in TOPICS}


def question_after(lesson: str, place: int, round_number: int) -> Question:
    kind, names = TOPICS[lesson].ending[place - 1].__name__, list(COURSE)
    return question(kind, f"question {place} {round_number}", names[: names.index(lesson) + 1])


def _question_page(lesson: str, place: int) -> LivePage[Ending]:
    topic = "basics" if TOPICS[lesson].basics else lesson

    def asked(state: Ending) -> Question:
        return question_after(lesson, place, state.round)

    def draw(state: Ending, t: Text) -> Frame:
        slides = {"asked": Attempt(), "solved": Attempt(help="solution")}
        attempt = slides.get(state.slide, state.private)
        title = t("practice.ending", number=place)
        another = Button("another", "", t("practice.new_numbers"))
        card = question_card(title, asked(state), attempt, [another], t)
        more = [link(f"./practice?topic={topic}", t("practice.more"))] if place == 2 else []
        return figure(card.html, *more, summary=card.verdict)

    def attempt(control: str, state: Ending, value: str) -> Ending:
        return state.but(private=state.private.after(control, value, asked(state)))

    actions: dict[str, Action[Ending]] = {name: partial(attempt, name) for name in CONTROLS}
    actions["another"] = lambda state, _: state.but(round=state.round + 1, private=Attempt())
    return LivePage(Ending(), draw, actions)
