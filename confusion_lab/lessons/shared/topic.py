"""What can be practised of a lesson: kinds of question, and challenges."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, NamedTuple

from confusion_lab.lessons.shared.question import Kind
from confusion_lab.live.page import S
from confusion_lab.text import Text


@dataclass(frozen=True)
class Challenge(Generic[S]):
    """A goal to reach with the lab's own controls. Its words are under `challenges.NAME`.

    `watches` are paths such as `matrix.f1` to the state's measures, which stand beside the goal.
    The reader can rename, swap and unpin, so the goal and the hints name nothing of that kind
    except through `facts`. `remark` names a message about the state, to stand under the goal.
    """

    name: str
    start: S
    watches: Sequence[str]
    is_solved: Callable[[S], bool]
    _: KW_ONLY
    facts: Callable[[S, Text], Mapping[str, object]] = lambda _state, _t: {}
    remark: Callable[[S], str] = lambda _state: ""


class Topic(NamedTuple):
    """A series goes round `kinds`, and `ending` are the two kinds at the end of the lesson.
    `basics` are easier ones, on which a newcomer starts."""

    kinds: Sequence[Kind]
    ending: tuple[Kind, Kind]
    challenges: Sequence[Challenge[Any]] = ()
    basics: Sequence[Kind] = ()
