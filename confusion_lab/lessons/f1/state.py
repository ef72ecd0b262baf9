"""The first lesson's state, and what each of its controls does to it."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from confusion_lab.figures.controls import part_of
from confusion_lab.figures.matrix import Classes
from confusion_lab.figures.plots import pointed_at
from confusion_lab.lessons.shared.fields import Count
from confusion_lab.lessons.shared.own_case import ShowsOwnCase
from confusion_lab.lessons.shared.two_classes import NAMING, TwoClasses
from confusion_lab.live.page import Action
from confusion_lab.live.state import Commas, whole_number
from confusion_lab.text import Text
from metrics import ConfusionMatrix

LONGEST_NAME = 40
# So many predicted positive, out of so many: a rate that no rounding has touched.
Rate = tuple[int, int]
KeptRate = Annotated[tuple[Count, Annotated[int, Field(gt=0, le=2 * 10**9)]] | None, Commas]


class F1State(TwoClasses, ShowsOwnCase):
    """`tp_rate` and `fp_rate` remember the model while whole counts can only approximate it.

    `pin` is a second model, as the four counts that it got on classes of any size.
    """

    tp: Count = 100
    fn: Count = 0
    fp: Count = 200
    tn: Count = 0
    swapped: bool = False
    tp_rate: KeptRate = None
    fp_rate: KeptRate = None
    pin: Annotated[tuple[Count, Count, Count, Count] | None, Commas] = None

    @property
    def pinned(self) -> ConfusionMatrix | None:
        """What the pinned model does with the current classes."""
        if self.pin is None:
            return None
        tp, fn, fp, tn = self.pin
        rates = (tp, max(tp + fn, 1)), (fp, max(fp + tn, 1))
        return _counts(self.sizes, rates)

    @property
    def sizes(self) -> tuple[int, int]:
        return self.tp + self.fn, self.fp + self.tn

    @property
    def rates(self) -> tuple[Rate, Rate]:
        positives, negatives = self.sizes
        return (
            _rate(self.tp, positives, self.tp_rate, _found),
            _rate(self.fp, negatives, self.fp_rate, _false_alarms),
        )

    def classes(self, t: Text) -> Classes:
        cat, dog = t("f1.cat"), t("f1.dog")
        usual = Classes(dog, cat, ("c1", "c0")) if self.swapped else Classes(cat, dog)
        given = self.pos or self.neg
        if not (self.pos and self.neg) and given.casefold() not in ("", cat, dog):
            # The opposite of sepsis is not a dog. The other labs name it the same way.
            other = t("app.script.not", name=given)[:LONGEST_NAME]
            return Classes(self.pos or other, self.neg or other, usual.marks, (self.pos, self.neg))
        return self.named(usual)

    def rebuilt(self, sizes: tuple[int, int], rates: tuple[Rate, Rate]) -> "F1State":
        """The counts that a model with these rates gets on classes of these sizes."""
        matrix = _counts(sizes, rates)
        tp_rate, fp_rate = (
            None if size and said * rate[1] == rate[0] * size else rate
            for said, size, rate in zip((matrix.tp, matrix.fp), sizes, rates, strict=True)
        )
        return self.but(**vars(matrix), tp_rate=tp_rate, fp_rate=fp_rate)


def _counts(sizes: tuple[int, int], rates: tuple[Rate, Rate]) -> ConfusionMatrix:
    tp, fp = _found(rates[0], sizes[0]), _false_alarms(rates[1], sizes[1])
    return ConfusionMatrix(tp=tp, fn=sizes[0] - tp, fp=fp, tn=sizes[1] - fp)


def _found(rate: Rate, size: int) -> int:
    return (2 * rate[0] * size + rate[1]) // (2 * rate[1])


def _false_alarms(rate: Rate, size: int) -> int:
    """Half a case counts as right in both classes, so that swapping them changes no count."""
    return size - _found((rate[1] - rate[0], rate[1]), size)


def _rate(said: int, size: int, kept: Rate | None, applied: Callable[[Rate, int], int]) -> Rate:
    """The kept rate, unless someone edited the link's counts away from it."""
    if kept and kept[0] <= kept[1] and applied(kept, size) == said:
        return kept
    return (said, size) if size else (0, 1)


SCENARIOS = {
    "always_cat": F1State(),
    "always_dog": F1State.of(0, 100, 0, 200),
    "rare": F1State.of(0, 100, 0, 9900),
    "common": F1State.of(9900, 0, 100, 0),
    "good": F1State.of(95, 5, 10, 190),
    "far_apart": F1State.of(50, 50, 10, 9890),
    "model_a": F1State.of(90, 10, 100, 100),
    "model_b": F1State.of(45, 55, 10, 190),
}


def swap(state: F1State, _: str = "") -> F1State:
    """The other class becomes the positive one; the model's answers stay."""
    kept = (state.fp_rate, state.tp_rate)
    rates = zip(kept, state.rates[::-1], strict=True)
    tp_rate, fp_rate = (rate and (whole - said, whole) for rate, (said, whole) in rates)
    return state.but(
        **vars(state.matrix.swapped()),
        pos=state.neg,
        neg=state.pos,
        swapped=not state.swapped,
        tp_rate=tp_rate,
        fp_rate=fp_rate,
        pin=state.pin and state.pin[::-1],
    )


def _model(found: Rate, flagged: Rate) -> Callable[[F1State], F1State]:
    """A model that calls these shares of the two classes positive, at the visitor's own counts."""
    return lambda state: state.rebuilt(state.sizes, (found, flagged))


def _instead(scenario: F1State) -> Callable[[F1State], F1State]:
    """An example that needs class counts of its own."""
    return lambda _: scenario


def _called_positive(cell: str, rest: str, side: int) -> Action[F1State]:
    def action(state: F1State, value: str) -> F1State:
        said = part_of(size := state.sizes[side], value)
        return state.but(**{cell: said, rest: size - said, f"{cell}_rate": None})

    return action


def _pin(state: F1State, on: str) -> F1State:
    (tp, positives), (fp, negatives) = state.rates
    return state.but(pin=(tp, positives - tp, fp, negatives - fp) if on == "on" else None)


def _point(state: F1State, value: str) -> F1State:
    recall, specificity = (round(1000 * share) for share in pointed_at(value))
    return state.rebuilt(state.sizes, ((recall, 1000), (1000 - specificity, 1000)))


EXAMPLES = {
    "always_positive": _model((1, 1), (1, 1)),
    "always_negative": _model((0, 1), (0, 1)),
    "good": _model((19, 20), (1, 20)),
    "model_a": _model((9, 10), (1, 2)),
    "model_b": _model((9, 20), (1, 20)),
    "coin": _model((1, 2), (1, 2)),
    "perfect": _model((1, 1), (0, 1)),
} | {name: _instead(SCENARIOS[name]) for name in ("rare", "common", "far_apart")}

ACTIONS: dict[str, Action[F1State]] = NAMING | {
    "positives": lambda s, size: s.rebuilt((whole_number(size), s.sizes[1]), s.rates),
    "negatives": lambda s, size: s.rebuilt((s.sizes[0], whole_number(size)), s.rates),
    "tp": _called_positive("tp", "fn", 0),
    "fp": _called_positive("fp", "tn", 1),
    "pinning": _pin,
    "swap": swap,
    "point": _point,
}
