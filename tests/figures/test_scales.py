import re

import pytest

from confusion_lab.figures.controls import count_slider, slider
from confusion_lab.figures.formulas import measure_formula
from confusion_lab.figures.scores import Bar, bars
from confusion_lab.live.ladders import PERCENTS, RATIOS
from confusion_lab.text import Text
from metrics import ConfusionMatrix

EN = Text("en")


def landmarks(control):
    found = re.findall(r'<small style="--at:([\d.]+%)">([^<]+)', str(control))
    return {label: place for place, label in found}


@pytest.mark.parametrize(
    ("draw", "labels"),
    [
        (lambda at: slider("p", "", at, 0.1, 50, ladder=PERCENTS), ["0.1", "1", "10", "50"]),
        (lambda at: slider("r", "", at, 0.1, 10, ladder=RATIOS), ["0.1", "1", "10"]),
        (lambda at: count_slider("n", "", int(at)), ["100", "10,000", "1,000,000"]),
    ],
)
def test_a_landmark_stands_where_the_thumb_does_at_its_value(draw, labels):
    marks = landmarks(draw(1))
    assert list(marks) == labels
    for label, place in marks.items():
        thumb = re.search(
            r'type="range"[^>]*--at:([\d.]+%)', str(draw(float(label.replace(",", ""))))
        )
        assert thumb[1] == place


def test_only_a_bar_from_minus_one_names_its_ends():
    assert "−1" in str(bars([Bar("mcc", "MCC", 0.3)], EN))
    assert "−1" not in str(bars([Bar("f1", "F1", 0.3)], EN))


def test_a_product_cannot_be_read_as_a_decimal():
    drawn = measure_formula("f1", "F1", ConfusionMatrix(tp=32, fn=0, fp=48, tn=176), EN)
    assert "2×32" in re.sub(r"<[^>]+>|\s", "", str(drawn))
