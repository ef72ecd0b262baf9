"""Text in any encoding: JSON, a finished matrix, or rows of delimited cells."""

import codecs
import logging
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

from bs4 import UnicodeDammit

from confusion_lab.predictions import names
from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.notices import InputError, warning
from confusion_lab.predictions.reading.delimited import find_delimiter, read_delimited, records
from confusion_lab.predictions.reading.header import HEAD_ROWS, NUMERIC, filled_records
from confusion_lab.predictions.reading.json_text import read_json
from confusion_lab.predictions.reading.matrix import matrix_in_text
from confusion_lab.predictions.reading.measures import SUMMARY, refuse_measures_in_text
from confusion_lab.predictions.table import Table

ENCODINGS = ["utf-8", "euc-kr", "cp1252"]
HEAD_BYTES = 4000
CONTROL = re.compile("[\0-\x08\x0e-\x19]")
JSON_RECORD = re.compile(r'(\s|```\w*|(#|//).*\n)*\{\s*"')
JSON_LINES = re.compile(r'\s*\{\s*".*[\r\n]+\{')
OTHER_TEXTS = {
    "markup": re.compile(r"(?i)\s*<(!doctype|html|\?xml|table|svg)"),
    "json": re.compile(r"\s*(\{\s*['}]|\[\s*[{\]])"),
    "array": re.compile(r"\s*((array|tensor)\(|\[\s*\[|\[[-\d .,]*\] *(\r|\n|$))"),
    "pointer": re.compile(r"version https://git-lfs"),
}
SENTENCE = re.compile(r"\S+ \S+ \S|\w[.!?](\s|$)")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # the refusal says what it would log


def read_text(data: bytes, wanted: Choices) -> Table:
    data, encoding = _in_utf_8(data, wanted.encoding)
    table = _read(data, wanted)
    if not (wanted.encoding or encoding.startswith("utf")):
        guessed = warning("encoding", "encoding", encoding=encoding)
        table = replace(table, warnings=(guessed, *table.warnings))
    is_plain = table.origin.is_plain and codecs.lookup(encoding).name == "utf-8"
    return replace(table, origin=replace(table.origin, encoding=encoding, is_plain=is_plain))


def _in_utf_8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text without a byte-order mark, and the encoding that it came in."""
    if not encoding:
        found = UnicodeDammit(data, user_encodings=ENCODINGS)
        if found.contains_replacement_characters and found.markup:
            raise InputError("not_text", "encoding")
        encoding = found.original_encoding or "utf-8"
        if encoding == "utf-8":  # a large file is spared a copy
            return found.markup, encoding
        return (found.unicode_markup or "").encode(), encoding
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
        return text.encode(errors="replace"), encoding
    except LookupError:
        raise InputError("no_such_encoding", "encoding", name=encoding) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError("encoding", "encoding", line=str(line), encoding=encoding) from None


def _read(data: bytes, wanted: Choices) -> Table:
    head = data[:HEAD_BYTES].decode(errors="ignore")
    if len(data) <= HEAD_BYTES and not head.strip(",; \t\r\n"):
        raise InputError("empty")
    if len(CONTROL.findall(head.rstrip("\0"))) > len(head) / 50:
        raise InputError("not_text", "encoding")
    if JSON_LINES.match(head):
        return read_json(data)
    delimiter = find_delimiter(data)
    if wanted.truth in (None, "truth") and (matrix := matrix_in_text(data, delimiter)):
        return matrix
    if JSON_RECORD.match(head):
        return read_json(data)
    for kind, start in OTHER_TEXTS.items():
        if start.match(head):
            raise InputError(kind)
    if SUMMARY.search(head[:500]) or _is_prose(head, delimiter):
        refuse_measures_in_text(head)
        raise InputError("prose")
    try:
        return read_delimited(data, delimiter)
    except InputError as error:
        if error.cause in ("one_column", "no_rows"):
            refuse_measures_in_text(head)
        raise


def _is_prose(head: str, delimiter: str) -> bool:
    """Lines of words with no header, in which hardly a cell is a number or a label that recurs."""
    rows = [
        cells for _, cells in filled_records(islice(records(head.encode(), delimiter), HEAD_ROWS))
    ]
    if any(map(_names_columns, rows[:20])):
        return False
    times = Counter(cell for cells in rows for cell in cells if cell)
    with_data = [
        cells for cells in rows if any(times[c] > 1 or NUMERIC.fullmatch(c) for c in cells)
    ]
    sentences = [cells for cells in rows if SENTENCE.search(" ".join(cells))]
    return 3 * len(with_data) < len(rows) and 3 * len(sentences) >= len(rows)


def _names_columns(cells: list[str]) -> bool:
    """Two short names with a role, or one among cells of a single word each."""
    cells = [cell for cell in cells if cell.count("(") == cell.count(")")]  # unlike split code
    roles = sum(names.has_role(cell) for cell in cells if not SENTENCE.search(cell))
    are_words = len(cells) > 1 and all(len(cell.split()) == 1 for cell in cells)
    return roles > 1 or (roles == 1 and are_words)
