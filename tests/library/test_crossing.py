import numpy as np
import pytest
from pytest import approx

from metrics import ConfusionMatrix, ExpectedMatrix
from metrics.crossing import crossing

MEASURES = ("f1", "macro_f1", "accuracy")


def model(recall, specificity, share=0.5):
    return ExpectedMatrix.from_rates(
        recall=recall, specificity=specificity, positives=share, negatives=1 - share
    )


@pytest.mark.parametrize(
    ("measure", "share"), [("f1", 0.3258), ("macro_f1", 0.3739), ("accuracy", 0.4)]
)
def test_a_careful_and_an_eager_model_cross_once(measure, share):
    careful, eager = model(0.8, 0.95, share=0.01), model(0.95, 0.85)
    assert crossing(careful, eager, measure) == (0, approx((share,), abs=5e-5))
    assert crossing(eager, careful, measure) == (1, approx((share,), abs=5e-5))


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("worse", [(0.7, 0.95), (0.8, 0.9), (0.1, 0.3)])
def test_a_model_as_good_on_both_rates_is_never_behind(measure, worse):
    assert crossing(model(*worse, share=0.37), model(0.8, 0.95), measure) == (1, ())


@pytest.mark.parametrize("measure", MEASURES)
def test_equal_rates_are_equal_however_they_were_entered(measure):
    counted = ConfusionMatrix(tp=24, fn=6, fp=97, tn=873)
    assert crossing(counted, model(0.8, 0.9, share=0.123), measure) == (None, ())


def test_models_that_find_nothing_have_the_same_f1():
    assert crossing(model(0, 1), model(0, 0.2)) == (None, ())


@pytest.mark.parametrize("measure", MEASURES)
def test_the_leader_is_ahead_at_every_share(measure):
    random, shares = np.random.default_rng(0), np.linspace(0.0005, 0.9995, 500)
    for rates in random.integers(0, 21, (1500, 2, 2)) / 20:
        leader, crossings = crossing(*(model(*each) for each in rates), measure)
        first, second = (getattr(model(*each, shares), measure) for each in rates)
        signs = {0: 1, 1: -1, None: 0}[leader] * (-1) ** np.searchsorted(crossings, shares)
        is_apart = abs(first - second) > 1e-9
        assert (np.sign(first - second) == signs)[is_apart].all(), rates


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="both positives and negatives"):
        crossing(ConfusionMatrix(tp=1, fn=1, fp=0, tn=0), model(0.5, 0.5))
    with pytest.raises(ValueError, match="measure must be"):
        crossing(model(0.5, 0.5), model(0.5, 0.5), "mcc")
