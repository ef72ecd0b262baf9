"""Text in any encoding: JSON Lines, a finished matrix, or rows of delimited cells."""

import re
from dataclasses import replace
from itertools import chain

from charset_normalizer import from_bytes

from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.notices import InputError, warning
from confusion_lab.predictions.reading.delimited import find_delimiter, read_delimited, records
from confusion_lab.predictions.reading.json_lines import read_json_lines
from confusion_lab.predictions.reading.matrix import find_matrix, printouts
from confusion_lab.predictions.table import Table

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
ENCODINGS += ["cp949", "cp1252", "cp1251", "cp932", "gb18030", "big5"]
JSON_RECORD = re.compile(rb'(\xef\xbb\xbf|\s|```\w*)*\{\s*"')
MARKUP = re.compile(rb"(?i)(\xef\xbb\xbf|\s)*(\{\s*['}]|\[\s*[\[{\]]|<(!doctype|html|\?xml|table))")
LARGEST_MATRIX_BYTES = 2**23


def read_text(data: bytes, wanted: Choices) -> Table:
    encoding = wanted.encoding or _encoding_of(data)
    try:
        if wanted.encoding or encoding != "utf_8":
            data = data.decode(encoding).encode(errors="replace")
    except LookupError:
        raise InputError("no_such_encoding", "encoding", name=encoding) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError("encoding", "encoding", line=str(line), encoding=encoding) from None
    table = _read(data, wanted)
    is_doubtful = not (wanted.encoding or encoding.startswith("utf"))
    guessed = (warning("encoding", "encoding", encoding=encoding),) if is_doubtful else ()
    origin = replace(table.origin, encoding=encoding)
    return replace(table, origin=origin, warnings=guessed + table.warnings)


def _encoding_of(data: bytes) -> str:
    """Only the name is kept, since a match holds a decoded copy of the whole file."""
    # At the default threshold of 0.2, UTF-8 with a few symbols is often taken for a code page.
    found = from_bytes(data, cp_isolation=ENCODINGS, threshold=0.1, preemptive_behaviour=False)
    if (best := found.best()) is None:
        raise InputError("not_text", "encoding")
    return best.encoding


def _read(data: bytes, wanted: Choices) -> Table:
    if JSON_RECORD.match(data[:1000]):
        return read_json_lines(data)
    delimiter = find_delimiter(data)
    if len(data) <= LARGEST_MATRIX_BYTES:
        for rows in chain([records(data, delimiter)], printouts(data)):
            if matrix := find_matrix(rows, wanted):
                return matrix
    if MARKUP.match(data[:1000]):
        raise InputError("markup")
    return read_delimited(data, delimiter)
