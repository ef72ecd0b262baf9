"""Goals to reach with a lesson's own controls."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter
from typing import Any

from confusion_lab.figures.frame import Frame, Row
from confusion_lab.figures.markup import heading, note
from confusion_lab.lessons import dice, f1, harmonic_mean, imbalance, matrix, multiclass, threshold
from confusion_lab.lessons.f1_state import SCENARIOS, F1State
from confusion_lab.lessons.lesson import Lesson, S
from confusion_lab.text import Text


class Challenge:
    """A lesson's stage under a goal, with the scores that it `watches` and a badge for success."""

    def __init__(
        self,
        name: str,
        lesson: Lesson[S],
        watches: tuple[str, ...],
        is_solved: Callable[[S], bool],
        start: S | None = None,
    ) -> None:
        def draw(state: S, t: Text) -> Frame:
            frame, status = lesson.draw(state, t), "solved" if is_solved(state) else "open"
            words = t(f"practice.status.{status}")
            badge = note(words, f"badge {status}")
            scores = note(" · ".join(_score(state, path, t) for path in watches), "note watched")
            goal = Row("goal", [heading(t(f"challenges.{name}.goal")), badge, scores])
            kept = [row for row in frame.rows if "stage" in row.kind or "pinned" in row.kind]
            return Frame([goal, *kept], f"{words}. {frame.summary}")

        self.name = name
        self.is_solved: Callable[[Any], bool] = is_solved
        self.lesson: Lesson[Any] = replace(
            lesson, name=f"challenge-{name}", opening=start or lesson.opening, draw=draw, steps=()
        )


def _score(state: object, path: str, t: Text) -> str:
    name = t(f"measures.{path.rpartition('.')[2]}.name")
    return f"{name} {t.write(attrgetter(path)(state))}"


def _disagree(state: F1State) -> bool:
    pinned = state.pinned
    if pinned is None or (pinned.positives, pinned.negatives) != state.sizes:
        return False
    return f1.ranking_verdict(pinned, state.matrix) in ("f1_current", "f1_pinned")


def _needle(state: imbalance.ImbalanceState) -> bool:
    m = state.matrix
    return state.share <= 0.002 and m.precision > 0.5 and m.recall > 0.5


_BOTH_F1 = ("matrix.f1", "matrix.macro_f1")
_ALL = [
    Challenge(
        "flattered", f1.LESSON, _BOTH_F1, lambda s: s.matrix.f1 > 0.9 and s.matrix.macro_f1 < 0.5
    ),
    Challenge(
        "disagree", f1.LESSON, _BOTH_F1, _disagree, SCENARIOS["model_a"].but(pin="90,10,100,100")
    ),
    Challenge("meet", f1.LESSON, _BOTH_F1, lambda s: s.tp == s.tn > 0 and s.fp + s.fn > 0),
    Challenge(
        "false_alarms",
        matrix.LESSON,
        ("matrix.recall", "matrix.specificity", "matrix.precision"),
        lambda s: (
            s.matrix.recall > 0.95 and s.matrix.specificity > 0.95 and s.matrix.precision < 0.1
        ),
    ),
    Challenge(
        "needle",
        imbalance.LESSON,
        ("matrix.precision", "matrix.recall"),
        _needle,
        imbalance.ImbalanceState(measures=("precision", "recall")),
    ),
    Challenge(
        "lopsided",
        harmonic_mean.LESSON,
        ("arithmetic", "f1"),
        lambda s: s.arithmetic > 0.5 and s.f1 < 0.1,
    ),
    Challenge(
        "background",
        dice.LESSON,
        ("matrix.accuracy", "matrix.dice"),
        lambda s: s.matrix.accuracy > 0.99 and s.matrix.dice < 0.2,
    ),
    Challenge(
        "fine_curve",
        threshold.LESSON,
        ("ranking.roc_auc", "ranking.average_precision"),
        lambda s: s.ranking.roc_auc > 0.95 and s.ranking.average_precision < 0.5,
        threshold.EXAMPLES["balanced"],
    ),
    Challenge(
        "outvoted",
        multiclass.LESSON,
        ("matrix.weighted_f1", "matrix.macro_f1"),
        lambda s: s.matrix.weighted_f1 > 0.9 and s.matrix.macro_f1 < 0.5,
    ),
]
CHALLENGES = {challenge.name: challenge for challenge in _ALL}
