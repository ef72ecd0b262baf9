"""A live page: a typed state, a function that draws it, and its actions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import parse_qsl

from pydantic import ValidationError

from confusion_lab.live import ladders
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Json
from confusion_lab.live.state import OUT_OF_RANGE, Refusal, State
from confusion_lab.text import Text

S = TypeVar("S", bound=State)
Action = Callable[[S, str], S]


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True, eq=False)
class LivePage(Generic[S]):
    """A control that is named after a field of the state sets that field, unless one of `actions`
    has its name. `files` can be downloaded. `folded` are the fields whose controls are folded away.
    """

    opening: S
    draw: Callable[[S, Text], Frame]
    actions: Mapping[str, Action[S]] = field(default_factory=dict)
    _: KW_ONLY
    files: Mapping[str, Callable[[S, Text], File]] = field(default_factory=dict)
    folded: Sequence[str] = ()

    def restore(self, query: str, private: Json | None = None) -> tuple[S, list[str]]:
        """The state in a query, and the names of its bad values. Naming none gives the opening."""
        state, rejected = _linked(type(self.opening), query) or (self.opening, [])
        if private:
            with suppress(ValidationError):  # A tab may still hold what an older version wrote.
                state = state.but(private=private)
        return state, rejected

    def change(self, state: S, control: str, value: str) -> S:
        """The state after one control sent a value."""
        if control == "restore":
            return self.restore(value)[0]
        if control in self.actions:
            return self.actions[control](state, value)
        return state.but(**{control: value})

    def apply(self, state: S, changes: Iterable[Sequence[str]]) -> tuple[S, str]:
        """The state after these (control, value) pairs, and the text's key for any refusal.

        Any other error is a fault of ours, so it goes on to the host, which logs it.
        """
        refusal = ""
        for control, value in changes:
            try:
                state = self.change(state, *ladders.resolved(control, value))
            except Refusal as reason:
                refusal = str(reason)
            except ValidationError:
                refusal = OUT_OF_RANGE
        return state, refusal

    def unfolds(self, state: S) -> bool:
        """Whether a setting that is folded away has been changed, and so must be shown."""
        return any(getattr(state, name) != getattr(self.opening, name) for name in self.folded)


@lru_cache(maxsize=512)
def _linked(kind: type[State], query: str) -> tuple[Any, list[str]] | None:
    """Every frame of a drag starts from the same query."""
    link = dict(parse_qsl(query))
    return None if link.keys().isdisjoint(kind.link_names()) else kind.from_link(link)
