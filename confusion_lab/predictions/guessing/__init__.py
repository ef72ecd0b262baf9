"""A table and the user's choices -> the cases to judge. Each step settles a part of the choices."""

import math
from dataclasses import replace

import numpy as np

from confusion_lab.predictions.cases import Cases, Guess, Reading
from confusion_lab.predictions.choices import Choices, Progress, quietly
from confusion_lab.predictions.guessing.cautions import caution
from confusion_lab.predictions.guessing.columns import choose_columns
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.labels import read_labels
from confusion_lab.predictions.guessing.models import model_outputs, read_scores
from confusion_lab.predictions.guessing.positive import choose_positive
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.table import Table


def guess_choices(table: Table, wanted: Choices, progress: Progress = quietly) -> Guess:
    """Guess whatever `wanted` leaves open. Bad input is returned as the guess's problem."""
    progress("checking")
    if table.origin.rows:  # a finished matrix, which is turned by swapping its two label columns
        if wanted.rows not in (None, table.origin.rows):
            turned = {"truth": table.columns["prediction"], "prediction": table.columns["truth"]}
            table = replace(table, columns=table.columns | turned)
        table = replace(table, warnings=table.warnings[bool(wanted.rows) :])
        wanted = replace(wanted, truth="truth", predictions=("prediction",), count="count")
    rows = table.origin.rows and (wanted.rows or table.origin.rows)
    draft = Draft(table, replace(wanted, sheet=table.origin.sheet, rows=rows))
    try:
        cases, problem = _cases(draft), None
    except InputError as error:
        # Without its traceback the problem no longer keeps the columns in memory.
        cases, problem = None, error.with_traceback(None)
    return Guess(draft.choices, tuple(draft.classes), cases, problem)


def _cases(draft: Draft) -> Cases:
    choose_columns(draft)
    read_labels(draft)
    counted = [draft.read_counts(column) for column in draft.chosen("count")]
    score_sets = read_scores(draft)
    counts = draft.kept(counted[0]).astype(np.int64) if counted else None
    choose_positive(draft, counts, {c for found in score_sets for c in found.classes.values()})
    if math.isnan((threshold := draft.choices.threshold) or 0):
        raise InputError("threshold_nan", "threshold")
    if threshold is not None and not (score_sets and len(draft.classes) == 2):
        draft.warn("threshold_unused")
        draft.settle(threshold=None)
    truth, models = draft.kept(draft.places(draft.truth)), model_outputs(draft, score_sets)
    caution(draft, truth, models)
    reading = Reading(
        origin=draft.table.origin,
        choices=draft.choices,
        positions={name: draft.table.columns[name].position for _, name in draft.roles},
        classes=tuple(draft.classes),
        models=tuple(model.columns for model in models),
        meanings=draft.meanings,
        thousands=draft.thousands,
        left_out=draft.table.rows - len(truth),
        warnings=tuple(draft.warnings),
    )
    return Cases(reading, truth, models, counts)
