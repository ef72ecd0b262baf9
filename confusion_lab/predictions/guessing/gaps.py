"""Which labels mark a gap and are no class: `NA`, and codes such as -100."""

from collections.abc import Callable
from statistics import median

import numpy as np

from confusion_lab.predictions.guessing.positive import conventional_positive
from confusion_lab.predictions.guessing.spelt import Spelt
from confusion_lab.predictions.notices import Unusable, offer
from confusion_lab.predictions.spelling import ignored_codes, is_number, possible_gaps

# Which of some labels have a column of scores.
Scored = Callable[[list[str]], set[str]]


def not_available(columns: list[Spelt]) -> set[str]:
    return possible_gaps({label for column in columns for label in column.sizes})


def is_a_class(gaps: set[str], columns: list[Spelt], scored: Scored) -> bool:
    """NA is a class if it has a score, stands among codes such as EU, or is predicted rightly."""
    truth, *predictions = columns
    others = [label for label in truth.sizes if label not in gaps]
    if scored(list(gaps)):
        return True
    is_complete = len(others) == 2 and conventional_positive(others)
    is_in_all = all(gaps & column.sizes.keys() for column in columns[:2])
    if all(map(is_number, others)) or is_complete or not is_in_all:
        return False
    if gaps == {"NA"} and all(label.isupper() and 2 <= len(label) <= 5 for label in others):
        return True
    if not predictions:
        return len(others) == 1
    rows = truth.holding(gaps)
    is_common = 4 * rows.sum() >= median(truth.sizes[label] for label in others)
    return bool(is_common) and any(np.any(rows & said.holding(gaps)) for said in predictions)


def unlabelled(columns: list[Spelt], scored: Scored, may_ask: bool) -> set[str]:
    """The truth's codes for a row to leave out. No model ever predicts one for another row."""
    truth, *predictions = columns
    labels = set(truth.sizes) - not_available([truth])
    codes = ignored_codes(labels)
    rest = labels - codes - {"-1"}
    if "-1" in labels and len(rest) > 1 and all(map(str.isdecimal, rest)):
        codes.add("-1")
    codes = {
        code for code in codes if not any(_predicts(said, truth, code) for said in predictions)
    }
    if codes:
        codes -= scored(list(labels))
    if "-1" in codes and may_ask:  # It is as often the lowest of the classes -1, 0 and 1.
        offers = [offer(f"na_{way}", {"na": way}, label="-1") for way in ("missing", "class")]
        raise Unusable("class_or_gap", "na", label="-1").offering(offers)
    return codes


def _predicts(said: Spelt, truth: Spelt, code: str) -> bool:
    if code != "-100":
        return code in said.sizes
    # A training loop may copy its padding into the predictions.
    return bool(np.any(said.holding({code}) & ~truth.holding({code})))
