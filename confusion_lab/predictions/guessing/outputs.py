"""Which columns hold the model's outputs: its predicted labels and its scores."""

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.guessing.owners import class_columns, named_after
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, Profile, preferring, sum_to_one
from confusion_lab.predictions.guessing.spelling import folded, is_number, possible_gaps
from confusion_lab.predictions.notices import InputError


class Outputs:
    """The columns that are still free, seen against the truth's classes."""

    def __init__(self, free: list[Profile], labels: list[str]) -> None:
        gaps = possible_gaps(set(labels))
        self.free, self.classes = free, [label for label in labels if label not in gaps]
        self.known = set(map(folded, self.classes))
        self.numeric = [column for column in free if column.is_numeric]
        self.owned = class_columns(self.numeric, self.classes)
        self.owned |= named_after([column.name for column in self.numeric], sorted(gaps))

    def predictions(self, scores: list[Profile]) -> list[Profile]:
        """The columns called predictions, or else those that share the truth's labels."""
        labels = [
            column
            for column in self.free
            if not (self._holds_scores(column) or column.holds_lists)
            and not (len(self.owned) > 1 and column.name in self.owned)
        ]
        alike = [column for column in labels if column.share_among(self.known) >= 0.5]
        named = [c for c in labels if _is_called_prediction(c) and (c in alike or _matters(c))]
        if named:
            return preferring(named, alike.__contains__, _matters)
        found = list(filter(_matters, alike))
        if not (scores and all(map(is_number, self.classes))):
            return found
        # Beside scores, an unnamed column of 0 and 1 is more likely a feature.
        return [
            column
            for column in found
            if names.says(column.name, names.LABEL | names.MODEL)
            or any(score.separates(column) for score in scores)
        ]

    def class_scores(self) -> list[Profile]:
        """The columns named after different classes, if there are several."""
        if not 1 < len(self.owned) == len(set(self.owned.values())):
            return []
        found = [column for column in self.numeric if column.name in self.owned]
        are_counts = all(c.is_whole for c in found) and any(c.numbers.max() > 1 for c in found)
        if are_counts and len(found[0].cells) <= len(self.classes):
            raise InputError("matrix")
        rest = [c for c in self.numeric if c.is_probability and c.name not in self.owned]
        # A class that is never the truth may still have a column, and win a row.
        return found + rest if not sum_to_one(found) and sum_to_one(found + rest) else found

    def scores(self, predictions: list[Profile]) -> list[Profile]:
        """The columns called scores, or else the probabilities that explain any predictions."""
        usable = [
            column
            for column in self.numeric
            if (_matters(column) or (column.is_probability and _is_called_score(column)))
            and not _is_note(column)
        ]
        found = [
            column
            for column in usable
            if _is_called_score(column)
            or (self._holds_scores(column) and _is_called_prediction(column))
            or (column.name in self.owned and column.is_fractional)
        ] or [c for c in usable if c.is_probability and all(map(c.separates, predictions))]
        if len(found) > 2:
            found = preferring(found, lambda column: column.is_probability)
        found = preferring(
            found,
            lambda column: _matters(column) or not column.is_constant,
            lambda column: not any(_restates(column, other) for other in found[:3]),
        )
        return sorted(found, key=may_be_feature)

    def any_numbers(self) -> list[Profile]:
        """The last resort, where no column is called a score or holds probabilities."""
        return preferring(self.numeric, _matters)

    def _holds_scores(self, column: Profile) -> bool:
        """A column called `prediction` may hold labels or scores: its contents decide."""
        if not column.is_numeric:
            return False
        strangers = column.kinds - self.known
        if column.is_fractional:
            return bool(strangers)
        return len(self.known) <= 2 and (_is_called_score(column) or len(strangers) > 2)


def may_be_feature(column: Profile) -> bool:
    """A `credit_score` of 700 is more likely the model's input than its output."""
    is_plain = set(names.words(column.name)) <= names.FILLER | names.MODEL | {"s"}
    is_fixed = column.is_constant and len(column.cells) > FEW_ROWS
    return (column.is_whole or is_fixed) and not is_plain


def _is_note(column: Profile) -> bool:
    """A few figures worked out beside the table."""
    return len(column.cells) > FEW_ROWS and 10 * len(column.labels) < len(column.cells)


def _restates(column: Profile, other: Profile) -> bool:
    """Whether a column is only the logit of another's probability, or the confidence in it."""
    if column is other or not other.is_probability or other.numbers.min() >= 0.5:
        return False
    if column.is_probability:
        confidence = np.maximum(other.values, 1 - other.values)
        return np.allclose(column.values, confidence, atol=0.006, equal_nan=True)
    in_step = column.values[np.lexsort((column.values, other.values))]
    return len(in_step) > FEW_ROWS and bool(np.all(in_step[1:] >= in_step[:-1]))


def _matters(column: Profile) -> bool:
    return not names.says_bystander(column.name)


def _is_called_prediction(column: Profile) -> bool:
    """A bare `p` may be a prediction or a probability, so it too is judged by its contents."""
    return names.says(column.name, names.PREDICTION) or column.name.lower() == "p"


def _is_called_score(column: Profile) -> bool:
    return names.says_score(column.name) and column.name.lower() != "p"
