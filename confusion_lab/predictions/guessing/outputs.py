"""Which columns hold the models' outputs: their predicted labels and their scores."""

from confusion_lab.predictions import names
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, Profile, preferring, sum_to_one
from confusion_lab.predictions.guessing.score_sets import ScoreSet, score_sets
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.spelling import folded, is_number, possible_gaps


class Outputs:
    """The columns that are still free, seen against the truth's classes.

    None is taken whose stem belongs to another truth, or to a model that the user passed over.
    """

    def __init__(self, draft: Draft) -> None:
        self.free, self.chosen = draft.free, draft.chosen("predictions", "scores")
        classes = sorted({*draft.classes} - possible_gaps({*draft.classes}))
        self.known = set(map(folded, classes))
        self.sets = score_sets([column for column in self.free if column.is_numeric], classes)
        self.chosen_stems = {(), *(column.stem for column in self.chosen)}

    def predictions(self) -> list[Profile]:
        """The columns called predictions or after a model, or else any with the truth's labels."""
        likely = self._likely_scores([])
        scores, stems = self.chosen or _columns(likely), {found.stem for found in likely}
        truths = {c.stem for c in self.free if c.says(names.TRUTH) and not c.says_output}
        passed_over = (truths | stems if self.chosen else truths) - self.chosen_stems
        free = [c for c in self.free if not (c in scores or c.stem in passed_over or c.holds_lists)]
        free = [column for column in free if not self._holds_scores(column)]
        alike = [c for c in free if c.share_among(self.known) >= 0.5]
        stems = (stems | self.chosen_stems) - {()}
        called = [c for c in free if c.says(names.PREDICTION) or c.name.lower() == "p"]
        called += [c for c in alike if c.says({"model", "모델"}) or c.stem in stems]
        if found := [c for c in free if c in called and (c in alike or not c.is_bystander)]:
            return preferring(found, alike.__contains__, lambda column: not column.is_bystander)
        found = [column for column in alike if not column.is_bystander]
        if scores and all(map(is_number, self.known)):  # any other 0 and 1 is more likely a feature
            named = names.LABEL | names.MODEL
            found = [c for c in found if c.says(named) or any(s.separates(c) for s in scores)]
        if 1 < len(found) < len(self.free) - len(scores):
            raise InputError("which_prediction", "predictions", [c.name for c in found])
        return found

    def scores(self, predictions: list[Profile]) -> list[Profile]:
        found = self._likely_scores(predictions)
        singles = [s.first for s in found if not s.of_first]
        are_classes = len(singles) > 1 and sum_to_one(singles)
        if predictions:
            stems = {column.stem for column in self.free if column.kinds <= self.known}
            stems |= {column.stem for column in singles if are_classes or _may_be_feature(column)}
            return _columns([s for s in found if s.stem not in stems - self.chosen_stems])
        columns = _columns(found) or preferring(_columns(self.sets), lambda c: not c.is_bystander)
        among_features = 2 < len(singles) < len(self.free) and not singles[0].says_output
        is_unclear = len(self.known) <= 2 and (are_classes or among_features)
        if is_unclear or (len(columns) > 1 and not found):
            raise InputError("which_scores", "scores", [column.name for column in columns])
        return columns

    def _likely_scores(self, predictions: list[Profile]) -> list[ScoreSet]:
        """Those called scores or named after a class, or else probabilities that fit any labels."""
        usable = [s for s in self.sets if s.is_complete or _is_usable(s.first)]
        named = (s for s in usable if s.first.says_output or s.of_first)
        called = [s for s in named if self._holds_scores(s.first)]
        fitting = (s for s in usable if not predictions or any(map(s.first.separates, predictions)))
        found = [s for s in usable if s.is_complete or s in called]
        found = found or [s for s in fitting if s.first.is_probability]
        best = {s.stem: _merit(s) for s in sorted(found, key=_merit)}
        found = [s for s in found if _merit(s) == best[s.stem]]
        return sorted(found, key=lambda s: _may_be_feature(s.first))

    def _holds_scores(self, column: Profile) -> bool:
        """A column called `prediction` may hold labels or scores: its contents decide."""
        strangers = len(column.kinds - self.known)
        is_called = column.says(names.SCORE - {"p"}) or column.name.lower() == "s"
        ranks_two = column.is_numeric and len(self.known) <= 2 and (is_called or strangers > 2)
        return strangers > 0 if column.is_fractional else ranks_two


def _merit(found: ScoreSet) -> tuple[bool, bool, bool]:
    """Of one model's scores, a full set is best, then a probability, a confidence and a logit."""
    is_logit, is_confidence = not found.first.is_within_one, found.first.numbers.min() >= 0.5
    return found.is_complete, not is_logit, found.is_complete or not (is_logit or is_confidence)


def _is_usable(column: Profile) -> bool:
    """Neither bookkeeping, nor a few figures worked out beside the table."""
    is_note = len(column.cells) > FEW_ROWS and 10 * len(column.labels) < len(column.cells)
    is_score = column.is_probability and column.says(names.SCORE) and not column.is_constant
    return not is_note and (is_score or not column.is_bystander)


def _may_be_feature(column: Profile) -> bool:
    """A `credit_score` of 700, or an `f1_score` that never varies, is hardly a model's output."""
    is_fixed = len(column.cells) > FEW_ROWS and column.is_constant
    is_points = column.is_whole and not column.is_within_one
    return (is_fixed or is_points) and bool({*column.stem} - names.MODEL)


def _columns(sets: list[ScoreSet]) -> list[Profile]:
    return [column for found in sets for column in found.classes]
