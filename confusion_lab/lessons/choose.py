"""Which measure to report: a few plain questions, the advice, and an example that shows why."""

from functools import partial
from typing import Any, get_args

from confusion_lab.figures.all_measures import measures_page, measures_table
from confusion_lab.figures.controls import Button, buttons, choice, count_slider
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import group, heading, render
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.choose_contest import contest
from confusion_lab.lessons.choose_scenes import FACTS, SCENES, balanced_formula, mcc_formula
from confusion_lab.lessons.choose_state import ChooseState
from confusion_lab.lessons.lesson import Action, File, Lesson, example_row, path_of
from confusion_lab.lessons.shares import set_percent
from confusion_lab.lessons.two_classes import NAMING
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
        sheet = [heading(t("choose.sheet.title")), measures_table(t)]
        return [_own_counts(state, t), Row("", sheet)]

    printing = buttons(t("choose.sheet.title"), [Button("download", "measures", t("choose.print"))])
    rows = [stage, example_row("choose", PROBLEMS, t), Row("bare", [group("aside", printing)])]
    return Frame(rows, f"{t('choose.roles.report')}: {report}. {verdicts}", more)


def _options(question: str, t: Text) -> dict[str, str]:
    values = get_args(ChooseState.model_fields[question].annotation)
    return {value: t(f"choose.{question}.{value}") for value in values}


def _advice(state: ChooseState, t: Text) -> Card:
    advice = state.advice
    return [render("choose", "advice", t, advice, path_of(advice.lesson))]


def _own_counts(state: ChooseState, t: Text) -> Row:
    m = state.matrix
    sliders = [
        count_slider(cell, cell.upper(), count, term=cell) for cell, count in vars(m).items()
    ]
    table = matrix_table(m, state.named(plain_classes(t)), t)
    return Row(
        "halves",
        [heading(t("choose.own_counts")), group("pair", *sliders), group("compact", table)],
        [
            measure_bars(m, ("balanced_accuracy", "mcc"), t),
            balanced_formula(m, t),
            mcc_formula(m, t),
        ],
    )


def _answer(question: str, state: ChooseState, value: str) -> ChooseState:
    """Other advice has another example, whose slider goes back to its start."""
    answered = state.but(**{question: value})
    is_same = answered.advice is state.advice
    return answered if is_same else answered.but(share=None, miss_cost=None, weight=None)


def _answered_as(problem: ChooseState, state: ChooseState) -> ChooseState:
    for question in QUESTIONS:
        state = _answer(question, state, getattr(problem, question))
    return state


def _printable(_: ChooseState, t: Text) -> File:
    return File("measures.html", measures_page(t).encode())


ACTIONS: dict[str, Action[Any]] = {name: partial(_answer, name) for name in QUESTIONS}
LESSON = Lesson(
    "choose",
    ChooseState(),
    draw,
    ACTIONS | NAMING | {"percent": set_percent},
    examples={name: partial(_answered_as, problem) for name, problem in PROBLEMS.items()},
    scenes=SCENES,
    facts=FACTS,
    files={"measures": _printable},
)
