"""F1 versus macro-F1 from nothing, with twelve animals."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import Field

from confusion_lab.figures.animals import CATS, DOGS, animals, cells_of
from confusion_lab.figures.controls import choice
from confusion_lab.figures.formulas import formula, mean_formula
from confusion_lab.figures.frame import Frame, figure, told
from confusion_lab.figures.markup import Html, group, heading, note
from confusion_lab.figures.scores import Bar, bars, measure_bars
from confusion_lab.lessons.f1_state import SCENARIOS, F1State, swap
from confusion_lab.lessons.lesson import Scene
from confusion_lab.lessons.state import State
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
        counted = Counter(cells_of(self.called_cat))
        return ConfusionMatrix(**{cell: counted[cell] for cell in CELLS})


class Rivals(State):
    turn: Turn = "cat"


def boxes(state: Animals, t: Text) -> Frame:
    m = state.matrix
    said = t("f1.figures.boxes", m=m, right=m.tp + m.tn)
    return figure(animals(state.called_cat, t), note(said, "sentence flat answer"), summary=said)


def two_questions(state: Animals, t: Text) -> Frame:
    m, measure = state.matrix, state.measure
    names = {name: t(f"measures.{name}.name") for name in ("recall", "precision")}
    said = t(
        f"f1.figures.{measure if m.predicted_positives or measure == 'recall' else 'none'}", m=m
    )
    return told(
        said,
        choice("measure", t("app.measure"), names, measure),
        animals(state.called_cat, t, measure),
    )


def one_number(state: Animals, t: Text) -> Frame:
    m = state.matrix
    return figure(
        animals(state.called_cat, t),
        group("three-up", measure_bars(m, ("recall", "precision", "f1"), t)),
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
        group(
            "stack",
            heading(title),
            bars([Bar(name, "A", getattr(a, name)), Bar(name, "B", getattr(b, name))], t, False),
        )
        for name, title in (
            ("f1", t(f"f1.figures.f1_of_{state.turn}")),
            ("macro_f1", t("measures.macro_f1.name")),
        )
    ]
    winners = ["A" if getattr(a, name) > getattr(b, name) else "B" for name in ("f1", "macro_f1")]
    said = t("f1.figures.winners", f1=winners[0], macro=winners[1])
    return figure(
        *(note(story, "") for story in stories),
        _turn(state.turn, t),
        group("pair", *contests),
        note(said, "sentence flat answer"),
        summary=said,
    )


def _turn(turn: Turn, t: Text) -> Html:
    options = {name: t(f"f1.figures.turn_{name}") for name in ("cat", "dog")}
    return choice("turn", t("f1.figures.turn"), options, turn)


def _f1_from_counts(m: ConfusionMatrix, turn: Turn, t: Text) -> Html:
    steps = t(f"f1.figures.formula_{turn}"), "2 · {found} / {real} + {called}"
    counts = {"found": m.tp, "real": m.positives, "called": m.predicted_positives}
    return formula("F1", steps, m.f1, t, "worded", **counts)


def _other_answer(state: Animals, animal: str) -> Animals:
    flipped = [
        {"c": "d", "d": "c"}[answer] if at == int(animal) else answer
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
SCENES: list[Scene[Any]] = [
    Scene("boxes", Animals(), boxes, TAP, in_lab=_counted),
    Scene(
        "questions",
        Animals(),
        two_questions,
        TAP,
        steps=[("measure", "precision")],
        in_lab=_counted,
    ),
    Scene("f1", Animals(), one_number, TAP, in_lab=_counted),
    Scene(
        "always_cat",
        ALWAYS_CAT,
        one_number,
        TAP,
        guess=("low", "half", "high"),
        right="half",
        in_lab=_counted,
    ),
    Scene("turns", ALWAYS_CAT.but(turn="dog"), turns, TAP, in_lab=_counted),
    Scene("which", Rivals(), rivals, steps=[("turn", "dog")], in_lab=_pinned_rivals),
]
FACTS = {"first": Animals().matrix, "lazy": ALWAYS_CAT.matrix}
