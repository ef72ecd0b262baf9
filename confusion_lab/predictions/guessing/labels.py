"""Columns of labels -> one list of classes, and each row's place in it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

import numpy as np

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Integers, to_numpy
from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.guessing.owners import named_after
from confusion_lab.predictions.guessing.positive import conventional_positive, translation
from confusion_lab.predictions.guessing.spelling import (
    BOOLEANS,
    folded,
    in_order,
    is_number,
    possible_gaps,
    tidy,
)
from confusion_lab.predictions.notices import Choice, InputError, Notice, listed, quoted, warning
from confusion_lab.predictions.table import Column, as_text

MISSING = -1
SPELLINGS_A_CLASS = 5


@dataclass(frozen=True, eq=False)
class Spelled:
    """A column's distinct cells, and which of them each row holds."""

    name: str
    spellings: list[str]
    codes: Integers
    sizes: Integers

    def rows_with(self, test: Callable[[str], bool]) -> Integers:
        """The rows whose spelling passes a test."""
        passes = np.array([test(spelling) for spelling in self.spellings])
        return np.flatnonzero(passes[self.codes]) if passes.any() else np.empty(0, dtype=int)

    def tally(self) -> Counter[str]:
        """How many rows hold each tidy label."""
        tally: Counter[str] = Counter()
        for spelling, size in zip(self.spellings, self.sizes.tolist(), strict=True):
            tally[tidy(spelling)] += size
        del tally[""]
        return tally


@dataclass(frozen=True, eq=False)
class Labels:
    """`places` holds, for the truth and then the predictions, each row's class or `MISSING`."""

    classes: list[str]
    places: list[Integers]
    meanings: dict[str, str]
    letter_case: Literal["merge", "keep"]
    na: Literal["missing", "class"]
    warnings: list[Notice]


def spell(column: Column, choice: Choice) -> Spelled:
    """Stops as soon as the column holds too many labels to be one of classes."""
    places: dict[str, int] = {}
    codes = np.empty(sum(map(len, column.chunks)), dtype=np.int16)
    most = SPELLINGS_A_CLASS * limits.CLASSES
    for span, chunk in column.spans():
        encoded = as_text(chunk).dictionary_encode()
        cells = encoded.dictionary[: most + 1].to_pylist()
        renumbered = [places.setdefault(cell, len(places)) for cell in cells]
        if len(places) > most:
            raise InputError("too_many_classes", choice, column=column.name, most=limits.CLASSES)
        codes[span] = np.array(renumbered, dtype=np.int16)[to_numpy(encoded.indices)]
    return Spelled(column.name, list(places), codes, np.bincount(codes))


def read_labels(columns: Sequence[Spelled], lines: Integers, choices: Choices) -> Labels:
    """Settle letter case and NA from the data, unless `choices` overrules."""
    tallies = [column.tally() for column in columns]
    warnings = []
    gaps = possible_gaps({label for tally in tallies for label in tally})
    na = choices.na or ("class" if gaps and _na_is_class(columns, gaps, choices) else "missing")
    if gaps and choices.na is None:
        rows = _rows_with(columns, lambda spelling: tidy(spelling) in gaps)
        where = {"rows": len(rows), "lines": listed(lines[rows])}
        warnings.append(warning(f"na_{na}", "na", labels=quoted(sorted(gaps)), **where))
    if na == "missing":
        tallies = [Counter({k: n for k, n in tally.items() if k not in gaps}) for tally in tallies]
    twins = _case_twins(tallies, choices)
    letter_case = choices.letter_case or ("keep" if twins else "merge")
    if twins and choices.letter_case is None:
        warnings.append(warning("case_kept", "letter_case", labels=quoted(twins)))
    names = _class_names(tallies, letter_case)
    classes = in_order(list(set(names.values())))
    if len(classes) > limits.CLASSES:
        widest = max(range(len(columns)), key=lambda at: len(tallies[at]))
        choice: Choice = "prediction" if widest else "truth"
        raise InputError(
            "too_many_classes", choice, column=columns[widest].name, most=limits.CLASSES
        )
    meanings = {s: names[tidy(s)] for c in columns for s in c.spellings if tidy(s) in names}
    warnings += _merges(columns, meanings, lines)
    place = {name: at for at, name in enumerate(classes)}
    places: list[Integers] = []
    for column in columns:
        lookup = [place[meanings[s]] if s in meanings else MISSING for s in column.spellings]
        places.append(np.array(lookup, dtype=np.int16)[column.codes])
    return Labels(classes, places, meanings, letter_case, na, warnings)


def _rows_with(columns: Sequence[Spelled], test: Callable[[str], bool]) -> Integers:
    marked = np.zeros(len(columns[0].codes), dtype=bool)
    for column in columns:
        marked[column.rows_with(test)] = True
    return np.flatnonzero(marked)


def _na_is_class(columns: Sequence[Spelled], gaps: set[str], choices: Choices) -> bool:
    """NA is a class if it has a score column, or if the model predicts it as it does a class."""
    if named_after(list(choices.scores or ()), list(gaps)):
        return True
    truth = columns[0].tally()
    others = [label for label in truth if label not in gaps]
    if not others or all(map(is_number, others)):
        return False
    if len(others) == 2 and conventional_positive(others):
        return False
    rows = [column.rows_with(lambda spelling: tidy(spelling) in gaps) for column in columns]
    if not all(map(len, rows)):
        return False
    are_codes = gaps == {"NA"} and all(label.isupper() and 2 <= len(label) <= 5 for label in others)
    if are_codes or len(columns) == 1:
        return are_codes or len(others) == 1
    is_sizeable = 4 * len(rows[0]) >= median(truth[label] for label in others)
    return is_sizeable and len(np.intersect1d(rows[0], rows[1], assume_unique=True)) > 0


def _case_twins(tallies: list[Counter[str]], choices: Choices) -> list[str]:
    """Labels that differ only in case, and that the file shows to be classes of their own."""
    groups: dict[str, list[str]] = {}
    for label in tallies[0]:
        if label.casefold() not in BOOLEANS:
            groups.setdefault(folded(label), []).append(label)
    scored = set(named_after(list(choices.scores or ()), list(tallies[0])).values())
    elsewhere = scored.union(*tallies[1:])
    return [
        label
        for key, group in groups.items()
        if len(elsewhere.intersection(group)) > 1
        or (len(group) > 1 and len(key) == 1 and key.isalpha() and len(groups) > 2)
        for label in group
    ]


def _class_names(tallies: list[Counter[str]], letter_case: str) -> dict[str, str]:
    """Each tidy label's class, which is named as the truth most often writes it."""
    first: dict[str, str] = {}
    names = {}
    for tally in tallies:
        for label, _ in tally.most_common():
            is_folded = letter_case == "merge" or label.casefold() in BOOLEANS
            names[label] = first.setdefault(folded(label) if is_folded else label, label)
    translated = translation(tallies[-1], into=tallies[0])
    return names | {label: names[meaning] for label, meaning in translated.items()}


def _differs_in_case(label: str, name: str) -> bool:
    return label != name and folded(label) == folded(name) and label.casefold() not in BOOLEANS


def _merges(columns: Sequence[Spelled], meanings: dict[str, str], lines: Integers) -> list[Notice]:
    """One warning for labels joined across letter case, and one for all other spellings."""
    usual = {name: spelling for spelling, name in reversed(meanings.items())}
    usual |= {name: name for spelling, name in meanings.items() if spelling == name}
    odd = [spelling for spelling, name in meanings.items() if spelling != usual[name]]
    by_case = [s for s in odd if _differs_in_case(tidy(s), meanings[s])]
    kinds: dict[Choice | None, list[str]] = {
        "letter_case": by_case,
        None: [spelling for spelling in odd if spelling not in by_case],
    }
    warnings = []
    for choice, spellings in kinds.items():
        if spellings:
            rows = _rows_with(columns, set(spellings).__contains__)
            pairs = listed(f"{quoted([s])} → {quoted([meanings[s]])}" for s in spellings)
            warnings.append(
                warning("merged", choice, pairs=pairs, rows=len(rows), lines=listed(lines[rows]))
            )
    return warnings
