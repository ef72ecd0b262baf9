"""A file of any supported kind -> a `Table`. The contents decide the kind, never the name."""

import gzip
import io
import zlib
from dataclasses import replace
from pathlib import Path
from typing import IO

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.choices import UNDECIDED, Choices, Progress, quietly
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.reading.measures import refuse_measures_in_table
from confusion_lab.predictions.reading.text import read_text
from confusion_lab.predictions.table import Table

BLOCK_BYTES = 2**24
WRONG_KINDS = {
    "archive": (b"\x1f\x8b", b"BZh91", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd"),
    "old_workbook": (b"\xd0\xcf\x11\xe0",),
    "document": (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"{\\rtf"),
    "binary": (b"\x93NUMPY", b"\x80\x04\x95", b"\x80\x05\x95", b"ARROW1", b"SQLite format"),
}


def read_table(
    source: bytes | Path | IO[bytes], wanted: Choices = UNDECIDED, progress: Progress = quietly
) -> Table:
    """Read an upload's bytes, a file on disk or an open one, or raise `InputError`."""
    progress("reading")
    most = limits.UPLOADED_BYTES if isinstance(source, bytes) else limits.UNPACKED_BYTES
    try:
        data = _contents(source, most)
        if not data.startswith(b"\x1f\x8b"):
            return _checked(data, wanted)
        table = _checked(_contents(gzip.GzipFile(fileobj=io.BytesIO(data)), most), wanted)
        return replace(table, origin=replace(table.origin, is_plain=False))
    except (gzip.BadGzipFile, zlib.error, EOFError):
        raise InputError("damaged", kind="gzip") from None
    except FileNotFoundError:
        raise InputError("no_file", path=source) from None
    except OSError as error:
        cause = "folder" if isinstance(source, Path) and source.is_dir() else "unopenable"
        raise InputError(cause, path=error.filename or "-", reason=error.strerror) from None
    except MemoryError:
        raise InputError("out_of_memory") from None


def _checked(data: bytes, wanted: Choices) -> Table:
    table = _read(data, wanted)
    if not wanted.truth:
        refuse_measures_in_table(table)
        _refuse_if_sideways(table)
    return table


def _refuse_if_sideways(table: Table) -> None:
    """The names of the columns may run down the first column, with one case a column."""
    name, column = next(iter(table.columns.items()))
    if table.rows + 1 < len(table.names) and table.rows <= limits.MODELS:
        down = [name, *column.text.to_pylist()]
        has_output = any(names.says(cell, names.PREDICTION | names.SCORE) for cell in down)
        has_truth = any(map(names.truth_rank, down))
        if has_truth and has_output and not any(map(names.has_role, table.names[1:])):
            raise InputError("sideways")


def _read(data: bytes, wanted: Choices) -> Table:
    for kind, signatures in WRONG_KINDS.items():
        if data.startswith(signatures):
            raise InputError(kind)
    # The other formats' libraries load only when needed, which keeps a CSV's start-up short.
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from confusion_lab.predictions.reading.workbook import read_workbook

        return read_workbook(data, wanted)
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or b"\x15" in data[:8]):
        from confusion_lab.predictions.reading.parquet import read_parquet

        return read_parquet(data)
    return read_text(data, wanted)


def _contents(source: bytes | Path | IO[bytes] | gzip.GzipFile, most: int) -> bytes:
    if isinstance(source, bytes):
        limits.check_bytes(len(source), most)
        return source
    if isinstance(source, Path):
        limits.check_bytes(size := source.stat().st_size, most)
        with source.open("rb") as file:
            return file.read() if size else _contents(file, most)
    contents = io.BytesIO()  # neither a pipe nor a gzip file tells its size beforehand
    while contents.write(source.read(BLOCK_BYTES)):
        limits.check_bytes(contents.tell(), most)
    return contents.getvalue()
