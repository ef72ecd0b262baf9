"""The lessons, in the order of the course. The navigation follows this list."""

from importlib import import_module
from typing import Any

from confusion_lab.lessons.lesson import Lesson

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


def path_of(page: str) -> str:
    """A page's address below the app's own. The first lesson is the home page."""
    return "" if page == GROUPS["start"][0] else page.replace("_", "-")
