"""A scene: one idea of a lesson's story."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from confusion_lab.live.page import LivePage, S
from confusion_lab.live.state import State


@dataclass(frozen=True, eq=False)
class Scene(LivePage[S]):
    """Its words are under `scenes.NAME` in the lesson's text.

    `guess` names the options of a guess that comes before the numbers, and `right` the right one.
    `moves` are changes that a clicker plays. `in_lab` turns a state that is not the lab's own kind
    into one that is.
    """

    _: KW_ONLY
    guess: Sequence[str] = ()
    right: str = ""
    moves: Sequence[tuple[str, str]] = ()
    in_lab: Callable[[S], State] | None = None
