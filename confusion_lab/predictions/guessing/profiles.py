"""What a sample of each column's cells looks like."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.arrays import Floats, Mask
from confusion_lab.predictions.numbers import numbers_in
from confusion_lab.predictions.spelling import NOT_AVAILABLE, folded, tidy
from confusion_lab.predictions.table import Column, Table

SAMPLED_ROWS = 1000
SAMPLED_CELLS = 50_000
# In this many rows or fewer, a pattern may be chance.
FEW_ROWS = 20
BRACKETED = re.compile(r"(?s)\[.*\]|\(.*\)|\{.*\}|set\(\)")
NEXT_ITEM = re.compile(r"\w[^\w,; ]*[,; ]+\W*\w")


@dataclass(frozen=True, eq=False)
class Profile:
    """Each sampled row has a folded label or "" in `cells`, and a number or NaN in `values`."""

    name: str
    column: Column
    cells: list[str]
    values: Floats
    is_numeric: bool

    @cached_property
    def stem(self) -> tuple[str, ...]:
        return names.stem(self.name)

    @cached_property
    def says_output(self) -> bool:
        """Whether it is called a prediction or a score. Its contents then tell which it is."""
        return names.says(self.name, names.PREDICTION | names.SCORE) or self.name.lower() == "s"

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

    @cached_property
    def numbers(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and bool(np.all(self.numbers == np.round(self.numbers)))

    @property
    def is_fractional(self) -> bool:
        return self.is_numeric and not self.is_whole

    @property
    def is_share(self) -> bool:
        return self.is_numeric and bool(self.numbers.min() >= 0 and self.numbers.max() <= 1)

    @property
    def is_probability(self) -> bool:
        return self.is_fractional and self.is_share

    @property
    def holds_lists(self) -> bool:
        """Every cell is in brackets, and some hold more than one item."""
        return all(map(BRACKETED.match, self.kinds)) and any(map(NEXT_ITEM.search, self.kinds))

    @property
    def is_constant(self) -> bool:
        """A sample may miss a rare class, so the whole column decides."""
        return len(self.kinds) == 1 and len(self.column.encoded[0]) == 1

    @property
    def is_bystander(self) -> bool:
        """By its name it often stands beside predictions, and plays no part in judging them."""
        return names.ends_in(self.name, names.BYSTANDER)

    @cached_property
    def is_idle(self) -> bool:
        """Whether it is empty or only tells the rows apart, by its name or by numbering them."""
        if not self.labels or names.says_identifier(self.name):
            return True
        size = len(self.labels)
        if len(self.kinds) < size or self.is_fractional:
            return False
        is_count = names.is_one_of(self.name, names.COUNT) and size > 9
        if names.has_role(self.name) and not is_count:
            return size > FEW_ROWS and names.words(self.name) == ["prediction", "id"]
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
    return {n: _profile(n, c, rows, table.origin.delimiter) for n, c in table.columns.items()}


def _profile(name: str, column: Column, rows: Mask, delimiter: str) -> Profile:
    cells = column.only(rows).text.to_pylist()
    numbers = numbers_in(cells, delimiter)
    meanings = {cell: folded(tidy(cell[:100] + cell[100:][-100:])) for cell in set(cells)}
    labels = ["" if meanings[cell] in NOT_AVAILABLE else meanings[cell] for cell in cells]
    is_numeric = np.count_nonzero(~np.isnan(numbers.values)) > numbers.unreadable.sum()
    return Profile(name, column, labels, numbers.values, bool(is_numeric))


def sum_to_one(profiles: list[Profile]) -> bool:
    """Whether the columns are one probability a class, allowing for rounding."""
    with np.errstate(over="ignore", invalid="ignore"):
        sums = np.sum([column.values for column in profiles], axis=0)
    sums = sums[~np.isnan(sums)]
    return len(sums) > 0 and bool(np.all(np.abs(sums - 1) < 0.005 * len(profiles) + 1e-9))
