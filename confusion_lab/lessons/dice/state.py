"""Two masks on a grid of pixels, and the brush that changes them."""

from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from confusion_lab.lessons.shared.fields import Count
from confusion_lab.lessons.shared.two_classes import Named
from confusion_lab.live.page import Action
from confusion_lab.live.state import whole_number
from metrics import ConfusionMatrix

Mask = NDArray[np.bool_]
SIDE = 16
MASKS = ("predicted", "truth")
Packed = Annotated[str, Field(pattern=f"^[0-9a-f]{{{SIDE * SIDE // 4}}}$")]


def pack(mask: Mask) -> str:
    """A mask as hexadecimal digits, row by row, for the link."""
    return np.packbits(mask).tobytes().hex()


def unpack(digits: str) -> Mask:
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(digits), np.uint8))
    return bits.reshape(SIDE, SIDE).astype(bool)


def disc(x: float, y: float, radius: float) -> str:
    rows, columns = np.indices((SIDE, SIDE))
    return pack(np.hypot(columns - x, rows - y) < radius)


BLANK = disc(0, 0, 0)


class DiceState(Named):
    truth: Packed = disc(6.5, 7.5, 3.3)
    predicted: Packed = disc(9.5, 7.5, 3.3)
    background: Count = 0
    brush: Literal["predicted", "truth"] = "predicted"

    @property
    def masks(self) -> tuple[Mask, Mask]:
        return unpack(self.truth), unpack(self.predicted)

    @property
    def matrix(self) -> ConfusionMatrix:
        on_grid = ConfusionMatrix.from_labels(*(mask.ravel() for mask in self.masks))
        return replace(on_grid, tn=on_grid.tn + self.background)


def _brush(name: str, painted: bool) -> Action[DiceState]:
    def action(state: DiceState, value: str) -> DiceState:
        mask = unpack(getattr(state, name))
        pixels = [whole_number(pixel, high=mask.size - 1) for pixel in value.split(",")]
        mask.flat[pixels] = painted
        return state.but(**{name: pack(mask)})

    return action


PAINTING = {
    f"{tool}_{name}": _brush(name, tool == "paint") for tool in ("paint", "erase") for name in MASKS
}
