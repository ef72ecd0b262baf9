"""How much one file may hold."""

from confusion_lab.predictions.notices import InputError

ROWS = 10_000_000
COLUMNS = 5_000
CLASSES = 1_000
MODELS = 20
CASES = 10**15  # the sum of a count column, within what a float counts exactly
UPLOADED_BYTES = 200 * 2**20
UNPACKED_BYTES = 2 * 2**30


def check_rows(rows: int) -> None:
    if rows > ROWS:
        raise InputError("too_many_rows", most=ROWS)


def check_columns(columns: int) -> None:
    if columns > COLUMNS:
        raise InputError("too_many_columns", most=COLUMNS)


def check_bytes(size: int, most: int | None = None) -> None:
    if size > (most := most or UNPACKED_BYTES):
        limit = f"{most // 2**30} GB" if most >= 2**30 else f"{most // 2**20} MB"
        raise InputError("too_big", most=limit)
