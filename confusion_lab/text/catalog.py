"""Look a message up and fill its placeholders."""

import math
import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from confusion_lab.text.korean import PARTICLES, with_particle
from confusion_lab.text.numbers import count, percent, score

FOLDER = Path(__file__).parent
LESSONS = FOLDER.parent / "lessons"
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/app.toml")))


class Text(NamedTuple):
    """The words of one language: `Text("en")("app.reset")` is `reset` in `en/app.toml`, and
    `"dice.title"` is `title` in the `en.toml` of that lesson's folder.

    A placeholder is `{name}` or `{name.attribute}`. A float is written as a score and an int as
    a count. After a colon may come `%`, `count`, `g` (as short as possible), `case|cases` (a
    count and its noun), `quoted`, or a Korean particle, also as `quoted+가`.
    The result is plain text: whoever shows it escapes it.
    """

    language: str

    def __call__(self, key: str, /, **values: Any) -> str:
        pieces, placeholders = _parsed(self.language, key)
        if not placeholders:
            return pieces[0]
        pieces = pieces.copy()
        for at, name, attributes, style in placeholders:
            value = values[name]
            pieces[at] = self.write(attributes(value) if attributes else value, style)
        return "".join(pieces)

    def has(self, key: str) -> bool:
        return key in _file(self.language, key.partition(".")[0])

    def write(self, value: Any, style: str = "") -> str:
        """One value as it would fill a placeholder. NaN is "undefined"."""
        if isinstance(value, float) and math.isnan(value):
            word, particle = self("app.undefined"), style.rpartition("+")[2]
            return with_particle(word, particle) if particle in PARTICLES else word
        if not style:
            if isinstance(value, float):
                return score(value)
            return count(value) if type(value) is int else str(value)
        if style in STYLES:
            return STYLES[style](value)
        if "|" in style:
            one, several = style.split("|")
            return f"{count(value)} {one if value == 1 else several}"
        style, _, particle = style.rpartition("+")
        return with_particle(self.write(value, style), particle)


STYLES: dict[str, Callable[[Any], str]] = {
    "%": percent,
    "count": count,
    "g": "{:g}".format,
    "quoted": "“{}”".format,
}


def best_language(locale: str | None) -> str:
    """The language for a browser's locale, such as `ko-KR`."""
    wanted = (locale or "").lower().partition("-")[0]
    return wanted if wanted in LANGUAGES else "en"


def messages(language: str) -> dict[str, str]:
    """All of a language's messages, by key."""
    names = [path.stem for path in sorted(FOLDER.glob("en/*.toml"))]
    names += [path.parent.name for path in sorted(LESSONS.glob("*/en.toml"))]
    return {key: message for name in names for key, message in _file(language, name).items()}


@cache
def section(name: str, language: str = "en") -> dict[str, Any]:
    """One file as it is written. What is not text in it is a fact, and stands in English only."""
    shared = FOLDER / language / f"{name}.toml"
    path = shared if shared.exists() else LESSONS / name / f"{language}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


@cache
def _parsed(language: str, key: str) -> tuple[list[str], list[tuple[int, str, Any, str]]]:
    """A message's literal pieces with gaps between, and what fills each gap."""
    pieces, placeholders = [""], []
    for literal, path, style, _ in Formatter().parse(_file(language, key.partition(".")[0])[key]):
        pieces[-1] += literal
        if path:
            name, _, attributes = path.partition(".")
            placeholders.append(
                (len(pieces), name, attributes and attrgetter(attributes), style or "")
            )
            pieces += ["", ""]
    return pieces, placeholders


@cache
def _file(language: str, name: str) -> dict[str, str]:
    return dict(_flatten(name, section(name, language)))


def _flatten(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{name}", value)
        elif isinstance(value, str):
            yield f"{prefix}.{name}", value.strip()
