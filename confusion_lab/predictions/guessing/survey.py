"""What is known of a table while its rows and columns are chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from confusion_lab.predictions import names
from confusion_lab.predictions.cells import narrowed
from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.guessing.profiles import Profile, profile
from confusion_lab.predictions.notices import Notice, Offer, Unusable
from confusion_lab.predictions.plan import Rows
from confusion_lab.predictions.spelling import folded, tidy
from confusion_lab.predictions.table import Table

ROLES = ("truth", "predictions", "scores", "count", "weight", "model_columns")


@dataclass(frozen=True, eq=False)
class Survey:
    """`wanted` is as the user gave it, and `choices` as far as they are settled.

    `table` and `profiles` hold only the `rows` that are chosen so far.
    """

    table: Table
    profiles: Mapping[str, Profile]
    wanted: Choices
    choices: Choices
    rows: Rows = field(default_factory=Rows)
    classes: tuple[str, ...] = ()
    case_id: str | None = None
    notes: tuple[Notice, ...] = ()
    alternatives: Mapping[str, tuple[Offer, ...]] = field(default_factory=dict)

    @classmethod
    def of(cls, table: Table, wanted: Choices) -> Self:
        return cls(table, profile(table), wanted, wanted, notes=table.warnings)

    def settling(self, *notes: Notice, **choices: Any) -> Self:
        return replace(self, choices=replace(self.choices, **choices), notes=self.notes + notes)

    def keeping(self, rows: Rows) -> Self:
        table = narrowed(self.table, rows)
        together = Rows(self.rows.where + rows.where, self.rows.footer + rows.footer)
        return replace(self, table=table, profiles=profile(table), rows=together)

    @property
    def truth(self) -> Profile:
        return self.profiles[str(self.choices.truth)]

    def chosen(self, *roles: str) -> list[Profile]:
        return [self.profiles[name] for role in roles for name in _named(self.choices, role)]

    @property
    def unused(self) -> list[Profile]:
        used = set(self.chosen(*ROLES))
        return [column for column in self.profiles.values() if column not in used]

    @property
    def free(self) -> list[Profile]:
        """The unused columns that may hold labels or scores."""
        return [c for c in self.unused if not (c.is_idle or self.is_called_count(c))]

    def is_called_count(self, column: Profile) -> bool:
        is_called = column.is_numeric and names.is_one_of(column.name, names.COUNT)
        return is_called and column.name not in self.classes

    def find(self, wanted: str, choice: str) -> str:
        """The column that the user means, perhaps in another letter case."""
        if wanted in self.profiles:
            return wanted
        alike = [name for name in self.profiles if folded(tidy(name)) == folded(tidy(wanted))]
        if len(alike) != 1:
            raise Unusable("no_such_column", choice, self.table.names, name=wanted)
        return alike[0]


def find_named_columns(survey: Survey) -> Survey:
    """The columns that the user named must exist, and have one role each."""
    used: set[str] = set()
    for role in ROLES:
        found = tuple(dict.fromkeys(survey.find(n, role) for n in _named(survey.wanted, role)))
        if twice := used.intersection(found):
            raise Unusable("column_twice", role, survey.table.names, name=min(twice))
        used.update(found)
        if isinstance(getattr(survey.wanted, role), tuple):
            survey = survey.settling(**{role: found})
        elif found:
            survey = survey.settling(**{role: found[0]})
    return survey


def _named(choices: Choices, role: str) -> list[str]:
    given = getattr(choices, role) or ()
    return [given] if isinstance(given, str) else list(filter(None, given))
