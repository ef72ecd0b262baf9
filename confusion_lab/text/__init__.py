"""The catalogue of words, and those that several pages use: a folder of TOML files a language."""

from confusion_lab.text.catalog import LANGUAGES, Text, best_language, messages, section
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
    "section",
    "shown",
]
