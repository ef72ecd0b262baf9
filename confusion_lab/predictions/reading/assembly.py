"""Records or columns of cells -> a `Table` without the rows that hold no case."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
import pyarrow as pa

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.arrays import Arrow, Integers, Mask, strings
from confusion_lab.predictions.notices import InputError, listed, warning
from confusion_lab.predictions.reading.header import NUMERIC, Header, Record, is_blank
from confusion_lab.predictions.table import Column, Origin, Table

BATCH_CELLS = 50_000
TOTAL = re.compile(r"(?i)\W*((grand )?totals?|sum|summe|mean|average|합계|총계|총합계?|평균)\W*")
ROW_COUNT = re.compile(r"\(\d+ rows? affected\)")


def table_of_records(records: Iterable[Record], header: Header, origin: Origin) -> Table:
    """For parsers that give one row at a time. A short row is filled with empty cells."""
    width, short, batches = len(header.names), [], []
    filled = (row for row in records if row.line >= header.first_line and not is_blank(row.cells))
    lines, rows, size = [], 0, 0
    while batch := list(islice(filled, BATCH_CELLS // max(width, 1))):
        for line, cells in batch:
            if len(cells) == width:
                continue
            if not is_blank(cells[width:]):
                raise InputError("long_row", line=str(line), found=len(cells), expected=width)
            if any(header.names[len(cells) :]):
                short.append(line)
            cells[width:] = [""] * (width - len(cells))
        batches.append(list(map(strings, zip(*(row.cells for row in batch), strict=True))))
        lines.append(np.array([row.line for row in batch], dtype=np.int32))
        limits.check_shape((rows := rows + len(batch)) - 1)
        limits.check_bytes(size := size + sum(chunk.nbytes for chunk in batches[-1]))
    if not lines:
        raise InputError("no_rows")
    if short:
        header.warnings.append(warning("short_rows", rows=len(short), lines=listed(short)))
    columns = list(map(pa.chunked_array, zip(*batches, strict=True)))
    return table_of_cells(columns, np.concatenate(lines), header, origin)


def table_of_cells(
    cells: Sequence[Arrow], lines: Integers, header: Header, origin: Origin
) -> Table:
    """Leave out empty rows, repeats of the header and a last row of totals."""
    columns, warnings = [Column(*placed) for placed in enumerate(cells)], list(header.warnings)
    doubtful = columns[0].holding("", header.names[0])
    keep = ~_rows_like([""] * len(columns), columns, doubtful)
    if (repeats := _rows_like(header.names, columns, doubtful & keep)).any():
        keep &= ~repeats
        where = {"rows": int(repeats.sum()), "lines": listed(lines[repeats])}
        warnings.append(warning("repeated_header", **where))
    if not keep.any():
        raise InputError("no_rows")
    last = len(keep) - 1 - int(keep[::-1].argmax())
    if keep.sum() > 1 and _is_total(columns, last):
        keep[last] = False
        warnings.append(warning("total", line=str(lines[last])))
    limits.check_shape(int(keep.sum()))
    titles = names.distinct(header.names)
    filled = [c for c in columns if header.names[c.position] or not c.holding("").all()]
    used = {titles[column.position]: column.only(keep) for column in filled}
    if len(used) < 2:
        raise InputError("one_column")
    if len(used) == 2:
        for name, column in used.items():
            if Column(0, column.cells[:1]).holding("").all() and column.holding("").all():
                raise InputError("empty_column", column=name)
    return Table(used, lines[keep], origin, tuple(warnings))


def _rows_like(cells: Sequence[str], columns: Sequence[Column], among: Mask) -> Mask:
    """The rows that hold just these cells. Each column looks only at the rows still in question."""
    rows = among.copy()
    for cell, column in zip(cells, columns, strict=True):
        if rows.any():
            rows[rows.copy()] = column.only(rows).holding(cell)
    return rows


def _is_total(columns: Sequence[Column], row: int) -> bool:
    """One word, such as Total, among numbers. A class called "average" would come again."""
    cells = [(column, column.cell(row).strip()) for column in columns]
    words = [(column, cell) for column, cell in cells if cell and not NUMERIC.fullmatch(cell)]
    if len(words) == 1 and TOTAL.fullmatch(words[0][1][:99]):
        return int(words[0][0].holding(words[0][1]).sum()) == 1
    return ROW_COUNT.fullmatch(" ".join(cell for _, cell in cells).strip()) is not None
