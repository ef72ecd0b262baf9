"""What a slide asks a room, and what counts as a vote on it."""

from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from markupsafe import Markup

from confusion_lab.classroom.slides import Source, source_of
from confusion_lab.figures.prose import prose
from confusion_lab.lessons import COURSE
from confusion_lab.lessons.shared.question import Marking, Question, read_number
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.markup import Html
from confusion_lab.live.state import Refusal
from confusion_lab.practice.endings import question_after
from confusion_lab.text import Text

Vote = str | float  # The letter of a choice, or a number from 0 to 1.


class Wording(NamedTuple):
    """Plain text. `choices` go from their letters to their words."""

    prompt: str
    choices: dict[str, str]


@dataclass(frozen=True, eq=False)
class Asked:
    """A scene's guess is held as a question with choices, so both are marked in one way."""

    source: Source
    question: Question

    @property
    def choices(self) -> dict[str, str]:
        """The text's key for each letter."""
        return dict(zip(ascii_uppercase, self.question.choices, strict=False))

    @property
    def solution(self) -> Vote:
        letters: dict[Vote, str] = {key: letter for letter, key in self.choices.items()}
        return letters.get(self.question.solution, self.question.solution)

    def read(self, sent: str) -> Vote:
        """Nothing but a letter or a number comes out, whatever a phone sends."""
        if self.choices:
            if sent not in self.choices:
                raise Refusal("practice.verdicts.unchosen")
            return sent
        if (number := read_number(sent)) is None:
            raise Refusal("practice.verdicts.unreadable")
        if not 0 <= number <= 1:
            raise Refusal("practice.verdicts.out_of_range")
        return abs(round(number, 6))  # "-0" is 0.

    def mark(self, vote: Vote) -> Marking:
        return self.question.mark(self.choices[vote] if isinstance(vote, str) else f"{vote:f}")

    def mistakes(self, vote: Vote, t: Text) -> list[str]:
        """Each known mistake that leads to this vote."""
        return [self.question.explain(name, t) for name in self.mark(vote).mistakes]


def asked_on(name: str, query: str) -> Asked | None:
    """What the slide from this source asks, in the state of this query."""
    if not (source := source_of(name)):
        return None
    if isinstance(scene := source.page, Scene) and scene.guess:
        options = f"{source.group}.scenes.{source.part}.options."
        choices = tuple(options + option for option in scene.guess)
        return Asked(source, Question("", {}, options + scene.right, choices=choices))
    if source.kind != "question":
        return None
    state = source.page.restore(query)[0]
    if source.group not in COURSE:
        return Asked(source, state.asked)
    place = int(source.part.removeprefix("question-"))
    return Asked(source, question_after(source.group, place, state.round))


@lru_cache(maxsize=256)
def wording(asked: Asked, t: Text) -> Wording:
    source = asked.source
    if source.kind == "question":
        prompt, facts = asked.question.words("prompt", t), {}
    else:
        facts = dict(COURSE[source.group].facts)
        prompt = prose(t(f"{source.group}.scenes.{source.part}.ask", **facts), t)
    choices = {letter: _plain(prose(t(key, **facts), t)) for letter, key in asked.choices.items()}
    return Wording(_plain(prompt), choices)


def written(vote: Vote) -> str:
    """A number keeps the decimals that were typed, up to three."""
    return vote if isinstance(vote, str) else f"{round(vote, 3):g}"


def _plain(words: Html) -> str:
    return Markup(str(words)).striptags()
