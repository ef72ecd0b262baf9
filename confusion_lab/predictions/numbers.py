"""Numbers as people write them: decimal commas, percent signs, marked thousands."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from confusion_lab.predictions.arrays import Arrow, Floats, Mask, kept, strings, to_numpy
from confusion_lab.predictions.table import Column

NUMBER = r"(?i)^[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)$"
MISSING = r"(?i)^(|na|n/a|n\.a\.|<na>|[+-]?nan|null|\\N|none|nil|--|[-.?—–]|#.*)$"
GROUPED = {
    ",": r"^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?(e-2)?$",
    ".": r"^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?(e-2)?$",
}
SPACED = (" ", r"(\d) (\d{3}\b|%)", r"\1\2")
# A sign to look for, and what to rewrite if it occurs.
REWRITES = (
    ("[", r"^\[([^, ]+) *\]$", r"\1"),  # a row of a one-column array, as Keras gives
    SPACED,
    SPACED,  # again, since matches cannot overlap
    ("∞", "∞", "inf"),
    ("%", "%", "e-2"),  # an exponent, so that 35.1% is the very float that 0.351 is
)
EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
CELLS_INSPECTED = 500


class Numbers(NamedTuple):
    """A column's values, NaN where a cell is missing or `unreadable`.

    `thousands` is the mark taken to group digits, or None if every cell is a plain number.
    `doubtful` is a cell such as 1,234 if nothing shows whether its comma is a decimal one.
    """

    values: Floats
    unreadable: Mask
    thousands: str | None
    doubtful: str | None


def read_numbers(column: Column, delimiter: str = ",", *, whole: bool = False) -> Numbers:
    """Parse a column. `whole` says that it holds counts, in which 1,234 cannot be a fraction."""
    first = _cells_to_inspect(column, whole)
    thousands, doubtful = _thousands_mark(first, delimiter, whole)
    values, unreadable = np.empty(len(column.cells)), np.zeros(len(column.cells), dtype=bool)
    rows, is_plain = slice(0, 0), True
    for chunk in column.cells.chunks:
        rows = slice(rows.stop, rows.stop + len(chunk))
        if thousands == "," and not chunk.null_count:
            with suppress(pa.ArrowInvalid):
                values[rows] = to_numpy(chunk.cast(pa.float64()))
                continue
        values[rows], unreadable[rows] = _parse(Column(0, chunk).text, thousands)
        is_plain = False
    return Numbers(values, unreadable, None if is_plain else thousands, doubtful)


def numbers_in(cells: list[str], delimiter: str = ",", *, whole: bool = False) -> Numbers:
    return read_numbers(Column(0, pa.chunked_array([strings(cells)])), delimiter, whole=whole)


def _cells_to_inspect(column: Column, whole: bool) -> list[str]:
    """The first cells. Among counts, the only one above 999 may come anywhere."""
    if whole and pa.types.is_string(column.cells.type):
        marked = column.text.filter(pc.match_substring_regex(column.text, "[.,]"))
        first = column.text[:CELLS_INSPECTED].to_pylist()
        return [*first, *marked[:CELLS_INSPECTED].to_pylist()]
    return list(Column(0, column.cells[:CELLS_INSPECTED]).text.to_pylist())


def _parse(text: Arrow, thousands: str) -> tuple[Floats, Mask]:
    if not pc.all(pc.string_is_ascii(text)).as_py():
        text = pc.replace_substring(pc.utf8_normalize(text, "NFKC"), "−", "-")
    text = pc.utf8_trim(text, " \t\r\n\0'\u200b\ufeff")
    for sign, pattern, replacement in REWRITES:
        if _holds(text, sign):
            text = pc.replace_substring_regex(text, pattern, replacement)
    if _holds(text, thousands):
        is_grouped = pc.match_substring_regex(text, GROUPED[thousands])
        text = pc.if_else(is_grouped, pc.replace_substring(text, thousands, ""), text)
    text = pc.replace_substring(text, ",", ".")
    is_number = to_numpy(pc.match_substring_regex(text, NUMBER))
    values, unreadable = np.full(len(text), np.nan), ~is_number
    values[is_number] = to_numpy(kept(text, is_number).cast(pa.float64()))
    unreadable[~is_number] = ~to_numpy(pc.match_substring_regex(kept(text, ~is_number), MISSING))
    return values, unreadable


def _holds(text: Arrow, mark: str) -> bool:
    return bool(pc.any(pc.match_substring(text, mark)).as_py())


def _thousands_mark(cells: list[str], delimiter: str, whole: bool) -> tuple[str, str | None]:
    """The mark that is not the decimal one, and a cell that leaves it in doubt."""
    cells = [cell.strip(" %") for cell in cells]
    marked = [cell for cell in cells if re.fullmatch(r"[\d+\-−eE ]*[.,][\d.,+\-eE]*", cell)]
    for cell in marked:
        if not EITHER_WAY.fullmatch(cell):
            last = max(".,", key=cell.rfind)
            return last if cell.count(last) > 1 else ".,".replace(last, ""), None
    commas = [cell for cell in marked if "," in cell]
    if whole:
        is_padded = len(marked) == len(cells) and all(cell.endswith(".000") for cell in marked)
        return "." if delimiter != "," and not commas and not is_padded else ",", None
    if not commas:
        return ",", None
    # Where every cell has the same three decimals' form, either reading gives the same order.
    return "." if delimiter == ";" or len(commas) == len(cells) else ",", commas[0]
