"""CSV, TSV and their kin.

Arrow parses a regular file. One with ragged rows or line breaks inside cells goes through Python's
parser, which is slower but knows each row's line and notices a quote that is never closed.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Arrow, Integers
from confusion_lab.predictions.names import has_role
from confusion_lab.predictions.notices import InputError, warning
from confusion_lab.predictions.reading.assembly import table_of_chunks, table_of_rows
from confusion_lab.predictions.reading.encoding import to_utf8
from confusion_lab.predictions.reading.header import (
    HEAD_ROWS,
    NUMERIC,
    Header,
    Row,
    find_header,
    is_blank,
)
from confusion_lab.predictions.table import Origin, Quotes, Table

DELIMITERS = "\t;,|"
EXPECTED_ENCODINGS = ("utf", "cp949", "cp1252")
MARKUP = re.compile(
    rb"""(?i)(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[\[{\]]|<(!doctype|html|\?xml|table))"""
)
HEAD_BYTES = 2**20
BLOCK_BYTES = 2**22
MOST_ODD_BLANKS = 1000
DIALECTS: dict[Quotes, dict[str, Any]] = {
    "doubled": {},
    "escaped": {"escapechar": "\\"},
    "bare": {"quoting": csv.QUOTE_NONE},
}

csv.field_size_limit(HEAD_BYTES)  # a cell may hold a whole document


def read_delimited(data: bytes) -> Table:
    data, encoding = to_utf8(data)
    if MARKUP.match(data[:1000]):
        raise InputError("markup")
    lines = data[:HEAD_BYTES].splitlines(keepends=True)
    if len(data) > HEAD_BYTES:
        lines.pop()  # it may be cut short
        if not lines:
            raise InputError("long_line")
    head = b"".join(lines[: 5 * HEAD_ROWS])
    delimiter = _delimiter(head)
    header = _header(head, delimiter)
    if not encoding.startswith(EXPECTED_ENCODINGS):
        guessed = warning("encoding", encoding=encoding)
        header = replace(header, warnings=(guessed, *header.warnings))
    origin = Origin("text", encoding, delimiter)
    start = sum(map(len, lines[: header.first_line - 1]))
    if delimiter != " " and f'{delimiter} "'.encode() not in head:
        body = pa.py_buffer(data).slice(start)
        if regular := _regular(body, header, delimiter, has_quotes=b'"' in data):
            return table_of_chunks(*regular, header, origin)
    return _irregular(data, header, origin)


def _irregular(data: bytes, header: Header, origin: Origin) -> Table:
    """Standard quoting first. If another kind fails too, the first fault is the one reported."""

    def read(quotes: Quotes) -> Table:
        rows = _rows(data, origin.delimiter, quotes, strict=True)
        return table_of_rows(rows, header, replace(origin, quotes=quotes))

    try:
        return read("doubled")
    except InputError as error:
        if error.cause in ("quote", "long_row"):
            with suppress(InputError):
                if origin.delimiter == "\t":
                    return read("bare")
                if b'\\"' in data:
                    return read("escaped")
        raise


def _header(head: bytes, delimiter: str) -> Header:
    try:
        return find_header(list(islice(_rows(head, delimiter), HEAD_ROWS)))
    except InputError:
        list(_rows(head, delimiter, strict=True))  # an open quote would be the truer cause
        raise


def _rows(
    data: bytes, delimiter: str, quotes: Quotes = "doubled", *, strict: bool = False
) -> Iterator[Row]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig", newline="")
    lines = map(str.strip, text) if delimiter == " " else text
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=True, strict=strict, **DIALECTS[quotes]
    )
    line = 1
    try:
        for cells in reader:
            if cells:
                yield Row(line, cells)
            line = reader.line_num + 1
            _check_lines(line)
    except csv.Error:
        if strict:
            raise InputError("quote", line=str(line)) from None


def _check_lines(lines: int) -> None:
    """Stop early on a huge file, with room for an empty line after every row."""
    limits.check_rows(lines // 2 - HEAD_ROWS)


def _delimiter(head: bytes) -> str:
    """Of those that cut the rows into equal widths, the one that shows the most column names."""
    agreement, roles = {}, {}
    for delimiter in DELIMITERS + " ":
        rows = [row for _, row in islice(_rows(head, delimiter), HEAD_ROWS) if not is_blank(row)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        agreement[delimiter] = max(widths.values(), default=0) / max(len(rows), 1)
        roles[delimiter] = max((sum(map(has_role, row[:50])) for row in rows[:20]), default=0)
    best = max(agreement[delimiter] for delimiter in DELIMITERS)
    are_numbers = all(map(NUMERIC.fullmatch, head.decode().split()))
    if best < 0.2 and agreement[" "] > 0.8 and (roles[" "] > 1 or are_numbers):
        return " "
    if not best:
        return ","
    return max(DELIMITERS, key=lambda d: (agreement[d] >= 0.6 * best, min(roles[d], 2)))


def _regular(
    body: Arrow, header: Header, delimiter: str, *, has_quotes: bool
) -> tuple[list[list[Arrow]], Integers] | None:
    """Each column's chunks and each row's line, or None if a row is not one full line."""
    names = [str(place) for place in range(len(header.names))]
    blanks: list[int] = []

    def skip_blank(row: Any) -> str:
        blanks.append(row.number - 1)
        is_spare = len(blanks) < MOST_ODD_BLANKS and is_blank(row.text.split(delimiter))
        return "skip" if is_spare else "error"

    batches, rows, filled = [], 0, 0
    try:
        for batch in arrow_csv.open_csv(
            pa.BufferReader(body),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
            arrow_csv.ParseOptions(
                delimiter=delimiter,
                newlines_in_values=has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=skip_blank,
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        ):
            if has_quotes and any(map(_has_line_break, batch.columns)):
                return None
            batches.append(batch)
            rows += batch.num_rows
            filled += pc.sum(pc.binary_length(batch[0]).cast("bool")).as_py() or 0
            limits.check_rows(filled - HEAD_ROWS)
            _check_lines(rows)
            limits.check_unpacked(4 * rows * len(names))
    except pa.ArrowInvalid:
        return None
    if not rows:
        return None
    lines = np.delete(np.arange(rows + len(blanks), dtype=np.int32), blanks) + header.first_line
    return [[batch[name] for batch in batches if batch.num_rows] for name in names], lines


def _has_line_break(text: Arrow) -> bool:
    cells = np.frombuffer(text.buffers()[2] or b"", dtype=np.uint8)
    return bool(np.any((cells == ord("\n")) | (cells == ord("\r"))))
