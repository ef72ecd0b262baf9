import re

from hypothesis import given
from hypothesis import strategies as st

from confusion_lab.figures.matrix import matrix_table, plain_classes
from confusion_lab.text import Text, percent
from metrics import ExpectedMatrix


@given(*[st.just(0.0) | st.floats(0, 50) | st.floats(0, 1e9)] * 4)
def test_rounded_cells_add_up_and_stay_near(tp, fn, fp, tn):
    expected = ExpectedMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    whole = expected.rounded()
    assert abs(whole.total - expected.total) <= 0.500001
    assert abs(whole.positives - expected.positives) <= 0.500001
    for cell, amount in vars(expected).items():
        assert abs(getattr(whole, cell) - amount) <= (1.5 if amount else 0)


def test_the_table_shows_whole_cases_but_leaves_weights_alone():
    t, matrix = Text("en"), ExpectedMatrix(tp=35.53, fn=1.87, fp=498.13, tn=9464.47)

    def cells(**options):
        html = str(matrix_table(matrix, plain_classes(t), t, **options))
        return re.findall(r'data-metric="\w+">(.*?)<', html)

    assert cells() == ["35", "2", "498", "9,465"]
    assert cells(is_weighted=True) == ["35.53", "1.87", "498.13", "9,464.47"]


def test_a_share_near_either_end_keeps_two_digits():
    shares = (0.0014, 0.9986, 0.001, 0.999, 0.00037, 0.00999, 0.01, 0.1, 1 - 1e-12)
    written = "0.14% 99.86% 0.1% 99.9% 0.037% 1% 1% 10% >99.999999%"
    assert " ".join(map(percent, shares)) == written
