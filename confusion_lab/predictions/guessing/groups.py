"""The column whose groups are judged one by one as well: the user's, or one of folds."""

from dataclasses import replace

from confusion_lab.predictions import limits, names
from confusion_lab.predictions.cells import spellings
from confusion_lab.predictions.choices import NO_COLUMN
from confusion_lab.predictions.guessing.profiles import Profile
from confusion_lab.predictions.guessing.rows import SOURCES, SPLIT
from confusion_lab.predictions.guessing.survey import Survey
from confusion_lab.predictions.notices import Unusable, note
from confusion_lab.predictions.plan import Plan
from confusion_lab.predictions.spelling import in_order, tidy

# Beside these words a fold is still a fold, but a `fold_change` is a measurement.
QUALIFIERS = names.vocabulary("id idx index no num number k test val outer inner 번호")
MOST_SPELLINGS = 10 * limits.GROUPS


def with_groups(survey: Survey, plan: Plan) -> Plan:
    """This comes last, so that asking for groups never changes the pooled result."""
    wanted = survey.wanted.per
    if wanted is None:
        column = next(filter(_holds_folds, survey.unused), None)
    else:
        column = survey.profiles[survey.find(wanted, "per")] if wanted else None
    plan = replace(plan, choices=replace(plan.choices, per=NO_COLUMN))
    if column is None:
        return plan
    if groups := _groups(column):
        return replace(plan, choices=replace(plan.choices, per=column.name), groups=groups)
    if wanted:
        raise Unusable("too_many_values", "per", column=column.name, most=limits.GROUPS)
    said = note("too_many_folds", column=column.name, most=limits.GROUPS)
    return replace(plan, notes=(*plan.notes, said))


def _groups(column: Profile) -> tuple[str, ...]:
    """The values in order, with the empty one last. Of too many there are none."""
    if len(column.column.encoded[0]) > MOST_SPELLINGS:
        return ()
    values = set(map(tidy, spellings(column.column)))
    if len(values) > limits.GROUPS:
        return ()
    named = in_order(list(values - {""}))
    return (*named, "") if "" in values else tuple(named)


def _holds_folds(column: Profile) -> bool:
    """The values reach a download unasked, so they must look like folds too: 3, B or Fold03."""
    if not column.kinds or column.is_constant:
        return False
    words = set(names.words(column.name))
    is_called = column.is_fold and words <= names.FOLD | QUALIFIERS
    if is_called or names.is_one_of(column.name, SPLIT | SOURCES):
        return all(_is_code(value) or _says_fold(value) for value in column.all_kinds)
    return all(map(_says_fold, column.kinds)) and all(map(_says_fold, column.all_kinds))


def _is_code(value: str) -> bool:
    return len(value) == 1 or (value.isdecimal() and len(value) <= 4)


def _says_fold(value: str) -> bool:
    words = {word for word in names.words(value) if not _is_code(word)}
    return names.says(value, names.FOLD) and words <= names.FOLD | {"rep", "repeat"}
