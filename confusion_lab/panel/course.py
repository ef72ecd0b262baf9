"""The pages that any host can serve."""

from dataclasses import replace
from typing import Any

from confusion_lab.figures.plots import Json
from confusion_lab.lessons import COURSE, GROUPS
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.panel.answer import Message, answer
from confusion_lab.practice.endings import questions_after
from confusion_lab.practice.page import PRACTICE
from confusion_lab.text import Text

PAGES: dict[str, Lesson[Any]] = {
    name: replace(lesson, questions=questions_after(name)) for name, lesson in COURSE.items()
} | {"practice": PRACTICE}
MENU = GROUPS | {"own": ["practice", "predictions"]}


def answer_for_page(message: Message) -> Json:
    """The answer of the page that the message names."""
    if message.page not in PAGES:
        return {"error": Text(message.language)("app.refused.missing")}
    return answer(PAGES[message.page], message)
