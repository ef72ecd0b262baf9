"""Every measure on one page, drawn from the one description of each."""

from functools import cache

from markupsafe import Markup

from confusion_lab.figures.formulas import symbols
from confusion_lab.figures.markup import Html, render, stylesheet
from confusion_lab.figures.measures import QUOTIENTS
from confusion_lab.text import Text, messages

LISTED = [
    key.split(".")[1]
    for key in messages("en")
    if key.startswith("measures.") and key.endswith(".ignores")
]


@cache
def measures_table(t: Text) -> Html:
    formulas = {
        name: symbols(name if name in QUOTIENTS else t(f"measures.{name}.formula"))
        for name in LISTED
    }
    return render("choose", "all_measures", t, Text("en"), formulas)


def measures_page(t: Text) -> str:
    """A file that needs nothing else, and prints on one sheet of A4 or Letter."""
    return str(render("choose", "page", t, measures_table(t), Markup(stylesheet())))
