"""Look a message up and fill its placeholders."""

import math
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from confusion_lab.text.korean import PARTICLES, with_particle
from confusion_lab.text.numbers import count, percent, score

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/app.toml")))


@dataclass(frozen=True)
class Text:
    """The words of one language: `Text("en")("f1.title")` is `title` in `en/f1.toml`.

    A placeholder is `{name}` or `{name.attribute}`. A float is written as a score and an int as
    a count. After a colon may come `%`, `count`, `g` (as short as possible), `case|cases` (a
    count and its noun), `quoted`, or a Korean particle, also as `quoted+가`.
    The result is plain text: whoever shows it escapes it.
    """

    language: str

    def __call__(self, key: str, /, **values: Any) -> str:
        pieces = []
        for literal, path, style in _parsed(self.language, key):
            pieces.append(literal)
            if path:
                value = values[path[0]]
                for attribute in path[1:]:
                    value = getattr(value, attribute)
                pieces.append(self.write(value, style))
        return "".join(pieces)

    def write(self, value: Any, style: str = "") -> str:
        """One value as it would fill a placeholder. NaN is "undefined"."""
        style, _, particle = ("", "", style) if style in PARTICLES else style.partition("+")
        if isinstance(value, float) and math.isnan(value):
            word = self("app.undefined")
        elif not style:
            word = score(value) if isinstance(value, float) else _plain(value)
        elif "|" in style:
            word = f"{count(value)} {style.split('|')[value != 1]}"
        else:
            word = STYLES[style](value)
        return with_particle(word, particle) if particle else word

    def has(self, key: str) -> bool:
        return key in _file(self.language, key.partition(".")[0])


STYLES: dict[str, Any] = {"%": percent, "count": count, "g": "{:g}".format, "quoted": "“{}”".format}


def best_language(locale: str | None) -> str:
    """The language for a browser's locale, such as `ko-KR`."""
    wanted = (locale or "").lower().partition("-")[0]
    return wanted if wanted in LANGUAGES else "en"


def messages(language: str) -> dict[str, str]:
    """All of a language's messages, by key."""
    files = [_file(language, path.stem) for path in sorted((FOLDER / language).glob("*.toml"))]
    return {key: message for file in files for key, message in file.items()}


def _plain(value: Any) -> str:
    return count(value) if type(value) is int else str(value)


@cache
def _parsed(language: str, key: str) -> list[tuple[str, list[str], str]]:
    message = _file(language, key.partition(".")[0])[key]
    return [
        (literal, name.split(".") if name else [], style or "")
        for literal, name, style, _ in Formatter().parse(message)
    ]


@cache
def _file(language: str, name: str) -> dict[str, str]:
    source = (FOLDER / language / f"{name}.toml").read_text(encoding="utf-8-sig")
    return dict(_flatten(name, tomllib.loads(source)))


def _flatten(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{name}", value)
        else:
            yield f"{prefix}.{name}", value.strip()
