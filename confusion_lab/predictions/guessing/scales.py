"""What kind of numbers a model's scores are, judged by the numbers alone."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from confusion_lab.predictions.arrays import Floats
from confusion_lab.predictions.cells import numbers, spellings
from confusion_lab.predictions.guessing.labels import Labels
from confusion_lab.predictions.guessing.positive import other_of
from confusion_lab.predictions.guessing.profiles import SAMPLED_ROWS, are_probabilities
from confusion_lab.predictions.notices import Notice, Unusable, note, quoted
from confusion_lab.predictions.numbers import numbers_in
from confusion_lab.predictions.plan import NO_ANSWER, ModelColumns, Plan, Scale
from confusion_lab.predictions.table import Table


def plan_models(
    table: Table, labels: Labels, models: list[ModelColumns], *, trusts_scores: bool = False
) -> Plan:
    """The plan for models whose every score has its class.

    Scores of only 0 and 1 are labels. Beside a model's own labels they are dropped, unless the
    caller `trusts_scores`.
    """
    planned, notes, meanings = [], list(labels.notes), labels.meanings
    for model in models:
        model = _in_class_order(model, labels.classes)
        values = [numbers(table, column.name).values for column in model.scores]
        if _are_hard(values) and not (trusts_scores and model.prediction):
            notes.append(note("hard_scores", columns=quoted(c.name for c in model.scores)))
            meanings |= _hard_meanings(table, model, labels.classes)
            planned.append(_as_labels(model))
        else:
            planned.append(_scaled(model, values, labels.classes))
            notes += _note_scale(planned[-1], labels.classes)
    choices = replace(
        labels.choices,
        predictions=tuple(name for name in meanings if name != labels.choices.truth),
        scores=_still_used(labels.choices.scores or (), planned),
    )
    is_silent = any(column.gaps for column in labels.columns[1:])
    needs_class = is_silent and choices.unanswered == "wrong" and len(labels.classes) > 2
    return Plan(
        choices,
        classes=(*labels.classes, NO_ANSWER) if needs_class else labels.classes,
        meanings=meanings,
        models=tuple(planned),
        no_class=NO_ANSWER if needs_class else None,
        notes=tuple(notes),
        alternatives=labels.alternatives,
    )


def _in_class_order(model: ModelColumns, classes: tuple[str, ...]) -> ModelColumns:
    if not model.one_score_a_class:
        return model
    of_class = {column.of_class: column for column in model.scores}
    if lacking := [name for name in classes if name not in of_class]:
        raise Unusable("scores_per_class", "scores", classes=quoted(lacking), size=len(classes))
    return replace(model, scores=tuple(of_class[name] for name in classes))


def _still_used(scores: tuple[str, ...], models: list[ModelColumns]) -> tuple[str, ...]:
    used = {column.name for model in models for column in model.scores}
    return tuple(name for name in scores if name in used)


def _are_hard(values: list[Floats]) -> bool:
    """The first rows settle it for nearly every file."""
    parts = [column[:rows] for rows in (SAMPLED_ROWS, None) for column in values]
    are_hard = all(np.all((part == 0) | (part == 1) | np.isnan(part)) for part in parts)
    return are_hard and any(not np.isnan(column).all() for column in values)


def _as_labels(model: ModelColumns) -> ModelColumns:
    if model.one_score_a_class and not model.prediction:
        return replace(model, scale="one_hot", takes_largest=True)
    return ModelColumns(model.name, model.prediction or model.scores[0].name)


def _hard_meanings(
    table: Table, model: ModelColumns, classes: tuple[str, ...]
) -> dict[str, dict[str, str]]:
    """A 1 means the class that the score belongs to, and a 0 the other."""
    if model.prediction or model.one_score_a_class:
        return {}
    (column,) = model.scores
    cells = spellings(table.columns[column.name])
    other = other_of(classes, column.of_class)
    pairs = zip(cells, numbers_in(cells, table.origin.delimiter).values.tolist(), strict=True)
    return {column.name: {c: column.of_class if v else other for c, v in pairs if v in (0, 1)}}


def _scaled(model: ModelColumns, values: list[Floats], classes: tuple[str, ...]) -> ModelColumns:
    if not model.one_score_a_class:
        is_other = model.scores and model.scores[0].of_class == classes[1]
        if not is_other:
            return model
        return replace(model, scale="complement" if are_probabilities(values[0]) else "negation")
    scale = _scale_of_each_class(values)
    # Of two probabilities that sum to 1, the larger is the one past the threshold of a half.
    has_threshold = len(values) == 2 and scale == "plain" and _sum_to(1, values, slack=0.01)
    return replace(model, scale=scale, takes_largest=not has_threshold)


def _scale_of_each_class(values: list[Floats]) -> Scale:
    if all(map(are_probabilities, values)):
        return "plain"
    if len(values) == 2:
        return "margin"
    if any(np.any(column < 0) or np.isinf(column).any() for column in values):
        return "softmax"
    # Per cents and votes have the same total in every row, and logits do not.
    totals = np.sum(values, axis=0)
    total = float(np.median(totals[~np.isnan(totals)])) if not np.isnan(totals).all() else 0
    return "shares" if total and _sum_to(total, values, slack=0.03 * total) else "softmax"


def _sum_to(total: float, values: list[Floats], slack: float) -> bool:
    return not np.any(np.abs(np.sum(values, axis=0) - total) > slack + 1e-9)


def _note_scale(model: ModelColumns, classes: tuple[str, ...]) -> Iterator[Notice]:
    if not model.scores:
        return
    first, last = model.scores[0], model.scores[-1]
    values = {"column": first.name, "other": last.name, "positive": classes[0]}
    if model.scale in ("complement", "negation"):
        yield note(model.scale, of_class=first.of_class, **values)
    elif model.scale in ("confidence", "percent_confidence"):
        yield note("confidence", "score_of", **values)
    elif model.scale != "plain":
        yield note(model.scale, **values)
    elif model.takes_largest and len(classes) == 2:
        yield note("one_of_a_pair", **values)
