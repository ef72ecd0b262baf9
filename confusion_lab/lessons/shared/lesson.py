"""A lesson is a lab and a story of scenes. Each of those is a live page."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from confusion_lab.figures.prose import prose
from confusion_lab.lessons.shared.lab import Lab
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import joined
from confusion_lab.live.state import State, pick
from confusion_lab.text import Text

if TYPE_CHECKING:
    from confusion_lab.lessons.shared.topic import Topic


@dataclass(frozen=True)
class Lesson:
    """A lesson's folder. Its modules load as they are needed, so a lab is live before the rest."""

    name: str

    @cached_property
    def lab(self) -> Lab[Any]:
        """`LAB` in `lab.py`."""
        lab: Lab[Any] = self._module("lab").LAB
        return replace(lab, actions={**lab.actions, "from_scene": self._from_scene})

    @cached_property
    def scenes(self) -> dict[str, Scene[Any]]:
        """`SCENES` in `story.py`, each of which draws its result under its figure."""
        written: dict[str, Scene[Any]] = self._module("story").SCENES
        return {
            name: replace(scene, draw=partial(self._with_result, name, scene))
            for name, scene in written.items()
        }

    @property
    def facts(self) -> Mapping[str, Any]:
        """`FACTS` in `story.py`, which fill the placeholders of the lesson's prose."""
        return getattr(self._module("story"), "FACTS", {})

    @cached_property
    def topic(self) -> "Topic | None":
        """`TOPIC` in `practice.py`, which a lesson need not have."""
        has_practice = find_spec(f"confusion_lab.lessons.{self.name}.practice")
        return self._module("practice").TOPIC if has_practice else None

    def in_lab(self, scene: Scene[Any], state: State) -> State | None:
        """The lab's state for what a scene shows, if the lab can show it."""
        shown = scene.in_lab(state) if scene.in_lab else state
        return shown if isinstance(shown, type(self.lab.opening)) else None

    def _with_result(self, name: str, scene: Scene[Any], state: State, t: Text) -> Frame:
        result = []
        if scene.has_result(state):
            lines = t(f"{self.name}.scenes.{name}.result", s=state, **self.facts).splitlines()
            result = [joined([prose(line, t)], "<p>", "</p>") for line in lines]
        return scene.draw(state, t)._replace(caption=joined(result))

    def _from_scene(self, visitors: State, sent: str) -> State:
        """The page sends a scene's name, a question mark, and the query of its state."""
        name, _, query = sent.partition("?")
        scene = pick(self.scenes, name)
        shown = self.in_lab(scene, scene.restore(query)[0])
        return shown or visitors

    def _module(self, name: str) -> Any:
        return import_module(f"confusion_lab.lessons.{self.name}.{name}")
