"""Whether a column says how many cases a row stands for, or how much its case weighs."""

from math import prod

import numpy as np

from confusion_lab.predictions import names
from confusion_lab.predictions.choices import NO_COLUMN
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, Profile
from confusion_lab.predictions.guessing.survey import Survey
from confusion_lab.predictions.names import vocabulary
from confusion_lab.predictions.notices import Unusable, note, offer

OF_CASES = vocabulary(
    "sample samples sampling case obs observation row instance example survey design importance "
    "표본 샘플 값"
)
OF_BODIES = vocabulary("body birth net gross curb item product package molecular baby patient")
WEIGHTS = vocabulary("가중치 sampleweight sampleweights caseweight caseweights pweight ipw")


def choose_count(survey: Survey) -> Survey:
    """Whether the rows are single cases, or the totals of a GROUP BY."""
    if survey.choices.count is not None or survey.choices.weight:
        return survey.settling(count=survey.choices.count or NO_COLUMN)
    judged = survey.chosen("truth", "predictions", "scores")
    others = [c for c in survey.unused if not (c.is_idle or _numbers_the_rows(c, judged))]
    called = [column.name for column in others if survey.is_called_count(column)]
    unnamed = [c for c in others if not _may_be_weights(c) and _holds_totals(c, judged, others)]
    possible = called or [column.name for column in unnamed]
    if not possible:
        return survey.settling(count=NO_COLUMN)
    likely = called or list(filter(names.says_total, possible))
    # Measurements describe single cases, so a `frequency` among them may be one more.
    has_features = any(c.is_numeric and len(c.kinds) > 2 * FEW_ROWS for c in survey.free)
    if len(likely) != 1 or (called and has_features):
        raise _which("count", possible)
    return survey.settling(note("counted", "count", column=likely[0]), count=likely[0])


def choose_weight(survey: Survey) -> Survey:
    """`sample_weight` is used, `body_weight` is not, and a bare `weight` may be either."""
    weight = survey.choices.weight
    if weight is None:
        possible = list(filter(_may_be_weights, survey.unused))
        plain = [column.name for column in possible if _says_case_weights(column.name)]
        if possible and len(plain) != 1:
            raise _which("weight", plain or [column.name for column in possible])
        weight = plain[0] if plain else NO_COLUMN
    if not weight:
        return survey.settling(weight=NO_COLUMN)
    if count := survey.choices.count:
        offers = (
            offer("weight", {"weight": weight, "count": NO_COLUMN}, column=weight),
            offer("count", {"weight": NO_COLUMN, "count": count}, column=count),
        )
        raise Unusable("count_and_weight", "weight", count=count, weight=weight).offering(offers)
    return survey.settling(note("weighted", "weight", column=weight), weight=weight)


def _which(choice: str, columns: list[str]) -> Unusable:
    offers = [offer(choice, {choice: name}, column=name) for name in columns]
    none = offer(f"no_{choice}", {choice: NO_COLUMN})
    return Unusable(f"which_{choice}", choice, columns).offering([*offers, none])


def _may_be_weights(column: Profile) -> bool:
    if not column.is_numeric or column.is_constant:
        return False
    if column.name.lower() in ("w", "sw"):
        return bool(column.numbers.min() >= 0)
    is_called = names.ends_in(column.name, names.WEIGHT) and not column.says(OF_BODIES)
    return is_called or _says_case_weights(column.name)


def _says_case_weights(name: str) -> bool:
    words = set(names.words(name))
    is_qualified = words & names.WEIGHT and words & OF_CASES and words <= names.WEIGHT | OF_CASES
    return bool(is_qualified) or names.is_one_of(name, WEIGHTS)


def _numbers_the_rows(column: Profile, judged: list[Profile]) -> bool:
    """An `n` of 1, 2, 3, 4 holds counts only if it follows rows that all differ."""
    return column.counts_up and (column.column.position == 0 or not _are_keys(judged))


def _holds_totals(column: Profile, judged: list[Profile], others: list[Profile]) -> bool:
    """Whether a column could be counts, and the rest give each row a group of its own."""
    if not column.is_whole or column.numbers.min() < 0 or np.ptp(column.numbers) < 2:
        return False
    rows = len(column.cells)
    are_labels = len(judged) == 2 and not judged[0].kinds.isdisjoint(judged[1].kinds)
    if are_labels and _are_keys(judged):
        return rows > len(judged[0].kinds | judged[1].kinds)
    keys = judged + [other for other in others if other is not column]
    # Single cases may all differ too, but then they leave most combinations unused.
    return rows > 3 and 2 * rows > prod(len(key.kinds) for key in keys) and _are_keys(keys)


def _are_keys(columns: list[Profile]) -> bool:
    rows = list(zip(*(column.cells for column in columns), strict=True))
    return len(set(rows)) == len(rows)
