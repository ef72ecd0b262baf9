"""Where a visitor is on the practice page, which is its link, and what they have done there."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic_core import to_json

from confusion_lab.lessons.lesson import pick
from confusion_lab.lessons.state import Commas, State
from confusion_lab.practice import FIRST_SEVEN, LARGEST_SEED, MOST_COPIES
from confusion_lab.practice.attempt import Attempt
from confusion_lab.practice.question import Question
from confusion_lab.practice.questions import CHALLENGES, in_series, kinds_of, lessons_among

Mode = Literal["questions", "challenges", "homework"]
LAST_NUMBER = 10**9
HINTS = 2
# The whole state travels with every message, so the oldest entries go past these sizes.
MOST_ATTEMPTS, LONGEST_ATTEMPTS, LONGEST_SHELF = 20, 2000, 1500


def as_json(state: State) -> str:
    return state.model_dump_json(exclude_defaults=True)


def _from_json(value: object) -> object:
    if isinstance(value, str) and value.count("[") + value.count("{") > 10 * MOST_ATTEMPTS:
        raise ValueError("it is nested too deeply")
    return json.loads(value) if isinstance(value, str) else value


def _a_topic(topic: str) -> str:
    kinds_of(topic)
    return topic if topic in ("basics", "all") else ",".join(lessons_among(topic.split(",")))


FROM_JSON = BeforeValidator(_from_json)
Tally = Annotated[int, Field(ge=0, le=LAST_NUMBER)]
ChallengeName = Annotated[str, AfterValidator(lambda name: pick(CHALLENGES, name).name)]


class Homework(State):
    seed: Annotated[int, Field(ge=0, le=LARGEST_SEED)] = 1
    copies: Annotated[int, Field(ge=1, le=MOST_COPIES)] = 30
    lessons: Annotated[tuple[str, ...], Commas, AfterValidator(lessons_among)] = FIRST_SEVEN


class Memory(State):
    """What stays out of the address. `shelf` keeps the query of each challenge that is not on
    show, and of the homework. `hints` counts the hints that each challenge shows."""

    attempts: dict[str, Attempt] = Field(default={}, max_length=MOST_ATTEMPTS)
    right: Tally = 0
    tried: Tally = 0
    solved: Annotated[tuple[ChallengeName, ...], AfterValidator(lambda v: tuple(sorted({*v})))] = ()
    hints: dict[ChallengeName, Annotated[int, Field(ge=0, le=HINTS)]] = Field(default={})
    shelf: dict[str, str] = Field(default={}, max_length=len(CHALLENGES) + 1)


class PracticeState(State):
    """`inner` is the state of the challenge's lesson, or of the homework. Its fields stand in
    the link beside the page's own."""

    private = ("memory",)

    mode: Mode = "questions"
    topic: Annotated[str, AfterValidator(_a_topic)] = "all"
    series: Annotated[int, Field(ge=0, le=LAST_NUMBER)] = 1
    question: Annotated[int, Field(ge=1, le=LAST_NUMBER)] = 1
    challenge: ChallengeName = next(iter(CHALLENGES))
    memory: Annotated[Memory, FROM_JSON] = Memory()
    inner: Any = None

    @classmethod
    def from_link(cls, query: Mapping[str, str]) -> tuple[Self, list[str]]:
        """A link that names a question but no topic means `all`. Others start at the basics."""
        usual = {"topic": "basics"} if query.keys().isdisjoint(("series", "question")) else {}
        own = {name: value for name, value in query.items() if name != "inner"}
        state, rejected = super().from_link(usual | own)
        inner, also_rejected = state._inner_from(query)
        return state.but(inner=inner), rejected + also_rejected

    def written(self) -> dict[str, str]:
        own = super().written() | {"memory": as_json(self.memory)}
        own.pop("inner", None)
        return own | (self.inner.written() if self.inner else {})

    @property
    def asked(self) -> Question:
        return in_series(self.topic, self.series, self.question)

    @property
    def attempt(self) -> Attempt:
        return self.memory.attempts.get(self._question_key, Attempt())

    @property
    def solved(self) -> set[str]:
        """The challenges solved so far, with the one on show."""
        is_solved = self.mode == "challenges" and CHALLENGES[self.challenge].is_solved(self.inner)
        return {*self.memory.solved, *[self.challenge] * is_solved}

    def remembering(self, **changes: object) -> Self:
        return self.but(memory=self.memory.but(**changes))

    def answered(self, control: str, value: str) -> Self:
        """The tally takes in a question at its first try, or when its solution is asked for."""
        before, memory = self.attempt, self.memory
        after = before.after(control, value, self.asked)
        is_first = not before.tries and not before.is_over(self.asked)
        counts = is_first and (bool(after.tries) or after.is_over(self.asked))
        attempts = _newest(memory.attempts, self._question_key, after, LONGEST_ATTEMPTS)
        return self.remembering(
            attempts=dict(list(attempts.items())[-MOST_ATTEMPTS:]),
            tried=memory.tried + counts,
            right=memory.right + (counts and after.is_right(self.asked)),
        )

    def turned(self, **changes: object) -> Self:
        """Another mode or challenge, as the visitor left it."""
        there, shelf = self.but(**changes), dict(self.memory.shelf)
        if self.inner:
            shelf = _newest(shelf, self._shelf_key, self.inner.query(), LONGEST_SHELF)
        inner, _ = there._inner_from(dict(parse_qsl(shelf.pop(there._shelf_key, ""))))
        return there.but(inner=inner).remembering(shelf=shelf, solved=self.solved)

    @property
    def _question_key(self) -> str:
        return f"{self.asked.kind} {self.series} {self.question}"

    @property
    def _shelf_key(self) -> str:
        return self.challenge if self.mode == "challenges" else self.mode

    def _inner_from(self, query: Mapping[str, str]) -> tuple[State | None, list[str]]:
        if self.mode == "questions":
            return None, []
        opening = Homework() if self.mode == "homework" else CHALLENGES[self.challenge].opening
        return (opening, []) if query.keys().isdisjoint(vars(opening)) else opening.from_link(query)


def _newest(entries: Mapping[str, Any], key: str, entry: Any, longest: int) -> dict[str, Any]:
    """The entries with this one last, less the oldest that do not fit in `longest` bytes."""
    kept = {name: each for name, each in entries.items() if name != key} | {key: entry}
    while len(to_json(kept)) > longest and kept:
        del kept[next(iter(kept))]
    return kept
