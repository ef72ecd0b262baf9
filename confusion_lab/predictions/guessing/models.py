"""Chosen columns -> models, each with its own labels and scores."""

from collections.abc import Mapping

import numpy as np

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Floats, Integers, Mask
from confusion_lab.predictions.cases import LabelsFrom, ModelColumns, ModelOutput, ScoreColumn, Turn
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.labels import Labels
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, is_below, sum_to_one
from confusion_lab.predictions.guessing.score_sets import ScoreSet, score_sets
from confusion_lab.predictions.notices import InputError, listed, quoted
from confusion_lab.predictions.reading.assembly import distinct_names

Pair = tuple[str | None, ScoreSet | None]


def fitting_score_sets(draft: Draft, labels: Labels, *, are_needed: bool) -> list[ScoreSet]:
    """With many classes, a model needs a score for each. Guessed scores may be set aside."""
    classes, chosen = labels.occurring(draft.keep), draft.chosen("scores")
    sets = score_sets(chosen, classes, are_named=draft.wanted.scores is not None)
    unfit = [found for found in sets if len(classes) > 2 and not found.is_complete]
    if unfit and are_needed:
        truth = labels.places(draft.truth, classes)
        sizes = np.bincount(truth[draft.keep], minlength=len(classes))
        rare = np.argsort(-sizes)[2:]
        # Scores that suit two classes, and a rare third, most likely mean a slip in the truth.
        if 0 < 10 * sizes[rare].sum() < sizes.sum():
            strays = quoted(classes[at] for at in rare)
            raise InputError("stray_labels", labels=strays, **draft.where(np.isin(truth, rare)))
        named = {name for found in unfit for name in found.classes.values()}
        lacking = quoted([name for name in classes if name not in named] or classes)
        raise InputError("scores_per_class", "scores", classes=lacking, size=len(classes))
    aside = {found.first for found in unfit}
    draft.settle(scores=tuple(column.name for column in chosen if column not in aside))
    return sets


def model_outputs(
    draft: Draft, sets: list[ScoreSet], labels: Mapping[str, Integers], scores: Mapping[str, Floats]
) -> tuple[ModelOutput, ...]:
    """The models in the order that the user named them, or else in the file's."""
    pairs = _paired(draft, sets)
    if len(pairs) > limits.MODELS:
        choice = "scores" if sets else "predictions"
        raise InputError("too_many_models", choice, models=len(pairs), most=limits.MODELS)
    named = [n for choice, n in draft.roles if getattr(draft.wanted, choice)]
    order = [*named, *(name for _, name in draft.roles)]
    pairs.sort(key=lambda pair: min(map(order.index, _columns(pair))))
    titles = distinct_names(_title(pair, is_alone=len(pairs) == 1) for pair in pairs)
    return tuple(
        _output(draft, title, pair, labels.get(pair[0] or ""), scores)
        for title, pair in zip(titles, pairs, strict=True)
    )


def _paired(draft: Draft, sets: list[ScoreSet]) -> list[Pair]:
    """Labels go with the scores of the same stem, as `xgb_pred` does with `xgb_prob`.

    Failing that, they go with the scores that give them at some threshold, and a file's only
    labels with its first scores, unless both names show a model of their own.
    """
    predictions, left = draft.chosen("predictions"), list(sets)
    are_named = bool(draft.wanted.predictions and draft.wanted.scores)
    partners: dict[str, ScoreSet] = {}
    for belong_together in (
        lambda said, found: said.stem == found.stem,
        lambda said, found: found.first.separates(said),
        lambda said, found: len(predictions) == 1 and (are_named or not (found.stem and said.stem)),
    ):
        for said in predictions:
            fitting = [found for found in left if belong_together(said, found)]
            if fitting and said.name not in partners:
                partners[said.name] = left.pop(left.index(fitting[0]))
    return [*((c.name, partners.get(c.name)) for c in predictions), *((None, s) for s in left)]


def _columns(pair: Pair) -> list[str]:
    prediction, found = pair
    return [*filter(None, [prediction]), *(c.name for c in (found.classes if found else ()))]


def _title(pair: Pair, *, is_alone: bool) -> str:
    """One of several models is called by what the names of its columns share."""
    first, *others = _columns(pair)
    stem = pair[1].stem if pair[1] and others and not is_alone else ()
    return "_".join(stem) or first


def _output(
    draft: Draft, title: str, pair: Pair, predicted: Integers | None, scores: Mapping[str, Floats]
) -> ModelOutput:
    prediction, found = pair
    if found is None:
        return ModelOutput(ModelColumns(title, prediction, ()), predicted, "column", None, ())
    source: LabelsFrom | None = None if predicted is None else "column"
    if not found.is_complete:
        name, of_class = found.first.name, found.classes[found.first]
        said_positive = None if predicted is None else predicted == 0
        column, score = _toward_positive(
            draft, ScoreColumn(name, of_class), scores[name], said_positive
        )
        return ModelOutput(ModelColumns(title, prediction, (column,)), predicted, source, score, ())
    column_of = {of_class: column.name for column, of_class in found.classes.items()}
    columns = tuple(ScoreColumn(column_of[name], name) for name in draft.classes)
    values = tuple(scores[column.name] for column in columns)
    if found.is_by_order:
        pairs = listed(f"{quoted([c.of_class])} → {quoted([c.name])}" for c in columns)
        draft.warn("by_order", "scores", pairs=pairs)
    is_pair = len(values) == 2
    by_margin = is_pair and not all(map(_are_probabilities, values))
    # Of two probabilities that sum to 1, the larger is the one past the threshold ½.
    are_halves = is_pair and not by_margin and sum_to_one([*found.classes])
    if predicted is None and not are_halves:
        predicted, source = _largest(values), "largest_score"
    layout = ModelColumns(title, prediction, columns, by_margin)
    if not is_pair:
        return ModelOutput(layout, predicted, source, None, values)
    if not are_halves:
        kind = "margin" if by_margin else "one_of_a_pair"
        draft.warn(kind, column=columns[0].name, other=columns[1].name)
    with np.errstate(over="ignore"):  # two logits rank by their difference, as their softmax does
        score = np.nan_to_num(values[0] - values[1]) if by_margin else values[0]
    return ModelOutput(layout, predicted, source, score, ())


def _toward_positive(
    draft: Draft, column: ScoreColumn, scores: Floats, said_positive: Mask | None
) -> tuple[ScoreColumn, Floats]:
    """Turn a score that the file gives for the negative class. How well it ranks plays no part."""
    (positive, negative), of_class = draft.classes, column.of_class
    turn: Turn | None = None
    if not of_class and said_positive is not None:
        of_positives, of_negatives = scores[said_positive], scores[~said_positive]
        # The confidence in whichever class was predicted is never under ½, and the labels overlap.
        overlap = of_negatives.max(initial=0) > of_positives.min(initial=1)
        if overlap and scores.min() >= 0.5 and scores.max() <= 1:
            turn, scores = "confidence", np.where(said_positive, scores, 1 - scores)
        elif len(scores) > FEW_ROWS and is_below(of_positives, of_negatives):
            of_class = negative
    if of_class == negative:
        turn, scores = (
            ("complement", 1 - scores) if _are_probabilities(scores) else ("negation", -scores)
        )
    if turn:
        draft.warn(turn, column=column.name, of_class=of_class, positive=positive)
    return ScoreColumn(column.name, of_class, turn), scores


def _are_probabilities(scores: Floats) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def _largest(scores: tuple[Floats, ...]) -> Integers:
    """A tie goes to the earlier class."""
    best, winner = scores[0].copy(), np.zeros(len(scores[0]), dtype=np.int16)
    for place, values in enumerate(scores[1:], 1):
        winner[values > best] = place
        np.maximum(best, values, out=best)
    return winner
