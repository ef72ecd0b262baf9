"""Chosen columns -> models, each with its own labels and scores."""

from collections.abc import Iterator

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.cells import located
from confusion_lab.predictions.guessing.labels import Labels
from confusion_lab.predictions.guessing.profiles import Profile
from confusion_lab.predictions.guessing.score_sets import ScoreSet, score_sets
from confusion_lab.predictions.guessing.survey import Survey
from confusion_lab.predictions.notices import Notice, Unusable, listed, note, quoted
from confusion_lab.predictions.plan import ModelColumns, Plan, ScoreColumn

NO_SCORES = ScoreSet({}, ())


def choose_models(survey: Survey, labels: Labels) -> list[ModelColumns]:
    """The models in the order that the user named them, or else in that of their columns."""
    sets = _usable_sets(survey, labels)
    named = [role for role in ("predictions", "scores") if getattr(survey.wanted, role)]
    order = survey.chosen(*named, "predictions", "scores")
    pairs = sorted(_paired(survey, sets), key=lambda pair: min(map(order.index, _columns(*pair))))
    if len(pairs) > limits.MODELS:
        choice = "scores" if sets else "predictions"
        raise Unusable("too_many_models", choice, models=len(pairs), most=limits.MODELS)
    titles = names.distinct(_title(said, found, len(pairs) > 1) for said, found in pairs)
    return [
        ModelColumns(title, said.name if said else None, _score_columns(found))
        for title, (said, found) in zip(titles, pairs, strict=True)
    ]


def note_unused(survey: Survey, plan: Plan) -> Iterator[Notice]:
    """How scores were matched where their names did not say, and which were passed over."""
    for found in _sets(survey):
        if found.is_by_order:
            pairs = (f"{quoted([name])} → {quoted([c.name])}" for c, name in found.classes.items())
            yield note("by_order", "scores", pairs=listed(pairs))
    if survey.wanted.scores is None and survey.wanted.predictions is None:
        used = plan.choices.scores or ()
        dropped = [c for c in survey.chosen("scores") if c.name not in used and c.is_fractional]
        outputs = survey.free + dropped
        if unused := [c.name for c in outputs if c.says_output and not c.is_bystander]:
            yield note("scores_unused", "scores", columns=quoted(unused))


def _sets(survey: Survey) -> list[ScoreSet]:
    are_named = survey.wanted.scores is not None
    return score_sets(survey.chosen("scores"), list(survey.classes), are_named)


def _usable_sets(survey: Survey, labels: Labels) -> list[ScoreSet]:
    """With many classes, a model needs a score for each. Beside labels, a guess may be dropped."""
    sets, classes = _sets(survey), labels.classes
    partial = [found for found in sets if not found.is_complete]
    if len(classes) == 2 or not partial:
        return sets
    if survey.choices.predictions and survey.wanted.scores is None:
        return [found for found in sets if found.is_complete]
    truth = labels.columns[0]
    rare = dict(truth.sizes.most_common()[2:])
    # Scores that suit two classes, and a rare third, most likely mean a slip in the truth.
    if rare and 10 * sum(rare.values()) < truth.sizes.total():
        lines = labels.lines[truth.holding(rare)]
        raise Unusable("stray_labels", labels=quoted(rare), **located(lines))
    named = {found.of_first for found in partial}
    lacking = quoted([name for name in classes if name not in named] or classes)
    raise Unusable("scores_per_class", "scores", classes=lacking, size=len(classes))


def _paired(survey: Survey, sets: list[ScoreSet]) -> Iterator[tuple[Profile | None, ScoreSet]]:
    """Labels go with the scores of the same stem, as `xgb_pred` does with `xgb_prob`.

    Failing that, they go with the scores that give them at some threshold, and a file's only
    labels with its first scores, unless both names show a model of their own.
    """
    labels, left = survey.chosen("predictions"), list(sets)
    is_lone, are_named = len(labels) == 1, survey.wanted.predictions and survey.wanted.scores
    for belong_together in (
        lambda said, found: said.stem == found.stem,
        lambda said, found: found.first.separates(said),
        lambda said, found: is_lone and (are_named or not (found.stem and said.stem)),
    ):
        for said in list(labels):
            if found := next((each for each in left if belong_together(said, each)), None):
                labels.remove(said)
                left.remove(found)
                yield said, found
    yield from ((said, NO_SCORES) for said in labels)
    yield from ((None, found) for found in left)


def _columns(said: Profile | None, found: ScoreSet) -> list[Profile]:
    return [said, *found.classes] if said else list(found.classes)


def _title(said: Profile | None, found: ScoreSet, has_rivals: bool) -> str:
    """One of several models with several columns is called by their stem."""
    first, *others = _columns(said, found)
    return "_".join(found.stem) if has_rivals and others and found.stem else first.name


def _score_columns(found: ScoreSet) -> tuple[ScoreColumn, ...]:
    return tuple(ScoreColumn(column.name, name) for column, name in found.classes.items())
