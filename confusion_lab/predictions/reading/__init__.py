"""A file of any supported kind -> a `Table`. The contents decide the kind, never the name."""

from pathlib import Path
from typing import BinaryIO

from confusion_lab.predictions import limits
from confusion_lab.predictions.choices import UNDECIDED, Choices, Progress, quietly
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.reading.delimited import read_delimited
from confusion_lab.predictions.table import Table

WRONG_KINDS = {
    "archive": (b"\x1f\x8b", b"BZh91", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!", b"\x28\xb5\x2f\xfd"),
    "old_workbook": (b"\xd0\xcf\x11\xe0",),
    "document": (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"{\\rtf"),
    "binary": (b"\x93NUMPY", b"\x80\x04\x95", b"\x80\x05\x95", b"ARROW1", b"SQLite format"),
}


def read_table(
    source: bytes | Path | BinaryIO,
    wanted: Choices = UNDECIDED,
    progress: Progress = quietly,
    *,
    sheet: str | None = None,
) -> Table:
    """Read an upload's bytes or a file on disk, or raise `InputError`."""
    progress("reading")
    if isinstance(source, Path):
        source = _contents(source)
    elif not isinstance(source, bytes):
        source = source.read(limits.UNPACKED_BYTES + 1)
        limits.check_unpacked(len(source))
    elif len(source) > limits.UPLOADED_BYTES:
        raise InputError("upload_too_big", most=limits.UPLOADED_BYTES // 2**20)
    for kind, signatures in WRONG_KINDS.items():
        if source.startswith(signatures):
            raise InputError(kind)
    # The other formats' libraries load only when needed, which keeps a CSV's start-up short.
    if source.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from confusion_lab.predictions.reading.workbook import read_workbook

        return read_workbook(source, sheet or wanted.sheet)
    if source.startswith(b"PAR1") and (source.endswith(b"PAR1") or b"\x15" in source[:8]):
        from confusion_lab.predictions.reading.parquet import read_parquet

        return read_parquet(source)
    return read_delimited(source)


def _contents(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError("folder", path=path)
        limits.check_unpacked(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            contents = file.read() if path.is_file() else file.read(limits.UNPACKED_BYTES + 1)
    except FileNotFoundError:
        raise InputError("no_file", path=path) from None
    except OSError as error:
        raise InputError("unopenable", path=path, reason=error.strerror) from None
    limits.check_unpacked(len(contents))
    return contents
