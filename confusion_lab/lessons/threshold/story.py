"""Thresholds and curves, from eight cases and one cut."""

from confusion_lab.figures.layout import figure, row, sentence, told
from confusion_lab.figures.matrix import plain_classes
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.lessons.threshold import figures
from confusion_lab.lessons.threshold.state import ACTIONS, ThresholdState, best_thresholds
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import Html
from confusion_lab.text import Text


def cut(state: ThresholdState, t: Text) -> Frame:
    said = t("threshold.cut", m=state.matrix, threshold=state.threshold)
    return _stepped(state, t, said, sentence(said, lines=2))


def lowering(state: ThresholdState, t: Text) -> Frame:
    measures = measure_bars(state.matrix, ("recall", "precision"), t, across=2)
    return _stepped(state, t, figures.explain(state.matrix, state.threshold, t), measures)


def building(state: ThresholdState, t: Text) -> Frame:
    said = figures.explain(state.matrix, state.threshold, t)
    return _stepped(state, t, said, figures.curve("roc", state, state.matrix, t))


def counting(state: ThresholdState, t: Text) -> Frame:
    blocks = figures.pairs(state, t)
    return figure(*blocks, summary=f"ROC-AUC {t.write(state.few.roc_auc)}")


def rare(state: ThresholdState, t: Text) -> Frame:
    sides: list[Card] = [
        [figures.curve(kind, state, None, t), figures.area(kind, state.scoring, t)]
        for kind in ("roc", "pr")
    ]
    return Frame([row([figures.size_slider("positives", state, t)]), Row("side-by-side", *sides)])


def costs(state: ThresholdState, t: Text) -> Frame:
    best = _cheapest(state)
    m = best.matrix
    said = t("threshold.cheapest", threshold=best.threshold, m=m)
    picture = figures.distributions(state, best.threshold, plain_classes(t), t, is_movable=False)
    return told(
        said,
        picture,
        figures.cost_slider(state, t),
    )


def _cheapest(state: ThresholdState) -> ThresholdState:
    return state.but(threshold=best_thresholds(state.scoring, state.miss_cost)["cost"])


def _stepped(state: ThresholdState, t: Text, said: str, effect: Html) -> Frame:
    cases = figures.lineup(state, plain_classes(t), t)
    return figure(cases, figures.steppers(t), effect, summary=said)


EIGHT = ThresholdState(view="few", threshold=0.7)
EVEN = ThresholdState(view="ideal", positives=2000)
LOWER = [("step", "lower")]
SCENES = {
    "cut": Scene(EIGHT, cut, ACTIONS, moves=LOWER),
    "lowering": Scene(
        EIGHT.but(threshold=0.55),
        lowering,
        ACTIONS,
        guess=("never", "sometimes", "always"),
        right="sometimes",
        moves=LOWER * 3,
    ),
    "roc": Scene(EIGHT.but(threshold=1), building, ACTIONS, moves=LOWER * 7),
    "pairs": Scene(EIGHT, counting, ACTIONS),
    "rare": Scene(EVEN, rare, moves=[("positives", "200"), ("positives", "20")]),
    "costs": Scene(
        ThresholdState(positives=1000, miss_cost=1),
        costs,
        moves=[("miss_cost", "5"), ("miss_cost", "50")],
        in_lab=_cheapest,
    ),
}
FACTS = {
    "eight": EIGHT.ranking,
    "before": EIGHT.ranking.at(0.55),
    "after": EIGHT.ranking.at(0.3),
    "even": EVEN.ranking,
    "rare": EVEN.but(positives=20).ranking,
}
