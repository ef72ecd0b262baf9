"""Which column holds the true labels, and whether it holds just one a case."""

import re
from collections import Counter

from confusion_lab.predictions import names
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.positive import translation
from confusion_lab.predictions.guessing.profiles import Profile, preferring
from confusion_lab.predictions.guessing.score_sets import score_sets
from confusion_lab.predictions.notices import InputError, quoted
from confusion_lab.predictions.spelling import is_number

MOST_GRADES = 20
MOST_SPARE_SCORES = 100


def guess_truth(draft: Draft) -> str:
    """The one likeliest column: by its name, and by what the models' outputs fit."""
    if len(draft.free) == 1 and not draft.roles:
        raise InputError("no_truth", "truth", draft.table.names, column=draft.free[0].name)
    outputs = [c for c in draft.free if c.says_output and not names.truth_rank(c.name)]
    found = _likeliest(draft, outputs)
    if len(found) == 1:
        return found[0].name
    options = [column.name for column in found]
    if found and all(
        column.kinds <= {"0", "1"} and _is_subject(column, outputs) for column in found
    ):
        raise InputError("multi_label_columns", "truth", options, columns=quoted(options))
    raise InputError("which_truth", "truth", options or draft.table.names)


def refuse_multi_label(truth: Profile) -> None:
    """Cells such as `['a', 'b']` and `a|b`, or `a, b` where `a` and `b` are labels too."""
    joined = [
        label
        for label in truth.kinds
        if len(parts := re.split(r" ?[|;,+/] ?| ", label)) > 1
        and not is_number(label)
        and (truth.kinds.issuperset(parts) or re.search(r"\w\|\w", label))
    ]
    # One `red wine` beside `red` and `wine`, or one `cat/dog`, may be a class like any other.
    if truth.holds_lists or len(joined) > 1 or re.search("[|;,]", "".join(joined)):
        raise InputError("multi_label", column=truth.name)


def _likeliest(draft: Draft, outputs: list[Profile]) -> list[Profile]:
    free = draft.free
    predictions = draft.chosen("predictions") or list(filter(_is_prediction, outputs))
    labels = [c for c in free if c not in outputs and (not c.is_fractional or _holds_grades(c))]
    scores = [column for column in free + draft.chosen("scores") if column.is_fractional]
    twins = Counter(frozenset(column.kinds) for column in labels)

    def fits(column: Profile) -> bool:
        if predictions:
            return any(_could_predict(prediction, column) for prediction in predictions)
        has_twin = twins[frozenset(column.kinds)] > 1
        return (
            has_twin or (bool(scores) and _is_binary(column)) or _has_class_scores(column, scores)
        )

    fitting = list(filter(fits, labels))
    named = [
        column
        for column in labels
        if names.truth_rank(column.name)
        and (column in fitting or not (fitting and _is_vague(column)))
    ]
    if named:
        named = preferring(named, fitting.__contains__) if predictions else named
        rank = max(names.truth_rank(column.name) for column in named)
        best = [column for column in named if names.truth_rank(column.name) == rank]
        rivals = _rivals(best[0], fitting, predictions, scores)
        return [column for column in labels if column in best or column in rivals]
    measured = [c.name for c in free if c.is_fractional and names.truth_rank(c.name)]
    if measured and (len(measured) == 1 or not fitting):  # several may be `y_cat` and `y_dog`
        raise InputError("measurements", "truth", [c.name for c in free], column=measured[0])
    return preferring(
        labels,
        lambda column: not column.is_constant,
        fitting.__contains__,
        lambda column: _is_subject(column, outputs),
        lambda column: column.name.casefold() not in names.BYSTANDER,
        lambda column: bool(predictions) or not names.says(column.name, {"model", "모델"}),
        lambda column: bool(predictions) or not names.says_model(column.name),
        lambda column: _has_class_scores(column, scores),
        lambda column: column.repeats,
    )


def _rivals(
    best: Profile, fitting: list[Profile], predictions: list[Profile], scores: list[Profile]
) -> list[Profile]:
    """The columns that may be the truth although another has the better name."""
    if not names.is_plain_truth(best.name):  # `real_estate` beside a plain `label`
        return [c for c in fitting if names.truth_rank(c.name) and names.is_plain_truth(c.name)]
    # Hugging Face and PyCaret call a prediction `label`, and give the confidence in it.
    is_confidence = any(
        c.is_probability and not c.stem and c.numbers.min() * len(best.kinds) >= 1 for c in scores
    )
    may_be_output = best.name.lower() == "label" and is_confidence and not predictions
    return [column for column in fitting if may_be_output and column.kinds == best.kinds]


def _is_subject(column: Profile, outputs: list[Profile]) -> bool:
    """`is_churn` is what `churn_pred` and `p_churn` are about."""
    stem = column.stem
    return bool(stem) and any(output.stem == stem for output in outputs)


def _is_vague(column: Profile) -> bool:
    """Features have these names as often as the truth has."""
    return names.says(column.name, {"class", "category"}) and not names.says(
        column.name, names.TRUTH
    )


def _is_prediction(column: Profile) -> bool:
    is_other = column.is_fractional or column.is_bystander
    return names.says(column.name, names.PREDICTION) and not is_other


def _holds_grades(column: Profile) -> bool:
    """Half-point grades are labels, but a column of probabilities is not."""
    is_named = names.truth_rank(column.name) > 0 and not names.says(column.name, names.SCORE)
    return is_named and column.repeats and len(column.kinds) <= MOST_GRADES


def _is_binary(column: Profile) -> bool:
    """Allowing for a few slips."""
    commonest = Counter(column.labels).most_common(2)
    return sum(size for _, size in commonest) >= 0.95 * len(column.labels)


def _has_class_scores(column: Profile, scores: list[Profile]) -> bool:
    # Among hundreds of features, trying every pair of columns would take seconds.
    if not len(column.kinds) <= len(scores) <= len(column.kinds) + MOST_SPARE_SCORES:
        return False
    sets = score_sets(scores, list(column.kinds))
    return any(found.is_complete and not found.is_by_order for found in sets)


def _could_predict(prediction: Profile, truth: Profile) -> bool:
    is_small = len(truth.kinds) <= max(MOST_GRADES, 2 * len(prediction.kinds))
    shares_labels = is_small and prediction.share_among(truth.kinds) >= 0.9
    return shares_labels or bool(translation(prediction.kinds, truth.kinds))
