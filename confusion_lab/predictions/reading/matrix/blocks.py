"""Rectangular blocks of numbers among rows of cells, with the words around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from confusion_lab.predictions.reading.header import NUMERIC

MOST_TITLES = 3
# What heads a printout of NumPy or PyTorch, so that it is read as scikit-learn's way round.
ARRAY_TITLE = "[[…]]"


@dataclass(eq=False)
class Row:
    """A row of a sheet or a CSV file, or the words of a printed line.

    Only a printed line has `phrases`: its words as wide gaps group them.
    """

    line: int
    cells: list[str]
    phrases: list[str] | None = None

    @cached_property
    def numbers(self) -> range:
        """The places of the longest run of numbers. A sheet may leave a count of 0 empty."""
        kind_of = {cell: "n" if is_number(cell) else "w" for cell in set(self.cells)} | {"": " "}
        kinds = "".join(map(kind_of.__getitem__, self.cells))
        runs = [range(*run.span()) for run in re.finditer("[n ]+", kinds) if "n" in run[0]]
        return max(runs, key=len, default=range(0))

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


def is_number(cell: str) -> bool:
    return cell.isdecimal() or NUMERIC.fullmatch(cell) is not None


@dataclass(frozen=True, eq=False)
class Block:
    """The last `width` numbers of each of the rows from `start` up to `stop`."""

    rows: list[Row]
    start: int
    stop: int
    width: int

    @property
    def body(self) -> list[Row]:
        return self.rows[self.start : self.stop]

    @property
    def is_rectangular(self) -> bool:
        """Whether every row's numbers end in one column, or in a printout before words or none."""
        if self.body[0].phrases is None:
            return len({row.numbers.stop for row in self.body}) == 1
        return all(self.right) or not any(self.right)

    @property
    def goes_on_below(self) -> bool:
        """Whether its rows come again with more whole numbers, as when a printout is wrapped."""
        for first, second in pairwise(self.rows[self.stop :]):
            pairs = zip((first, second), self.left, strict=False)
            if all(re.fullmatch(rf"{re.escape(name)}( \d+)+", row.text) for row, name in pairs):
                return True
        return False

    @property
    def is_array(self) -> bool:
        return any(ARRAY_TITLE in row.text for row in self.above)

    def columns(self, row: Row) -> slice:
        return slice(row.numbers.stop - self.width, row.numbers.stop)

    @cached_property
    def left(self) -> list[str]:
        return [" ".join(row.cells[: self.columns(row).start]).strip() for row in self.body]

    @cached_property
    def right(self) -> list[str]:
        return [" ".join(row.cells[row.numbers.stop :]).strip() for row in self.body]

    @property
    def row_names(self) -> list[str]:
        return self.left if any(self.left) else self.right

    @cached_property
    def row_heading(self) -> str:
        """What pandas prints on a line of its own, between the header and the first row."""
        if self.start < 2 or not any(self.left):
            return ""
        between = self.rows[self.start - 1]
        filled = list(filter(None, between.phrases or between.cells))
        is_heading = len(filled) == 1 and between.cells[0] and not between.numbers
        is_name = any(f" {between.text}".endswith(f" {name}") for name in self.left)
        has_header = len(self.rows[self.start - 2].cells) >= self.width
        return filled[0] if is_heading and has_header and not is_name else ""

    @property
    def above(self) -> list[Row]:
        """The header last, and before it the titles."""
        end = self.start - 1 if self.row_heading else self.start
        return self.rows[max(end - 1 - MOST_TITLES, 0) : end]

    def headers(self) -> Iterator[tuple[str, list[str]]]:
        """Each way to part the header into its corner and a name for every column."""
        if not self.above:
            return
        header, width = self.above[-1], self.width
        if header.phrases is None:
            columns = self.columns(self.body[0])
            if len(header.cells) == width:  # R leaves the corner out
                columns = slice(0, width)
            beside = slice(columns.start) if any(self.left) else slice(columns.stop, None)
            ways = [(header.cells[beside], header.cells[columns])]
        elif any(self.left):
            ways = [(cut[:-width], cut[-width:]) for cut in self._cuts(header)]
        elif any(self.right):
            ways = [(header.cells[width:], header.cells[:width])]
        else:
            ways = [(header.phrases[:-width], header.phrases[-width:])]
        for corner, names in ways:
            if len(set(names)) == width:
                yield " ".join(corner).strip(), names

    def _cuts(self, header: Row) -> list[list[str]]:
        """A printed header cut at its gaps, at a word that repeats, and at the rows' names."""
        longest_first = sorted(filter(None, self.left), key=len, reverse=True)
        known = "|".join(re.escape(name) for name in longest_first if " " in name) or r"\S+"
        by_names = re.findall(rf"(?:{known})(?!\S)|\S+", header.text)
        by_repeat = re.split(rf" (?={re.escape(header.cells[0])} )", header.text)
        return [header.phrases or [], by_repeat, by_names]


def blocks(rows: list[Row]) -> Iterator[Block]:
    """From the top down. Classes may be numbers too, so a first row or column may be names."""
    widths = [len(row.numbers) for row in rows]
    for start, widest in enumerate(widths):
        for width in (widest, widest - 1):
            is_inside = start >= 2 and min(widths[start - 2 : start]) >= width
            if width < 1 or is_inside:
                continue
            stop = start
            while stop < len(rows) and widths[stop] >= width:
                stop += 1
            block = Block(rows, start, stop, width)
            if len(block.body) > 1 and block.is_rectangular:
                yield block
