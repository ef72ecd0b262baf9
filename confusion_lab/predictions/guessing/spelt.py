"""A column of labels, kept as its distinct cells so that respelling a million rows is instant."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Integers, Mask
from confusion_lab.predictions.cells import spellings
from confusion_lab.predictions.notices import Unusable
from confusion_lab.predictions.spelling import SHEET_ERRORS, tidy
from confusion_lab.predictions.table import Column

SPELLINGS_A_CLASS = 5


@dataclass(frozen=True, eq=False)
class Spelt:
    """Each of the `cells` has a label, empty for none, and a size. `codes` give each row's cell."""

    name: str
    cells: list[str]
    labels: list[str]
    cell_sizes: list[int]
    codes: Integers

    @classmethod
    def of(cls, name: str, column: Column, choice: str) -> Self:
        distinct, codes = column.encoded
        if len(distinct) // SPELLINGS_A_CLASS > limits.CLASSES:
            raise Unusable("too_many_classes", choice, column=name, most=limits.CLASSES)
        cells = spellings(column)
        labels = ["" if label.casefold() in SHEET_ERRORS else label for label in map(tidy, cells)]
        return cls(name, cells, labels, np.bincount(codes).tolist(), codes)

    @cached_property
    def sizes(self) -> Counter[str]:
        """How many rows hold each label."""
        sizes: Counter[str] = Counter()
        for label, size in zip(self.labels, self.cell_sizes, strict=True):
            if label and size:
                sizes[label] += size
        return sizes

    @property
    def gaps(self) -> int:
        return len(self.codes) - self.sizes.total()

    @property
    def meanings(self) -> dict[str, str]:
        pairs = zip(self.cells, self.labels, strict=True)
        return {cell: label for cell, label in pairs if label in self.sizes}

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, labels=[names.get(label, label) for label in self.labels])

    def only(self, rows: Mask) -> Self:
        codes = self.codes[rows]
        sizes = np.bincount(codes, minlength=len(self.cells)).tolist()
        return replace(self, codes=codes, cell_sizes=sizes)

    def holding(self, labels: Collection[str]) -> Mask:
        return np.take([label in labels for label in self.labels], self.codes)

    def written_as(self, cells: Collection[str]) -> Mask:
        return np.take([cell in cells for cell in self.cells], self.codes)

    def pairs_with(self, other: Self) -> Counter[tuple[str, str]]:
        """How many rows hold each label here together with each label there."""
        width = len(other.cells)
        found = np.unique(self.codes.astype(np.int64) * width + other.codes, return_counts=True)
        pairs: Counter[tuple[str, str]] = Counter()
        for pair, size in zip(*(each.tolist() for each in found), strict=True):
            pairs[self.labels[pair // width], other.labels[pair % width]] += size
        return pairs
