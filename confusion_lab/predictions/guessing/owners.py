"""Which class a column of scores belongs to: its owner."""

import re
from string import digits

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.guessing.positive import NEGATIONS, conventional_positive
from confusion_lab.predictions.guessing.profiles import Profile, sum_to_one
from confusion_lab.predictions.guessing.spelling import BOOLEANS, folded
from confusion_lab.predictions.notices import InputError, quoted

FOR_NEGATIVE = {"neg", "negative", "false", "음성"} | NEGATIONS
FOR_POSITIVE = {"pos", "positive", "true", "yes", "양성"}


def assign_owners(columns: list[Profile], classes: list[str]) -> tuple[dict[str, str], bool]:
    """The class of each column that names one, and whether there is one column a class.

    Once every class has a column, a further column brings a class that never occurs.
    """
    owned, given = class_columns(columns, classes), [column.name for column in columns]
    if _is_complete(owned, classes):
        prefix = next(name.removesuffix(owner) for name, owner in owned.items())
        extra = {name: name.removeprefix(prefix) or name for name in given if name not in owned}
        if len({*classes, *extra.values()}) == len(given):
            return owned | extra, True
    lacking = [name for name in classes if name not in owned.values()]
    if len(classes) > 2 and lacking:
        raise InputError("scores_per_class", "scores", classes=quoted(lacking), size=len(classes))
    if len(given) > 20:
        raise InputError("which_scores", "scores", given)
    is_pandas_default = given == ["0"]
    return {} if is_pandas_default or _are_numbered(given) else owned, False


def class_columns(columns: list[Profile], classes: list[str]) -> dict[str, str]:
    """The owner of each column whose name shows one."""
    by_name = {column.name: column for column in columns}
    owned = named_after(list(by_name), classes)
    if not _is_complete(owned, classes):
        owned = _family(by_name, classes) or _sides(by_name, classes) | owned
    if len(classes) == len(owned) == 2 and _are_rivals(*(by_name[name] for name in owned)):
        return {}
    return owned


def named_after(columns: list[str], classes: list[str]) -> dict[str, str]:
    """For each column that is named after a class, such as `p_fraud`, that class."""
    by_words: dict[tuple[str, ...], list[str]] = {}
    for name in classes:
        spellings = {name, folded(name), *(k for k, v in BOOLEANS.items() if v == folded(name))}
        for spelled in {tuple(names.words(spelling)) for spelling in spellings}:
            by_words.setdefault(spelled, []).append(name)
    found = {}
    for column in columns:
        alike = next((by_words[held] for held in _readings(column) if held in by_words), [])
        if len(alike) > 1:  # `p_C` beside `p_c`, or `p_A+` beside `p_A-`
            alike = [name for name in alike if column.endswith(name)]
        if column in classes or alike:
            found[column] = column if column in classes else max(alike, key=len)
    return found


def _readings(name: str) -> list[tuple[str, ...]]:
    """The class names that a column's name may hold, the most literal first.

    `p_class_a` may be the score of "p class a", of "class a" or of "a".
    """
    found = names.words(re.sub(r"(?<=\d)\.0+\b", "", name))
    starts = [i for i in range(len(found)) if names.FILLER.issuperset(found[:i])]
    ends = [i for i in range(len(found), 0, -1) if names.FILLER.issuperset(found[i:])]
    spans = [tuple(found[start:end]) for start in starts for end in ends if start < end]
    return sorted(spans, key=len, reverse=True)


def _family(columns: dict[str, Profile], classes: list[str]) -> dict[str, str]:
    """The one set of scores whose names differ only in the class, as `xgb_cat` and `xgb_dog` do."""
    written = {name.casefold(): name for name in columns}
    longest, families = max(classes, key=len, default="").casefold(), []
    for name in written:
        if not longest or longest not in name:
            continue
        before, _, after = name.rpartition(longest)
        family = {written.get(before + c.casefold() + after, ""): c for c in classes}
        if "" not in family and _is_complete(family, classes):
            is_named = len(classes) > 2 and names.says(name, names.SCORE | names.PREDICTION)
            if is_named or sum_to_one([columns[member] for member in family]):
                families.append(family)
    return families[0] if len(families) == 1 else {}


def _sides(columns: dict[str, Profile], classes: list[str]) -> dict[str, str]:
    """`prob_neg`, `p_not_fraud` and `prob_0` belong to whichever class is the usual negative."""
    positive = conventional_positive(classes) if len(classes) == 2 else None
    if positive is None:
        return {}
    negative = classes[classes[0] == positive]
    sides = dict.fromkeys(FOR_NEGATIVE, negative) | dict.fromkeys(FOR_POSITIVE, positive)
    if folded(negative) < folded(positive):  # as a label encoder would number them
        sides |= {"0": negative, "1": positive}
    subjects = {
        name: [word for word in names.words(name) if word not in names.FILLER]
        for name, column in columns.items()
        if column.is_fractional and names.says(name, names.SCORE | names.PREDICTION)
    }
    found = {}
    for name, subject in subjects.items():
        if len(subject) == 1 and subject[0] in sides:
            found[name] = sides[subject[0]]
        elif subject and subject[0] in NEGATIONS and columns[name].is_probability:
            opposites = [other for other, plain in subjects.items() if plain == subject[1:]]
            if opposites and sum_to_one([columns[name], columns[opposites[0]]]):
                found |= {name: negative, opposites[0]: positive}
            elif subject[0] == "not":  # `p_no_show` is no negation
                found[name] = negative
    return found


def _is_complete(owned: dict[str, str], classes: list[str]) -> bool:
    return len(owned) == len(set(owned.values())) == len(classes) > 1


def _are_numbered(columns: list[str]) -> bool:
    return len({name.rstrip(digits) for name in columns}) < len(columns)


def _are_rivals(one: Profile, other: Profile) -> bool:
    """`pred_0` and `pred_1` that rise together are two models, not two classes."""
    if not (one.is_probability and other.is_probability and _are_numbered([one.name, other.name])):
        return False
    products = (one.values - one.numbers.mean()) * (other.values - other.numbers.mean())
    return bool(np.nansum(products) > 0)
