"""Signs that a file, though it could be read, does not mean what it was taken to."""

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.arrays import Integers
from confusion_lab.predictions.cases import ModelOutput
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.profiles import SAMPLED_ROWS, Profile, is_below
from confusion_lab.predictions.notices import InputError, quoted
from confusion_lab.predictions.spelling import is_number

# What PyTorch, segmentation masks and surveys write for a case that has no label.
UNLABELLED = {"-100", "-1", "255", "-99", "-999", "999"}
FEWEST_FOR_PERFECT = 8


def caution(draft: Draft, truth: Integers, models: tuple[ModelOutput, ...]) -> None:
    is_guessed = draft.wanted.truth is None and draft.table.origin.format != "matrix"
    for model in models:
        if is_guessed and len(truth) >= FEWEST_FOR_PERFECT and _is_perfect(model, truth):
            _doubt_the_truth(draft, model)
        if model.score is not None and all(
            np.isin(model.score[:n], (0, 1)).all() for n in (99, None)
        ):
            draft.warn("hard_scores", column=model.columns.scores[0].name)
    _check_labels(draft, truth, [m.predicted for m in models if m.predicted is not None])
    _tell_unused(draft)
    _tell_repeats(draft)


def _is_perfect(model: ModelOutput, truth: Integers) -> bool:
    if model.predicted is not None and np.array_equal(model.predicted, truth):
        return bool(truth.min() < truth.max())
    if (score := model.score) is None:
        return False
    start = score[:SAMPLED_ROWS], truth[:SAMPLED_ROWS] == 0  # it spares most big files the work
    if start[0][~start[1]].max(initial=-np.inf) > start[0][start[1]].min(initial=np.inf):
        return False
    # A probability that was rounded to 0.5 may lie on either side.
    negatives, positives = np.nextafter(score[truth != 0], -np.inf), score[truth == 0]
    return (is_below(negatives, positives) and bool(np.ptp(score))) or is_below(
        positives, negatives
    )


def _doubt_the_truth(draft: Draft, model: ModelOutput) -> None:
    """A truth that a model matches perfectly may be that model's own output."""
    truth = draft.profiles[draft.truth]
    rivals = [
        column.name
        for column in draft.free + draft.chosen("predictions")
        if len(column.kinds) == len(truth.kinds)
        and column.cells != truth.cells
        and not (column.says_output or column.is_bystander)
    ]
    if rivals and not names.says(truth.name, names.TRUTH):
        options = [name for name in draft.table.names if name in (truth.name, *rivals)]
        draft.settle(truth=None, predictions=draft.wanted.predictions)
        raise InputError("truth_or_output", "truth", options, column=truth.name, model=model.name)
    draft.warn("perfect", "truth", column=truth.name, model=model.name)


def _check_labels(draft: Draft, truth: Integers, predictions: list[Integers]) -> None:
    """Classes that may be a slip, a code for no label, or another way to write the same ones."""
    classes = draft.classes
    if len(classes) == 2:
        return
    true, *each = (
        {classes[at] for at in np.flatnonzero(np.bincount(places))}
        for places in (truth, *predictions)
    )
    said = set[str]().union(*each)
    is_recoded = all(map(is_number, classes)) and any(
        len(p) == len(true) and p != true for p in each
    )
    suspects = {
        "other_coding" if is_recoded else "never_true": said - true,
        "unlabelled": (true - said) & UNLABELLED,
        "stray_stop": {name for name in classes if name != name.rstrip(".,;") in classes},
    }
    for kind, labels in suspects.items():
        if labels:
            rows, places = draft.keep.copy(), list(map(classes.index, labels))
            rows[draft.keep] = np.isin([truth, *predictions], places).any(axis=0)
            both = {"labels": quoted(sorted(labels)), "truth": quoted(sorted(true))}
            draft.warn(kind, **both, **draft.where(rows))


def _tell_unused(draft: Draft) -> None:
    """Of outputs, only where the user left the choice to the guess."""
    unused = [column for column in draft.unused if column.labels]
    is_guessed = draft.wanted.scores is None and draft.wanted.predictions is None
    kinds = {
        "scores_unused": [c for c in draft.free if is_guessed and _looks_like_output(c)],
        "weights_unused": [
            c for c in unused if c.is_numeric and names.ends_in(c.name, names.WEIGHT)
        ],
        "pooled": [c for c in unused if names.is_one_of(c.name, names.GROUP) and _divides(c)],
    }
    for kind, columns in kinds.items():
        if columns:
            choice = "scores" if kind == "scores_unused" else None
            draft.warn(kind, choice, columns=quoted(column.name for column in columns))


def _looks_like_output(column: Profile) -> bool:
    return column.says_output and not column.is_bystander


def _divides(column: Profile) -> bool:
    return column.repeats and len(column.kinds) > 1


def _tell_repeats(draft: Draft) -> None:
    """An id that always comes the same few times: the file stacks several runs over the cases."""
    for column in draft.unused:
        if not (column.is_idle and names.says(column.name, names.CASE_ID) and column.labels):
            continue
        rows = column.column.holding(column.column.cell(0).strip())
        times = int(rows.sum())
        if 1 < times < len(rows) and times * len(column.column.encoded[0]) == len(rows):
            apart = [
                other.name
                for other in draft.unused
                if len(other.kinds) == times == len(other.column.only(rows).encoded[0])
            ]
            kind = "repeats_by" if apart else "repeats"
            draft.warn(kind, column=column.name, times=times, by=quoted(apart))
            return
