"""The pictures, controls and sentences that the lab shares with the story."""

import math
from collections.abc import Sequence
from typing import Literal, get_args

from confusion_lab.figures.controls import choice
from confusion_lab.figures.matrix import ACTUAL, PREDICTED, Classes, Layout, Show
from confusion_lab.figures.measures import Lit
from confusion_lab.lessons.matrix.state import MatrixState
from confusion_lab.live.markup import Html, Macros
from confusion_lab.text import Text, count
from metrics import ConfusionMatrix

MACROS = Macros(__file__)
Option = Literal["layout", "show"]


def people_tree(
    matrix: ConfusionMatrix, classes: Classes, t: Text, lit: Lit = None, is_in_story: bool = False
) -> Html:
    """Everyone, split by the truth and then by what the model said. The story has not yet
    taught the letters, and its counts travel on into the matrix."""
    counts = {"total": matrix.total, "actual.0": matrix.positives, "actual.1": matrix.negatives}
    blanks = {name: count(cases) for name, cases in (counts | vars(matrix)).items()}
    blanks |= {"name.0": classes.positive, "name.1": classes.negative}
    blanks["digits"] = str(max(len(blanks[cell]) for cell in vars(matrix)))
    return MACROS.stencil(
        "tree", t=t, marks=classes.marks, styles=classes.styles(lit), is_in_story=is_in_story
    ).fill(blanks)


def explain(matrix: ConfusionMatrix, measure: str, classes: Classes, t: Text) -> str:
    if math.isnan(getattr(matrix, measure)):
        name, reason = t(f"measures.{measure}.name"), t(f"measures.{measure}.undefined")
        return t("matrix.says.undefined", measure=name, reason=reason)
    right = matrix.tp + matrix.tn
    return t(f"matrix.says.{measure}", m=matrix, right=right, pos=classes[0], neg=classes[1])


def usual_classes(t: Text) -> Classes:
    return Classes(t("matrix.sick"), t("matrix.healthy"))


def label_of(measure: str, t: Text) -> str:
    """With the name that medicine gives it, where that differs."""
    is_twice_named = measure in ("recall", "precision")
    return t(f"matrix.both_names.{measure}" if is_twice_named else f"measures.{measure}.name")


def measure_choice(offered: Sequence[str], chosen: str, t: Text) -> Html:
    names = {name: t(f"measures.{name}.name") for name in offered}
    return choice("measure", t("app.measure"), names, chosen, own_style="thirds")


def option_choice(field: Option, state: MatrixState, t: Text) -> Html:
    values = get_args(Layout if field == "layout" else Show)
    options = {value: t(f"matrix.{field}s.{value}") for value in values}
    return choice(field, t(f"matrix.{field}"), options, getattr(state, field))


def decoded(matrix: ConfusionMatrix, cell: str, classes: Classes, t: Text) -> str:
    actual, said = classes[ACTUAL[cell]], classes[PREDICTED[cell]]
    return t(f"matrix.decode.{cell}", actual=actual, said=said, cases=getattr(matrix, cell))
