"""A handful of cases in a line, and the two curves that they draw by hand."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from confusion_lab.figures.controls import Button, buttons, slider
from confusion_lab.figures.formulas import WORDED, formula
from confusion_lab.figures.matrix import Classes
from confusion_lab.figures.plots import in_steps
from confusion_lab.lessons.threshold.state import MOST_COPIES, Handful, ThresholdState
from confusion_lab.live.markup import Html, Macros
from confusion_lab.text import Text
from metrics import Ranking

MACROS = Macros(__file__)
Point = tuple[float, float]


class Titles(NamedTuple):
    """The words on a curve's two axes."""

    up: str
    across: str


class Pair(NamedTuple):
    """The scores of a positive and a negative, and their square's row and column in the grid."""

    positive: float
    negative: float
    row: int
    column: int

    @property
    def outcome(self) -> str:
        if self.positive == self.negative:
            return "tie"
        return "win" if self.positive > self.negative else "loss"


def pairs_of(cases: Handful) -> list[Pair]:
    """Column by column. Both classes start from their highest score, as the ROC curve does."""
    positives, negatives = _falling(cases)
    return [
        Pair(positive, negative, row, column)
        for (column, negative), (row, positive) in product(
            enumerate(negatives), enumerate(positives)
        )
    ]


def lineup(
    state: ThresholdState, classes: Classes, t: Text, has_cut: bool = True, is_movable: bool = True
) -> Html:
    """The cases in the order of their scores. Those that tie share a tile, as no cut parts them."""
    tiles: dict[float, list[tuple[str, str]]] = {score: [] for score in state.stops}
    for mark, scores in zip(("c0", "c1"), _falling(state.cases), strict=True):
        is_positive = mark == "c0"
        for at, score in enumerate(scores):
            is_wrong = has_cut and (score >= state.threshold) != is_positive
            for _ in range(1 if is_positive else state.copies):
                tiles[score].append((f"{mark} wrong" if is_wrong else mark, f"{mark}-{at}"))
    return MACROS.render(
        "lineup",
        t=t,
        classes=classes,
        tiles=tiles.items(),
        cleared=sum(score < state.threshold for score in tiles) if has_cut else None,
        is_movable=has_cut and is_movable,
    )


def steppers(t: Text) -> Html:
    moves = [Button("step", way, t(f"threshold.few.{way}")) for way in ("lower", "higher")]
    return buttons(t("threshold.threshold"), moves, is_joined=True, is_quiet=True)


def copies_slider(state: ThresholdState, label: str) -> Html:
    return slider("copies", label, state.copies, 1, MOST_COPIES, mark="c1")


def roc_board(state: ThresholdState, titles: Titles, t: Text, has_point: bool = True) -> Html:
    """The ROC curve as far as the threshold has fallen."""
    trail = _roc_trail(state.few, state.threshold)
    return MACROS.render(
        "board",
        kind="roc",
        **titles._asdict(),
        alt=t("app.curves.roc_alt", area=state.few.roc_auc),
        trail=_path(trail),
        area="" if has_point else _under(trail),
        point=trail[-1] if has_point else None,
        stops=trail if has_point else (),
    )


def pair_board(
    state: ThresholdState,
    compared: int,
    titles: Titles,
    t: Text,
    has_point: bool = False,
    drag: str = "",
) -> Html:
    """The ROC curve over a square for each pair. The first `compared` of them are filled in."""
    rows, columns = map(len, state.cases)
    filled = [
        ((pair.column + 0.5) / columns, (pair.row + 0.5) / rows, pair.outcome)
        for pair in pairs_of(state.cases)[:compared]
    ]
    column, row = divmod(compared, rows)
    left, right, up = column / columns, min((column + 1) / columns, 1), row / rows
    to_come = [(left, 1), (left, up), (right, up), (right, 0), (1, 0), (1, 1)]
    trail = _roc_trail(state.few, state.threshold)
    return MACROS.render(
        "board",
        kind="roc",
        **titles._asdict(),
        alt=t("threshold.few.pairs"),
        trail=_path(trail),
        area=_under(trail),
        to_come=_path(to_come),
        point=trail[-1] if has_point else None,
        cases=_falling(state.cases),
        pairs=filled,
        grid=(rows, columns),
        drag=drag,
    )


def pr_board(state: ThresholdState, titles: Titles, t: Text, has_point: bool = True) -> Html:
    """The PR curve as far as the threshold has fallen. The one without copies is dashed."""
    stops = _pr_stops(state.few, state.threshold)
    before = _pr_stops(state.but(copies=1).few, state.threshold) if state.copies > 1 else []
    return MACROS.render(
        "board",
        kind="pr",
        **titles._asdict(),
        alt=t("app.curves.pr_alt", area=state.few.average_precision),
        trail=_path(_staircase(stops)),
        area=_under(_staircase(stops)),
        point=stops[-1] if has_point and stops else None,
        stops=stops if has_point else (),
        before=_path(_staircase(before)),
    )


def pair_formula(state: ThresholdState, t: Text) -> Html:
    ranking = state.few
    wins, ties, _ = map(int, ranking.pairs)
    counts = {"wins": wins, "ties": ties, "pairs": ranking.positives * ranking.negatives}
    steps = t("threshold.few.formula"), "{wins} + ½ · {ties} / {pairs}"
    return formula("ROC-AUC", steps, ranking.roc_auc, t, WORDED, **counts)


def _falling(cases: Handful) -> list[list[float]]:
    return [sorted(scores, reverse=True) for scores in cases]


def _roc_trail(ranking: Ranking, threshold: float) -> list[Point]:
    reached = ranking.sweep(ranking.thresholds[ranking.thresholds >= threshold])
    return list(zip(reached.false_positive_rate.tolist(), reached.recall.tolist(), strict=True))


def _pr_stops(ranking: Ranking, threshold: float) -> list[Point]:
    """With nothing flagged there is no precision, and so no point."""
    reached = ranking.sweep(ranking.thresholds[ranking.thresholds >= threshold][1:])
    return list(zip(reached.recall.tolist(), reached.precision.tolist(), strict=True))


def _staircase(stops: list[Point]) -> list[Point]:
    across, up = in_steps([0, *(x for x, _ in stops)], [y for _, y in stops])
    return list(zip(across.tolist(), up.tolist(), strict=True))


def _under(trail: list[Point]) -> str:
    return _path([(0, 0), *trail, (trail[-1][0], 0)]) if trail else ""


def _path(points: Iterable[Point]) -> str:
    written = " ".join(f"{x:.4g} {1 - y:.4g}" for x, y in points)
    return f"M{written}" if written else ""
