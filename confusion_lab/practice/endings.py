"""The two questions at the end of a lesson, which are also slides."""

from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from confusion_lab.figures.controls import Button
from confusion_lab.figures.frame import Frame, figure
from confusion_lab.lessons import COURSE
from confusion_lab.lessons.lesson import Action, Widget
from confusion_lab.lessons.state import State
from confusion_lab.practice.attempt import CONTROLS, Attempt
from confusion_lab.practice.card import link, question_card
from confusion_lab.practice.question import Question
from confusion_lab.practice.questions import TOPICS, question
from confusion_lab.practice.state import FROM_JSON, as_json
from confusion_lab.text import Text


class Ending(State):
    """On a projector, `slide` stands in for the reader's own attempt. practice.js sets it."""

    round: Annotated[int, Field(ge=1, le=10**9)] = 1
    slide: Literal["", "asked", "solved"] = ""
    attempt: Annotated[Attempt, FROM_JSON] = Attempt()

    def written(self) -> dict[str, str]:
        return super().written() | {"attempt": as_json(self.attempt)}


def questions_after(lesson: str) -> list[Widget[Any]]:
    """A lesson that has no topic yet has none."""
    return [_widget(lesson, number) for number in (1, 2) if lesson in TOPICS]


def _widget(lesson: str, number: int) -> Widget[Ending]:
    kind, names = TOPICS[lesson].ending[number - 1].__name__, list(COURSE)
    taught = names[: names.index(lesson) + 1]
    topic = "basics" if lesson == names[0] else lesson

    def asked(state: Ending) -> Question:
        return question(kind, f"question {number} {state.round}", taught)

    def draw(state: Ending, t: Text) -> Frame:
        slides = {"asked": Attempt(), "solved": Attempt(help="solution")}
        attempt = slides.get(state.slide, state.attempt)
        title = t("practice.ending", number=number)
        another = Button("another", "", t("practice.new_numbers"))
        card = question_card(title, asked(state), attempt, [another], t)
        more = [link(f"./practice?topic={topic}", t("practice.more"))] if number == 2 else []
        return figure(card.html, *more, summary=card.verdict)

    def answer(control: str, state: Ending, value: str) -> Ending:
        return state.but(attempt=state.attempt.after(control, value, asked(state)))

    actions: dict[str, Action[Ending]] = {name: partial(answer, name) for name in CONTROLS}
    actions["another"] = lambda state, _: state.but(round=state.round + 1, attempt=Attempt())
    return Widget(f"question-{number}", Ending(), draw, actions)
