"""The map of the course. The browser marks on it what has been done."""

from typing import NamedTuple

from markupsafe import Markup

from confusion_lab.figures.layout import bare
from confusion_lab.lessons import COURSE, GROUPS, path_of
from confusion_lab.lessons.shared.lesson import Lesson
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import PACKAGE, Macros
from confusion_lab.live.page import LivePage
from confusion_lab.live.state import State
from confusion_lab.text import Text, section

MACROS = Macros(__file__)
MINUTES_A_SCENE, MINUTES_OF_QUESTIONS = 1, 3


class Stop(NamedTuple):
    """A lesson on the map. `builds_on` are the numbers of earlier ones."""

    name: str
    number: int
    path: str
    minutes: int
    builds_on: list[int]
    picture: Markup


def draw(_: State, t: Text) -> Frame:
    groups = {name: [_stop(COURSE[each]) for each in lessons] for name, lessons in GROUPS.items()}
    return Frame([bare(MACROS.render("course_map", t=t, groups=groups, lessons=len(COURSE)))])


def _stop(lesson: Lesson) -> Stop:
    numbers = {name: at for at, name in enumerate(COURSE, start=1)}
    earlier = section(lesson.name).get("builds_on", [])
    picture = PACKAGE / "lessons" / lesson.name / "picture.svg"
    return Stop(
        lesson.name,
        numbers[lesson.name],
        path_of(lesson.name),
        MINUTES_A_SCENE * len(lesson.scenes) + (MINUTES_OF_QUESTIONS if lesson.topic else 0),
        [numbers[name] for name in earlier if name in numbers],
        Markup(picture.read_text("utf-8") if picture.exists() else ""),
    )


MAP = LivePage(State(), draw)
