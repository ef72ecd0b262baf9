"""A reading in progress: the choices so far, the rows still kept, and what the user is to hear."""

from dataclasses import replace
from typing import Any

import numpy as np

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.arrays import Floats, Mask
from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.guessing.profiles import Profile, profile
from confusion_lab.predictions.notices import Choice, InputError, listed, warning
from confusion_lab.predictions.numbers import read_numbers
from confusion_lab.predictions.table import Table


class Draft:
    """`wanted` stays as the user gave it, and `choices` fills up. A question leaves both intact."""

    def __init__(self, table: Table, wanted: Choices) -> None:
        self.table, self.wanted, self.choices = table, wanted, wanted
        self.profiles = profile(table)
        self.classes: list[str] = []
        self.thousands: dict[str, str] = {}
        self.warnings = list(table.warnings)
        self.keep = np.ones(table.rows, dtype=bool)

    @property
    def truth(self) -> str:
        return str(self.choices.truth)

    @property
    def roles(self) -> list[tuple[Choice, str]]:
        """Each column that is chosen so far, after the choice that holds it."""
        chosen = self.choices
        roles = [("truth", chosen.truth), *(("predictions", n) for n in chosen.predictions or ())]
        roles += [*(("scores", name) for name in chosen.scores or ()), ("count", chosen.count)]
        return [(choice, name) for choice, name in roles if name]

    def chosen(self, *choices: Choice) -> list[Profile]:
        return [self.profiles[name] for choice, name in self.roles if choice in choices]

    @property
    def unused(self) -> list[Profile]:
        used = {name for _, name in self.roles}
        return [column for name, column in self.profiles.items() if name not in used]

    @property
    def free(self) -> list[Profile]:
        """The unused columns that may hold labels or scores."""
        return [c for c in self.unused if not (c.is_idle or self.is_called_count(c))]

    def is_called_count(self, column: Profile) -> bool:
        is_called = names.is_one_of(column.name, names.COUNT) and column.name not in self.classes
        return is_called and column.is_numeric

    def settle(self, **choices: Any) -> None:
        self.choices = replace(self.choices, **choices)

    def warn(self, name: str, choice: Choice | None = None, /, **values: Any) -> None:
        self.warnings.append(warning(name, choice, **values))

    def where(self, rows: Mask) -> dict[str, object]:
        return {"rows": int(rows.sum()), "lines": listed(self.table.lines[rows])}

    def leave_out(self, rows: Mask, column: str, cause: str) -> None:
        if rows.all():
            raise InputError("empty_column", column=column)
        if (rows := rows & self.keep).any():
            self.warn(cause, column=column, **self.where(rows))
            self.keep &= ~rows

    def read_scores(self, column: str) -> Floats:
        return self._read_numbers(column, "scores")

    def read_counts(self, column: str) -> Floats:
        counts = self._read_numbers(column, "count")
        self._refuse((counts < 0) | (counts > np.floor(counts)), "not_a_count", column, "count")
        total = np.minimum(counts[self.keep], 2.0 * limits.CASES).sum()
        if total > limits.CASES:
            raise InputError("too_many_cases", "count", column=column, most=limits.CASES)
        if total == 0 and self.keep.any():
            raise InputError("no_cases", "count", column=column)
        return counts

    def _read_numbers(self, column: str, choice: Choice) -> Floats:
        """A gap leaves its row out, with a warning, and a word is refused."""
        cells, delimiter = self.table.columns[column], self.table.origin.delimiter
        numbers = read_numbers(cells, delimiter, whole=choice == "count")
        self._refuse(numbers.unreadable, "not_a_number", column, choice)
        self.leave_out(np.isnan(numbers.values), column, "no_number")
        if numbers.thousands:
            self.thousands[column] = numbers.thousands
        if numbers.doubtful:
            kind = "comma_groups" if numbers.thousands == "," else "comma_is_decimal"
            self.warn(kind, column=column, value=numbers.doubtful)
        return numbers.values

    def _refuse(self, rows: Mask, cause: str, column: str, choice: Choice) -> None:
        if (rows := rows & self.keep).any():
            row = int(rows.argmax())
            value, line = self.table.columns[column].cell(row), str(self.table.lines[row])
            raise InputError(cause, choice, column=column, value=value, line=line)
