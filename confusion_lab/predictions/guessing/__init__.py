"""A table and the user's choices -> a plan, or a question. Only this package reads column names."""

import math
from dataclasses import replace

from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.guessing.amounts import choose_count, choose_weight
from confusion_lab.predictions.guessing.groups import with_groups
from confusion_lab.predictions.guessing.labels import Labels, read_labels
from confusion_lab.predictions.guessing.matrix import plan_matrix
from confusion_lab.predictions.guessing.models import choose_models, note_unused
from confusion_lab.predictions.guessing.outputs import choose_predictions, choose_scores
from confusion_lab.predictions.guessing.owners import choose_owners
from confusion_lab.predictions.guessing.perfect import doubt_the_truth
from confusion_lab.predictions.guessing.rows import apply_where, choose_split, drop_footer
from confusion_lab.predictions.guessing.scales import plan_models
from confusion_lab.predictions.guessing.score_sets import classes_named
from confusion_lab.predictions.guessing.stacking import choose_model_columns, one_model_a_group
from confusion_lab.predictions.guessing.survey import Survey, find_named_columns
from confusion_lab.predictions.guessing.truth import choose_truth
from confusion_lab.predictions.names import CONFIDENCE
from confusion_lab.predictions.notices import InputError, Unusable, note
from confusion_lab.predictions.plan import Plan, Question
from confusion_lab.predictions.table import Table

# The rows and the columns are settled first. Each step returns a new survey, or raises.
LAYOUT = (
    find_named_columns,
    apply_where,
    choose_split,
    choose_truth,
    drop_footer,
    choose_predictions,
    choose_scores,
    choose_count,
    choose_weight,
    choose_model_columns,
)


def guess(table: Table, wanted: Choices) -> Plan | Question:
    """Settle whatever `wanted` leaves open. Raises `InputError` where no choice would help."""
    wanted = replace(wanted, sheet=table.origin.sheet)
    if table.origin.matrix and wanted.per:
        raise Unusable("matrix_without_groups")
    if table.origin.matrix:
        return plan_matrix(table, table.origin.matrix, wanted)
    survey = Survey.of(table, wanted)
    try:
        for step in LAYOUT:
            survey = step(survey)
        labels = _labels(survey)
        survey = replace(survey, choices=labels.choices, classes=labels.classes)
        return with_groups(survey, _plan(survey, labels))
    except InputError as problem:
        if problem.choice is None:
            raise
        asks_truth = problem.choice == "truth" and not wanted.truth
        settled = replace(survey.choices, truth=None) if asks_truth else survey.choices
        # Without its traceback the problem no longer keeps the columns in memory.
        return Question(problem.with_traceback(None), settled, survey.classes)


def _labels(survey: Survey) -> Labels:
    scores = survey.chosen("scores")
    return read_labels(survey.table, survey.choices, lambda found: classes_named(scores, found))


def _plan(survey: Survey, labels: Labels) -> Plan:
    models = choose_models(survey, labels)
    doubt_the_truth(survey, labels, models)
    labels = labels.with_positive(survey.table, models)
    confidences = [c.name for c in survey.chosen("scores") if c.says(CONFIDENCE)]
    models, labels = choose_owners(survey.table, labels, models, confidences)
    plan = plan_models(survey.table, labels, models)
    return _with_threshold_checked(
        replace(
            plan,
            models=one_model_a_group(survey, plan.models),
            rows=survey.rows,
            case_id=survey.case_id,
            notes=(*survey.notes, *plan.notes, *note_unused(survey, plan)),
            alternatives={**survey.alternatives, **plan.alternatives},
        )
    )


def _with_threshold_checked(plan: Plan) -> Plan:
    threshold = plan.choices.threshold
    if threshold is not None and math.isnan(threshold):
        raise Unusable("threshold_nan", "threshold")
    if threshold is None or (plan.choices.scores and len(plan.classes) == 2):
        return plan
    choices = replace(plan.choices, threshold=None)
    return replace(plan, choices=choices, notes=(*plan.notes, note("threshold_unused")))
