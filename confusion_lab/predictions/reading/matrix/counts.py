"""A block of numbers -> the matrix that it is, if it is one -> the table of its cells."""

import re
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pyarrow as pa

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Floats, from_numpy, strings
from confusion_lab.predictions.choices import MatrixRows
from confusion_lab.predictions.notices import InputError, Notice, listed, warning
from confusion_lab.predictions.numbers import numbers_in
from confusion_lab.predictions.reading.matrix import lookalikes, sides
from confusion_lab.predictions.reading.matrix.blocks import Block
from confusion_lab.predictions.table import Column, Origin, SavedMatrix, Table

BACKGROUND = re.compile(r"(?i)background|배경")


@dataclass(frozen=True, eq=False)
class Matrix:
    """`down` and `across` are the classes of the rows and the columns of `values`."""

    block: Block
    lines: list[int]
    down: list[str]
    across: list[str]
    values: Floats
    rows: MatrixRows | None = None
    notes: tuple[Notice, ...] = ()

    @property
    def is_of_counts(self) -> bool:
        """Percentages are no counts, even where they are whole."""
        first = self.block.body[0]
        has_percent = all("%" in cell for cell in first.cells[self.block.columns(first)])
        return not (has_percent or np.any(self.values % 1))


def matrix_of(block: Block, delimiter: str) -> Matrix | None:
    """None if the words around the block do not make it a matrix."""
    if lookalikes.is_amid_cases(block):
        return None
    find = _named if any(block.row_names) else _square
    matrix = find(block, delimiter)
    if matrix is None or not np.all(np.isfinite(matrix.values) & (matrix.values >= 0)):
        return None
    captions = (sides.rows_by_caption(row.text) for row in block.above)
    return _without_sums(replace(matrix, rows=next(filter(None, captions), matrix.rows)))


def _named(block: Block, delimiter: str) -> Matrix | None:
    """A block with names beside it and above it."""
    beside = block.row_names
    for corner, top in block.headers():
        if lookalikes.heads_cases(corner, top, beside):
            continue
        matrix = _inside_margins(block, corner, top, delimiter)
        if matrix and (found := _by_name(matrix) or _by_position(matrix, corner)):
            return None if lookalikes.goes_on(block, found.down + found.across) else found
    return None


def _inside_margins(block: Block, corner: str, top: list[str], delimiter: str) -> Matrix | None:
    """The block without its totals, under the names as they are written."""
    kept_rows, kept_columns = _inside(block.row_names, top), _inside(top, block.row_names)
    down, across = list(compress(block.row_names, kept_rows)), list(compress(top, kept_columns))
    if len(down) < 2 or len(set(down)) < len(down) or not across:
        return None
    over = block.above[-2].text if len(block.above) > 1 else ""
    by_headings = sides.rows_by_headings(block.row_heading, corner, over)
    rows = sides.rows_by_names(down, across) or by_headings
    matrix = _read(block, kept_rows, kept_columns, delimiter)
    return replace(matrix, down=down, across=across, rows=rows)


def _by_name(matrix: Matrix) -> Matrix | None:
    found = sides.classes_by_name(matrix.down, matrix.across)
    return replace(matrix, down=found[0], across=found[1]) if found else None


def _by_position(matrix: Matrix, corner: str) -> Matrix | None:
    """Under `truth,rf,svm`, the corner may head a column of cases and not a side of a matrix."""
    classes = sides.classes_by_position(matrix.down, matrix.across)
    if not classes or not (matrix.rows or lookalikes.is_set_out_as_a_matrix(matrix.block, corner)):
        return None
    are_places = all(map(str.isdecimal, sides.without_shared(matrix.across)))
    if corner and not are_places and lookalikes.holds_outputs(matrix.values):
        return None
    is_sure = are_places or sides.rows_by_names(matrix.down, matrix.across)
    rows = matrix.rows if is_sure or len(matrix.block.above) > 1 else None
    pairs = listed(f"“{a}” → “{d}”" for d, a in zip(matrix.down, matrix.across, strict=True))
    notes = (warning("matrix_by_position", pairs=pairs), *matrix.notes)
    return replace(matrix, down=classes, across=classes, rows=rows, notes=notes)


def _square(block: Block, delimiter: str) -> Matrix | None:
    """A square of numbers alone, below at most a title and a line that names the classes."""
    size = block.width
    numbered = [str(place) for place in range(size)]
    top = next((top for _, top in block.headers() if all(top)), [])
    is_square = len(block.body) == size
    if not (is_square and lookalikes.stands_alone(block, has_numbered_header=top == numbered)):
        return None
    matrix = _read(block, [True] * size, [True] * size, delimiter)
    sums = [matrix.values.sum(axis) for axis in (0, 1, None)]
    are_shares = any(np.allclose(s, whole, rtol=0.02) for s in sums for whole in (1, 100))
    are_counts = block.is_array or matrix.values.max() > 1
    if not (are_counts if matrix.is_of_counts else are_shares):
        return None
    if top and top != numbered:
        classes, rows = sides.without_shared(top), sides.rows_by_names(numbered, top)
        return replace(matrix, down=classes, across=classes, rows=rows)
    notes = (warning("matrix_numbered"), *matrix.notes)
    return replace(matrix, down=numbered, across=numbered, notes=notes)


def _inside(side: list[str], opposite: list[str]) -> list[bool]:
    """Which names are classes, and not totals or measures at the edge."""
    # A class may be called `loss` or `error`, and then both sides have it.
    shared = {name for name in opposite if name and not lookalikes.TOTAL.fullmatch(name)}
    if not all(side[:-1]):  # only a last row or column of totals may lack a name
        return [False] * len(side)
    return [name in shared or not lookalikes.is_margin(name) for name in side]


def _read(block: Block, rows: list[bool], columns: list[bool], delimiter: str) -> Matrix:
    """The numbers in the marked rows and columns, as yet without classes."""
    body = list(compress(block.body, rows))
    cells = [cell for row in body for cell in compress(row.cells[block.columns(row)], columns)]
    notes = []
    if not all(rows + columns):
        notes.append(warning("matrix_totals"))
    if "" in cells:
        cells = [cell or "0" for cell in cells]
        notes.append(warning("matrix_gaps"))
    values = numbers_in(cells, delimiter, whole=True).values.reshape(len(body), -1)
    return Matrix(block, [row.line for row in body], [], [], values, notes=tuple(notes))


def _without_sums(matrix: Matrix) -> Matrix:
    """A last row and a last column that both add up are totals, whatever they are called."""
    values = matrix.values
    adds_up = all(np.array_equal(side[:-1].sum(0), side[-1]) for side in (values, values.T))
    if not adds_up or min(values.shape) < 3:
        return matrix
    down, across, notes = matrix.down[:-1], matrix.across[:-1], matrix.notes
    notes += (warning("matrix_totals"),)
    return Matrix(
        matrix.block, matrix.lines[:-1], down, across, values[:-1, :-1], matrix.rows, notes
    )


def table_of_matrix(matrix: Matrix) -> Table:
    classes = tuple(dict.fromkeys(matrix.down + matrix.across))
    limits.check_matrix(len(classes))
    if not 0 < matrix.values.sum() <= limits.CASES:
        raise InputError("matrix_size", most=limits.CASES)
    rows, notes = matrix.rows, matrix.notes
    if rows:
        notes = (warning(f"matrix_{rows}", "rows"), *notes)
    elif matrix.block.is_array:
        rows, notes = "truth", (warning("matrix_array", "rows"), *notes)
    at_row, at_column = np.indices(matrix.values.shape).reshape(2, -1)
    truth = strings(matrix.down).take(from_numpy(at_row))
    predicted = strings(matrix.across).take(from_numpy(at_column))
    if rows == "predictions":
        truth, predicted = predicted, truth
    counts = from_numpy(matrix.values.astype(np.int64).ravel())
    cells = {"truth": truth, "prediction": predicted, "count": counts}
    columns = {name: Column(at, pa.chunked_array([cells[name]])) for at, name in enumerate(cells)}
    saved = SavedMatrix(rows, classes, _background(matrix))
    origin = Origin("matrix", matrix=saved)
    return Table(columns, np.array(matrix.lines, dtype=np.int32)[at_row], origin, notes)


def _background(matrix: Matrix) -> str | None:
    """A detector never counts background that it rightly ignored. A segmenter's pixels do."""
    for name in filter(BACKGROUND.fullmatch, set(matrix.down) & set(matrix.across)):
        if not matrix.values[matrix.down.index(name), matrix.across.index(name)]:
            return name
    return None
