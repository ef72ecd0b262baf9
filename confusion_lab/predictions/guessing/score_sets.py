"""Which columns of scores belong together, and which class each of them scores."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from string import digits

from confusion_lab.predictions import names
from confusion_lab.predictions.guessing.positive import NEGATIONS, conventional_positive, other_of
from confusion_lab.predictions.guessing.profiles import Profile, rise_together, sum_to_one
from confusion_lab.predictions.spelling import BOOLEANS, folded, in_order, is_number

Words = tuple[str, ...]
Family = dict[Profile, str]
ReadNames = dict[Profile, tuple[str, Words]]  # the class that each column names, and its stem
FOR_NEGATIVE = {"neg", "negative", "false", "음성"} | NEGATIONS
FOR_POSITIVE = {"pos", "positive", "true", "yes", "양성"}
LOGARITHMS = {"logp", "logprob", "logprobs"}


@dataclass(frozen=True, eq=False)
class ScoreSet:
    """One model's scores with their classes: one for each, or one alone that may name none."""

    classes: Family
    stem: Words
    is_by_order: bool = False

    @property
    def first(self) -> Profile:
        return next(iter(self.classes))

    @property
    def of_first(self) -> str:
        return self.classes[self.first]

    @property
    def is_complete(self) -> bool:
        return len(self.classes) > 1


def score_sets(columns: list[Profile], classes: list[str], named: bool = False) -> list[ScoreSet]:
    """Columns whose names differ only in the class make a set. Any other is a set by itself."""
    spellings = _spellings(classes)
    read = {column: _read_name(column.name, spellings, classes) for column in columns}
    sets = _by_name(read, classes, named)
    sets += _by_sum(_left(read, sets), classes)
    sets += _by_order(list(_left(read, sets)), classes, named)
    left = _left(read, sets)
    numbered = Counter(column.name.rstrip(digits) for column in left)
    for column, (of_class, stem) in left.items():
        # The 1 of `score_1` beside `score_2` is no class.
        is_numbered = column.name == "0" or numbered[column.name.rstrip(digits)] > 1
        # `not weighted` beside `weighted` is another model, since the two do not make 1.
        is_variant = stem and column.says(NEGATIONS) and any(c.stem == stem for c in left)
        if is_numbered or is_variant or not _means_its_class(column, stem):
            of_class, stem = "", column.stem
        sets.append(ScoreSet({column: of_class}, stem))
    return sorted(sets, key=lambda found: found.first.column.position)


def _left(read: ReadNames, sets: list[ScoreSet]) -> ReadNames:
    taken = {column for found in sets for column in found.classes}
    return {column: name for column, name in read.items() if column not in taken}


def _means_its_class(column: Profile, stem: Words) -> bool:
    """The no of `p_no_show` is not the class `no`."""
    is_last = not names.ends_in(column.name, {*stem, *names.FILLER, *digits})
    return not stem or column.says({"not"}) or (is_last and column.says_output)


def _by_name(read: ReadNames, classes: list[str], named: bool) -> list[ScoreSet]:
    families: defaultdict[tuple[Words, int], Family] = defaultdict(dict)
    seen: Counter[tuple[str, Words]] = Counter()
    for column, (of_class, stem) in read.items():
        seen[of_class, stem] += 1  # `logit_0, logit_1, prob_0, prob_1` are two sets of one stem.
        if of_class:
            families[stem, seen[of_class, stem]][column] = of_class
    sets: list[ScoreSet] = []
    rest = [column for column, (of_class, _) in read.items() if not of_class]
    for (stem, _), family in families.items():
        family = _completed(family, rest, classes)
        if len(family) >= max(len(classes), 2) and _score_classes(family, stem, named):
            sets.append(ScoreSet(family, stem))
            rest = [column for column in rest if column not in family]
    return sets


def _by_sum(read: ReadNames, classes: list[str]) -> list[ScoreSet]:
    """`p_flat, p_up_move, p_down_move` are named unevenly, but each has a class and they make 1."""
    family = {column: of_class for column, (of_class, _) in read.items() if of_class}
    family = {column: name for column, name in family.items() if column.is_probability}
    if len(family) > 1 and sorted(family.values()) == sorted(classes) and sum_to_one(family):
        return [ScoreSet(family, ())]
    return []


def classes_named(columns: list[Profile], classes: list[str]) -> set[str]:
    """The classes that a column is named after, such as `fraud` for `p_fraud`."""
    spellings = _spellings(classes)
    return {_read_name(column.name, spellings, classes)[0] for column in columns} - {""}


def _spellings(classes: list[str]) -> dict[Words, list[str]]:
    """The classes under each way that a column's name may refer to them."""
    found: dict[Words, list[str]] = {}
    for name in classes:
        ways = {name, folded(name), *(k for k, v in BOOLEANS.items() if v == folded(name))}
        for spelled in {tuple(names.words(way)) for way in ways}:
            found.setdefault(spelled, []).append(name)
    if not (positive := len(classes) == 2 and conventional_positive(classes)):
        return found
    negative = other_of(classes, positive)
    sides = dict.fromkeys(FOR_NEGATIVE, negative) | dict.fromkeys(FOR_POSITIVE, positive)
    if folded(negative) < folded(positive):  # as a label encoder would number them
        sides |= {"0": negative, "1": positive}
    return {(word,): [name] for word, name in sides.items()} | found


def _read_name(name: str, known: dict[Words, list[str]], classes: list[str]) -> tuple[str, Words]:
    """The longest and last class in a name, or "", and the stem of what is left."""
    words = tuple(names.words(re.sub(r"^#\d+$|(?<=\d)\.0+\b", "", name)))
    bounds = combinations(range(len(words) + 1), 2)
    spans = [(end - start, start, end) for start, end in bounds if words[start:end] in known]
    if name in classes or not spans:
        # The class may be no word of its own, as in `probcat`, `새일 확률` and `p_+`.
        stem = names.stem(name)
        inside = [c for c in classes if c in name and (stem or c == name or name.endswith(f"_{c}"))]
        whole = [c for c in inside if not names.stem(" ".join(name.rsplit(c, 1)))]
        return (max(whole, key=len), ()) if whole and name[0] != "#" else ("", stem)
    _, start, end = max(spans)
    # `p_C` beside `p_c`, or `p_A+` beside `p_A-`, differ only as they are written.
    of_class = max(known[words[start:end]], key=lambda c: (name.endswith(c), len(c)))
    if len(classes) == 2 and NEGATIONS.intersection(words[:start][-1:]):
        of_class, start = other_of(classes, of_class), start - 1
    return of_class, names.stem(" ".join(words[:start] + words[end:]))


def _completed(family: Family, rest: list[Profile], classes: list[str]) -> Family:
    """With the columns that make up the rest of 1, for classes that no name or no truth shows."""
    first, of_class = next(iter(family.items()))
    if len(classes) == 2 and len(family) == 1:  # `p_fraud` beside `p_not_fraud`
        subject = {*first.stem} - NEGATIONS
        others = [c for c in rest if {*c.stem} == subject and sum_to_one([c, first])]
        return family | dict.fromkeys(others[:1], other_of(classes, of_class))
    prefix = first.name.removesuffix(of_class)
    extra = [c for c in rest if c.name.startswith(prefix) and (prefix or c.is_probability)]
    are_logits = prefix and not first.is_within_one and len(classes) > 2
    is_short = len(family) == len(classes) and not sum_to_one(family)
    if not (is_short and (are_logits or sum_to_one([*family, *extra]))):
        return family
    return family | {column: column.name.removeprefix(prefix) or prefix for column in extra}


def _score_classes(family: Family, stem: Words, named: bool) -> bool:
    """Numbered columns are models instead if they hold labels, have a stem, or rise together."""
    (first, second, *more), labels = family, set(map(folded, family.values()))
    are_labels = all(column.kinds <= labels for column in family)
    is_called = named or not stem or first.says_output or first.says(LOGARITHMS)
    if not more and any(map(str.isdigit, {*first.stem} - {*second.stem})):
        are_shares = first.is_within_one and second.is_within_one
        are_models = are_shares and rise_together(first.values, second.values)
        is_called = (not stem or first.says({"logit"})) and not are_models
    return sum_to_one(family) or (is_called and not are_labels)


def _by_order(columns: list[Profile], classes: list[str], are_named: bool) -> list[ScoreSet]:
    """Neighbours that sum to 1 go to the codes of a numbered truth in turn."""
    size, sets = len(classes), []
    while size > 2 and len(columns) >= size and all(map(is_number, classes)):
        run = columns[:size]
        are_scores = sum_to_one(run) and any(c.is_fractional or c.says_output for c in run)
        if is_set := are_scores or (are_named and size == len(columns)):
            stem = tuple(word for word in run[0].stem if word in run[-1].stem)
            sets.append(ScoreSet(dict(zip(run, in_order(classes), strict=True)), stem, True))
        columns = columns[size if is_set else 1 :]
    return sets
