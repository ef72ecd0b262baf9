"""Two lazy models, and one good test in two places."""

from functools import partial

from confusion_lab.figures.controls import choice, slider
from confusion_lab.figures.dots import HUNDRED, dots
from confusion_lab.figures.layout import covered, figure, heading, pair, stack
from confusion_lab.figures.matrix import plain_classes
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.imbalance.figures import shares_chart
from confusion_lab.lessons.imbalance.state import ACTIONS, MEASURES, ImbalanceState
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.lessons.shared.shares import share_slider
from confusion_lab.live.frame import Frame
from confusion_lab.live.state import whole_number
from confusion_lab.text import Text
from metrics import ConfusionMatrix, blind_baselines


def lazy(measures: tuple[str, ...], state: ImbalanceState, t: Text) -> Frame:
    """A hundred cases, and a model that gives them all one answer."""
    positives = round(100 * state.share)
    tp, fp = (positives, 100 - positives) if state.guesser == "positive" else (0, 0)
    matrix = ConfusionMatrix(tp=tp, fn=positives - tp, fp=fp, tn=100 - positives - fp)
    return figure(
        slider("percent", t("app.in_a_hundred"), positives, 1, 99, mark="c0"),
        covered(dots(matrix, plain_classes(t), t, grid=HUNDRED)),
        measure_bars(matrix, measures, t, large=measures if len(measures) == 1 else ()),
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
        stack(heading(t(f"imbalance.{clinic}", share=share)), measure_bars(m, names, t))
        for clinic, share in (("hospital", 0.5), ("town", state.share))
        for m in [state.at(share)]
    ]
    summary = f"F1 {t.write(state.matrix.f1)}"
    return figure(
        share_slider(t("imbalance.town_share"), state.share), pair(*sides), summary=summary
    )


def guessers_mark(state: ImbalanceState, t: Text) -> Frame:
    matrix, names = state.matrix, {str(name): t(f"measures.{name}.name") for name in MEASURES[:3]}
    baselines = blind_baselines(matrix.positives, matrix.negatives)
    return figure(
        choice("measures", t("app.measure"), names, state.measures[0]),
        shares_chart(state, t, with_guesser=True),
        share_slider(t("app.share_of_positives"), state.share),
        measure_bars(matrix, state.measures, t, baselines),
    )


RARE, COMMON = ImbalanceState(guesser="negative"), ImbalanceState(guesser="positive", share=0.99)
SCENES = {
    "saying_no": Scene(
        RARE,
        partial(lazy, ("accuracy",)),
        ACTIONS,
        guess=("low", "half", "high"),
        right="high",
    ),
    "exposed": Scene(
        ImbalanceState(recall=0, specificity=1),
        exposed,
        {"found": lambda state, found: state.but(recall=whole_number(found) / 100)},
        moves=[("found", "50"), ("found", "100")],
    ),
    "flipped": Scene(COMMON, partial(lazy, MEASURES[:3]), ACTIONS),
    "clinics": Scene(ImbalanceState(), clinics, ACTIONS, moves=[("percent", "0.1")]),
    "guesser": Scene(
        ImbalanceState(measures=("accuracy",)),
        guessers_mark,
        ACTIONS,
        moves=[("measures", "f1"), ("measures", "macro_f1")],
    ),
}
FACTS = {
    "rare": RARE.matrix,
    "common": COMMON.matrix,
    "town": ImbalanceState().matrix,
}
