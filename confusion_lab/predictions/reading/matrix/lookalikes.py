"""What tells a matrix from a few cases, or from a piece of a longer table."""

import re

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.arrays import Floats
from confusion_lab.predictions.reading.matrix import sides
from confusion_lab.predictions.reading.matrix.blocks import Block, Row, is_number
from confusion_lab.predictions.reading.measures import is_measure
from confusion_lab.predictions.spelling import NOT_AVAILABLE

TOTAL = re.compile(
    r"(?i)((grand|row|col|column)[ _.]?)?(totals?|sum|summe|_*all_*|합계|총계|총합계?|계|전체)"
    r"([ _.](actual|true|predicted|pred))?:?"
)
CAPTION = re.compile(r"(?i)confusion|matrix|혼동|행렬")


def is_margin(name: str) -> bool:
    """Whether a row or a column holds totals or a measure."""
    return not name or TOTAL.fullmatch(name) is not None or is_measure(name)


def heads_cases(corner: str, top: list[str], beside: list[str]) -> bool:
    """Whether a header names the columns of a few cases, or is itself a case."""
    ends_in_number = is_number(corner.rpartition(" ")[2]) and not re.search("[:=]", corner)
    if ends_in_number and all(map(is_number, filter(None, top[-1:]))):
        return True
    top, beside = ([name for name in side if not is_margin(name)] for side in (top, beside))
    of_rows = {word for name in beside for word in names.words(name)} | {"true"}
    classes = [name for name in sides.without_shared(top) if not set(names.words(name)) <= of_rows]
    are_scores = bool(top) and all(names.says(name, names.SCORE) for name in top[-2:])
    if are_scores and set(top).isdisjoint(beside) and sides.without_shared(beside) == beside:
        return True
    return any(map(names.has_role, classes))


def is_amid_cases(block: Block) -> bool:
    """Whether its header is one more row of a table that began higher up, with no gap between."""
    if not block.above or (header := block.above[-1]).phrases is not None:
        return False
    for distance, row in enumerate(reversed(block.rows[: block.rows.index(header)]), 1):
        if row.line != header.line - distance or len(row.cells) != len(header.cells):
            return False
        if row.numbers or (all(row.cells[1:]) and len(set(row.cells)) == len(row.cells)):
            return True
    return False


def holds_outputs(values: Floats) -> bool:
    """Whether numbers may be several models' scores, or their labels for a few classes."""
    return bool(np.any(values % 1) or values.max() <= len(values) + 1)


def is_set_out_as_a_matrix(block: Block, corner: str) -> bool:
    """Sides that share no name need some other sign, or any small table would be a matrix."""
    if any(CAPTION.search(row.text) for row in block.above):
        return True
    names_classes = not corner or corner.startswith("Unnamed") or names.says(corner, names.LABEL)
    return names_classes and len(block.above) == 1 and block.stop == len(block.rows)


def goes_on(block: Block, classes: list[str]) -> bool:
    """Whether the next row is one more of the same table, with a word among its numbers."""
    for row in block.rows[block.stop : block.stop + 1]:
        is_as_wide = len(row.cells) == len(block.body[-1].cells)
        is_class = not set(classes).isdisjoint(row.cells[:2]) or row.phrases is None
        return is_as_wide and is_class and bool(row.numbers) and not is_margin(row.cells[0])
    return False


def stands_alone(block: Block, *, has_numbered_header: bool) -> bool:
    """Whether a square of numbers is neither a few cases nor a part of a larger table."""
    earlier, later = block.rows[: block.start], block.rows[block.stop :]
    if has_numbered_header:
        earlier = earlier[:-1]
    if not block.body[0].cells[0]:  # an empty corner, before classes that are numbers
        return False
    next_lines = (block.rows[block.start].line - 1, block.body[-1].line + 1)
    neighbours = [row for row in earlier[-1:] + later[:1] if row.line in next_lines]
    if any(len(row.numbers) == len(row.cells) for row in neighbours):
        return False
    if any(map(_is_of_labels, earlier + later)):
        return False
    if any(len(row.cells) == block.width and heads_cases("", row.cells, []) for row in earlier):
        return all(CAPTION.search(row.text) for row in earlier)
    # pandas prints a heading between the header and the rows, whose names may be numbers.
    is_index = [row.cells[0] for row in block.body] == [str(at) for at in range(block.width)]
    return not (is_index and any(row.numbers for row in earlier[-2:-1]))


def _is_of_labels(row: Row) -> bool:
    """Whether a row holds only whole numbers and gaps, as one more case would."""
    return all(c.isdecimal() or not c or c.casefold() in NOT_AVAILABLE for c in row.cells)
