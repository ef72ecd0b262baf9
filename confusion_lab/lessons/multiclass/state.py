"""The multiclass lesson's state, and what each of its controls does to it."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import chain, product
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from confusion_lab.figures.limits import MOST_CLASSES
from confusion_lab.lessons.shared.fields import Count
from confusion_lab.lessons.shared.two_classes import refuse_shared
from confusion_lab.live.state import OUT_OF_RANGE, Commas, Names, Refusal, State, whole_number
from metrics import MulticlassMatrix

FEWEST_CLASSES = 2
NEW_CLASS_SIZE = 50
Rows = list[list[int]]


def _square(cells: tuple[int, ...]) -> tuple[int, ...]:
    if len(cells) not in [size * size for size in range(FEWEST_CLASSES, MOST_CLASSES + 1)]:
        raise ValueError(
            f"the cells must fill a square of {FEWEST_CLASSES} to {MOST_CLASSES} classes"
        )
    return cells


Square = Annotated[tuple[Count, ...], Commas, AfterValidator(_square)]


class MulticlassState(State):
    """`cells` runs row by row. `mix` remembers the rows as last typed, so that resizing a class
    keeps its rates without drift. The working shown is that of the class in `focus`, or else
    that of the `average`."""

    cells: Square = (475, 25, 0, 27, 423, 0, 30, 18, 2)
    names: Annotated[Names, Field(max_length=MOST_CLASSES)] = ()
    focus: Annotated[int, Field(ge=0, lt=MOST_CLASSES)] | None = None
    average: Literal["accuracy", "macro", "weighted"] = "macro"
    mix: Square | None = None
    shelved: Square | None = None  # The larger matrix, from before classes were taken away.

    @field_validator("focus")
    @classmethod
    def _is_a_class(cls, focus: int | None, info: ValidationInfo) -> int | None:
        if focus is not None and focus**2 >= len(info.data.get("cells", ())):
            raise ValueError("there is no such class")
        return focus

    @property
    def rows(self) -> Rows:
        return _rows(self.cells)

    @property
    def matrix(self) -> MulticlassMatrix:
        return _matrix(self.cells)

    @property
    def given(self) -> tuple[str, ...]:
        """What the visitor called each class, or an empty name."""
        return (*self.names, *[""] * MOST_CLASSES)[: len(self.rows)]

    @property
    def chosen(self) -> int:
        """The class that is folded against the rest: the last one, until another is picked."""
        return len(self.rows) - 1 if self.focus is None else self.focus

    @property
    def mixes(self) -> Rows:
        """Each row's remembered proportions, unless its counts have been changed since."""
        if self.mix is None or len(self.mix) != len(self.cells):
            return self.rows
        pairs = zip(self.rows, _rows(self.mix), strict=True)
        return [
            kept if any(kept) and apportion(sum(row), kept) == row else row for row, kept in pairs
        ]

    def with_rows(self, rows: Rows, mixes: Rows, **rest: object) -> Self:
        mix = None if mixes == rows else tuple(chain(*mixes))
        return self.but(cells=tuple(chain(*rows)), mix=mix, **rest)


def apportion(total: int, weights: Sequence[int]) -> list[int]:
    """Whole shares of `total` in the proportions of `weights`, by largest remainder."""
    splits = [divmod(total * weight, sum(weights)) for weight in weights]
    spare = total - sum(whole for whole, _ in splits)
    lucky = sorted(range(len(splits)), key=lambda at: -splits[at][1])[:spare]
    return [whole + 1 if at in lucky else whole for at, (whole, _) in enumerate(splits)]


def _rows(cells: Sequence[int]) -> Rows:
    size = math.isqrt(len(cells))
    return [list(cells[start : start + size]) for start in range(0, len(cells), size)]


@lru_cache(maxsize=64)
def _matrix(cells: tuple[int, ...]) -> MulticlassMatrix:
    """One frame asks for it several times."""
    return MulticlassMatrix(_rows(cells))


def _check(state: MulticlassState, *classes: int) -> None:
    """A control may still be on the screen for a class that was just taken away."""
    if max(classes) >= len(state.rows):
        raise Refusal(OUT_OF_RANGE)


def _resize(actual: int, state: MulticlassState, size: str) -> MulticlassState:
    _check(state, actual)
    rows, mixes = state.rows, state.mixes
    if not any(mixes[actual]):
        mixes[actual] = [int(at == actual) for at in range(len(rows))]
    rows[actual] = apportion(whole_number(size), mixes[actual])
    return state.with_rows(rows, mixes)


def _edit(actual: int, said: int, state: MulticlassState, cases: str) -> MulticlassState:
    _check(state, actual, said)
    rows, mixes = state.rows, state.mixes
    rows[actual][said] = whole_number(cases)
    mixes[actual] = rows[actual]
    return state.with_rows(rows, mixes)


def _rename(at: int, state: MulticlassState, name: str) -> MulticlassState:
    _check(state, at)
    names = [*state.names, *[""] * (at + 1 - len(state.names))]
    names[at] = name
    renamed = state.but(names=names)
    refuse_shared(renamed.names)
    return renamed


def _set_classes(state: MulticlassState, value: str) -> MulticlassState:
    """A class comes back as it was; a new one starts with a few cases, all of them right."""
    size = whole_number(value, FEWEST_CLASSES, MOST_CLASSES)
    shelved = _rows(state.shelved) if state.shelved else []

    def fitted(rows: Rows, size: int) -> Rows:
        def cell(actual: int, said: int) -> int:
            known = [source for source in (rows, shelved) if max(actual, said) < len(source)]
            if known:
                return known[0][actual][said]
            return NEW_CLASS_SIZE if actual == said else 0

        return [[cell(actual, said) for said in range(size)] for actual in range(size)]

    largest = max(len(state.rows), len(shelved))
    return state.with_rows(
        fitted(state.rows, size),
        fitted(state.mixes, size),
        focus=state.focus if state.chosen < size else None,
        shelved=tuple(chain(*fitted(state.rows, largest))) if size < largest else None,
    )


ACTIONS: dict[str, Callable[[MulticlassState, str], MulticlassState]] = {
    "classes": _set_classes,
    "focus": lambda state, at: state.but(focus=at or None),
    "average": lambda state, name: state.but(average=name, focus=None),
    **{f"size_{at}": partial(_resize, at) for at in range(MOST_CLASSES)},
    **{f"name_{at}": partial(_rename, at) for at in range(MOST_CLASSES)},
    **{f"cell_{a}_{b}": partial(_edit, a, b) for a, b in product(range(MOST_CLASSES), repeat=2)},
}
