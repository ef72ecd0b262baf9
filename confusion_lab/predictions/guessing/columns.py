"""Settle each column's role, one role at a time, and ask at the first toss-up."""

from math import prod

from confusion_lab.predictions import names
from confusion_lab.predictions.choices import NO_COLUMN
from confusion_lab.predictions.guessing.draft import Draft
from confusion_lab.predictions.guessing.labels import tally
from confusion_lab.predictions.guessing.outputs import Outputs
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, Profile
from confusion_lab.predictions.guessing.truth import guess_truth, refuse_multi_label
from confusion_lab.predictions.notices import InputError
from confusion_lab.predictions.spelling import folded, tidy


def choose_columns(draft: Draft) -> None:
    _find_named_columns(draft)
    draft.settle(truth=draft.choices.truth or guess_truth(draft))
    refuse_multi_label(draft.truth)
    draft.classes = list(tally(draft, draft.truth))
    if draft.choices.predictions is None:
        draft.settle(predictions=tuple(column.name for column in Outputs(draft).predictions()))
    if draft.choices.scores is None:
        scores = Outputs(draft).scores(draft.chosen("predictions"))
        draft.settle(scores=tuple(column.name for column in scores))
    if not draft.chosen("predictions", "scores"):
        if lists := [column.name for column in draft.free if column.holds_lists]:
            raise InputError("lists", column=lists[0])
        raise InputError("nothing_to_judge", "predictions", [c.name for c in draft.free])
    if draft.choices.count is None:
        draft.settle(count=_guess_count(draft))


def _find_named_columns(draft: Draft) -> None:
    """The user may write a name in another letter case."""

    def find(wanted: str, choice: str) -> str:
        alike = [name for name in draft.profiles if folded(tidy(name)) == folded(tidy(wanted))]
        if wanted not in alike and len(alike) != 1:
            raise InputError("no_such_column", choice, draft.table.names, name=wanted)
        return wanted if wanted in alike else alike[0]

    for choice in ("truth", "count"):
        one = getattr(draft.wanted, choice)
        draft.settle(**{choice: one and find(one, choice)})
    for choice in ("predictions", "scores"):
        some = getattr(draft.wanted, choice)
        draft.settle(**{choice: some and tuple({find(name, choice): 0 for name in some if name})})
    used = [name for _, name in draft.roles]
    for at, (choice, name) in enumerate(draft.roles):
        if name in used[:at]:
            raise InputError("column_twice", choice, draft.table.names, name=name)


def _guess_count(draft: Draft) -> str:
    """Whether the rows are single cases, or the totals of a GROUP BY."""
    others = [column for column in draft.unused if not column.is_idle]
    called = [column.name for column in others if draft.is_called_count(column)]
    judged = draft.chosen("truth", "predictions", "scores")
    possible = called or [c.name for c in others if _holds_totals(c, judged, others)]
    if not possible:
        return NO_COLUMN
    likely = called or list(filter(names.says_total, possible))
    # Measurements describe single cases, so a `frequency` among them may be one more.
    has_features = any(c.is_numeric and len(c.kinds) > 2 * FEW_ROWS for c in draft.free)
    if len(likely) != 1 or (called and has_features):
        raise InputError("which_count", "count", possible)
    draft.warn("counted", "count", column=likely[0])
    return likely[0]


def _holds_totals(column: Profile, judged: list[Profile], others: list[Profile]) -> bool:
    """Whether a column could be counts, and the rest give each row a group of its own."""
    if not (column.is_whole and 0 <= column.numbers.min() < column.numbers.max() - 1):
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
