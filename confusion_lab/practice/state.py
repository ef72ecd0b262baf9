"""Where a visitor is on the practice page, which is its link, and what they have done there."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, TypeVar
from urllib.parse import parse_qsl

from pydantic import AfterValidator, Field
from pydantic_core import to_json

from confusion_lab.lessons.shared.question import Question
from confusion_lab.live.state import Commas, State, pick
from confusion_lab.practice import LARGEST_SEED, MOST_COPIES
from confusion_lab.practice.attempt import Attempt
from confusion_lab.practice.questions import GOALS, TOPICS, Goal, in_series, lessons_among

T = TypeVar("T")
Mode = Literal["questions", "challenges", "homework"]
LAST_NUMBER = 10**9
HINTS = 2
# The whole state travels with every message, so the oldest entries go past these sizes.
MOST_ATTEMPTS, LONGEST_ATTEMPTS, LONGEST_SHELF = 20, 2000, 1500


def _a_topic(topic: str) -> str:
    return topic if topic in ("basics", "all") else ",".join(lessons_among(topic.split(",")))


Tally = Annotated[int, Field(ge=0, le=LAST_NUMBER)]
ChallengeName = Annotated[str, AfterValidator(lambda name: pick(GOALS, name).challenge.name)]


class Homework(State):
    seed: Annotated[int, Field(ge=0, le=LARGEST_SEED)] = 1
    copies: Annotated[int, Field(ge=1, le=MOST_COPIES)] = 30
    lessons: Annotated[tuple[str, ...], Commas, AfterValidator(lessons_among)] = tuple(TOPICS)


class Memory(State):
    """`shelf` keeps the link of each challenge that is not on show, and of the homework. `hints`
    counts the hints that each challenge shows."""

    attempts: dict[str, Attempt] = Field(default={}, max_length=MOST_ATTEMPTS)
    right: Tally = 0
    tried: Tally = 0
    solved: frozenset[ChallengeName] = frozenset()
    hints: dict[ChallengeName, Annotated[int, Field(ge=0, le=HINTS)]] = Field(default={})
    shelf: dict[str, str] = Field(default={}, max_length=len(GOALS) + 1)


class PracticeState(State):
    """A challenge has a `lab`, and homework its `homework`. The one that is on show puts its own
    names in the link, beside the page's."""

    mode: Mode = "questions"
    topic: Annotated[str, AfterValidator(_a_topic)] = "basics"
    series: Annotated[int, Field(ge=0, le=LAST_NUMBER)] = 1
    question: Annotated[int, Field(ge=1, le=LAST_NUMBER)] = 1
    challenge: ChallengeName = next(iter(GOALS))
    lab: State = State()
    homework: Homework = Homework()
    private: Memory = Memory()

    @classmethod
    def link_names(cls) -> list[str]:
        return ["mode", "topic", "series", "question", "challenge"]

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> tuple[Self, list[str]]:
        state, rejected = super().from_link(link)
        state, also_rejected = state._showing(link)
        return state, rejected + also_rejected

    def link(self) -> dict[str, str]:
        return super().link() | self._on_show.link()

    @property
    def asked(self) -> Question:
        return in_series(self.topic, self.series, self.question)

    @property
    def attempt(self) -> Attempt:
        return self.private.attempts.get(self._question_key, Attempt())

    @property
    def goal(self) -> Goal:
        return GOALS[self.challenge]

    @property
    def solved(self) -> frozenset[str]:
        """The challenges solved so far, with the one on show."""
        if self.mode == "challenges" and self.goal.challenge.is_solved(self.lab):
            return self.private.solved | {self.challenge}
        return self.private.solved

    def remembering(self, **changes: object) -> Self:
        return self.but(private=self.private.but(**changes))

    def answered(self, control: str, value: str) -> Self:
        """The tally takes in a question at its first try, or when its solution is asked for."""
        before, memory = self.attempt, self.private
        after = before.after(control, value, self.asked)
        attempts = _newest(memory.attempts, self._question_key, after, LONGEST_ATTEMPTS)
        state = self.remembering(attempts=dict(list(attempts.items())[-MOST_ATTEMPTS:]))
        if before.has_begun(self.asked) or not after.has_begun(self.asked):
            return state
        right = memory.right + 1 if after.is_right(self.asked) else memory.right
        return state.remembering(tried=memory.tried + 1, right=right)

    def turned(self, **changes: object) -> Self:
        """Another mode or challenge, as the visitor left it."""
        there, shelf = self.but(**changes), dict(self.private.shelf)
        if self.mode != "questions":
            shelf = _newest(shelf, self._shelf_key, self._on_show.query(), LONGEST_SHELF)
        there, _ = there._showing(dict(parse_qsl(shelf.pop(there._shelf_key, ""))))
        return there.remembering(shelf=shelf, solved=self.solved)

    @property
    def _question_key(self) -> str:
        return f"{self.asked.kind} {self.series} {self.question}"

    @property
    def _shelf_key(self) -> str:
        return self.challenge if self.mode == "challenges" else self.mode

    @property
    def _on_show(self) -> State:
        return {"questions": State(), "challenges": self.lab, "homework": self.homework}[self.mode]

    def _showing(self, link: Mapping[str, str]) -> tuple[Self, list[str]]:
        """This state with the lab or the homework of a link, and the names of its bad values."""
        if self.mode == "homework":
            homework, rejected = Homework.from_link(link)
            return self.but(homework=homework), rejected
        lab, rejected = self.goal.challenge.start, []
        if self.mode == "challenges" and not link.keys().isdisjoint(lab.link_names()):
            lab, rejected = lab.from_link(link)
        return self.but(lab=lab), rejected


def _newest(entries: Mapping[str, T], key: str, entry: T, longest: int) -> dict[str, T]:
    """The entries with this one last, less the oldest that do not fit in `longest` bytes."""
    kept = {name: each for name, each in entries.items() if name != key} | {key: entry}
    while len(to_json(kept)) > longest and kept:
        del kept[next(iter(kept))]
    return kept
