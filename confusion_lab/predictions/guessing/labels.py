"""Columns of labels -> one list of classes, and the class that each cell means.

Only the cells count here, and never the names of the columns.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.predictions.cells import located, numbers, places
from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.guessing import codes, gaps, merging
from confusion_lab.predictions.guessing.gaps import Scored
from confusion_lab.predictions.guessing.positive import counterpart, guess_positive
from confusion_lab.predictions.guessing.spelt import Spelt
from confusion_lab.predictions.notices import (
    InputError,
    Notice,
    Offer,
    Unusable,
    note,
    offer,
    quoted,
)
from confusion_lab.predictions.plan import ModelColumns
from confusion_lab.predictions.spelling import find_class, in_order, tidy
from confusion_lab.predictions.table import Table


@dataclass(frozen=True, eq=False)
class Labels:
    """`columns` are the truth and then the predictions, and `lines` those of their rows."""

    columns: list[Spelt]
    lines: Integers
    choices: Choices
    classes: tuple[str, ...] = ()
    notes: tuple[Notice, ...] = ()
    alternatives: Mapping[str, tuple[Offer, ...]] = field(default_factory=dict)

    def settling(self, notes: Iterable[Notice] = (), **choices: Any) -> Self:
        return replace(self, choices=replace(self.choices, **choices), notes=(*self.notes, *notes))

    @property
    def meanings(self) -> dict[str, dict[str, str]]:
        return {column.name: column.meanings for column in self.columns}

    @property
    def present(self) -> list[str]:
        """The classes that some cell holds."""
        return [name for name in self.classes if any(name in c.sizes for c in self.columns)]

    def places(self, table: Table, name: str | None) -> Integers:
        """Each row's place among the classes, in one of the columns of labels."""
        return places(table.columns[str(name)], self.meanings[str(name)], self.classes)

    def with_positive(self, table: Table, models: Iterable[ModelColumns]) -> Self:
        """With any class that only the scores name. Of two classes, the positive one is first."""
        scored = dict.fromkeys(c.of_class for model in models for c in model.scores if c.of_class)
        known = self.present if len(scored) > 1 else self.classes
        classes = list(dict.fromkeys([*known, *scored]))
        positive, notes = self.named("positive", classes), list[Notice]()
        if len(classes) == 2 and not positive:
            owners = set(scored) or {self.named("score_of", classes)} - {""}
            positive, notes = guess_positive(self._sizes(table, classes), owners)
        if len(classes) == 2:
            classes.sort(key=lambda name: name != positive)
        return replace(self.settling(notes, positive=positive or None), classes=tuple(classes))

    def named(self, choice: str, classes: list[str]) -> str:
        """The class that the user gave for a choice, or nothing."""
        if not (wanted := getattr(self.choices, choice)):
            return ""
        if not (found := find_class(wanted, classes)):
            raise Unusable("no_such_class", choice, classes, name=wanted)
        return found

    def counts(self, table: Table) -> Floats | None:
        if not self.choices.count:
            return None
        return np.nan_to_num(numbers(table, self.choices.count, whole=True).values).clip(0, 1e18)

    def _sizes(self, table: Table, classes: list[str]) -> dict[str, float]:
        truth, counts = self.columns[0], self.counts(table)
        if counts is None:
            return {name: truth.sizes[name] for name in classes}
        found = places(table.columns[truth.name], truth.meanings, classes)
        return {name: float(counts[found == place].sum()) for place, name in enumerate(classes)}


def read_labels(table: Table, choices: Choices, scored: Scored) -> Labels:
    """Settle from the cells whatever `choices` leave open about the labels."""
    roles = {str(choices.truth): "truth"} | dict.fromkeys(choices.predictions or (), "predictions")
    columns = [Spelt.of(name, table.columns[name], role) for name, role in roles.items()]
    labels = _without_gaps(Labels(columns, table.lines, choices), scored)
    return _with_classes(_unanswered(_matched(_merged(labels, scored))))


def _without_gaps(labels: Labels, scored: Scored) -> Labels:
    """Afterwards only the rows with a truth remain, so no other row can bring in a class."""
    columns, wanted, notes = labels.columns, labels.choices.na, []
    missing, na = gaps.not_available(columns), wanted or "missing"
    if missing and not wanted:
        na = "class" if gaps.is_a_class(missing, columns, scored) else "missing"
        lines = labels.lines[np.any([column.holding(missing) for column in columns], axis=0)]
        notes.append(note(f"na_{na}", "na", labels=quoted(sorted(missing)), **located(lines)))
    ignored = set() if wanted == "class" else gaps.unlabelled(columns, scored, may_ask=not wanted)
    if ignored:
        notes.append(note("ignored", "na", labels=quoted(sorted(ignored))))
    blanks = dict.fromkeys(missing | ignored if na == "missing" else ignored, "")
    columns, lines = [column.renamed(blanks) for column in columns], labels.lines
    for column in columns:
        if not column.sizes:
            raise InputError("empty_column", column=column.name)
    if columns[0].gaps:
        has_truth = ~columns[0].holding({""})
        columns, lines = [column.only(has_truth) for column in columns], lines[has_truth]
    if not all(column.sizes for column in columns):
        raise Unusable("no_complete_rows")
    return replace(labels.settling(notes, na=na), columns=columns, lines=lines)


def _merged(labels: Labels, scored: Scored) -> Labels:
    columns, wanted, notes = merging.without_stops(labels.columns), labels.choices.letter_case, []
    twins = [] if wanted else merging.twins(columns, scored)
    if twins:
        notes.append(note("case_kept", "letter_case", labels=quoted(twins)))
    letter_case = wanted or ("keep" if twins else "merge")
    columns = merging.merged(columns, letter_case == "merge")
    _check_classes(columns[:1])
    notes += merging.note_merges(columns, labels.lines)
    return replace(labels.settling(notes, letter_case=letter_case), columns=columns)


def _matched(labels: Labels) -> Labels:
    (truth, *written), same = labels.columns, labels.choices.same or ()
    if not same:
        written = [codes.without_abstentions(truth, said) for said in written]
    predictions, notes, alternatives = [], [], {}
    for said, matching in zip(written, codes.matchings(truth, written, same), strict=True):
        predictions.append(said.renamed(matching))
        if any(one != other for one, other in matching.items()):
            notes.append(note("recoded", "same", column=said.name, pairs=codes.arrows(matching)))
        if matching and said.sizes.keys() - truth.sizes.keys():
            same, alternatives = codes.as_flags(matching), {"same": codes.readings(truth, said)}
    labels = labels.settling(notes, same=same)
    return replace(labels, columns=[truth, *predictions], alternatives=alternatives)


def _unanswered(labels: Labels) -> Labels:
    """A model is not excused a case, but most of a file may never have been put to it."""
    silent = [said for said in labels.columns[1:] if said.gaps]
    if not silent or labels.choices.unanswered:
        return labels
    for said in silent:
        if said.gaps > said.sizes.total():
            offers = [offer(way, {"unanswered": way}) for way in ("skip", "wrong")]
            problem = Unusable("mostly_unanswered", "unanswered", column=said.name, rows=said.gaps)
            raise problem.offering(offers)
    return labels.settling(unanswered="wrong")


def _with_classes(labels: Labels) -> Labels:
    _check_classes(labels.columns)
    classes = in_order(list({label for column in labels.columns for label in column.sizes}))
    if len(classes) == 1:  # A file with one label still gets a 2×2 matrix.
        wanted = tidy(labels.choices.positive or "")
        is_new = wanted and not find_class(wanted, classes)
        classes.append(wanted if is_new else counterpart(classes[0]))
    return replace(labels.settling(_note_strangers(labels, classes)), classes=tuple(classes))


def _note_strangers(labels: Labels, classes: list[str]) -> Iterator[Notice]:
    truth, *predictions = labels.columns
    strangers = set(classes) - truth.sizes.keys()
    if strangers and len(classes) > 2:
        lines = labels.lines[np.any([said.holding(strangers) for said in predictions], axis=0)]
        yield note("never_true", "same", labels=quoted(sorted(strangers)), **located(lines))


def _check_classes(columns: list[Spelt]) -> None:
    if len({label for column in columns for label in column.sizes}) > limits.CLASSES:
        most = max(columns, key=lambda column: len(column.sizes))
        choice = "truth" if most is columns[0] else "predictions"
        raise Unusable("too_many_classes", choice, column=most.name, most=limits.CLASSES)
