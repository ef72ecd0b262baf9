"""Parse the columns that a plan names, refuse what is no number, and find the gaps."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from confusion_lab.predictions import limits
from confusion_lab.predictions.arrays import Floats, Integers, Mask
from confusion_lab.predictions.cells import MISSING, located, numbers, places
from confusion_lab.predictions.notices import InputError, Notice, Unusable, note
from confusion_lab.predictions.plan import Plan
from confusion_lab.predictions.table import Table


@dataclass(frozen=True, eq=False)
class Parsed:
    """Whole columns, by name. They are plain if no number is infinite or in a local style."""

    labels: dict[str, Integers]
    numbers: dict[str, Floats]
    is_plain: bool
    notes: tuple[Notice, ...]

    def amounts(self, column: str | None, rows: Any, kind: type) -> Any:
        """The counts or the weights of some rows, if there is such a column."""
        if not column:
            return None
        values = self.numbers[column][rows]
        total = np.minimum(values, 2.0 * limits.CASES).sum()
        if not 0 < total <= limits.CASES:
            cause = "too_many_cases" if total else "no_cases"
            choice = "count" if kind is np.int64 else "weight"
            raise Unusable(cause, choice, column=column, most=limits.CASES)
        return values.astype(kind)


def parse(table: Table, plan: Plan) -> Parsed:
    labels = {n: places(table.columns[n], each, plan.classes) for n, each in plan.meanings.items()}
    has_truth = labels[str(plan.choices.truth)] != MISSING
    roles = {column.name: "scores" for model in plan.models for column in model.scores}
    roles |= {n: role for role in ("count", "weight") if (n := getattr(plan.choices, role))}
    found = {name: numbers(table, name, whole=role == "count") for name, role in roles.items()}
    notes = []
    for name, column in found.items():
        for cause, is_wrong in _faults(column.values, column.unreadable, roles[name]):
            if (is_wrong := is_wrong & has_truth).any():
                row = int(is_wrong.argmax())
                value, line = table.columns[name].cell(row), str(table.lines[row])
                raise Unusable(cause, roles[name], column=name, value=value, line=line)
        if column.doubtful:
            kind = "comma_groups" if column.thousands == "," else "comma_is_decimal"
            notes.append(note(kind, column=name, value=column.doubtful))
    is_plain = not any(c.thousands or np.isinf(c.values).any() for c in found.values())
    return Parsed(labels, {n: column.values for n, column in found.items()}, is_plain, tuple(notes))


def _faults(values: Floats, unreadable: Mask, role: str) -> Iterator[tuple[str, Mask]]:
    yield "not_a_number", unreadable
    if role == "count":
        yield "not_a_count", (values < 0) | (values > np.floor(values))
    if role == "weight":
        yield "not_a_weight", (values < 0) | np.isinf(values)


def complete_rows(table: Table, plan: Plan, parsed: Parsed) -> tuple[Mask, list[Notice]]:
    """The rows that can be judged, and a note for each column's gaps."""
    kept, notes = np.ones(table.rows, dtype=bool), list(parsed.notes)
    for cause, column, is_gap in _gaps(plan, parsed):
        if is_gap.all():
            raise InputError("empty_column", column=column)
        if (is_gap := is_gap & kept).any():
            choice = "unanswered" if cause in ("unanswered", "skipped") else None
            notes.append(note(cause, choice, column=column, **located(table.lines[is_gap])))
            if cause != "unanswered":
                kept &= ~is_gap
    return kept, notes


def _gaps(plan: Plan, parsed: Parsed) -> Iterator[tuple[str, str, Mask]]:
    """A model that gave no label is still judged on that case, so it needs no score there."""
    truth, skips = str(plan.choices.truth), plan.choices.unanswered == "skip"
    yield "no_label", truth, parsed.labels[truth] == MISSING
    silent = {name: labels == MISSING for name, labels in parsed.labels.items() if name != truth}
    labels_of = {column.name: model.prediction for model in plan.models for column in model.scores}
    for name, values in parsed.numbers.items():
        is_gap = np.isnan(values)
        if prediction := labels_of.get(name):
            is_gap &= ~silent[prediction]
        yield "no_number", name, is_gap
    for name, is_gap in silent.items():
        yield "skipped" if skips else "unanswered", name, is_gap
