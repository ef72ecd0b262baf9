"""The lab: a few plain questions, the advice, and an example that shows why."""

from functools import partial
from typing import Any

from confusion_lab.figures.controls import Button, buttons, count_slider
from confusion_lab.figures.layout import aside, bare, heading, pair, row, sentence, stage
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.choose import figures
from confusion_lab.lessons.choose.contest import contest
from confusion_lab.lessons.choose.state import PROBLEMS, ChooseState
from confusion_lab.lessons.shared.lab import Lab, example_row
from confusion_lab.lessons.shared.own_case import OwnCase
from confusion_lab.lessons.shared.shares import set_percent
from confusion_lab.lessons.shared.two_classes import NAMING
from confusion_lab.live.frame import Frame, Row
from confusion_lab.live.markup import Html
from confusion_lab.live.page import Action, File
from confusion_lab.text import Text
from metrics.binary import CELLS

QUESTIONS = ChooseState().questions


def draw(state: ChooseState, t: Text) -> Frame:
    advice, (example, verdicts) = state.advice, contest(state, t)
    own = _own_case(state, t) if state.private.is_own else []
    main = stage(
        [figures.inquiry(name, state, t) for name in state.questions],
        [figures.advice_card(advice, t), *own, figures.next_steps(advice, t)],
        [heading(t("choose.why")), *example],
        own_style="advised",
    )
    report = t(f"measures.{advice.report}.name")

    def more() -> list[Row]:
        sheet = [heading(t("choose.sheet.title")), figures.measures_table(t)]
        return [_working(state, t), row(sheet)]

    printing = buttons(t("choose.sheet.title"), [Button("download", "measures", t("choose.print"))])
    rows = [main, example_row("choose", PROBLEMS, t), bare(aside(printing))]
    return Frame(rows, f"{t('choose.roles.report')}: {report}. {verdicts}", more)


def _own_case(state: ChooseState, t: Text) -> list[Html]:
    """The visitor's counts, and those of the advised measures that counts can give."""
    m, advice = state.matrix, state.advice
    names = [
        name for name in (advice.report, advice.beside) if isinstance(getattr(m, name, None), float)
    ]
    values = [f"{t(f'measures.{name}.name')} {t.write(getattr(m, name))}" for name in names]
    said = t("choose.own.values", values=", ".join(values)) if values else t("choose.own.none")
    name = state.named(plain_classes(t)).positive
    return [sentence(f"{t('choose.own.case', m=m, name=name)} {said}")]


def _working(state: ChooseState, t: Text) -> Row:
    m = state.matrix
    counts = [count_slider(cell, cell.upper(), count, term=cell) for cell, count in vars(m).items()]
    table = matrix_table(m, state.named(plain_classes(t)), t, is_compact=True)
    return row(
        [heading(t("choose.own_counts")), pair(*counts), table],
        [
            measure_bars(m, ("balanced_accuracy", "mcc"), t),
            figures.balanced_formula(m, t),
            figures.mcc_formula(m, t),
        ],
    )


def _answer(question: str, state: ChooseState, value: str) -> ChooseState:
    return state.answered(**{question: value})


def _count(cell: str, state: ChooseState, value: str) -> ChooseState:
    return state.counted(**{cell: value})


def _answered_as(problem: ChooseState, state: ChooseState) -> ChooseState:
    return state.answered(**{question: getattr(problem, question) for question in QUESTIONS})


def _printable(_: ChooseState, t: Text) -> File:
    return File("measures.html", figures.measures_page(t).encode())


ACTIONS: dict[str, Action[Any]] = {name: partial(_answer, name) for name in QUESTIONS}
ACTIONS |= {cell: partial(_count, cell) for cell in CELLS}
LAB = Lab(
    ChooseState(),
    draw,
    ACTIONS | NAMING | {"percent": set_percent},
    examples={name: partial(_answered_as, problem) for name, problem in PROBLEMS.items()},
    files={"measures": _printable},
    own_case=OwnCase(lambda state, case: state.counted(**vars(case)), CELLS),
    folded=CELLS,
)
