"""A reading in progress: the choices so far, the rows still kept, and what the user is to hear."""

from dataclasses import replace
from typing import Any

import numpy as np

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.arrays import Floats, Integers, Mask
from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.guessing.profiles import Profile, profile
from confusion_lab.predictions.notices import InputError, listed, warning
from confusion_lab.predictions.numbers import read_numbers
from confusion_lab.predictions.table import Table

MISSING = -1


class Draft:
    """`wanted` stays as the user gave it, and `choices` fills up. A question leaves both intact."""

    def __init__(self, table: Table, wanted: Choices) -> None:
        self.table, self.wanted, self.choices = table, wanted, wanted
        self.profiles, self.warnings = profile(table), list(table.warnings)
        self.keep = np.ones(table.rows, dtype=bool)
        self.classes: list[str] = []
        self.meanings: dict[str, str] = {}
        self.numbers: dict[Profile, Floats] = {}
        self.thousands: dict[str, str] = {}

    @property
    def truth(self) -> Profile:
        return self.profiles[str(self.choices.truth)]

    @property
    def roles(self) -> list[tuple[str, str]]:
        """Each column that is chosen so far, after the choice that holds it."""
        chosen = self.choices
        roles = [("truth", chosen.truth), *(("predictions", n) for n in chosen.predictions or ())]
        roles += [*(("scores", name) for name in chosen.scores or ()), ("count", chosen.count)]
        return [(choice, name) for choice, name in roles if name]

    @property
    def unused(self) -> list[Profile]:
        used = {name for _, name in self.roles}
        return [column for name, column in self.profiles.items() if name not in used]

    @property
    def free(self) -> list[Profile]:
        """The unused columns that may hold labels or scores."""
        return [c for c in self.unused if not (c.is_idle or self.is_called_count(c))]

    def chosen(self, *choices: str) -> list[Profile]:
        return [self.profiles[name] for choice, name in self.roles if choice in choices]

    def is_called_count(self, column: Profile) -> bool:
        is_called = column.is_numeric and names.is_one_of(column.name, names.COUNT)
        return is_called and column.name not in self.classes

    def settle(self, **choices: Any) -> None:
        self.choices = replace(self.choices, **choices)

    def warn(self, name: str, choice: str | None = None, /, **values: Any) -> None:
        self.warnings.append(warning(name, choice, **values))

    def where(self, rows: Mask) -> dict[str, object]:
        return {"rows": int(rows.sum()), "lines": listed(self.table.lines[rows])}

    def kept(self, values: Any) -> Any:
        return values if self.keep.all() else values[self.keep]

    def leave_out(self, rows: Mask, column: Profile, cause: str) -> None:
        if rows.all():
            raise InputError("empty_column", column=column.name)
        if (rows := rows & self.keep).any():
            self.warn(cause, column=column.name, **self.where(rows))
            self.keep &= ~rows
        if not self.keep.any():
            raise InputError("no_complete_rows")

    def places(self, labels: Profile) -> Integers:
        """Each row's place among the classes, or `MISSING`."""
        spellings, codes = labels.column.encoded
        place = {name: at for at, name in enumerate(self.classes)}
        found = [place.get(self.meanings.get(s, ""), MISSING) for s in spellings.to_pylist()]
        return np.array(found, dtype=np.int16).take(codes)

    def read_counts(self, column: Profile) -> Floats:
        counts = self.read_numbers(column, "count")
        self._refuse((counts < 0) | (counts > np.floor(counts)), "not_a_count", column, "count")
        total = np.minimum(counts[self.keep], 2.0 * limits.CASES).sum()
        if not 0 < total <= limits.CASES:
            cause = "too_many_cases" if total else "no_cases"
            raise InputError(cause, "count", column=column.name, most=limits.CASES)
        return counts

    def read_numbers(self, column: Profile, choice: str) -> Floats:
        """A gap leaves its row out, with a warning, and a word is refused."""
        found = read_numbers(column.column, self.table.origin.delimiter, whole=choice == "count")
        self._refuse(found.unreadable, "not_a_number", column, choice)
        self.leave_out(np.isnan(found.values), column, "no_number")
        if found.thousands:
            self.thousands[column.name] = found.thousands
        if found.doubtful:
            kind = "comma_groups" if found.thousands == "," else "comma_is_decimal"
            self.warn(kind, column=column.name, value=found.doubtful)
        return found.values

    def _refuse(self, rows: Mask, cause: str, column: Profile, choice: str) -> None:
        for row in np.flatnonzero(rows & self.keep)[:1].tolist():
            value, line = column.column.cell(row), str(self.table.lines[row])
            raise InputError(cause, choice, column=column.name, value=value, line=line)
