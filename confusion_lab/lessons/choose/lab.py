"""The lab: a few plain questions, the advice, and an example that shows why."""

from functools import partial
from typing import Any, get_args

from confusion_lab.figures.controls import Button, buttons, choice, count_slider
from confusion_lab.figures.layout import aside, bare, heading, pair, row, stage
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.choose.contest import contest
from confusion_lab.lessons.choose.figures import (
    advice_card,
    balanced_formula,
    mcc_formula,
    measures_page,
    measures_table,
)
from confusion_lab.lessons.choose.state import PROBLEMS, ChooseState
from confusion_lab.lessons.shared.lab import Lab, example_row
from confusion_lab.lessons.shared.shares import set_percent
from confusion_lab.lessons.shared.two_classes import NAMING
from confusion_lab.live.frame import Frame, Row
from confusion_lab.live.markup import group
from confusion_lab.live.page import Action, File
from confusion_lab.text import Text

QUESTIONS = ChooseState().questions


def draw(state: ChooseState, t: Text) -> Frame:
    example, verdicts = contest(state, t)
    asked = [
        group(
            "inquiry",
            heading(t(f"choose.{name}.title")),
            choice(name, t(f"choose.{name}.title"), _options(name, t), getattr(state, name)),
        )
        for name in state.questions
    ]
    main = stage(
        asked,
        [advice_card(state.advice, t)],
        [heading(t("choose.why")), *example],
        own_style="advised",
    )
    report = t(f"measures.{state.advice.report}.name")

    def more() -> list[Row]:
        sheet = [heading(t("choose.sheet.title")), measures_table(t)]
        return [_own_counts(state, t), row(sheet)]

    printing = buttons(t("choose.sheet.title"), [Button("download", "measures", t("choose.print"))])
    rows = [main, example_row("choose", PROBLEMS, t), bare(aside(printing))]
    return Frame(rows, f"{t('choose.roles.report')}: {report}. {verdicts}", more)


def _options(question: str, t: Text) -> dict[str, str]:
    values = get_args(ChooseState.model_fields[question].annotation)
    return {value: t(f"choose.{question}.{value}") for value in values}


def _own_counts(state: ChooseState, t: Text) -> Row:
    m = state.matrix
    counts = [count_slider(cell, cell.upper(), count, term=cell) for cell, count in vars(m).items()]
    table = matrix_table(m, state.named(plain_classes(t)), t, is_compact=True)
    return row(
        [heading(t("choose.own_counts")), pair(*counts), table],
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
LAB = Lab(
    ChooseState(),
    draw,
    ACTIONS | NAMING | {"percent": set_percent},
    examples={name: partial(_answered_as, problem) for name, problem in PROBLEMS.items()},
    files={"measures": _printable},
)
