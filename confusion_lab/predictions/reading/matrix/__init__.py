"""A finished confusion matrix, saved or printed, -> a table with one row for each of its cells.

One rule finds it. Take a rectangular block of whole numbers. The words to its left or right name
its rows, and those above it name its columns. Drop what all the names on one side share. Match the
sides by name, and failing that by position.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.reading.delimited import records
from confusion_lab.predictions.reading.header import Record
from confusion_lab.predictions.reading.matrix.blocks import Row, blocks
from confusion_lab.predictions.reading.matrix.counts import Matrix, matrix_of, table_of_matrix
from confusion_lab.predictions.reading.matrix.cutting import (
    arrays,
    named_cells,
    rows_of_cells,
    rows_of_words,
    size_of_square,
)
from confusion_lab.predictions.reading.matrix.lookalikes import heads_cases
from confusion_lab.predictions.reading.matrix.sides import classes_by_name
from confusion_lab.predictions.table import Table

MOST_LINES = 2 * limits.CLASSES + 100
# A larger file is searched only if it has the outline of a matrix.
SMALL_BYTES = 2**20
LARGEST_BYTES = 2**25
MOST_MARGINS = 5


def matrix_in_text(data: bytes, delimiter: str) -> Table | None:
    """None if the text holds no matrix. It is cut as arrays, as cells, and then as words."""
    if len(data) > LARGEST_BYTES:
        return None
    if found := _only_one(arrays(data), " "):
        return found
    size = size_of_square(data)
    limits.check_matrix(size - MOST_MARGINS)
    if not size and (len(data) > SMALL_BYTES or data.count(b"\n") > MOST_LINES):
        return None
    cells = rows_of_cells(records(data, delimiter))
    if delimiter != " " and (found := _only_one([cells], delimiter)):
        return found
    widths = {len(row.cells) for row in cells}
    is_regular = delimiter != " " and len(widths) == 1 and widths != {1}
    words = [] if is_regular else rows_of_words(data.decode())
    found = _only_one([words], " ") or _only_one([named_cells(cells)], delimiter)
    if not found:
        _refuse_if_broken(cells)
        _refuse_if_broken(words)
    return found


def matrix_in_sheet(head: Sequence[Record]) -> Table | None:
    """`head` is a sheet's first rows, and more than `MOST_LINES` of them unless that is all."""
    if len(head) > MOST_LINES:
        return None
    cells = rows_of_cells(head)
    found = _only_one([cells], ",") or _only_one([named_cells(cells)], ",")
    if not found:
        _refuse_if_broken(cells)
    return found


def _only_one(grids: Iterable[list[Row]], delimiter: str) -> Table | None:
    """The one matrix of counts. The first of several might be that of the training rows."""
    found = [matrix for rows in grids for matrix in _matrices(rows, delimiter)]
    counted = [matrix for matrix in found if matrix.is_of_counts]
    if len(counted) > 1 or any(matrix.block.goes_on_below for matrix in counted):
        raise InputError("several_matrices")
    if found and not counted:
        raise InputError("matrix_of_shares")
    return table_of_matrix(counted[0]) if counted else None


def _matrices(rows: list[Row], delimiter: str) -> Iterator[Matrix]:
    end = 0
    for block in blocks(rows):
        if block.start >= end and (matrix := matrix_of(block, delimiter)):
            end = block.stop
            yield matrix


def _refuse_if_broken(rows: list[Row]) -> None:
    """A first column and a header that name the same classes, once each, are not cases.

    Below a column that is called the truth, numbers under 0 are the logits of a few cases.
    """
    has_title = len(rows) > 1 and sum(map(bool, rows[0].cells)) < len(rows[1].cells) - 1
    for at, header in enumerate(rows[: 2 if has_title else 1]):
        down, across = [row.cells[0] for row in rows[at + 1 :]], header.cells[1:]
        if "..." in across:
            raise InputError("matrix_cut_short")
        if across[-1:] == ["\\"]:
            raise InputError("several_matrices")
        if len(set(down)) < len(down) or min(len(down), len(across)) < 2:
            continue
        has_negatives = any(re.search(r" -[\d.]", row.text) for row in rows[at + 1 :])
        are_logits = has_negatives and names.has_role(header.cells[0])
        are_cases = are_logits or heads_cases(header.cells[0], across, down)
        if not are_cases and classes_by_name(down, across):
            faulty = (row for row in rows[at + 1 :] if not _holds_counts(row, len(across)))
            raise InputError("broken_matrix", line=str(next(faulty, header).line))


def _holds_counts(row: Row, least: int) -> bool:
    return sum(cell[:1].isdecimal() for cell in row.cells[1:]) >= least
