import csv
import math

import pytest
from pytest import approx

from confusion_lab.lessons.imbalance.exports import FILES
from confusion_lab.lessons.imbalance.lab import LAB
from confusion_lab.lessons.imbalance.state import MEASURES
from confusion_lab.lessons.imbalance.story import FACTS, RARE, SCENES
from confusion_lab.text import Text
from tests.visitor import Visitor, is_nearest_guess, near, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_both_traps_and_what_moves():
    rare, common = FACTS["rare"], FACTS["common"]
    assert (rare.total, rare.accuracy, rare.f1) == (10_000, 0.99, 0) and math.isnan(rare.precision)
    assert (common.accuracy, common.f1, common.macro_f1) == near(0.99, 0.9950, 0.4975)
    a, b = (LAB.opening.at(share) for share in (0.01, 0.6))
    still = {name for name in MEASURES if getattr(a, name) == approx(getattr(b, name))}
    assert still == {"recall", "specificity", "balanced_accuracy"}


def test_the_curves_as_csv():
    state = RARE.but(share=0.012345, measures="accuracy,precision")
    name, content = FILES["csv"](state, Text("en"))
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
    assert row.keys() >= set(MEASURES)


def test_the_right_guess_is_the_nearest():
    assert is_nearest_guess(SCENES["saying_no"], FACTS["rare"].accuracy, (0.01, 0.5, 0.99))


def test_what_is_said_is_true_as_it_is_shown():
    page = Visitor("imbalance", "specificity=0.992").html
    assert "about the same as" in page and "above the 0.990" not in page


def test_a_released_link_opens_whole():
    assert opens_whole(LAB, "share=0.2&recall=0.7&specificity=0.6&guesser=coin&measures=f1,mcc")
