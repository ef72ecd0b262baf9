"""Every kind of question and every challenge, and the same question for the same seed."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from random import Random

from confusion_lab.lessons import COURSE
from confusion_lab.practice import FIRST_SEVEN, topics
from confusion_lab.practice.ladder import LADDER
from confusion_lab.practice.question import Question

TOPICS: dict[str, topics.Topic] = {
    lesson: import_module(f"{topics.__name__}.{lesson}").TOPIC
    for lesson in dict.fromkeys([*FIRST_SEVEN, *COURSE])
    if lesson in COURSE and find_spec(f"{topics.__name__}.{lesson}")
}
CHALLENGES = {each.name: each for topic in TOPICS.values() for each in topic.challenges}
KINDS = {kind.__name__: (kind, "questions") for kind in LADDER} | {
    kind.__name__: (kind, topic.text)
    for topic in TOPICS.values()
    for kind in (*topic.kinds, *topic.ending)
}


def lessons_among(names: Iterable[str]) -> tuple[str, ...]:
    """The named lessons, once each and in a fixed order. Any other name raises ValueError."""
    named = {name.strip().replace("-", "_") for name in names}
    if not named or not named <= TOPICS.keys():
        raise ValueError(f"must be a list of lessons from {','.join(TOPICS)}")
    return tuple(lesson for lesson in TOPICS if lesson in named)


def kinds_of(topic: str) -> list[str]:
    """`topic` is `basics`, `all` for the first seven lessons, or lessons with commas between."""
    if topic == "basics":
        return [kind.__name__ for kind in LADDER]
    first = [lesson for lesson in FIRST_SEVEN if lesson in TOPICS]
    lessons = first if topic == "all" else lessons_among(topic.split(","))
    return [kind.__name__ for lesson in lessons for kind in TOPICS[lesson].kinds]


def question(kind: str, seed: object, taught: Collection[str] = COURSE) -> Question:
    """Numbers are drawn until the question is clear, and rests only on lessons `taught`."""
    (draw, text), random = KINDS[kind], Random(f"{kind} {seed}")
    while True:
        drawn = draw(random)
        if drawn.is_clear() and all(lesson in taught for lesson in drawn.needs):
            return replace(drawn, kind=kind, text=text)


@lru_cache(maxsize=256)
def in_series(topic: str, seed: int, number: int) -> Question:
    """Question `number`, from 1, of an endless series that goes round the topic's kinds."""
    kinds = kinds_of(topic)
    return question(kinds[(number - 1) % len(kinds)], f"series {seed} {number}")
