"""Practice for more than two classes."""

from functools import partial
from random import Random

from confusion_lab.figures.formulas import in_words
from confusion_lab.figures.measures import Lit
from confusion_lab.lessons.multiclass.figures import class_grid
from confusion_lab.lessons.multiclass.state import MulticlassState
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import taking, worked
from confusion_lab.lessons.shared.topic import Challenge, Topic
from confusion_lab.live.markup import Html
from confusion_lab.text import Text

CLASSES = range(3)


def multiclass_macro(random: Random) -> Question:
    state = _three_classes(random)
    m = state.matrix
    mistakes = {
        "other_macro": Mistake(m.f1_of_macro_means),
        "weighted": Mistake(m.weighted_f1),
        "accuracy": Mistake(m.accuracy, "accuracy"),
        "mean_of_recalls": Mistake(m.macro_recall),
        "mean_of_precisions": Mistake(m.macro_precision),
    }

    def each(t: Text) -> str:
        return "; ".join(in_words("f1", m.one_vs_rest(at), t).split(" = ", 1)[1] for at in CLASSES)

    facts, figure = {"m": m, "each": each}, Figure(partial(_grid, state))
    return Question(state.query(), facts, m.macro_f1, mistakes, figure=figure)


def one_of_three(random: Random) -> Question:
    focus = random.choice(CLASSES)
    state = _three_classes(random).but(focus=focus)
    m = state.matrix.one_vs_rest(focus)
    mistakes = {
        "precision_only": taking("precision", m),
        "recall_only": taking("recall", m),
        "hits_once": taking("iou", m),
        "no_two": Mistake(m.f1 / 2, "f1"),
        "macro_instead": Mistake(state.matrix.macro_f1),
    }
    facts = worked("f1", m) | {"name": lambda t: t(f"multiclass.names.{focus}")}
    figure = Figure(partial(_grid, state), "f1")
    return Question(state.query(), facts, m.f1, mistakes, figure=figure)


def _three_classes(random: Random) -> MulticlassState:
    sizes = random.sample([random.randint(60, 90), random.randint(20, 40), random.randint(3, 9)], 3)
    cells = (sizes[a] if a == b else random.randint(0, 14) for a in CLASSES for b in CLASSES)
    return MulticlassState(cells=tuple(cells))


def _grid(state: MulticlassState, t: Text, lit: Lit) -> Html:
    """The letters of the class in focus would give a step away, so they come with the lights."""
    names = [t(f"multiclass.names.{at}") for at in CLASSES]
    return class_grid(state.rows, names, t, state.focus if lit else None, lit=lit)


OUTVOTED = Challenge(
    "outvoted",
    MulticlassState(),
    ("matrix.weighted_f1", "matrix.macro_f1"),
    lambda s: s.matrix.weighted_f1 > 0.9 and s.matrix.macro_f1 < 0.5,
)
TOPIC = Topic([multiclass_macro], (one_of_three, multiclass_macro), [OUTVOTED])
