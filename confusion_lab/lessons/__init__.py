"""The lessons, in the order of the course. Each is a folder of that name beside this file."""

from confusion_lab.lessons.shared.lesson import Lesson

HOME = "f1"  # The app opens on this lesson.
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
    "applied": [
        "remedies",
        "luck",
        "choose",
    ],
}
COURSE = {name: Lesson(name) for names in GROUPS.values() for name in names}


def path_of(page: str) -> str:
    """A page's address below the app's own."""
    return "" if page == HOME else page.replace("_", "-")
