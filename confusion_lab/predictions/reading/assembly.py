"""Rows or chunks of cells -> a `Table` without the rows that hold no case."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import pyarrow.compute as pc

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Arrow, Integers, Mask, strings
from confusion_lab.predictions.notices import InputError, Notice, listed, warning
from confusion_lab.predictions.reading.header import NUMERIC, Header, Row, is_blank
from confusion_lab.predictions.table import Column, Origin, Table

BATCH_CELLS = 50_000
TOTAL = re.compile(r"(?i)\W*((grand )?totals?|sum|summe|mean|average|합계|총계|총합|평균)\W*")
ROW_COUNT = re.compile(r"\(\d+ rows? affected\)")


def table_of_rows(rows: Iterable[Row], header: Header, origin: Origin) -> Table:
    """For parsers that give one row at a time. A short row is filled with empty cells."""
    width, short = len(header.names), []
    chunks: list[list[Arrow]] = [[] for _ in header.names]
    lines: list[Integers] = []
    filled = (row for row in rows if row.line >= header.first_line and not is_blank(row.cells))
    count = size = 0
    while batch := list(islice(filled, BATCH_CELLS // width)):
        for line, cells in batch:
            if len(cells) < width:
                if any(header.names[len(cells) :]):
                    short.append(line)
                cells.extend([""] * (width - len(cells)))
            elif not is_blank(cells[width:]):
                raise InputError("long_row", line=str(line), found=len(cells), expected=width)
        for column, cut in zip(
            chunks, zip(*(row.cells for row in batch), strict=False), strict=False
        ):
            column.append(strings(cut))
            size += column[-1].nbytes
        lines.append(np.array([row.line for row in batch], dtype=np.int32))
        limits.check_rows((count := count + len(batch)) - 1)
        limits.check_unpacked(size)
    if not lines:
        raise InputError("no_rows")
    if short:
        padded = warning("short_rows", rows=len(short), lines=listed(short))
        header = replace(header, warnings=(*header.warnings, padded))
    return table_of_chunks(chunks, np.concatenate(lines), header, origin)


def table_of_chunks(
    chunks: Sequence[Sequence[Arrow]], lines: Integers, header: Header, origin: Origin
) -> Table:
    """Leave out empty rows, repeats of the header and a last row of totals."""
    names = distinct_names(header.names)
    columns = [Column(name, at, tuple(chunks[at])) for at, name in enumerate(names)]
    warnings: list[Notice] = list(header.warnings)
    keep = ~_in_all([(column, _is_empty) for column in columns], len(lines))
    named = [(c, partial(_is, name)) for c, name in zip(columns, header.names, strict=True) if name]
    if named and (repeats := _in_all(named, len(lines))).any():
        keep &= ~repeats
        warnings.append(
            warning("repeated_header", rows=int(repeats.sum()), lines=listed(lines[repeats]))
        )
    if not keep.any():
        raise InputError("no_rows")
    last = len(keep) - 1 - int(keep[::-1].argmax())
    has_total = keep.sum() > 1 and _is_total(columns, last)
    if has_total:
        keep[last] = False
        warnings.append(warning("total", line=str(lines[last])))
    limits.check_rows(int(keep.sum()))
    used = {
        column.name: column.only(keep)
        for column, name in zip(columns, header.names, strict=True)
        if name or column.cell(last).strip() or not column.where(_is_empty).all()
    }
    if len(used) < 2:
        raise InputError("one_column")
    origin = replace(origin, first_line=header.first_line, has_total=bool(has_total))
    return Table(used, lines[keep], origin, tuple(warnings))


def distinct_names(names: Iterable[str]) -> list[str]:
    """A column without a name is called by its place, `#1`; a second `score` is `score (2)`."""
    seen: Counter[str] = Counter()
    distinct = []
    for place, written in enumerate(names, 1):
        name = " ".join(unicodedata.normalize("NFC", written).replace("\ufeff", "").split())
        name = candidate = name or f"#{place}"
        while candidate in seen:
            seen[name] += 1
            candidate = f"{name} ({seen[name]})"
        seen[candidate] += 1
        distinct.append(candidate)
    return distinct


def _in_all(tests: Sequence[tuple[Column, Callable[[Arrow], Arrow]]], size: int) -> Mask:
    """The rows that pass every column's test. Each looks only at the rows still in question."""
    rows = np.ones(size, dtype=bool)
    for column, test in tests:
        rows[rows.copy()] = column.only(rows).where(test)
        if not rows.any():
            break
    return rows


def _is_empty(text: Arrow) -> Arrow:
    return pc.invert(pc.binary_length(pc.utf8_trim_whitespace(text)).cast("bool"))


def _is(cell: str, text: Arrow) -> Arrow:
    return pc.equal(pc.utf8_trim_whitespace(text), strings([cell])[0])


def _is_total(columns: Sequence[Column], row: int) -> bool:
    """One word, such as Total, among numbers. A class called "average" would come again."""
    cells = [(column, column.cell(row).strip()) for column in columns]
    if ROW_COUNT.fullmatch(" ".join(cell for _, cell in cells if cell)):
        return True
    words = [(column, cell) for column, cell in cells if cell and not NUMERIC.fullmatch(cell)]
    if len(words) != 1:
        return False
    column, word = words[0]
    return bool(TOTAL.fullmatch(word[:99])) and int(column.where(partial(_is, word)).sum()) == 1
