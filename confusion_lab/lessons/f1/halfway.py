"""Each class's F1 as a column, and macro-F1 between them, halfway up from one to the other."""

import math
from typing import Literal

from confusion_lab.figures.matrix import Classes
from confusion_lab.live.markup import Html, Macros, width
from confusion_lab.text import Text
from metrics import ConfusionMatrix

MACROS = Macros(__file__)
COLUMNS = ("f1", "macro_f1", "negative_f1")
# A line joins the tops of the columns; or the two stand apart; or the taller has shared its excess.
Pose = Literal["joined", "apart", "levelled"]


def halfway(m: ConfusionMatrix, classes: Classes, t: Text, pose: Pose = "joined") -> Html:
    values = {name: getattr(m, name) for name in COLUMNS}
    undefined = tuple(name for name, value in values.items() if math.isnan(value))
    blanks = {"name.f1": classes.positive, "name.negative_f1": classes.negative}
    for name, value in values.items():
        blanks[name], blanks[f"height.{name}"] = t.write(value), width(value)
    taller = ""
    if pose != "joined":
        taller = "f1" if m.f1 >= m.negative_f1 else "negative_f1"
        blanks["excess"] = width(values[taller] - m.macro_f1)
    return MACROS.stencil(
        "halfway",
        t=t,
        marks=classes.marks,
        undefined=undefined,
        pose=pose,
        taller=taller,
        is_poured=pose == "levelled" and m.f1 != m.negative_f1,
    ).fill(blanks)
