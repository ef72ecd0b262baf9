"""Signs that a file, though it could be read, does not mean what it was taken to."""

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.arrays import Integers
from confusion_lab.predictions.cases import ModelOutput
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.labels import rows_with
from confusion_lab.predictions.guessing.profiles import SAMPLED_ROWS
from confusion_lab.predictions.notices import InputError, quoted
from confusion_lab.predictions.spelling import is_number

# What PyTorch, segmentation masks and surveys write for a case that has no label.
UNLABELLED = {"-100", "-1", "255", "-99", "-999", "999"}
FEWEST_FOR_PERFECT = 8


def caution(draft: Draft, truth: Integers, models: tuple[ModelOutput, ...]) -> None:
    is_doubtful = not draft.wanted.truth and len(truth) >= FEWEST_FOR_PERFECT and np.ptp(truth)
    for model in models:
        if is_doubtful and _is_perfect(model, truth):
            _doubt_the_truth(draft, model)
        if model.score is not None and np.all((model.score == 0) | (model.score == 1)):
            draft.warn("hard_scores", column=model.columns.scores[0].name)
    if len(draft.classes) > 2:
        _tell_odd_classes(draft, [truth, *(m.predicted for m in models if m.predicted is not None)])
    _tell_unused(draft)


def _is_perfect(model: ModelOutput, truth: Integers) -> bool:
    """Its labels are the truth, or a threshold on its scores gives the truth."""
    has_no_errors = model.predicted is not None and np.array_equal(truth, model.predicted)
    if has_no_errors or model.score is None:
        return has_no_errors
    for rows in (SAMPLED_ROWS, None):  # the first rows settle it for nearly every file
        one, other = (model.score[:rows][truth[:rows] == place] for place in (0, 1))
        # The two may meet, since a probability that was rounded to 0.5 may lie on either side.
        if len(one) and len(other) and one.max() > other.min() and other.max() > one.min():
            return False
    return bool(model.score.min() < model.score.max())


def _doubt_the_truth(draft: Draft, model: ModelOutput) -> None:
    """A truth that a model matches perfectly may be that model's own output."""
    truth, others = draft.truth, draft.free + draft.chosen("predictions")
    alike = [c for c in others if len(c.kinds) == len(truth.kinds) and c.cells != truth.cells]
    rivals = [column.name for column in alike if not (column.says_output or column.is_bystander)]
    if rivals and not truth.says(names.TRUTH):
        draft.settle(truth=None, predictions=draft.wanted.predictions)
        options = sorted([truth.name, *rivals], key=draft.table.names.index)
        raise InputError("truth_or_output", "truth", options, column=truth.name, model=model.name)
    draft.warn("perfect", "truth", column=truth.name, model=model.name)


def _tell_odd_classes(draft: Draft, labels: list[Integers]) -> None:
    """Classes that may be a slip, a code for no label, or another way to write the same ones."""
    classes = draft.classes
    true, *each = ({classes[at] for at in np.flatnonzero(np.bincount(of))} for of in labels)
    said = {name for of_one in each for name in of_one}
    is_shifted = any(len(of_one) == len(true) and of_one != true for of_one in each)
    is_recoded = is_shifted and all(map(is_number, classes))
    for kind, odd in {
        "other_coding" if is_recoded else "never_true": said - true,
        "unlabelled": (true - said) & UNLABELLED,
        "stray_stop": {name for name in classes if name != name.rstrip(".,;") in classes},
    }.items():
        if cells := {cell for cell, name in draft.meanings.items() if name in odd}:
            where = draft.where(rows_with(draft, cells.__contains__).any(axis=0) & draft.keep)
            draft.warn(kind, labels=quoted(sorted(odd)), truth=quoted(sorted(true)), **where)


def _tell_unused(draft: Draft) -> None:
    """Outputs that the guess passed over, weights, groups, and ids that come again."""
    unused = [column for column in draft.unused if column.kinds]
    guessed = draft.free if (draft.wanted.scores, draft.wanted.predictions) == (None, None) else []
    outputs = [column for column in guessed if column.says_output and not column.is_bystander]
    weights = [c for c in unused if c.is_numeric and names.ends_in(c.name, names.WEIGHT)]
    groups = [c for c in unused if names.is_one_of(c.name, names.GROUP) and len(c.kinds) > 1]
    for kind, choice, columns in (
        ("scores_unused", "scores", outputs),
        ("weights_unused", None, weights),
        ("pooled", None, [column for column in groups if column.repeats]),
    ):
        if columns:
            draft.warn(kind, choice, columns=quoted(column.name for column in columns))
    for ids in (column for column in unused if column.is_idle and column.says(names.CASE_ID)):
        times = int((rows := ids.column.holding(ids.column.cell(0).strip())).sum())
        if 1 < times < len(rows) and times * len(ids.column.encoded[0]) == len(rows):
            as_many = [column for column in unused if len(column.kinds) == times]
            by = quoted(c.name for c in as_many if len(c.column.only(rows).encoded[0]) == times)
            draft.warn("repeats_by" if by else "repeats", column=ids.name, times=times, by=by)
            return
