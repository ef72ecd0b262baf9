"""A table and the user's choices -> the cases to judge. Each step settles a part of the choices."""

import math
from dataclasses import replace

import numpy as np

from confusion_lab.predictions.cases import Cases, Guess, Reading
from confusion_lab.predictions.choices import Choices, MatrixRows, Progress, quietly
from confusion_lab.predictions.guessing.cautions import caution
from confusion_lab.predictions.guessing.columns import choose_columns
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.labels import read_labels
from confusion_lab.predictions.guessing.models import fitting_score_sets, model_outputs
from confusion_lab.predictions.guessing.positive import choose_positive
from confusion_lab.predictions.notices import InputError, warning
from confusion_lab.predictions.table import Table


def guess_choices(table: Table, wanted: Choices, progress: Progress = quietly) -> Guess:
    """Guess whatever `wanted` leaves open. Bad input is returned as the guess's problem."""
    progress("checking")
    table, rows = _oriented(table, wanted)
    draft = Draft(table, replace(wanted, sheet=table.origin.sheet, rows=rows))
    try:
        cases = _cases(draft)
    except InputError as problem:
        # Without its traceback the problem no longer keeps the columns in memory.
        return Guess(draft.choices, tuple(draft.classes), None, problem.with_traceback(None))
    return Guess(draft.choices, cases.reading.classes, cases, None)


def _oriented(table: Table, wanted: Choices) -> tuple[Table, MatrixRows | None]:
    """A finished matrix with its truth in the right column, and what its rows are taken to be."""
    if table.origin.format != "matrix":
        return table, None
    rows = wanted.rows or table.origin.rows or "truth"
    of_rows, of_columns, counts = table.columns.values()
    order = (of_rows, of_columns, counts) if rows == "truth" else (of_columns, of_rows, counts)
    said = (warning(f"matrix_{table.origin.rows or 'assumed'}", "rows"),) * (not wanted.rows)
    columns = dict(zip(table.names, order, strict=True))
    return replace(table, columns=columns, warnings=said + table.warnings), rows


def _cases(draft: Draft) -> Cases:
    choose_columns(draft)
    labels = read_labels(draft)
    choices = draft.choices
    if choices.predictions and draft.wanted.scores is None:
        fitting_score_sets(draft, labels, are_needed=False)
    numbers = {name: draft.read_scores(name) for name in draft.choices.scores or ()}
    counted = draft.read_counts(choices.count) if choices.count else None
    if not draft.keep.any():
        raise InputError("no_complete_rows")
    score_sets = fitting_score_sets(draft, labels, are_needed=True)
    scored = [name for found in score_sets for name in found.classes.values() if name]
    draft.classes = list(dict.fromkeys([*labels.occurring(draft.keep), *scored]))
    kept = slice(None) if draft.keep.all() else draft.keep
    counts = None if counted is None else counted[kept].astype(np.int64)
    sizes = np.bincount(labels.places(draft.truth, draft.classes)[kept], counts, len(draft.classes))
    choose_positive(draft, dict(zip(draft.classes, sizes.tolist(), strict=True)), set(scored))
    _settle_threshold(draft)
    places = {name: labels.places(name, draft.classes)[kept] for name in labels.columns}
    scores = {name: values[kept] for name, values in numbers.items()}
    models, truth = model_outputs(draft, score_sets, places, scores), places[draft.truth]
    caution(draft, truth, models)
    reading = Reading(
        origin=draft.table.origin,
        choices=draft.choices,
        positions={name: draft.table.columns[name].position for _, name in draft.roles},
        classes=tuple(draft.classes),
        models=tuple(model.columns for model in models),
        meanings=labels.meanings,
        thousands=draft.thousands,
        left_out=draft.table.rows - len(truth),
        warnings=tuple(draft.warnings),
    )
    return Cases(reading, truth, models, counts)


def _settle_threshold(draft: Draft) -> None:
    threshold = draft.choices.threshold
    if math.isnan(threshold or 0):
        raise InputError("threshold_nan", "threshold")
    if threshold is not None and not (draft.choices.scores and len(draft.classes) == 2):
        draft.warn("threshold_unused")
        draft.settle(threshold=None)
