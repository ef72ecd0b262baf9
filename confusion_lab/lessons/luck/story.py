"""A test set is a sample: from one draw to whether a gap between two results is luck."""

from typing import Annotated, Any

from pydantic import Field

from confusion_lab.figures.controls import Button, buttons, slider
from confusion_lab.figures.layout import figure, sentence, told
from confusion_lab.lessons.luck import figures
from confusion_lab.lessons.luck.state import ACTIONS, MOST_DRAWN, LuckState
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import group
from confusion_lab.live.state import State, whole_number
from confusion_lab.text import Text

USUAL = LuckState()
FEW = USUAL.resized(1_000)
SEEN = LuckState(view="results")
GAP_AXIS = 0.15  # It holds the opening pile, and stays put so that the pile is seen to shrink.
TRIES, MARGIN = 20, 0.05
ENOUGH_DOTS, MANY_CASES = 20, 50_000


class Sizes(State):
    positives: Annotated[int, Field(ge=10, le=1_000)] = 10
    negatives: Annotated[int, Field(ge=1_000, le=1_000_000)] = 10_000

    def in_lab(self) -> LuckState:
        return LuckState.with_usual_f1(self.positives, self.negatives)


BIG, SMALL = Sizes(negatives=9_990), Sizes(positives=100, negatives=1_900)


class Margin(State):
    margin: Annotated[float, Field(ge=0.01, le=0.1)] = MARGIN

    @property
    def ends(self) -> dict[str, float]:
        middle = round(USUAL.model.expected.f1, 2)
        return {"low": middle - self.margin, "high": middle + self.margin}

    def in_lab(self) -> LuckState:
        positives = USUAL.model.positives_for(self.margin)
        return USUAL.resized(positives * USUAL.cases // USUAL.positives)


def draws(state: LuckState, t: Text) -> Frame:
    drawn = figures.drawn_f1(state.but(drawn=max(state.drawn, 1)))
    facts = {"sets": len(drawn), "last": drawn[-1], "low": min(drawn), "high": max(drawn)}
    said = t(f"luck.figures.{'many' if drawn[1:] else 'one'}", cases=state.cases, **facts)
    chart = figures.pile_chart(state.model, drawn, -1, "", t)
    return figure(figures.draw_buttons(t), chart, sentence(said, lines=2), summary=said)


def larger(state: LuckState, t: Text) -> Frame:
    """It goes on from the first step's size and axis. Only a link brings a smaller test."""
    span = figures.CLOSE_UP if state.cases >= USUAL.cases else (0, 1)
    return told(
        figures.middle_in_words(state.model, t),
        figures.size_slider("cases", state.cases, min(state.cases, USUAL.cases), 1_000_000, t),
        figures.range_chart(state.model, t, span),
    )


def what_counts(sizes: Sizes, t: Text) -> Frame:
    tests = sizes.in_lab(), SMALL.in_lab()
    titles = [t("luck.figures.test", s=test) for test in tests]
    charts = [
        figures.range_chart(test.model, t, title=title)
        for test, title in zip(tests, titles, strict=True)
    ]
    said = [
        f"{title}: {figures.middle_in_words(test.model, t)}"
        for test, title in zip(tests, titles, strict=True)
    ]
    return figure(group("stack two-tests", *charts), summary=" ".join(said))


def upsets(state: LuckState, t: Text) -> Frame:
    return told(
        figures.upset_in_words(state, t),
        figures.size_slider("cases", state.cases, 1_000, 1_000_000, t),
        figures.spread_chart([state.model, state.rival], t),
    )


def real_gap(state: LuckState, t: Text) -> Frame:
    return told(
        figures.chance_in_words(state.gap, t),
        figures.size_slider("cases", state.cases, min(state.cases, SEEN.cases), 1_000_000, t),
        figures.gap_chart(state.gap, t, GAP_AXIS),
    )


def best_try(state: LuckState, t: Text) -> Frame:
    state = state.but(drawn=max(state.drawn, 1))
    drawn, model = figures.drawn_f1(state), state.model
    winner, again = drawn.index(max(drawn)), t("luck.figures.again")
    said = t("luck.figures.best", best=max(drawn), usual=model.best_of(len(drawn)))
    return figure(
        figures.size_slider("drawn", state.drawn, 1, MOST_DRAWN, t),
        figures.pile_chart(model, drawn, winner, t("luck.figures.winner"), t),
        sentence(said, lines=2),
        group("spoiler", buttons(again, [Button("again", "", again)], is_quiet=True)),
        summary=said,
    )


def how_many(wanted: Margin, t: Text) -> Frame:
    state = wanted.in_lab()
    return told(
        t("luck.figures.needs", s=state, **wanted.ends),
        slider("margin", t("luck.sliders.margin"), wanted.margin, 0.01, 0.1, 0.005),
        figures.range_chart(state.model, t, figures.CLOSE_UP),
    )


def _has_few_coloured_dots(state: LuckState) -> bool:
    gap = state.gap
    return bool(gap.by_luck(figures.HUNDRED_TESTS)[-5] < gap.size)


SCENES: dict[str, Scene[Any]] = {
    "draws": Scene(
        USUAL.but(drawn=1),
        draws,
        ACTIONS,
        moves=[("draw", more) for more in ("1", "1", "10", "100")],
        holds=lambda state: state.drawn >= ENOUGH_DOTS,
    ),
    "larger": Scene(
        USUAL,
        larger,
        ACTIONS,
        moves=[("cases", "30000"), ("cases", "100000")],
        holds=lambda state: state.cases >= MANY_CASES,
    ),
    "counts": Scene(BIG, what_counts, guess=("big", "small"), right="small", in_lab=Sizes.in_lab),
    "how_many": Scene(
        Margin(),
        how_many,
        guess=("few", "some", "many"),
        right="some",
        moves=[("margin", "0.025")],
        holds=lambda _: True,
        in_lab=Margin.in_lab,
    ),
    "upsets": Scene(
        FEW,
        upsets,
        ACTIONS,
        guess=("never", "sometimes", "often"),
        right="often",
        holds=lambda state: state.resized(FEW.cases) == FEW,
        moves=[("cases", "10000"), ("cases", "100000")],
    ),
    "best": Scene(
        USUAL.but(drawn=TRIES, seed=10),
        best_try,
        ACTIONS,
        guess=("lower", "same", "higher"),
        right="higher",
        moves=[("drawn", "200")],
        holds=lambda state: max(figures.drawn_f1(state), default=0) > state.model.expected.f1,
    ),
    "gap": Scene(
        SEEN,
        real_gap,
        {"cases": lambda state, cases: state.resized(whole_number(cases))},
        moves=[("cases", "15000"), ("cases", "40000")],
        holds=_has_few_coloured_dots,
    ),
}
FACTS = {
    "usual": USUAL,
    "few": FEW,
    "seen": SEEN,
    "big": BIG.in_lab(),
    "small": SMALL.in_lab(),
    "dots": ENOUGH_DOTS,
    "many": MANY_CASES,
    "tries": TRIES,
    **Margin().ends,
}
