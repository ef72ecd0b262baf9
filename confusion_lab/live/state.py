"""A page's state, which is also its link, and how the values that change it are checked."""

import json
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Self, TypeVar
from urllib.parse import urlencode

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
)

T = TypeVar("T")
PRIVATE = "private"
OUT_OF_RANGE = "app.refused.range"


def one_line(name: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError("a name cannot hold control characters")
    return name.strip()


def _split(value: object) -> object:
    if not isinstance(value, str):
        return value
    return value.split(",") if value else []


def _from_json(value: object) -> object:
    if isinstance(value, str) and value.count("[") > 100:
        raise ValueError("a list of names is flat")
    return json.loads(value) if isinstance(value, str) else value


Name = Annotated[str, Field(max_length=40), AfterValidator(one_line)]
Commas = BeforeValidator(_split)
# A name may hold a comma, so a list of names travels as JSON.
Names = Annotated[tuple[Name, ...], BeforeValidator(_from_json)]


class Refusal(ValueError):
    """A change that is turned down. It holds the key of the words that say why."""


class State(BaseModel):
    """Frozen and validated. A field's default is what the page opens on.

    Every field is a name in the link, except one called `private`. That one is a `State` too, and
    holds what is the visitor's alone, such as their answers.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def link_names(cls) -> list[str]:
        return [name for name in cls.model_fields if name != PRIVATE]

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> tuple[Self, list[str]]:
        """The state in a link, and the names of bad values, which fall back to their defaults."""
        names = cls.link_names()
        given = {name: value for name, value in link.items() if name in names}
        rejected: list[str] = []
        while True:
            try:
                return cls.model_validate(given), rejected
            except ValidationError as error:
                blamed = {fault["loc"][0] for fault in error.errors() if fault["loc"]}
                bad = [name for name in given if name in blamed] or list(given)
                rejected += bad
                given = {name: value for name, value in given.items() if name not in bad}

    def link(self) -> dict[str, str]:
        """Every field that holds something, so that a link outlives a change of defaults."""
        written = {name: _written(value) for name, value in vars(self).items()}
        if names := getattr(self, "names", None):
            written["names"] = json.dumps(names, ensure_ascii=False, separators=(",", ":"))
        return {name: word for name, word in written.items() if word}

    def query(self) -> str:
        return urlencode(self.link())

    def but(self, **changes: Any) -> Self:
        """This state with some fields changed. A bad value fails validation."""
        return self.model_validate(vars(self) | changes)


def _written(value: object) -> str:
    """A value as a link has it. None, False and a state within the state are left out."""
    match value:
        case bool():
            return "1" if value else ""
        case int() | str():
            return str(value)
        case float():
            return str(value).removesuffix(".0")
        case tuple():
            return ",".join(map(_written, value))
    return ""


def whole_number(sent: str, low: int = 0, high: int = 10**12) -> int:
    """What a control sent, for an action that must work with it. A bad value is refused."""
    return int(_within(_adapter(int).validate_python(sent), low, high))


def number(sent: str, low: float = -1e12, high: float = 1e12) -> float:
    return _within(_adapter(float).validate_python(sent), low, high)


def pick(options: Mapping[str, T], sent: str) -> T:
    """The option that a button named. Any other name is refused."""
    if sent not in options:
        raise Refusal(OUT_OF_RANGE)
    return options[sent]


def _within(value: float, low: float, high: float) -> float:
    if not low <= value <= high:
        raise Refusal(OUT_OF_RANGE)
    return value


_adapter = cache(TypeAdapter[Any])
