"""What a lesson is: a state, the ways to change it, and a pure function from state to frame."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar

from confusion_lab.figures import scales
from confusion_lab.figures.frame import Frame, Row
from confusion_lab.figures.markup import Html, render
from confusion_lab.lessons.state import State
from confusion_lab.text import Text

S = TypeVar("S", bound=State)


@dataclass(frozen=True, eq=False)
class Lesson(Generic[S]):
    """`name` is also the lesson's page and its text file.

    A control named after a field of the state sets that field, unless one of `actions` has the
    name. `examples` are states that a button can load, `steps` those among them that are offered
    under "try this", and `facts` fill the placeholders of the lesson's prose.
    """

    name: str
    opening: S
    draw: Callable[[S, Text], Frame]
    actions: Mapping[str, Callable[[S, str], S]] = field(default_factory=dict)
    examples: Mapping[str, S] = field(default_factory=dict)
    steps: Sequence[str] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)

    def knows(self, control: str) -> bool:
        control, fields = control.removesuffix(scales.ON_LADDER), vars(self.opening)
        return control in ("load", "reset") or control in self.actions or control in fields

    def change(self, state: S, control: str, value: str) -> S:
        """The state after one control sent a value. A bad value raises ValueError."""
        if control == "reset":
            return self.opening
        if control == "load":
            return pick(self.examples, value)
        if control.endswith(scales.ON_LADDER):
            control, value = control.removesuffix(scales.ON_LADDER), scales.resolve(value)
        if control in self.actions:
            return self.actions[control](state, value)
        return state.but(**{control: value})

    def apply(self, state: S, changes: Iterable[Sequence[str]]) -> tuple[S, bool]:
        """The state after these (control, value) pairs, and whether any had to be refused."""
        refused = False
        for control, value in changes:
            try:
                state = self.change(state, control, value)
            except ValueError:
                refused = True
        return state, refused

    def frame(self, state: S, t: Text) -> Frame:
        """The lesson's own frame, with the "try this" steps under its stage."""
        drawn = self.draw(state, t)
        if not self.steps:
            return drawn
        fields = vars(state)
        current = next((step for step in self.steps if vars(self.examples[step]) == fields), "")
        after = sum("stage" in row.kind or "attached" in row.kind for row in drawn.rows)
        steps = Row("bare try", [_steps(self, current, t)])
        return Frame([*drawn.rows[:after], steps, *drawn.rows[after:]], drawn.summary)


T = TypeVar("T")


def pick(options: Mapping[str, T], name: str) -> T:
    """The option that a button named. Any other name is a bad value."""
    if name not in options:
        raise ValueError(f"no such option: {name}")
    return options[name]


@lru_cache(maxsize=128)
def _steps(lesson: Lesson[Any], current: str, t: Text) -> Html:
    keys = [(step, f"{lesson.name}.steps.{step}") for step in lesson.steps]
    steps = [
        (
            step,
            t(f"{key}.label", **lesson.facts),
            t(f"{key}.prompt", **lesson.facts),
            step == current,
        )
        for step, key in keys
    ]
    return render("controls", "steps", t("app.try_this"), steps)
