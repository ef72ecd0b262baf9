"""Between Arrow and NumPy by way of buffers.

Arrow's own converters import pandas, which takes half as long as a report on a million rows.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Arrow = Any
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]


def strings(cells: Sequence[str]) -> Arrow:
    text = "".join(cells)
    encoded = cells if text.isascii() else [cell.encode(errors="replace") for cell in cells]
    offsets = np.zeros(len(cells) + 1, dtype=np.int32)
    np.cumsum(np.fromiter(map(len, encoded), np.int32, len(cells)), out=offsets[1:])
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text.encode(errors="replace"))]
    return pa.Array.from_buffers(pa.string(), len(cells), buffers)


def from_numpy(numbers: Integers) -> Arrow:
    data = pa.py_buffer(np.ascontiguousarray(numbers))
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [None, data])


def to_numpy(array: Arrow) -> NDArray[Any]:
    """A read-only view of numbers or booleans, none of them null."""
    if pa.types.is_boolean(array.type):
        return to_numpy(array.cast(pa.uint8())).view(np.bool_)
    return np.from_dlpack(array)


def kept(array: Arrow, mask: Mask) -> Arrow:
    """The elements that the mask marks."""
    bits = pa.py_buffer(np.packbits(mask, bitorder="little"))
    return array.filter(pa.Array.from_buffers(pa.bool_(), len(mask), [None, bits]))
