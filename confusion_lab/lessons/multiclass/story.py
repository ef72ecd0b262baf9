"""Cats, dogs and a few rabbits: from nine boxes to their averages, and to raising macro-F1."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from confusion_lab.figures.controls import choice, slider
from confusion_lab.figures.formulas import WORDED, formula
from confusion_lab.figures.layout import figure, note
from confusion_lab.figures.limits import MOST_CLASSES
from confusion_lab.lessons.multiclass.bells import Favouring, drag_border, favouring, widen
from confusion_lab.lessons.multiclass.figures import (
    class_grid,
    class_names,
    f1_columns,
    folded_grid,
)
from confusion_lab.lessons.multiclass.report import (
    explain,
    macro_formula,
    report_table,
    weighted_formula,
    working,
)
from confusion_lab.lessons.multiclass.state import ACTIONS, MulticlassState, apportion
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.state import whole_number
from confusion_lab.text import Text

OPENING = MulticlassState()
RABBIT = 2
RABBITS_CALLED_CAT = 6  # The place of that box, counted row by row.
LOW_WEIGHTED_F1, HIGH_MACRO_F1 = 0.7, 0.54  # What two of the tasks ask for.


class Reading(MulticlassState):
    """The matrix, and the place of the box that was last tapped."""

    box: Annotated[int, Field(ge=0, lt=MOST_CLASSES**2)] | None = None

    def untapped(self) -> MulticlassState:
        return MulticlassState(cells=self.cells, names=self.names, mix=self.mix)


def reading(state: Reading, t: Text) -> Frame:
    names, said = class_names(state, t), ""
    if state.box is not None and state.box < len(state.cells):
        actual, called = divmod(state.box, len(names))
        cases = state.cells[state.box]
        said = t("multiclass.says.box", actual=names[actual], called=names[called], cases=cases)
    grid = class_grid(state.rows, names, t, is_tappable=True, tapped=state.box)
    return figure(grid, note(said), summary=said)


def folding(state: MulticlassState, t: Text) -> Frame:
    names = class_names(state, t)
    options = {"": t("multiclass.all")} | {str(at): name for at, name in enumerate(names)}
    chosen = "" if state.focus is None else str(state.focus)
    picker = choice("focus", t("multiclass.fold"), options, chosen)
    if state.focus is None:
        return figure(class_grid(state.rows, names, t), picker)
    folded = state.matrix.one_vs_rest(state.focus)
    hits = {"found": folded.tp, "real": folded.positives, "said": folded.predicted_positives}
    steps = t("multiclass.f1_in_words"), "{found} + {found} / {real} + {said}"
    f1 = formula("F1", steps, folded.f1, t, WORDED, **hits)
    return figure(folded_grid(state, t), picker, f1, summary=explain(state, names, t))


def macro(state: MulticlassState, t: Text) -> Frame:
    matrix, names, last = state.matrix, class_names(state, t), len(state.rows) - 1
    row = state.rows[last]
    label = t("multiclass.found", name=names[last], size=sum(row))
    return figure(
        f1_columns(matrix, names, t, is_by_size=False),
        macro_formula(matrix, t),
        note(t("multiclass.columns.rounded"), is_spoiler=True),
        slider("found", label, row[last], 0, sum(row), mark=f"c{last}"),
        summary=explain(state, names, t),
    )


def weighted(state: MulticlassState, t: Text) -> Frame:
    matrix, names, last = state.matrix, class_names(state, t), len(state.rows) - 1
    label, size = t("multiclass.how_many", name=names[last]), sum(state.rows[last])
    return figure(
        f1_columns(matrix, names, t, is_by_size=True),
        weighted_formula(matrix, t),
        slider(f"size_{last}", label, size, 25, 1000, 25, mark=f"c{last}"),
        summary=explain(state, names, t),
    )


def reporting(state: MulticlassState, t: Text) -> Frame:
    names = class_names(state, t)
    said = explain(state, names, t)
    return figure(*report_table(state, names, t), working(state, t), summary=said)


def _find(state: MulticlassState, sent: str) -> MulticlassState:
    """So many of the last class are found. Its other cases are errors, mixed as at first."""
    rows = state.rows
    found = whole_number(sent, high=sum(rows[-1]))
    mix = [*OPENING.rows[RABBIT][:RABBIT], *[0] * MOST_CLASSES][: len(rows) - 1]
    rows[-1] = [*apportion(sum(rows[-1]) - found, mix), found]
    return state.with_rows(rows, rows)


def _has_the_animals(state: MulticlassState) -> bool:
    """A link may bring other classes, of which the words about rabbits are not true."""
    return state.given == OPENING.given


def _rabbits_pull_down(state: MulticlassState) -> bool:
    if not _has_the_animals(state):
        return False
    matrix = state.matrix
    are_many = matrix.actual[RABBIT] > OPENING.matrix.actual[RABBIT]
    return bool(are_many and _is_weakest(state, RABBIT) and matrix.weighted_f1 < LOW_WEIGHTED_F1)


def _is_weakest(state: MulticlassState, at: int | None) -> bool:
    f1s = state.matrix.per_class.f1
    return at is not None and not np.isnan(f1s[at]) and bool(f1s[at] == np.nanmin(f1s))


_SAME_ANIMALS = ("cells", "mix")
SCENES: dict[str, Scene[Any]] = {
    "plain": Scene(
        Reading(),
        reading,
        moves=[("box", str(RABBITS_CALLED_CAT))],
        holds=lambda s: _has_the_animals(s) and s.box == RABBITS_CALLED_CAT,
        shares=_SAME_ANIMALS,
        in_lab=Reading.untapped,
    ),
    "fold": Scene(
        OPENING,
        folding,
        ACTIONS,
        moves=[("focus", str(RABBIT))],
        holds=lambda s: _has_the_animals(s) and s.focus == RABBIT,
        shares=_SAME_ANIMALS,
    ),
    "macro": Scene(
        OPENING,
        macro,
        {"found": _find},
        guess=("low", "half", "high"),
        right="half",
        moves=[("found", "45")],
    ),
    "weighted": Scene(
        OPENING.but(average="weighted"),
        weighted,
        ACTIONS,
        moves=[("size_2", "150"), ("size_2", "300")],
        holds=_rabbits_pull_down,
        shares=_SAME_ANIMALS,
    ),
    "table": Scene(
        OPENING,
        reporting,
        ACTIONS,
        moves=[("focus", str(RABBIT))],
        holds=lambda s: _is_weakest(s, s.focus),
        shares=_SAME_ANIMALS,
    ),
    # Stored links know the last step by this name.
    "formulas": Scene(
        Favouring(),
        favouring,
        {"border": drag_border, "widen": widen},
        moves=[("power", "0.2"), ("power", "1"), ("power", "0.45")],
        holds=lambda s: s.matrix.macro_f1 > HIGH_MACRO_F1,
    ),
}
FACTS = {
    "m": OPENING.matrix,
    "rabbit": OPENING.matrix.one_vs_rest(RABBIT),
    "unfavoured": Favouring().matrix,
    "low": LOW_WEIGHTED_F1,
    "high": HIGH_MACRO_F1,
}
