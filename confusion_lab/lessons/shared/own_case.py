"""The visitor's own case, which goes along to every lab that can show it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar
from urllib.parse import parse_qsl

from confusion_lab.lessons.shared.two_classes import TwoClasses
from confusion_lab.live.page import Action
from confusion_lab.live.state import State
from metrics.binary import CELLS


class Whose(State):
    """`left` is the query of the own case that an example has just taken the place of."""

    is_own: bool = False
    left: str = ""


class ShowsOwnCase(State):
    """A lab's state that knows whose numbers it holds. A fresh state holds the lesson's."""

    private: Whose = Whose()


C = TypeVar("C", bound=ShowsOwnCase)


@dataclass(frozen=True)
class OwnCase(Generic[C]):
    """`show` makes a lab's state for four counts and two names, and may refuse those it cannot.

    Typing in one of the counts in `entered_by` makes the lab's counts and names the visitor's
    case. For that they must be in its link as `tp`, `fn`, `fp`, `tn`, `pos` and `neg`.
    """

    show: Callable[[C, TwoClasses], C]
    entered_by: Sequence[str] = ()

    @property
    def actions(self) -> dict[str, Action[C]]:
        return {"case": self._take, "own": lambda state, _: _as_own(state)}

    def after_example(self, before: C, after: C) -> C:
        """An example that changes the counts is a what-if, and no longer the visitor's case."""
        is_same = all(getattr(before, cell, 0) == getattr(after, cell, 0) for cell in CELLS)
        if is_same or not before.private.is_own:
            return after
        return after.but(private=Whose(left=before.query()))

    def _take(self, state: C, query: str) -> C:
        return _as_own(self.show(state, TwoClasses.model_validate(dict(parse_qsl(query)))))


def _as_own(state: C) -> C:
    return state.but(private=Whose(is_own=True))
