"""Ways to cut a file into the rows in which a matrix is sought."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import compress, islice

from confusion_lab.predictions import limits
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.reading.header import Record, filled_records
from confusion_lab.predictions.reading.matrix.blocks import ARRAY_TITLE, Row

# Markdown's emphasis, and a remark after a count, as in `40 (80%)` or `40 (TN)`.
ORNAMENT = re.compile(r"\*\*|`|(?<=\d) ?\([^()]*\)")
R_MARKS = re.compile(r"^#[#>]|\[,?(\d+),?\]")
GAP = re.compile(r"(?:\s*[\t|│┃║]\s*)+|\s{2,}")
ARRAY = re.compile(r"\[\s*(\[[^][]*\](?:[^][]*\[[^][]*\])+)[^][]*\]")
ARRAY_START = re.compile(rb'(?m)(^[^,\n]*|(matrix|cm)": ?)\[\s*\[')
COMMENT = re.compile(r"#.*")
HEAD_BYTES = 4000
NEXT_LINE = re.compile(rb"\n.*")
COUNT = re.compile(rb"\d+(\.0*|\.\d+e\+\d\d)?")
CELL_NAME = re.compile(
    r"(?i)(?<![a-z])(?:(t|f)(?:rue|alse)[ _-]?(p|n)(?:os|eg)[a-z]*(?: \(\w\w\))?|(t|f)(p|n)\b)"
)
NAMED_COUNT = re.compile(r"""\b([tf][pn])\b["':= ]+(\d+(?:[.,]\d+)*)(?![\d.]| \d)""")


def rows_of_cells(records: Iterable[Record]) -> list[Row]:
    """The rows of a sheet or a CSV file, without the columns that are empty throughout."""
    rows = [Row(line, _without_dashes(_plain(cells))) for line, cells in filled_records(records)]
    width = max((len(row.cells) for row in rows), default=0)
    used = sorted(set().union(*(compress(range(width), row.cells) for row in rows)))
    if len(used) < width:
        for row in rows:
            row.cells = [row.cells[at] for at in used[: bisect_left(used, len(row.cells))]]
    return rows


def _plain(cells: list[str]) -> list[str]:
    if set("*`(").isdisjoint("".join(cells)):
        return cells
    return [ORNAMENT.sub("", cell.replace("**", "")).strip() for cell in cells]


def _without_dashes(cells: list[str]) -> list[str]:
    """Among counts, a dash is an empty cell."""
    if "-" in cells[1:] and any(map(str.isdecimal, cells)):
        return cells[:1] + ["" if cell == "-" else cell for cell in cells[1:]]
    return cells


def rows_of_words(text: str) -> list[Row]:
    """The lines of a printout, without those that only rule it."""
    rows = []
    for line, written in enumerate(text.splitlines(), 1):
        phrases = _plain(list(filter(None, GAP.split(R_MARKS.sub(r"\1", written).strip()))))
        words = [word.strip('[],"') for phrase in phrases for word in phrase.split()]
        if any(map(str.isalnum, written)):
            rows.append(Row(line, list(filter(None, words)), phrases))
    return [row for row in rows if row.cells]


def arrays(data: bytes) -> Iterator[list[Row]]:
    """Each array in brackets, however its rows are wrapped, under the line that comes before it."""
    if not ARRAY_START.search(data[:HEAD_BYTES]):
        return
    text, end = data.decode(), 0
    for array in ARRAY.finditer(text):
        before, end = text[end : array.start()], array.end()
        if "..." in array[0]:
            raise InputError("matrix_cut_short")
        written = re.findall(r"\[([^][]*)\]", COMMENT.sub("", array[1]))
        if "," not in written[0] or before.endswith(("array(", "tensor(")):
            before += ARRAY_TITLE
        title = " ".join(before[-200:].split()) + ":"
        rows = [Row(at, row.replace(",", " ").split(), []) for at, row in enumerate(written, 1)]
        if all(len(row.cells) == len(rows) for row in rows):
            limits.check_matrix(len(rows))
            yield [Row(0, [title], [title]), *rows]


def named_cells(rows: list[Row]) -> list[Row]:
    """Four counts called TN, FP, FN and TP, after or below their names, set out as a matrix."""
    lines = [[CELL_NAME.sub(_initials, cell) for cell in row.cells] for row in rows[:50]]
    if len(lines) == 2 and len(lines[0]) == len(lines[1]) and {"tn", "tp"} <= set(lines[0]):
        lines = [list(pair) for pair in zip(*lines, strict=True)]
    found = [pair for cells in lines for pair in NAMED_COUNT.findall(" ".join(cells))]
    counts = dict(found)
    if len(counts) < 4 or len(rows) > len(lines) + 2 or set(counts.values()) <= {"0", "1"}:
        return []
    if len(found) > 4:
        raise InputError("several_matrices")
    return [
        Row(1, ["truth", "0", "1"]),
        Row(1, ["0", counts["tn"], counts["fp"]]),
        Row(2, ["1", counts["fn"], counts["tp"]]),
    ]


def _initials(name: re.Match[str]) -> str:
    return "".join(name.groups("")).lower()


def size_of_square(data: bytes) -> int:
    """About how many classes there are, if a line in the middle is as wide as the file is long."""
    middle = NEXT_LINE.search(data, len(data) // 2)
    cells = re.findall(rb"[^,;\s|]+", middle[0])[1:] if middle else []
    lines = len(list(islice(NEXT_LINE.finditer(data), 3 * len(cells))))
    if len(cells) / 2 < lines < 3 * len(cells) and all(map(COUNT.fullmatch, cells[-100:])):
        return min(len(cells), lines)
    return 0
