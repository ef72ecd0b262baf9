"""A test set is a sample: from one draw to the size that a study needs."""

from typing import Annotated

from pydantic import Field

from confusion_lab.figures.controls import Button, buttons, slider
from confusion_lab.figures.layout import figure, sentence
from confusion_lab.lessons.luck import figures
from confusion_lab.lessons.luck.state import ACTIONS, MOST_DRAWN, LuckState
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.frame import Frame
from confusion_lab.live.state import State
from confusion_lab.text import Text

USUAL = LuckState()
FEW = USUAL.resized(1_000)
TRIES, MARGIN = 20, 0.05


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
    return figure(figures.draw_buttons(t), chart, sentence(said, lines=2), summary=said)


def upsets(state: LuckState, t: Text) -> Frame:
    said = figures.upset_in_words(state, t)
    return figure(
        figures.size_slider("cases", state.cases, 1_000, 1_000_000, t),
        figures.spread_chart([state.model, state.rival], t),
        sentence(f"{t('luck.figures.holds', s=state)} {said}", lines=3),
        summary=said,
    )


def what_counts(sizes: Sizes, t: Text) -> Frame:
    model = sizes.in_lab().model
    said = figures.middle_in_words(model, t)
    return figure(
        figures.size_slider("negatives", sizes.negatives, 1_000, 1_000_000, t),
        figures.size_slider("positives", sizes.positives, 10, 1_000, t),
        figures.spread_chart([model], t),
        sentence(said, lines=2),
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
        sentence(said, lines=2),
        buttons(
            t("luck.figures.again"), [Button("again", "", t("luck.figures.again"))], is_quiet=True
        ),
        summary=said,
    )


def how_many(wanted: Margin, t: Text) -> Frame:
    state = wanted.in_lab()
    said = t("luck.figures.needs", s=state, margin=wanted.margin)
    return figure(
        slider("margin", t("luck.sliders.margin"), wanted.margin, 0.01, 0.1, 0.005),
        figures.spread_chart([state.model], t, span=figures.CLOSE_UP),
        sentence(said, lines=2),
        summary=said,
    )


SCENES = {
    "draws": Scene(
        USUAL.but(drawn=1),
        draws,
        ACTIONS,
        moves=[("draw", more) for more in ("1", "1", "10", "100")],
    ),
    "upsets": Scene(
        FEW,
        upsets,
        ACTIONS,
        guess=("never", "sometimes", "often"),
        right="often",
        moves=[("cases", "10000"), ("cases", "100000")],
    ),
    "counts": Scene(
        Sizes(),
        what_counts,
        guess=("negatives", "positives"),
        right="positives",
        moves=[("negatives", "1000000"), ("positives", "100")],
        in_lab=Sizes.in_lab,
    ),
    "best": Scene(USUAL.but(drawn=TRIES, seed=10), best_try, ACTIONS, moves=[("drawn", "200")]),
    "how_many": Scene(
        Margin(),
        how_many,
        guess=("few", "some", "many"),
        right="some",
        moves=[("margin", "0.025")],
        in_lab=Margin.in_lab,
    ),
}
FACTS = {
    "usual": USUAL,
    "few": FEW,
    "upset": FEW.upset,
    "tries": TRIES,
    "best": USUAL.model.best_of(TRIES),
    "margin": MARGIN,
    "needed": Margin().in_lab(),
}
