"""A lesson's state, which is also its link."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Self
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


Count = Annotated[int, Field(ge=0, le=MOST_PER_CELL)]
Rate = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(max_length=40), AfterValidator(_one_line)]
Commas = BeforeValidator(_split)
# A name may hold a comma, so a list of names travels as JSON.
Names = Annotated[tuple[Name, ...], BeforeValidator(_from_json)]


class State(BaseModel):
    """Frozen and validated. A field's default is the lesson's opening example."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def from_link(cls, query: Mapping[str, str]) -> tuple[Self, list[str]]:
        """The state in a link, and the names of bad values, which fall back to their defaults."""
        given = {name: value for name, value in query.items() if name in cls.model_fields}
        rejected: list[str] = []
        while True:
            try:
                return cls.model_validate(given), rejected
            except ValidationError as error:
                bad = {str(fault["loc"][0]) for fault in error.errors() if fault["loc"]}
                bad = bad & given.keys() or set(given)
                rejected += [name for name in given if name in bad]
                given = {name: value for name, value in given.items() if name not in bad}

    def link(self) -> dict[str, str]:
        """Every field that holds something, so that a link outlives a change of defaults."""
        return {
            name: self._written(name, value)
            for name, value in vars(self).items()
            if value is not None and value is not False and value not in ("", ())
        }

    def query(self) -> str:
        return urlencode(self.link())

    def but(self, **changes: Any) -> Self:
        """This state with some fields changed. A bad value raises ValueError."""
        return self.model_validate(vars(self) | changes)

    @staticmethod
    def _written(name: str, value: object) -> str:
        if name == "names":
            return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        if isinstance(value, tuple):
            return ",".join(map(str, value))
        return "1" if value is True else str(value).removesuffix(".0" * isinstance(value, float))
