import math

import pytest
from pytest import approx

from confusion_lab.lessons.multiclass.lab import EXAMPLES, LAB
from confusion_lab.lessons.multiclass.story import FACTS, SCENES
from tests.visitor import Visitor, is_nearest_guess, near, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_many_classes():
    rivals, opening = FACTS["rivals"], LAB.opening
    assert (rivals.macro_f1, rivals.f1_of_macro_means) == near(0.4172, 0.5429)
    always_cat = opening.but(cells=(100, 0, 200, 0)).matrix
    assert always_cat.macro_f1 == 0.25 and math.isnan(always_cat.f1_of_macro_means)
    assert opening.matrix.micro_f1 == opening.matrix.accuracy == 0.9
    even = EXAMPLES["even"](opening).matrix
    assert even.per_class.recall == approx(opening.matrix.per_class.recall)
    assert set(even.actual) == {500}


def test_a_class_that_is_taken_away_comes_back_as_it_was():
    assert LAB.apply(LAB.opening, [("classes", "2"), ("classes", "3")])[0] == LAB.opening


def test_a_class_keeps_its_mix_through_resizing():
    changes = [("size_2", size) for size in ("7", "0", "1000", "50")]
    assert LAB.apply(LAB.opening, changes[:3])[0].rows[2] == [600, 360, 40]
    assert LAB.apply(LAB.opening, changes)[0] == LAB.opening


def test_examples_keep_the_visitors_own_numbers():
    assert EXAMPLES["fold"](LAB.opening.but(cells=range(16))).cells == tuple(range(16))


def test_two_classes_cannot_be_given_one_name():
    assert LAB.apply(LAB.opening, [("name_0", "x"), ("name_2", "x")])[1] == "app.refused.same_name"


def test_the_right_guess_is_the_nearest():
    assert is_nearest_guess(SCENES["macro"], FACTS["m"].macro_f1, (0.3, 0.6, 0.9))


def test_what_is_said_is_true_as_it_is_shown():
    page = Visitor("multiclass", "focus=2").html
    assert "≈ 0.640" in page and "= 0.640" not in page


def test_a_released_link_opens_whole():
    assert opens_whole(LAB, 'cells=1,2,3,4&names=["a,b","c"]&focus=0&mix=2,4,3,4')
