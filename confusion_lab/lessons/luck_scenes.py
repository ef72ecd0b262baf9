"""A test set is a sample: from one draw to the size that a study needs."""

from typing import Annotated, Any

from pydantic import Field

from confusion_lab.figures.controls import Button, buttons, slider
from confusion_lab.figures.frame import Frame, figure
from confusion_lab.figures.markup import note
from confusion_lab.lessons import luck_figures as figures
from confusion_lab.lessons.lesson import Scene
from confusion_lab.lessons.luck_state import ACTIONS, MOST_DRAWN, LuckState
from confusion_lab.lessons.state import State
from confusion_lab.text import Text

USUAL = LuckState()
FEW = USUAL.resized(1_000)
TRIES, MARGIN = 20, 0.05
SAID = "sentence answer two-lines"


class Sizes(State):
    positives: Annotated[int, Field(ge=10, le=1_000)] = 10
    negatives: Annotated[int, Field(ge=1_000, le=1_000_000)] = 10_000

    def in_lab(self) -> LuckState:
        return LuckState.with_usual_f1(self.positives, self.negatives)


class Margin(State):
    margin: Annotated[float, Field(ge=0.01, le=0.1)] = MARGIN

    def in_lab(self) -> LuckState:
        positives = USUAL.model.positives_for(self.margin)
        return USUAL.resized(positives * USUAL.cases // USUAL.positives)


def draws(state: LuckState, t: Text) -> Frame:
    drawn = figures.drawn_f1(state.but(drawn=max(state.drawn, 1)))
    facts = {"sets": len(drawn), "last": drawn[-1], "low": min(drawn), "high": max(drawn)}
    said = t(f"luck.figures.{'many' if drawn[1:] else 'one'}", **facts)
    chart = figures.pile_chart(state.model, drawn, -1, "", t)
    return figure(figures.draw_buttons(t), chart, note(said, SAID), summary=said)


def upsets(state: LuckState, t: Text) -> Frame:
    said = figures.upset_in_words(state, t)
    return figure(
        figures.size_slider("cases", state.cases, 1_000, 1_000_000, t),
        figures.spread_chart([state.model, state.rival], t),
        note(f"{t('luck.figures.holds', s=state)} {said}", f"{SAID} taller"),
        summary=said,
    )


def what_counts(sizes: Sizes, t: Text) -> Frame:
    model = sizes.in_lab().model
    said = figures.middle_in_words(model, t)
    return figure(
        figures.size_slider("negatives", sizes.negatives, 1_000, 1_000_000, t),
        figures.size_slider("positives", sizes.positives, 10, 1_000, t),
        figures.spread_chart([model], t),
        note(said, SAID),
        summary=said,
    )


def best_try(state: LuckState, t: Text) -> Frame:
    state = state.but(drawn=max(state.drawn, 1))
    drawn, model = figures.drawn_f1(state), state.model
    winner = drawn.index(max(drawn))
    said = t("luck.figures.best", best=max(drawn), usual=model.best_of(len(drawn)))
    return figure(
        figures.size_slider("drawn", state.drawn, 1, MOST_DRAWN, t),
        figures.pile_chart(model, drawn, winner, t("luck.figures.winner"), t),
        note(said, SAID),
        buttons(t("luck.figures.again"), [Button("again", "", t("luck.figures.again"))], "quiet"),
        summary=said,
    )


def how_many(wanted: Margin, t: Text) -> Frame:
    state = wanted.in_lab()
    said = t("luck.figures.needs", s=state, margin=wanted.margin)
    return figure(
        slider("margin", t("luck.sliders.margin"), wanted.margin, 0.01, 0.1, 0.005),
        figures.spread_chart([state.model], t, span=figures.CLOSE_UP),
        note(said, SAID),
        summary=said,
    )


SCENES: list[Scene[Any]] = [
    Scene(
        "draws",
        USUAL.but(drawn=1),
        draws,
        ACTIONS,
        steps=[("draw", more) for more in ("1", "1", "10", "100")],
    ),
    Scene(
        "upsets",
        FEW,
        upsets,
        ACTIONS,
        guess=("never", "sometimes", "often"),
        right="often",
        steps=[("cases", "10000"), ("cases", "100000")],
    ),
    Scene(
        "counts",
        Sizes(),
        what_counts,
        guess=("negatives", "positives"),
        right="positives",
        steps=[("negatives", "1000000"), ("positives", "100")],
        in_lab=Sizes.in_lab,
    ),
    Scene("best", USUAL.but(drawn=TRIES, seed=10), best_try, ACTIONS, steps=[("drawn", "200")]),
    Scene(
        "how_many",
        Margin(),
        how_many,
        guess=("few", "some", "many"),
        right="some",
        steps=[("margin", "0.025")],
        in_lab=Margin.in_lab,
    ),
]
FACTS = {
    "usual": USUAL,
    "few": FEW,
    "upset": FEW.upset,
    "tries": TRIES,
    "best": USUAL.model.best_of(TRIES),
    "margin": MARGIN,
    "needed": Margin().in_lab(),
}
