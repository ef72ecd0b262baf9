"""Any link and any run of changes gives a frame, and the controls keep their word."""

import csv
import json
import re
from fractions import Fraction
from urllib.parse import parse_qsl

import plotly.graph_objects as go
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from confusion_lab.figures.dots import dots
from confusion_lab.figures.matrix import plain_classes
from confusion_lab.figures.scales import COUNTS, LADDERS
from confusion_lab.lessons import COURSE, f1, imbalance, multiclass
from confusion_lab.lessons.f1_state import F1State
from confusion_lab.panel import wire
from confusion_lab.text import LANGUAGES, Text
from metrics import ConfusionMatrix

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
each_lesson = pytest.mark.parametrize("lesson", COURSE.values(), ids=COURSE)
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


def controls(lesson):
    """Every (name, value) that a button of this lesson can send, and any value to any control."""
    frames = (lesson.frame(state, Text("en")) for state in lesson.examples.values())
    html = "".join(str(frame.html()) for frame in frames)
    buttons = sorted(set(re.findall(r'<button[^>]* name="(.*?)" value="(.*?)"', html)))
    inputs = sorted(set(re.findall(r'<input[^>]* name="(\w+?)(?:_exact)?"', html)))
    names = st.sampled_from(inputs) | st.sampled_from([*lesson.actions, *vars(lesson.opening)])
    return st.sampled_from(buttons) | st.tuples(names, VALUES)


CONTROLS = {lesson: controls(lesson) for lesson in COURSE.values()}


def check_frame(lesson, state, language):
    frame = lesson.frame(state, Text(language))
    json.dumps(wire.figures(frame, []), allow_nan=False)
    assert frame.summary
    assert (
        not re.search(r"[>:(] ?-?(nan|inf)(<|%|\))", str(frame.html()))
        or "nan" in state.query()
        or "inf" in state.query()
    )
    assert state.from_link(dict(parse_qsl(state.query()))) == (state, [])


@each_lesson
@given(data=st.data(), language=st.sampled_from(LANGUAGES))
def test_any_link_opens(lesson, data, language):
    link = data.draw(st.dictionaries(st.sampled_from(list(vars(lesson.opening))), VALUES))
    state, rejected = lesson.opening.from_link(link)
    assert all(getattr(state, name) == getattr(lesson.opening, name) for name in rejected)
    check_frame(lesson, state, language)


@each_lesson
@given(data=st.data(), language=st.sampled_from(LANGUAGES))
def test_any_changes_leave_a_state_that_its_link_restores(lesson, data, language):
    state, _ = lesson.apply(lesson.opening, data.draw(st.lists(CONTROLS[lesson], max_size=10)))
    check_frame(lesson, state, language)


@each_lesson
def test_examples_draw_valid_plotly_figures(lesson):
    assert 2 <= len(lesson.steps) <= 3
    for state in lesson.examples.values():
        for figure in wire.figures(lesson.frame(state, Text("ko")), []).values():
            assert go.Figure(figure).data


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
    assert f1.LESSON.apply(state, swaps) == (start, False)


def test_a_class_that_is_taken_away_comes_back_as_it_was():
    lesson = multiclass.LESSON
    assert lesson.apply(lesson.opening, [("classes", "2"), ("classes", "3")])[0] == lesson.opening


def test_the_lowest_cost_can_be_to_flag_nothing():
    lesson = COURSE["threshold"]
    state, _ = lesson.apply(lesson.examples["labels"], [("miss_cost", "0.1"), ("best", "cost")])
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
        "almost_level": 0 < abs(m.f1 - m.negative_f1) < 0.001,
        "f1_higher": m.f1 > m.macro_f1 > m.negative_f1,
        "macro_higher": m.f1 < m.macro_f1 < m.negative_f1,
    }
    assert claims[f1.situation(m)]
    assert all(f1.LESSON.frame(F1State(**vars(m)), Text(each)).summary for each in LANGUAGES)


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
    rows = list(
        csv.DictReader(
            imbalance.as_csv(imbalance.EXAMPLES["rare"].but(measures="accuracy,precision"))
            .decode()
            .splitlines()
        )
    )
    assert (rows[0]["share_of_positives"], rows[-1]["share_of_positives"]) == ("0.001", "0.999")
    row = next(row for row in rows if row["share_of_positives"] == "0.01")
    assert (row["accuracy"], row["accuracy_blind_baseline"], row["precision"]) == (
        "0.99",
        "0.99",
        "",
    )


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
