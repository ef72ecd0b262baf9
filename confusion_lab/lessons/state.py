"""A lesson's state, which is also its link."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self
from urllib.parse import urlencode

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from confusion_lab.figures.scales import MOST_PER_CELL


def _one_line(name: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError("a name cannot hold control characters")
    return name.strip()


def _split(value: object) -> object:
    return (value.split(",") if value else []) if isinstance(value, str) else value


def _from_json(value: object) -> object:
    if isinstance(value, str) and value.count("[") > 100:
        raise ValueError("a list of names is flat")
    return json.loads(value) if isinstance(value, str) else value


SEEDS = 10**6
Count = Annotated[int, Field(ge=0, le=MOST_PER_CELL)]
Share = Annotated[float, Field(ge=0, le=1)]
Seed = Annotated[int, Field(ge=0, lt=SEEDS)]
Name = Annotated[str, Field(max_length=40), AfterValidator(_one_line)]
Commas = BeforeValidator(_split)
# A name may hold a comma, so a list of names travels as JSON.
Names = Annotated[tuple[Name, ...], BeforeValidator(_from_json)]


class Refusal(ValueError):
    """A change that is turned down for a reason of its own. It holds the reason's key."""


class State(BaseModel):
    """Frozen and validated. A field's default is the lesson's opening example."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    private: ClassVar[tuple[str, ...]] = ()  # The fields that stay out of the address.

    @classmethod
    def from_link(cls, query: Mapping[str, str]) -> tuple[Self, list[str]]:
        """The state in a link, and the names of bad values, which fall back to their defaults."""
        fields = cls.model_fields
        given = {name: value for name, value in query.items() if name in fields}
        rejected: list[str] = []
        while True:
            try:
                return cls.model_validate(given), rejected
            except ValidationError as error:
                bad = {str(fault["loc"][0]) for fault in error.errors() if fault["loc"]}
                bad = bad & given.keys() or set(given)
                rejected += [name for name in given if name in bad]
                given = {name: value for name, value in given.items() if name not in bad}

    def written(self) -> dict[str, str]:
        """Every field that holds something, so that a link outlives a change of defaults."""
        return {name: word for name, value in vars(self).items() if (word := _written(name, value))}

    def query(self) -> str:
        """The whole state, as the browser keeps it."""
        return urlencode(self.written())

    def link(self) -> dict[str, str]:
        return {name: word for name, word in self.written().items() if name not in self.private}

    def under_names_of(self, visitors: Self) -> Self:
        """This state with what the visitor has named in theirs."""
        return self

    def but(self, **changes: Any) -> Self:
        """This state with some fields changed. A bad value raises ValueError."""
        return self.model_validate(vars(self) | changes)


def _written(name: str, value: object) -> str:
    if type(value) in (int, str):
        return str(value)
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if not isinstance(value, tuple):
        return "1" if value else ""
    if name == "names" and value:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return ",".join(map(str, value))
