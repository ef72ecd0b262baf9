"""Predictions coded otherwise than the truth: 1 and 2 for 0 and 1, or numbers for words."""

import re
from collections import Counter
from collections.abc import Mapping

from confusion_lab.predictions.guessing.profiles import FEW_ROWS
from confusion_lab.predictions.guessing.spelt import Spelt
from confusion_lab.predictions.notices import Listing, Offer, Unusable, listed, offer, quoted
from confusion_lab.predictions.spelling import (
    IGNORED_CODES,
    find_class,
    folded,
    in_order,
    is_number,
)

# From predicted labels to the truth's.
Matching = dict[str, str]
Pairs = Counter[tuple[str, str]]


def without_abstentions(truth: Spelt, said: Spelt) -> Spelt:
    """A -1 beside every one of the truth's labels says that the model gave no answer."""
    extra = said.sizes.keys() - truth.sizes.keys()
    is_complete = len(truth.sizes) > 1 and truth.sizes.keys() <= said.sizes.keys()
    if is_complete and extra <= {"-1", *IGNORED_CODES}:
        return said.renamed(dict.fromkeys(extra, ""))
    return said


def matchings(truth: Spelt, predictions: list[Spelt], same: tuple[str, ...]) -> list[Matching]:
    """For each model, the user's pairs, or else codes that are shifted by one, or a question."""
    labels = list({label for said in predictions for label in said.sizes})
    given = dict(_pair(written, labels, list(truth.sizes)) for written in same)
    # A model that has the truth's own codes keeps them, unless the pairs can be for no other.
    odd = [said for said in predictions if given.keys() & said.sizes.keys() - truth.sizes.keys()]
    found = [_completed(given, truth, s) if s in (odd or predictions) else {} for s in predictions]
    if not truth.sizes.keys() >= set(given.values()):  # The user lets a strange label stand.
        return found
    return [_checked(truth, *each, same) for each in zip(predictions, found, strict=True)]


def readings(truth: Spelt, said: Spelt, given: tuple[str, ...] = ()) -> tuple[Offer, ...]:
    """The plausible ways to match a model's labels, and last to take them as they stand."""
    true, predicted = in_order(list(truth.sizes)), in_order(list(said.sizes))
    strangers = [label for label in predicted if label not in truth.sizes]
    unpredicted = [label for label in true if label not in said.sizes]
    ways = []
    if len(strangers) == len(unpredicted):
        ways.append(dict(zip(strangers, unpredicted, strict=True)))
    if len(predicted) == len(true) and all(map(is_number, predicted)):
        ways.append(dict(zip(predicted, true, strict=True)))
    if not strangers:
        ways.append(_hidden_shift(truth, said))
    if len(true) == 2 and len(predicted) <= 2:
        ways = [dict(zip(predicted, order, strict=False)) for order in (true, true[::-1])]
    distinct = {given + as_flags(way): way for way in ways}
    found = [offer("same", {"same": flags}, pairs=arrows(way)) for flags, way in distinct.items()]
    last = (strangers or predicted)[-1]
    stands = given + as_flags({last: last})
    return (*found, offer("as_they_stand", {"same": stands}))


def as_flags(matching: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(f"{predicted}={matching[predicted]}" for predicted in in_order(list(matching)))


def arrows(matching: Mapping[str, str]) -> Listing:
    return listed(
        f"{quoted([one])} → {quoted([matching[one]])}" for one in in_order(list(matching))
    )


def _pair(written: str, predicted: list[str], true: list[str]) -> tuple[str, str]:
    """A label may hold an equals sign too, as `<=50K` does."""
    for sign in re.finditer("=", written):
        one = find_class(written[: sign.start()], predicted)
        after = written[sign.end() :]
        if one and (other := find_class(after, true) or find_class(after, [one])):
            return one, other
    both = {"truth": quoted(in_order(true)), "predicted": quoted(in_order(predicted))}
    raise Unusable("no_such_pair", "same", written=written, **both)


def _completed(given: Matching, truth: Spelt, said: Spelt) -> Matching:
    """Of two labels on each side, one pair implies the other."""
    matching = {one: other for one, other in given.items() if one in said.sizes}
    left, free = said.sizes.keys() - matching.keys(), truth.sizes.keys() - set(matching.values())
    if len(said.sizes) == len(truth.sizes) == 2 and len(left) == len(free) == 1:
        matching[left.pop()] = free.pop()
    return matching


def _checked(truth: Spelt, said: Spelt, matching: Matching, same: tuple[str, ...]) -> Matching:
    """The matching as it is if it leaves no doubt, or else a shift, or else a question."""
    if not matching and _hidden_shift(truth, said):
        raise _other_coding(truth, said, same)
    matched = said.renamed(matching)
    true, predicted = set(truth.sizes), set(matched.sizes)
    is_foreign = all(map(is_number, true)) != all(map(is_number, predicted))
    has_no_strangers = set(map(folded, predicted)) <= set(map(folded, true))
    if has_no_strangers or true <= predicted or (len(true | predicted) == 2 and not is_foreign):
        return matching
    pairs = truth.pairs_with(matched)
    if not matching and (shift := _shift(true, predicted, pairs)):
        return shift
    if _is_recoded(true, predicted, pairs):
        raise _other_coding(truth, said, same)
    return matching


def _other_coding(truth: Spelt, said: Spelt, same: tuple[str, ...]) -> Unusable:
    true, predicted = in_order(list(truth.sizes)), in_order(list(said.sizes))
    cause = "no_common_label" if set(true).isdisjoint(predicted) else "other_coding"
    problem = Unusable(
        cause, "same", column=said.name, truth=quoted(true), predicted=quoted(predicted)
    )
    return problem.offering(readings(truth, said, same))


def _hidden_shift(truth: Spelt, said: Spelt) -> Matching:
    """Shifted codes all lie among the truth's if the class at one end is never predicted."""
    true, predicted = set(truth.sizes), set(said.sizes)
    lacks_one = predicted < true and len(true - predicted) == 1
    if not lacks_one or len(true) < 3 or said.sizes.total() <= FEW_ROWS:
        return {}
    shift = _shift(true, predicted, truth.pairs_with(said))
    return shift if true.issuperset(shift.values()) else {}


def _shift(true: set[str], predicted: set[str], pairs: Pairs) -> Matching:
    """Codes that start one higher or lower, as R's factors do, and that agree more once moved."""
    if not all(re.fullmatch(r"-?\d{1,9}", label) for label in true | predicted):
        return {}
    as_they_stand = sum(pairs[label, label] for label in predicted)
    for step in (-1, 1):
        moved = {label: str(int(label) + step) for label in predicted}
        agreeing = sum(pairs[new, old] for old, new in moved.items())
        is_whole = set(moved.values()) == true and len(true) > 1
        is_most = 2 * agreeing > pairs.total() and len(true) > 2
        if agreeing >= as_they_stand and (is_whole or is_most):
            return moved
    return {}


def _is_recoded(true: set[str], predicted: set[str], pairs: Pairs) -> bool:
    """Whether labels that the truth lacks stand in for classes that are never predicted.

    Among many rare classes, a few of each kind are only natural.
    """
    answered = {pair: size for pair, size in pairs.items() if pair[1]}
    strange = {pair: size for pair, size in answered.items() if pair[1] not in true}
    unpredicted = sum(size for (label, _), size in answered.items() if label not in predicted)
    replaced = sum(size for (label, _), size in strange.items() if label not in predicted)
    is_widespread = 2 * sum(strange.values()) >= sum(answered.values())
    return len(true) == 2 or is_widespread or (replaced > 1 and 2 * replaced >= unpredicted)
