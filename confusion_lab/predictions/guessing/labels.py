"""Columns of labels -> one list of classes, and the class that each spelling means."""

from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np

from confusion_lab.predictions import limits, spelling
from confusion_lab.predictions.arrays import Mask
from confusion_lab.predictions.guessing import positive
from confusion_lab.predictions.guessing.draft import MISSING, Draft
from confusion_lab.predictions.guessing.profiles import Profile
from confusion_lab.predictions.guessing.score_sets import classes_named
from confusion_lab.predictions.guessing.truth import MOST_GRADES
from confusion_lab.predictions.notices import InputError, listed, quoted
from confusion_lab.predictions.spelling import BOOLEANS, folded, is_number, tidy

SPELLINGS_A_CLASS = 5


def tally(draft: Draft, labels: Profile) -> Counter[str]:
    """How many rows hold each tidy label."""
    spellings, codes = labels.column.encoded
    _check_classes(draft, labels, len(spellings) // SPELLINGS_A_CLASS)
    sizes: Counter[str] = Counter()
    for written, size in zip(spellings.to_pylist(), np.bincount(codes).tolist(), strict=True):
        sizes[tidy(written)] += size
    del sizes[""]
    return sizes


def read_labels(draft: Draft) -> None:
    """Settle NA and letter case from the data, and leave out the rows without a label."""
    truth, *predictions = columns = draft.chosen("truth", "predictions")
    if scores := [c.name for c in predictions if c.is_fractional and not truth.is_fractional]:
        raise InputError("scores_as_labels", "scores", column=scores[0])
    tallies = [tally(draft, column) for column in columns]
    gaps = _settle_na(draft, tallies)
    tallies = [Counter({k: n for k, n in sizes.items() if k not in gaps}) for sizes in tallies]
    class_of = _class_names(tallies, _settle_letter_case(draft, tallies))
    draft.classes = spelling.in_order(list(set(class_of.values())))
    _check_classes(draft, max(columns, key=lambda c: len(c.column.encoded[0])), len(draft.classes))
    if len(draft.classes) == 1:  # a file with one label still gets a 2×2 matrix
        wanted = tidy(draft.wanted.positive or "")
        is_new = wanted and not spelling.find_class(wanted, draft.classes)
        draft.classes.append(wanted if is_new else positive.counterpart(draft.classes[0]))
    written = [cell for column in columns for cell in column.column.encoded[0].to_pylist()]
    draft.meanings = {cell: class_of[tidy(cell)] for cell in written if tidy(cell) in class_of}
    _tell_merges(draft)
    for column in columns:
        draft.leave_out(draft.places(column) == MISSING, column, "no_label")
    true, *each = ({class_of[label] for label in sizes} for sizes in tallies)
    if truth.is_fractional and len(true) > MOST_GRADES:
        raise InputError("measurements", "truth", draft.table.names, column=truth.name)
    for said in each:
        is_foreign = all(map(is_number, true)) != all(map(is_number, said))
        if true.isdisjoint(said) and (len(draft.classes) > 2 or is_foreign):
            both = {"truth": quoted(sorted(true)), "predicted": quoted(sorted(said))}
            raise InputError("no_common_label", "predictions", draft.table.names, **both)


def rows_with(draft: Draft, test: Callable[[str], bool]) -> Any:
    """For the truth and then each model, the rows whose label, as written, passes a test."""
    encoded = (labels.column.encoded for labels in draft.chosen("truth", "predictions"))
    return np.array([np.take(list(map(test, kinds.to_pylist())), at) for kinds, at in encoded])


def _check_classes(draft: Draft, labels: Profile, classes: int) -> None:
    if classes > limits.CLASSES:
        choice = "truth" if labels is draft.truth else "predictions"
        raise InputError("too_many_classes", choice, column=labels.name, most=limits.CLASSES)


def _settle_na(draft: Draft, tallies: list[Counter[str]]) -> set[str]:
    """The labels that stand for a missing value."""
    gaps = spelling.possible_gaps({label for sizes in tallies for label in sizes})
    draft.settle(na=draft.wanted.na or "missing")
    if gaps and not draft.wanted.na:
        rows = rows_with(draft, lambda cell: tidy(cell) in gaps)
        if classes_named(draft.chosen("scores"), [*gaps]) or _is_a_class(gaps, tallies[0], rows):
            draft.settle(na="class")
        where = draft.where(rows.any(axis=0))
        draft.warn(f"na_{draft.choices.na}", "na", labels=quoted(sorted(gaps)), **where)
    return gaps if draft.choices.na == "missing" else set()


def _is_a_class(gaps: set[str], truth: Counter[str], rows: Mask) -> bool:
    """NA is a class among codes such as EU, or if it is common and is predicted rightly."""
    others = [label for label in truth if label not in gaps]
    is_complete = len(others) == 2 and positive.conventional_positive(others)
    if all(map(is_number, others)) or is_complete or not rows[:2].any(axis=1).all():
        return False
    are_codes = gaps == {"NA"} and all(label.isupper() and 2 <= len(label) <= 5 for label in others)
    is_common = 4 * rows[0].sum() >= median(truth[label] for label in others)
    is_predicted = is_common and (rows[0] & rows[1:]).any()
    return bool(are_codes or is_predicted or len(rows) == len(others) == 1)


def _settle_letter_case(draft: Draft, tallies: list[Counter[str]]) -> bool:
    """Whether to merge labels that differ only in case: not if the file shows them as classes."""
    groups: defaultdict[str, set[str]] = defaultdict(set)
    for label in (label for label in tallies[0] if label.casefold() not in BOOLEANS):
        groups[folded(label)].add(label)
    twins = []
    elsewhere = [classes_named(draft.chosen("scores"), list(tallies[0])), *tallies[1:]]
    for key, group in groups.items():
        are_letters = len(group) > 1 and len(key) == 1 and key.isalpha() and len(groups) > 2
        if are_letters or any(len(group.intersection(labels)) > 1 for labels in elsewhere):
            twins += sorted(group)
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
        class_of |= {a: class_of[b] for a, b in positive.translation(sizes, tallies[0]).items()}
    return class_of


def _tell_merges(draft: Draft) -> None:
    """One warning for labels joined across letter case, and one for all other spellings."""
    usual = {name: cell for cell, name in reversed(draft.meanings.items())}
    usual |= {name: name for name in usual.keys() & draft.meanings}
    odd: defaultdict[str | None, list[str]] = defaultdict(list)
    for cell, name in draft.meanings.items():
        label = tidy(cell)
        is_case = label != name and folded(label) == folded(name) and label.lower() not in BOOLEANS
        if cell != usual[name]:
            odd["letter_case" if is_case else None].append(cell)
    for choice, cells in odd.items():
        rows = rows_with(draft, set(cells).__contains__).any(axis=0)
        pairs = listed(f"{quoted([cell])} → {quoted([draft.meanings[cell]])}" for cell in cells)
        draft.warn("merged", choice, pairs=pairs, **draft.where(rows))
