"""How much one file may hold."""

from confusion_lab.predictions.notices import InputError

ROWS = 10_000_000
COLUMNS = 5_000
CLASSES = 1_000
MODELS = 20
GROUPS = 100
SPARSE_KEYS = 20  # the keys of JSON Lines that most records lack
CASES = 10**15  # the sum of a count column, within what a float counts exactly
UPLOADED_BYTES = 200 * 2**20
UNPACKED_BYTES = 2 * 2**30


def check_shape(rows: int = 0, columns: int = 0) -> None:
    for cause, size, most in (("rows", rows, ROWS), ("columns", columns, COLUMNS)):
        if size > most:
            raise InputError(f"too_many_{cause}", most=most)


def check_matrix(classes: int) -> None:
    if classes > CLASSES:
        raise InputError("matrix_too_large", most=CLASSES)


def check_bytes(size: int, most: int | None = None) -> None:
    if size > (most := most or UNPACKED_BYTES):
        limit = f"{most // 2**30} GB" if most >= 2**30 else f"{most // 2**20} MB"
        raise InputError("too_big", most=limit)
