"""Guess each column's role from its name and its contents."""

from collections.abc import Iterator
from dataclasses import replace

from confusion_lab.predictions import names
from confusion_lab.predictions.choices import NO_COLUMN, Choices
from confusion_lab.predictions.guessing.labels import spell
from confusion_lab.predictions.guessing.profiles import Profile, profile, sum_to_one
from confusion_lab.predictions.guessing.spelling import folded, is_number, owners, tidy
from confusion_lab.predictions.notices import Choice, InputError, Notice, quoted, warning
from confusion_lab.predictions.table import Table


class ColumnGuesser:
    """Fills in `choices` one role at a time, so a question leaves the earlier ones in place."""

    def __init__(self, table: Table, wanted: Choices) -> None:
        self.table, self.choices = table, wanted
        self.profiles = profile(table)
        self.warnings: list[Notice] = []
        self._classes: list[str] = []

    def guess(self) -> None:
        """Settle every column, or raise `InputError` at the first toss-up."""
        self._check_given()
        if self.choices.truth is None:
            self.choices = replace(self.choices, truth=self._truth())
        self.truth = spell(self.table.columns[str(self.choices.truth)], "truth")
        self._classes = list(self.truth.tally())
        if self.choices.count is None:
            self.choices = replace(self.choices, count=self._count())
        if self.choices.prediction is None:
            self.choices = replace(self.choices, prediction=self._prediction())
        if self.choices.scores is None:
            self.choices = replace(self.choices, scores=tuple(self._scores()))
        if not (self.choices.prediction or self.choices.scores):
            raise InputError("nothing_to_judge", "prediction", [c.name for c in self._free()])

    def unclaimed_counts(self) -> list[str]:
        """Columns that could hold counts, should the rows turn out to be a matrix's cells."""
        return [
            c.name
            for c in self._free()
            if c.is_whole and 0 <= c.numbers.min() < c.numbers.max() - 1
        ]

    def _check_given(self) -> None:
        given = self.choices
        self.choices = replace(
            given,
            truth=self._column(given.truth or None, "truth"),
            prediction=self._column(given.prediction, "prediction"),
            count=self._column(given.count, "count"),
            scores=given.scores
            and tuple(dict.fromkeys(str(self._column(s, "scores")) for s in given.scores if s)),
        )
        seen = set()
        for choice, name in self._taken():
            if name in seen:
                raise InputError("column_twice", choice, self.table.names, name=name)
            seen.add(name)

    def _column(self, wanted: str | None, choice: Choice) -> str | None:
        if not wanted or wanted in self.profiles:
            return wanted
        alike = [name for name in self.profiles if folded(tidy(name)) == folded(tidy(wanted))]
        if len(alike) != 1:
            raise InputError("no_such_column", choice, self.table.names, name=wanted)
        return alike[0]

    def _taken(self) -> Iterator[tuple[Choice, str]]:
        chosen = self.choices
        roles: list[tuple[Choice, str | None]] = [
            ("truth", chosen.truth),
            ("prediction", chosen.prediction),
            ("count", chosen.count),
        ]
        roles += [("scores", name) for name in chosen.scores or ()]
        return ((choice, name) for choice, name in roles if name)

    def _free(self) -> list[Profile]:
        taken = {name for _, name in self._taken()}
        columns = (column for column in self.profiles.values() if column.name not in taken)
        return [column for column in columns if column.labels and not column.is_identifier]

    def _truth(self) -> str:
        free = [c for c in self._free() if not names.says_count(c.name)]
        # Half-point grades are labels, but a column of probabilities is not.
        free = [c for c in free if not c.is_fractional or _has_few_named_values(c)]
        best = max((names.truth_rank(column.name) for column in free), default=0)
        if best:
            found = [column for column in free if names.truth_rank(column.name) == best]
        else:
            said = [c for c in free if names.says(c.name, names.PREDICTION)]
            said += [self.profiles[self.choices.prediction]] if self.choices.prediction else []
            found = [c for c in free if c not in said and not names.says_score(c.name)]
            if said:
                found = [c for c in found if c.share_among(set(said[0].labels)) > 0]
            elif len(found) > 1:  # a label repeats; a note or a measurement hardly does
                found = [c for c in found if 2 * len(set(c.labels)) <= len(c.labels)] or found
        if not found and (measured := [c.name for c in self._free() if names.truth_rank(c.name)]):
            raise InputError("measurements", "truth", self.table.names, column=measured[0])
        if len(found) != 1:
            raise InputError("which_truth", "truth", [c.name for c in found] or self.table.names)
        return found[0].name

    def _count(self) -> str:
        found = [c.name for c in self._free() if names.says_count(c.name) and c.is_numeric]
        found = [name for name in found if name not in self._classes]
        if len(found) > 1:
            raise InputError("which_count", "count", found)
        if found:
            self.warnings.append(warning("counted", "count", column=found[0]))
        return found[0] if found else NO_COLUMN

    def _prediction(self) -> str:
        known = set(map(folded, self._classes))
        class_scores = self._class_scores()
        free = [
            column
            for column in self._free()
            if not self._is_score(column, known)
            and not (len(class_scores) > 1 and column.name in class_scores)
        ]
        alike = [column for column in free if column.share_among(known) >= 0.5]
        named = [column for column in free if _is_called_prediction(column)]
        found = [column for column in named if column in alike] or named
        if not found:
            has_scores = self.choices.scores or (
                self.choices.scores is None and self._likely_scores()
            )
            # Beside scores, an unnamed column of 0 and 1 is more likely a feature.
            may_be_feature = has_scores and all(map(is_number, self._classes))
            found = [c for c in alike if not may_be_feature or names.says(c.name, names.LABEL)]
        if len(found) > 1:
            raise InputError("which_prediction", "prediction", [column.name for column in found])
        return found[0].name if found else NO_COLUMN

    def _is_score(self, column: Profile, known: set[str]) -> bool:
        """A column called `prediction` may hold labels or scores: its contents decide."""
        if not column.is_numeric:
            return False
        strangers = set(column.labels) - known
        if column.is_fractional:
            return bool(strangers)
        return len(known) <= 2 and (_is_called_score(column) or len(strangers) > 2)

    def _class_scores(self) -> dict[str, str]:
        return owners([column.name for column in self._free() if column.is_numeric], self._classes)

    def _likely_scores(self) -> list[Profile]:
        """The columns named as scores or after a class, or else those that hold probabilities."""
        known, owned = set(map(folded, self._classes)), self._class_scores()
        numeric = [column for column in self._free() if column.is_numeric]
        named = [
            column
            for column in numeric
            if _is_called_score(column)
            or (self._is_score(column, known) and _is_called_prediction(column))
            or (column.name in owned and column.is_fractional)
        ]
        probabilities = [column for column in numeric if column.is_probability]
        if len(named) > 2:
            return [column for column in named if column.is_probability] or named
        return named or ([] if self.choices.prediction else probabilities)

    def _scores(self) -> list[str]:
        owned = self._class_scores()
        if len(owned) > 1 and len(owned) == len(set(owned.values())):
            chosen = [self.profiles[name] for name in owned]
            rest = [c for c in self._free() if c.is_probability and c.name not in owned]
            # A class that is never the truth may still have a column, and win a row.
            is_completed = not sum_to_one(chosen) and sum_to_one(chosen + rest)
            return [column.name for column in chosen + rest * is_completed]
        found = self._likely_scores()
        if not found and not self.choices.prediction:
            found = [column for column in self._free() if column.is_numeric]
            if len(found) > 1:
                raise InputError("which_scores", "scores", [column.name for column in found])
        chosen_names = [column.name for column in found]
        if self.choices.prediction and found and all(map(_may_be_feature, found)):
            return self._unused(chosen_names)
        if len(found) > 2 or (len(found) == 2 and sum_to_one(found)):
            if self.choices.prediction:
                return self._unused(chosen_names)
            if len(self._classes) <= 2:
                raise InputError("which_scores", "scores", chosen_names)
        return chosen_names

    def _unused(self, columns: list[str]) -> list[str]:
        self.warnings.append(warning("scores_unused", "scores", columns=quoted(columns)))
        return []


def _may_be_feature(column: Profile) -> bool:
    """A `credit_score` of 700 is more likely the model's input than its output."""
    is_plain = set(names.words(column.name)) <= names.FILLER | {"s", "model"}
    return column.is_whole and not is_plain


def _is_called_prediction(column: Profile) -> bool:
    """A bare `p` may be a prediction or a probability, so it too is judged by its contents."""
    return names.says(column.name, names.PREDICTION) or column.name.lower() == "p"


def _is_called_score(column: Profile) -> bool:
    return names.says_score(column.name) and column.name.lower() != "p"


def _has_few_named_values(column: Profile) -> bool:
    is_named = names.truth_rank(column.name) > 0 and not names.says_score(column.name)
    return is_named and len(set(column.labels)) <= min(20, len(column.labels) / 2)
