"""The lab: a model that is trained in every frame, beside its fair rival."""

from confusion_lab.figures.controls import Button, buttons, slider
from confusion_lab.figures.layout import heading, late, note, pair, row, sentence, sliders, stage
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import Bar, Line, bars, table
from confusion_lab.lessons.remedies import figures
from confusion_lab.lessons.remedies.plane import Boundary
from confusion_lab.lessons.remedies.state import ACTIONS, MOST_WEIGHT, RemediesState
from confusion_lab.lessons.shared.lab import Lab, example_row
from confusion_lab.lessons.shared.shares import share_slider
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.ladders import COUNTS
from confusion_lab.text import Text, shown
from metrics import blind_baselines

HEADLINE = ("f1", "macro_f1", "recall", "precision")
OF_PROBABILITIES = ("roc_auc", "mean_probability", "brier_score")
CLOSE = 0.01
EXAMPLES = {
    "tuned": lambda state: state.but(
        remedy="none", threshold=float(f"{state.trained.tuned_threshold:.4g}")
    ),
    "mild": lambda state: state.but(remedy="weights", weight=4, threshold=0.5),
    "balanced_test": lambda state: state.but(test="balanced"),
    "one_positive": lambda state: state.but(share=0.001, view="sample"),
}


def draw(state: RemediesState, t: Text) -> Frame:
    matrix, rival, trained = state.matrix, state.rival, state.trained
    classes, said = state.named(plain_classes(t)), explain(state, t)
    tuned = Boundary(t("remedies.rival"), trained.plain, trained.tuned_threshold)
    measures = [
        Bar(
            name,
            t(f"measures.{name}.name"),
            getattr(matrix, name),
            large=name in HEADLINE[:2],
            tick=t("remedies.rivals", value=getattr(rival, name)),
        )
        for name in HEADLINE
    ]
    tested = [
        late(matrix_table(matrix, classes, t, is_compact=True)),
        late(note(t(f"remedies.test.on_{state.test}", cases=round(matrix.total)))),
    ]
    main = stage(
        _controls(state, t),
        [figures.picture(state, [figures.own_line(state, t), tuned], t), *tested],
        [
            bars(measures[:2], t),
            bars(measures[2:], t, across=2),
            sentence(said, lines=3),
            figures.either("test", ("real", "balanced"), state.test, t),
        ],
    )
    return Frame([main, example_row("remedies", EXAMPLES, t)], said, lambda: _more(state, t))


def explain(state: RemediesState, t: Text) -> str:
    """One sentence on the model against its rival, or on why the test cannot be believed."""
    own, rival = state.matrix, state.rival
    if 0 < own.predicted_positives < 1:
        return t("remedies.says.hardly", rival=rival)
    if state.test == "balanced" and state.share < 0.5:
        return t("remedies.says.balanced_test", own=own, real=state.but(test="real").matrix)
    lead = shown(own.f1) - shown(rival.f1)
    verdict = "ahead" if lead > 0 else "behind"
    if abs(lead) < CLOSE - 1e-9:
        verdict = "level"
    threshold = state.trained.tuned_threshold
    return t(f"remedies.says.{verdict}", own=own, rival=rival, threshold=threshold, close=CLOSE)


def _controls(state: RemediesState, t: Text) -> Card:
    """Every setting that changes the result stands here, and none in the fold."""
    weight = round(state.times, 2)
    views = [
        Button("view", view, t(f"remedies.view.{view}"), view == state.view)
        for view in ("sample", "ideal")
    ]
    if state.view == "sample":
        views.append(Button("resample", "", t("remedies.resample", seed=state.seed)))
    return [
        sliders(
            share_slider(t("app.share_of_positives"), state.share, 0.5),
            slider("separation", t("remedies.separation"), state.separation, 0, 10, 0.05),
        ),
        late(buttons(t("remedies.view.title"), views, is_titled=True)),
        heading(t("remedies.remedy.title")),
        *figures.remedy_choice(state, t),
        pair(
            slider("weight", t("remedies.weight"), weight, 1, MOST_WEIGHT, ladder=COUNTS),
            figures.threshold_slider(state.threshold, t("terms.threshold.name")),
        ),
    ]


def _more(state: RemediesState, t: Text) -> list[Row]:
    own, plain = state.performance, state.tested(state.trained.plain)
    pairs = [(name, state.matrix, state.rival) for name in (*HEADLINE, "accuracy")]
    lines = [
        Line(
            t("remedies.mean_probability" if "mean" in name else f"measures.{name}.name"),
            [getattr(mine, name), getattr(theirs, name)],
            names=("" if name in HEADLINE else name, f"rival_{name}"),
        )
        for name, mine, theirs in pairs + [(name, own, plain) for name in OF_PROBABILITIES]
    ]
    same = state.clouds.threshold_for(state.times, state.threshold)
    lines.append(Line(t("remedies.acts_like"), [same, state.trained.tuned_threshold]))
    headers = [t("app.measure"), t("remedies.marks.line"), t("remedies.rival")]
    share = own.clouds.share
    blind = blind_baselines(share, 1 - share)
    working = [
        table(t("remedies.compared"), headers, lines, t),
        note(t("remedies.brier", p=own, share=share, blind=blind), is_spoiler=True),
        note(t("remedies.method")),
    ]
    chart = figures.reliability_chart(own, t, t("remedies.terms.reliability.name"))
    return [row([chart], working)]


LAB = Lab(RemediesState(), draw, ACTIONS, examples=EXAMPLES)
