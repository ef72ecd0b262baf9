"""A goal to reach with a lesson's own controls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic

from confusion_lab.lessons.lesson import Lesson, S
from confusion_lab.text import Text


@dataclass(frozen=True)
class Challenge(Generic[S]):
    """A lesson's stage under a goal. `watches` are paths such as `matrix.f1` to the state's
    measures, which stand beside the goal.

    The reader can rename, swap and unpin, so the goal and the hints name nothing of that kind
    except through `facts`. `remark` names a message about the state, to stand under the goal.
    """

    name: str
    lesson: Lesson[S]
    watches: Sequence[str]
    is_solved: Callable[[S], bool]
    _: KW_ONLY
    start: S | None = None
    facts: Callable[[S, Text], Mapping[str, object]] = lambda _state, _t: {}
    remark: Callable[[S], str] = lambda _state: ""
    text: str = "challenges"

    @property
    def opening(self) -> S:
        return self.start or self.lesson.opening

    def words(self, key: str, state: S, t: Text) -> str:
        return t(f"{self.text}.{self.name}.{key}", **self.facts(state, t))
