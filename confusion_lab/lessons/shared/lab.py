"""A lab: the live page that has all of a lesson's controls, and a row of examples to try."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from confusion_lab.figures.controls import Button, buttons
from confusion_lab.lessons.shared.own_case import OwnCase
from confusion_lab.live.frame import Row
from confusion_lab.live.page import LivePage, S
from confusion_lab.live.state import pick
from confusion_lab.text import Text

Examples = Mapping[str, Callable[[S], S]]


@dataclass(frozen=True, eq=False)
class Lab(LivePage[S]):
    """`examples` are changes to the visitor's own state. One that needs numbers of its own gives a
    fresh state, so that the visitor's names never sit on them."""

    _: KW_ONLY
    examples: Examples[S] = field(default_factory=dict)
    own_case: OwnCase[Any] | None = None

    def change(self, state: S, control: str, value: str) -> S:
        if control == "example":
            tried = pick(self.examples, value)(state)
            return self.own_case.after_example(state, tried) if self.own_case else tried
        if control == "reset":
            return self.opening
        if self.own_case and control in self.own_case.actions:
            shown: S = self.own_case.actions[control](state, value)
            return shown
        return super().change(state, control, value)


def example_row(lesson: str, names: Iterable[str], t: Text, **words: str) -> Row:
    """The lab's one row of examples. Undo and Redo are the browser's to answer."""
    options = [Button("example", name, t(f"{lesson}.examples.{name}", **words)) for name in names]
    options += [Button(name, "", t(f"app.{name}")) for name in ("reset", "undo", "redo")]
    return Row("bare examples", [buttons(t("app.examples"), options, is_titled=True)])
