"""The advice, two formulas, and every measure on one page."""

import math
from functools import cache

from markupsafe import Markup

from confusion_lab.figures.formulas import Look, formula, in_symbols, mean_formula
from confusion_lab.figures.measures import MEASURES, Matrix
from confusion_lab.figures.styles import stylesheet
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.lessons.choose.state import Advice
from confusion_lab.live.markup import Html, Macros
from confusion_lab.text import Text
from metrics import ConfusionMatrix

MACROS = Macros(__file__)
LISTED = [name for name, facts in MEASURES.items() if "ignores" in facts]


def advice_card(advice: Advice, t: Text) -> Html:
    """The link is left out if the course does not have the lesson that explains the measure."""
    path = path_of(advice.lesson) if advice.lesson in COURSE else None
    return MACROS.render("advice", t=t, chosen=advice, path=path)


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
    totals = {"a": m.positives, "b": m.negatives}
    totals |= {"c": m.predicted_positives, "d": m.predicted_negatives}
    working = "{tp} · {tn} − {fp} · {fn} / √( {a} · {b} · {c} · {d} )"
    look = Look(small=m.total >= 10**5)
    return formula("MCC", (working,), m.mcc, t, look, **vars(m), **totals)
