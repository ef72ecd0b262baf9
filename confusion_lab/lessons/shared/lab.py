"""A lab: the live page that has all of a lesson's controls, and a row of examples to try."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Self, TypeVar

from confusion_lab.figures.controls import Button, buttons
from confusion_lab.live.frame import Row
from confusion_lab.live.page import LivePage
from confusion_lab.live.state import State, pick
from confusion_lab.text import Text


class LabState(State):
    def under_names_of(self, visitors: Self) -> Self:
        """This state with what the visitor has named in theirs."""
        return self


L = TypeVar("L", bound=LabState)
Examples = Mapping[str, Callable[[L], L]]


@dataclass(frozen=True, eq=False)
class Lab(LivePage[L]):
    """`examples` are changes to the visitor's own state."""

    _: KW_ONLY
    examples: Examples[L] = field(default_factory=dict)

    def change(self, state: L, control: str, value: str) -> L:
        if control == "example":
            return pick(self.examples, value)(state)
        if control == "reset":
            return self.opening
        return super().change(state, control, value)


def example_row(lesson: str, names: Iterable[str], t: Text, **words: str) -> Row:
    """The lab's one row of examples. The browser can undo whichever is pressed."""
    options = [Button("example", name, t(f"{lesson}.examples.{name}", **words)) for name in names]
    options += [Button("reset", "", t("app.reset")), Button("undo", "", t("app.undo"))]
    return Row("bare examples", [buttons(t("app.examples"), options, is_titled=True)])
