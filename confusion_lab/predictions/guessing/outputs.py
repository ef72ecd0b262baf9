"""Which columns hold the models' outputs: their predicted labels and their scores."""

from dataclasses import replace

from confusion_lab.predictions import names
from confusion_lab.predictions.guessing.positive import translation
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, Profile, preferring, sum_to_one
from confusion_lab.predictions.guessing.score_sets import ScoreSet, Words, score_sets
from confusion_lab.predictions.guessing.survey import Survey
from confusion_lab.predictions.notices import InputError, Unusable
from confusion_lab.predictions.spelling import folded, is_number

# Words for a score that also name kinds of model, as in `decision_tree`.
ALSO_MODELS = {"logit", "decision", "risk"}


def choose_predictions(survey: Survey) -> Survey:
    survey = replace(survey, classes=survey.truth.likely_classes())
    if survey.choices.predictions is None:
        found = Outputs(survey).predictions()
        return survey.settling(predictions=tuple(column.name for column in found))
    for column in survey.chosen("predictions"):
        if column.is_fractional and not survey.truth.is_fractional:
            raise Unusable("scores_as_labels", "scores", column=column.name)
    return survey


def choose_scores(survey: Survey) -> Survey:
    if survey.choices.scores is None:
        outputs, labels = Outputs(survey), survey.chosen("predictions")
        found = outputs.scores_beside(labels) if labels else outputs.scores_alone()
        survey = survey.settling(scores=tuple(column.name for column in found))
    chosen, wanted = survey.chosen("predictions", "scores"), survey.wanted
    if not (wanted.predictions or wanted.scores or any(column.says_output for column in chosen)):
        _refuse_empty_output(survey)
    if chosen:
        return survey
    for column in survey.unused:
        if column.kinds and column.holds_lists:
            raise Unusable("lists", column=column.name)
    raise Unusable("nothing_to_judge", "predictions", [column.name for column in survey.free])


def _refuse_empty_output(survey: Survey) -> None:
    """A feature must not stand in for the predictions that were never filled in."""
    for column in survey.unused:
        if column.says_output and not column.is_bystander and column.is_empty:
            raise InputError("empty_column", "predictions", column=column.name)


class Outputs:
    """The columns that are still free, seen against the truth's classes.

    None is taken whose stem belongs to another truth, or to a model that the user passed over.
    """

    def __init__(self, survey: Survey) -> None:
        self.free, self.chosen = survey.free, survey.chosen("predictions", "scores")
        self.known = set(map(folded, survey.classes))
        numeric = [column for column in self.free if column.is_numeric]
        self.sets = score_sets(numeric, sorted(survey.classes))
        self.chosen_stems = {(), *(column.stem for column in self.chosen)}

    def predictions(self) -> list[Profile]:
        """The columns called predictions or after a model, or else any with the truth's labels."""
        likely = self._likely_scores([])
        scores, stems = self.chosen or _columns(likely), {found.stem for found in likely}
        free = self._labels_left(scores, stems)
        stems = (stems | self.chosen_stems) - {()}
        called = [column for column in free if self._is_called_prediction(column, stems)]
        if called:
            return preferring(called, self._is_like_truth, lambda c: not c.is_bystander)
        found = [c for c in free if self._shares_labels(c) and not c.is_bystander]
        if scores and all(map(is_number, self.known)):  # Any other 0 and 1 is likelier a feature.
            named = names.LABEL | names.MODEL
            found = [c for c in found if c.says(named) or any(s.separates(c) for s in scores)]
        if 1 < len(found) < len(self.free) - len(scores):
            raise Unusable("which_prediction", "predictions", [column.name for column in found])
        return found

    def scores_beside(self, predictions: list[Profile]) -> list[Profile]:
        found = self._likely_scores(predictions)
        singles, are_classes = _singles(found)
        stems = {column.stem for column in self.free if column.kinds <= self.known}
        stems |= {column.stem for column in singles if are_classes or _may_be_feature(column)}
        return _columns([each for each in found if each.stem not in stems - self.chosen_stems])

    def scores_alone(self) -> list[Profile]:
        found = self._likely_scores([])
        columns = _columns(found) or preferring(_columns(self.sets), lambda c: not c.is_bystander)
        singles, are_classes = _singles(found)
        among_features = 2 < len(singles) < len(self.free) and not singles[0].says_output
        is_unclear = len(self.known) <= 2 and (are_classes or among_features)
        if is_unclear or (len(columns) > 1 and not found):
            raise Unusable("which_scores", "scores", [column.name for column in columns])
        return columns

    def _labels_left(self, scores: list[Profile], stems: set[Words]) -> list[Profile]:
        taken = {c.stem for c in self.free if c.says(names.TRUTH) and not c.says_output}
        if self.chosen:
            taken |= stems
        free = [c for c in self.free if c not in scores and c.stem not in taken - self.chosen_stems]
        return [c for c in free if not (c.holds_lists or self._holds_scores(c))]

    def _is_called_prediction(self, column: Profile, stems: set[Words]) -> bool:
        if column.says(names.PREDICTION) or column.name.lower() == "p":
            return self._shares_labels(column) or not column.is_bystander
        if column.stem in stems and column.says(names.LABEL):  # `forest_class` by `forest_prob`
            return self._is_like_truth(column)
        is_called = column.says({"model", "모델"}) or column.stem in stems
        return is_called and self._shares_labels(column)

    def _shares_labels(self, column: Profile) -> bool:
        return column.share_among(self.known) >= 0.5

    def _is_like_truth(self, column: Profile) -> bool:
        """It has the truth's labels, or as many codes of its own."""
        has_codes = len(column.kinds) == len(self.known) and column.is_whole
        are_codes = has_codes and all(map(is_number, self.known))
        is_translated = bool(translation(column.kinds, self.known))
        return self._shares_labels(column) or is_translated or are_codes

    def _holds_only_labels(self, column: Profile) -> bool:
        """A sample may miss the few fractions among scores, so the whole column decides."""
        return column.kinds <= self.known and column.all_kinds <= self.known

    def _likely_scores(self, predictions: list[Profile]) -> list[ScoreSet]:
        """Those called scores or named after a class, or else probabilities that fit any labels."""
        usable = [each for each in self.sets if each.is_complete or _is_usable(each.first)]
        found = list(filter(self._is_called_scores, usable))
        if not found:
            found = [each for each in usable if each.first.is_probability]
            if predictions:
                found = [each for each in found if any(map(each.first.separates, predictions))]
        best = {each.stem: _merit(each) for each in sorted(found, key=_merit)}
        found = [each for each in found if _merit(each) == best[each.stem]]
        return sorted(found, key=lambda each: _may_be_feature(each.first))

    def _is_called_scores(self, found: ScoreSet) -> bool:
        is_named = found.first.says_output or bool(found.of_first)
        return found.is_complete or (is_named and self._holds_scores(found.first))

    def _holds_scores(self, column: Profile) -> bool:
        """Its contents decide: a `prediction` may hold scores, and a `logit_pred` labels."""
        strangers = len(column.kinds - self.known)
        if column.is_fractional:
            return strangers > 0
        if not column.is_numeric or len(self.known) > 2:
            return False
        is_called = column.says(names.SCORE - {"p"}) or column.name.lower() == "s"
        if is_called and not column.says(names.PREDICTION | ALSO_MODELS):
            return True
        return strangers > 2 or (is_called and not self._holds_only_labels(column))


def _singles(sets: list[ScoreSet]) -> tuple[list[Profile], bool]:
    """The columns that name no class, and whether they are one for each class all the same."""
    singles = [found.first for found in sets if not found.of_first]
    return singles, len(singles) > 1 and sum_to_one(singles)


def _merit(found: ScoreSet) -> tuple[bool, bool, bool]:
    """Of one model's scores, a full set is best, then a probability, a confidence and a logit."""
    is_logit, is_confidence = not found.first.is_within_one, found.first.numbers.min() >= 0.5
    return found.is_complete, not is_logit, found.is_complete or not (is_logit or is_confidence)


def _is_usable(column: Profile) -> bool:
    """Neither bookkeeping, nor a few figures worked out beside the table."""
    is_note = len(column.cells) > FEW_ROWS and 10 * column.sizes.total() < len(column.cells)
    is_score = column.is_probability and column.says(names.SCORE) and not column.is_constant
    return not is_note and (is_score or not column.is_bystander)


def _may_be_feature(column: Profile) -> bool:
    """A `credit_score` of 700, or an `f1_score` that never varies, is hardly a model's output."""
    is_fixed = len(column.cells) > FEW_ROWS and column.is_constant
    is_points = column.is_whole and not column.is_within_one
    return (is_fixed or is_points) and bool({*column.stem} - names.MODEL)


def _columns(sets: list[ScoreSet]) -> list[Profile]:
    return [column for found in sets for column in found.classes]
