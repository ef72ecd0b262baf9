"""The state that the lessons with two classes share."""

from collections.abc import Sequence
from typing import Any, Self

from confusion_lab.figures.matrix import Classes
from confusion_lab.lessons.shared.fields import Count
from confusion_lab.live.page import Action
from confusion_lab.live.state import Name, Refusal, State
from metrics import ConfusionMatrix
from metrics.binary import CELLS


class Named(State):
    """Names for the two classes, if the visitor gave any."""

    pos: Name = ""
    neg: Name = ""

    def named(self, usual: Classes) -> Classes:
        given = self.pos, self.neg
        positive, negative = filled_names(given, (usual.positive, usual.negative))
        return Classes(positive, negative, usual.marks, given)

    def renamed(self, **names: object) -> Self:
        state = self.but(**names)
        refuse_shared([state.pos, state.neg])
        return state


class TwoClasses(Named):
    """Four counts under those names."""

    tp: Count
    fn: Count
    fp: Count
    tn: Count

    @property
    def matrix(self) -> ConfusionMatrix:
        return ConfusionMatrix(tp=self.tp, fn=self.fn, fp=self.fp, tn=self.tn)

    @classmethod
    def of(cls, *cells: int, **rest: object) -> Self:
        """A state from TP, FN, FP and TN."""
        return cls.model_validate(dict(zip(CELLS, cells, strict=True)) | rest)


def filled_names(given: Sequence[str], usual: Sequence[str]) -> list[str]:
    """A class without a name takes its usual one, or another that is still free."""
    if not any(given):
        return list(usual[: len(given)])
    names: list[str] = []
    for at, name in enumerate(given):
        taken = {each.casefold() for each in (*given, *names)}
        free = (each for each in (usual[at], *usual) if each.casefold() not in taken)
        names.append(name or next(free))
    return names


def refuse_shared(names: Sequence[str]) -> None:
    given = [name.casefold() for name in names if name]
    if len(set(given)) < len(given):
        raise Refusal("app.refused.same_name")


NAMING: dict[str, Action[Any]] = {
    "pos": lambda state, name: state.renamed(pos=name),
    "neg": lambda state, name: state.renamed(neg=name),
}
