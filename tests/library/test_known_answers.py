"""Small cases on which metric tools are known to go wrong, and input that must be refused."""

import math
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import metrics
from metrics import ConfusionMatrix, MulticlassMatrix, Ranking, average_precision, roc_auc


def test_nothing_predicted_positive():
    m = ConfusionMatrix.from_labels([1, 1, 1, 0, 0], [0] * 5)
    assert math.isnan(m.precision) and math.isnan(m.mcc) and m.f1 == 0


def test_precision_and_recall_both_zero():
    assert ConfusionMatrix.from_labels([1, 1, 0, 0, 0], [0, 0, 1, 0, 0]).f1 == 0
    assert metrics.harmonic_mean(0, 0) == 0


def test_a_declared_class_that_never_occurs():
    assert MulticlassMatrix.from_labels(list("aabb"), list("aabb"), classes="abc").macro_f1 == 1


def test_a_class_that_is_never_predicted():
    m = MulticlassMatrix.from_labels(list("aaabbc"), list("aaabbb"))
    assert (m.macro_f1, m.weighted_f1) == approx((0.6, 0.7667), abs=5e-5)


def test_the_other_macro_formula():
    m = MulticlassMatrix.from_labels(list("aaaaab"), list("abbbbb"))
    assert (m.macro_f1, m.f1_of_macro_means) == approx((1 / 3, 0.6))


def test_one_class_only():
    m = ConfusionMatrix.from_labels([1, 1, 1], [1, 1, 1])
    assert m == ConfusionMatrix(tp=3, fn=0, fp=0, tn=0) and m.accuracy == m.macro_f1 == 1
    assert np.isnan([m.mcc, m.kappa, roc_auc([1, 1, 1], [0.2, 0.6, 0.9])]).all()


@pytest.mark.parametrize("unit", [np.int32(20_000), np.int64(333_333_333)])
def test_no_overflow(unit):
    m = ConfusionMatrix(tp=3 * unit, fn=unit, fp=unit, tn=3 * unit)
    many = MulticlassMatrix([[3 * unit, unit], [unit, 3 * unit]])
    assert (m.mcc, m.kappa, many.mcc, many.kappa) == approx([0.5] * 4)


def test_tied_scores_in_any_row_order():
    for rows in permutations(zip([1, 1, 0, 0, 1, 0], [0.8, 0.4, 0.4, 0.4, 0.4, 0.1], strict=True)):
        y, s = zip(*rows, strict=True)
        assert (roc_auc(y, s), average_precision(y, s)) == approx((7 / 9, 11 / 15))


def test_a_constant_score():
    assert average_precision([1] + [0] * 9, [0.3] * 10) == approx(0.1)


def test_a_best_threshold_inside_a_tie():
    ranking = Ranking([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.2])
    assert ranking.best_threshold(lambda m: m.f1) == 0.5 and ranking.at(0.5).f1 == 0.8


def test_scores_that_are_not_probabilities():
    assert roc_auc([0, 1, 0, 1], [40, 45, 50, 55]) == 0.75


def test_worse_than_chance_is_not_flipped():
    assert roc_auc([1, 1, 0, 0, 0], [0.1, 0.5, 0.4, 0.7, 0.9]) == approx(1 / 6)


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_a_named_positive_class(container):
    y = container(["fraud", "ok", "ok", "fraud", "ok"])
    assert roc_auc(y, [0.9, 0.6, 0.2, 0.5, 0.1], positive="fraud") == approx(5 / 6)


@pytest.mark.parametrize("said", [[1.0, 0.0, 0.0, 0.0], [True, False, False, False]])
def test_one_label_in_three_spellings(said):
    assert ConfusionMatrix.from_labels([1, 0, 1, 0], said).accuracy == 0.75
    assert len(MulticlassMatrix.from_labels([1, 0, 1, 0], said).classes) == 2


def test_a_class_called_none():
    m = MulticlassMatrix.from_labels(
        ["None", "Mild", "Mild", "Severe"], ["None", "None", "Mild", "Mild"]
    )
    assert (m.total, m.accuracy) == (4, 0.5)


def test_an_interval_ends_at_one():
    ranking = Ranking([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6])
    assert (ranking.roc_auc, ranking.roc_auc_variance) == approx((8 / 9, 2 / 81))
    assert metrics.roc_auc_interval(ranking).high == 1


def test_an_empty_matrix_is_undefined_throughout():
    m = ConfusionMatrix(tp=0, fn=0, fp=0, tn=0)
    assert np.isnan([m.accuracy, m.f1, m.macro_f1, m.weighted_f1, m.mcc, m.kappa]).all()
    assert math.isnan(metrics.blind_baselines(0, 0).f1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ConfusionMatrix(tp=-1, fn=0, fp=0, tn=0), "tp must be a whole number"),
        (lambda: ConfusionMatrix(tp=1, fn=0.5, fp=0, tn=0), "fn must be a whole number"),
        (lambda: ConfusionMatrix(tp=1, fn=0, fp=math.nan, tn=0), "fp must be a whole number"),
        (lambda: MulticlassMatrix([[1, 2, 3], [4, 5, 6]]), "square"),
        (lambda: MulticlassMatrix([[1, -2], [4, 5]]), "0 or more"),
        (lambda: MulticlassMatrix.from_labels(["a"], ["b"], classes=["a"]), "not one of"),
        (lambda: MulticlassMatrix.from_labels(["1", "2"], [1, 2]), "mix text and numbers"),
        (lambda: ConfusionMatrix.from_labels([0, 1], [1]), "lengths differ"),
        (lambda: roc_auc([0, 1, 0], [0.1, 0.2]), "lengths differ"),
        (lambda: ConfusionMatrix.from_labels(["a", "b"], [1, 0], positive="a"), "mix text"),
        (lambda: ConfusionMatrix.from_labels([1, 0], [0.9, 0.1], positive=1), "holds scores"),
        (lambda: Ranking([0, 1], [1, 2]).sweep([math.nan]), "not nan"),
        (lambda: metrics.f_beta(0.5, 0, beta=0), "above 0"),
        (lambda: roc_auc([], []), "empty"),
        (lambda: roc_auc([0, 1, 0], [0.2, math.nan, 0.6]), "index 1 holds nan"),
        (lambda: average_precision([0, 1], [0.2, math.inf]), "finite"),
        (lambda: roc_auc([1, 2], [0.1, 0.2]), "positive="),
        (lambda: roc_auc(["a", None], [0.1, 0.2], positive="a"), "missing label"),
        (lambda: roc_auc(["a", math.nan], [0.1, 0.2], positive="a"), "missing label"),
        (lambda: roc_auc(["a", "b"], [0.1, 0.2], positive="c"), "none of the labels"),
        (lambda: metrics.dice([[1, 0]], [1, 0]), "shapes differ"),
        (lambda: metrics.dice([0.7], [1]), "soft mask"),
        (lambda: metrics.wilson_interval(3, 2), "cannot be"),
    ],
)
def test_bad_input_gets_a_clear_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()
