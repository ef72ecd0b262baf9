"""A table and its plan -> the cases to judge. Nothing is decided here."""

from dataclasses import replace
from typing import Any

import numpy as np

from confusion_lab.predictions.arrays import Integers, Mask
from confusion_lab.predictions.building.checks import Parsed, complete_rows, parse
from confusion_lab.predictions.building.scores import scaled, with_gaps_ranked_worst
from confusion_lab.predictions.cases import Cases, ModelOutput, Reading
from confusion_lab.predictions.cells import MISSING, in_case_order, narrowed, places, spellings
from confusion_lab.predictions.notices import Unusable
from confusion_lab.predictions.plan import ModelColumns, Plan, Rows
from confusion_lab.predictions.spelling import tidy
from confusion_lab.predictions.table import Table

Picked = Integers | Mask | slice


def build(table: Table, plan: Plan) -> Cases:
    """Raises `InputError` for cells that the plan cannot use, such as a word among scores."""
    table, choices = narrowed(table, plan.rows), plan.choices
    parsed = parse(table, plan)
    is_complete, notes = complete_rows(table, plan, parsed)
    rows, left_out = _rows_of_each_model(table, plan, is_complete)
    truth = parsed.labels[str(choices.truth)][rows[0]]
    if not len(truth):
        raise Unusable("no_complete_rows")
    is_whole = plan.rows == Rows() and not any(model.where for model in plan.models)
    reading = Reading(
        origin=table.origin,
        choices=choices,
        classes=plan.classes,
        models=plan.models,
        left_out=left_out,
        warnings=(*plan.notes, *notes),
        no_class=plan.no_class,
        has_true_negatives=plan.has_true_negatives,
        is_as_written=is_whole and not notes and parsed.is_plain and _keeps_spellings(plan),
        groups=plan.groups,
    )
    models = zip(plan.models, rows, strict=True)
    outputs = [_output(plan, model, parsed, own, truth) for model, own in models]
    if choices.per:
        column = table.columns[choices.per]
        groups = places(column, {cell: tidy(cell) for cell in spellings(column)}, plan.groups)
        outputs = [replace(o, groups=groups[own]) for o, own in zip(outputs, rows, strict=True)]
    return Cases(
        reading,
        truth,
        tuple(outputs),
        counts=parsed.amounts(choices.count, rows[0], np.int64),
        weights=parsed.amounts(choices.weight, rows[0], np.float64),
    )


def _rows_of_each_model(table: Table, plan: Plan, is_complete: Mask) -> tuple[list[Picked], int]:
    """The rows of the cases that are complete for every model, and how many cases are not."""
    if not plan.models[0].where:
        left_out = table.rows - int(np.count_nonzero(is_complete))
        return [is_complete if left_out else slice(None) for _ in plan.models], left_out
    each = [in_case_order(table, model.where, plan.case_id) for model in plan.models]
    kept = np.all([is_complete[rows] for rows in each], axis=0)
    return [rows[kept] for rows in each], int(np.count_nonzero(~kept))


def _output(
    plan: Plan, model: ModelColumns, parsed: Parsed, rows: Picked, truth: Integers
) -> ModelOutput:
    columns = [parsed.numbers[column.name][rows] for column in model.scores]
    predicted: Any = None
    if model.prediction:
        predicted = _with_gaps_wrong(plan, parsed.labels[model.prediction][rows], truth)
    elif model.takes_largest:
        predicted = np.argmax(columns, axis=0).astype(np.int16)
    scores = scaled(model.scale, columns, predicted)
    if len(plan.classes) == 2:
        score = with_gaps_ranked_worst(scores[0], truth, 0) if scores else None
        return ModelOutput(model, predicted, score)
    each = (with_gaps_ranked_worst(values, truth, place) for place, values in enumerate(scores))
    return ModelOutput(model, predicted, None, tuple(each))


def _with_gaps_wrong(plan: Plan, predicted: Integers, truth: Integers) -> Integers:
    """No answer is a wrong answer: the other of two classes, or else the class that is none."""
    if predicted.min() > MISSING:
        return predicted
    wrong = 1 - truth if len(plan.classes) == 2 else len(plan.classes) - 1
    return np.where(predicted == MISSING, wrong, predicted)


def _keeps_spellings(plan: Plan) -> bool:
    return all(cell == name for each in plan.meanings.values() for cell, name in each.items())
