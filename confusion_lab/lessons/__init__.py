"""The lessons: each a frozen state and a pure function from that state to a frame."""

from typing import Any

from confusion_lab.lessons import dice, f1, harmonic_mean, imbalance, matrix, multiclass, threshold
from confusion_lab.lessons.lesson import Lesson

# In the order of the course. The navigation follows this list.
_LESSONS: list[Lesson[Any]] = [
    f1.LESSON,
    matrix.LESSON,
    imbalance.LESSON,
    harmonic_mean.LESSON,
    dice.LESSON,
    threshold.LESSON,
    multiclass.LESSON,
]
COURSE = {lesson.name: lesson for lesson in _LESSONS}
