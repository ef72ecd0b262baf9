"""The lab: one model's measures at every share of positives."""

import csv
import io
import math
from functools import partial
from typing import get_args

from confusion_lab.figures.controls import Button, buttons, choice, slider
from confusion_lab.figures.layout import aside, heading, late, note, row, sentence, sliders, stage
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import Line, measure_bars, table
from confusion_lab.lessons.imbalance.figures import shares_chart
from confusion_lab.lessons.imbalance.state import ACTIONS, MEASURES, Guesser, ImbalanceState
from confusion_lab.lessons.shared.lab import Examples, Lab, example_row
from confusion_lab.lessons.shared.shares import share_slider
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.ladders import PERCENTS
from confusion_lab.live.markup import Html, group
from confusion_lab.live.page import File
from confusion_lab.text import Text, percent, shown
from metrics import ExpectedMatrix, blind_baselines


def draw(state: ImbalanceState, t: Text) -> Frame:
    matrix, classes = state.matrix, state.named(plain_classes(t))
    baselines = blind_baselines(matrix.positives, matrix.negatives)
    said = explain(matrix, baselines.accuracy, t)
    recall, specificity = state.rates(state.share)
    controls = [
        share_slider(t("app.share_of_positives"), state.share),
        sliders(_rate("recall", recall, t), _rate("specificity", specificity, t)),
        late(matrix_table(matrix, classes, t, is_compact=True)),
    ]
    if len(state.measures) < 5:
        measures = measure_bars(matrix, state.measures, t, baselines, large=state.measures[:3])
    else:
        measures = group("crowded", measure_bars(matrix, state.measures, t, baselines, across=2))
    download = buttons(t("imbalance.chart"), [Button("download", "csv", t("imbalance.download"))])
    main = stage(
        controls,
        [shares_chart(state, t), aside(download)],
        [measures, sentence(said, lines=5)],
        wider="second",
    )
    return Frame([main, example_row("imbalance", EXAMPLES, t)], said, partial(_more, state, t))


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
        choice("guesser", t("imbalance.model"), guessers, state.guesser, is_titled=True),
        buttons(t("imbalance.measures"), toggles, is_titled=True),
        shares_chart(state, t, with_guesser=True),
    ]
    moves = [heading(t("imbalance.moves")), table(t("imbalance.moves"), headers, lines, t)]
    return [row(choosing, [*moves, note(t("imbalance.counts", m=state.matrix))])]


EXAMPLES: Examples[ImbalanceState] = {
    "rare": lambda s: s.but(share=0.01),
    "even": lambda s: s.but(share=0.5),
    "common": lambda s: s.but(share=0.99),
    "negative": lambda s: s.but(guesser="negative"),
    "positive": lambda s: s.but(guesser="positive"),
}

LAB = Lab(ImbalanceState(), draw, ACTIONS, examples=EXAMPLES, files={"csv": as_csv})
