"""One reader's go at one question: a hint and a second try come before the solution."""

from typing import Annotated, Literal, Self

from pydantic import Field

from confusion_lab.lessons.shared.question import Question
from confusion_lab.live.state import Name, State

TRIES = 2
CONTROLS = ("given", "check", "help")


class Attempt(State):
    """`given` is what stands in the box. An answer that cannot be judged gets a `remark`, and
    does not count among the `tries`."""

    given: Name = ""
    tries: Annotated[tuple[Name, ...], Field(max_length=TRIES)] = ()
    help: Literal["", "hint", "solution"] = ""
    remark: Literal["", "close", "unreadable", "out_of_range", "unchosen", "again"] = ""

    def is_right(self, question: Question) -> bool:
        return bool(self.tries) and question.mark(self.tries[-1]).verdict == "right"

    def is_over(self, question: Question) -> bool:
        return self.help == "solution" or len(self.tries) == TRIES or self.is_right(question)

    def has_begun(self, question: Question) -> bool:
        return bool(self.tries) or self.is_over(question)

    def after(self, control: str, value: str, question: Question) -> Self:
        """The attempt after one of the `CONTROLS` sent a value."""
        if self.is_over(question):
            return self
        if control == "given":
            return self.but(given=value)
        if control == "help":
            return self.but(help=value, remark="")
        # A double click on Check must not use up the second try.
        if self.given in self.tries:
            return self.but(remark="again")
        verdict = question.mark(self.given).verdict
        if verdict in ("right", "wrong"):
            return self.but(tries=(*self.tries, self.given), remark="")
        return self.but(remark=verdict)
