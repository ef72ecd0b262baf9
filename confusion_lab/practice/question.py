"""What a question is, and how an answer to it is judged."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Literal, NamedTuple

from confusion_lab.figures.markup import Html
from confusion_lab.lessons.state import State
from confusion_lab.text import Text

TOLERANCE = 0.0051  # two decimals, or a whole percentage, are enough
APART = 0.02


class Marking(NamedTuple):
    verdict: Literal["right", "wrong", "close", "unreadable", "out_of_range"]
    mistakes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """`answer` is a number, or one of `choices`, which are keys of the text.

    `mistakes` holds what each known mistake would give. `facts` fill the prompt and the working;
    one that is a function is called with the language first. `state` shows it in its lesson.
    """

    kind: str
    lesson: str
    state: State
    facts: Mapping[str, Any]
    answer: float | str
    mistakes: Mapping[str, float | str] = field(default_factory=dict)
    choices: tuple[str, ...] = ()
    figure: Callable[[Text], Html] | None = None

    def prompt(self, t: Text) -> str:
        return self._words("prompt", t)

    def working(self, t: Text) -> str:
        return self._words("working", t)

    def solution(self, t: Text) -> str:
        return t(self.answer) if isinstance(self.answer, str) else t.write(self.answer)

    def is_clear(self) -> bool:
        """Whether no answer could be taken for two different things."""
        if isinstance(self.answer, str):
            return self.answer in self.choices and self.answer not in self.mistakes.values()
        wrong = [float(value) for value in self.mistakes.values()]
        return all(abs(self.answer - value) >= APART for value in wrong) and all(
            abs(a - b) >= APART or abs(a - b) < 1e-12 for a, b in combinations(wrong, 2)
        )

    def mark(self, given: str) -> Marking:
        """Right or wrong, and every known mistake that leads to this answer."""
        if isinstance(self.answer, str):
            if given not in self.choices:
                return Marking("unreadable")
            made = tuple(name for name, choice in self.mistakes.items() if choice == given)
            return Marking("right" if given == self.answer else "wrong", made)
        if (value := read_number(given)) is None:
            return Marking("unreadable")
        if not 0 <= value <= 1:
            return Marking("out_of_range")
        if abs(value - self.answer) <= TOLERANCE:
            return Marking("right")
        made = tuple(n for n, v in self.mistakes.items() if abs(value - float(v)) <= TOLERANCE)
        is_close = not made and abs(value - self.answer) <= 2 * TOLERANCE
        return Marking("close" if is_close else "wrong", made)

    def _words(self, part: str, t: Text) -> str:
        facts = {name: fact(t) if callable(fact) else fact for name, fact in self.facts.items()}
        return t(f"questions.{self.kind}.{part}", **facts)


def read_number(written: str) -> float | None:
    """0.25, 25%, 0,25 and 1/4 alike; None for anything else."""
    plain = unicodedata.normalize("NFKC", written).replace("\N{FRACTION SLASH}", "/").strip()
    number = r"\s*([-+]?(?:[0-9][0-9.,]{0,20}|[.,][0-9]{1,20}))\s*"
    if not (found := re.fullmatch(f"{number}(?:/{number}|(%))?", plain)):
        return None
    above, below, percent = found.groups()
    try:
        if below:
            return _term(above) / _term(below)
        return float(above.replace(",", ".")) / (100 if percent else 1)
    except (ValueError, ZeroDivisionError):
        return None


def _term(written: str) -> float:
    """In a fraction of counts, 1,000 is a thousand."""
    has_thousands = re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", written)
    return float(written.replace(",", "" if has_thousands else "."))
