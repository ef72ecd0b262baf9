"""What a sample of each column's cells looks like."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from confusion_lab.predictions import names
from confusion_lab.predictions.arrays import Floats, Mask, strings
from confusion_lab.predictions.guessing.numbers import read_numbers
from confusion_lab.predictions.guessing.spelling import NOT_AVAILABLE, folded, tidy
from confusion_lab.predictions.table import Column, Table

SAMPLED_ROWS = 1000
SAMPLED_CELLS = 50_000
# In this many rows or fewer, a pattern may be chance.
FEW_ROWS = 20
LIST = re.compile(r"\[ *[-\d.e]+[ ,]+[-\d.].*\.\d")


@dataclass(frozen=True, eq=False)
class Profile:
    """Each sampled row has a folded label or "" in `cells`, and a number or NaN in `values`."""

    name: str
    cells: list[str]
    values: Floats
    is_numeric: bool
    is_constant: bool

    @cached_property
    def labels(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def kinds(self) -> set[str]:
        return set(self.labels)

    @property
    def repeats(self) -> bool:
        """A label does; a note or a measurement hardly."""
        return 2 * len(self.kinds) <= len(self.labels)

    @property
    def numbers(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @property
    def is_whole(self) -> bool:
        return self.is_numeric and bool(np.all(self.numbers == np.round(self.numbers)))

    @property
    def is_fractional(self) -> bool:
        return self.is_numeric and not self.is_whole

    @property
    def is_probability(self) -> bool:
        return self.is_fractional and bool(self.numbers.min() >= 0 and self.numbers.max() <= 1)

    @property
    def holds_lists(self) -> bool:
        return any(map(LIST.match, self.labels[:5]))

    @cached_property
    def is_identifier(self) -> bool:
        """By its name, or because it numbers the rows."""
        if names.says_identifier(self.name):
            return True
        size = len(self.labels)
        if len(self.kinds) < size or self.is_fractional:
            return False
        if size > FEW_ROWS and names.words(self.name) == ["prediction", "id"]:
            return True
        if names.has_role(self.name) and not (names.says_count(self.name) and size > 9):
            return False
        is_numbering = self.is_whole and bool(np.all(np.diff(self.numbers) == 1))
        is_unnamed = re.fullmatch(r"#\d+", self.name) is not None
        return size > 2 and (
            is_numbering or is_unnamed or (size > FEW_ROWS and not self.is_numeric)
        )

    def share_among(self, labels: set[str]) -> float:
        return sum(label in labels for label in self.labels) / max(len(self.labels), 1)

    def separates(self, other: "Profile") -> bool:
        """Whether a threshold on this column gives the other's two labels."""
        if len(other.kinds) != 2 or len(other.labels) <= FEW_ROWS:
            return False
        cells, is_known = np.array(other.cells), ~np.isnan(self.values)
        one, another = (self.values[is_known & (cells == label)] for label in other.kinds)
        return is_below(one, another) or is_below(another, one)


def is_below(low: Floats, high: Floats) -> bool:
    return len(low) > 0 and len(high) > 0 and bool(low.max() < high.min())


def preferring(columns: list[Profile], *tests: Callable[[Profile], bool]) -> list[Profile]:
    """Narrow the columns by each test in turn, passing over one that would leave none."""
    for test in tests:
        if len(columns) > 1:
            columns = list(filter(test, columns)) or columns
    return columns


def profile(table: Table) -> dict[str, Profile]:
    """The same seeded rows of every column, drawn from the whole file since it may be sorted."""
    size = min(table.rows, SAMPLED_ROWS, max(50, SAMPLED_CELLS // len(table.columns)))
    rows = np.zeros(table.rows, dtype=bool)
    rows[np.random.default_rng(0).choice(table.rows, size, replace=False)] = True
    return {name: _profile(c, rows, table.origin.delimiter) for name, c in table.columns.items()}


def _profile(column: Column, rows: Mask, delimiter: str) -> Profile:
    cells = column.only(rows).cells()
    sample = strings(cells)
    numbers = read_numbers(Column(column.name, 0, (sample,)), delimiter)
    meanings = {cell: folded(tidy(cell[:200])) for cell in set(cells)}
    labels = ["" if meanings[cell] in NOT_AVAILABLE else meanings[cell] for cell in cells]
    is_numeric = np.count_nonzero(~np.isnan(numbers.values)) > numbers.unreadable.sum()
    # A sample may miss a rare class.
    is_constant = len(meanings) == 1 and column.where(lambda t: pc.equal(t, sample[0])).all()
    return Profile(column.name, labels, numbers.values, bool(is_numeric), bool(is_constant))


def sum_to_one(profiles: list[Profile]) -> bool:
    """Whether the columns are one probability a class, allowing for rounding."""
    with np.errstate(over="ignore", invalid="ignore"):
        sums = np.sum([column.values for column in profiles], axis=0)
    sums = sums[~np.isnan(sums)]
    return len(sums) > 0 and bool(np.all(np.abs(sums - 1) < 0.005 * len(profiles) + 1e-9))
