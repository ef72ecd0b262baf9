"""Columns of labels -> one list of classes, and each row's place in it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from statistics import median

import numpy as np

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Integers, Mask
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.positive import (
    conventional_positive,
    counterpart,
    translation,
)
from confusion_lab.predictions.guessing.score_sets import classes_named
from confusion_lab.predictions.guessing.truth import MOST_GRADES
from confusion_lab.predictions.notices import InputError, listed, quoted
from confusion_lab.predictions.spelling import (
    BOOLEANS,
    find_class,
    folded,
    in_order,
    is_number,
    possible_gaps,
    tidy,
)
from confusion_lab.predictions.table import Column

MISSING = -1
SPELLINGS_A_CLASS = 5


@dataclass(frozen=True, eq=False)
class Labels:
    """The truth's column and then the predictions', and the class that each spelling means."""

    columns: dict[str, Column]
    classes: list[str]
    meanings: dict[str, str]

    def places(self, column: str, classes: list[str]) -> Integers:
        """Each row's place among these classes, or `MISSING`."""
        spellings, codes = self.columns[column].encoded
        place = {name: at for at, name in enumerate(classes)}
        found = [place.get(self.meanings.get(s, ""), MISSING) for s in spellings.to_pylist()]
        return np.array(found, dtype=np.int16).take(codes)

    def occurring(self, rows: Mask) -> list[str]:
        """The classes of these rows: a footnote's text is none of them."""
        if rows.all():
            return self.classes
        found = {
            at for name in self.columns for at in np.unique(self.places(name, self.classes)[rows])
        }
        return [name for at, name in enumerate(self.classes) if at in found or len(found) < 2]


def tally(draft: Draft, column: str) -> Counter[str]:
    """How many rows hold each tidy label."""
    spellings, codes = draft.table.columns[column].encoded
    _check_classes(draft, column, len(spellings) // SPELLINGS_A_CLASS)
    sizes: Counter[str] = Counter()
    for spelling, size in zip(spellings.to_pylist(), np.bincount(codes).tolist(), strict=True):
        sizes[tidy(spelling)] += size
    del sizes[""]
    return sizes


def read_labels(draft: Draft) -> Labels:
    """Settle NA and letter case from the data, and leave out the rows without a label."""
    truth, *predictions = draft.chosen("truth", "predictions")
    for column in predictions:
        if column.is_fractional and not truth.is_fractional:
            raise InputError("scores_as_labels", "scores", column=column.name)
    columns = {column.name: column.column for column in (truth, *predictions)}
    tallies = [tally(draft, name) for name in columns]
    for gap in _settle_na(draft, columns.values(), tallies):
        for sizes in tallies:
            del sizes[gap]
    class_of = _class_names(tallies, _settle_letter_case(draft, tallies))
    draft.classes = in_order(list(set(class_of.values())))
    _check_classes(draft, max(zip(map(len, tallies), columns, strict=True))[1], len(draft.classes))
    if len(draft.classes) == 1:  # a file with one label still gets a 2×2 matrix
        wanted = tidy(draft.wanted.positive or "")
        is_new = wanted and not find_class(wanted, draft.classes)
        draft.classes.append(wanted if is_new else counterpart(draft.classes[0]))
    written = [
        spelling for column in columns.values() for spelling in column.encoded[0].to_pylist()
    ]
    meanings = {s: class_of[tidy(s)] for s in written if tidy(s) in class_of}
    labels = Labels(columns, draft.classes, meanings)
    _tell_merges(draft, labels)
    for name in columns:
        draft.leave_out(labels.places(name, draft.classes) == MISSING, name, "no_label")
    true, *said = ({class_of[label] for label in sizes} for sizes in tallies)
    if truth.is_fractional and len(true) > MOST_GRADES:
        raise InputError("measurements", "truth", draft.table.names, column=truth.name)
    for predicted in said:
        is_foreign = all(map(is_number, true)) != all(map(is_number, predicted))
        if true.isdisjoint(predicted) and (len(draft.classes) > 2 or is_foreign):
            both = {"truth": quoted(sorted(true)), "predicted": quoted(sorted(predicted))}
            raise InputError("no_common_label", "predictions", draft.table.names, **both)
    return labels


def _check_classes(draft: Draft, column: str, classes: int) -> None:
    if classes > limits.CLASSES:
        choice = "truth" if column == draft.truth else "predictions"
        raise InputError("too_many_classes", choice, column=column, most=limits.CLASSES)


def _rows_with(column: Column, labels: Collection[str], *, as_written: bool = False) -> Mask:
    spellings, codes = column.encoded
    written = spellings.to_pylist()
    return np.isin(written if as_written else list(map(tidy, written)), list(labels)).take(codes)


def _settle_na(draft: Draft, columns: Collection[Column], tallies: list[Counter[str]]) -> set[str]:
    """The labels that stand for a missing value."""
    gaps = possible_gaps({label for sizes in tallies for label in sizes})
    draft.settle(na=draft.wanted.na or "missing")
    if gaps and not draft.wanted.na:
        rows = [_rows_with(column, gaps) for column in columns]
        is_scored = classes_named(draft.chosen("scores"), list(gaps))
        draft.settle(na="class" if is_scored or _is_a_class(gaps, tallies[0], rows) else "missing")
        where = draft.where(np.logical_or.reduce(rows))
        draft.warn(f"na_{draft.choices.na}", "na", labels=quoted(sorted(gaps)), **where)
    return gaps if draft.choices.na == "missing" else set()


def _is_a_class(gaps: set[str], truth: Counter[str], rows: list[Mask]) -> bool:
    """NA is a class among codes such as EU, or if it is common and is predicted rightly."""
    others = [label for label in truth if label not in gaps]
    is_complete = len(others) == 2 and conventional_positive(others)
    if all(map(is_number, others)) or is_complete or not all(map(np.any, rows[:2])):
        return False
    are_codes = gaps == {"NA"} and all(label.isupper() and 2 <= len(label) <= 5 for label in others)
    if are_codes or len(rows) == 1:
        return are_codes or len(others) == 1
    is_common = 4 * rows[0].sum() >= median(truth[label] for label in others)
    return bool(is_common and np.any(rows[0] & rows[1]))


def _settle_letter_case(draft: Draft, tallies: list[Counter[str]]) -> bool:
    """Whether to merge labels that differ only in case: not if the file shows them as classes."""
    groups: dict[str, list[str]] = {}
    for label in tallies[0]:
        groups.setdefault(folded(label), []).append(label)
    scored = classes_named(draft.chosen("scores"), list(tallies[0]))
    twins = [
        label
        for key, group in groups.items()
        for label in group
        if not BOOLEANS.keys() & set(map(str.casefold, group))
        and (
            any(len(set(group).intersection(others)) > 1 for others in (scored, *tallies[1:]))
            or (len(group) > 1 and len(key) == 1 and key.isalpha() and len(groups) > 2)
        )
    ]
    draft.settle(letter_case=draft.wanted.letter_case or ("keep" if twins else "merge"))
    if twins and not draft.wanted.letter_case:
        draft.warn("case_kept", "letter_case", labels=quoted(twins))
    return draft.choices.letter_case == "merge"


def _class_names(tallies: list[Counter[str]], merges_case: bool) -> dict[str, str]:
    """Each tidy label's class, which is named as the truth most often writes it."""
    first: dict[str, str] = {}
    class_of = {}
    for sizes in tallies:
        for label, _ in sizes.most_common():
            is_folded = merges_case or label.casefold() in BOOLEANS
            class_of[label] = first.setdefault(folded(label) if is_folded else label, label)
        class_of |= {a: class_of[b] for a, b in translation(sizes, into=tallies[0]).items()}
    return class_of


def _tell_merges(draft: Draft, labels: Labels) -> None:
    """One warning for labels joined across letter case, and one for all other spellings."""
    meanings = labels.meanings
    usual = {name: spelling for spelling, name in reversed(meanings.items())}
    usual |= {name: name for name in meanings.values() if name in meanings}
    odd: dict[str | None, list[str]] = {}
    for spelling, name in meanings.items():
        label = tidy(spelling)
        is_case = (
            label != name and folded(label) == folded(name) and label.casefold() not in BOOLEANS
        )
        if spelling != usual[name]:
            odd.setdefault("letter_case" if is_case else None, []).append(spelling)
    for choice, spellings in odd.items():
        rows = [
            _rows_with(column, spellings, as_written=True) for column in labels.columns.values()
        ]
        pairs = listed(f"{quoted([s])} → {quoted([meanings[s]])}" for s in spellings)
        draft.warn("merged", choice, pairs=pairs, **draft.where(np.logical_or.reduce(rows)))
