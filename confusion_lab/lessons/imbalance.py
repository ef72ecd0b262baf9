"""What imbalance does: hold the model still and move the share of positives."""

import csv
import io
import math
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import get_args

import numpy as np

from confusion_lab.figures.charts import Chart, Cursor
from confusion_lab.figures.controls import Button, buttons, choice, slider
from confusion_lab.figures.dots import HUNDRED, dots
from confusion_lab.figures.frame import Card, Frame, Row, figure
from confusion_lab.figures.markup import Html, group, heading, note, sentence
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.plots import Axis, Curve, Plot
from confusion_lab.figures.scales import PERCENTS
from confusion_lab.figures.scores import Line, measure_bars, table
from confusion_lab.lessons.imbalance_state import ACTIONS, MEASURES, Guesser, ImbalanceState
from confusion_lab.lessons.lesson import File, Lesson, Scene, example_row
from confusion_lab.lessons.shares import share_slider
from confusion_lab.text import Text, percent, shown
from metrics import ConfusionMatrix, ExpectedMatrix, blind_baselines

LANDMARKS = (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999)
# The chart's axis is in log-odds, so that rare and common positives get equal room.
LOG_ODDS = np.linspace(-1, 1, 61) * math.log10(999)
DRAWN_SHARES = 1 / (1 + 10**-LOG_ODDS)


def draw(state: ImbalanceState, t: Text) -> Frame:
    matrix, classes = state.matrix, state.named(plain_classes(t))
    baselines = blind_baselines(matrix.positives, matrix.negatives)
    said, large = (
        explain(matrix, baselines.accuracy, t),
        state.measures[:3] * (len(state.measures) < 5),
    )
    recall, specificity = state.rates(state.share)
    controls = [
        share_slider(t("imbalance.share"), state.share),
        group("sizes", _rate("recall", recall, t), _rate("specificity", specificity, t)),
        group("compact late", matrix_table(matrix, classes, t)),
    ]
    measures = measure_bars(matrix, state.measures, t, baselines, large)
    download = buttons(t("imbalance.chart"), [Button("download", "csv", t("imbalance.download"))])
    stage = Row(
        "stage wide-middle",
        controls,
        [_chart(state, t), group("late aside", download)],
        [group("" if large else "two-up crowded", measures), sentence(said)],
    )
    return Frame([stage, example_row("imbalance", EXAMPLES, t)], said, partial(_more, state, t))


def explain(matrix: ExpectedMatrix[float], best: float, t: Text) -> str:
    """`best` is the best blind guesser's accuracy."""
    if not matrix.predicted_positives:
        situation = "never"
    elif not matrix.predicted_negatives:
        situation = "always"
    elif abs(matrix.youden_j) < 1e-12:
        situation = "blind"
    elif matrix.youden_j < 0:
        situation = "backwards"
    elif shown(matrix.accuracy) == shown(best):
        situation = "level"
    else:
        situation = "beats" if matrix.accuracy > best else "trails"
    return t(f"imbalance.says.{situation}", m=matrix, best=best)


def as_csv(state: ImbalanceState, _: Text) -> File:
    """Every measure at every share of the slider, and at the chosen one. Undefined is empty."""
    shares = sorted({state.share, *(round(rung / 100, 4) for rung in PERCENTS.rungs)})
    model: str = state.guesser
    if model == "model":
        model = f"recall {state.recall:.15g} specificity {state.specificity:.15g}"
    names = [*state.measures, *(name for name in MEASURES if name not in state.measures)]
    columns = [column for name in names for column in (name, f"{name}_blind_baseline")]
    with io.StringIO() as out:
        writer = csv.writer(out)
        writer.writerow(["share_of_positives", *columns, "model", "is_chosen_share"])
        for share in shares:
            sources = state.at(share), blind_baselines(share, 1 - share)
            values = [share, *(getattr(source, name) for name in names for source in sources)]
            cells = [
                "" if math.isnan(value) else f"{round(value, 12) + 0:.10g}" for value in values
            ]
            writer.writerow([*cells, model, int(share == state.share)])
        return File(f"imbalance-{model.replace(' ', '-')}.csv", out.getvalue().encode())


def lazy(measures: tuple[str, ...], state: ImbalanceState, t: Text) -> Frame:
    """A hundred cases, and a model that gives them all one answer."""
    positives, is_yes = round(100 * state.share), state.guesser == "positive"
    tp, fp = positives * is_yes, (100 - positives) * is_yes
    matrix = ConfusionMatrix(tp=tp, fn=positives - tp, fp=fp, tn=100 - positives - fp)
    return figure(
        slider("percent", t("imbalance.in_a_hundred"), positives, 1, 99, mark="c0"),
        group("covered answer", dots(matrix, plain_classes(t), t, grid=HUNDRED)),
        measure_bars(matrix, measures, t, large=measures[:1] * (len(measures) == 1)),
        summary=f"{t('measures.accuracy.name')} {t.write(matrix.accuracy)}",
    )


def exposed(state: ImbalanceState, t: Text) -> Frame:
    matrix = state.matrix
    return figure(
        slider("found", t("imbalance.found", m=matrix), round(matrix.tp), 0, 100, mark="c0"),
        measure_bars(matrix, ("accuracy", "f1"), t, large=("accuracy", "f1")),
        summary=f"F1 {t.write(matrix.f1)}",
    )


def clinics(state: ImbalanceState, t: Text) -> Frame:
    names = ("recall", "specificity", "precision", "f1")
    sides = [
        group("stack", heading(t(f"imbalance.{clinic}", share=share)), measure_bars(m, names, t))
        for clinic, share in (("hospital", 0.5), ("town", state.share))
        for m in [state.at(share)]
    ]
    summary = f"F1 {t.write(state.matrix.f1)}"
    return figure(
        share_slider(t("imbalance.town_share"), state.share), group("pair", *sides), summary=summary
    )


def guessers_mark(state: ImbalanceState, t: Text) -> Frame:
    matrix, names = state.matrix, {str(name): t(f"measures.{name}.name") for name in MEASURES[:3]}
    baselines = blind_baselines(matrix.positives, matrix.negatives)
    return figure(
        choice("measures", t("app.measure"), names, state.measures[0]),
        _chart(state, t, with_guesser=True),
        share_slider(t("imbalance.share"), state.share),
        measure_bars(matrix, state.measures, t, baselines),
    )


def _rate(name: str, value: float, t: Text) -> Html:
    return slider(name, t(f"measures.{name}.name"), value, 0, 1, 0.001, term=name)


def _more(state: ImbalanceState, t: Text) -> list[Row]:
    guessers = {name: t(f"imbalance.guessers.{name}") for name in get_args(Guesser)}
    names = {name: t(f"measures.{name}.name") for name in MEASURES}
    toggles = [Button("toggle", name, names[name], name in state.measures) for name in MEASURES]
    shares = (0.01, 0.5, 0.99, state.share)
    matrices = [state.at(share) for share in shares]
    lines = [Line(names[name], [getattr(m, name) for m in matrices]) for name in MEASURES]
    headers = ["", *map(percent, shares[:-1]), t("imbalance.now")]
    choosing: Card = [
        choice("guesser", t("imbalance.model"), guessers, state.guesser, "titled"),
        buttons(t("imbalance.measures"), toggles, "titled"),
        _chart(state, t, with_guesser=True),
    ]
    moves = [heading(t("imbalance.moves")), table(t("imbalance.moves"), headers, lines, t)]
    return [Row("halves", choosing, [*moves, note(t("imbalance.counts", m=state.matrix))])]


def _log_odds(share: float) -> float:
    return math.log10(share / (1 - share))


def _chart(state: ImbalanceState, t: Text, with_guesser: bool = False) -> Chart:
    plot = _plot(state.model_copy(update={"share": 0.5}), t, with_guesser)
    title = t("imbalance.with_guesser" if with_guesser else "imbalance.chart")
    cursors, legend = [Cursor(_log_odds(state.share))], range(len(state.measures))
    return Chart("shares", title, t("imbalance.alt"), plot, cursors, "point", legend=legend)


@lru_cache(maxsize=256)
def _plot(model: ImbalanceState, t: Text, with_guesser: bool) -> Plot:
    matrices = model.over(DRAWN_SHARES)
    curves = [
        Curve(t(f"measures.{name}.name"), LOG_ODDS, getattr(matrices, name), name)
        for name in model.measures
    ]
    curves += [_guesser(name, t) for name in model.measures if with_guesser]
    ticks = tuple((_log_odds(share), f"{100 * share:g}") for share in LANDMARKS)
    is_backwards = sum(model.rates(0.5)) < 1 and "mcc" in model.measures
    x = Axis(t("imbalance.axis"), ticks[0][0], ticks[-1][0], ticks)
    return Plot(x, Axis("", -1 if is_backwards else 0), curves)


@cache
def _guesser(measure: str, t: Text) -> Curve:
    best = [getattr(blind_baselines(share, 1 - share), measure) for share in DRAWN_SHARES.tolist()]
    name = t("imbalance.blind", measure=t(f"measures.{measure}.name"))
    return Curve(name, LOG_ODDS, best, measure, 2, "dot")


EXAMPLES: dict[str, Callable[[ImbalanceState], ImbalanceState]] = {
    "rare": lambda s: s.but(share=0.01),
    "even": lambda s: s.but(share=0.5),
    "common": lambda s: s.but(share=0.99),
    "negative": lambda s: s.but(guesser="negative"),
    "positive": lambda s: s.but(guesser="positive"),
}
RARE, COMMON = ImbalanceState(guesser="negative"), ImbalanceState(guesser="positive", share=0.99)
SCENES = [
    Scene(
        "saying_no",
        RARE,
        partial(lazy, ("accuracy",)),
        ACTIONS,
        guess=("low", "half", "high"),
        right="high",
    ),
    Scene(
        "exposed",
        ImbalanceState(recall=0, specificity=1),
        exposed,
        {"found": lambda state, found: state.but(recall=int(found) / 100)},
        steps=[("found", "50"), ("found", "100")],
    ),
    Scene("flipped", COMMON, partial(lazy, MEASURES[:3]), ACTIONS),
    Scene("clinics", ImbalanceState(), clinics, ACTIONS, steps=[("percent", "0.1")]),
    Scene(
        "guesser",
        ImbalanceState(measures=("accuracy",)),
        guessers_mark,
        ACTIONS,
        steps=[("measures", "f1"), ("measures", "macro_f1")],
    ),
]
FACTS = {
    "rare": RARE.matrix,
    "common": COMMON.matrix,
    "town": ImbalanceState().matrix,
}

LESSON = Lesson(
    "imbalance",
    ImbalanceState(),
    draw,
    ACTIONS,
    examples=EXAMPLES,
    scenes=SCENES,
    facts=FACTS,
    files={"csv": as_csv},
)
