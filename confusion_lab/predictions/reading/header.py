"""Find the row of column names among titles, export details and data."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from confusion_lab.predictions import limits
from confusion_lab.predictions.names import has_role
from confusion_lab.predictions.notices import InputError, Notice, listed, warning

HEAD_ROWS = 200
MOST_TITLE_ROWS = 50
NUMERIC = re.compile(r"[+\-−]?[.,]?\d[\d.,]*([eE][+-]?\d+)? ?%?")
# A code fence, Excel's hint at the separator, or DOS's end of file.
DECORATION = re.compile(r"```\w*|sep=.?|\x1a")
RULE = re.compile(r"[-=+:]{6,}")
LIKE_A_LABEL = re.compile(r"true|(class|label|category|클래스)[ _-]?\w")
UNIT = re.compile(r"\(.*\)|\[.*\]|")


class Record(NamedTuple):
    """A row's cells, and the line of the file on which it starts."""

    line: int
    cells: list[str]


@dataclass
class Header:
    """The column names, the line on which the data starts, and how many names have a role."""

    names: list[str]
    first_line: int = 1
    roles: int = 0
    warnings: list[Notice] = field(default_factory=list)


def is_blank(cells: Sequence[str]) -> bool:
    joined = "".join(cells).strip(" \t\r\n\0\xa0\u3000\ufeff")
    return not joined or DECORATION.fullmatch(joined) is not None


def filled_records(records: Iterable[Record]) -> list[Record]:
    """Trimmed, and without empty rows or the dashes under a header in Markdown."""
    trimmed = (Record(line, list(map(str.strip, cells))) for line, cells in records)
    return [r for r in trimmed if not (is_blank(r.cells) or RULE.fullmatch("".join(r.cells)))]


def find_header(records: Iterable[Record]) -> Header:
    """Judge by the first rows of a file."""
    rows = filled_records(islice(records, HEAD_ROWS))
    if not rows:
        raise InputError("empty")
    limits.check_shape(columns=max(len(row.cells) for row in rows))
    at = _header_place(rows)
    top, body = rows[at], rows[at + 1 :]
    roles, skipped, warnings = _roles(top, body), rows[:at], []
    if not roles and body and _is_data(top, body):
        names, body = [""] * max(len(row.cells) for row in rows[at:]), rows[at:]
        warnings.append(warning("no_header", line=str(top.line)))
    else:
        names = _aligned(top.cells, body)
        if len(body) > 1 and _holds_units(body[0]) and not _holds_units(body[1]):
            skipped.append(body.pop(0))
    if not body:
        raise InputError("no_rows" if len(top.cells) > 1 else "one_column")
    if skipped:
        lines = listed(row.line for row in skipped)
        warnings.append(warning("title", rows=len(skipped), lines=lines))
    return Header(names, body[0].line, roles, warnings)


def _holds_units(row: Record) -> bool:
    return all(map(UNIT.fullmatch, row.cells))


def _header_place(rows: list[Record]) -> int:
    """Of the full-width rows down to the first row of data, the one with the likeliest names."""
    widths = [sum(map(bool, row.cells)) for row in rows]
    usual = Counter(widths[len(rows) // 2 :]).most_common(1)[0][0]
    ranks: dict[int, tuple[int, bool, bool]] = {}
    for at, row in enumerate(rows[:MOST_TITLE_ROWS]):
        roles, is_full = _roles(row, body := rows[at + 1 :]), widths[at] >= usual - 1
        if widths[at] < 2 or not (is_full or roles >= 2):
            continue
        is_data = not roles and (not body or _is_data(row, body))
        if not (is_data and ranks):
            follows_gap = at > 0 and row.line > rows[at - 1].line + 1
            ranks[at] = (roles, follows_gap, any(row.cells[usual - 1 :]))
        if is_data or (roles >= 2 and is_full and not (body and _roles(body[0], body[1:]) >= 2)):
            break
    return max(ranks, key=ranks.__getitem__, default=0)


def _roles(top: Record, body: list[Record]) -> int:
    """The cells that name a role and are not among the labels, as TRUE or `class 1` may be."""
    named = [(place, cell) for place, cell in enumerate(top.cells) if has_role(cell)][:10]
    # In files that were joined, a header that is clearly one comes again.
    is_clear = len({cell.casefold() for _, cell in named} - {"true", "y", "p"}) > 1
    below = [cells for _, cells in body if not (is_clear and cells == top.cells)]
    found = {c.casefold() for at, c in named if not any(row[at : at + 1] == [c] for row in below)}
    return 0 if all(map(LIKE_A_LABEL.fullmatch, found)) else len(found)


def _is_data(top: Record, body: list[Record]) -> bool:
    """Whether a row looks like those below it."""
    # pandas calls unnamed columns 0, 1, 2. Above cells such as 0.0, these are not data.
    is_numbering = top.cells == [str(place) for place in range(len(top.cells))]
    if is_numbering and not any(cells[0].isdecimal() for _, cells in body):
        return False
    labels, alike = {cell for _, cells in body for cell in cells[:20]} - {""}, []
    for place, cell in enumerate(top.cells[:20]):
        below = [cells[place] for _, cells in body if any(cells[place : place + 1])]
        if NUMERIC.fullmatch(cell):
            alike.append(2 * sum(bool(NUMERIC.fullmatch(other)) for other in below) > len(below))
        elif cell in below:
            return True
        else:
            alike.append(cell in labels or not below)
    return all(alike)


def _aligned(names: list[str], body: list[Record]) -> list[str]:
    """Names for rows of another width: R's row names in front, or a separator at the end."""
    if names[0] == "#" and all(len(cells) == len(names) - 1 for _, cells in body):
        return names[1:]  # NumPy writes its header as a comment
    longer = [cells for _, cells in body if len(cells) == len(names) + 1]
    if 2 * len(longer) <= len(body):
        return names
    if not any(cells[-1] for cells in longer):
        return [*names, ""]
    are_row_names = len({cells[0] for cells in longer}) == len(body) > 2
    return ["", *names] if are_row_names else names
