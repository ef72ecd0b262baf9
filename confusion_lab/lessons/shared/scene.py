"""A scene: one idea of a lesson's story."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from confusion_lab.live.page import LivePage, S
from confusion_lab.live.state import State


@dataclass(frozen=True, eq=False)
class Scene(LivePage[S]):
    """Its words are under `scenes.NAME` in the lesson's text.

    `guess` names the options of a guess that comes before the numbers, and `right` the right one.
    A scene without a guess sets a task, and its `moves` are changes that do that task. A clicker
    plays them too.

    The `result` in its text is filled from the state `s`, and shown only in the states in which it
    `holds`. For a task those are the states in which it is done. For a guess it is the opening one.

    The fields that a scene `shares` follow those of the other scenes that share them. `in_lab`
    turns a state that is not the lab's own kind into one that is.
    """

    _: KW_ONLY
    guess: Sequence[str] = ()
    right: str = ""
    moves: Sequence[tuple[str, str]] = ()
    holds: Callable[[S], bool] | None = None
    shares: Sequence[str] = ()
    in_lab: Callable[[S], State] | None = None

    def has_result(self, state: S) -> bool:
        return self.holds(state) if self.holds else state == self.opening
