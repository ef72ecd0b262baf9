"""Columns that are already in memory, as lists, arrays or Series."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Arrow
from confusion_lab.predictions.notices import InputError, listed
from confusion_lab.predictions.table import Column, Origin, Table


def table_of_columns(columns: Mapping[str, Iterable[Any]]) -> Table:
    """None and NaN are empty cells. Rows are matched by position and numbered from 1."""
    arrays = {name: _array(values) for name, values in columns.items()}
    if len({len(array) for array in arrays.values()}) > 1:
        sizes = listed(f"{name} {len(array):,}" for name, array in arrays.items())
        raise InputError("unequal_columns", sizes=sizes)
    rows = max(map(len, arrays.values()), default=0)
    if not rows:
        raise InputError("no_rows")
    limits.check_rows(rows)
    named = {name: Column(name, at, (arrays[name],)) for at, name in enumerate(arrays)}
    return Table(named, np.arange(1, rows + 1, dtype=np.int32), Origin("memory"))


def _array(values: Any) -> Arrow:
    values = np.asarray(values) if hasattr(values, "__array__") else list(values)
    try:
        array = pa.array(values, from_pandas=True)
    except (pa.ArrowException, OverflowError):
        array = pa.array([None if value is None else str(value) for value in values])
    return array if pa.types.is_float64(array.type) else array.cast(pa.string())
