"""Whose score a lone column is. That never depends on which class is called positive."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from confusion_lab.predictions.arrays import Floats
from confusion_lab.predictions.cells import numbers
from confusion_lab.predictions.guessing.labels import Labels
from confusion_lab.predictions.guessing.positive import conventional_positive
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, is_below
from confusion_lab.predictions.notices import Unusable, offer
from confusion_lab.predictions.plan import ModelColumns, Scale, ScoreColumn
from confusion_lab.predictions.spelling import in_order, is_number
from confusion_lab.predictions.table import Table

ROWS_RANKED = 20_000


def choose_owners(
    table: Table, labels: Labels, models: list[ModelColumns], confidences: Collection[str] = ()
) -> tuple[list[ModelColumns], Labels]:
    """The user's word decides, else the column's class, the model's labels, or the convention.

    `confidences` are the columns that are called so.
    """
    if not any(len(model.scores) == 1 for model in models):
        return models, labels.settling(score_of=None)
    if owner := labels.named("score_of", list(labels.classes)):
        models = [_owned(model, owner) if len(model.scores) == 1 else model for model in models]
        return models, labels.settling(score_of=owner)
    owner = _usual_owner(labels.classes)
    # The 1 of `prob_1` may number a column, and `negative` may be what a model is called.
    for model in models:
        if len(model.scores) == 1 and model.scores[0].of_class not in ("", owner):
            _ask_if_backwards(table, labels, [model], model.scores[0].of_class)
    models = [_by_its_labels(table, labels, model, confidences) for model in models]
    unowned = list(filter(_is_unowned, models))
    # Of `fraud` and `ok`, the second column of `predict_proba` is the probability of `ok`.
    is_sure = conventional_positive(labels.classes) == in_order(list(labels.classes))[-1]
    if unowned and not is_sure:
        _ask_if_backwards(table, labels, unowned, owner)
    models = [_owned(model, owner) if _is_unowned(model) else model for model in models]
    return models, labels.settling(score_of=owner if unowned else None)


def _usual_owner(classes: tuple[str, ...]) -> str:
    """Class 1 or its like, else the greater number, and only else the positive class."""
    if conventional := conventional_positive(classes):
        return conventional
    return in_order(list(classes))[-1] if all(map(is_number, classes)) else classes[0]


def _owned(model: ModelColumns, owner: str) -> ModelColumns:
    return replace(model, scores=(ScoreColumn(model.scores[0].name, owner),))


def _is_unowned(model: ModelColumns) -> bool:
    return len(model.scores) == 1 and not model.scores[0].of_class and model.scale == "plain"


def _by_its_labels(
    table: Table, labels: Labels, model: ModelColumns, confidences: Collection[str]
) -> ModelColumns:
    """A score is a confidence, or belongs to the class that is predicted wherever it is high."""
    if not (model.prediction and _is_unowned(model)):
        return model
    name = model.scores[0].name
    scores, predicted = numbers(table, name).values, labels.places(table, model.prediction)
    is_known = ~np.isnan(scores)
    first, second = (scores[is_known & (predicted == place)] for place in (0, 1))
    higher = _higher(first, second)
    scale = _confidence_scale(scores)
    # High scores that all go with their usual owner's label need no other explanation.
    others = second if _usual_owner(labels.classes) == labels.classes[0] else first
    if scale and (name in confidences or (higher is None and len(others))):
        return replace(model, scale=scale)
    if higher is None or len(scores) <= FEW_ROWS:
        return model
    return _owned(model, labels.classes[higher])


def _higher(first: Floats, second: Floats) -> int | None:
    """Which of two groups lies wholly above the other, if one does."""
    if is_below(second, first):
        return 0
    return 1 if is_below(first, second) else None


def _confidence_scale(scores: Floats) -> Scale | None:
    """The confidence in whichever class was predicted is never under a half."""
    if not (np.any(scores < 0.5) or np.any(scores > 1)):
        return "confidence"
    return None if np.any(scores < 50) or np.any(scores > 100) else "percent_confidence"


def _ask_if_backwards(table: Table, labels: Labels, models: list[ModelColumns], owner: str) -> None:
    """Scores are never flipped for ranking backwards, but a doubtful owner is then asked about."""
    if all(_ranks_backwards(table, labels, model, owner) for model in models):
        offers = [offer("score_of", {"score_of": name}, name=name) for name in labels.classes]
        values = {"column": models[0].scores[0].name, "name": owner}
        raise Unusable("whose_score", "score_of", labels.classes, **values).offering(offers)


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
