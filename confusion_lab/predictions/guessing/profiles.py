"""What a sample of each column's cells looks like."""

import re
from dataclasses import dataclass

import numpy as np

from confusion_lab.predictions.arrays import Floats, strings
from confusion_lab.predictions.guessing.numbers import read_numbers
from confusion_lab.predictions.guessing.spelling import NOT_AVAILABLE, folded, tidy
from confusion_lab.predictions.names import has_role, says_count, says_identifier
from confusion_lab.predictions.table import Column, Table

SAMPLED_ROWS = 1000
SAMPLED_CELLS = 50_000


@dataclass(frozen=True, eq=False)
class Profile:
    """`labels` are the filled cells, folded; `values` has a number or NaN for every sampled row."""

    name: str
    labels: list[str]
    values: Floats
    is_numeric: bool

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
    def is_identifier(self) -> bool:
        """By its name, or because it numbers the rows."""
        if says_identifier(self.name):
            return True
        if has_role(self.name) and not (says_count(self.name) and len(self.labels) > 9):
            return False
        if len(set(self.labels)) < len(self.labels) or self.is_fractional:
            return False
        is_numbering = self.is_whole and bool(np.all(np.diff(self.numbers) == 1))
        is_unnamed = re.fullmatch(r"#\d+", self.name) is not None
        is_long = len(self.labels) > 20 and not self.is_numeric
        return len(self.labels) > 2 and (is_numbering or is_unnamed or is_long)

    def share_among(self, labels: set[str]) -> float:
        return sum(label in labels for label in self.labels) / max(len(self.labels), 1)


def profile(table: Table) -> dict[str, Profile]:
    """The same seeded rows of every column, drawn from the whole file since it may be sorted."""
    size = min(table.rows, SAMPLED_ROWS, max(50, SAMPLED_CELLS // len(table.columns)))
    rows = np.zeros(table.rows, dtype=bool)
    rows[np.random.default_rng(0).choice(table.rows, size, replace=False)] = True
    return {
        name: _profile(name, column.only(rows).cells(), table.origin.delimiter)
        for name, column in table.columns.items()
    }


def _profile(name: str, cells: list[str], delimiter: str) -> Profile:
    numbers = read_numbers(Column(name, 0, (strings(cells),)), delimiter)
    meanings = {cell: folded(tidy(cell[:200])) for cell in set(cells)}
    labels = [meanings[cell] for cell in cells if meanings[cell] not in {"", *NOT_AVAILABLE}]
    is_numeric = np.count_nonzero(~np.isnan(numbers.values)) > numbers.unreadable.sum()
    return Profile(name, labels, numbers.values, bool(is_numeric))


def sum_to_one(profiles: list[Profile]) -> bool:
    """Whether the columns are one probability a class, allowing for rounding."""
    with np.errstate(over="ignore", invalid="ignore"):
        sums = np.sum([column.values for column in profiles], axis=0)
    sums = sums[~np.isnan(sums)]
    return len(sums) > 0 and bool(np.all(np.abs(sums - 1) < 0.005 * len(profiles) + 1e-9))
