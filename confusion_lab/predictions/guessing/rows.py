"""Which rows are judged: those that the user asks for, the test rows, and no footer."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.cells import located, numbers, spellings
from confusion_lab.predictions.guessing.profiles import Profile
from confusion_lab.predictions.guessing.survey import Survey
from confusion_lab.predictions.names import vocabulary
from confusion_lab.predictions.notices import Offer, Unusable, note, offer, quoted
from confusion_lab.predictions.plan import Condition, Rows
from confusion_lab.predictions.spelling import folded, in_order, tidy

PARTS = {
    "test": vocabulary("test testing tst holdout heldout outofsample oot 테스트 시험 평가"),
    "validation": vocabulary(
        "val valid validation validate dev eval evaluation oof assessment 검증"
    ),
    "train": vocabulary(
        "train training trn fit analysis insample derivation development 학습 훈련"
    ),
}
# These name a part even among other words, as in `X_train`. The rest count only alone.
PLAIN_PARTS = vocabulary("test testing holdout val valid validation train training")
PADDING = vocabulary("set data dataset split is flag 셋 세트 데이터")
SPLIT = vocabulary("split set partition partind datasplit splitname splittype traintest 분할")
# These are as often a source or a topic, such as `imdb`.
SOURCES = vocabulary("subset dataset 데이터셋")
# Over yes and no, these may be features: a laboratory's test, or a worker's training.
VAGUE_MARKS = vocabulary("test testing training val valid isvalid validation")
MOST_PARTS = 20
MOST_FOOTNOTES = 10


def apply_where(survey: Survey) -> Survey:
    """A row must meet a condition on each column named, and any one of those on the same column."""
    values = defaultdict(list)
    for written in survey.wanted.where or ():
        column, value = _parted(survey, written)
        values[column].append(value)
    for column, some in values.items():
        survey = survey.keeping(Rows((_condition(survey.profiles[column], some),)))
    return survey


def _parted(survey: Survey, written: str) -> tuple[str, str]:
    """A column's name may hold an equals sign too."""
    for name in survey.profiles:
        if written.startswith(f"{name}="):
            return name, written.removeprefix(f"{name}=")
    column, sign, value = written.partition("=")
    if not sign:
        raise Unusable("not_a_condition", "where", written=written)
    return survey.find(column, "where"), value


def _condition(column: Profile, values: list[str]) -> Condition:
    """A value is found as it is written, or else in any letter case."""
    cells = {cell: tidy(cell) for cell in spellings(column.column)}
    found: set[str] = set()
    for value in map(tidy, values):
        exact = [cell for cell, label in cells.items() if label == value]
        alike = exact or [cell for cell, label in cells.items() if folded(label) == folded(value)]
        if not alike:
            raise Unusable("no_such_value", "where", cells.values(), column=column.name, name=value)
        found.update(alike)
    return Condition(column.name, frozenset(found))


def choose_split(survey: Survey) -> Survey:
    """Of training and test rows, the test rows are judged, or else the validation rows."""
    given = survey.wanted.where
    splits = [column for column in survey.unused if _is_split(column, survey)]
    settled = {condition.column for condition in survey.rows.where}
    if given == () or not splits or any(column.name in settled for column in splits):
        return survey.settling(where=given or ())
    column, given = splits[0], given or ()
    values, offers = _values(column), one_value_offers(column, given)
    offers += (offer("all_rows", {"where": _every(column, given)}),)
    judged = _held_out(column)
    if len(judged) != 1 or len(splits) > 1:
        raise Unusable("which_rows", "where", values, column=column.name).offering(offers)
    part = survey.keeping(Rows((_condition(column, judged),)))
    if _lacks_truth(part, survey):
        problem = Unusable("test_without_truth", "where", column=column.name, value=judged[0])
        raise problem.offering(offers)
    sizes = {"rows": part.table.rows, "others": survey.table.rows - part.table.rows}
    said = note("split", "where", column=column.name, value=judged[0], **sizes)
    part = part.settling(said, where=(*given, f"{column.name}={judged[0]}"))
    return replace(part, alternatives={"where": offers})


def _lacks_truth(part: Survey, whole: Survey) -> bool:
    """A competition keeps the truth of its test rows secret."""
    truths = whole.chosen("truth") or [c for c in whole.free if names.truth_rank(c.name)]
    return bool(truths) and all(part.profiles[column.name].is_empty for column in truths)


def one_value_offers(column: Profile, given: tuple[str, ...]) -> tuple[Offer, ...]:
    """For each of a column's values, the answer that judges its rows alone."""
    return tuple(
        offer("only", {"where": (*given, f"{column.name}={v}")}, column=column.name, value=v)
        for v in _values(column)[:MOST_PARTS]
    )


def _every(column: Profile, given: tuple[str, ...]) -> tuple[str, ...]:
    return (*given, *(f"{column.name}={value}" for value in _values(column))) if given else ()


def _values(column: Profile) -> list[str]:
    return in_order(list({tidy(cell) for cell in spellings(column.column)} - {""}))


def _is_split(column: Profile, survey: Survey) -> bool:
    """Its values say so, or its name does and its values do not number folds."""
    if not column.kinds or len(column.kinds) > MOST_PARTS or column.is_constant:
        return False
    if _marked_part(column):
        has_truth = survey.choices.truth or any(names.truth_rank(c.name) for c in survey.free)
        has_output = survey.choices.predictions or any(c.says_output for c in survey.free)
        return bool(has_truth and has_output) or not names.is_one_of(column.name, VAGUE_MARKS)
    if _is_called_split(column):
        return not (column.is_fractional or _numbers_folds(column))
    if not any(map(_part, column.kinds)) or column.says_output or names.truth_rank(column.name):
        return False
    parts = list(map(_part, _values(column)))
    known = list(filter(None, parts))
    said = [other for other in survey.profiles.values() if other.says(names.PREDICTION)]
    is_predicted = any(other.kinds <= column.kinds for other in said if other.kinds)
    return len(set(known)) > 1 and 2 * len(known) > len(parts) and not is_predicted


def _is_called_split(column: Profile) -> bool:
    if names.is_one_of(column.name, SOURCES):
        return any(len(value) <= 2 or _part(value) for value in column.kinds)
    return names.is_one_of(column.name, SPLIT)


def _marked_part(column: Profile) -> str | None:
    """The part whose rows a column of yes and no marks, as `is_test` and `train_flag` do."""
    words = set(names.words(column.name)) - PADDING - {"in"}
    is_mark = words <= PLAIN_PARTS and column.kinds <= {"0", "1", "yes", "no"}
    return _part(column.name) if is_mark else None


def _numbers_folds(column: Profile) -> bool:
    """Folds are called so, or are three or more numbered parts of nearly one size."""
    if all(names.says(value, names.FOLD) for value in column.kinds):
        return True
    are_numbered = all(value[-1].isdigit() and not _part(value) for value in column.kinds)
    sizes = np.bincount(column.column.encoded[1])
    return are_numbered and len(sizes) > 2 and bool(sizes.max() <= 1.5 * sizes.min() + 1)


def _part(value: str) -> str | None:
    """`test`, `Test set`, `test_2` and `X_test` are all test rows."""
    words = [word for word in names.words(value) if word not in PADDING and not word.isdecimal()]
    ways = {"".join(words).removesuffix("용"), *PLAIN_PARTS.intersection(words)}
    parts = [part for part, known in PARTS.items() if known & ways]
    return parts[0] if len(parts) == 1 else None


def _held_out(column: Profile) -> list[str]:
    """The values of the rows to judge, or none if the column may not be a split at all."""
    values = _values(column)
    if part := _marked_part(column):
        marks = ("0", "no") if part == "train" else ("1", "yes")
        is_vague = names.is_one_of(column.name, VAGUE_MARKS)
        return [] if is_vague else [value for value in values if folded(value) in marks]
    if not (_is_called_split(column) or all(map(_part, values))):
        return []
    tests = [value for value in values if _part(value) == "test"]
    return tests or [value for value in values if _part(value) == "validation"]


def drop_footer(survey: Survey) -> Survey:
    """Footnotes in the truth's column, and a last row of sums, are no cases."""
    for kind, count in (("footnotes", _footnotes), ("sums", _rows_of_sums)):
        if footer := count(survey):
            said = note(kind, **located(survey.table.lines[-footer:]))
            survey = survey.keeping(Rows(footer=footer)).settling(said)
    return survey


def _footnotes(survey: Survey) -> int:
    """The last rows that hold nothing but a text which is no other row's label."""
    truth, rows = survey.truth.column, survey.table.rows
    others = [c.column for c in survey.profiles.values() if c is not survey.truth]
    for size in range(min(rows - 1, MOST_FOOTNOTES)):
        row = rows - 1 - size
        if any(column.cell(row).strip() for column in others):
            return size
        text, codes = tidy(truth.cell(row)), truth.encoded[1]
        is_prose = " " in text or len(text) > 2 * len(truth.cell(0))
        if not is_prose or np.count_nonzero(codes == codes[row]) > 1:
            return size
    return 0


def _rows_of_sums(survey: Survey) -> int:
    """1 if the truth is 0 and 1 but for its last row, where it and the outputs hold their sums."""
    truth, last = survey.truth, survey.table.rows - 1
    total = tidy(truth.column.cell(last))
    if survey.wanted.where == () or not total.isdecimal():
        return 0
    if int(total) < 2 or set(_values(truth)) != {"0", "1", total}:
        return 0
    outputs = survey.chosen("predictions", "scores") or [c for c in survey.free if c.says_output]
    filled = [c for c in outputs or survey.free if c.is_numeric and c.column.cell(last).strip()]
    if not all(_ends_in_its_sum(survey, column) for column in [truth, *filled]):
        return 0
    if total == "2":  # It may as well be the next class.
        raise _sums_or_class(survey)
    return 1


def _ends_in_its_sum(survey: Survey, column: Profile) -> bool:
    values = np.nan_to_num(numbers(survey.table, column.name).values).clip(-1e100, 1e100)
    return bool(np.isclose(values[:-1].sum(), values[-1], rtol=0, atol=0.05))


def _sums_or_class(survey: Survey) -> Unusable:
    name, given = survey.truth.name, survey.choices.where or ()
    without = (*given, f"{name}=0", f"{name}=1")
    offers = offer("sums", {"where": without}), offer("all_rows", {"where": ()})
    line, flags = str(survey.table.lines[-1]), quoted(without[-2:])
    return Unusable("sums_or_case", "where", line=line, conditions=flags).offering(offers)
