"""A block of numbers -> the matrix that it is, if it is one -> the table of its cells."""

import re
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np
import pyarrow as pa

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.arrays import Floats, from_numpy, strings
from confusion_lab.predictions.choices import MatrixRows
from confusion_lab.predictions.notices import InputError, Notice, listed, warning
from confusion_lab.predictions.numbers import numbers_in
from confusion_lab.predictions.reading.matrix import sides
from confusion_lab.predictions.reading.matrix.blocks import Block, is_number
from confusion_lab.predictions.reading.matrix.cutting import ARRAY_TITLE
from confusion_lab.predictions.reading.measures import is_measure
from confusion_lab.predictions.table import Column, Origin, SavedMatrix, Table

TOTAL = re.compile(
    r"(?i)((grand|row|col|column)[ _.]?)?(totals?|sum|summe|_*all_*|합계|총계|총합계?|계|전체)"
    r"([ _.](actual|true|predicted|pred))?:?"
)
CAPTION = re.compile(r"(?i)confusion|matrix|혼동|행렬")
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
    find = _named if any(block.row_names) else _square
    matrix = find(block, delimiter)
    if matrix is None or not np.all(np.isfinite(matrix.values) & (matrix.values >= 0)):
        return None
    captions = (sides.rows_by_caption(row.text) for row in block.above)
    return _without_sums(replace(matrix, rows=next(filter(None, captions), matrix.rows)))


def _named(block: Block, delimiter: str) -> Matrix | None:
    """A block with names beside it and above it."""
    headers = [
        (corner, top)
        for corner, top in block.headers()
        if not (heads_cases(corner, top, block.row_names) or (corner and _holds_labels(block)))
    ]
    for match in (sides.classes_by_name, sides.classes_by_position):
        for corner, top in headers:
            kept_rows, kept_columns = _inside(block.row_names, top), _inside(top, block.row_names)
            down = list(compress(block.row_names, kept_rows))
            across = list(compress(top, kept_columns))
            if (
                len(set(down)) < max(len(down), 2)
                or not across
                or not (found := match(down, across))
            ):
                continue
            rows = sides.rows_by_names(down, across) or _rows_by_headings(block, corner)
            notes = []
            if match is sides.classes_by_position:
                if not (rows or _is_set_out_as_a_matrix(block, corner)):
                    continue
                pairs = listed(f"“{a}” → “{d}”" for d, a in zip(down, across, strict=True))
                notes.append(warning("matrix_by_position", pairs=pairs))
            if _goes_on(block, found[0] + found[1]):
                return None
            matrix = _read(block, kept_rows, kept_columns, delimiter)
            return replace(
                matrix, down=found[0], across=found[1], rows=rows, notes=(*notes, *matrix.notes)
            )
    return None


def _square(block: Block, delimiter: str) -> Matrix | None:
    """A square of numbers alone, below at most a title and a line that names the classes."""
    size, earlier, later = block.width, block.rows[: block.start], block.rows[block.stop :]
    if len(block.body) != size or any(len(row.numbers) > 1 for row in earlier[-2:-1] + later[:1]):
        return None
    if not block.body[0].cells[0]:  # an empty corner, before classes that are numbers
        return None
    top = next((top for corner, top in block.headers() if all(top)), [])
    numbered = [str(place) for place in range(size)]
    is_index = [row.cells[0] for row in block.body] == numbered
    if is_index and any(row.numbers for row in earlier[-2:-1]):  # pandas, with a class unpredicted
        return None
    is_numbers = bool(earlier) and len(earlier[-1].numbers) >= size
    if (is_numbers and top != numbered) or heads_cases("", top, []):
        return None
    if any(len(row.cells) == size and row.numbers for row in later if row.phrases is None):
        return None
    matrix = _read(block, [True] * size, [True] * size, delimiter)
    sums = [matrix.values.sum(axis) for axis in (0, 1, None)]
    are_shares = any(np.allclose(s, whole, rtol=0.02) for s in sums for whole in (1, 100))
    is_array = any(ARRAY_TITLE in row.text for row in earlier)
    if not ((is_array or matrix.values.max() > 1) if matrix.is_of_counts else are_shares):
        return None
    if top and top != numbered:
        classes, rows = sides.without_shared(top), sides.rows_by_names(numbered, top)
        return replace(matrix, down=classes, across=classes, rows=rows)
    notes = (warning("matrix_numbered"), *matrix.notes)
    return replace(matrix, down=numbered, across=numbered, notes=notes)


def heads_cases(corner: str, top: list[str], beside: list[str]) -> bool:
    """Whether a header names the columns of a few cases, or is itself a case."""
    if is_number(corner.rpartition(" ")[2]) and "=" not in corner:
        return True
    top = [name for name in top if not _is_margin(name)]
    of_rows = {word for name in beside for word in names.words(name)} | {"true"}
    classes = [name for name in sides.without_shared(top) if not set(names.words(name)) <= of_rows]
    are_scores = bool(top) and all(names.says(name, names.SCORE) for name in top[-2:])
    if are_scores and set(top).isdisjoint(beside) and sides.without_shared(beside) == beside:
        return True
    return any(map(names.has_role, classes))


def _holds_labels(block: Block) -> bool:
    """Whether the numbers are all among the rows' names, as several models' predictions are."""
    labels = set(block.row_names)
    return all(cell in labels for row in block.body for cell in row.cells[block.columns(row)])


def _is_margin(name: str) -> bool:
    return not name or TOTAL.fullmatch(name) is not None or is_measure(name)


def _inside(side: list[str], opposite: list[str]) -> list[bool]:
    """Which names are classes, and not totals or measures at the edge."""
    # A class may be called `loss` or `error`, and then both sides have it.
    shared = {name for name in opposite if name and not TOTAL.fullmatch(name)}
    return [name in shared or not _is_margin(name) for name in side]


def _rows_by_headings(block: Block, corner: str) -> MatrixRows | None:
    over = block.above[-2].text if len(block.above) > 1 else ""
    return sides.rows_by_headings(block.row_heading, corner, over)


def _is_set_out_as_a_matrix(block: Block, corner: str) -> bool:
    """Sides that share no name need some other sign, or any small table would be a matrix."""
    if any(CAPTION.search(row.text) for row in block.above):
        return True
    return not corner and len(block.above) == 1 and block.stop == len(block.rows)


def _goes_on(block: Block, classes: list[str]) -> bool:
    """Whether the next row is one more of the same table, with a word among its numbers."""
    for row in block.rows[block.stop : block.stop + 1]:
        is_as_wide = len(row.cells) == len(block.body[-1].cells)
        is_class = not set(classes).isdisjoint(row.cells[:2]) or row.phrases is None
        return is_as_wide and is_class and bool(row.numbers) and not _is_margin(row.cells[0])
    return False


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
    elif any(ARRAY_TITLE in row.text for row in matrix.block.above):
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
    origin = Origin("matrix", rows=rows or "truth", matrix=saved)
    return Table(columns, np.array(matrix.lines, dtype=np.int32)[at_row], origin, notes)


def _background(matrix: Matrix) -> str | None:
    """A detector never counts background that it rightly ignored. A segmenter's pixels do."""
    for name in filter(BACKGROUND.fullmatch, set(matrix.down) & set(matrix.across)):
        if not matrix.values[matrix.down.index(name), matrix.across.index(name)]:
            return name
    return None
