"""Any link and any run of changes gives a frame, and the controls keep their word."""

import csv
import json
import re
from fractions import Fraction
from itertools import pairwise
from urllib.parse import parse_qsl

import plotly.graph_objects as go
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from confusion_lab.figures.dots import dots
from confusion_lab.figures.frame import charts_in, rows_html
from confusion_lab.figures.matrix import plain_classes
from confusion_lab.figures.scales import COUNTS, LADDERS
from confusion_lab.lessons import COURSE, f1, imbalance, multiclass
from confusion_lab.lessons.f1_state import F1State
from confusion_lab.lessons.lesson import Scene
from confusion_lab.lessons.matrix import MatrixState
from confusion_lab.panel.answer import lab_query
from confusion_lab.text import LANGUAGES, Text
from metrics import ConfusionMatrix

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
each_lesson = pytest.mark.parametrize("lesson", COURSE.values(), ids=COURSE)
WIDGETS = {
    f"{lesson.name}/{widget.name}": widget
    for lesson in COURSE.values()
    for widget in (lesson, *lesson.scenes)
}
ODD = [
    "",
    "nan",
    "inf",
    "-inf",
    "1e400",
    "1e-320",
    "0.5,0.5",
    "nan,0",
    "1,2,3,4",
    "0,0,0,0",
    "[",
    '["a"]',
    "9" * 5000,
]
VALUES = st.one_of(
    st.sampled_from(ODD),
    st.sampled_from([0, 0, 1, 2, 8, -1, 10**9, 10**9 + 1]).map(str),
    st.floats(0, 1).map(str),
    st.text(max_size=8),
)


def drawn(widget, state, language="en"):
    frame = widget.draw(state, Text(language))
    return [*frame.rows, *frame.more()]


def controls(widget):
    """Every (name, value) that a button of this figure can send, and any value to any control."""
    html = str(rows_html(drawn(widget, widget.opening)))
    buttons = sorted(set(re.findall(r'<button[^>]* name="(.*?)" value="(.*?)"', html)))
    inputs = sorted(set(re.findall(r'<input[^>]* name="(\w+?)(?:_exact)?"', html)))
    if not isinstance(widget, Scene):
        inputs += [*widget.actions, *vars(widget.opening)]
    sent = st.tuples(st.sampled_from(inputs or ["restore"]), VALUES)
    return st.sampled_from(buttons) | sent if buttons else sent


CONTROLS = {widget: controls(widget) for widget in WIDGETS.values()}


def check_frame(widget, state, language):
    rows = drawn(widget, state, language)
    json.dumps([chart.plot.figure() for chart in charts_in(rows)], allow_nan=False)
    assert (
        not re.search(r"[>:(] ?-?(nan|inf)(<|%|\))", str(rows_html(rows)))
        or "nan" in state.query()
        or "inf" in state.query()
    )
    assert widget.restore(state.query()) == (state, [])


@each_lesson
@settings(max_examples=50)
@given(data=st.data(), language=st.sampled_from(LANGUAGES))
def test_any_link_opens(lesson, data, language):
    link = data.draw(st.dictionaries(st.sampled_from(list(vars(lesson.opening))), VALUES))
    state, rejected = lesson.opening.from_link(link)
    assert all(getattr(state, name) == getattr(lesson.opening, name) for name in rejected)
    assert lesson.draw(state, Text(language)).summary
    check_frame(lesson, state, language)


@pytest.mark.parametrize("widget", WIDGETS.values(), ids=WIDGETS)
@settings(max_examples=30)
@given(data=st.data(), language=st.sampled_from(LANGUAGES))
def test_any_changes_leave_a_state_that_its_link_restores(widget, data, language):
    state, _ = widget.apply(widget.opening, data.draw(st.lists(CONTROLS[widget], max_size=10)))
    check_frame(widget, state, language)


@each_lesson
def test_examples_and_scenes_draw_valid_plotly_figures(lesson):
    shown = [(lesson, example(lesson.opening)) for example in lesson.examples.values()]
    for widget, state in [*shown, *((scene, scene.opening) for scene in lesson.scenes)]:
        for chart in charts_in(drawn(widget, state, "ko")):
            assert go.Figure(chart.plot.figure()).data


@each_lesson
def test_a_lesson_has_three_to_six_scenes_whose_steps_all_count(lesson):
    assert 3 <= len(lesson.scenes) <= 6
    for scene in lesson.scenes:
        assert (scene.right in scene.guess) == bool(scene.guess)
        steps = range(len(scene.steps) + 1)
        played = [scene.apply(scene.opening, scene.steps[:step]) for step in steps]
        assert all(a[0] != b[0] and not b[1] for a, b in pairwise(played)), scene.name


@each_lesson
def test_examples_and_scenes_keep_the_visitors_names(lesson):
    names = {"names": ("spam", "ham")} if lesson.name == "multiclass" else {"pos": "spam"}
    own = lesson.opening.but(**{k: v for k, v in names.items() if hasattr(lesson.opening, k)})
    changes = [("example", name) for name in lesson.examples]
    changes += [("from_scene", lab_query(lesson, each, each.opening)) for each in lesson.scenes]
    for change in changes:
        state, refusal = lesson.apply(own, [change])
        assert not refusal and ("spam" in state.query()) == ("spam" in own.query()), change


def test_examples_change_the_visitors_own_numbers():
    own = F1State.of(20, 20, 30, 30, pin=(1, 2, 3, 4))
    assert f1.EXAMPLES["good"](own) == F1State.of(38, 2, 3, 57, pin=(1, 2, 3, 4))
    assert f1.EXAMPLES["rare"](own).pin == (1, 2, 3, 4)
    screened = MatrixState.of(5, 6, 7, 8)
    assert COURSE["matrix"].examples["sklearn"](screened) == screened.but(layout="sklearn")
    typed = multiclass.LESSON.opening.but(cells=range(16))
    assert multiclass.EXAMPLES["fold"](typed).cells == tuple(range(16))


def test_two_classes_cannot_share_a_name():
    t = Text("en")
    state, refusal = f1.LESSON.apply(F1State(pos="ill"), [("neg", "Ill")])
    assert (state.neg, refusal) == ("", "app.refused.same_name")
    assert F1State(pos="dog").classes(t)[:2] == ("dog", "cat")
    assert F1State(pos="a", neg="a").classes(t)[:2] == ("a", "a (2)")
    changes = [("name_0", "x"), ("name_2", "x")]
    assert multiclass.LESSON.apply(multiclass.LESSON.opening, changes)[1] == refusal


@pytest.mark.parametrize(
    ("name", "query", "true", "false"),
    [
        ("f1", "tp=95&fn=5&fp=10&tn=190", "stands 0.017 above", "0.018"),
        ("imbalance", "specificity=0.992", "about the same as", "above the 0.990"),
        ("threshold", "negatives=10000&threshold=0.76", "flags 0.0", "flags 0% "),
        ("threshold", "view=few&curve=pr", "best blind guess 0.623", "0.018"),
        ("multiclass", "focus=2", "≈ 0.640", "= 0.640"),
    ],
)
def test_what_is_said_is_true_as_it_is_shown(name, query, true, false):
    html = str(rows_html(drawn(COURSE[name], COURSE[name].restore(query)[0])))
    assert true in html and false not in html


def test_a_bad_value_spares_the_rest_of_the_link():
    state, rejected = F1State.from_link({"tp": "-1", "fn": "7", "fp": "1000000001", "tn": "x"})
    assert rejected == ["tp", "fp", "tn"] and state == F1State(fn=7)


@given(st.integers(0, 97), st.integers(0, 211), st.lists(st.sampled_from(COUNTS.rungs), max_size=6))
def test_rates_survive_any_resizing(tp, fp, sizes):
    start = state = F1State.of(tp, 97 - tp, fp, 211 - fp)
    for size in sizes:
        state, refused = f1.LESSON.apply(
            state, [("positives", str(size)), ("negatives", str(size))]
        )
        state, _ = F1State.from_link(state.link())
        assert not refused and abs(state.tp - Fraction(tp, 97) * size) <= Fraction(1, 2)
    swaps = [("swap", ""), ("negatives", "97"), ("swap", ""), ("negatives", "211")]
    assert f1.LESSON.apply(state, swaps) == (start, "")


def test_a_class_that_is_taken_away_comes_back_as_it_was():
    lesson = multiclass.LESSON
    assert lesson.apply(lesson.opening, [("classes", "2"), ("classes", "3")])[0] == lesson.opening


def test_the_lowest_cost_can_be_to_flag_nothing():
    lesson = COURSE["threshold"]
    state, _ = lesson.apply(
        lesson.opening.but(view="few", handful="labels"), [("miss_cost", "0.1"), ("best", "cost")]
    )
    assert state.ranking.at(state.threshold).predicted_positives == 0


def test_a_class_keeps_its_mix_through_resizing():
    lesson = multiclass.LESSON
    changes = [("size_2", size) for size in ("7", "0", "1000", "50")]
    assert lesson.apply(lesson.opening, changes[:3])[0].rows[2] == [600, 360, 40]
    assert lesson.apply(lesson.opening, changes)[0] == lesson.opening


@given(*[st.integers(0, 3)] * 4)
@example(1000, 1, 1, 999)
def test_the_sentence_is_true(tp, fn, fp, tn):
    m = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    claims = {
        "empty": m.total == 0,
        "only_negatives": m.f1 != m.f1 and m.macro_f1 == m.negative_f1,
        "no_positives": m.f1 == 0 and m.macro_f1 == m.negative_f1 / 2,
        "only_positives": m.negative_f1 != m.negative_f1 and m.macro_f1 == m.f1,
        "no_negatives": m.negative_f1 == 0 and m.macro_f1 == m.f1 / 2,
        "perfect": m.f1 == m.negative_f1 == 1,
        "always_positive": m.recall == 1 and m.specificity == 0 and m.macro_f1 == m.f1 / 2,
        "always_negative": m.specificity == 1 and m.f1 == 0,
        "level": m.f1 == m.macro_f1 and m.accuracy < 1,
        "almost_level": 0 < abs(m.f1 - m.negative_f1) < 0.002,
        "f1_higher": m.f1 > m.macro_f1 > m.negative_f1,
        "macro_higher": m.f1 < m.macro_f1 < m.negative_f1,
    }
    assert claims[f1.situation(m)]
    assert all(f1.LESSON.draw(F1State(**vars(m)), Text(each)).summary for each in LANGUAGES)


@given(*[st.integers(0, 400) | st.integers(0, 10**9)] * 4)
def test_dots_count_the_cases_and_fit(tp, fn, fp, tn):
    t, cells = Text("en"), [tp, fn, fp, tn]
    svg = str(dots(ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn), plain_classes(t), t))
    rows = [re.findall(r" (\d+)h(\d+)v(\d+)", path) for path in re.findall(r'<path d="(.*?)"', svg)]
    drawn = [sum(int(wide) * int(tall) // 144 for _, wide, tall in lines) for lines in rows]
    height = int(re.search(r'viewBox="0 0 \d+ (\d+)', svg)[1])
    assert all(int(y) + int(tall) <= height for lines in rows for y, _, tall in lines)
    assert [bool(n) for n in drawn] == [bool(n) for n in cells]
    assert (drawn == cells) != ("Scaled" in svg)


def test_ladders_rise():
    assert all(list(ladder.rungs) == sorted({*ladder.rungs}) for ladder in LADDERS.values())


def test_the_imbalance_table():
    state = imbalance.RARE.but(share=0.012345, measures="accuracy,precision")
    name, content = imbalance.as_csv(state, Text("en"))
    rows = list(csv.DictReader(content.decode().splitlines()))
    assert (rows[0]["share_of_positives"], rows[-1]["share_of_positives"]) == ("0.001", "0.999")
    row = next(row for row in rows if row["share_of_positives"] == "0.01")
    assert [row[n] for n in ("accuracy", "accuracy_blind_baseline", "precision")] == [
        "0.99"
    ] * 2 + [""]
    assert [row["share_of_positives"] for row in rows if row["is_chosen_share"] == "1"] == [
        "0.012345"
    ]
    assert (name, row["model"]) == ("imbalance-negative.csv", "negative")
    assert row.keys() >= set(imbalance.MEASURES)


# Links as released. Add to this list; never edit an entry.
@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("f1", "tp=1&fn=2&fp=5&tn=5&pos=a&neg=b&swapped=1&tp_rate=3,10&fp_rate=49,100&pin=1,2,3,4"),
        ("matrix", "tp=1&fn=2&fp=3&tn=4&pos=a&neg=b&measure=npv&cell=tn&layout=sklearn&show=rows"),
        ("imbalance", "share=0.2&recall=0.7&specificity=0.6&guesser=coin&measures=f1,mcc"),
        ("harmonic_mean", "precision=0.3&recall=0.6&beta=2&mean=geometric"),
        ("dice", f"truth={'f0' * 32}&predicted={'3c' * 32}&background=5"),
        (
            "threshold",
            "threshold=0.4&view=few&separation=0.3&positive_spread=0.1&negative_spread=0.2"
            "&positives=5&negatives=6&seed=7&miss_cost=2&handful=four"
            "&positive_scores=0.9,0.2&negative_scores=0.4",
        ),
        ("multiclass", 'cells=1,2,3,4&names=["a,b","c"]&focus=0&mix=2,4,3,4'),
    ],
)
def test_released_links_open_whole(name, query):
    link = dict(parse_qsl(query))
    state, rejected = COURSE[name].opening.from_link(link)
    assert not rejected and link.items() <= state.link().items()
