"""Which column holds the true labels, and whether it holds just one a case."""

import re
from collections import Counter

from confusion_lab.predictions import names
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.positive import translation
from confusion_lab.predictions.guessing.profiles import Profile, preferring
from confusion_lab.predictions.guessing.score_sets import Words, score_sets
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.spelling import is_number

MOST_GRADES = 20
MOST_SPARE_SCORES = 100


def guess_truth(draft: Draft) -> str:
    """The one likeliest column: by its name, and by what the models' outputs fit."""
    free = draft.free
    if len(free) == 1 and not draft.roles:
        raise InputError("no_truth", "truth", draft.table.names, column=free[0].name)
    # One row a class, beside counts named after those classes, is a matrix that was not read.
    counted = {c.stem for c in free if c.is_whole and c.numbers.max() > 1} - {()}
    labels = {label for c in draft.unused if not (c.is_numeric or c.repeats) for label in c.kinds}
    if draft.table.rows <= len(draft.profiles) + 1 and counted & set(map(names.stem, labels)):
        raise InputError("broken_matrix")
    outputs = [c for c in free if c.says_output and not names.truth_rank(c.name)]
    subjects = {column.stem for column in outputs} - {()}
    found = _likeliest(draft, outputs, subjects)
    if len(found) == 1:
        return found[0].name
    is_multi_label = found and all(c.kinds <= {"0", "1"} and c.stem in subjects for c in found)
    options = [column.name for column in found] or draft.table.names
    raise InputError("multi_label_columns" if is_multi_label else "which_truth", "truth", options)


def refuse_multi_label(truth: Profile) -> None:
    """Cells such as `['a', 'b']` and `a|b`, or `a, b` where `a` and `b` are labels too."""
    parts = {k: re.split(r" ?[|;,+/] ?| ", k) for k in truth.kinds if not is_number(k)}
    joined = [label for label, some in parts.items() if some[1:] and truth.kinds.issuperset(some)]
    is_marked = re.search("[;,]", "".join(joined)) or re.search(r"\w\|\w", " ".join(parts))
    # One `red wine` beside `red` and `wine`, or one `cat/dog`, may be a class like any other.
    if truth.holds_lists or is_marked or len(joined) > 1:
        raise InputError("multi_label", column=truth.name)


def _likeliest(draft: Draft, outputs: list[Profile], subjects: set[Words]) -> list[Profile]:
    free, rank = draft.free, {column: names.truth_rank(column.name) for column in draft.free}
    said = (c for c in outputs if not (c.is_fractional or c.is_bystander))
    predictions = draft.chosen("predictions") or [c for c in said if c.says(names.PREDICTION)]
    labels = [c for c in free if c not in outputs and (not c.is_fractional or _holds_grades(c))]
    scores = [column for column in free + draft.chosen("scores") if column.is_fractional]
    twins = Counter(frozenset(column.kinds) for column in labels)

    def fits(column: Profile) -> bool:
        if predictions:
            return any(_could_predict(prediction, column) for prediction in predictions)
        commonest = sum(size for _, size in Counter(column.labels).most_common(2))
        suits_one_score = bool(scores) and commonest >= 0.95 * len(column.labels)
        return suits_one_score or twins[frozenset(column.kinds)] > 1 or _is_scored(column, scores)

    fitting = list(filter(fits, labels))
    # Features are called `class` or `category` as often as the truth is.
    vague = [c for c in labels if c.says({"class", "category"}) and not c.says(names.TRUTH)]
    if named := [c for c in labels if rank[c] and (c in fitting or not fitting or c not in vague)]:
        named = preferring(named, lambda column: column in fitting or not predictions)
        best = max(named, key=rank.__getitem__)
        rivals = [c for c in fitting if _is_rival(c, best, [] if predictions else scores)]
        return [c for c in labels if c in rivals or (c in named and rank[c] == rank[best])]
    measured = [column.name for column in free if column.is_fractional and rank[column]]
    if measured and (len(measured) == 1 or not fitting):  # several may be `y_cat` and `y_dog`
        raise InputError("measurements", "truth", [c.name for c in free], column=measured[0])
    return preferring(
        labels,
        lambda column: not column.is_constant,
        fitting.__contains__,
        lambda column: column.stem in subjects,
        lambda column: column.name.casefold() not in names.BYSTANDER,
        lambda column: predictions or not (names.says_model(column.name) or column.says({"model"})),
        lambda column: _is_scored(column, scores),
        lambda column: column.repeats,
    )


def _is_rival(column: Profile, best: Profile, scores: list[Profile]) -> bool:
    """Whether a column may be the truth although another has the better name."""
    if not names.is_plain_truth(best.name):  # `real_estate` beside a plain `label`
        return names.truth_rank(column.name) > 0 and names.is_plain_truth(column.name)
    # Hugging Face and PyCaret call a prediction `label`, and give the confidence in it.
    lowest = [c.numbers.min() for c in scores if c.is_probability and not c.stem]
    has_confidence = max(lowest, default=0) * len(best.kinds) >= 1
    return best.name.lower() == "label" and has_confidence and column.kinds == best.kinds


def _holds_grades(column: Profile) -> bool:
    """Half-point grades are labels, but a column of probabilities is not."""
    is_named = names.truth_rank(column.name) > 0 and not column.says(names.SCORE)
    return is_named and column.repeats and len(column.kinds) <= MOST_GRADES


def _is_scored(column: Profile, scores: list[Profile]) -> bool:
    """Whether each label has a score. Among hundreds of features, asking would take seconds."""
    may_be = 0 <= len(scores) - len(column.kinds) <= MOST_SPARE_SCORES
    sets = score_sets(scores, list(column.kinds)) if may_be else []
    return any(found.is_complete and not found.is_by_order for found in sets)


def _could_predict(prediction: Profile, truth: Profile) -> bool:
    is_small = len(truth.kinds) <= max(MOST_GRADES, 2 * len(prediction.kinds))
    shares_labels = is_small and prediction.share_among(truth.kinds) >= 0.9
    return shares_labels or bool(translation(prediction.kinds, truth.kinds))
