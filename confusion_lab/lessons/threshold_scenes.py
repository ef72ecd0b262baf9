"""Thresholds and curves, from eight cases and one cut."""

from confusion_lab.figures.charts import Chart
from confusion_lab.figures.frame import Card, Frame, Row, figure, told
from confusion_lab.figures.markup import Html, group, note
from confusion_lab.figures.matrix import plain_classes
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons import threshold_figures as figures
from confusion_lab.lessons.lesson import Scene
from confusion_lab.lessons.threshold_state import ACTIONS, ThresholdState, best_thresholds
from confusion_lab.text import Text


def cut(state: ThresholdState, t: Text) -> Frame:
    said = t("threshold.cut", m=state.matrix, threshold=state.threshold)
    return _stepped(state, t, said, note(said, "sentence answer two-lines"))


def lowering(state: ThresholdState, t: Text) -> Frame:
    measures = group("two-up", measure_bars(state.matrix, ("recall", "precision"), t))
    return _stepped(state, t, figures.explain(state.matrix, state.threshold, t), measures)


def building(state: ThresholdState, t: Text) -> Frame:
    said = figures.explain(state.matrix, state.threshold, t)
    return _stepped(state, t, said, figures.curve("roc", state, state.matrix, t))


def counting(state: ThresholdState, t: Text) -> Frame:
    blocks = figures.pairs(state, ("eight", "narrow"), t)
    return figure(*blocks, summary=f"ROC-AUC {t.write(state.ranking.roc_auc)}")


def rare(state: ThresholdState, t: Text) -> Frame:
    sides: list[Card] = [
        [figures.curve(kind, state, None, t), figures.area(kind, state, t)]
        for kind in ("roc", "pr")
    ]
    return Frame(
        [Row("", [figures.size_slider("positives", state, t)]), Row("side-by-side", *sides)]
    )


def costs(state: ThresholdState, t: Text) -> Frame:
    best = _cheapest(state)
    m = best.matrix
    said = t("threshold.cheapest", threshold=best.threshold, m=m)
    picture = figures.distributions(state, best.threshold, plain_classes(t), t)
    return told(
        said,
        picture._replace(drag="", is_answer=True),
        figures.cost_slider(state, t),
    )


def _cheapest(state: ThresholdState) -> ThresholdState:
    return state.but(threshold=best_thresholds(state.scores, state.miss_cost)["cost"])


def _stepped(state: ThresholdState, t: Text, said: str, effect: Html | Chart) -> Frame:
    cases = figures.lineup(state, plain_classes(t), t)
    return figure(cases, figures.steppers(t), effect, summary=said)


EIGHT = ThresholdState(view="few", threshold=0.7)
EVEN = ThresholdState(view="ideal", positives=2000)
LOWER = [("step", "lower")]
SCENES = [
    Scene("cut", EIGHT, cut, ACTIONS, steps=LOWER),
    Scene(
        "lowering",
        EIGHT.but(threshold=0.55),
        lowering,
        ACTIONS,
        guess=("never", "sometimes", "always"),
        right="sometimes",
        steps=LOWER * 3,
    ),
    Scene("roc", EIGHT.but(threshold=1), building, ACTIONS, steps=LOWER * 7),
    Scene("pairs", EIGHT, counting, ACTIONS, steps=[("handful", "narrow")]),
    Scene("rare", EVEN, rare, steps=[("positives", "200"), ("positives", "20")]),
    Scene(
        "costs",
        ThresholdState(positives=1000, miss_cost=1),
        costs,
        steps=[("miss_cost", "5"), ("miss_cost", "50")],
        in_lab=_cheapest,
    ),
]
FACTS = {
    "eight": EIGHT.ranking,
    "before": EIGHT.ranking.at(0.55),
    "after": EIGHT.ranking.at(0.3),
    "even": EVEN.ranking,
    "rare": EVEN.but(positives=20).ranking,
}
