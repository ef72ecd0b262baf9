"""Which column holds the true labels."""

from collections import Counter

from confusion_lab.predictions import names
from confusion_lab.predictions.guessing.owners import class_columns
from confusion_lab.predictions.guessing.positive import translation
from confusion_lab.predictions.guessing.profiles import Profile, preferring
from confusion_lab.predictions.notices import InputError

MOST_GRADES = 20
SPARE_SCORES = 10


def truth_candidates(
    free: list[Profile], given_prediction: list[Profile], given_scores: list[Profile]
) -> list[Profile]:
    """The likeliest of the `free` columns: by name, and by what the model's outputs fit."""
    outputs = [column for column in free if _is_output(column)]
    predictions = given_prediction or [column for column in outputs if _is_prediction(column)]
    labels = [c for c in free if c not in outputs and (not c.is_fractional or _holds_grades(c))]
    scores = [column for column in free + given_scores if column.is_fractional]
    if predictions:
        fitting = [c for c in labels if any(_could_predict(said, c) for said in predictions)]
    else:
        fitting = _fitting_scores(labels, scores)
    named = [
        column
        for column in labels
        if names.truth_rank(column.name)
        and (column in fitting or not fitting or not names.is_vague(column.name))
    ]
    if named:
        named = preferring(named, fitting.__contains__) if predictions else named
        return _best_named(named, fitting, outputs + given_prediction)
    measured = [c.name for c in free if c.is_fractional and names.truth_rank(c.name)]
    if measured and (len(measured) == 1 or not fitting):  # several may be `y_cat` and `y_dog`
        raise InputError("measurements", "truth", [c.name for c in free], column=measured[0])
    return preferring(
        labels,
        lambda column: not column.is_constant,
        fitting.__contains__,
        lambda column: any(names.is_about(output.name, column.name) for output in outputs),
        lambda column: column.name.casefold() not in names.BYSTANDER,
        lambda column: bool(predictions) or not names.says_model(column.name),
        lambda column: _has_class_columns(column, scores),
        lambda column: column.repeats,
    )


def _best_named(
    named: list[Profile], fitting: list[Profile], outputs: list[Profile]
) -> list[Profile]:
    rank = max(names.truth_rank(column.name) for column in named)
    best = [column for column in named if names.truth_rank(column.name) == rank]
    first = best[0]
    if any(names.says(output.name, names.PREDICTION) for output in outputs):
        if names.is_plain_truth(first.name):
            return best
        # `actual_churn` or `real_estate` beside a plain `label`: either may be a feature.
        return [c for c in named if c in best or (c in fitting and names.is_plain_truth(c.name))]
    # Hugging Face and PyCaret call a prediction `label`, and the confidence in it `score`.
    is_confidence = any(
        c.name.lower() == "score" and c.is_probability and c.numbers.min() * len(first.kinds) >= 1
        for c in outputs
    )
    if first.name.lower() == "label" and is_confidence:
        return [column for column in fitting if column.kinds == first.kinds] or best
    return best


def _is_output(column: Profile) -> bool:
    if names.truth_rank(column.name):
        return False
    return names.says(column.name, names.PREDICTION) or names.says_score(column.name)


def _is_prediction(column: Profile) -> bool:
    is_other = column.is_fractional or names.says_bystander(column.name)
    return names.says(column.name, names.PREDICTION) and not is_other


def _holds_grades(column: Profile) -> bool:
    """Half-point grades are labels, but a column of probabilities is not."""
    is_named = names.truth_rank(column.name) > 0 and not names.says_score(column.name)
    return is_named and column.repeats and len(column.kinds) <= MOST_GRADES


def _fitting_scores(labels: list[Profile], scores: list[Profile]) -> list[Profile]:
    """Columns of two classes, of one score a class, or with a twin that may be the predictions."""
    twins = Counter(frozenset(column.kinds) for column in labels)
    return [
        column
        for column in labels
        if (scores and _is_binary(column))
        or twins[frozenset(column.kinds)] > 1
        or _has_class_columns(column, scores)
    ]


def _is_binary(column: Profile) -> bool:
    """Allowing for a few slips."""
    commonest = Counter(column.labels).most_common(2)
    return sum(size for _, size in commonest) >= 0.95 * len(column.labels)


def _has_class_columns(column: Profile, scores: list[Profile]) -> bool:
    classes = list(column.kinds)
    # Among hundreds of features, trying every pair of columns would take seconds.
    if not len(classes) <= len(scores) <= len(classes) + SPARE_SCORES:
        return False
    return len(class_columns(scores, classes)) == len(classes)


def _could_predict(prediction: Profile, truth: Profile) -> bool:
    if len(truth.kinds) > max(MOST_GRADES, 2 * len(prediction.kinds)):
        return False
    shares_labels = prediction.share_among(truth.kinds) >= 0.9
    return shares_labels or bool(translation(prediction.kinds, truth.kinds))
