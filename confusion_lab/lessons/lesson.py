"""A lesson is a lab and its scenes. Each is a state, its changes, and a way to draw it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import parse_qsl

from confusion_lab.figures import scales
from confusion_lab.figures.controls import Button, buttons
from confusion_lab.figures.frame import Frame, Row
from confusion_lab.lessons.state import Refusal, State
from confusion_lab.text import Text

HOME = "f1"  # The lesson that the app opens on.
S = TypeVar("S", bound=State)
T = TypeVar("T")
Action = Callable[[S, str], S]


@dataclass(frozen=True, eq=False)
class Widget(Generic[S]):
    """A live figure. A control named after a field of the state sets that field, unless one of
    `actions` has its name."""

    name: str
    opening: S
    draw: Callable[[S, Text], Frame]
    actions: Mapping[str, Action[S]] = field(default_factory=dict)

    def restore(self, query: str) -> tuple[S, list[str]]:
        """The state in a query, and the names of its bad values. Naming none gives the opening."""
        link = dict(parse_qsl(query))
        if link.keys().isdisjoint(vars(self.opening)):
            return self.opening, []
        return self.opening.from_link(link)

    def change(self, state: S, control: str, value: str) -> S:
        """The state after one control sent a value. A bad value raises ValueError."""
        if control == "restore":
            return self.restore(value)[0]
        if control.endswith(scales.ON_LADDER):
            control, value = control.removesuffix(scales.ON_LADDER), scales.resolve(value)
        if control in self.actions:
            return self.actions[control](state, value)
        return state.but(**{control: value})

    def apply(self, state: S, changes: Iterable[Sequence[str]]) -> tuple[S, str]:
        """The state after these (control, value) pairs, and the text's key for any refusal."""
        refusal = ""
        for control, value in changes:
            try:
                state = self.change(state, control, value)
            except (ValueError, OverflowError) as error:
                refusal = str(error) if isinstance(error, Refusal) else "app.refused.range"
        return state, refusal


@dataclass(frozen=True, eq=False)
class Scene(Widget[S]):
    """One idea. Its words are under `scenes.NAME` in the lesson's text.

    `guess` names the options of a guess that comes before the numbers, and `right` the right one.
    `steps` are changes that a clicker plays. `in_lab` turns a state that is not the lab's own kind
    into one that is.
    """

    _: KW_ONLY
    guess: Sequence[str] = ()
    right: str = ""
    steps: Sequence[tuple[str, str]] = ()
    in_lab: Callable[[S], State] | None = None


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True, eq=False)
class Lesson(Widget[S]):
    """The lab and all that goes with it. `name` is also the lesson's page and its text file.

    `examples` are changes to the visitor's own state, `facts` fill the placeholders of the prose,
    `files` can be downloaded, and `questions` stand at the end of the page. A link that changes
    one of the `folded` fields opens the lab's fold, where their controls are. `fold_title` is the
    key of the words on that fold.
    """

    _: KW_ONLY
    examples: Mapping[str, Callable[[S], S]] = field(default_factory=dict)
    scenes: Sequence[Scene[Any]] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, Callable[[S, Text], File]] = field(default_factory=dict)
    questions: Sequence[Widget[Any]] = ()
    folded: Sequence[str] = ()
    fold_title: str = "app.more"

    def unfolds(self, state: S) -> bool:
        return any(getattr(state, name) != getattr(self.opening, name) for name in self.folded)

    def change(self, state: S, control: str, value: str) -> S:
        if control == "example":
            return pick(self.examples, value)(state)
        if control == "reset":
            return self.opening
        if control == "from_scene":
            return replacing(self.restore(value)[0])(state)
        return super().change(state, control, value)


def replacing(example: S) -> Callable[[S], S]:
    """An example that needs numbers of its own. The visitor's names stay."""
    return example.under_names_of


def example_row(lesson: str, names: Iterable[str], t: Text, **words: str) -> Row:
    """The lab's one row of examples. The panel can undo whichever is pressed."""
    options = [Button("example", name, t(f"{lesson}.examples.{name}", **words)) for name in names]
    options += [Button("reset", "", t("app.reset")), Button("undo", "", t("app.undo"))]
    return Row("bare examples", [buttons(t("app.examples"), options, "titled")])


def pick(options: Mapping[str, T], name: str) -> T:
    """The option that a button named. Any other name is a bad value."""
    if name not in options:
        raise ValueError(f"no such option: {name}")
    return options[name]


def path_of(page: str) -> str:
    """A page's address below the app's own."""
    return "" if page == HOME else page.replace("_", "-")
