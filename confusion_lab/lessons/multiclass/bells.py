"""The last step: three bells, and the zones that widen in favour of the rare classes."""

import math
from functools import cache
from typing import Annotated

import numpy as np
from pydantic import Field

from confusion_lab.figures.controls import Button, buttons
from confusion_lab.figures.layout import figure
from confusion_lab.figures.scores import Bar, bars, measure_bars
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html, Macros, width
from confusion_lab.live.state import State, number, pick
from confusion_lab.text import Text
from metrics.class_bells import ClassBells
from metrics.multiclass import Margins

MACROS = Macros(__file__)
# Cats, dogs and rabbits, along an axis from small to big.
ANIMALS = ClassBells(centres=(0, 1.5, -1.5), shares=(0.9, 0.08, 0.02))
CAT = 0
SMALL_TO_BIG = np.argsort(ANIMALS.centres).tolist()
STEPS = {"narrower": -0.1, "wider": 0.1}
LEFT, RIGHT = -4.9, 4.5  # The ends of the axis.


class Favouring(State):
    """Each class's probability is divided by its share to this `power`."""

    power: Annotated[float, Field(ge=0, le=1)] = 0.0

    @property
    def matrix(self) -> Margins:
        return ANIMALS.matrix(self.power)


def favouring(state: Favouring, t: Text) -> Frame:
    matrix, names = state.matrix, [t(f"multiclass.names.{at}") for at in range(3)]
    each = [
        Bar(f"f1_{at}", t("multiclass.bells.f1", name=names[at]), f1, colour=f"c{at}")
        for at, f1 in enumerate(matrix.per_class.f1.tolist())
    ]
    steps = [Button("widen", way, t(f"multiclass.bells.{way}")) for way in STEPS]
    return figure(
        _bells(state.power, t),
        buttons(t("multiclass.bells.favour"), steps, is_joined=True, is_quiet=True),
        bars([each[at] for at in SMALL_TO_BIG], t, across=3),
        measure_bars(matrix, ("macro_f1", "accuracy"), t, across=2),
        summary=t("multiclass.bells.summary", m=matrix),
    )


def _bells(power: float, t: Text) -> Html:
    """Each class's body sizes, and the stretches in which the model names it."""
    blanks = {}
    for at, (start, end) in enumerate(ANIMALS.stretches(power)):
        blanks[f"start.{at}"] = width(_along(start))
        blanks[f"length.{at}"] = width(_along(end) - _along(start))
    return MACROS.stencil("bells", t=t, shapes=_shapes()).fill(blanks)


@cache
def _shapes() -> tuple[tuple[int, str, float], ...]:
    """Each class, its bell and its share. All are equally tall, or the rarest would lie flat."""
    shapes = []
    for at in SMALL_TO_BIG:
        points = (
            f"{_along(x):.4f} {-math.exp(-((x - ANIMALS.centres[at]) ** 2) / 2):.4f}"
            for x in np.linspace(LEFT, RIGHT, 95).tolist()
        )
        shapes.append((at, f"M0 0L{' '.join(points)}V0", ANIMALS.shares[at]))
    return tuple(shapes)


def _along(place: float) -> float:
    return (min(max(place, LEFT), RIGHT) - LEFT) / (RIGHT - LEFT)


def drag_border(state: Favouring, sent: str) -> Favouring:
    """The nearer end of the cats' stretch follows the pointer. It moves evenly with the power."""
    place = LEFT + number(sent.partition(",")[0]) * (RIGHT - LEFT)
    side = 0 if place < ANIMALS.centres[CAT] else 1
    at_none, at_full = (ANIMALS.stretches(power)[CAT][side] for power in (0, 1))
    return _with_power(state, (place - at_none) / (at_full - at_none))


def widen(state: Favouring, way: str) -> Favouring:
    return _with_power(state, state.power + pick(STEPS, way))


def _with_power(state: Favouring, power: float) -> Favouring:
    return state.but(power=round(min(max(power, 0), 1), 2))
