"""JSON Lines, with one record a case, or one JSON record whose lists are the columns.

A record inside a record gives columns such as `scores.cat`.
"""

import io
import json
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.arrays import strings
from confusion_lab.predictions.notices import InputError, quoted, warning
from confusion_lab.predictions.reading.assembly import table_of_records
from confusion_lab.predictions.reading.header import Header, Record, is_blank
from confusion_lab.predictions.reading.measures import refuse_measures_in_text
from confusion_lab.predictions.reading.typed import numbered_table
from confusion_lab.predictions.table import Column, Origin, Table

RECORDS_WITH_NAMES = 10_000
OUTPUTS = names.PREDICTION | names.SCORE


def read_json(data: bytes) -> Table:
    if (record := _only_record(data)) is None:
        return _table_of_lines(data)
    lists = {name: value for name, value in _flat(record).items() if isinstance(value, list)}
    is_flat = not any(isinstance(value, list | dict) for value in record.values())
    if is_flat and b"\n" not in data.strip():
        return _table_of_lines(data)
    if len(lists) < 2 or any(isinstance(cells[0], dict) for cells in lists.values() if cells):
        refuse_measures_in_text(data[:4000].decode(errors="ignore"))
        raise InputError("json")
    # A shorter list, such as the names of the classes, is no column unless it is named like one.
    longest = max(map(len, lists.values()))
    kept = [n for n in lists if len(lists[n]) == longest or names.says(n, names.TRUTH | OUTPUTS)]
    limits.check_shape(longest, len(kept))
    cells = [pa.chunked_array([strings(list(map(_written, lists[name])))]) for name in kept]
    columns = {name: Column(at, cells[at]) for at, name in enumerate(names.distinct(kept))}
    return numbered_table(columns, Origin("json"))


def _only_record(data: bytes) -> dict[str, Any] | None:
    """The whole text as one record, which JSON Lines of several cases is not."""
    try:
        return dict(json.loads(data))
    except (ValueError, RecursionError):
        return None


def _table_of_lines(data: bytes) -> Table:
    cases = _cases(data)
    first = list(islice(cases, RECORDS_WITH_NAMES))
    times = Counter(chain.from_iterable(case for _, case in first))
    sparse = _sparse_keys(times, len(first))
    header = Header([name for name in times if name not in sparse])
    if sparse:
        found = {"most": limits.SPARSE_KEYS, "keys": quoted(islice(sparse, 3))}
        if len(header.names) < 2 or _lacks_outputs(header.names, sparse):
            raise InputError("sparse_keys", **found)
        header.warnings.append(warning("sparse_keys", total=len(sparse), **found))
    limits.check_shape(columns=len(header.names))
    rows = (
        Record(line, [_written(case.get(name)) for name in header.names])
        for line, case in chain(first, cases)
    )
    return table_of_records(rows, header, Origin("json"))


def _sparse_keys(times: Counter[str], records: int) -> dict[str, None]:
    """The keys that most records lack, if they are many, and all of an inner record made of such.

    As columns they would be nearly empty, and take far more memory than the file does.
    """
    rare = [name for name in times if 2 * times[name] < records]
    if len(rare) <= limits.SPARSE_KEYS:
        return {}
    inside = Counter(name.rpartition(".")[0] for name in rare if "." in name)
    parents = {parent for parent in inside if inside[parent] > limits.SPARSE_KEYS}
    return dict.fromkeys(rare + [name for name in times if name.rpartition(".")[0] in parents])


def _lacks_outputs(kept: list[str], sparse: dict[str, None]) -> bool:
    """Whether the only predictions or scores are among the sparse keys."""
    if any(names.says(name, OUTPUTS) for name in kept):
        return False
    return any(names.says(name, OUTPUTS | {"top"}) for name in islice(sparse, 100))


def _cases(data: bytes) -> Iterator[tuple[int, dict[str, Any]]]:
    for line, text in enumerate(io.TextIOWrapper(io.BytesIO(data), "utf-8"), 1):
        try:
            if text[0] == "{" or not (is_blank([text]) or text.startswith(("#", "//"))):
                yield line, _flat(json.loads(text.lstrip("\ufeff")))
        except (ValueError, AttributeError, RecursionError):
            raise InputError("json_line", line=str(line)) from None


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    values = {}
    for name, value in record.items():
        if isinstance(value, dict):
            values.update(_flat(value, f"{prefix}{name}."))
        else:
            values[prefix + name] = value
    return values


def _written(value: object) -> str:
    return "" if value is None else str(value)
