"""Printable homework: one sheet a student, and a separate key."""

from collections.abc import Mapping
from pathlib import Path
from random import Random

from markupsafe import Markup

from confusion_lab import __version__
from confusion_lab.figures.markup import environment, stylesheet
from confusion_lab.practice.question import Question
from confusion_lab.practice.questions import KINDS, TOPICS, question
from confusion_lab.text import Text

QUESTIONS_A_SHEET = 10
Sheets = Mapping[int, list[Question]]
_TEMPLATES = environment(Path(__file__).parent / "templates")


def draw_sheets(seed: int, copies: int) -> Sheets:
    """Everyone gets the same kinds, at least one from each lesson, with their own numbers.

    A sheet depends only on the seed and its number, so printing more leaves the first ones alone.
    """
    random = Random(f"sheets {seed}")
    kinds = {random.choice(kinds) for topic, kinds in TOPICS.items() if topic != "all"}
    others = [kind for kind in KINDS if kind not in kinds]
    kinds |= {*random.sample(others, QUESTIONS_A_SHEET - len(kinds))}
    return {
        number: [question(kind, f"sheet {seed} {number}") for kind in KINDS if kind in kinds]
        for number in range(1, copies + 1)
    }


def printable(sheets: Sheets, seed: int, t: Text, *, key: bool = False) -> str:
    """A self-contained page that prints each sheet, or each sheet's answers, on new paper."""
    return _TEMPLATES.get_template("worksheet.html").render(
        sheets=sheets, seed=str(seed), version=__version__, t=t, key=key, css=Markup(stylesheet())
    )
