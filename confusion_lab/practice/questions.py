"""Every kind of question and every challenge, and the same question for the same seed."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from confusion_lab.lessons import COURSE
from confusion_lab.lessons.shared.lab import Lab
from confusion_lab.lessons.shared.question import Question
from confusion_lab.lessons.shared.topic import Challenge
from confusion_lab.live.state import State
from confusion_lab.text import Text

MOST_DRAWS = 5_000


class Goal(NamedTuple):
    """A challenge, in the lesson that it belongs to."""

    lesson: str
    challenge: Challenge[Any]

    @property
    def lab(self) -> Lab[Any]:
        return COURSE[self.lesson].lab

    def words(self, key: str, state: State, t: Text) -> str:
        facts = self.challenge.facts(state, t)
        return t(f"{self.lesson}.challenges.{self.challenge.name}.{key}", **facts)


TOPICS = {name: lesson.topic for name, lesson in COURSE.items() if lesson.topic}
GOALS = {
    challenge.name: Goal(lesson, challenge)
    for lesson, topic in TOPICS.items()
    for challenge in topic.challenges
}
KINDS = {
    kind.__name__: (lesson, kind)
    for lesson, topic in TOPICS.items()
    for kind in (*topic.basics, *topic.kinds, *topic.ending)
}
BASICS = [kind.__name__ for topic in TOPICS.values() for kind in topic.basics]


def lessons_among(names: Iterable[str]) -> tuple[str, ...]:
    """The named lessons, once each and in the course's order. Any other name raises ValueError."""
    named = {name.strip().replace("-", "_") for name in names}
    if not named or not named <= TOPICS.keys():
        raise ValueError(f"must be a list of lessons from {','.join(TOPICS)}")
    return tuple(lesson for lesson in TOPICS if lesson in named)


def kinds_of(topic: str) -> list[str]:
    """`topic` is `basics`, `all`, or lessons with commas between."""
    if topic == "basics":
        return BASICS
    lessons = TOPICS if topic == "all" else lessons_among(topic.split(","))
    return [kind.__name__ for lesson in lessons for kind in TOPICS[lesson].kinds]


def question(kind: str, seed: object, taught: Collection[str] = COURSE) -> Question:
    """Numbers are drawn until the question is clear, and rests only on lessons `taught`."""
    (lesson, draw), random = KINDS[kind], Random(f"{kind} {seed}")
    for _ in range(MOST_DRAWS):
        drawn = draw(random)
        if drawn.is_clear() and all(needed in taught for needed in drawn.needs):
            return replace(drawn, lesson=lesson, kind=kind, shown_in=drawn.shown_in or lesson)
    raise RuntimeError(f"no draw of {kind} is clear: a mistake may always give the solution")


@lru_cache(maxsize=256)
def in_series(topic: str, seed: int, number: int) -> Question:
    """Question `number`, from 1, of an endless series that goes round the topic's kinds."""
    kinds = kinds_of(topic)
    return question(kinds[(number - 1) % len(kinds)], f"series {seed} {number}")
