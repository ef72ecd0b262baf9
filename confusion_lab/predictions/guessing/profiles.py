"""What a column's name and a sample of its cells say about it."""

import re
from collections.abc import Callable, Collection

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.arrays import Floats, Mask
from confusion_lab.predictions.numbers import numbers_in
from confusion_lab.predictions.spelling import NOT_AVAILABLE, folded, tidy
from confusion_lab.predictions.table import Table

SAMPLED_ROWS = 1000
SAMPLED_CELLS = 50_000
# In this many rows or fewer, a pattern may be chance.
FEW_ROWS = 20
BRACKETED = re.compile(r"(?s)\[.*\]|\(.*\)|\{.*\}|set\(\)")
NEXT_ITEM = re.compile(r"\w[^\w,; ]*[,; ]+\W*\w")


class Profile:
    """Each sampled row has a folded label or "" in `cells`, and a number or NaN in `values`."""

    def __init__(self, table: Table, name: str, rows: Mask) -> None:
        self.name, self.column, self.stem = name, table.columns[name], names.stem(name)
        self.says_output = self.says(names.PREDICTION | names.SCORE) or name.lower() == "s"
        self.is_bystander = names.ends_in(name, names.BYSTANDER)
        written = self.column.only(rows).text.to_pylist()
        meanings = {cell: folded(tidy(cell[:100] + cell[100:][-100:])) for cell in set(written)}
        self.cells = ["" if meanings[cell] in NOT_AVAILABLE else meanings[cell] for cell in written]
        self.labels = list(filter(None, self.cells))
        self.kinds = kinds = set(self.labels)
        self.repeats = 2 * len(kinds) <= len(self.labels)
        # A sample may miss a rare class, so the whole column decides this.
        self.is_constant = len(kinds) == 1 and len(self.column.encoded[0]) == 1
        self.holds_lists = all(map(BRACKETED.match, kinds)) and any(map(NEXT_ITEM.search, kinds))
        self.values, unreadable, *_ = numbers_in(written, table.origin.delimiter)
        self.numbers = self.values[~np.isnan(self.values)]
        self.is_numeric = len(self.numbers) > int(unreadable.sum())
        self.is_fractional = self.is_numeric and bool(np.any(self.numbers % 1))
        self.is_whole = self.is_numeric and not self.is_fractional
        self.is_within_one = self.is_numeric and are_probabilities(self.numbers)
        self.is_probability = self.is_fractional and self.is_within_one
        self.is_idle = not kinds or names.says_identifier(name) or self._numbers_the_rows()

    def says(self, vocabulary: set[str]) -> bool:
        return names.says(self.name, vocabulary)

    def share_among(self, labels: set[str]) -> float:
        return sum(label in labels for label in self.labels) / max(len(self.labels), 1)

    def separates(self, other: "Profile") -> bool:
        """Whether a threshold on this column gives the other's two labels."""
        if len(other.kinds) != 2 or len(other.labels) <= FEW_ROWS:
            return False
        cells, is_known = np.array(other.cells), ~np.isnan(self.values)
        one, another = (self.values[is_known & (cells == label)] for label in other.kinds)
        return is_below(one, another) or is_below(another, one)

    def _numbers_the_rows(self) -> bool:
        size = len(self.labels)
        if size < 3 or len(self.kinds) < size or self.is_fractional:
            return False
        if names.has_role(self.name) and not (names.is_one_of(self.name, names.COUNT) and size > 9):
            return size > FEW_ROWS and names.words(self.name) == ["prediction", "id"]
        counts_up = self.is_whole and bool(np.all(np.diff(self.numbers) == 1))
        return counts_up or self.name[0] == "#" or (size > FEW_ROWS and not self.is_numeric)


def profile(table: Table) -> dict[str, Profile]:
    """The same seeded rows of every column, drawn from the whole file since it may be sorted."""
    size = min(table.rows, SAMPLED_ROWS, max(50, SAMPLED_CELLS // len(table.columns)))
    rows = np.zeros(table.rows, dtype=bool)
    rows[np.random.default_rng(0).choice(table.rows, size, replace=False)] = True
    return {name: Profile(table, name, rows) for name in table.names}


def preferring(columns: list[Profile], *tests: Callable[[Profile], object]) -> list[Profile]:
    """Narrow the columns by each test in turn, passing over one that would leave none."""
    for test in tests:
        columns = list(filter(test, columns)) or columns
    return columns


def are_probabilities(scores: Floats) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def is_below(low: Floats, high: Floats) -> bool:
    return len(low) > 0 and len(high) > 0 and bool(low.max() < high.min())


def sum_to_one(columns: Collection[Profile]) -> bool:
    """Whether the columns are one probability a class, allowing for rounding."""
    sums = np.sum([column.values.clip(-2, 2) for column in columns], axis=0)
    gaps = np.abs(sums[~np.isnan(sums)] - 1)
    return len(gaps) > 0 and bool(gaps.max() < 0.005 * len(columns) + 1e-9)
