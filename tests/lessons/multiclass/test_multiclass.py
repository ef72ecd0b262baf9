import math
import re

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import classification_report

from confusion_lab.lessons.multiclass.bells import ANIMALS, LEFT, RIGHT
from confusion_lab.lessons.multiclass.lab import EXAMPLES, LAB
from confusion_lab.lessons.multiclass.story import FACTS, SCENES
from tests.visitor import Visitor, is_nearest_guess, near, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_many_classes():
    rivals, opening = LAB.opening.but(cells=(47, 3, 45, 5)).matrix, LAB.opening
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
    assert EXAMPLES["add"](LAB.opening.but(cells=range(4))).rows == [
        [0, 1, 0],
        [2, 3, 0],
        [0, 0, 50],
    ]


def test_two_classes_cannot_be_given_one_name():
    assert LAB.apply(LAB.opening, [("name_0", "x"), ("name_2", "x")])[1] == "app.refused.same_name"


def test_the_right_guess_is_the_nearest():
    assert is_nearest_guess(SCENES["macro"], FACTS["m"].macro_f1, (0.3, 0.6, 0.9))


def test_what_is_said_is_true_as_it_is_shown():
    page = Visitor("multiclass").html
    assert "≈ 0.640" in page and "= 0.640" not in page


def test_a_released_link_opens_whole():
    assert opens_whole(LAB, 'cells=1,2,3,4&names=["a,b","c"]&focus=0&mix=2,4,3,4')


@pytest.mark.parametrize("size", [2, 3, 8])
def test_the_table_has_the_numbers_of_classification_report_in_their_order(size):
    cells = np.random.default_rng(size).integers(1, 14, size * size)
    printed = classification_report(
        *np.divmod(np.repeat(range(size * size), cells), size), digits=9
    )
    expected = [float(n) for line in printed.splitlines()[2:] for n in line[13:].split()]
    page = Visitor("multiclass", f"cells={','.join(map(str, cells))}").html
    table = re.search(r'<table class="class-report.*?</table>', page)[0]
    assert [float(n) for n in re.findall(r">([\d.]+)</td>", table)] == approx(expected, abs=5.1e-4)


def test_a_class_that_is_never_named_leaves_the_precisions_undefined():
    visitor = Visitor("multiclass", "cells=100,0,200,0")
    shown = visitor.shows("macro_precision", "weighted_precision", "macro_f1")
    assert shown == ["undefined", "undefined", "0.250"]
    assert "scikit-learn counts such a value as 0" in visitor.words


def test_each_row_shows_its_working():
    visitor = Visitor("multiclass", "", ("focus", "0"))
    assert "532 times, and is right 475 times" in visitor.words
    visitor.do(("average", "weighted"))
    assert "focus" not in visitor.link and "≈ 0.880" in visitor.words
    visitor.do(("average", "accuracy"))
    assert "475 + 423 + 2 1,000 = 0.900" in " ".join(visitor.words.split())


def test_the_folded_boxes_hold_all_nine():
    page = Visitor("multiclass", "focus=0", part="fold").html
    sums = re.findall(r'<td class="sum">.*?<b>(\d+)</b>(.*?)</td>', page)
    parts = [[int(n) for n in re.findall(r">(\d+)</span>", inside)] for _, inside in sums]
    assert parts == [[475], [25, 0], [27, 30], [423, 0, 18, 2]]
    assert [int(total) for total, _ in sums] == [sum(each) for each in parts]


def test_the_last_step_opens_from_a_released_link_and_raises_macro_f1():
    visitor = Visitor("multiclass", "cells=47,3,45,5", part="formulas")
    assert not visitor.reply["rejected"] and visitor.shows("macro_f1") == ["0.440"]
    visitor.do(("power", "0.45"))
    assert visitor.shows("macro_f1", "accuracy", "f1_2") == ["0.546", "0.881", "0.262"]
    assert "rises from 0.440" in visitor.words
    visitor.do(("power", "1"))
    assert visitor.shows("macro_f1") == ["0.394"] and "Up from" not in visitor.words


@pytest.mark.parametrize("border", ANIMALS.stretches(0.3)[0])
def test_either_border_follows_the_pointer(border):
    place = f"{(border - LEFT) / (RIGHT - LEFT)},0.5"
    assert Visitor("multiclass", "", ("border", place), part="formulas").link["power"] == "0.3"


def test_widening_the_zones_raises_macro_f1_and_then_lowers_it():
    page = Visitor("multiclass", "", *[("widen", "wider")] * 4, part="formulas")
    assert "More rabbits and dogs are found" in page.words
    page.do(*[("widen", "wider")] * 9)
    assert page.shows("macro_f1", "accuracy") == ["0.394", "0.569"]
