"""A finished confusion matrix, saved or printed, -> a table with one row for each of its cells.

A matrix is a block of counts whose rows and columns name the same classes, or a square of counts.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

import numpy as np

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.arrays import Floats
from confusion_lab.predictions.choices import Choices, MatrixRows
from confusion_lab.predictions.notices import InputError, warning
from confusion_lab.predictions.numbers import numbers_in
from confusion_lab.predictions.reading.assembly import table_of_records
from confusion_lab.predictions.reading.header import NUMERIC, Header, Record, filled_records
from confusion_lab.predictions.spelling import folded, tidy
from confusion_lab.predictions.table import Origin, SavedMatrix, Table

MOST_LINES = 2 * limits.CLASSES + 100
MOST_TITLES = 10
SUMMARY = re.compile(r"precision\W+recall\W+f1-score\W+support")
MARGIN = re.compile(
    r"(?i)(grand )?totals?|summe|sum|_*all_*|합계|총계|총합계?|계|전체|recall|precision|class.error"
)
SIDE = r"(y_)?(actual|true|truth|observed|reference|pred|predicted|prediction|실제|예측)"
SIDE_WORDS = re.compile(rf"(?i)^{SIDE}( class| label| as|값)?[\s:=_.]+|[\s_(]+{SIDE}\)?$")
IS_TRUTH = dict.fromkeys(names.TRUTH | {"test"}, True) | dict.fromkeys(names.PREDICTION, False)


def printouts(data: bytes) -> Iterator[Iterable[Record]]:
    """Ways to cut a printout into cells: by the brackets of an array, as pandas and as R print."""
    text = data.decode("utf-8-sig")
    if re.search(r"(?m)^[^,\n]*\[\s*\[", text[:1000]):
        rows = re.findall(r"\[([^][]*)\]", text)
        yield (Record(at, row.replace(",", " ").split()) for at, row in enumerate(rows, 1))
    lines = re.sub(r"(?m)^#[#>]|\[,?(\d+),?\]", r"\1", text).splitlines()
    for gap in (r"\s{2,}", r"\s+"):
        yield (Record(at, re.split(gap, line.strip())) for at, line in enumerate(lines, 1))


def find_matrix(records: Iterable[Record], wanted: Choices) -> Table | None:
    """None if the rows are not a matrix, as they never are once a column is named the truth."""
    head = list(islice(records, MOST_LINES + 1))
    if any(SUMMARY.search(" ".join(cells)) for _, cells in head[:MOST_TITLES]):
        raise InputError("classification_report")
    if len(head) > MOST_LINES or wanted.truth not in (None, "truth"):
        return None
    rows = filled_records(head)
    used = {at for _, cells in rows for at, cell in enumerate(cells) if cell}
    rows = [Record(line, [c for at, c in enumerate(cells) if at in used]) for line, cells in rows]
    widths = list(map(_numbers_at_end, rows))
    for at in range(min(len(rows) - 1, MOST_TITLES)):
        start = at + 1 + (sum(map(bool, rows[at + 1].cells)) == 1)  # pandas names the rows there
        least = 1 + (widths[start : start + 1] > [1])  # caret goes on with `Accuracy : 0.85`
        block = list(takewhile(least.__le__, widths[start:]))
        # Classes may be numbers too, and then the block's first column names them.
        for width in range(min(block, default=0), len(block) // 2 - 1, -1)[:2]:
            if width > 0 and (found := _named(rows, at, slice(start, start + len(block)), width)):
                return found
    return _square(rows, widths) if rows else None


def _numbers_at_end(row: Record) -> int:
    """A sheet may leave a count of 0 empty."""
    cells = list(takewhile(lambda cell: not cell or NUMERIC.fullmatch(cell), reversed(row.cells)))
    return len(cells) * any(cells)


def _named(rows: list[Record], at: int, block: slice, width: int) -> Table | None:
    """The matrix whose last `width` cells a row are counts, if row `at` names its classes."""
    lines, body = [" ".join(cells).strip() for _, cells in rows[: block.start]], rows[block]
    left = [" ".join(cells[:-width]).strip() for _, cells in body]
    corner, top = " ".join(rows[at].cells[:-width]).strip(), rows[at].cells[-width:]
    if len(left) == width and f" {lines[at]}".endswith(" ".join(["", *left])):  # R spaces them once
        corner, top = lines[at].removesuffix(" ".join(left)).strip(), left
    down, across = _classes(left, top), _classes(top, left)
    ours, theirs = ({folded(name) for name in side if name} for side in (down, across))
    are_distinct = len({*left}) == len(left) and len({*top}) == width and all(left[:-1])
    # Most classes are on both sides, or one of two was never predicted.
    are_shared = 2 * len(ours & theirs) + (len(ours | theirs) == 2) > max(len(ours | theirs), 2)
    if not (are_distinct and are_shared) or NUMERIC.match(corner):
        return None
    if any(" ".join(cells).strip().startswith(f"{left[0]} ") for _, cells in rows[block.stop :]):
        raise InputError("several_matrices")
    beside = [*map(str.replace, left, down, [""] * len(left)), *(lines[at + 1 :] or [corner])]
    over = [*map(str.replace, top, across, [""] * width), corner, *lines[at - 1 : at]]
    return _table(body, down, across, _has_truth_in_rows(beside, over))


def _classes(labels: list[str], opposite: list[str]) -> list[str]:
    """`Actual cat` is the class `cat`, unless the other side calls it so too. A total is none."""
    bare = (name if name in opposite else SIDE_WORDS.sub("", name) for name in map(tidy, labels))
    return ["" if MARGIN.fullmatch(name) else tidy(name) for name in bare]


def _has_truth_in_rows(beside: list[str], over: list[str]) -> bool | None:
    """By the first word beside the rows that names a side, else by the words over the columns."""
    of_rows = [IS_TRUTH[w] for text in beside for w in names.words(text) if w in IS_TRUTH]
    of_columns = {not IS_TRUTH[w] for text in over for w in names.words(text) if w in IS_TRUTH}
    return [*of_rows, *of_columns][0] if of_rows or len(of_columns) == 1 else None


def _square(rows: list[Record], widths: list[int]) -> Table | None:
    """A square of numbers, below at most a title and a line that names the classes."""
    size = len(rows[-1].cells)
    body, top = rows[-size:], [cell for row in rows[:-size][-1:] for cell in row.cells if cell]
    is_square = size > 1 and widths[-size:] == [len(cells) for _, cells in body] == [size] * size
    numbered = [str(place) for place in range(size)]
    is_header = len(top) == size and any(names.has_role(c) or NUMERIC.fullmatch(c) for c in top)
    if not is_square or any(widths[: -size - 1]) or (is_header and top != numbered):
        return None
    counts = _counts(body, size)
    are_shares = any(np.allclose(counts.sum(axis), 1, atol=0.02) for axis in (0, 1, None))
    if not (are_shares if np.any(counts % 1) else counts.max() > 1):
        return None
    classes = top if len({*top}) == size else []
    return _table(body, classes, classes, None)


def _counts(body: list[Record], width: int) -> Floats:
    cells = [cell or "0" for row in body for cell in row.cells[-width:]]
    return numbers_in(cells, whole=True).values.reshape(-1, width)


def _table(body: list[Record], down: list[str], across: list[str], as_usual: bool | None) -> Table:
    """The first warning says which way the matrix was read. `as_usual` is truth in rows."""
    way = {True: "truth", False: "predictions", None: "assumed"}[as_usual]
    is_named, counts = bool(down), _counts(body, len(across or body))
    down, across = (side or list(map(str, range(len(body)))) for side in (down, across))
    adds_up = all(np.array_equal(side[:-1].sum(0), side[-1]) for side in (counts, counts.T))
    if adds_up and min(counts.shape) > 2:
        down, across = [*down[:-1], ""], [*across[:-1], ""]
    places = [(y, p) for y, p in np.ndindex(counts.shape) if down[y] and across[p]]
    if any(counts[place] % 1 for place in places):
        raise InputError("matrix_of_shares")
    has_gaps = not all(body[y].cells[p - len(across)] for y, p in places)
    told = {"numbered": not is_named, "totals": not all(down + across), "gaps": has_gaps}
    notes = [warning(f"matrix_{kind}") for kind in told if told[kind]]
    rows: MatrixRows = "predictions" if as_usual is False else "truth"
    sides = ["truth", "prediction"][:: -1 if as_usual is False else 1]
    cells = (Record(body[y].line, [down[y], across[p], f"{counts[y, p]:.0f}"]) for y, p in places)
    header = Header([*sides, "count"], warnings=[warning(f"matrix_{way}", "rows"), *notes])
    classes = tuple(dict.fromkeys(filter(None, down + across)))
    background = "background" if classes[-1] == "background" and not counts[-1, -1] else None
    matrix = SavedMatrix(None if as_usual is None else rows, classes, background)
    return table_of_records(cells, header, Origin("matrix", rows=rows, matrix=matrix))
