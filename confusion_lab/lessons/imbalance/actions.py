"""What the controls of the imbalance lesson do to its state."""

import re
from functools import partial

from pydantic import ValidationError

from confusion_lab.figures.plots import pointed_at
from confusion_lab.lessons.imbalance.state import (
    FIRST,
    MEASURES,
    PREFIXES,
    RIVAL,
    USUAL_RIVAL,
    USUAL_SHARE,
    ImbalanceState,
)
from confusion_lab.lessons.shared.own_case import OwnCase, Whose
from confusion_lab.lessons.shared.rivals import COMMONEST, RAREST, nearest_share
from confusion_lab.lessons.shared.shares import set_percent
from confusion_lab.lessons.shared.two_classes import NAMING, TwoClasses
from confusion_lab.live.ladders import PERCENTS
from confusion_lab.live.page import Action
from confusion_lab.live.state import Refusal, number
from metrics.binary import CELLS

RATES = ("recall", "specificity")
# The first model, once it is no longer the one that the visitor counted.
UNCOUNTED = dict.fromkeys([*CELLS, "entry"]) | {"private": Whose()}


def as_guesser(state: ImbalanceState, guesser: str) -> ImbalanceState:
    """A guesser is our model, so it takes neither the visitor's counts nor their model's name."""
    if guesser == "model":
        return state.but(guesser=guesser)
    return state.but(guesser=guesser, name="", **UNCOUNTED)


def _rate(rate: str, state: ImbalanceState, value: str) -> ImbalanceState:
    """Moving one rate of a guesser, or of a counted test, leaves the other where it stood."""
    rates = dict(zip(RATES, state.model, strict=False)) | {rate: value}
    return state.but(guesser="model", **rates, **UNCOUNTED)


def _rival_rate(rate: str, state: ImbalanceState, value: str) -> ImbalanceState:
    changes = dict(zip(RATES, state.rival, strict=False)) | {rate: value} | dict.fromkeys(CELLS)
    return state.but(**{RIVAL + name: each for name, each in changes.items()})


def _count(prefix: str, cell: str, state: ImbalanceState, value: str) -> ImbalanceState:
    """The share follows the first model's test, unless the visitor has set another."""
    counted = state.but(**{prefix + cell: value or None, f"{prefix}entry": "counts"})
    test, before = counted.test(prefix), state.test(prefix)
    if latest := test or before:
        counted = counted.but(**{prefix + rate: getattr(latest, rate) for rate in RATES})
    if prefix == RIVAL or not test:
        return counted
    follows = state.share == (nearest_share(before) if before else USUAL_SHARE)
    return counted.but(guesser="model", share=nearest_share(test) if follows else state.share)


def _name(field: str, state: ImbalanceState, name: str) -> ImbalanceState:
    named = state.but(**{field: name})
    if named.name and named.name.casefold() == named.rival_name.casefold():
        raise Refusal("imbalance.refused.same_name")
    return named


def _rival(state: ImbalanceState, switch: str) -> ImbalanceState:
    if switch == "on":
        return state.but(rival_recall=USUAL_RIVAL.recall, rival_specificity=USUAL_RIVAL.specificity)
    fields = [name for name in state.link_names() if name.startswith(RIVAL)]
    return state.but(**dict.fromkeys(fields) | {"rival_name": "", "by": None})


def _percents(state: ImbalanceState, typed: str) -> ImbalanceState:
    try:
        shares = [round(number(each) / 100, 12) for each in re.findall(r"[^\s,;%]+", typed)]
        return state.but(shares=list(dict.fromkeys(shares)))
    except (ValidationError, Refusal) as error:
        raise Refusal("imbalance.refused.shares") from error


def _toggle(state: ImbalanceState, name: str) -> ImbalanceState:
    """The last measure stays."""
    chosen = {*state.measures} ^ {name}
    return state.but(measures=[each for each in MEASURES if each in chosen] or state.measures)


def _point(state: ImbalanceState, value: str) -> ImbalanceState:
    across = pointed_at(value)[0]
    if not state.stretched:
        return state.but(share=min(max(round(across, 2), RAREST), COMMONEST))
    odds = (COMMONEST / RAREST) ** (2 * across - 1)
    return set_percent(state, str(PERCENTS.rungs[PERCENTS.nearest(100 * odds / (1 + odds))]))


def _show_case(state: ImbalanceState, case: TwoClasses) -> ImbalanceState:
    """The case becomes the first model. A rival and the table's shares stay."""
    test = case.matrix
    if not (test.positives and test.negatives):
        raise Refusal("imbalance.refused.one_class")
    rates = {rate: getattr(test, rate) for rate in RATES}
    return state.but(
        **vars(case), **rates, share=nearest_share(test), guesser="model", name="", entry=None
    )


def _claim(state: ImbalanceState, _: str) -> ImbalanceState:
    return state.but(private=Whose(is_own=state.test(FIRST) is not None))


class CountedCase(OwnCase[ImbalanceState]):
    """Counts are typed one by one, and are a case only when all four are there."""

    @property
    def actions(self) -> dict[str, Action[ImbalanceState]]:
        return super().actions | {"own": _claim}


OWN_CASE = CountedCase(_show_case, CELLS)
ACTIONS: dict[str, Action[ImbalanceState]] = {
    **NAMING,
    **{rate: partial(_rate, rate) for rate in RATES},
    **{RIVAL + rate: partial(_rival_rate, rate) for rate in RATES},
    **{prefix + cell: partial(_count, prefix, cell) for prefix in PREFIXES for cell in CELLS},
    **{f"{prefix}name": partial(_name, f"{prefix}name") for prefix in PREFIXES},
    "guesser": as_guesser,
    "rival": _rival,
    "percent": set_percent,
    "percents": _percents,
    "toggle": _toggle,
    "point": _point,
}
