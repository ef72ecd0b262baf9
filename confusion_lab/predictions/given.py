"""The table and the plan for labels and scores that a caller hands over, each with its role.

No role is guessed here, and no name has any meaning: a model may be called anything.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from confusion_lab.predictions import limits, shapes
from confusion_lab.predictions.choices import NO_COLUMN, Choices
from confusion_lab.predictions.guessing.labels import Labels, read_labels
from confusion_lab.predictions.guessing.owners import choose_owners
from confusion_lab.predictions.guessing.scales import plan_models
from confusion_lab.predictions.notices import quoted
from confusion_lab.predictions.plan import ModelColumns, Plan, ScoreColumn
from confusion_lab.predictions.reading.typed import table_of_columns
from confusion_lab.predictions.spelling import find_class, in_order, is_number, tidy
from confusion_lab.predictions.table import Table

TRUTH = "y_true"


@dataclass(frozen=True, eq=False)
class Model:
    """What was given for a model. `heads` name the columns of a table of scores, if it has any."""

    name: str | None
    labels: Any
    scores: list[Any]
    heads: list[str]


def table_and_plan(y_true: Any, y_pred: Any, scores: Any, positive: object) -> tuple[Table, Plan]:
    said, scored = _by_model(y_pred), _by_model(scores)
    if not said and not scored:
        raise ValueError("give y_pred, scores or both")
    shapes.check_order([y_true, *said.values(), *scored.values()])
    truth, one_hot = shapes.truth_of(y_true)
    models = [_model(name, *given, truth) for name, given in _paired(said, scored)]
    if len(models) > limits.MODELS:
        raise ValueError(f"at most {limits.MODELS} models can be compared")
    cells = {TRUTH: truth}
    drafts = [_add_columns(cells, model) for model in models]
    table = table_of_columns(cells)
    choices = Choices(
        truth=TRUTH,
        predictions=tuple(draft.prediction for draft in drafts if draft.prediction),
        scores=tuple(column.name for draft in drafts for column in draft.scores),
        count=NO_COLUMN,
        weight=NO_COLUMN,
        positive=None if positive is None else str(positive),
    )
    heads = {tidy(head) for model in models for head in model.heads}
    labels = read_labels(table, choices, heads.intersection)
    drafts = [
        _with_classes(draft, model.heads, one_hot or truth, bool(one_hot), labels)
        for draft, model in zip(drafts, models, strict=True)
    ]
    labels = labels.with_positive(table, drafts)
    drafts, labels = choose_owners(table, labels, drafts)
    return table, plan_models(table, labels, drafts, trusts_scores=True)


def _by_model(given: Any) -> dict[str | None, Any]:
    if not isinstance(given, Mapping):
        return {} if given is None else {None: given}
    if len(set(map(str, given))) < len(given):
        raise ValueError("each model needs a name of its own")
    return {str(name): values for name, values in given.items()}


def _paired(
    said: dict[str | None, Any], scored: dict[str | None, Any]
) -> Iterator[tuple[str | None, tuple[Any, Any]]]:
    """Labels and scores are one model's if they have one name, or are alone and one has none."""
    names = list(said | scored)
    if len(said) == len(scored) == 1 and None in names:
        name = next((name for name in names if name is not None), None)
        yield name, (*said.values(), *scored.values())
    else:
        yield from ((name, (said.get(name), scored.get(name))) for name in names)


def _model(name: str | None, labels: Any, scores: Any, truth: Any) -> Model:
    if labels is not None and shapes.are_scores(labels, truth):
        if scores is not None:
            raise ValueError("y_pred holds scores, and so does scores=: give them once")
        labels, scores = None, labels
    if labels is not None:
        labels = shapes.one_per_case("y_pred", labels)
    if scores is None:
        return Model(name, labels, [], [])
    return Model(name, labels, shapes.columns_of(scores), shapes.heads_of(scores))


def _add_columns(cells: dict[str, Any], model: Model) -> ModelColumns:
    """Put a model's values in the table, under names that only messages and the JSON show."""

    def add(role: str, values: Any) -> str:
        is_alone = len(model.scores) + (model.labels is not None) == 1
        wish = model.name if is_alone and model.name else "_".join(filter(None, [model.name, role]))
        names = (wish if at == 1 else f"{wish} ({at})" for at in count(1))
        name = next(name for name in names if name not in cells)
        cells[name] = values
        return name

    prediction = None if model.labels is None else add("y_pred", model.labels)
    roles = model.heads or [f"score_{at}" for at in range(len(model.scores))]
    if len(model.scores) == 1:
        roles = ["score"]
    scores = tuple(ScoreColumn(name, "") for name in map(add, roles, model.scores))
    return ModelColumns(model.name or prediction or scores[0].name, prediction, scores)


def _with_classes(
    model: ModelColumns, heads: list[str], truth: Any, is_one_hot: bool, labels: Labels
) -> ModelColumns:
    """Give each column of a table of scores its class."""
    if not model.one_score_a_class:
        if model.scores and len(labels.classes) > 2:
            raise ValueError(
                f"there are {len(labels.classes)} classes ({quoted(labels.classes)}), "
                "so scores needs a column for each"
            )
        return model
    known, width = labels.present, len(model.scores)
    if heads:
        classes = _named_classes(heads, known)
    elif is_one_hot:
        classes = [find_class(name, known) or name for name in truth]
    else:
        classes = _sorted_classes(shapes.sorted_labels(truth), known, width)
    if len(set(classes)) != width or len(classes) != width:
        raise ValueError(
            f"scores has {width} columns, but the classes are {quoted(known)}: "
            "give a DataFrame with a column named after each class, or a dict of several models"
        )
    pairs = zip(model.scores, classes, strict=True)
    return replace(model, scores=tuple(ScoreColumn(column.name, name) for column, name in pairs))


def _named_classes(heads: list[str], known: list[str]) -> list[str]:
    """The heads are the classes, perhaps after a prefix that they share, as in `p_cat`."""
    for start in range(min(map(len, heads))):
        if len({head[:start] for head in heads}) > 1:
            break
        classes = [find_class(head[start:], known) or tidy(head[start:]) for head in heads]
        if set(known) <= set(classes):
            return classes
    are_codes = len(known) > 2 and all(map(is_number, known))
    return known if are_codes and not any(find_class(head, known) for head in heads) else []


def _sorted_classes(written: list[str], known: list[str], width: int) -> list[str]:
    """As `predict_proba` sorts them. Codes number the columns, so the truth may lack some."""
    found = list(dict.fromkeys(filter(None, (find_class(label, known) for label in written))))
    if len(found) == width:
        return found
    if len(known) == width:
        return in_order(known) if all(map(is_number, known)) else sorted(known)
    for first in (0, 1):
        codes = [str(code) for code in range(first, first + width)]
        classes = [find_class(code, known) or code for code in codes]
        if set(known) <= set(classes):
            return classes
    return []
