"""F1 versus macro-F1 from nothing, with twelve animals."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from confusion_lab.figures.controls import choice
from confusion_lab.figures.formulas import WORDED, formula, mean_formula
from confusion_lab.figures.layout import figure, heading, pair, sentence, stack, told, words
from confusion_lab.figures.scores import Bar, bars, measure_bars
from confusion_lab.lessons.f1.figures import CATS, DOGS, animals, animals_cells
from confusion_lab.lessons.f1.state import SCENARIOS, F1State, swap
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html
from confusion_lab.live.state import State, whole_number
from confusion_lab.text import Text
from metrics import ConfusionMatrix
from metrics.binary import CELLS

Turn = Literal["cat", "dog"]


class Animals(State):
    """`answers` has a letter an animal, the cats first: `c` where the model says cat."""

    answers: Annotated[str, Field(pattern=f"^[cd]{{{CATS + DOGS}}}$")] = "cccdccdddddd"
    measure: Literal["recall", "precision"] = "recall"
    turn: Turn = "cat"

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
    m, measure = state.matrix, state.measure
    names = {name: t(f"measures.{name}.name") for name in ("recall", "precision")}
    is_undefined = measure == "precision" and not m.predicted_positives
    said = t(f"f1.figures.{'none' if is_undefined else measure}", m=m)
    return told(
        said,
        choice("measure", t("app.measure"), names, measure),
        animals(state.called_cat, t, measure),
    )


def one_number(state: Animals, t: Text) -> Frame:
    m = state.matrix
    return figure(
        animals(state.called_cat, t),
        measure_bars(m, ("recall", "precision", "f1"), t, across=3),
        _f1_from_counts(m, "cat", t),
        summary=f"F1 {t.write(m.f1)}",
    )


def turns(state: Animals, t: Text) -> Frame:
    m, is_cats = state.matrix, state.turn == "cat"
    return figure(
        _turn(state.turn, t),
        animals(state.called_cat, t, "f1" if is_cats else "negative_f1"),
        _f1_from_counts(m if is_cats else m.swapped(), state.turn, t),
        mean_formula(t("measures.macro_f1.name"), [m.f1, m.negative_f1], m.macro_f1, t),
        summary=f"{t('measures.macro_f1.name')} {t.write(m.macro_f1)}",
    )


def rivals(state: Rivals, t: Text) -> Frame:
    a, b = (SCENARIOS[name].matrix for name in ("model_a", "model_b"))
    stories = [t(f"f1.figures.model_{name}", m=m) for name, m in (("a", a), ("b", b))]
    a, b = (a, b) if state.turn == "cat" else (a.swapped(), b.swapped())
    contests = [
        stack(
            heading(title),
            bars(
                [Bar(name, "A", getattr(a, name)), Bar(name, "B", getattr(b, name))],
                t,
                are_terms=False,
            ),
        )
        for name, title in (
            ("f1", t(f"f1.figures.f1_of_{state.turn}")),
            ("macro_f1", t("measures.macro_f1.name")),
        )
    ]
    winners = ["A" if getattr(a, name) > getattr(b, name) else "B" for name in ("f1", "macro_f1")]
    said = t("f1.figures.winners", f1=winners[0], macro=winners[1])
    return figure(
        *(words(story) for story in stories),
        _turn(state.turn, t),
        pair(*contests),
        sentence(said),
        summary=said,
    )


def _turn(turn: Turn, t: Text) -> Html:
    options = {name: t(f"f1.figures.turn_{name}") for name in ("cat", "dog")}
    return choice("turn", t("f1.figures.turn"), options, turn)


def _f1_from_counts(m: ConfusionMatrix, turn: Turn, t: Text) -> Html:
    steps = t(f"f1.figures.formula_{turn}"), "2 · {found} / {real} + {called}"
    counts = {"found": m.tp, "real": m.positives, "called": m.predicted_positives}
    return formula("F1", steps, m.f1, t, WORDED, **counts)


def _other_answer(state: Animals, animal: str) -> Animals:
    flipped = [
        {"c": "d", "d": "c"}[answer] if at == whole_number(animal) else answer
        for at, answer in enumerate(state.answers)
    ]
    return state.but(answers="".join(flipped))


def _counted(state: Animals) -> F1State:
    return F1State(**vars(state.matrix))


def _pinned_rivals(state: Rivals) -> F1State:
    both = SCENARIOS["model_b"].but(pin=tuple(vars(SCENARIOS["model_a"].matrix).values()))
    return both if state.turn == "cat" else swap(both)


TAP = {"animal": _other_answer}
ALWAYS_CAT = Animals(answers="c" * (CATS + DOGS))
SCENES = {
    "boxes": Scene(Animals(), boxes, TAP, in_lab=_counted),
    "questions": Scene(
        Animals(),
        two_questions,
        TAP,
        moves=[("measure", "precision")],
        in_lab=_counted,
    ),
    "f1": Scene(Animals(), one_number, TAP, in_lab=_counted),
    "always_cat": Scene(
        ALWAYS_CAT,
        one_number,
        TAP,
        guess=("low", "half", "high"),
        right="half",
        in_lab=_counted,
    ),
    "turns": Scene(ALWAYS_CAT.but(turn="dog"), turns, TAP, in_lab=_counted),
    "which": Scene(Rivals(), rivals, moves=[("turn", "dog")], in_lab=_pinned_rivals),
}
FACTS = {"first": Animals().matrix, "lazy": ALWAYS_CAT.matrix}
