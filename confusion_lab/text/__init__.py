"""Every word a user reads. A language is a folder of TOML files beside this one."""

from confusion_lab.text.catalog import LANGUAGES, Text, best_language, messages
from confusion_lab.text.numbers import count, is_rounded, percent, score, shown

__all__ = [
    "LANGUAGES",
    "Text",
    "best_language",
    "count",
    "is_rounded",
    "messages",
    "percent",
    "score",
    "shown",
]
