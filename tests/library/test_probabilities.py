"""The measures of probabilities, and what a guesser expects of them and of average precision."""

import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.special import digamma
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from metrics import (
    blind_baselines,
    brier_score,
    expected_average_precision,
    log_loss,
    reliability_curve,
)

ROWS = st.lists(
    st.tuples(st.integers(0, 1), st.integers(1, 63).map(lambda n: n / 64), st.integers(1, 5)),
    min_size=1,
    max_size=40,
)
MEASURES = [brier_score, log_loss, reliability_curve]


@given(ROWS)
def test_they_equal_scikit_learns(rows):
    truth, said, counts = zip(*rows, strict=True)
    for weights in (None, counts):
        theirs = {"sample_weight": weights, "labels": [0, 1]}
        brier = sk.brier_score_loss(truth, said, pos_label=1, **theirs)
        assert brier_score(truth, said, counts=weights) == approx(brier)
        assert log_loss(truth, said, counts=weights) == approx(sk.log_loss(truth, said, **theirs))


@given(ROWS, st.sampled_from([1, 4, 10]))
def test_the_reliability_curve_equals_scikit_learns(rows, bins):
    truth, said, counts = zip(*rows, strict=True)
    curve = reliability_curve(truth, said, counts=counts, bins=bins)
    observed, predicted = calibration_curve(
        np.repeat(truth, counts), np.repeat(said, counts), n_bins=bins, pos_label=1
    )
    assert (curve.predicted, curve.observed) == (approx(predicted), approx(observed))
    assert curve.cases.sum() == sum(counts)


def test_certainty():
    assert str(log_loss([1, 0], [1, 0])) == "0.0"
    assert log_loss([1, 0], [0, 0]) == math.inf
    assert log_loss([1, 0], [0, 0], counts=[0, 3]) == 0
    assert reliability_curve([1, 0], [1, 0]).predicted.tolist() == [0, 1]


def test_no_cases_is_undefined():
    assert math.isnan(brier_score([1], [0.5], counts=[0]))
    assert len(reliability_curve([1], [0.5], counts=[0]).cases) == 0


def test_a_named_positive_class():
    assert brier_score(["ok", "fraud"], [0, 0.5], positive="fraud") == 0.125


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize(
    ("said", "complaint"),
    [([0.5, 40], "index 1 holds 40"), ([0.5, math.nan], "finite"), ([0.5], "lengths differ")],
)
def test_bad_input(measure, said, complaint):
    with pytest.raises(ValueError, match=complaint):
        measure([0, 1], said)


@pytest.mark.parametrize("positives", [0, 2, 50, 100])
def test_the_best_blind_probability_is_the_share(positives):
    blind, truth = blind_baselines(positives, 100 - positives), np.arange(100) < positives
    for measure in (brier_score, log_loss):
        best = min(measure(truth, np.full(100, said / 100)) for said in range(101))
        assert getattr(blind, measure.__name__) == approx(best)


@pytest.mark.parametrize(("positives", "negatives"), [(1, 1), (1, 6), (4, 4), (5, 2), (3, 0)])
def test_expected_average_precision_is_the_mean_over_every_order(positives, negatives):
    places = np.arange(positives + negatives)
    areas = [
        sk.average_precision_score(np.isin(places, chosen), places)
        for chosen in combinations(places, positives)
    ]
    assert expected_average_precision(positives, negatives) == approx(np.mean(areas))


@pytest.mark.parametrize("cases", [199, 200, 10**6, 10**15])
def test_expected_average_precision_of_one_positive_is_its_mean_reciprocal_rank(cases):
    harmonic = digamma(cases + 1) + np.euler_gamma
    assert expected_average_precision(1, cases - 1) == approx(harmonic / cases, rel=1e-13, abs=0)


def test_expected_average_precision_needs_a_positive():
    assert math.isnan(expected_average_precision(0, 5))
    assert expected_average_precision(1, 0) == 1


def test_a_long_column_is_binned_whole():
    random = np.random.default_rng(0)
    said = random.random(100_000)
    truth = random.random(len(said)) < said
    curve = reliability_curve(truth, said)
    observed, predicted = calibration_curve(truth, said, n_bins=10)
    assert curve.cases.sum() == len(said)
    assert (curve.observed, curve.predicted) == (approx(observed), approx(predicted))
