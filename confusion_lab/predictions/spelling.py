"""When two ways of writing a label mean the same."""

import re
import unicodedata

INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\u200b\ufeff]")
WHOLE = re.compile(r"\+?(-?(?:0|[1-9]\d*))(?:[.,]0+)?")
SCIENTIFIC = re.compile(r"[+-]?\d[.,]\d+[eE][+-]?\d{1,2}|[+-]?\de[+-]\d\d")
# A class's number as Transformers, NumPy and PyTorch print it.
WRAPPED = re.compile(r"label_(\d+)|\[(\d+)\.?0?\]|tensor\(\[?(\d+)\.?\]?(?:, device=.*)?\)")
BOOLEANS = {"true": "1", "false": "0"}
NOT_AVAILABLE = {"na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "(null)"}
SHEET_ERRORS = {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"}
# What PyTorch, segmentation masks and surveys write for a case that has no label.
IGNORED_CODES = {"-100", "-99", "-999", "255", "999"}
# Next to numbers these are gaps too, but next to words they are classes like any other.
GAPS_AMONG_NUMBERS = {"none", "-", "?", "."}


def tidy(label: str) -> str:
    """A label without what cannot be seen, and a whole number in its shortest form."""
    label = " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", label)).split())
    narrow = unicodedata.normalize("NFKC", label).replace("−", "-")
    if SCIENTIFIC.fullmatch(narrow):
        narrow = repr(float(narrow.replace(",", ".")))
    if whole := WHOLE.fullmatch(narrow):
        return "0" if whole[1] == "-0" else whole[1]
    return label


def folded(label: str) -> str:
    """What remains of a tidy label without letter case, width, leading zeros and wrapping."""
    label = unicodedata.normalize("NFKC", label).casefold()
    if wrapped := WRAPPED.fullmatch(label):
        label = "".join(wrapped.groups(""))
    if label.isdecimal():
        return label.lstrip("0") or "0"
    return BOOLEANS.get(label, label)


def bare(label: str) -> str:
    """A label without the quotation marks and the stop that a language model puts around it."""
    if label.casefold() in SHEET_ERRORS:
        return label
    return label.lstrip("\"'“‘`*").rstrip("\"'”’`*.,;:!。").strip() or label


def is_number(label: str) -> bool:
    return re.fullmatch(r"-?\d+([.,]\d+)?", folded(label)) is not None


def possible_gaps(labels: set[str]) -> set[str]:
    """The labels that may stand for a missing value."""
    gaps = {label for label in labels if label.casefold() in NOT_AVAILABLE}
    doubtful = {label for label in labels if label.casefold() in GAPS_AMONG_NUMBERS}
    rest = labels - gaps - doubtful
    return gaps | doubtful if len(rest) > 1 and all(map(is_number, rest)) else gaps


def ignored_codes(labels: set[str]) -> set[str]:
    """Codes such as -100 and 255, if they stand far from the small codes of the classes."""
    odd, rest = labels & IGNORED_CODES, labels - IGNORED_CODES
    if not (odd and rest and all(re.fullmatch(r"-1|\d{1,9}", label) for label in rest)):
        return set()
    # A mask of just 0 and 255 has two classes.
    beyond = max(map(int, rest)) + 20 if len(rest) > 1 else float("inf")
    return {code for code in odd if int(code) < 0 or int(code) > beyond}


def in_order(labels: list[str]) -> list[str]:
    """Alphabetical, with `class 2` before `class 10`."""

    def key(label: str) -> tuple[float, list[str], str]:
        value = float(folded(label).replace(",", ".")) if is_number(label) else float("inf")
        parts = re.split(r"(\d+)", label.casefold())
        return value, [part.zfill(20) if part.isdecimal() else part for part in parts], label

    return sorted(labels, key=key)


def find_class(wanted: str, classes: list[str]) -> str | None:
    """The class that a user means by `1.0`, `TRUE` or `Cat`."""
    if tidy(wanted) in classes:
        return tidy(wanted)
    alike = [name for name in classes if folded(name) == folded(tidy(wanted))]
    return alike[0] if len(alike) == 1 else None
