"""Which rows can be judged: each gap leaves one out with a warning, and nonsense is refused."""

import numpy as np

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Mask
from confusion_lab.predictions.guessing.numbers import Numbers, read_numbers
from confusion_lab.predictions.notices import Choice, InputError, Notice, listed, warning
from confusion_lab.predictions.table import Table


class Rows:
    """`keep` narrows as columns are read, and the reasons are added to `warnings`."""

    def __init__(self, table: Table, warnings: list[Notice]) -> None:
        self.table, self.warnings = table, warnings
        self.keep = np.ones(table.rows, dtype=bool)

    def numbers(self, name: str, choice: Choice) -> Numbers:
        column, delimiter = self.table.columns[name], self.table.origin.delimiter
        numbers = read_numbers(column, delimiter, whole=choice == "count")
        self._refuse(numbers.unreadable, "not_a_number", name, choice)
        self.leave_out(np.isnan(numbers.values), name, "no_number")
        if numbers.doubtful:
            kind = "comma_groups" if numbers.thousands == "," else "comma_is_decimal"
            self.warnings.append(warning(kind, column=name, value=numbers.doubtful))
        return numbers

    def counts(self, name: str) -> Numbers:
        counted = self.numbers(name, "count")
        values = counted.values
        self._refuse((values < 0) | (values > np.floor(values)), "not_a_count", name, "count")
        total = np.minimum(values[self.keep], 2.0 * limits.CASES).sum()
        if total > limits.CASES:
            raise InputError("too_many_cases", "count", column=name, most=limits.CASES)
        if total == 0 and self.keep.any():
            raise InputError("no_cases", "count", column=name)
        return counted

    def _refuse(self, rows: Mask, cause: str, name: str, choice: Choice) -> None:
        if (rows := rows & self.keep).any():
            row = int(rows.argmax())
            value, line = self.table.columns[name].cell(row), str(self.table.lines[row])
            raise InputError(cause, choice, column=name, value=value, line=line)

    def leave_out(self, rows: Mask, name: str, cause: str) -> None:
        if rows.all():
            raise InputError("empty_column", column=name)
        if (rows := rows & self.keep).any():
            self.warnings.append(warning(cause, column=name, **self.where(rows)))
            self.keep &= ~rows

    def where(self, rows: Mask) -> dict[str, object]:
        return {"rows": int(rows.sum()), "lines": listed(self.table.lines[rows])}
