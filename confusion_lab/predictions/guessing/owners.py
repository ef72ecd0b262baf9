"""Whose score a lone column is. That never depends on which class is called positive."""

from dataclasses import replace

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.arrays import Floats
from confusion_lab.predictions.cells import numbers
from confusion_lab.predictions.guessing.labels import Labels
from confusion_lab.predictions.guessing.positive import conventional_positive
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, is_below
from confusion_lab.predictions.notices import Unusable, answer
from confusion_lab.predictions.plan import ModelColumns, ScoreColumn
from confusion_lab.predictions.spelling import in_order, is_number
from confusion_lab.predictions.table import Table

CONFIDENCE = {"confidence", "conf", "certainty", "신뢰도", "확신도"}
ROWS_RANKED = 20_000


def usual_owner(classes: tuple[str, ...]) -> str:
    """Class 1 or its like, else the greater number, and only else the positive class."""
    if conventional := conventional_positive(classes):
        return conventional
    return in_order(list(classes))[-1] if all(map(is_number, classes)) else classes[0]


def owned(model: ModelColumns, owner: str) -> ModelColumns:
    return replace(model, scores=(ScoreColumn(model.scores[0].name, owner),))


def is_unowned(model: ModelColumns) -> bool:
    return len(model.scores) == 1 and not model.scores[0].of_class and model.scale == "plain"


def choose_owners(
    table: Table, labels: Labels, models: list[ModelColumns]
) -> tuple[list[ModelColumns], Labels]:
    """The user's word decides, else the model's own labels, else the convention."""
    owner = labels.named("score_of", list(labels.classes))
    if not owner:
        models = [_by_its_labels(table, labels, m) if is_unowned(m) else m for m in models]
    unowned = list(filter(is_unowned, models))
    if not unowned:
        return models, labels.settling(score_of=None)
    owner = owner or _presumed_owner(table, labels, unowned)
    models = [owned(model, owner) if is_unowned(model) else model for model in models]
    return models, labels.settling(score_of=owner)


def _by_its_labels(table: Table, labels: Labels, model: ModelColumns) -> ModelColumns:
    if not model.prediction:
        return model
    name = model.scores[0].name
    scores, predicted = numbers(table, name).values, labels.places(table, model.prediction)
    is_known = ~np.isnan(scores)
    first, second = (scores[is_known & (predicted == place)] for place in (0, 1))
    higher = 0 if is_below(second, first) else 1 if is_below(first, second) else None
    if higher is None or names.says(name, CONFIDENCE):
        # The confidence in whichever class was predicted is never under a half.
        if _lies_within(scores, 0.5, 1) and not _is_usual(labels, name, first, second):
            return replace(model, scale="confidence")
        if _lies_within(scores, 50, 100) and not _is_usual(labels, name, first, second):
            return replace(model, scale="percent_confidence")
    if higher is None or len(scores) <= FEW_ROWS:
        return model
    return owned(model, labels.classes[higher])


def _lies_within(scores: Floats, low: float, high: float) -> bool:
    return not (np.any(scores < low) or np.any(scores > high))


def _is_usual(labels: Labels, name: str, first: Floats, second: Floats) -> bool:
    """High scores that all go with their usual owner's label need no other explanation."""
    others = second if usual_owner(labels.classes) == labels.classes[0] else first
    return not len(others) and not names.says(name, CONFIDENCE)


def _presumed_owner(table: Table, labels: Labels, models: list[ModelColumns]) -> str:
    """Without a convention, scores that rank backwards may be the other class's, so ask."""
    owner = usual_owner(labels.classes)
    if conventional_positive(labels.classes):
        return owner
    if all(_ranks_backwards(table, labels, model, owner) for model in models):
        answers = [answer("score_of", {"score_of": name}, name=name) for name in labels.classes]
        values = {"column": models[0].scores[0].name, "name": owner}
        raise Unusable("whose_score", "score_of", labels.classes, **values).offering(answers)
    return owner


def _ranks_backwards(table: Table, labels: Labels, model: ModelColumns, owner: str) -> bool:
    size = min(table.rows, ROWS_RANKED)
    rows = np.random.default_rng(0).choice(table.rows, size, replace=False)
    scores = numbers(table, model.scores[0].name).values[rows]
    truth, counts = labels.places(table, labels.choices.truth)[rows], labels.counts(table)
    cases = np.where(np.isnan(scores), 0, 1 if counts is None else counts[rows])
    _, ties = np.unique(scores, return_inverse=True)
    place = labels.classes.index(owner)
    own, other = (np.bincount(ties, cases * (truth == at)) for at in (place, 1 - place))
    wins = own @ (np.cumsum(other) - other / 2)
    return bool(2 * wins < own.sum() * other.sum())
