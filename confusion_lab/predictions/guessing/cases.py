"""A table and the choices -> the cases to judge, with a warning for every row left out."""

import math
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

import numpy as np

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.predictions.choices import Choices, Progress, quietly
from confusion_lab.predictions.guessing.columns import ColumnGuesser
from confusion_lab.predictions.guessing.labels import MISSING, Labels, read_labels, spell
from confusion_lab.predictions.guessing.owners import assign_owners
from confusion_lab.predictions.guessing.positive import counterpart, guess_positive
from confusion_lab.predictions.guessing.profiles import sum_to_one
from confusion_lab.predictions.guessing.rows import Rows
from confusion_lab.predictions.guessing.scores import (
    ScoreColumn,
    are_probabilities,
    toward_positive,
)
from confusion_lab.predictions.guessing.spelling import find_class, is_number, tidy
from confusion_lab.predictions.guessing.truth import MOST_GRADES
from confusion_lab.predictions.models import ModelColumns, ModelOutput
from confusion_lab.predictions.notices import InputError, Notice, quoted, warning
from confusion_lab.predictions.table import Origin, Table


@dataclass(frozen=True, eq=False)
class Reading:
    """How a file was understood. Of two classes, the positive one comes first."""

    origin: Origin
    choices: Choices
    positions: dict[str, int]
    classes: tuple[str, ...]
    meanings: dict[str, str]
    scores: tuple[ScoreColumn, ...]
    one_score_a_class: bool
    ranks_by_margin: bool
    count_thousands: str | None
    left_out: int
    warnings: tuple[Notice, ...]
    models: tuple[ModelColumns, ...]


@dataclass(frozen=True, eq=False)
class Cases:
    """One entry a row that is judged. Labels are places in `reading.classes`."""

    reading: Reading
    truth: Integers
    predicted: Integers | None
    scores: tuple[Floats, ...]
    counts: Integers | None
    models: tuple[ModelOutput, ...]


@dataclass(frozen=True, eq=False)
class Guess:
    """As much as could be settled, and then either the `cases` or the `problem` that stops them."""

    choices: Choices
    classes: tuple[str, ...]
    cases: Cases | None
    problem: InputError | None

    def settled(self) -> Cases:
        """The cases, or else the problem is raised."""
        if self.cases is None:
            raise self.problem or AssertionError("a guess has cases or a problem")
        return self.cases


def guess_choices(table: Table, wanted: Choices, progress: Progress = quietly) -> Guess:
    """Guess whatever `wanted` leaves open. Bad input is returned as the guess's problem."""
    progress("checking")
    builder = _Builder(table, replace(wanted, sheet=table.origin.sheet))
    try:
        cases = builder.build()
    except InputError as problem:
        # Without its traceback the problem no longer keeps the columns in memory.
        return Guess(builder.choices, tuple(builder.classes), None, problem.with_traceback(None))
    return Guess(builder.choices, cases.reading.classes, cases, None)


class _Builder:
    def __init__(self, table: Table, wanted: Choices) -> None:
        self.table, self.wanted, self.choices = table, wanted, wanted
        self.guesser = ColumnGuesser(table, wanted)
        self.classes: list[str] = []
        self.warnings = list(table.warnings)
        self.rows = Rows(table, self.warnings)

    def build(self) -> Cases:
        try:
            self.guesser.guess()
        finally:
            self.choices = self.guesser.choices
        self.warnings += self.guesser.warnings
        labels = self._labels()
        if self.choices.prediction and self.wanted.scores is None:
            self._set_aside_unfit_scores(labels)
        scores = {name: self.rows.numbers(name, "scores") for name in self.choices.scores or ()}
        counted = self.rows.counts(self.choices.count) if self.choices.count else None
        if not self.rows.keep.any():
            raise InputError("no_complete_rows")
        owned, one_a_class = self._owners(labels)
        kept = slice(None) if self.rows.keep.all() else self.rows.keep
        counts = None if counted is None else counted.values[kept].astype(np.int64)
        places = [column[kept] for column in labels.places]
        self._settle_classes(labels, np.bincount(places[0], counts, len(self.classes)), owned)
        moved = [self.classes.index(n) if n in self.classes else MISSING for n in labels.classes]
        truth, *said = (np.array(moved, dtype=np.int16)[column] for column in places)
        predicted = said[0] if said else None
        said_positive = None if predicted is None else predicted == 0
        columns, values = [], []
        for name, numbers in scores.items():
            column = ScoreColumn(name, owned.get(name), numbers.thousands, numbers.is_plain)
            score = numbers.values[kept]
            if not one_a_class:
                column, score, turned = toward_positive(column, score, self.classes, said_positive)
                self.warnings += turned
            columns.append(column)
            values.append(score)
        is_pair = one_a_class and len(owned) == 2
        by_margin = is_pair and not all(map(are_probabilities, values))
        if is_pair:
            self._explain_pair(owned, by_margin)
        self._check_threshold()
        used = [self.choices.truth, self.choices.prediction, *scores, self.choices.count]
        models = self._models(said, columns, values, one_a_class, by_margin)
        reading = Reading(
            models=tuple(model.columns for model in models),
            origin=self.table.origin,
            choices=self.choices,
            positions={name: self.table.columns[name].position for name in used if name},
            classes=tuple(self.classes),
            meanings=labels.meanings,
            scores=tuple(columns),
            one_score_a_class=one_a_class,
            ranks_by_margin=by_margin,
            count_thousands=None if counted is None or counted.is_plain else counted.thousands,
            left_out=self.table.rows - len(truth),
            warnings=tuple(self.warnings),
        )
        return Cases(reading, truth, predicted, tuple(values), counts, models)

    def _models(
        self,
        said: list[Any],
        columns: list[ScoreColumn],
        values: list[Floats],
        one_a_class: bool,
        by_margin: bool,
    ) -> tuple[ModelOutput, ...]:
        scored = list(zip(columns, values, strict=True))
        groups = [[pair] for pair in scored]
        if one_a_class:
            groups = [sorted(scored, key=lambda pair: self.classes.index(str(pair[0].owner)))]
        models = []
        for name, predicted, group in zip_longest(self.choices.predictions or (), said, groups):
            own, scores = tuple(c for c, _ in group or ()), tuple(v for _, v in group or ())
            is_full = len(own) > 1
            source: Any = None if predicted is None else "column"
            are_halves = len(own) == 2 and not by_margin and np.allclose(sum(scores), 1, 0, 0.011)
            if predicted is None and is_full and not are_halves:
                predicted, source = np.argmax(scores, axis=0).astype(np.int16), "largest_score"
            score = scores[0] if scores and len(self.classes) == 2 else None
            if is_full and by_margin:
                with np.errstate(over="ignore"):
                    score = np.nan_to_num(scores[0] - scores[1])
            layout = ModelColumns(name or own[0].name, name, own, is_full, is_full and by_margin)
            each = scores if score is None else ()
            models.append(ModelOutput(layout, predicted, source, score, each))
        return tuple(models)

    def _labels(self) -> Labels:
        truth, profiles = self.guesser.truth, self.guesser.profiles
        columns, has_fractions = [truth], profiles[truth.name].is_fractional
        for name in self.choices.predictions or ():
            if profiles[name].is_fractional and not has_fractions:
                raise InputError("scores_as_labels", "scores", column=name)
            columns.append(spell(self.table.columns[name], "prediction"))
        labels = read_labels(columns, self.table.lines, self.choices)
        self.choices = replace(self.choices, letter_case=labels.letter_case, na=labels.na)
        self.classes = list(labels.classes)
        self._add_second_class()
        self.warnings += labels.warnings
        for column, places in zip(columns, labels.places, strict=True):
            self.rows.leave_out(places == MISSING, column.name, "no_label")
        held = [{labels.meanings.get(s, "") for s in c.spellings} - {""} for c in columns]
        if has_fractions and len(held[0]) > MOST_GRADES:
            raise InputError("measurements", "truth", self.table.names, column=truth.name)
        if len(held) == 2:
            self._check_never_true(held[0], held[1], labels.places[1])
        self._check_stops(labels)
        return labels

    def _check_stops(self, labels: Labels) -> None:
        """`fraud.` beside `fraud` is most likely a slip, but that is for the user to say."""
        known = set(self.classes)
        odd = [
            name for name in self.classes if name != (bare := name.rstrip(".,;")) and bare in known
        ]
        if odd:
            places = [self.classes.index(name) for name in odd]
            rows = np.logical_or.reduce(np.isin(labels.places, places))
            self.warnings.append(warning("stray_stop", labels=quoted(odd), **self.rows.where(rows)))

    def _check_never_true(self, true: set[str], said: set[str], predicted: Integers) -> None:
        """Labels that only the predictions hold may be another way to write the classes."""
        strangers = sorted(said - true)
        values = {"truth": quoted(sorted(true)), "predicted": quoted(strangers)}
        is_foreign = all(map(is_number, true)) != all(map(is_number, said))
        if true.isdisjoint(said) and (len(self.classes) > 2 or is_foreign):
            raise InputError("no_common_label", "prediction", self.table.names, **values)
        if strangers and len(self.classes) > 2:
            odd = np.isin(predicted, [self.classes.index(name) for name in strangers])
            self.warnings.append(warning("never_true", **values, **self.rows.where(odd)))

    def _add_second_class(self) -> None:
        """A file with one label still gets a 2×2 matrix."""
        if len(self.classes) == 1:
            wanted = tidy(self.wanted.positive or "")
            is_new = wanted and not find_class(wanted, self.classes)
            self.classes.append(wanted if is_new else counterpart(self.classes[0]))

    def _occurring(self, labels: Labels) -> list[str]:
        """The classes of the rows that are kept: a footnote's text is none of them."""
        size = len(self.classes)
        rows = np.sum(
            [np.bincount(places[self.rows.keep], None, size) for places in labels.places], 0
        )
        occurring = [name for name, found in zip(self.classes, rows, strict=True) if found]
        return occurring if len(occurring) > 1 else self.classes

    def _set_aside_unfit_scores(self, labels: Labels) -> None:
        """Guessed scores that do not fit the classes need not stop a report on the labels."""
        try:
            self._owners(labels)
        except InputError:
            unused = quoted(self.choices.scores or ())
            self.warnings.append(warning("scores_unused", "scores", columns=unused))
            self.choices = replace(self.choices, scores=())

    def _owners(self, labels: Labels) -> tuple[dict[str, str], bool]:
        columns = [self.guesser.profiles[name] for name in self.choices.scores or ()]
        try:
            return assign_owners(columns, self._occurring(labels)) if columns else ({}, False)
        except InputError:
            self._check_strays(labels)
            raise

    def _check_strays(self, labels: Labels) -> None:
        """Scores that suit two classes, and a rare third: most likely a slip in the truth."""
        truth = labels.places[0]
        sizes = np.bincount(truth[self.rows.keep], minlength=len(self.classes))
        rare = [at for at in np.argsort(-sizes)[2:].tolist() if sizes[at]]
        if rare and len(self.choices.scores or ()) <= 2 and 10 * sizes[rare].sum() < sizes.sum():
            strays = quoted(self.classes[at] for at in rare)
            raise InputError("stray_labels", labels=strays, **self.rows.where(np.isin(truth, rare)))

    def _explain_pair(self, owned: dict[str, str], by_margin: bool) -> None:
        """Two logits rank the cases by their difference, as their softmax would."""
        if by_margin or not sum_to_one([self.guesser.profiles[name] for name in owned]):
            first, second = sorted(owned, key=lambda name: owned[name] != self.classes[0])
            kind = "margin" if by_margin else "one_of_a_pair"
            self.warnings.append(warning(kind, column=first, other=second))

    def _settle_classes(self, labels: Labels, cases: Integers, owned: dict[str, str]) -> None:
        """Keep the classes that still occur, add those with a score, and put the positive first."""
        sizes = dict(zip(self.classes, cases.tolist(), strict=True))
        self.classes = list(dict.fromkeys([*self._occurring(labels), *owned.values()]))
        if len(self.classes) > limits.CLASSES:
            raise InputError("too_many_classes", "scores", column=min(owned), most=limits.CLASSES)
        positive = None
        if wanted := self.wanted.positive:
            positive = find_class(wanted, self.classes)
            if positive is None:
                raise InputError("no_such_class", "positive", self.classes, name=wanted)
        elif len(self.classes) == 2:
            pair = [sizes.get(name, 0) for name in self.classes]
            positive, guessed = guess_positive(self.classes, pair, set(owned.values()))
            self.warnings += guessed
        if len(self.classes) == 2:
            self.classes.sort(key=lambda name: name != positive)
        self.choices = replace(self.choices, positive=positive)

    def _check_threshold(self) -> None:
        if self.choices.threshold is None:
            return
        if math.isnan(self.choices.threshold):
            raise InputError("threshold_nan", "threshold")
        if not self.choices.scores or len(self.classes) > 2:
            self.warnings.append(warning("threshold_unused"))
            self.choices = replace(self.choices, threshold=None)
