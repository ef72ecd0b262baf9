"""Where a visitor is on the practice page, which is also its link."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from confusion_lab.lessons.lesson import pick
from confusion_lab.lessons.state import State
from confusion_lab.practice.challenges import CHALLENGES
from confusion_lab.practice.questions import TOPICS

Mode = Literal["questions", "challenges", "homework"]


class PracticeState(State):
    mode: Mode = "questions"
    topic: str = "all"
    series: Annotated[int, Field(ge=0, le=10**9)] = 1
    question: Annotated[int, Field(ge=1, le=10**9)] = 1
    challenge: str = next(iter(CHALLENGES))

    @field_validator("topic")
    @classmethod
    def _is_a_topic(cls, topic: str) -> str:
        pick(TOPICS, topic)
        return topic

    @field_validator("challenge")
    @classmethod
    def _is_a_challenge(cls, challenge: str) -> str:
        pick(CHALLENGES, challenge)
        return challenge
