"""One module a command. Each imports what it needs only when run, so that all start quickly."""

import argparse
from collections.abc import Callable


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argparse type that says what it allows."""

    def parse(written: str) -> int:
        if not (written.isdecimal() and len(written) < 20 and low <= int(written) <= high):
            raise argparse.ArgumentTypeError(f"must be a whole number from {low} to {high}")
        return int(written)

    return parse
