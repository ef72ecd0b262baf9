"""The questions, the advice, two formulas, and every measure on one page."""

import math
from functools import cache, lru_cache
from typing import get_args

from markupsafe import Markup

from confusion_lab.figures.controls import choice
from confusion_lab.figures.formulas import in_symbols, mean_formula
from confusion_lab.figures.layout import heading
from confusion_lab.figures.measures import MEASURES, Matrix
from confusion_lab.figures.styles import stylesheet
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.lessons.choose.advice import Advice, call_of
from confusion_lab.lessons.choose.state import ChooseState
from confusion_lab.live.markup import Html, Macros, group
from confusion_lab.text import Text
from metrics import ConfusionMatrix

MACROS = Macros(__file__)
LISTED = [name for name, facts in MEASURES.items() if "ignores" in facts]


def inquiry(question: str, state: ChooseState, t: Text) -> Html:
    values, title = (
        get_args(ChooseState.model_fields[question].annotation),
        t(f"choose.{question}.title"),
    )
    options = {value: t(f"choose.{question}.{value}") for value in values}
    return group(
        "inquiry", heading(title), choice(question, title, options, getattr(state, question))
    )


@lru_cache(maxsize=64)
def advice_card(advice: Advice, t: Text) -> Html:
    return MACROS.render("advice", t=t, chosen=advice)


@lru_cache(maxsize=64)
def next_steps(advice: Advice, t: Text) -> Html:
    """The link is left out if the course does not have the lesson that explains the measure."""
    path = path_of(advice.lesson) if advice.lesson in COURSE else None
    return MACROS.render("next_steps", t=t, call=call_of(advice), lesson=advice.lesson, path=path)


@cache
def measures_table(t: Text) -> Html:
    formulas = {name: in_symbols(name, t) for name in LISTED}
    return MACROS.render("all_measures", t=t, english=Text("en"), formulas=formulas)


def measures_page(t: Text) -> str:
    """A file that needs nothing else, and prints on one sheet of A4 or Letter."""
    return MACROS.text("page", t=t, table=measures_table(t), css=Markup(stylesheet()))


def balanced_formula(m: Matrix, t: Text) -> Html:
    """It is the mean over the classes that occur, which may be one or none."""
    recalls = [recall for recall in (m.recall, m.specificity) if not math.isnan(recall)]
    return mean_formula(t("measures.balanced_accuracy.name"), recalls, m.balanced_accuracy, t)


def mcc_formula(m: ConfusionMatrix, t: Text) -> Html:
    """In symbols, and then with the counts and the four totals."""
    totals = ("positives", "negatives", "predicted_positives", "predicted_negatives")
    blanks = {name: t.write(getattr(m, name)) for name in (*vars(m), *totals, "mcc")}
    return MACROS.stencil("mcc", t=t, totals=totals).fill(blanks)
