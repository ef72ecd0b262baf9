import html
import re
from fractions import Fraction

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st
from pytest import approx

from confusion_lab.lessons.f1.comparison import ranking_verdict
from confusion_lab.lessons.f1.lab import LAB, situation
from confusion_lab.lessons.f1.state import EXAMPLES, F1State
from confusion_lab.lessons.f1.story import FIRST, LAZY, SCENES
from confusion_lab.live.ladders import COUNTS
from confusion_lab.text import LANGUAGES, Text
from metrics import ConfusionMatrix, blind_baselines
from tests.visitor import Visitor, is_nearest_guess, near, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize(
    ("name", "cells", "scores"),
    [
        ("always_positive", (100, 0, 200, 0), (0.3333, 0.5, 0, 0.25)),
        ("always_negative", (0, 100, 0, 200), (0.6667, 0, 0.8, 0.4)),
        ("rare", (0, 100, 0, 9900), (0.99, 0, 0.9950, 0.4975)),
        ("common", (9900, 0, 100, 0), (0.99, 0.9950, 0, 0.4975)),
        ("good", (95, 5, 10, 190), (0.95, 0.9268, 0.9620, 0.9444)),
        ("far_apart", (50, 50, 10, 9890), (0.994, 0.625, 0.9970, 0.8110)),
        ("model_a", (90, 10, 100, 100), (0.6333, 0.6207, 0.6452, 0.6329)),
        ("model_b", (45, 55, 10, 190), (0.7833, 0.5806, 0.8539, 0.7173)),
    ],
)
def test_scenarios(name, cells, scores):
    m = EXAMPLES[name](F1State()).matrix
    assert (m.tp, m.fn, m.fp, m.tn) == cells
    assert (m.accuracy, m.f1, m.negative_f1, m.macro_f1) == near(*scores)


def test_the_opening_example_and_its_guessers():
    m, blind = LAB.opening.matrix, blind_baselines(100, 200)
    assert (m.precision, m.recall, blind.f1, blind.macro_f1) == near(1 / 3, 1, 0.5, 0.5)
    assert F1State.of(30, 60, 60, 120).matrix.macro_f1 == approx(0.5)
    a, b = (EXAMPLES[name](F1State()).matrix for name in ("model_a", "model_b"))
    assert ranking_verdict(a, b) == "f1_pinned"
    assert ranking_verdict(a.swapped(), b.swapped()) == "current"


def test_the_twelve_animals():
    first, lazy = FIRST.matrix, LAZY.matrix
    assert (*vars(first).values(), *vars(lazy).values()) == (3, 1, 2, 6, 4, 0, 8, 0)
    assert (first.f1, first.negative_f1, first.macro_f1) == near(0.6667, 0.8, 0.7333)
    assert (lazy.f1, lazy.macro_f1) == (0.5, 0.25)


@given(*[st.integers(0, 12)] * 4)
def test_when_the_two_meet(tp, fn, fp, tn):
    m = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    assume(m.positives and m.negatives)
    assert m.f1 - m.macro_f1 == approx((m.f1 - m.negative_f1) / 2)
    assert (m.f1 == m.macro_f1) == (tp == tn or fn + fp == 0)
    assert m.swapped().macro_f1 == m.macro_f1
    assert m.iou == approx(m.dice / (2 - m.dice))


@given(st.integers(0, 97), st.integers(0, 211), st.lists(st.sampled_from(COUNTS.rungs), max_size=6))
def test_rates_survive_any_resizing(tp, fp, sizes):
    start = state = F1State.of(tp, 97 - tp, fp, 211 - fp)
    for size in sizes:
        state, refused = LAB.apply(state, [("positives", str(size)), ("negatives", str(size))])
        state, _ = F1State.from_link(state.link())
        assert not refused and abs(state.tp - Fraction(tp, 97) * size) <= Fraction(1, 2)
    swaps = [("swap", ""), ("negatives", "97"), ("swap", ""), ("negatives", "211")]
    assert LAB.apply(state, swaps) == (start, "")


@given(*[st.integers(0, 3)] * 4)
@example(1000, 1, 1, 999)
def test_the_sentence_is_true(tp, fn, fp, tn):
    m = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    claims = {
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
    assert not m.total or claims[situation(m)]
    assert all(LAB.draw(F1State(**vars(m)), Text(each)).summary for each in LANGUAGES)


def test_a_bad_value_spares_the_rest_of_the_link():
    state, rejected = F1State.from_link({"tp": "-1", "fn": "7", "fp": "1000000001", "tn": "x"})
    assert rejected == ["tp", "fp", "tn"] and state == F1State(fn=7)


def test_examples_change_the_visitors_own_numbers():
    own = F1State.of(20, 20, 30, 30, pin=(1, 2, 3, 4))
    assert EXAMPLES["good"](own) == F1State.of(38, 2, 3, 57, pin=(1, 2, 3, 4))
    assert EXAMPLES["rare"](own.but(pos="spam")) == F1State.of(0, 100, 0, 9900)


def test_two_classes_cannot_be_given_one_name():
    state, refusal = LAB.apply(F1State(pos="ill"), [("neg", "Ill")])
    assert (state.neg, refusal) == ("", "app.refused.same_name")
    assert F1State(pos="dog").classes(Text("en"))[:2] == ("dog", "cat")


def test_the_right_guess_is_the_nearest():
    assert is_nearest_guess(SCENES["always_cat"], LAZY.matrix.f1, (0.1, 0.5, 0.9))


def test_what_is_said_is_true_as_it_is_shown():
    page = Visitor("f1", "tp=95&fn=5&fp=10&tn=190").html
    assert "stands 0.017 above" in page and "0.018" not in page


def test_a_released_link_opens_whole():
    assert opens_whole(
        LAB, "tp=1&fn=2&fp=5&tn=5&pos=a&neg=b&swapped=1&tp_rate=3,10&fp_rate=49,100&pin=1,2,3,4"
    )


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("", ["0.500", "0.250", "0.000"]),
        ("tp=3&fn=1&fp=2&tn=6", ["0.667", "0.733", "0.800"]),
        ("tp=5&fn=0&fp=0&tn=0", ["1.000", "1.000", "undefined"]),
    ],
)
def test_the_first_screen_shows_macro_f1_between_the_two_classes(query, shown):
    visitor = Visitor("f1", query)
    assert visitor.shows("f1", "macro_f1", "negative_f1") == shown
    assert ("halfway" in visitor.words) == ("undefined" not in shown)


def test_the_pinned_model_follows_the_class_counts():
    changes = [("example", "model_a"), ("pinning", "on"), ("example", "model_b")]
    state, _ = LAB.apply(F1State(), [*changes, ("positives", "3"), ("negatives", "0")])
    assert (state.pinned.positives, state.pinned.negatives) == (3, 0)
    state, _ = LAB.apply(state, [("positives", "1000"), ("negatives", "50")])
    assert state.pinned == ConfusionMatrix(tp=900, fn=100, fp=25, tn=25)


def test_a_pinned_models_cell_may_pass_the_limit_of_a_typed_count():
    visitor = Visitor("f1", "tp=1000000000&fn=1000000000&fp=1000000000&tn=1000000000&pin=1,3,1,3")
    assert "1,500,000,000" in visitor.words


@given(st.sampled_from(sorted(EXAMPLES)), *[st.integers(0, 15).map(str)] * 4)
def test_a_model_ties_with_its_own_pin_at_any_size_and_after_a_swap(example, a, b, c, d):
    changes = [("example", example), ("positives", a), ("negatives", b), ("pinning", "on")]
    state = F1State()
    for change in [*changes, ("swap", ""), ("positives", c), ("negatives", d), ("swap", "")]:
        state = LAB.change(state, *change)
        if state.pin and all(state.sizes) and "0" not in (a, b):
            assert state.pinned == state.matrix


def test_the_pair_goes_on_to_imbalance():
    page = Visitor("f1", "tp=45&fn=55&fp=10&tn=190&pin=9,1,5,5&pos=sepsis").html
    query = html.unescape(re.search(r'href="./imbalance\?(.*?)"', page)[1])
    there = Visitor("imbalance", query)
    assert not there.reply["rejected"] and there.link["pos"] == "sepsis"
    assert there.shows("f1", "rival_f1") == ["0.581", "0.621"]


def test_the_animals_make_the_fractions():
    asked = Visitor("f1", "", *SCENES["questions"].moves, part="questions")
    assert asked.shows("recall", "precision") == ["0.750", "0.600"]
    assert asked.html.count("data-actor") == 12 + (3 + 4) + (3 + 5)
    assert "(3 + 3) / (4 + 5)" in Visitor("f1", part="f1").words


def test_the_bars_level_to_a_quarter():
    assert "0.250" not in Visitor("f1", part="macro").words
    assert "they meet at  0.250" in Visitor("f1", "", ("levelled", "1"), part="macro").words


def test_looking_for_dogs_opens_the_lab_on_the_dogs_f1():
    lab = Visitor("f1", "", ("from_scene", f"turns?{LAZY.but(turn='dog').query()}"))
    assert lab.shows("f1", "negative_f1") == ["0.000", "0.500"] and lab.link["swapped"] == "1"


def test_one_name_of_the_visitors_never_stands_against_a_dog():
    assert F1State(pos="sepsis").classes(Text("en"))[:2] == ("sepsis", "not sepsis")
    assert F1State(neg="ham").classes(Text("en"))[:2] == ("not ham", "ham")


def test_show_me_leaves_the_boxes_with_other_counts():
    _, answers = SCENES["boxes"].moves[-1]
    assert FIRST.but(answers=answers).matrix != FIRST.matrix


def test_the_rivals_f1_can_be_checked_for_either_class():
    assert "(90 + 90) / (100 + 190)" in Visitor("f1", "", part="which").words
    assert "(190 + 190) / (200 + 245)" in Visitor("f1", "", ("turn", "dog"), part="which").words
