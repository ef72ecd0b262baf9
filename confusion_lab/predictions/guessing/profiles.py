"""What a column's name and a sample of its cells say about it."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from functools import cached_property

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.arrays import Floats, Mask
from confusion_lab.predictions.cells import spellings
from confusion_lab.predictions.guessing.spelt import Spelt
from confusion_lab.predictions.numbers import numbers_in
from confusion_lab.predictions.spelling import (
    NOT_AVAILABLE,
    SHEET_ERRORS,
    bare,
    folded,
    ignored_codes,
    in_order,
    possible_gaps,
    tidy,
)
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
        written = self.column.only(rows).text.to_pylist()
        meanings = {cell: _meaning(cell) for cell in set(written)}
        self.cells = [meanings[cell] for cell in written]
        self.sizes = Counter(filter(None, self.cells))
        self.kinds = set(self.sizes)
        self.repeats = 2 * len(self.kinds) <= self.sizes.total()
        self.values, unreadable, *_ = numbers_in(written, table.origin.delimiter)
        self.numbers = self.values[np.isfinite(self.values)]
        self.is_numeric = len(self.numbers) > int(unreadable.sum())
        self.is_fractional = self.is_numeric and bool(np.any(self.numbers % 1))
        self.is_whole = self.is_numeric and not self.is_fractional
        self.is_within_one = self.is_numeric and are_probabilities(self.numbers)
        self.is_probability = self.is_fractional and self.is_within_one
        self.is_bystander = names.ends_in(name, names.BYSTANDER)
        self.is_fold = self.says(names.FOLD)

    def says(self, vocabulary: set[str]) -> bool:
        return names.says(self.name, vocabulary)

    @cached_property
    def says_output(self) -> bool:
        """A `risk` of low and high holds labels, though its name is that of a score."""
        is_called_score = self.says(names.SCORE) or self.name.lower() == "s"
        holds_words = self.kinds and not (self.is_numeric or self.holds_lists)
        is_score = is_called_score and (not holds_words or self.name.lower() == "p")
        return self.says(names.PREDICTION) or is_score

    @cached_property
    def all_kinds(self) -> set[str]:
        """Those of the whole column, since a sample may miss a rare value."""
        return set(map(_meaning, spellings(self.column))) - {""}

    @cached_property
    def is_constant(self) -> bool:
        return len(self.kinds) == 1 and len(self.column.encoded[0]) == 1

    @cached_property
    def is_empty(self) -> bool:
        return not self.kinds and not self.all_kinds

    @cached_property
    def holds_lists(self) -> bool:
        return all(map(BRACKETED.match, self.kinds)) and any(map(NEXT_ITEM.search, self.kinds))

    @cached_property
    def counts_up(self) -> bool:
        return self.is_whole and len(self.numbers) > 2 and bool(np.all(np.diff(self.numbers) == 1))

    @cached_property
    def is_idle(self) -> bool:
        """Whether it is empty, or only tells rows or folds apart."""
        # A `key` that holds a few words over and over is a column of labels.
        holds_labels = not self.is_numeric and 10 * len(self.kinds) <= self.sizes.total()
        is_called_id = names.says_identifier(self.name) and (self.is_fold or not holds_labels)
        return not self.kinds or is_called_id or self._numbers_the_rows()

    def likely_classes(self) -> tuple[str, ...]:
        """The labels of the whole column, without those that are likely to mark a gap."""
        labels = set(Spelt.of(self.name, self.column, "truth").sizes)
        labels -= possible_gaps(labels)
        return tuple(in_order(list(labels - ignored_codes(labels))))

    def share_among(self, labels: set[str]) -> float:
        return sum(self.sizes[label] for label in labels & self.kinds) / max(self.sizes.total(), 1)

    def separates(self, other: "Profile") -> bool:
        """Whether a threshold on this column gives the other's two labels."""
        if len(other.kinds) != 2 or other.sizes.total() <= FEW_ROWS:
            return False
        cells, is_known = np.array(other.cells), ~np.isnan(self.values)
        one, another = (self.values[is_known & (cells == label)] for label in other.kinds)
        return is_below(one, another) or is_below(another, one)

    def _numbers_the_rows(self) -> bool:
        size = self.sizes.total()
        if size < 3 or len(self.kinds) < size or self.is_fractional:
            return False
        if names.has_role(self.name) and not (names.is_one_of(self.name, names.COUNT) and size > 9):
            return size > FEW_ROWS and names.is_one_of(self.name, {"predictionid"})
        return self.counts_up or self.name[0] == "#" or (size > FEW_ROWS and not self.is_numeric)


def _meaning(cell: str) -> str:
    label = folded(bare(tidy(cell[:100] + cell[100:][-100:])))
    return "" if label in NOT_AVAILABLE or label in SHEET_ERRORS else label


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
    return not (np.any(scores < 0) or np.any(scores > 1))


def is_below(low: Floats, high: Floats) -> bool:
    return len(low) > 0 and len(high) > 0 and bool(low.max() < high.min())


def rise_together(one: Floats, other: Floats) -> bool:
    is_known = np.isfinite(one) & np.isfinite(other)
    return bool(is_known.sum() > 1 and np.cov(one[is_known], other[is_known])[0, 1] > 0)


def sum_to_one(columns: Collection[Profile]) -> bool:
    """Whether the columns are one probability a class, allowing for rounding."""
    sums = np.sum([column.values.clip(-2, 2) for column in columns], axis=0)
    gaps = np.abs(sums[~np.isnan(sums)] - 1)
    return len(gaps) > 0 and bool(gaps.max() < 0.005 * len(columns) + 1e-9)
