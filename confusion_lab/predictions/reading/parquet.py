"""Parquet, whose few bytes can unpack to very many."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Arrow
from confusion_lab.predictions.notices import InputError, quoted, warning
from confusion_lab.predictions.reading.assembly import distinct_names
from confusion_lab.predictions.table import Column, Origin, Table

BATCH_ROWS = 2**15
LEAST_BATCH_ROWS = 256


def read_parquet(data: bytes) -> Table:
    try:
        return _read(data)
    except (pa.ArrowException, OSError, ValueError):
        raise InputError("damaged", kind="Parquet") from None


def _read(data: bytes) -> Table:
    metadata = pq.read_metadata(pa.BufferReader(data))
    _check_declared_size(metadata)
    fields = list(metadata.schema.to_arrow_schema())
    names = distinct_names(field.name for field in fields)
    flat = [at for at, field in enumerate(fields) if not pa.types.is_nested(field.type)]
    nested = [
        name for name, field in zip(names, fields, strict=True) if pa.types.is_nested(field.type)
    ]
    if len(flat) < 2:
        raise InputError("lists", column=nested[0]) if nested else InputError("one_column")
    # Text comes as a dictionary, so that it is measured before it is spelled out row by row.
    # Delta-encoded text cannot, and comes in batches small enough for its longest possible value.
    paths = {column.path for column in metadata.schema if column.physical_type == "BYTE_ARRAY"}
    deltas = [chunk for chunk in _chunks(metadata) if _is_delta_text(chunk)]
    paths -= {chunk.path_in_schema for chunk in deltas}
    longest = max([1, *(chunk.total_uncompressed_size for chunk in deltas)])
    step = min(BATCH_ROWS, max(LEAST_BATCH_ROWS, limits.UNPACKED_BYTES // 2 // longest))
    file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=sorted(paths))
    wanted = None if len(flat) == len(fields) else [fields[at].name for at in flat]
    chunks: list[list[Arrow]] = [[] for _ in flat]
    rows = size = 0
    for batch in file.iter_batches(step, columns=wanted, use_threads=False):
        limits.check_rows(rows := rows + batch.num_rows)
        limits.check_unpacked(size := size + sum(map(_spelled_size, batch.columns)))
        for column, chunk in zip(chunks, batch.columns, strict=True):
            column.append(_plain(chunk))
    if not rows:
        raise InputError("no_rows")
    columns = {
        names[at]: Column(names[at], at, tuple(cut)) for at, cut in zip(flat, chunks, strict=True)
    }
    warnings = (warning("nested", columns=quoted(nested)),) if nested else ()
    return Table(columns, np.arange(1, rows + 1, dtype=np.int32), Origin("parquet"), warnings)


def _check_declared_size(metadata: Arrow) -> None:
    limits.check_rows(metadata.num_rows)
    limits.check_columns(metadata.num_columns)
    limits.check_unpacked(metadata.num_rows * sum(max(c.length, 4) for c in metadata.schema))
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    limits.check_unpacked(sum(group.total_byte_size for group in groups))


def _chunks(metadata: Arrow) -> list[Arrow]:
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    return [group.column(at) for group in groups for at in range(group.num_columns)]


def _is_delta_text(chunk: Arrow) -> bool:
    return any(name.startswith("DELTA") and name.endswith("ARRAY") for name in chunk.encodings)


def _spelled_size(chunk: Arrow) -> int:
    chunk.validate(full=True)
    if not pa.types.is_dictionary(chunk.type):
        return int(chunk.nbytes)
    lengths = pc.binary_length(chunk.dictionary.cast(pa.large_binary())).take(chunk.indices)
    return int(pc.sum(lengths).as_py() or 0) + 4 * len(chunk)


def _plain(chunk: Arrow) -> Arrow:
    """Doubles and integers as they are, and the rest as a CSV export would write it."""
    if pa.types.is_float64(chunk.type) or pa.types.is_integer(chunk.type):
        return chunk
    try:
        return chunk.cast(pa.string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # pictures and other raw bytes
        return pa.nulls(len(chunk), pa.string())
