"""CSV, TSV and their kin.

Arrow parses a regular file. One with ragged rows or line breaks inside cells goes through Python's
parser, which is slower but knows each row's line and notices a quote that is never closed.
"""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Arrow
from confusion_lab.predictions.names import has_role
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.reading.assembly import table_of_cells, table_of_records
from confusion_lab.predictions.reading.header import HEAD_ROWS, NUMERIC, Header, Record, find_header
from confusion_lab.predictions.table import Origin, Table

DELIMITERS = "\t;,|"
HEAD_BYTES = 2**20
BLOCK_BYTES = 2**22
# A quotation mark inside a cell: "" as the standard has it, \" as Spark does, or bare in a TSV.
Quotes = Literal["doubled", "escaped", "bare"]
DIALECTS: dict[Quotes, dict[str, Any]] = {
    "doubled": {},
    "escaped": {"escapechar": "\\"},
    "bare": {"quoting": csv.QUOTE_NONE},
}

csv.field_size_limit(HEAD_BYTES)  # a cell may hold a whole document


def find_delimiter(data: bytes) -> str:
    """Of those that cut the rows into equal widths, the one that shows the most column names."""
    head, agreement, roles = b"".join(_first_lines(data)), {}, {}
    for delimiter in DELIMITERS + " ":
        rows = [row for _, row in islice(records(head, delimiter), HEAD_ROWS) if any(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        agreement[delimiter] = max(widths.values(), default=0) / max(len(rows), 1)
        roles[delimiter] = max((sum(map(has_role, row[:50])) for row in rows[:20]), default=0)
    best = max(agreement[delimiter] for delimiter in DELIMITERS)
    are_numbers = all(map(NUMERIC.fullmatch, head.decode().split()))
    if best < 0.2 and agreement[" "] > 0.8 and (roles[" "] > 1 or are_numbers):
        return " "
    return max(DELIMITERS, key=lambda d: (agreement[d] >= 0.6 * best, min(roles[d], 2)))


def read_delimited(data: bytes, delimiter: str) -> Table:
    lines, origin = _first_lines(data), Origin("text", delimiter=delimiter)
    head = b"".join(lines)
    try:
        header = find_header(records(head, delimiter))
    except InputError:
        list(records(head, delimiter, strict=True))  # an open quote would be the truer cause
        raise
    if delimiter != " " and f'{delimiter} "'.encode() not in head:
        start = sum(map(len, lines[: header.first_line - 1]))
        with suppress(pa.ArrowInvalid):
            table = _regular(data, start, header, origin)
            is_plain = _is_plain(table, lines[0], data)
            return replace(table, origin=replace(table.origin, is_plain=is_plain))
        # If every line is a full row as it stands, its quotation marks are only text. Outside a
        # TSV, one that is never closed is more likely damage.
        if b'"' in data and (delimiter == "\t" or data.count(b'"') % 2 == 0):
            with suppress(pa.ArrowInvalid):
                return _regular(data, start, header, origin, "bare")
    return _irregular(data, header, origin)


def records(
    data: bytes, delimiter: str, quotes: Quotes = "doubled", *, strict: bool = False
) -> Iterator[Record]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig")
    lines = map(str.strip, text) if delimiter == " " else text
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=True, strict=strict, **DIALECTS[quotes]
    )
    line = 1
    try:
        for cells in reader:
            yield Record(line, cells)
            _check_lines(line := reader.line_num + 1)
    except csv.Error:
        if strict:
            raise InputError("quote", line=str(line)) from None


def _is_plain(table: Table, first_line: bytes, data: bytes) -> bool:
    """Whether the first line holds the names as they stand, and each later one is a row."""
    written = next(csv.reader([first_line.decode()], delimiter=table.origin.delimiter), [])
    # A first column without a name is an index, which no report uses.
    named = table.names if any(written[:1]) else table.names[1:]
    has_same_names = tuple(filter(None, written)) == named
    has_no_gaps = table.lines[0] == 2 and table.lines[-1] == table.rows + 1
    has_empty_tail = not data[-200:].rstrip().rpartition(b"\n")[2].strip(b' ,;|"\0\x1a')
    return bool(has_same_names and has_no_gaps and not has_empty_tail and not table.warnings)


def _first_lines(data: bytes) -> list[bytes]:
    lines = data[:HEAD_BYTES].splitlines(keepends=True)
    whole = lines[:-1] if len(data) > HEAD_BYTES else lines  # the last may be cut short
    if lines and not whole:
        raise InputError("long_line")
    return whole[: 5 * HEAD_ROWS]


def _check_lines(lines: int) -> None:
    """Stop early on a huge file, with room for an empty line after every row."""
    limits.check_shape(lines // 2 - HEAD_ROWS)


def _irregular(data: bytes, header: Header, origin: Origin) -> Table:
    """Standard quoting first. If another kind fails too, the first fault is the one reported."""

    def read(quotes: Quotes) -> Table:
        rows = records(data, origin.delimiter, quotes, strict=True)
        return table_of_records(rows, header, origin)

    try:
        return read("doubled")
    except InputError as error:
        if error.cause in ("quote", "long_row"):
            with suppress(InputError):
                return read("bare" if origin.delimiter == "\t" else "escaped")
        raise


def _regular(
    data: bytes, start: int, header: Header, origin: Origin, quotes: Quotes = "doubled"
) -> Table:
    """Raises `ArrowInvalid` unless every row is one full line."""
    names = [str(place) for place in range(len(header.names))]
    has_quotes = quotes != "bare" and b'"' in data
    batches, rows = [], 0
    for batch in arrow_csv.open_csv(
        pa.BufferReader(pa.py_buffer(data).slice(start)),
        arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
        arrow_csv.ParseOptions(
            delimiter=origin.delimiter,
            quote_char='"' if has_quotes else False,
            newlines_in_values=has_quotes,
            ignore_empty_lines=False,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    ):
        if has_quotes and any(map(_has_line_break, batch.columns)):
            raise pa.ArrowInvalid
        batches.append(batch)
        _check_lines(rows := rows + batch.num_rows)
        limits.check_bytes(4 * rows * len(names))
    lines = np.arange(rows, dtype=np.int32) + header.first_line
    return table_of_cells(pa.Table.from_batches(batches).columns, lines, header, origin)


def _has_line_break(text: Arrow) -> bool:
    cells = np.frombuffer(text.buffers()[2] or b"", dtype=np.uint8)
    return bool(np.any((cells == ord("\n")) | (cells == ord("\r"))))
