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
        self.draft, self.free = draft, draft.free
        classes = sorted({*draft.classes} - possible_gaps({*draft.classes}))
        self.known = set(map(folded, classes))
        self.sets = score_sets([column for column in self.free if column.is_numeric], classes)
        self.chosen_stems = {(), *(c.stem for c in draft.chosen("predictions", "scores"))}

    def predictions(self) -> list[Profile]:
        """The columns called predictions or after a model, or else any with the truth's labels."""
        likely, named = self._likely_scores([]), self.draft.chosen("scores")
        scores, stems = named or _columns(likely), {found.stem for found in likely} - {()}
        passed_over = {
            c.stem for c in self.free if names.says(c.name, names.TRUTH) and not c.says_output
        }
        passed_over = (passed_over | stems if named else passed_over) - self.chosen_stems
        free = [c for c in self.free if c not in scores and c.stem not in passed_over]
        free = [c for c in free if not (self._holds_scores(c) or c.holds_lists)]
        alike = [column for column in free if column.share_among(self.known) >= 0.5]
        stems = (stems | self.chosen_stems) - {()}
        called = [
            c
            for c in free
            if (_is_called_prediction(c) and (c in alike or not c.is_bystander))
            or (c in alike and (names.says(c.name, {"model", "모델"}) or c.stem in stems))
        ]
        if called:
            return preferring(called, alike.__contains__, lambda column: not column.is_bystander)
        # Beside scores, an unnamed column of 0 and 1 is more likely a feature.
        needs_a_sign = scores and all(map(is_number, self.known))
        found = [
            c for c in alike if not c.is_bystander and (not needs_a_sign or _shows_model(c, scores))
        ]
        if 1 < len(found) < len(self.free) - len(scores):
            raise InputError("which_prediction", "predictions", [c.name for c in found])
        return found

    def scores(self) -> list[Profile]:
        predictions = self.draft.chosen("predictions")
        found = self._likely_scores(predictions)
        singles = [s.first for s in found if not any(s.classes.values())]
        are_classes = len(singles) > 1 and sum_to_one(singles)
        if predictions:
            stems = {column.stem for column in self.free if column.kinds <= self.known}
            stems |= {column.stem for column in singles if are_classes or _may_be_feature(column)}
            unfit = stems - self.chosen_stems
            return _columns([s for s in found if s.stem not in unfit])
        columns = _columns(found) or preferring(_columns(self.sets), lambda c: not c.is_bystander)
        among_features = 2 < len(singles) < len(self.free) and not singles[0].says_output
        if (len(self.known) <= 2 and (are_classes or among_features)) or (
            columns[1:] and not found
        ):
            raise InputError("which_scores", "scores", [column.name for column in columns])
        return columns

    def _likely_scores(self, predictions: list[Profile]) -> list[ScoreSet]:
        """Those called scores or named after a class, or else probabilities that fit any labels."""
        usable = [s for s in self.sets if s.is_complete or _is_usable(s.first)]
        found = [
            s
            for s in usable
            if s.is_complete
            or (s.first.says_output and self._holds_scores(s.first))
            or (s.classes[s.first] and s.first.is_fractional)
        ] or [
            s
            for s in usable
            if s.first.is_probability
            and (not predictions or any(map(s.first.separates, predictions)))
        ]
        best = {s.stem: _merit(s) for s in sorted(found, key=_merit)}
        found = [s for s in found if _merit(s) == best[s.stem]]
        return sorted(found, key=lambda s: _may_be_feature(s.first))

    def _holds_scores(self, column: Profile) -> bool:
        """A column called `prediction` may hold labels or scores: its contents decide."""
        strangers = len(column.kinds - self.known)
        is_called = names.says(column.name, names.SCORE - {"p"}) or column.name.lower() == "s"
        ranks_two = column.is_numeric and len(self.known) <= 2 and (is_called or strangers > 2)
        return strangers > 0 if column.is_fractional else ranks_two


def _merit(found: ScoreSet) -> tuple[bool, bool, bool]:
    """Of one model's scores, a full set is best, then a probability, a confidence and a logit."""
    is_confidence = not found.is_complete and found.first.numbers.min() >= 0.5
    return found.is_complete, found.first.is_share, found.first.is_share and not is_confidence


def _is_usable(column: Profile) -> bool:
    """Neither bookkeeping, nor a few figures worked out beside the table."""
    is_note = len(column.cells) > FEW_ROWS and 10 * len(column.labels) < len(column.cells)
    is_score = column.is_probability and names.says(column.name, names.SCORE)
    return not is_note and (not column.is_bystander or (is_score and not column.is_constant))


def _may_be_feature(column: Profile) -> bool:
    """A `credit_score` of 700, or an `f1_score` that never varies, is hardly a model's output."""
    is_fixed = len(column.cells) > FEW_ROWS and column.is_constant
    is_points = column.is_whole and not column.is_share
    return (is_fixed or is_points) and bool({*column.stem} - names.MODEL)


def _is_called_prediction(column: Profile) -> bool:
    return names.says(column.name, names.PREDICTION) or column.name.lower() == "p"


def _shows_model(column: Profile, scores: list[Profile]) -> bool:
    is_named = names.says(column.name, names.LABEL | names.MODEL)
    return is_named or any(score.separates(column) for score in scores)


def _columns(sets: list[ScoreSet]) -> list[Profile]:
    return [column for found in sets for column in found.classes]
