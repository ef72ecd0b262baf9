"""Parquet, whose few bytes can unpack to very many."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.arrays import Arrow
from confusion_lab.predictions.notices import InputError, Unusable, quoted, warning
from confusion_lab.predictions.reading.typed import numbered_table, plain
from confusion_lab.predictions.table import Column, Origin, Table

BATCH_ROWS = 2**15
LEAST_BATCH_ROWS = 256


def read_parquet(data: bytes) -> Table:
    try:
        return _read(data)
    except (ValueError, OSError, NotImplementedError, TypeError, LookupError):
        raise InputError("damaged", kind="Parquet") from None


def _read(data: bytes) -> Table:
    metadata = pq.read_metadata(pa.BufferReader(data))
    limits.check_shape(metadata.num_rows, metadata.num_columns)
    limits.check_bytes(metadata.num_rows * sum(max(c.length, 4) for c in metadata.schema))
    groups = list(map(metadata.row_group, range(metadata.num_row_groups)))
    limits.check_bytes(sum(group.total_byte_size for group in groups))
    schema = metadata.schema.to_arrow_schema()
    titles = names.distinct(schema.names)
    flat = [at for at, kind in enumerate(schema.types) if not pa.types.is_nested(kind)]
    nested = [title for at, title in enumerate(titles) if at not in flat]
    if truths := list(filter(names.truth_rank, nested)):
        raise Unusable("multi_label", column=truths[0])
    if len(flat) < 2:
        raise Unusable("lists", column=nested[0]) if nested else InputError("one_column")
    # Text comes as a dictionary, so that it is measured before it is spelled out row by row.
    # Delta-encoded text cannot, and comes in batches small enough for its longest possible value.
    chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
    deltas = [c for c in chunks if {"DELTA_BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY"} & {*c.encodings}]
    paths = {column.path for column in metadata.schema if column.physical_type == "BYTE_ARRAY"}
    paths -= {chunk.path_in_schema for chunk in deltas}
    longest = max([1, *(chunk.total_uncompressed_size for chunk in deltas)])
    step = min(BATCH_ROWS, max(LEAST_BATCH_ROWS, limits.UNPACKED_BYTES // 2 // longest))
    file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=sorted(paths))
    wanted = [schema.names[at] for at in flat] if nested else None
    batches, rows, size = [], 0, 0
    for batch in file.iter_batches(step, columns=wanted, use_threads=False):
        limits.check_shape(rows := rows + batch.num_rows)
        limits.check_bytes(size := size + sum(map(_spelled_size, batch.columns)))
        batches.append(list(map(plain, batch.columns)))
    cells = map(pa.chunked_array, zip(*batches, strict=True))
    columns = {titles[at]: Column(at, of_one) for at, of_one in zip(flat, cells, strict=False)}
    passed_over = (warning("nested", columns=quoted(nested)),) if nested else ()
    return numbered_table(columns, Origin("parquet"), passed_over)


def _spelled_size(chunk: Arrow) -> int:
    chunk.validate(full=True)
    if not pa.types.is_dictionary(chunk.type):
        return int(chunk.nbytes)
    lengths = pc.binary_length(chunk.dictionary.cast(pa.large_binary())).take(chunk.indices)
    return int(pc.sum(lengths).as_py() or 0) + 4 * len(chunk)
