"""What can be practised of each lesson: the `TOPIC` of the module that has the lesson's name."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from confusion_lab.practice.challenge import Challenge
from confusion_lab.practice.question import Kind


class Topic(NamedTuple):
    """A series goes round `kinds`, so that list never changes once it is released.

    `ending` are the two kinds at the end of the lesson, and `text` is the file of their words.
    """

    kinds: Sequence[Kind]
    ending: tuple[Kind, Kind]
    challenges: Sequence[Challenge[Any]] = ()
    text: str = "questions"
