"""Which measure to report: a few plain questions, the advice, and an example that shows why."""

from functools import partial
from typing import Any, get_args

from confusion_lab.figures.all_measures import measures_page, measures_table
from confusion_lab.figures.controls import Button, buttons, choice
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import group, heading, render
from confusion_lab.lessons.choose_contest import contest
from confusion_lab.lessons.choose_scenes import FACTS, SCENES
from confusion_lab.lessons.choose_state import ChooseState
from confusion_lab.lessons.lesson import Action, File, Lesson, example_row, replacing
from confusion_lab.lessons.shares import set_percent
from confusion_lab.text import Text

QUESTIONS = ChooseState().questions
PROBLEMS = {
    "breeds": ChooseState(focus="all"),
    "screening": ChooseState(balance="differs"),
    "repairs": ChooseState(costs="known"),
    "search": ChooseState(output="ranking"),
    "rain": ChooseState(output="probabilities"),
}


def draw(state: ChooseState, t: Text) -> Frame:
    example, verdicts = contest(state, t)
    asked = [
        group(
            "asked",
            heading(t(f"choose.{name}.title")),
            choice(name, t(f"choose.{name}.title"), _options(name, t), getattr(state, name)),
        )
        for name in state.questions
    ]
    stage = Row("stage advised", asked, _advice(state, t), [heading(t("choose.why")), *example])
    report = t(f"measures.{state.advice.report}.name")

    def more() -> list[Row]:
        return [Row("", [heading(t("choose.sheet.title")), group("scroll", measures_table(t))])]

    printing = buttons(t("choose.sheet.title"), [Button("download", "measures", t("choose.print"))])
    rows = [stage, example_row("choose", PROBLEMS, t), Row("bare", [group("aside", printing)])]
    return Frame(rows, f"{t('choose.roles.report')}: {report}. {verdicts}", more)


def _options(question: str, t: Text) -> dict[str, str]:
    values = get_args(ChooseState.model_fields[question].annotation)
    return {value: t(f"choose.{question}.{value}") for value in values}


def _advice(state: ChooseState, t: Text) -> Card:
    advice = state.advice
    path = "" if advice.lesson == "f1" else advice.lesson
    return [render("choose", "advice", t, advice, path)]


def _answer(question: str, state: ChooseState, value: str) -> ChooseState:
    """Other advice has another example, whose slider goes back to its start."""
    answered = state.but(**{question: value})
    is_same = answered.advice is state.advice
    return answered if is_same else answered.but(share=None, miss_cost=None, weight=None)


def _printable(_: ChooseState, t: Text) -> File:
    return File("measures.html", measures_page(t).encode())


ACTIONS: dict[str, Action[Any]] = {name: partial(_answer, name) for name in QUESTIONS}
LESSON = Lesson(
    "choose",
    ChooseState(),
    draw,
    ACTIONS | {"percent": set_percent},
    examples={name: replacing(problem) for name, problem in PROBLEMS.items()},
    scenes=SCENES,
    facts=FACTS,
    files={"measures": _printable},
)
