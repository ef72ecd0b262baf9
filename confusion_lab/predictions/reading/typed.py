"""Columns that come with types of their own: from lists, arrays, Series or Parquet."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Arrow, strings
from confusion_lab.predictions.notices import InputError, Notice, listed
from confusion_lab.predictions.table import Column, Origin, Table


def table_of_columns(columns: Mapping[str, Iterable[Any]]) -> Table:
    """None, NaN and masked values are empty cells. Rows are matched by position."""
    cells = [pa.chunked_array([_array(values)]) for values in columns.values()]
    named = {name: Column(at, cells[at]) for at, name in enumerate(columns)}
    return numbered_table(named, Origin("memory"))


def numbered_table(
    columns: dict[str, Column], origin: Origin, warnings: tuple[Notice, ...] = ()
) -> Table:
    """Rows that have no lines are numbered from 1."""
    sizes = {name: len(column.cells) for name, column in columns.items()}
    if len(set(sizes.values())) > 1:
        raise InputError("unequal_columns", sizes=listed(f"{n} {s:,}" for n, s in sizes.items()))
    if not (rows := max(sizes.values(), default=0)):
        raise InputError("no_rows")
    limits.check_shape(rows)
    return Table(columns, np.arange(1, rows + 1, dtype=np.int32), origin, warnings)


def plain(cells: Arrow) -> Arrow:
    """Doubles and integers as they are, and the rest as a CSV export would write it."""
    if pa.types.is_float64(cells.type) or pa.types.is_integer(cells.type):
        return cells
    try:
        return cells.cast(pa.string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # pictures and other raw bytes
        return pa.nulls(len(cells), pa.string())


def _array(values: Iterable[Any]) -> Arrow:
    """Values of mixed types, and lists, become the text that they print as."""
    given: Any
    if isinstance(values, np.ma.MaskedArray):
        given = values.tolist()
    elif hasattr(values, "__array__"):
        given = np.asarray(values)
    else:
        given = [None if value is np.ma.masked else value for value in values]
    try:
        array = pa.array(given, from_pandas=True)
        array[:1].cast(pa.string())
    except (pa.ArrowException, OverflowError):
        return strings(["" if value is None else str(value) for value in given])
    return plain(array)
