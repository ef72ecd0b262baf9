"""Chosen columns -> models, each with its own labels and scores."""

from collections.abc import Iterator

import numpy as np

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.arrays import Floats, Integers
from confusion_lab.predictions.cases import ModelColumns, ModelOutput, ScoreColumn
from confusion_lab.predictions.guessing import profiles
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.profiles import Profile, are_probabilities
from confusion_lab.predictions.guessing.score_sets import ScoreSet, score_sets
from confusion_lab.predictions.notices import InputError, listed, quoted


def read_scores(draft: Draft) -> list[ScoreSet]:
    """With many classes, a model needs a score for each. Beside labels, a guess may be dropped."""
    if draft.choices.predictions and draft.wanted.scores is None:
        fitting = (s for s in _score_sets(draft) if s.is_complete or len(draft.classes) == 2)
        draft.settle(scores=tuple(column.name for found in fitting for column in found.classes))
    draft.numbers = {c: draft.read_numbers(c, "scores") for c in draft.chosen("scores")}
    sets = _score_sets(draft)
    if len(draft.classes) > 2 and (named := {s.of_first for s in sets if not s.is_complete}):
        truth = draft.places(draft.truth)
        sizes = np.bincount(truth[draft.keep], minlength=len(draft.classes))
        # Scores that suit two classes, and a rare third, most likely mean a slip in the truth.
        if 0 < 10 * sizes[rare := np.argsort(-sizes)[2:]].sum() < sizes.sum():
            strays = quoted(draft.classes[at] for at in rare)
            raise InputError("stray_labels", labels=strays, **draft.where(np.isin(truth, rare)))
        lacking = quoted([name for name in draft.classes if name not in named] or draft.classes)
        raise InputError("scores_per_class", "scores", classes=lacking, size=len(draft.classes))
    scored = [name for found in sets if found.is_complete for name in found.classes.values()]
    draft.classes = list(dict.fromkeys(draft.classes + scored))
    return sets


def _score_sets(draft: Draft) -> list[ScoreSet]:
    """By the classes of the rows that are kept: a footnote's text is none of them."""
    if not draft.keep.all():
        places = (draft.places(c)[draft.keep] for c in draft.chosen("truth", "predictions"))
        found = sorted({at for column in places for at in np.flatnonzero(np.bincount(column))})
        draft.classes = [draft.classes[at] for at in found] if found[1:] else draft.classes
    return score_sets(draft.chosen("scores"), draft.classes, draft.wanted.scores is not None)


def model_outputs(draft: Draft, sets: list[ScoreSet]) -> tuple[ModelOutput, ...]:
    """The models in the order that the user named them, or else in that of their columns."""
    named = [choice for choice in ("predictions", "scores") if getattr(draft.wanted, choice)]
    order = draft.chosen(*named) + draft.chosen("predictions", "scores")
    pairs = {(*said, *found.classes): found for said, found in _paired(draft, sets)}
    if len(pairs) > limits.MODELS:
        choice = "scores" if sets else "predictions"
        raise InputError("too_many_models", choice, models=len(pairs), most=limits.MODELS)
    models = sorted(pairs, key=lambda columns: min(map(order.index, columns)))
    # One of several models with several columns is called by their stem.
    stems = {c: "_".join(pairs[c].stem) for c in models if len(models) > 1 and len(c) > 1}
    titles = names.distinct(stems.get(columns) or columns[0].name for columns in models)
    return tuple(_output(draft, t, c[0], pairs[c]) for t, c in zip(titles, models, strict=True))


def _paired(draft: Draft, sets: list[ScoreSet]) -> Iterator[tuple[list[Profile], ScoreSet]]:
    """Labels go with the scores of the same stem, as `xgb_pred` does with `xgb_prob`.

    Failing that, they go with the scores that give them at some threshold, and a file's only
    labels with its first scores, unless both names show a model of their own.
    """
    labels, left = draft.chosen("predictions"), list(sets)
    is_lone, are_named = len(labels) == 1, draft.wanted.predictions and draft.wanted.scores
    for belong_together in (
        lambda said, found: said.stem == found.stem,
        lambda said, found: found.first.separates(said),
        lambda said, found: is_lone and (are_named or not (found.stem and said.stem)),
    ):
        for said in list(labels):
            if found := next((s for s in left if belong_together(said, s)), None):
                yield [labels.pop(labels.index(said))], left.pop(left.index(found))
    yield from [*(([said], ScoreSet({}, ())) for said in labels), *(([], found) for found in left)]


def _output(draft: Draft, title: str, first: Profile, found: ScoreSet) -> ModelOutput:
    prediction = None if first in found.classes else first.name
    predicted = draft.kept(draft.places(first)) if prediction else None
    if found.is_complete:
        return _of_each_class(draft, ModelColumns(title, prediction, ()), predicted, found)
    columns, score = _toward_positive(draft, found, predicted) if found.classes else ((), None)
    return ModelOutput(ModelColumns(title, prediction, columns), predicted, score)


def _of_each_class(
    draft: Draft, model: ModelColumns, predicted: Integers | None, found: ScoreSet
) -> ModelOutput:
    ordered = sorted(found.classes, key=lambda column: draft.classes.index(found.classes[column]))
    columns = tuple(ScoreColumn(column.name, found.classes[column]) for column in ordered)
    first, second, *more = values = tuple(draft.kept(draft.numbers[column]) for column in ordered)
    if found.is_by_order:
        pairs = listed(f"{quoted([c.of_class])} → {quoted([c.name])}" for c in columns)
        draft.warn("by_order", "scores", pairs=pairs)
    by_margin = not (more or all(map(are_probabilities, values)))
    model = ModelColumns(model.name, model.prediction, columns, by_margin)
    # Of two probabilities that sum to 1, the larger is the one past the threshold ½.
    if not (more or by_margin) and profiles.sum_to_one(ordered):
        return ModelOutput(model, predicted, first)
    predicted = np.argmax(values, axis=0).astype(np.int16) if predicted is None else predicted
    if more:
        return ModelOutput(model, predicted, None, values)
    kind = "margin" if by_margin else "one_of_a_pair"
    draft.warn(kind, column=columns[0].name, other=columns[1].name)
    with np.errstate(over="ignore"):  # two logits rank by their difference, as their softmax does
        return ModelOutput(model, predicted, np.nan_to_num(first - second) if by_margin else first)


def _toward_positive(
    draft: Draft, found: ScoreSet, predicted: Integers | None
) -> tuple[tuple[ScoreColumn, ...], Floats]:
    """Turn a score that the file gives for the negative class. How well it ranks plays no part."""
    name, of_class, turn = found.first.name, found.of_first, None
    scores = draft.kept(draft.numbers[found.first])
    if not of_class and predicted is not None:
        said_yes, said_no = scores[predicted == 0], scores[predicted == 1]
        # The confidence in whichever class was predicted is never under ½, and the labels overlap.
        is_confident = scores.min() >= 0.5 and scores.max() <= 1
        if is_confident and said_yes.min(initial=1) < said_no.max(initial=0):
            turn, scores = "confidence", np.where(predicted == 0, scores, 1 - scores)
        elif len(scores) > profiles.FEW_ROWS and profiles.is_below(said_yes, said_no):
            of_class = draft.classes[1]
    if of_class == draft.classes[1]:
        turn, top = ("complement", 1) if are_probabilities(scores) else ("negation", 0)
        scores = top - scores
    if turn:
        draft.warn(turn, column=name, of_class=of_class, positive=draft.classes[0])
    return (ScoreColumn(name, of_class, turn),), scores
