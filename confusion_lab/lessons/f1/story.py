"""F1 versus macro-F1 from nothing, with twelve animals."""

from collections import Counter
from typing import Annotated, get_args

from pydantic import Field

from confusion_lab.figures.controls import Button, buttons, choice
from confusion_lab.figures.layout import figure, heading, note, pair, sentence, stack, words
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.lessons.f1.figures import (
    CATS,
    DOGS,
    Question,
    Turn,
    animals,
    animals_cells,
    fractions,
    pooled,
    still_animals,
)
from confusion_lab.lessons.f1.halfway import halfway
from confusion_lab.lessons.f1.state import SCENARIOS, F1State, swap
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html, group
from confusion_lab.live.state import Commas, State, whole_number
from confusion_lab.text import Text
from metrics import ConfusionMatrix
from metrics.binary import CELLS


class Animals(State):
    """`answers` has a letter an animal, the cats first: `c` where the model says cat. `asked` has
    the questions that the reader has tapped, the latest last."""

    answers: Annotated[str, Field(pattern=f"^[cd]{{{CATS + DOGS}}}$")] = "cccdccdddddd"
    asked: Annotated[tuple[Question, ...], Commas, Field(max_length=2)] = ()
    turn: Turn = "cat"
    levelled: bool = False

    @property
    def called_cat(self) -> list[bool]:
        return [answer == "c" for answer in self.answers]

    @property
    def matrix(self) -> ConfusionMatrix:
        counted = Counter(animals_cells(self.called_cat))
        return ConfusionMatrix(**{cell: counted[cell] for cell in CELLS})


class Rivals(State):
    turn: Turn = "cat"


def boxes(state: Animals, t: Text) -> Frame:
    m = state.matrix
    said = t("f1.figures.boxes", m=m, right=m.tp + m.tn)
    return figure(animals(state.called_cat, t), sentence(said), summary=said)


def two_questions(state: Animals, t: Text) -> Frame:
    m, lit = state.matrix, state.asked[-1] if state.asked else None
    is_undefined = "precision" in state.asked and not m.predicted_positives
    return figure(
        animals(state.called_cat, t, lit),
        fractions(state.called_cat, state.asked, m, t),
        note(t("f1.figures.none") if is_undefined else ""),
        summary=t(f"f1.figures.{lit}", m=m) if lit else "",
    )


def one_grade(state: Animals, t: Text) -> Frame:
    m, called_cat = state.matrix, state.called_cat
    return figure(
        animals(called_cat, t), pooled(called_cat, "cat", m, t), summary=f"F1 {t.write(m.f1)}"
    )


def lazy_model(state: Animals, t: Text) -> Frame:
    m = state.matrix
    return figure(
        still_animals(m, t, None),
        pooled(state.called_cat, "cat", m, t),
        summary=f"F1 {t.write(m.f1)}",
    )


def turns(state: Animals, t: Text) -> Frame:
    m, measure = state.matrix, "f1" if state.turn == "cat" else "negative_f1"
    return figure(
        _turn(state.turn, t),
        animals(state.called_cat, t, measure),
        pooled(state.called_cat, state.turn, m, t),
        summary=f"F1 {t.write(getattr(m, measure))}",
    )


def levelling(state: Animals, t: Text) -> Frame:
    m, is_level = state.matrix, state.levelled
    level = Button("levelled", "0" if is_level else "1", t("f1.figures.level"), is_level)
    return figure(
        animals(state.called_cat, t),
        halfway(m, F1State().classes(t), t, "levelled" if is_level else "apart"),
        buttons(level.label, [level], is_joined=True),
        summary=f"{t('measures.macro_f1.name')} {t.write(m.macro_f1)}" if is_level else "",
    )


def rivals(state: Rivals, t: Text) -> Frame:
    a, b = (SCENARIOS[name].matrix for name in ("model_a", "model_b"))
    a, b = (a, b) if state.turn == "cat" else (a.swapped(), b.swapped())
    stories = [
        group(
            "contender",
            words(t(f"f1.figures.finds_{state.turn}", name=name, m=m)),
            note(t("f1.figures.working", m=m), is_spoiler=True),
        )
        for name, m in (("A", a), ("B", b))
    ]
    titles = {"f1": t(f"f1.figures.f1_of_{state.turn}"), "macro_f1": t("measures.macro_f1.name")}
    contests = []
    for name, title in titles.items():
        grades = [Bar(name, "A", getattr(a, name)), Bar(name, "B", getattr(b, name))]
        contests.append(stack(heading(title), bars(grades, t, are_terms=False)))
    winners = ["A" if getattr(a, name) > getattr(b, name) else "B" for name in titles]
    said = t("f1.figures.winners", f1=winners[0], macro=winners[1])
    return figure(
        _turn(state.turn, t),
        *stories,
        pair(*contests),
        sentence(said),
        summary=said,
    )


def _turn(turn: Turn, t: Text) -> Html:
    options = {name: t(f"f1.figures.turn_{name}") for name in get_args(Turn)}
    return choice("turn", t("f1.figures.turn"), options, turn)


def _other_answer(state: Animals, animal: str) -> Animals:
    flipped = [
        {"c": "d", "d": "c"}[answer] if at == whole_number(animal) else answer
        for at, answer in enumerate(state.answers)
    ]
    return state.but(answers="".join(flipped))


def _ask(state: Animals, question: str) -> Animals:
    return state.but(asked=(*(each for each in state.asked if each != question), question))


def _counted(state: Animals) -> F1State:
    counted = F1State(**vars(state.matrix))
    return counted if state.turn == "cat" else swap(counted)


def _pinned_rivals(state: Rivals) -> F1State:
    both = SCENARIOS["model_b"].but(pin=tuple(vars(SCENARIOS["model_a"].matrix).values()))
    return both if state.turn == "cat" else swap(both)


TAP = {"animal": _other_answer}
STAGE = ("answers",)
FIRST, LAZY = Animals(), Animals(answers="c" * (CATS + DOGS))
SCENES: dict[str, Scene[Animals] | Scene[Rivals]] = {
    "boxes": Scene(
        FIRST,
        boxes,
        TAP,
        moves=[("answers", "ccddccdddddd"), ("answers", "ccddcccddddd")],
        holds=lambda s: s.answers != FIRST.answers,
        shares=STAGE,
        in_lab=_counted,
    ),
    "questions": Scene(
        FIRST,
        two_questions,
        TAP | {"measure": _ask},
        moves=[("measure", "recall"), ("measure", "precision")],
        holds=lambda s: set(s.asked) == set(get_args(Question)),
        shares=STAGE,
    ),
    "f1": Scene(
        FIRST,
        one_grade,
        TAP,
        moves=[("answers", "ccccccdddddd"), ("answers", "ccccdddddddd")],
        holds=lambda s: s.matrix.f1 == 1,
        shares=STAGE,
        in_lab=_counted,
    ),
    "always_cat": Scene(
        LAZY, lazy_model, guess=("low", "half", "high"), right="half", in_lab=_counted
    ),
    "turns": Scene(
        LAZY, turns, TAP, moves=[("turn", "dog")], holds=lambda s: s.turn == "dog", in_lab=_counted
    ),
    "macro": Scene(
        LAZY, levelling, TAP, moves=[("levelled", "1")], holds=lambda s: s.levelled, in_lab=_counted
    ),
    "which": Scene(
        Rivals(),
        rivals,
        moves=[("turn", "dog")],
        holds=lambda s: s.turn == "dog",
        in_lab=_pinned_rivals,
    ),
}
