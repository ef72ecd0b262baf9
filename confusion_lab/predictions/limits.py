"""How much one file may hold."""

from confusion_lab.predictions.notices import InputError

ROWS = 10_000_000
COLUMNS = 5_000
CLASSES = 1_000
CASES = 10**15  # the sum of a count column, within what a float counts exactly
UPLOADED_BYTES = 200 * 2**20
UNPACKED_BYTES = 2 * 2**30


def check_rows(rows: int) -> None:
    if rows > ROWS:
        raise InputError("too_many_rows", most=ROWS)


def check_columns(columns: int) -> None:
    if columns > COLUMNS:
        raise InputError("too_many_columns", most=COLUMNS)


def check_unpacked(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise InputError("unpacked_too_big", most=UNPACKED_BYTES // 2**30)
