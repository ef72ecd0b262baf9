"""What a question is, and how an answer to it is judged."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any, Literal, NamedTuple

from confusion_lab.figures.measures import Lit
from confusion_lab.figures.prose import prose
from confusion_lab.live.markup import Html
from confusion_lab.text import Text

TOLERANCE = 0.0051  # Two decimals, or a whole percentage, are enough.
# A known mistake lies further than this from the solution, so even when rounded it is not right.
APART = 0.011


class Mistake(NamedTuple):
    """The answer that a mistake gives, and the cells that it uses."""

    gives: float | str
    lit: Lit = None


class Figure(NamedTuple):
    """`lit` is what lights up with the solution. A figure that the question does not need stays
    off paper, and one that would give a step away waits for the hint."""

    draw: Callable[[Text, Lit], Html]
    lit: Lit = None
    shown: Literal["always", "on_screen", "with_hint"] = "always"


class Marking(NamedTuple):
    verdict: Literal["right", "wrong", "close", "unreadable", "out_of_range", "unchosen"]
    mistakes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """`solution` is a number from 0 to 1, or one of `choices`, which are keys of the text.

    `link` is the query that shows the question in the lab of its own lesson, or of `shown_in`.
    `needs` names other lessons that it rests on. `facts` fill the prompt, the hint and the
    working; a function is called with the language.
    """

    link: str
    facts: Mapping[str, Any]
    solution: float | str
    mistakes: Mapping[str, Mistake] = field(default_factory=dict)
    _: KW_ONLY
    choices: tuple[str, ...] = ()
    figure: Figure | None = None
    shown_in: str = ""
    needs: tuple[str, ...] = ()
    # Practice fills these two in, from where it found the kind of question.
    lesson: str = ""
    kind: str = ""

    def words(self, part: Literal["prompt", "hint", "working"], t: Text) -> Html:
        facts = {name: fact(t) if callable(fact) else fact for name, fact in self.facts.items()}
        return prose(t(f"{self.lesson}.practice.{self.kind}.{part}", **facts), t)

    def written_solution(self, t: Text) -> str:
        return t(self.solution) if isinstance(self.solution, str) else t.write(self.solution)

    def explain(self, mistake: str, t: Text) -> str:
        """A mistake is described by its lesson, or in `mistakes.toml` if several know it."""
        own = f"{self.lesson}.practice.mistakes.{mistake}"
        return t(own if t.has(own) else f"mistakes.{mistake}")

    def is_clear(self) -> bool:
        """Whether every known mistake leads well away from the solution."""
        if isinstance(self.solution, str) and self.solution not in self.choices:
            return False
        return not any(_alike(each.gives, self.solution, APART) for each in self.mistakes.values())

    def mistakes_giving(self, answer: float | str) -> tuple[str, ...]:
        return tuple(name for name, each in self.mistakes.items() if _alike(answer, each.gives))

    def mark(self, given: str) -> Marking:
        """Right or wrong, and every known mistake that leads to this answer."""
        value = given if self.choices else read_number(given)
        if value is None:
            return Marking("unreadable")
        if self.choices and value not in self.choices:
            return Marking("unchosen")
        if isinstance(value, float) and not 0 <= value <= 1:
            return Marking("out_of_range")
        if _alike(value, self.solution):
            return Marking("right")
        made = self.mistakes_giving(value)
        is_close = not made and _alike(value, self.solution, 2 * TOLERANCE)
        return Marking("close" if is_close else "wrong", made)


Kind = Callable[[Random], Question]


def _alike(a: float | str, b: float | str, within: float = TOLERANCE) -> bool:
    return a == b if isinstance(a, str) or isinstance(b, str) else abs(a - b) <= within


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
