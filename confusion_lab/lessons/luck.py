"""Skill or luck: how far F1 moves between test sets, and how often the worse model wins."""

from confusion_lab.figures.controls import slider
from confusion_lab.figures.frame import Frame, Row
from confusion_lab.figures.markup import Html, group, heading, note
from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.figures.scores import Bar, Line, bars, table
from confusion_lab.lessons import luck_figures as figures
from confusion_lab.lessons.lesson import Lesson, example_row
from confusion_lab.lessons.luck_scenes import FACTS, SCENES
from confusion_lab.lessons.luck_state import ACTIONS, MOST_NEGATIVES, MOST_POSITIVES, LuckState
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
            t(f"luck.model.{who}"),
            [model.expected.f1, *model.middle],
            names=tuple(prefix + name for name in COLUMNS),
        )
        for who, prefix, model in zip("ab", ("", "rival_"), models, strict=True)
    ]
    headers = ["", *(t(f"luck.table.{name}") for name in COLUMNS)]
    upset = Bar("upset", t("measures.upset.name"), round(state.upset, 4), large=True)
    stage = Row(
        "stage wide-middle",
        [
            heading(t("terms.test_set.name")),
            figures.size_slider("cases", state.cases, 1, MOST_NEGATIVES, t),
            group(
                "sizes late",
                figures.size_slider("positives", state.positives, 1, MOST_POSITIVES, t),
                figures.size_slider("negatives", state.negatives, 0, MOST_NEGATIVES, t),
            ),
            group("stack late", heading(t("luck.models")), _rates(state, "recall", 0.01, t)),
        ],
        [figures.spread_chart(models, t, figures.drawn_f1(state)), figures.draw_buttons(t)],
        [
            bars([upset], t),
            table(t("luck.table.title"), headers, lines, t),
            note(said, "sentence lower answer"),
        ],
    )

    def more() -> list[Row]:
        counts = matrix_table(state.model.expected, state.named(plain_classes(t)), t)
        rates = [_rates(state, "specificity", 0.001, t), note(t("luck.method"))]
        return [Row("halves", rates, [heading(t("luck.expected")), group("compact", counts)])]

    return Frame([stage, example_row("luck", EXAMPLES, t)], said, more)


def _rates(state: LuckState, rate: str, step: float, t: Text) -> Html:
    """One of the true rates, for each model."""
    sliders = [
        slider(name, t(f"luck.sliders.{name}"), getattr(state, name), 0, 1, step, term=rate)
        for name in (rate, f"rival_{rate}")
    ]
    return group("sizes", *sliders)


LESSON = Lesson("luck", LuckState(), draw, ACTIONS, examples=EXAMPLES, scenes=SCENES, facts=FACTS)
