"""The pages that any host can serve, and the live pages that each one holds."""

from typing import Any

from confusion_lab.lessons import COURSE, GROUPS
from confusion_lab.live.answer import Message, answer
from confusion_lab.live.markup import Json
from confusion_lab.live.page import LivePage

MENU = {"": ["course"]} | GROUPS | {"own": ["practice", "predictions", "lecture", "sandbox"]}
PAGES = [*COURSE, "course", "practice", "lecture"]


def parts_of(page: str) -> dict[str, LivePage[Any]]:
    """By their names in a message. The main part's name is empty."""
    from confusion_lab.classroom.lecture import LECTURE
    from confusion_lab.course.map import MAP
    from confusion_lab.practice.endings import questions_after
    from confusion_lab.practice.page import PRACTICE

    if page in COURSE:
        return {"": COURSE[page].lab, **COURSE[page].scenes, **questions_after(page)}
    others: dict[str, LivePage[Any]] = {"course": MAP, "practice": PRACTICE, "lecture": LECTURE}
    return {"": others[page]} if page in others else {}


def answer_for_page(message: Message) -> Json:
    """A lab answers without the rest of the course being loaded, so it is live that much sooner."""
    if message.page in COURSE and not message.part:
        return answer(COURSE[message.page].lab, message)
    if message.page == "lecture" and message.part:
        from confusion_lab.classroom.slides import page_of_part

        return answer(page_of_part(message.part), message)
    return answer(parts_of(message.page).get(message.part), message)
