"""Which ways of writing a label are one class: `Cat` and `cat`, `cat.`, or `Yes` and 1."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from confusion_lab.predictions.arrays import Integers
from confusion_lab.predictions.cells import located
from confusion_lab.predictions.guessing.gaps import Scored
from confusion_lab.predictions.guessing.positive import translation
from confusion_lab.predictions.guessing.spelt import Spelt
from confusion_lab.predictions.notices import Notice, listed, note, quoted
from confusion_lab.predictions.spelling import BOOLEANS, bare, folded, tidy


def without_stops(columns: list[Spelt]) -> list[Spelt]:
    """A mark around a label belongs to it only if the truth writes it so, and not as a slip."""
    truth, *predictions = columns
    predicted = {label for said in predictions for label in said.sizes}
    slips = {label for label in truth.sizes if bare(label) in truth.sizes} - predicted
    truth = truth.renamed({label: bare(label) for label in slips})
    known = set(map(folded, truth.sizes))
    names = {label: tidy(bare(label)) for label in predicted if folded(label) not in known}
    return [truth, *(said.renamed(names) for said in predictions)]


def twins(columns: list[Spelt], scored: Scored) -> list[str]:
    """The labels that differ only in letter case, and that the file shows to be classes."""
    truth, *predictions = columns
    groups: defaultdict[str, set[str]] = defaultdict(set)
    for label in truth.sizes:
        if label.casefold() not in BOOLEANS:
            groups[folded(label)].add(label)
    alike = {key: group for key, group in groups.items() if len(group) > 1}
    if not alike:
        return []
    elsewhere = [scored(list(truth.sizes)), *(set(said.sizes) for said in predictions)]
    found = []
    for key, group in alike.items():
        are_letters = len(key) == 1 and key.isalpha() and len(groups) > 2
        if are_letters or any(len(group & labels) > 1 for labels in elsewhere):
            found += sorted(group)
    return found


def merged(columns: list[Spelt], merges_case: bool) -> list[Spelt]:
    """Each class is named as the truth most often writes it."""
    first: dict[str, str] = {}
    found: list[Spelt] = []
    for column in columns:
        names = {}
        for label, _ in column.sizes.most_common():
            is_folded = merges_case or label.casefold() in BOOLEANS
            names[label] = first.setdefault(folded(label) if is_folded else label, label)
        if found:
            names |= translation(column.sizes, found[0].sizes)
        found.append(column.renamed(names))
    return found


def note_merges(columns: list[Spelt], lines: Integers) -> Iterator[Notice]:
    """One note for labels joined across letter case, and one for all other spellings."""
    meanings = {cell: name for column in columns for cell, name in column.meanings.items()}
    usual = {name: cell for cell, name in reversed(meanings.items())}
    usual |= {name: name for name in usual if name in meanings}
    odd: defaultdict[str | None, list[str]] = defaultdict(list)
    for cell, name in meanings.items():
        label = tidy(cell)
        is_case = label != name and folded(label) == folded(name) and label.lower() not in BOOLEANS
        if cell != usual[name]:
            odd["letter_case" if is_case else None].append(cell)
    for choice, cells in odd.items():
        rows = np.any([column.written_as(set(cells)) for column in columns], axis=0)
        pairs = listed(f"{quoted([cell])} → {quoted([meanings[cell]])}" for cell in cells)
        yield note("merged", choice, pairs=pairs, **located(lines[rows]))
