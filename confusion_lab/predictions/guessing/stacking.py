"""Models in rows: each case comes once for each value of a column, such as `model` or `mtry`."""

from dataclasses import replace
from math import sqrt

import numpy as np
import pyarrow.compute as pc

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.arrays import Integers, strings
from confusion_lab.predictions.cells import in_case_order
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, Profile, preferring
from confusion_lab.predictions.guessing.rows import one_value_offers
from confusion_lab.predictions.guessing.survey import Survey
from confusion_lab.predictions.names import vocabulary
from confusion_lab.predictions.notices import Unusable, note, offer, quoted
from confusion_lab.predictions.plan import Condition, ModelColumns
from confusion_lab.predictions.spelling import is_number, tidy

MODEL_NAME = vocabulary(
    "model modelname modelid modeltype modelversion classifier clf algorithm algo estimator "
    "learner config configuration checkpoint epoch wflowid 모델 모델명 알고리즘"
)
MAY_BE_MODELS = vocabulary("method approach prompt run seed system variant")
LABEL_NAME = vocabulary("label labelname class classname tag task category finding")
MOST_GROUPS = 200
MOST_IDS_TRIED = 3
FEWEST_CASES = 5
NEARLY_ALL = 0.8
POOLED = offer("pooled", {"model_columns": ()})


def choose_model_columns(survey: Survey) -> Survey:
    given = survey.choices.model_columns
    if given == ():
        return survey
    even = [column for column in survey.unused if _may_be_even(column)]
    # A row for each case and class holds one model's scores, not several models.
    even = [c for c in even if c.is_numeric or not c.kinds >= survey.truth.kinds]
    ids = _repeating_ids(survey, is_expected=bool(given or even))
    case_id = next((column for column in ids if _gives_one_truth(survey, column)), None)
    columns = survey.chosen("model_columns") or _telling_apart(survey, case_id, even)
    if not columns:
        _ask_if_rows_repeat(survey, case_id, ids)
        return survey.settling(model_columns=())
    if not _line_up(survey, columns, case_id):
        raise _other_cases(survey, columns[0])
    chosen = tuple(column.name for column in columns)
    said = note("models_in_rows", "model_columns", columns=quoted(chosen))
    survey = survey.settling(said, model_columns=chosen)
    return replace(survey, case_id=case_id.name) if case_id else survey


def one_model_a_group(survey: Survey, models: tuple[ModelColumns, ...]) -> tuple[ModelColumns, ...]:
    """The models of the columns, once for each group of rows."""
    columns = survey.chosen("model_columns")
    if not columns:
        return models
    groups = _groups(columns)
    if (size := len(groups) * len(models)) > limits.MODELS:
        problem = Unusable("too_many_groups", "where", models=size, most=limits.MODELS)
        raise problem.offering(one_value_offers(columns[0], survey.choices.where or ()))
    each = [replace(model, where=where) for where in groups for model in models]
    titles = names.distinct(_title(model, has_siblings=len(models) > 1) for model in each)
    return tuple(replace(model, name=title) for model, title in zip(each, titles, strict=True))


def _title(model: ModelColumns, has_siblings: bool) -> str:
    """`boost` names itself, but `5` needs its column: `mtry=5`."""
    values = {condition.column: tidy(min(condition.cells)) for condition in model.where}
    parts = [f"{name}={v}" if is_number(v) or not v else v for name, v in values.items()]
    return ", ".join([*parts, model.name] if has_siblings else parts)


def _may_be_even(column: Profile) -> bool:
    """Whether its few values may all be equally common, as far as the sample can tell."""
    kinds, rows = len(column.kinds), len(column.column.cells)
    if not 1 < kinds <= min(MOST_GROUPS, rows // 2) or rows % kinds:
        return False
    expected = len(column.cells) / kinds
    return all(abs(size - expected) < 5 * sqrt(expected) for size in column.sizes.values())


def _repeating_ids(survey: Survey, is_expected: bool) -> list[Profile]:
    """The columns in which nearly every value comes equally often, and more than once.

    Where models are expected, a text or a file name will do as well as a column called an id.
    """
    unused = [c for c in survey.unused if len(c.kinds) > 1 and not c.is_fold]
    ids = [c for c in unused if c.is_idle and c.says(names.CASE_ID)]
    if is_expected:
        others = [c for c in unused if len(c.kinds) >= FEWEST_CASES and not c.is_fractional]
        ids += sorted((c for c in others if c not in ids), key=lambda c: -len(c.kinds))
    ids = [column for column in ids if not names.is_one_of(column.name, MODEL_NAME)]
    return list(filter(_repeats_evenly, ids[:MOST_IDS_TRIED]))


def _repeats_evenly(ids: Profile) -> bool:
    # Counting one value is far quicker than encoding a million, and settles nearly every file.
    times = pc.sum(pc.equal(ids.column.text, strings([ids.column.cell(0)])[0])).as_py()
    if times < 2:
        return False
    # One of the models may lack a few cases.
    return bool(np.mean(np.bincount(_codes(ids)) == times) >= NEARLY_ALL)


def _gives_one_truth(survey: Survey, ids: Profile) -> bool:
    """Rows with one id are one case only if they agree on its truth."""
    truth, codes = _codes(survey.truth), _codes(ids)
    of_id = np.empty(codes.max() + 1, dtype=truth.dtype)
    of_id[codes] = truth
    has_few_cases = len(of_id) <= len(survey.truth.kinds)
    return np.array_equal(of_id[codes], truth) and (ids.is_idle or not has_few_cases)


def _telling_apart(survey: Survey, case_id: Profile | None, even: list[Profile]) -> list[Profile]:
    """The column, or else the grid of columns, whose groups all hold the same cases."""
    even = [column for column in even if column is not case_id and not column.is_fold]
    called = [column for column in even if names.is_one_of(column.name, MODEL_NAME)]
    if case_id is None:
        fitting = (c for c in called or even if _line_up(survey, [c], None))
        return [column for column in fitting if called or _is_irregular(survey, column)][:1]
    of_first = _codes(case_id) == 0
    varying = [c for c in even if len(set(_codes(c)[of_first].tolist())) == len(c.kinds)]
    singles = [column for column in varying if _line_up(survey, [column], case_id)]
    if singles:
        return preferring(singles, called.__contains__, lambda column: not column.is_numeric)[:1]
    return varying if varying and _line_up(survey, varying, case_id) else []


def _is_irregular(survey: Survey, column: Profile) -> bool:
    """Without ids, only a truth that is neither sorted nor in a pattern can show the same cases."""
    truth = _codes(survey.truth)[_codes(column) == 0]
    runs = np.diff(np.flatnonzero(np.diff(truth)))
    has_period = any(np.array_equal(truth[n:], truth[:-n]) for n in range(1, FEW_ROWS // 2 + 1))
    return len(truth) >= FEW_ROWS and len(runs) > 2 * len(survey.truth.kinds) and not has_period


def _line_up(survey: Survey, columns: list[Profile], case_id: Profile | None) -> bool:
    """Whether each group of rows holds the same cases, each of them once."""
    sizes = [np.bincount(_codes(column)) for column in columns]
    if any(len(each) > MOST_GROUPS or each.min() < each.max() for each in sizes):
        return False
    name = case_id.name if case_id else None
    first, *others = (in_case_order(survey.table, where, name) for where in _groups(columns))
    shared = [_codes(column) for column in survey.chosen("truth", "count", "weight")]
    if case_id:
        if len(first) != len(case_id.column.encoded[0]):
            return False
        shared.append(_codes(case_id))
    return all(np.array_equal(codes[first], codes[rows]) for rows in others for codes in shared)


def _groups(columns: list[Profile]) -> list[tuple[Condition, ...]]:
    """Each combination of the columns' values, in the order in which they first come."""
    together = np.zeros(len(_codes(columns[0])), dtype=np.int64)
    for column in columns:
        together = together * len(column.column.encoded[0]) + _codes(column)
    firsts = np.sort(np.unique(together, return_index=True)[1]).tolist()
    return [
        tuple(Condition(c.name, frozenset([c.column.cell(row)])) for c in columns) for row in firsts
    ]


def _ask_if_rows_repeat(survey: Survey, case_id: Profile | None, ids: list[Profile]) -> None:
    """Rows that may be several models, runs or labels of one case are not pooled unasked."""
    for column in survey.unused:
        if names.is_one_of(column.name, MODEL_NAME) and column.kinds and not column.is_constant:
            raise _other_cases(survey, column)
        if column.says(MAY_BE_MODELS) and _shares_its_truths(survey, column):
            raise _other_cases(survey, column)
    for column in (column for column in ids if column.is_idle):
        of_first = _codes(column) == 0
        times = int(of_first.sum())
        by = [c for c in survey.unused if len(c.kinds) == times and c is not column]
        by = [c for c in by if len(set(_codes(c)[of_first].tolist())) == times]
        if column is case_id or any(names.is_one_of(c.name, LABEL_NAME) for c in by):
            offers = one_value_offers(by[0], survey.choices.where or ()) if by else ()
            problem = Unusable("repeats", "model_columns", column=column.name, times=times)
            raise problem.offering([*offers, POOLED])


def _shares_its_truths(survey: Survey, column: Profile) -> bool:
    """Whether each value has nearly as many rows of each class, as models of the same cases do."""
    if not 1 < len(column.kinds) <= limits.MODELS or survey.table.rows <= 2 * FEW_ROWS:
        return False
    values, truth = _codes(column), _codes(survey.truth)
    if values.max() >= limits.MODELS:
        return False
    sizes = np.zeros((values.max() + 1, truth.max() + 1))
    np.add.at(sizes, (values, truth), 1)
    # Groups of different cases would differ by far more, by chance alone.
    return bool(np.all(np.ptp(sizes, axis=0) <= np.sqrt(sizes.mean(axis=0)) / 4))


def _other_cases(survey: Survey, column: Profile) -> Unusable:
    offers = one_value_offers(column, survey.choices.where or ())
    values = [each.notice.values["value"] for each in offers]
    problem = Unusable("other_cases", "model_columns", values, column=column.name)
    return problem.offering([*offers, POOLED])


def _codes(column: Profile) -> Integers:
    return column.column.encoded[1]
