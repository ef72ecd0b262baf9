"""When two ways of writing a label mean the same."""

import re
import unicodedata

from confusion_lab.predictions.names import readings, words

INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\u200b\ufeff]")
WHOLE = re.compile(r"\+?(-?(?:0|[1-9]\d*))(?:[.,]0+)?")
SCIENTIFIC = re.compile(r"[+-]?\d[.,]\d+[eE][+-]?\d{1,2}|[+-]?\de[+-]\d\d")
BOOLEANS = {"true": "1", "false": "0"}
NOT_AVAILABLE = {"na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "(null)"}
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
    """What remains of a tidy label when letter case, width and leading zeros do not count."""
    label = unicodedata.normalize("NFKC", label).casefold()
    return BOOLEANS.get(label) or (label.lstrip("0") or "0" if label.isdecimal() else label)


def is_number(label: str) -> bool:
    return re.fullmatch(r"-?\d+([.,]\d+)?", folded(label)) is not None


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


def owners(columns: list[str], classes: list[str]) -> dict[str, str]:
    """For each column that is named after a class, such as `p_fraud`, that class."""
    by_words: dict[tuple[str, ...], list[str]] = {}
    for name in classes:
        spellings = {name, folded(name), *(k for k, v in BOOLEANS.items() if v == folded(name))}
        for spelled in {tuple(words(spelling)) for spelling in spellings}:
            by_words.setdefault(spelled, []).append(name)
    found = {}
    for column in columns:
        alike = next((by_words[held] for held in readings(column) if held in by_words), [])
        if len(alike) > 1:  # `p_C` beside `p_c`, or `p_A+` beside `p_A-`
            alike = [name for name in alike if column.endswith(name)]
        if column in classes or alike:
            found[column] = column if column in classes else max(alike, key=len)
    return found
