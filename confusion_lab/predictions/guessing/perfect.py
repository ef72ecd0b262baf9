"""A truth that a model matches perfectly may be that model's own output."""

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.predictions.cells import numbers
from confusion_lab.predictions.guessing.labels import Labels
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, SAMPLED_ROWS
from confusion_lab.predictions.guessing.survey import Survey
from confusion_lab.predictions.notices import Unusable, offer
from confusion_lab.predictions.plan import ModelColumns

FEWEST_FOR_PERFECT = 8


def doubt_the_truth(survey: Survey, labels: Labels, models: list[ModelColumns]) -> None:
    """Ask if another column could be the truth, or if the file may have none at all."""
    truth = survey.truth
    is_sure = survey.wanted.truth or truth.says(names.TRUTH)
    if is_sure or survey.table.rows < FEWEST_FOR_PERFECT or len(truth.kinds) < 2:
        return
    others = survey.free + survey.chosen("predictions")
    alike = [c for c in others if len(c.kinds) == len(truth.kinds) and c.cells != truth.cells]
    rivals = [column.name for column in alike if not (column.says_output or column.is_bystander)]
    # Many tools save their own answer as `label` or `class`, beside its score and with no truth.
    may_be_output = truth.says({"label", "class"}) and not survey.choices.predictions
    if not rivals and not (may_be_output and survey.table.rows > FEW_ROWS):
        return
    for model in models:
        if _is_perfect(survey, labels, model):
            options = sorted([truth.name, *rivals], key=survey.table.names.index)
            cause = "truth_or_output" if rivals else "truth_or_nothing"
            problem = Unusable(cause, "truth", options, column=truth.name, model=model.name)
            raise problem.offering(offer("truth", {"truth": n}, column=n) for n in options)


def _is_perfect(survey: Survey, labels: Labels, model: ModelColumns) -> bool:
    """Its labels are the truth, or a threshold on its scores gives the truth."""
    table = survey.table
    truth = labels.places(table, survey.truth.name)
    if model.prediction and np.array_equal(truth, labels.places(table, model.prediction)):
        return True
    scores = [numbers(table, column.name).values for column in model.scores]
    if len(labels.classes) == 2 or not scores:
        return bool(scores) and _parts(scores[0], truth)
    largest = np.argmax([values[:SAMPLED_ROWS] for values in scores], axis=0)
    said = [model.scores[at].of_class for at in largest]
    return said == [labels.classes[place] for place in truth[:SAMPLED_ROWS]]


def _parts(scores: Floats, truth: Integers) -> bool:
    for rows in (SAMPLED_ROWS, None):  # The first rows settle it for nearly every file.
        is_known = ~np.isnan(scores[:rows])
        one, other = (scores[:rows][is_known & (truth[:rows] == place)] for place in (0, 1))
        # The two may meet, since a probability that was rounded to 0.5 may lie on either side.
        if len(one) and len(other) and one.max() > other.min() and other.max() > one.min():
            return False
    return bool(len(one) and len(other) and np.nanmin(scores) < np.nanmax(scores))
