"""The controls that enter a model, as two rates or as the four counts of a test."""

from functools import cache, lru_cache
from typing import get_args

from confusion_lab.figures.controls import choice, slider
from confusion_lab.figures.layout import heading, note, sliders
from confusion_lab.figures.limits import MOST_PER_CELL
from confusion_lab.lessons.imbalance.figures import RIVAL_COLOUR
from confusion_lab.lessons.imbalance.state import (
    FIRST,
    PREFIXES,
    RIVAL,
    Entry,
    ImbalanceState,
)
from confusion_lab.lessons.shared.rivals import nearest_share
from confusion_lab.live.markup import Html, Macros, group
from confusion_lab.text import Text
from metrics.binary import CELLS

MACROS = Macros(__file__)


def model_entry(state: ImbalanceState, prefix: str, t: Text) -> Html:
    entry = state.entered_as(prefix)
    top = group("model-top", _title(state, prefix, t), _entry_switch(prefix, entry, t))
    controls = _counts(state, prefix, t) if entry == "counts" else [_rates(state, prefix, t)]
    return group("model-entry", top, *controls)


def _title(state: ImbalanceState, prefix: str, t: Text) -> Html:
    if not state.has_rival:
        is_guesser = state.guesser != "model" and not state.test(FIRST)
        usual = t(f"imbalance.guessers.{state.guesser}" if is_guesser else "imbalance.model")
        return heading(state.name or usual)
    blanks = {
        "label": t(f"imbalance.entry.{prefix}name"),
        "given": getattr(state, f"{prefix}name"),
        "name": state.model_names(t)[PREFIXES.index(prefix)],
    }
    colour = RIVAL_COLOUR if prefix == RIVAL else state.compared_by
    return MACROS.stencil("name_box", prefix=prefix, colour=colour).fill(blanks)


@cache
def _entry_switch(prefix: str, entry: Entry, t: Text) -> Html:
    options = {name: t(f"imbalance.entry.{name}") for name in get_args(Entry)}
    return choice(f"{prefix}entry", t("imbalance.entry.title"), options, entry)


def _rates(state: ImbalanceState, prefix: str, t: Text) -> Html:
    model = state.rival if prefix == RIVAL else state.model
    recall = _rate(prefix, "recall", model.recall, t)
    return sliders(recall, _rate(prefix, "specificity", model.specificity, t))


@lru_cache(maxsize=256, typed=True)
def _rate(prefix: str, rate: str, value: float, t: Text) -> Html:
    label = t(f"measures.{rate}.name")
    return slider(prefix + rate, label, round(value, 9), 0, 1, 0.001, term=rate)


def _counts(state: ImbalanceState, prefix: str, t: Text) -> list[Html]:
    blanks = {cell: "" if n is None else str(n) for cell, n in state.counts(prefix).items()}
    boxes = MACROS.stencil("count_boxes", prefix=prefix, cells=CELLS, most=MOST_PER_CELL, t=t)
    test = state.test(prefix)
    if not test:
        model = state.rival if prefix == RIVAL else state.model
        lack = "one_class" if all(blanks.values()) else "incomplete"
        return [boxes.fill(blanks), note(t(f"imbalance.entry.{lack}", m=model))]
    is_beyond = prefix == FIRST and nearest_share(test) != test.prevalence
    said = t("imbalance.entry.beyond" if is_beyond else "imbalance.entry.counted", m=test)
    return [boxes.fill(blanks), note(said)]
