"""Which column holds the true labels, and whether it holds just one a case."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property

from confusion_lab.predictions import names
from confusion_lab.predictions.guessing.positive import translation
from confusion_lab.predictions.guessing.profiles import Profile, preferring
from confusion_lab.predictions.guessing.score_sets import score_sets
from confusion_lab.predictions.guessing.survey import Survey
from confusion_lab.predictions.notices import InputError, Unusable
from confusion_lab.predictions.spelling import is_number

MOST_GRADES = 20
MOST_SPARE_SCORES = 100


def choose_truth(survey: Survey) -> Survey:
    survey = survey.settling(truth=survey.choices.truth or _guess_truth(survey))
    truth = survey.truth
    _refuse_multi_label(truth)
    if truth.is_fractional and len(truth.kinds) > MOST_GRADES:
        raise Unusable("measurements", "truth", survey.table.names, column=truth.name)
    if truth.is_empty:
        raise InputError("empty_column", column=truth.name)
    return replace(survey, classes=truth.likely_classes())


def _guess_truth(survey: Survey) -> str:
    """The one likeliest column: by its name, and by what the models' outputs fit."""
    _refuse_without_truth(survey)
    candidates = Candidates(survey)
    found = candidates.by_name() or candidates.by_fit()
    if len(found) == 1:
        return found[0].name
    if not found and survey.free and all(column.says_output for column in survey.free):
        raise Unusable("only_outputs", "truth", [column.name for column in survey.free])
    are_marks = found and all(
        c.kinds <= {"0", "1"} and c.stem in candidates.subjects for c in found
    )
    options = [column.name for column in found] or survey.table.names
    raise Unusable("multi_label_columns" if are_marks else "which_truth", "truth", options)


def _refuse_without_truth(survey: Survey) -> None:
    free = survey.free
    is_alone = len(free) <= 1 and not survey.chosen("predictions", "scores")
    best = max((names.truth_rank(column.name) for column in free), default=0)
    for column in survey.unused:
        is_needed = names.truth_rank(column.name) > best or (is_alone and column.says_output)
        if is_needed and column.is_empty:
            raise InputError("empty_column", column=column.name)
    if is_alone and free:
        cause = "no_outputs" if best and not free[0].is_fractional else "no_truth"
        raise Unusable(cause, "truth", survey.table.names, column=free[0].name)


def _refuse_multi_label(truth: Profile) -> None:
    """Cells such as `['a', 'b']` and `a|b`, or `a, b` where `a` and `b` are labels too."""
    parts = {k: re.split(r" ?[|;,+/] ?| ", k) for k in truth.kinds if not is_number(k)}
    joined = [label for label, some in parts.items() if some[1:] and truth.kinds.issuperset(some)]
    is_marked = re.search("[;,]", "".join(joined)) or re.search(r"\w\|\w", " ".join(parts))
    # One `red wine` beside `red` and `wine`, or one `cat/dog`, may be a class like any other.
    if truth.holds_lists or is_marked or len(joined) > 1:
        raise Unusable("multi_label", column=truth.name)


class Candidates:
    """The free columns of labels, seen against the columns that look like a model's outputs."""

    def __init__(self, survey: Survey) -> None:
        self.free = free = survey.free
        self.rank = {column: names.truth_rank(column.name) for column in free}
        outputs = [column for column in free if column.says_output and not self.rank[column]]
        self.subjects = {column.stem for column in outputs} - {()}
        said = [c for c in outputs if c.says(names.PREDICTION) and not c.is_fractional]
        self.predictions = survey.chosen("predictions") or [c for c in said if not c.is_bystander]
        self.scores = [column for column in free + survey.chosen("scores") if column.is_fractional]
        labels = [c for c in free if not c.is_fractional or _holds_grades(c)]
        self.labels = [column for column in labels if column not in outputs]
        if stand_ins := self._called_like_outputs([c for c in labels if c in outputs]):
            self.labels = stand_ins
            self.predictions = [column for column in self.predictions if column not in stand_ins]

    def _called_like_outputs(self, outputs: list[Profile]) -> list[Profile]:
        """A `risk` or an `output` is the truth if it alone fits a `predicted_risk` or a `pred`."""
        vague = [column for column in outputs if not column.says(names.PREDICTION - {"output"})]
        said = [column for column in self.predictions if column not in vague]
        fitting = [c for c in vague + self.labels if any(_could_predict(one, c) for one in said)]
        has_other = any(self.rank[column] or column in fitting for column in self.labels)
        return [] if has_other else fitting

    @cached_property
    def fitting(self) -> list[Profile]:
        """Those that the predictions could be of, or without any, that the other columns suit."""
        if said := self.predictions:
            return [c for c in self.labels if any(_could_predict(one, c) for one in said)]
        twins = Counter(frozenset(column.kinds) for column in self.labels)
        return [c for c in self.labels if twins[frozenset(c.kinds)] > 1 or self._suits_scores(c)]

    def by_name(self) -> list[Profile]:
        """The best named of the columns, and any that are as likely."""
        fitting, rank = self.fitting, self.rank
        named = [c for c in self.labels if rank[c] and (c in fitting or not fitting or _is_sure(c))]
        if not named:
            return []
        if self.predictions:
            named = preferring(named, fitting.__contains__)
        best = max(named, key=rank.__getitem__)
        level = [column for column in named if rank[column] == rank[best]]
        return [c for c in self.labels if c in level or (c in fitting and self._is_rival(c, best))]

    def by_fit(self) -> list[Profile]:
        measured = [c.name for c in self.free if c.is_fractional and self.rank[c]]
        # Several of them may be the scores `y_cat` and `y_dog`.
        if measured and (len(measured) == 1 or not self.fitting):
            options = [column.name for column in self.free]
            raise Unusable("measurements", "truth", options, column=measured[0])
        return preferring(
            self.labels,
            lambda column: not column.is_constant,
            self.fitting.__contains__,
            lambda column: column.stem in self.subjects,
            lambda column: column.name.casefold() not in names.BYSTANDER,
            lambda column: self.predictions or not _is_called_model(column),
            self._is_scored,
            lambda column: column.repeats,
        )

    def _suits_scores(self, column: Profile) -> bool:
        commonest = sum(size for _, size in column.sizes.most_common(2))
        has_two_classes = commonest >= 0.95 * column.sizes.total()
        return bool(self.scores) and (has_two_classes or self._is_scored(column))

    def _is_scored(self, column: Profile) -> bool:
        """Whether each label has a score. Among hundreds of features, asking would take seconds."""
        may_be = 0 <= len(self.scores) - len(column.kinds) <= MOST_SPARE_SCORES
        sets = score_sets(self.scores, list(column.kinds)) if may_be else []
        return any(found.is_complete and not found.is_by_order for found in sets)

    def _is_rival(self, column: Profile, best: Profile) -> bool:
        """Whether a column may be the truth although another has the better name."""
        if not names.is_plain_truth(best.name):  # `real_estate` beside a plain `label`
            return self.rank[column] > 0 and names.is_plain_truth(column.name)
        if self.predictions or best.name.lower() != "label" or column.kinds != best.kinds:
            return False
        # Hugging Face and PyCaret call a prediction `label`, and give the confidence in it.
        lowest = [c.numbers.min() for c in self.scores if c.is_probability and not c.stem]
        return any(score >= 1 / len(best.kinds) for score in lowest)


def _is_sure(column: Profile) -> bool:
    """Features are called `class` or `category` as often as the truth is."""
    return column.says(names.TRUTH) or not column.says({"class", "category"})


def _is_called_model(column: Profile) -> bool:
    return names.says_model(column.name) or column.says({"model"})


def _holds_grades(column: Profile) -> bool:
    """Half-point grades are labels, but a column of probabilities is not."""
    is_named = names.truth_rank(column.name) > 0 and not column.says(names.SCORE)
    return is_named and column.repeats and len(column.kinds) <= MOST_GRADES


def _could_predict(prediction: Profile, truth: Profile) -> bool:
    is_small = len(truth.kinds) <= max(MOST_GRADES, 2 * len(prediction.kinds))
    shares_labels = is_small and prediction.share_among(truth.kinds) >= 0.9
    return shares_labels or bool(translation(prediction.kinds, truth.kinds))
