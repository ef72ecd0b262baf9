"""The lab: one model, or two, at every share of positives."""

from functools import cache, lru_cache, partial
from typing import get_args

from confusion_lab.figures.controls import Button, buttons, choice
from confusion_lab.figures.layout import aside, heading, late, note, row, sentence, stage
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import Line, measure_bars, table
from confusion_lab.lessons.imbalance.actions import ACTIONS, OWN_CASE, as_guesser
from confusion_lab.lessons.imbalance.entry import model_entry
from confusion_lab.lessons.imbalance.exports import FILES
from confusion_lab.lessons.imbalance.figures import (
    rival_bars,
    rivals_chart,
    share_label,
    shares_chart,
    verdict,
)
from confusion_lab.lessons.imbalance.models import CASES, crossing_of
from confusion_lab.lessons.imbalance.state import (
    FIRST,
    MEASURES,
    PREFIXES,
    Guesser,
    ImbalanceState,
)
from confusion_lab.lessons.imbalance.table import table_row
from confusion_lab.lessons.shared.lab import Examples, Lab, example_row
from confusion_lab.lessons.shared.shares import share_slider
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import GAP, Html, group
from confusion_lab.text import Text, shown
from metrics import ExpectedMatrix, blind_baselines
from metrics.binary import CELLS
from metrics.crossing import Compared


def draw(state: ImbalanceState, t: Text) -> Frame:
    main, said = _two_models(state, t) if state.has_rival else _one_model(state, t)
    rows = [main, _examples(t), table_row(state, t)]
    return Frame(rows, said, partial(_more, state, t))


def _one_model(state: ImbalanceState, t: Text) -> tuple[Row, str]:
    matrix = state.matrix
    baselines = blind_baselines(matrix.positives, matrix.negatives)
    said = explain(matrix, baselines.accuracy, t)
    if len(state.measures) < 5:
        measures = measure_bars(matrix, state.measures, t, baselines, large=state.measures[:3])
    else:
        measures = group("crowded", measure_bars(matrix, state.measures, t, baselines, across=2))
    main = stage(
        [_share(state.share, state.pos, t), model_entry(state, FIRST, t), _cases(state, matrix, t)],
        [shares_chart(state, t), _chart_tools(False, state.stretched, t)],
        [measures, sentence(said, lines=5)],
        wider="second",
    )
    return main, said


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


def _cases(state: ImbalanceState, matrix: ExpectedMatrix[float], t: Text) -> Html:
    """At the share of the visitor's own test, the matrix is that test."""
    classes, test = state.named(plain_classes(t)), state.test(FIRST)
    if test and test.prevalence == state.share:
        cells, key = matrix_table(test, classes, t, is_compact=True), t("imbalance.as_counted")
    else:
        cells = matrix_table(matrix, classes, t, is_compact=True)
        key = t("imbalance.of_cases", cases=CASES)
    return late(group("shifted-matrix", cells, note(key)))


def _two_models(state: ImbalanceState, t: Text) -> tuple[Row, str]:
    said, measure = verdict(state, t), state.compared_by
    measures = {name: t(f"measures.{name}.name") for name in get_args(Compared)}
    here = t("imbalance.rivals.here", measure=measures[measure], share=state.share)
    results = [
        choice("by", t("imbalance.rivals.by"), measures, measure),
        group("stack rival-bars", heading(here), rival_bars(state, t)),
        _crossover(state, t),
        sentence(said, lines=4),
    ]
    main = stage(
        [_share(state.share, state.pos, t), *(model_entry(state, each, t) for each in PREFIXES)],
        [rivals_chart(state, t), _chart_tools(True, state.stretched, t)],
        results,
        wider="second",
        own_style="two-models",
    )
    return main, said


def _crossover(state: ImbalanceState, t: Text) -> Html:
    shares = crossing_of(state.models, state.compared_by).shares
    value = ", ".join(map(t.write, shares)) or t("imbalance.rivals.nowhere")
    metric = f'<b class="spoiler" data-metric="crossover_{state.compared_by}">{GAP}</b>'
    line = f'<p class="crossover"><span>{GAP}</span>{metric}</p>'
    return Html(line, [t("imbalance.rivals.crossover"), value])


@lru_cache(maxsize=256)
def _share(share: float, positive: str, t: Text) -> Html:
    return share_slider(share_label(positive, t), round(share, 6))


@cache
def _chart_tools(has_rival: bool, is_stretched: bool, t: Text) -> Html:
    switch = "off" if has_rival else "on"
    tools = [
        Button("rival", switch, t(f"imbalance.rivals.{switch}")),
        Button("stretched", "0" if is_stretched else "1", t("imbalance.stretch"), is_stretched),
    ]
    return aside(buttons(t("app.tools"), tools, own_style="chart-tools"))


@cache
def _examples(t: Text) -> Row:
    return example_row("imbalance", EXAMPLES, t)


def _more(state: ImbalanceState, t: Text) -> list[Row]:
    names = {name: t(f"measures.{name}.name") for name in MEASURES}
    toggles = [Button("toggle", name, names[name], name in state.measures) for name in MEASURES]
    choosing = [
        buttons(t("imbalance.measures"), toggles, is_titled=True),
        buttons(t("imbalance.chart"), [Button("download", "csv", t("imbalance.download"))]),
    ]
    if state.has_rival:
        return [row(choosing, _side_by_side(state, t))]
    guessers = {name: t(f"imbalance.guessers.{name}") for name in get_args(Guesser)}
    guesser = choice("guesser", t("imbalance.model"), guessers, state.guesser, is_titled=True)
    return [row([guesser, *choosing], [shares_chart(state, t, with_guesser=True)])]


def _side_by_side(state: ImbalanceState, t: Text) -> Card:
    """Both models' cells and measures at the chosen share."""
    matrices = [model.at(state.share) for model in state.models]
    wholes = [matrix.rounded() for matrix in matrices]
    lines = []
    for name in (*CELLS, *state.measures):
        if name == state.compared_by:
            continue
        is_cell = name in CELLS
        label = name.upper() if is_cell else t(f"measures.{name}.name")
        values = [getattr(each, name) for each in (wholes if is_cell else matrices)]
        lines.append(Line(label, values, names=tuple(prefix + name for prefix in PREFIXES)))
    title = t("imbalance.rivals.both", share=state.share)
    cells = table(title, ["", *state.model_names(t)], lines, t)
    return [heading(title), cells, note(t("imbalance.of_cases", cases=CASES))]


EXAMPLES: Examples[ImbalanceState] = {
    "rare": lambda s: s.but(share=0.01),
    "even": lambda s: s.but(share=0.5),
    "common": lambda s: s.but(share=0.99),
    "negative": lambda s: as_guesser(s, "negative"),
    "positive": lambda s: as_guesser(s, "positive"),
}

LAB = Lab(ImbalanceState(), draw, ACTIONS, examples=EXAMPLES, own_case=OWN_CASE, files=FILES)
