"""JSON Lines: one record a case. A record inside a record gives columns such as `scores.cat`."""

import io
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from confusion_lab.predictions import limits
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.reading.assembly import table_of_records
from confusion_lab.predictions.reading.header import Header, Record, is_blank
from confusion_lab.predictions.table import Origin, Table

RECORDS_WITH_NAMES = 10_000


def read_json_lines(data: bytes) -> Table:
    cases = _cases(data)
    first = list(islice(cases, RECORDS_WITH_NAMES))
    names = list(dict.fromkeys(name for _, case in first for name in case))
    limits.check_shape(columns=len(names))
    rows = (Record(at, [case.get(name, "") for name in names]) for at, case in chain(first, cases))
    return table_of_records(rows, Header(names), Origin("jsonl"))


def _cases(data: bytes) -> Iterator[tuple[int, dict[str, str]]]:
    for line, text in enumerate(io.TextIOWrapper(io.BytesIO(data), "utf-8-sig"), 1):
        try:
            yield line, {} if is_blank([text]) else dict(_cells(json.loads(text.lstrip("\ufeff"))))
        except (ValueError, AttributeError, RecursionError):
            raise InputError("json_line", line=str(line)) from None


def _cells(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{name}.")
        else:
            yield prefix + name, "" if value is None else str(value)
