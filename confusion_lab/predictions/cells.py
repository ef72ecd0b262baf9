"""Look-ups in a table that both guessing and building need."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from confusion_lab.predictions.arrays import Integers, Mask
from confusion_lab.predictions.notices import listed
from confusion_lab.predictions.numbers import Numbers, read_numbers
from confusion_lab.predictions.plan import Condition, Rows
from confusion_lab.predictions.table import Column, Table

MISSING = -1
_parsed: WeakKeyDictionary[Column, Numbers] = WeakKeyDictionary()


def numbers(table: Table, name: str, *, whole: bool = False) -> Numbers:
    """A column's numbers. Scores are parsed once, and kept only as long as their column is."""
    column = table.columns[name]
    if whole:
        return read_numbers(column, table.origin.delimiter, whole=True)
    if column not in _parsed:
        _parsed[column] = read_numbers(column, table.origin.delimiter)
    return _parsed[column]


def spellings(column: Column) -> list[str]:
    """The distinct cells, in the order of their codes."""
    return list(column.encoded[0].to_pylist())


def places(column: Column, meanings: Mapping[str, str], classes: Sequence[str]) -> Integers:
    """Each row's place among the classes, or `MISSING`."""
    place = {name: at for at, name in enumerate(classes)}
    found = [place.get(meanings.get(cell, ""), MISSING) for cell in spellings(column)]
    return np.array(found, dtype=np.int16).take(column.encoded[1])


def meeting(table: Table, conditions: Iterable[Condition]) -> Mask:
    rows = np.ones(table.rows, dtype=bool)
    for condition in conditions:
        column = table.columns[condition.column]
        rows &= np.take([cell in condition.cells for cell in spellings(column)], column.encoded[1])
    return rows


def narrowed(table: Table, rows: Rows) -> Table:
    if rows == Rows():
        return table
    kept = meeting(table, rows.where)
    if rows.footer:
        kept[np.flatnonzero(kept)[-rows.footer :]] = False
    columns = {name: column.only(kept) for name, column in table.columns.items()}
    return replace(table, columns=columns, lines=table.lines[kept])


def in_case_order(table: Table, conditions: Iterable[Condition], case_id: str | None) -> Integers:
    """One model's rows, in an order that is the same for every model."""
    rows = np.flatnonzero(meeting(table, conditions))
    if case_id is None:
        return rows
    return rows[np.argsort(table.columns[case_id].encoded[1][rows], kind="stable")]


def located(lines: Integers) -> dict[str, object]:
    """How many rows, and which, as a message gives them."""
    return {"rows": len(lines), "lines": listed(lines)}
