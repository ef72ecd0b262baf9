"""The lessons, in the order of the course. The navigation follows this list."""

from importlib import import_module
from typing import Any

from confusion_lab.lessons.lesson import Lesson, path_of

__all__ = ["COURSE", "GROUPS", "path_of"]

GROUPS = {
    "start": [
        "f1",
        "matrix",
        "imbalance",
    ],
    "deeper": [
        "harmonic_mean",
        "dice",
        "threshold",
        "multiclass",
    ],
    "applied": ["remedies", "luck", "choose"],
}
COURSE: dict[str, Lesson[Any]] = {
    name: import_module(f"{__name__}.{name}").LESSON for names in GROUPS.values() for name in names
}
