"""The lab: whether the gap between two results is luck, and how often a worse model wins."""

from confusion_lab.figures.controls import choice, slider
from confusion_lab.figures.layout import (
    heading,
    late,
    note,
    row,
    sentence,
    sliders,
    stage,
    words,
)
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import Bar, Line, bars, table
from confusion_lab.lessons.luck import figures
from confusion_lab.lessons.luck.state import (
    ACTIONS,
    MOST_NEGATIVES,
    MOST_POSITIVES,
    LuckState,
    with_own_case,
)
from confusion_lab.lessons.shared.lab import Lab, example_row
from confusion_lab.lessons.shared.own_case import OwnCase
from confusion_lab.live.frame import Frame, Row
from confusion_lab.live.ladders import COUNTS
from confusion_lab.live.markup import Html, paragraph
from confusion_lab.text import Text

OPENING = LuckState(view="results")
COLUMNS = ("f1", "f1_low", "f1_high")


def _with_close_rival(state: LuckState) -> LuckState:
    return state.but(
        rival_f1=round(0.98 * state.f1, 3),
        rival_recall=round(0.97 * state.recall, 3),
        rival_specificity=state.specificity,
    )


EXAMPLES = {
    "small": lambda state: state.resized(1_000),
    "large": lambda state: state.resized(100_000),
    "close": _with_close_rival,
}


def draw(state: LuckState, t: Text) -> Frame:
    return _two_results(state, t) if state.view == "results" else _true_rates(state, t)


def _two_results(state: LuckState, t: Text) -> Frame:
    gap = state.gap
    verdict, chance = figures.verdict_in_words(gap, t), figures.chance_in_words(gap, t)
    results = [
        slider(name, t(f"luck.sliders.{name}"), getattr(state, name), 0, 1, 0.001, term="f1")
        for name in ("f1", "rival_f1")
    ]
    among = t("luck.sliders.among", name=state.pos) if state.pos else t("luck.sliders.of_which")
    positives = slider(
        "positives", among, state.positives, 1, MOST_POSITIVES, mark="c0", ladder=COUNTS
    )
    recall = slider(
        "seen_recall",
        t("luck.sliders.seen_recall"),
        float(state.seen_recall or 0),
        0,
        1,
        0.01,
        term="recall",
        is_unset=state.seen_recall is None,
        is_optional=True,
    )
    # The counts come from A's true rates, which the other view may have changed.
    has_counts = round(state.model.expected.f1, 3) == state.f1
    main = stage(
        [
            _views(state, t),
            sliders(*results),
            sliders(figures.size_slider("cases", state.cases, 1, MOST_NEGATIVES, t), positives),
            late(recall),
        ],
        [
            paragraph("luck-verdict spoiler", verdict),
            sentence(chance, lines=2),
            figures.gap_chart(gap, t),
        ],
        [
            heading(t("luck.how_many")),
            sentence(figures.need_in_words(gap, t), lines=3),
            *(_own_counts(state, t) if has_counts else []),
            note(t("luck.assumes", m=gap.twin.expected)),
        ],
        wider="second",
        own_style="two-results",
    )
    rows = [main, example_row("luck", EXAMPLES, t)]
    return Frame(rows, f"{verdict} {chance}", lambda: [row([words(t("luck.method"))])])


def _true_rates(state: LuckState, t: Text) -> Frame:
    models, said = (state.model, state.rival), figures.upset_in_words(state, t)
    lines = [
        Line(
            t(f"app.model.{who}"),
            [model.expected.f1, *model.middle],
            names=tuple(prefix + name for name in COLUMNS),
        )
        for who, prefix, model in zip("ab", ("", "rival_"), models, strict=True)
    ]
    headers = ["", *(t(f"luck.table.{name}") for name in COLUMNS)]
    upset = Bar("upset", t("measures.upset.name"), round(state.upset, 4), large=True)
    main = stage(
        [
            _views(state, t),
            figures.size_slider("cases", state.cases, 1, MOST_NEGATIVES, t),
            late(
                sliders(
                    figures.size_slider("positives", state.positives, 1, MOST_POSITIVES, t),
                    figures.size_slider("negatives", state.negatives, 0, MOST_NEGATIVES, t),
                )
            ),
            late(_rates(state, "recall", 0.01, t), _rates(state, "specificity", 0.001, t)),
        ],
        [figures.spread_chart(models, t, figures.drawn_f1(state)), figures.draw_buttons(t)],
        [
            bars([upset], t),
            table(t("luck.table.title"), headers, lines, t),
            sentence(said, lines=3),
            *_own_counts(state, t),
        ],
        wider="second",
    )

    def more() -> list[Row]:
        counts = [] if state.private.is_own else _counts(state, t)
        return [row([words(t("luck.method"))], counts)]

    return Frame([main, example_row("luck", EXAMPLES, t)], said, more)


def _views(state: LuckState, t: Text) -> Html:
    options = {view: t(f"luck.views.{view}") for view in ("results", "rates")}
    return choice("view", t("luck.views.title"), options, state.view)


def _rates(state: LuckState, rate: str, step: float, t: Text) -> Html:
    """One of the true rates, for each model."""
    rates = [
        slider(name, t(f"luck.sliders.{name}"), getattr(state, name), 0, 1, step, term=rate)
        for name in (rate, f"rival_{rate}")
    ]
    return sliders(*rates)


def _own_counts(state: LuckState, t: Text) -> list[Html]:
    return _counts(state, t) if state.private.is_own else []


def _counts(state: LuckState, t: Text) -> list[Html]:
    counts = matrix_table(state.model.expected, state.named(plain_classes(t)), t, is_compact=True)
    return [heading(t("luck.expected", s=state)), counts]


LAB = Lab(OPENING, draw, ACTIONS, examples=EXAMPLES, own_case=OwnCase(with_own_case))
