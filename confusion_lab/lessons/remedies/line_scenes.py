"""The story's first four steps: a line between fifty payments, drawn by hand and by a model."""

from typing import Annotated, Any

from pydantic import Field

from confusion_lab.figures.controls import Button, buttons, slider
from confusion_lab.figures.layout import figure
from confusion_lab.figures.plots import dragged_to
from confusion_lab.lessons.remedies.figures import threshold_slider
from confusion_lab.lessons.remedies.payments import EVEN, Divide, chance_at, fitted, payments
from confusion_lab.lessons.shared.fields import Share
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html
from confusion_lab.live.page import Action
from confusion_lab.live.state import State, pick
from confusion_lab.text import Text
from metrics.clouds import Clouds

NUDGE = 0.04
PLAIN = Divide(fitted(1))


class Drawn(State):
    """The reader's line meets the picture's top and bottom at these shares of its width."""

    top: Share = 0.7
    bottom: Share = 0.95

    @property
    def line(self) -> Divide:
        return Divide.through(self.top, self.bottom)

    def moved(self, by: float) -> "Drawn":
        """The line keeps its tilt, and stops when either end reaches a side."""
        ends = self.top, self.bottom
        by = min(max(by, -min(ends)), 1 - max(ends))
        return self.but(top=round(self.top + by, 3), bottom=round(self.bottom + by, 3))


class Fitted(Drawn):
    is_fitted: bool = False


class Copied(State):
    copies: Annotated[int, Field(ge=1, le=EVEN)] = 1

    @property
    def line(self) -> Divide:
        return Divide(fitted(self.copies))


class Matched(State):
    """The model with copies keeps the threshold 0.5, and `threshold` is the plain model's."""

    weight: Annotated[float, Field(ge=1, le=100)] = EVEN
    threshold: Share = 0.5

    @property
    def line(self) -> Divide:
        return PLAIN._replace(threshold=self.threshold)

    @property
    def with_copies(self) -> Divide:
        return Divide(fitted(self.weight))

    @property
    def equal_threshold(self) -> float:
        return Clouds.threshold_for(self.weight)


def by_hand(state: Drawn, t: Text) -> Frame:
    nudges = [Button("nudge", way, t(f"remedies.payments.{way}")) for way in ("left", "right")]
    return _with_counts(
        state.line,
        t,
        payments(state.line, t, drag="move", has_ends=True),
        buttons(t("remedies.payments.yours"), nudges, is_joined=True, is_quiet=True),
    )


def by_model(state: Fitted, t: Text) -> Frame:
    line, label = PLAIN if state.is_fitted else state.line, t("remedies.payments.fit")
    fit = Button("is_fitted", str(int(not state.is_fitted)), label, state.is_fitted)
    return _with_counts(
        line,
        t,
        payments(line, t, dashed=(t("remedies.payments.yours"), state.line)),
        buttons(label, [fit], is_joined=True, is_quiet=True),
    )


def copying(state: Copied, t: Text) -> Frame:
    label = t("remedies.payments.copies", frauds=state.copies * PLAIN.matrix.positives)
    return _with_counts(
        state.line,
        t,
        payments(state.line, t, dashed=(t("remedies.payments.before"), PLAIN), copies=state.copies),
        slider("copies", label, state.copies, 1, EVEN, mark="c0"),
    )


def matching(state: Matched, t: Text) -> Frame:
    dashed = t("remedies.payments.with_copies"), state.with_copies
    return _with_counts(
        state.line,
        t,
        payments(state.line, t, dashed=dashed, drag="move"),
        threshold_slider(state.threshold, t("terms.threshold.name")),
    )


def _with_counts(line: Divide, t: Text, *blocks: Html) -> Frame:
    counts = (t(f"remedies.payments.{name}", m=line.matrix) for name in ("caught", "alarms"))
    return figure(*blocks, summary=". ".join(counts))


def _move_by_hand(state: Drawn, place: str) -> Drawn:
    across, up = dragged_to(place)
    return state.moved(across - state.line.across_at(up))


def _move_threshold(state: Matched, place: str) -> Matched:
    return state.but(threshold=round(chance_at(PLAIN.model, *dragged_to(place)), 2))


BY_HAND: dict[str, Action[Drawn]] = {
    "move": _move_by_hand,
    "top_end": lambda s, place: s.but(top=dragged_to(place)[0]),
    "bottom_end": lambda s, place: s.but(bottom=dragged_to(place)[0]),
    "nudge": lambda s, way: s.moved(pick({"left": -NUDGE, "right": NUDGE}, way)),
}
ENDS = ("top", "bottom")
ON_PAYMENTS: dict[str, Scene[Any]] = {
    "line": Scene(
        Drawn(),
        by_hand,
        BY_HAND,
        moves=[("top", "0.5"), ("bottom", "0.66"), ("top", "0.26")],
        holds=lambda s: not s.line.matrix.fn,
        shares=ENDS,
    ),
    "fit": Scene(
        Fitted(), by_model, moves=[("is_fitted", "1")], holds=lambda s: s.is_fitted, shares=ENDS
    ),
    "trade": Scene(
        Copied(),
        copying,
        moves=[("copies", str(copies)) for copies in (2, 3, 5, EVEN)],
        holds=lambda s: s.copies == EVEN,
    ),
    "disguise": Scene(
        Matched(),
        matching,
        {"move": _move_threshold},
        moves=[("threshold", "0.3"), ("threshold", "0.2"), ("threshold", "0.1")],
        holds=lambda s: s.line.matrix == s.with_copies.matrix,
    ),
}
