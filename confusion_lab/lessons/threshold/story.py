"""Thresholds and curves, from eight emails and one cut."""

import math
from typing import Annotated

from pydantic import Field

from confusion_lab.figures.controls import slider
from confusion_lab.figures.layout import figure, pair, sentence, told
from confusion_lab.figures.matrix import Classes
from confusion_lab.figures.measures import Matrix
from confusion_lab.figures.plots import dragged_to
from confusion_lab.figures.scores import Bar, bars, measure_bars
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.lessons.threshold import figures, handful
from confusion_lab.lessons.threshold.handful import Titles
from confusion_lab.lessons.threshold.state import (
    ACTIONS,
    ThresholdState,
    View,
    best_thresholds,
)
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html, group
from confusion_lab.text import Text

MANY_COPIES = HIGH_COST = 10


class Emails(ThresholdState):
    view: View = "few"


class Counting(Emails):
    compared: Annotated[int, Field(ge=0, le=36)] = 0

    @property
    def pairs(self) -> list[handful.Pair]:
        return handful.pairs_of(self.cases)


def cut(state: Emails, t: Text) -> Frame:
    return told(t("threshold.emails.cut", m=state.matrix), *_lineup(state, t))


def lowering(state: Emails, t: Text) -> Frame:
    """The next step's precision stands beside this one's, so the guess is answered in view."""
    m, lower = state.matrix, ACTIONS["step"](state, "lower").matrix
    caught = t("threshold.emails.recall", m=m)
    recall = Bar("recall", t("measures.recall.name"), m.recall, tick=caught)
    precisions = [_precision_bar("precision", t("measures.precision.name"), m, t)]
    if m.predicted_negatives:
        precisions.append(_precision_bar("next_precision", t("threshold.emails.next"), lower, t))
    return figure(
        *_lineup(state, t),
        bars([recall], t),
        bars(precisions, t, across=2),
        summary=figures.explain(m, state.threshold, t),
    )


def _precision_bar(name: str, label: str, m: Matrix, t: Text) -> Bar:
    tick = t("threshold.emails.precision", m=m)
    return Bar(name, label, m.precision, colour="precision", tick=tick)


def building_roc(state: Emails, t: Text) -> Frame:
    titles = _titles("roc", state, t)
    board = handful.roc_board(state, titles, t)
    return figure(*_lineup(state, t), board, summary=". ".join(titles))


def counting(state: Counting, t: Text) -> Frame:
    compared = state.pairs[: state.compared]
    said = t("threshold.compared.none")
    if compared:
        last = compared[-1]
        scores = {"positive": f"{last.positive:.2f}", "negative": f"{last.negative:.2f}"}
        said = t(f"threshold.compared.{last.outcome}", **scores)
    titles = Titles(t("threshold.emails.rows"), t("threshold.emails.columns"))
    is_done = compared == state.pairs
    return figure(
        handful.pair_board(_whole(state), len(compared), titles, t, drag="square"),
        slider("compared", t("threshold.compared.title"), len(compared), 0, len(state.pairs)),
        group("tally", handful.pair_formula(state, t) if is_done else sentence(said)),
        summary=said,
    )


def building_pr(state: Emails, t: Text) -> Frame:
    titles = _titles("pr", state, t)
    board = handful.pr_board(state, titles, t)
    return figure(*_lineup(state, t), board, summary=". ".join(titles))


def crowding(state: Emails, t: Text) -> Frame:
    whole, ranking = _whole(state), state.few
    recall, precision = (t(f"measures.{name}.name") for name in ("recall", "precision"))
    titles = Titles(*(t(f"threshold.emails.{name}", r=ranking) for name in ("caught", "alarms")))
    roc = handful.roc_board(whole, titles, t, has_point=False)
    pr = handful.pr_board(whole, Titles(precision, recall), t, has_point=False)
    return figure(
        handful.lineup(state, _classes(t), t, has_cut=False),
        handful.copies_slider(state, t("threshold.emails.copies", r=ranking)),
        pair(roc, pr),
        group("areas", measure_bars(ranking, ["roc_auc", "average_precision"], t, across=2)),
        summary=t("app.curves.pr_alt", area=ranking.average_precision),
    )


def costs(state: ThresholdState, t: Text) -> Frame:
    best = _cheapest(state)
    return told(
        t("threshold.emails.cheapest", threshold=best.threshold, m=best.matrix),
        figures.distributions(state, best.threshold, _classes(t), t, is_movable=False),
        figures.cost_slider(state, t),
    )


def _classes(t: Text) -> Classes:
    return Classes(t("threshold.emails.spam"), t("threshold.emails.normal"))


def _lineup(state: Emails, t: Text) -> list[Html]:
    return [handful.lineup(state, _classes(t), t), handful.steppers(t)]


def _titles(kind: str, state: Emails, t: Text) -> Titles:
    """The axes carry the counts that place the dot."""
    m = state.matrix
    return Titles(*(t(f"threshold.emails.{kind}_{way}", m=m) for way in Titles._fields))


def _whole(state: Emails) -> ThresholdState:
    """The lab's state in which the curves are complete."""
    shared = {name: getattr(state, name) for name in ThresholdState.model_fields}
    return ThresholdState(**shared).but(threshold=0)


def _cheapest(state: ThresholdState) -> ThresholdState:
    return state.but(threshold=best_thresholds(state.scoring, state.miss_cost)["cost"])


def _compare_up_to(state: Counting, place: str) -> Counting:
    return state.but(compared=math.ceil(dragged_to(place)[0] * len(state.pairs)))


def _flags_all(state: Emails) -> bool:
    return not state.matrix.predicted_negatives


EIGHT = Emails(threshold=1)
DOWNWARD = [("threshold", str(score)) for score in reversed(EIGHT.stops)]
SCENES = {
    "cut": Scene(
        EIGHT.but(threshold=0.8),
        cut,
        ACTIONS,
        moves=DOWNWARD[2:5],
        holds=lambda s: not s.matrix.fn,
    ),
    "lowering": Scene(
        EIGHT.but(threshold=0.55),
        lowering,
        ACTIONS,
        guess=("falls", "stays", "rises"),
        right="rises",
        moves=DOWNWARD[4:],
        holds=lambda s: s.cases == EIGHT.cases,
    ),
    "roc": Scene(EIGHT, building_roc, ACTIONS, moves=DOWNWARD, holds=_flags_all),
    "pairs": Scene(
        Counting(),
        counting,
        {"square": _compare_up_to},
        moves=[("compared", str(count)) for count in (1, 2, 3, 4, 7, 8, 12, 16)],
        holds=lambda s: s.compared >= len(s.pairs),
        in_lab=_whole,
    ),
    "pr": Scene(
        EIGHT.but(threshold=0.9, curve="pr"),
        building_pr,
        ACTIONS,
        moves=DOWNWARD[1:],
        holds=_flags_all,
    ),
    "rare": Scene(
        EIGHT.but(curve="pr"),
        crowding,
        moves=[("copies", str(count)) for count in (2, 4, MANY_COPIES)],
        holds=lambda s: s.copies >= MANY_COPIES,
        in_lab=_whole,
    ),
    "costs": Scene(
        ThresholdState(positives=1000, miss_cost=1),
        costs,
        moves=[("miss_cost", str(cost)) for cost in (3, HIGH_COST)],
        holds=lambda s: s.miss_cost >= HIGH_COST,
        in_lab=_cheapest,
    ),
}
FACTS = {
    "eight": EIGHT.few,
    "before": EIGHT.few.at(0.55),
    "after": EIGHT.few.at(0.3),
    "many": MANY_COPIES,
    "high": HIGH_COST,
}
