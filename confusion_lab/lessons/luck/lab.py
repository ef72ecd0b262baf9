"""The lab: how far F1 moves between test sets, and how often the worse model wins."""

from confusion_lab.figures.controls import slider
from confusion_lab.figures.layout import heading, late, note, row, sentence, sliders, stage
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import Bar, Line, bars, table
from confusion_lab.lessons.luck import figures
from confusion_lab.lessons.luck.state import ACTIONS, MOST_NEGATIVES, MOST_POSITIVES, LuckState
from confusion_lab.lessons.shared.lab import Lab, example_row
from confusion_lab.live.frame import Frame, Row
from confusion_lab.live.markup import Html
from confusion_lab.text import Text

COLUMNS = ("f1", "f1_low", "f1_high")
EXAMPLES = {
    "small": lambda state: state.resized(1_000),
    "large": lambda state: state.resized(100_000),
    "close": lambda state: state.but(
        rival_recall=round(0.97 * state.recall, 3), rival_specificity=state.specificity
    ),
}


def draw(state: LuckState, t: Text) -> Frame:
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
            heading(t("terms.test_set.name")),
            figures.size_slider("cases", state.cases, 1, MOST_NEGATIVES, t),
            late(
                sliders(
                    figures.size_slider("positives", state.positives, 1, MOST_POSITIVES, t),
                    figures.size_slider("negatives", state.negatives, 0, MOST_NEGATIVES, t),
                )
            ),
            late(heading(t("luck.models")), _rates(state, "recall", 0.01, t)),
        ],
        [figures.spread_chart(models, t, figures.drawn_f1(state)), figures.draw_buttons(t)],
        [
            bars([upset], t),
            table(t("luck.table.title"), headers, lines, t),
            sentence(said, lines=3),
        ],
        wider="second",
    )

    def more() -> list[Row]:
        counts = matrix_table(
            state.model.expected, state.named(plain_classes(t)), t, is_compact=True
        )
        rates = [_rates(state, "specificity", 0.001, t), note(t("luck.method"))]
        return [row(rates, [heading(t("luck.expected")), counts])]

    return Frame([main, example_row("luck", EXAMPLES, t)], said, more)


def _rates(state: LuckState, rate: str, step: float, t: Text) -> Html:
    """One of the true rates, for each model."""
    rates = [
        slider(name, t(f"luck.sliders.{name}"), getattr(state, name), 0, 1, step, term=rate)
        for name in (rate, f"rival_{rate}")
    ]
    return sliders(*rates)


LAB = Lab(LuckState(), draw, ACTIONS, examples=EXAMPLES)
