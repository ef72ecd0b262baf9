"""Guess each column's role from its name and its contents."""

from collections.abc import Iterator
from dataclasses import replace

from confusion_lab.predictions import names
from confusion_lab.predictions.choices import NO_COLUMN, Choices
from confusion_lab.predictions.guessing.counts import has_features, holds_totals
from confusion_lab.predictions.guessing.labels import spell
from confusion_lab.predictions.guessing.outputs import Outputs, may_be_feature
from confusion_lab.predictions.guessing.profiles import Profile, profile, sum_to_one
from confusion_lab.predictions.guessing.spelling import folded, tidy
from confusion_lab.predictions.guessing.truth import truth_candidates
from confusion_lab.predictions.notices import Choice, InputError, Notice, quoted, warning
from confusion_lab.predictions.table import Table


class ColumnGuesser:
    """Fills in `choices` one role at a time, so a question leaves the earlier ones in place."""

    def __init__(self, table: Table, wanted: Choices) -> None:
        self.table, self.choices = table, wanted
        self.profiles = profile(table)
        self.warnings: list[Notice] = []
        self._classes: list[str] = []
        self.more: list[str] = []

    def guess(self) -> None:
        """Settle every column, or raise `InputError` at the first toss-up."""
        self._check_given()
        if self.choices.truth is None:
            self.choices = replace(self.choices, truth=self._truth())
        self.truth = spell(self.table.columns[str(self.choices.truth)], "truth")
        self._classes = list(self.truth.tally())
        if self.choices.prediction is None:
            self.choices = replace(self.choices, prediction=self._prediction())
        every = tuple(filter(None, [self.choices.prediction, *self.more]))
        self.choices = replace(self.choices, predictions=every)
        if self.choices.scores is None:
            self.choices = replace(self.choices, scores=tuple(self._scores()))
        if not (self.choices.prediction or self.choices.scores):
            if lists := [c.name for c in self._free() if c.holds_lists]:
                raise InputError("lists", column=lists[0])
            raise InputError("nothing_to_judge", "prediction", _names(self._free()))
        if self.choices.count is None:
            self.choices = replace(self.choices, count=self._count())
        for column in self._free():
            if names.says_group(column.name) and column.repeats and len(column.kinds) > 1:
                self.warnings.append(warning("pooled", column=column.name))

    def _check_given(self) -> None:
        given = self.choices
        if given.predictions is not None:
            given = replace(given, prediction=next(iter(given.predictions), NO_COLUMN))
            self.more = [str(self._column(n, "prediction")) for n in (given.predictions or ())[1:]]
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
        roles += [("prediction", name) for name in self.more]
        roles += [("scores", name) for name in chosen.scores or ()]
        return ((choice, name) for choice, name in roles if name)

    def _unclaimed(self) -> list[Profile]:
        taken = {name for _, name in self._taken()}
        columns = (column for column in self.profiles.values() if column.name not in taken)
        return [column for column in columns if column.labels and not column.is_identifier]

    def _free(self) -> list[Profile]:
        """The columns that may hold labels or scores."""
        return [column for column in self._unclaimed() if not self._is_called_count(column)]

    def _is_called_count(self, column: Profile) -> bool:
        is_class = column.name in self._classes
        return names.says_count(column.name) and column.is_numeric and not is_class

    def _chosen(self, *roles: Choice) -> list[Profile]:
        return [self.profiles[name] for role, name in self._taken() if role in roles]

    def _truth(self) -> str:
        found = truth_candidates(self._free(), self._chosen("prediction"), self._chosen("scores"))
        if len(found) != 1:
            raise InputError("which_truth", "truth", _names(found) or self.table.names)
        return found[0].name

    def _prediction(self) -> str:
        outputs = Outputs(self._free(), self._classes)
        scores = outputs.scores([]) if self.choices.scores is None else self._chosen("scores")
        found = outputs.predictions(scores)
        if len(found) > 1:
            raise InputError("which_prediction", "prediction", _names(found))
        return found[0].name if found else NO_COLUMN

    def _scores(self) -> list[str]:
        outputs, predictions = Outputs(self._free(), self._classes), self._chosen("prediction")
        if found := outputs.class_scores():
            return _names(found)
        found = outputs.scores(predictions)
        are_unclear = len(found) > 20 or (len(found) == 2 and sum_to_one(found))
        are_unclear |= len(found) > 2 and not all(names.says_score(c.name) for c in found)
        if predictions:
            if found and (are_unclear or all(map(may_be_feature, found))):
                unused = quoted(_names(found))
                self.warnings.append(warning("scores_unused", "scores", columns=unused))
                return []
        elif not found:
            if len(found := outputs.any_numbers()) > 1:
                raise InputError("which_scores", "scores", _names(found))
        elif are_unclear and len(outputs.classes) <= 2:
            raise InputError("which_scores", "scores", _names(found))
        return _names(found)

    def _count(self) -> str:
        unclaimed = self._unclaimed()
        if found := [column for column in unclaimed if self._is_called_count(column)]:
            if len(found) > 1 or has_features(self._free()):
                raise InputError("which_count", "count", _names(found))
        else:
            judged = self._chosen("truth", "prediction", "scores")
            totals = [column for column in unclaimed if holds_totals(column, judged, unclaimed)]
            if not totals:
                return NO_COLUMN
            found = [column for column in totals if names.says_total(column.name)]
            if len(found) != 1:
                raise InputError("which_count", "count", _names(totals))
        self.warnings.append(warning("counted", "count", column=found[0].name))
        return found[0].name


def _names(columns: list[Profile]) -> list[str]:
    return [column.name for column in columns]
