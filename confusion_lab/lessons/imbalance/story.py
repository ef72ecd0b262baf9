"""Two lazy models, one good test in two places, and two tests that take turns in the lead."""

from functools import partial

from confusion_lab.figures.controls import slider
from confusion_lab.figures.dots import HUNDRED, dots
from confusion_lab.figures.layout import covered, figure, heading, note, pair, stack
from confusion_lab.figures.matrix import plain_classes
from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.imbalance.actions import ACTIONS
from confusion_lab.lessons.imbalance.figures import rival_bars, rivals_chart
from confusion_lab.lessons.imbalance.models import crossing_of
from confusion_lab.lessons.imbalance.state import MEASURES, ImbalanceState, Measure
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.lessons.shared.shares import share_slider
from confusion_lab.live.frame import Frame
from confusion_lab.live.markup import Html, Macros, group, width
from confusion_lab.live.state import whole_number
from confusion_lab.text import Text
from metrics import ConfusionMatrix, blind_baselines

MACROS = Macros(__file__)
HOSPITAL_SHARE = 0.5
AT_THE_CLINICS: tuple[Measure, ...] = ("recall", "specificity", "precision", "f1")


def lazy(answer: str, measures: tuple[str, ...], state: ImbalanceState, t: Text) -> Frame:
    """A hundred cases, and a model that gives them all this one answer."""
    positives = min(max(round(100 * state.share), 1), 99)
    tp, fp = (positives, 100 - positives) if answer == "positive" else (0, 0)
    matrix = ConfusionMatrix(tp=tp, fn=positives - tp, fp=fp, tn=100 - positives - fp)
    said = t(f"imbalance.lazy.{answer}.said", m=matrix)
    return figure(
        slider("percent", t(f"imbalance.lazy.{answer}.slider"), positives, 1, 99, mark="c0"),
        covered(dots(matrix, plain_classes(t), t, grid=HUNDRED)),
        note(said, is_spoiler=True),
        measure_bars(matrix, measures, t, large=measures if len(measures) == 1 else ()),
        summary=said,
    )


def exposed(state: ImbalanceState, t: Text) -> Frame:
    matrix = state.matrix
    found = round(100 * matrix.recall)
    return figure(
        slider("found", t("imbalance.found"), found, 0, 100, mark="c0"),
        measure_bars(matrix, ("accuracy", "f1"), t, large=("accuracy", "f1")),
        summary=f"F1 {t.write(matrix.f1)}",
    )


def clinics(state: ImbalanceState, t: Text) -> Frame:
    places = _place("hospital", HOSPITAL_SHARE, state, t), _place("town", state.share, state, t)
    return figure(
        share_slider(t("imbalance.town_share"), state.share, most=HOSPITAL_SHARE),
        pair(*places),
        summary=f"F1 {t.write(state.matrix.f1)}",
    )


def _place(name: str, share: float, state: ImbalanceState, t: Text) -> Html:
    matrix = state.at(share)
    whole = matrix.rounded()
    blanks = {
        "label": t("imbalance.flagged.title", cases=whole.total),
        "sick": width(matrix.precision),
        "tp": t("imbalance.flagged.sick", people=whole.tp),
        "fp": t("imbalance.flagged.healthy", people=whole.fp),
    }
    return stack(
        heading(t(f"imbalance.{name}", share=share)),
        MACROS.stencil("flagged").fill(blanks),
        measure_bars(matrix, AT_THE_CLINICS, t),
    )


def guessers_mark(state: ImbalanceState, t: Text) -> Frame:
    matrix, measures = state.matrix, ("accuracy", "f1")
    baselines = blind_baselines(matrix.positives, matrix.negatives)
    return figure(
        share_slider(t("imbalance.town_share"), state.share),
        measure_bars(matrix, measures, t, baselines, large=measures),
        summary=f"F1 {t.write(matrix.f1)}",
    )


def rivals(state: ImbalanceState, t: Text) -> Frame:
    """The slider is as plain as the axis above it."""
    if not state.has_rival:
        state = ACTIONS["rival"](state, "on")
    percent = round(100 * state.share, 10)
    return figure(
        rivals_chart(state, t),
        slider("percent", t("app.share_of_positives"), percent, 0.1, 99.9, 0.1, mark="c0"),
        group("rival-bars", rival_bars(state, t, across=2)),
        summary=f"F1 {t.write(state.matrix.f1)}",
    )


RARE, COMMON = ImbalanceState(guesser="negative"), ImbalanceState(guesser="positive", share=0.99)
TOWN = ImbalanceState()
FINDS_NONE = ImbalanceState(recall=0, specificity=1, measures=("accuracy", "f1"))
TWO_PLACES = ImbalanceState(share=HOSPITAL_SHARE, measures=AT_THE_CLINICS)
TWO_TESTS = ACTIONS["rival"](ImbalanceState(share=0.1), "on")
(CROSSOVER,) = crossing_of(TWO_TESTS.models, "f1").shares

SCENES = {
    "saying_no": Scene(
        RARE,
        partial(lazy, "negative", ("accuracy",)),
        ACTIONS,
        guess=("low", "half", "high"),
        right="high",
    ),
    "exposed": Scene(
        FINDS_NONE,
        exposed,
        {"found": lambda state, found: state.but(recall=whole_number(found) / 100)},
        moves=[("found", "50"), ("found", "100")],
        holds=lambda s: s == FINDS_NONE.but(recall=1),
    ),
    "flipped": Scene(
        COMMON,
        partial(lazy, "positive", MEASURES[:3]),
        ACTIONS,
        guess=MEASURES[:3],
        right="macro_f1",
    ),
    "clinics": Scene(
        TWO_PLACES,
        clinics,
        ACTIONS,
        moves=[("percent", "10"), ("percent", "1")],
        holds=lambda s: s.share <= TOWN.share and s.model == TOWN.model,
    ),
    "guesser": Scene(
        TOWN.but(measures=("accuracy", "f1")),
        guessers_mark,
        ACTIONS,
        guess=("test", "guesser"),
        right="guesser",
    ),
    "rivals": Scene(
        TWO_TESTS,
        rivals,
        ACTIONS,
        moves=[("percent", "25"), ("percent", "60")],
        holds=lambda s: s.share > CROSSOVER and s == TWO_TESTS.but(share=s.share),
    ),
}
FACTS = {
    "rare": RARE.matrix,
    "common": COMMON.matrix,
    "town": TOWN.matrix,
    "crossover": CROSSOVER,
}
