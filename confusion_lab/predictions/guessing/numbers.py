"""Numbers as people write them: decimal commas, percent signs, marked thousands."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from confusion_lab.predictions.arrays import Arrow, Floats, Mask, kept, strings, to_numpy
from confusion_lab.predictions.table import Column, as_text

NUMBER = r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$"
MISSING = (
    r"(?i)^(|na|n/a|n\.a\.|<na>|[+-]?nan|null|\\N|none|nil|[-.?—–]|#.*|[+-]?(inf|infinity|∞))$"
)
GROUPED = {
    ",": r"^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?(e-2)?$",
    ".": r"^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?(e-2)?$",
}
EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
CELLS_INSPECTED = 500


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column's values, NaN where a cell is missing, infinite or `unreadable`.

    `thousands` is the mark taken to group digits. `doubtful` is a cell such as 1,234 if nothing
    in the column shows whether its comma is a decimal one.
    """

    values: Floats
    unreadable: Mask
    thousands: str
    doubtful: str | None
    is_plain: bool


def read_numbers(column: Column, delimiter: str, *, whole: bool = False) -> Numbers:
    """Parse a column. `whole` says that it holds counts, in which 1,234 cannot be a fraction."""
    size = sum(map(len, column.chunks))
    values, unreadable = np.empty(size), np.zeros(size, dtype=bool)
    thousands, doubtful = _thousands_mark(column, delimiter, whole)
    is_plain = True
    for span, chunk in column.spans():
        plain = _cast(chunk) if thousands == "," else None
        if plain is None:
            is_plain = False
            values[span], unreadable[span] = _parse(as_text(chunk), thousands)
        else:
            values[span] = plain
    values[np.isinf(values)] = np.nan
    return Numbers(values, unreadable, thousands, doubtful, is_plain)


def _cast(chunk: Arrow) -> Floats | None:
    try:
        return None if chunk.null_count else to_numpy(chunk.cast(pa.float64()))
    except pa.ArrowInvalid:
        return None


def _parse(text: Arrow, thousands: str) -> tuple[Floats, Mask]:
    if not pc.all(pc.string_is_ascii(text)).as_py():
        text = pc.replace_substring(pc.utf8_normalize(text, "NFKC"), "−", "-")
    text = pc.utf8_trim(text, " \t\r\n\0'\u200b\ufeff")
    if _holds(text, "["):  # a row of a one-column array, as Keras gives
        text = pc.replace_substring_regex(text, r"^\[([^, ]+) *\]$", r"\1")
    if _holds(text, " "):  # twice, since matches cannot overlap
        text = pc.replace_substring_regex(text, r"(\d) (\d{3}\b|%)", r"\1\2")
        text = pc.replace_substring_regex(text, r"(\d) (\d{3}\b|%)", r"\1\2")
    if _holds(text, "%"):  # as an exponent, so that 35.1% is the very float that 0.351 is
        text = pc.replace_substring(text, "%", "e-2")
    if _holds(text, thousands):
        is_grouped = pc.match_substring_regex(text, GROUPED[thousands])
        text = pc.if_else(is_grouped, pc.replace_substring(text, thousands, ""), text)
    text = pc.replace_substring(text, ",", ".")
    is_number = to_numpy(pc.match_substring_regex(text, NUMBER))
    values, unreadable = np.full(len(text), np.nan), ~is_number
    values[is_number] = to_numpy(kept(text, is_number).cast(pa.float64()))
    if unreadable.any():
        rest = kept(text, ~is_number)
        unreadable[~is_number] = ~to_numpy(pc.match_substring_regex(rest, MISSING))
    return values, unreadable


def _holds(text: Arrow, mark: str) -> bool:
    return bool(pc.any(pc.match_substring(text, mark)).as_py())


def _thousands_mark(column: Column, delimiter: str, whole: bool) -> tuple[str, str | None]:
    """The mark that is not the decimal one, and a cell that leaves it in doubt."""
    first = column.chunks[0] if pa.types.is_string(column.chunks[0].type) else strings([])
    cells = [cell.strip(" %") for cell in as_text(first.slice(0, CELLS_INSPECTED)).to_pylist()]
    marked = [cell for cell in cells if re.fullmatch(r"[\d+\-−eE ]*[.,][\d.,+\-eE]*", cell)]
    for cell in marked:
        if not EITHER_WAY.fullmatch(cell):
            last = max(".,", key=cell.rfind)
            return last if cell.count(last) > 1 else ".,".replace(last, ""), None
    commas = [cell for cell in marked if "," in cell]
    if whole:
        is_padded = len(marked) == len(cells) and all(cell.endswith(".000") for cell in marked)
        return "." if delimiter == ";" and not commas and not is_padded else ",", None
    if not commas:
        return ",", None
    # Where every cell has the same three decimals' form, either reading gives the same order.
    return "." if delimiter == ";" or len(commas) == len(cells) else ",", commas[0]
