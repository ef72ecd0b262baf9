"""Numbers, figures and mistakes that several kinds of question share."""

from functools import partial
from random import Random

from confusion_lab.figures.formulas import in_words
from confusion_lab.figures.matrix import Classes, Layout, matrix_table, plain_classes
from confusion_lab.figures.measures import QUOTIENTS, Lit, Matrix, direction, quotient
from confusion_lab.lessons.shared.question import APART, Mistake
from confusion_lab.live.markup import Html
from confusion_lab.text import Text
from metrics import ConfusionMatrix

FALSE_ALARMS = quotient(["fp"], ["tp", "fp"])
UP, DOWN, SAME = WAYS = tuple(f"practice.moves.{way}" for way in ("up", "down", "same"))


def some_matrix(random: Random) -> ConfusionMatrix:
    tp, tn = random.randint(8, 90), random.randint(8, 120)
    return ConfusionMatrix(tp=tp, fn=random.randint(3, 45), fp=random.randint(3, 45), tn=tn)


def measure_name(measure: str, t: Text) -> str:
    return t(f"measures.{measure}.name")


def bare_matrix(
    matrix: Matrix, t: Text, lit: Lit, layout: Layout = "lab", classes: Classes | None = None
) -> Html:
    classes = classes or plain_classes(t)
    return matrix_table(
        matrix, classes, t, layout=layout, lit=lit, cell_names="none", is_compact=True
    )


def taking(measure: str, matrix: Matrix) -> Mistake:
    """The mistake of working out another measure of the same matrix."""
    return Mistake(getattr(matrix, measure), cells_of(measure))


def cells_of(measure: str) -> Lit:
    return measure if measure in QUOTIENTS else None


def worked(measure: str, matrix: Matrix) -> dict[str, object]:
    """The facts about one measure: its name, its formula, and the whole working."""
    return {
        "m": matrix,
        "measure": partial(measure_name, measure),
        "formula": lambda t: in_words(measure, matrix, t).partition(" = ")[0],
        "working": partial(in_words, measure, matrix),
    }


def change(measure: str, before: float, after: float) -> dict[str, object]:
    """The facts of a question that asks which way a measure moves."""
    return {"measure": partial(measure_name, measure), "before": before, "after": after}


def way(before: float, after: float) -> str:
    return {1: UP, -1: DOWN, 0: SAME}[direction(before, after)]


def clear_way(before: float, after: float) -> str:
    """A change too small to see has no solution, so its question is drawn again."""
    moves = way(before, after)
    return "" if moves != SAME and abs(after - before) < APART else moves
