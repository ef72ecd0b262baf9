"""Property tests: wherever a measure is defined, it equals scikit-learn's."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics as sk

import metrics
from metrics import ConfusionMatrix, ExpectedMatrix, MulticlassMatrix, Ranking

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning:sklearn")
NAN = {"zero_division": np.nan}

ANY_CLASSES = {
    "accuracy": sk.accuracy_score,
    "balanced_accuracy": sk.balanced_accuracy_score,
    "macro_f1": lambda y, p: sk.f1_score(y, p, average="macro"),
    "micro_f1": lambda y, p: sk.f1_score(y, p, average="micro"),
    "weighted_f1": lambda y, p: sk.f1_score(y, p, average="weighted"),
    "mcc": lambda y, p: sk.matthews_corrcoef(y, p) if min(len({*y}), len({*p})) > 1 else math.nan,
    "kappa": lambda y, p: sk.cohen_kappa_score(y, p) if len({*y, *p}) > 1 else math.nan,
}
TWO_CLASSES = ANY_CLASSES | {
    "precision": lambda y, p: sk.precision_score(y, p, **NAN),
    "recall": lambda y, p: sk.recall_score(y, p, **NAN),
    "specificity": lambda y, p: sk.recall_score(y, p, pos_label=0, **NAN),
    "npv": lambda y, p: sk.precision_score(y, p, pos_label=0, **NAN),
    "f1": lambda y, p: sk.f1_score(y, p, **NAN),
    "negative_f1": lambda y, p: sk.f1_score(y, p, pos_label=0, **NAN),
    "iou": lambda y, p: sk.jaccard_score(y, p) if any(y + p) else math.nan,
}


def columns(*values, min_size=1):
    rows = st.lists(st.tuples(*values), min_size=min_size, max_size=40)
    return rows.map(lambda rows: [list(column) for column in zip(*rows, strict=True)])


BIT = st.integers(0, 1)
SCORE = st.one_of(st.sampled_from([0.1, 0.4, 0.5, 0.9]), st.floats(-50, 50))


@pytest.mark.parametrize("name", TWO_CLASSES)
@given(columns(BIT, BIT))
def test_two_classes(name, data):
    matrix = ConfusionMatrix.from_labels(*data)
    expected = approx(TWO_CLASSES[name](*data), nan_ok=True)
    assert getattr(matrix, name) == expected
    many = ExpectedMatrix(**{cell: np.array([n, n]) for cell, n in vars(matrix).items()})
    assert getattr(many, name)[1] == expected


@pytest.mark.parametrize("name", ANY_CLASSES)
@given(columns(st.sampled_from("abcd"), st.sampled_from("bcde")))
def test_many_classes_some_absent(name, data):
    matrix = MulticlassMatrix.from_labels(*data, classes=list("fedcba"))
    assert getattr(matrix, name) == approx(ANY_CLASSES[name](*data), nan_ok=True)


@given(columns(BIT, BIT), st.floats(0.1, 10))
def test_f_beta_and_overlap(data, beta):
    m = ConfusionMatrix.from_labels(*data)
    assert m.f_beta(beta) == approx(sk.fbeta_score(*data, beta=beta, **NAN), nan_ok=True)
    assert (metrics.dice(*data), metrics.iou(*data)) == approx((m.f1, m.iou), nan_ok=True)
    if m.positives and m.predicted_positives:
        assert metrics.f_beta(m.precision, m.recall, beta) == approx(m.f_beta(beta))


@given(columns(BIT, SCORE, st.integers(1, 5), min_size=2), st.booleans())
def test_areas_and_curves_with_ties(data, is_counted):
    y, s, counts = data
    assume(len({*y}) == 2)
    counts = counts if is_counted else None
    ranking = Ranking(y, s, counts=counts)
    assert ranking.roc_auc == approx(sk.roc_auc_score(y, s, sample_weight=counts))
    assert ranking.average_precision == approx(
        sk.average_precision_score(y, s, sample_weight=counts)
    )
    fpr, tpr, thresholds = sk.roc_curve(y, s, sample_weight=counts, drop_intermediate=False)
    np.testing.assert_allclose([*ranking.roc_curve(), ranking.thresholds], [fpr, tpr, thresholds])
    precision, recall, _ = sk.precision_recall_curve(y, s, sample_weight=counts)
    np.testing.assert_allclose(
        np.array(ranking.pr_curve())[:, 1:], [recall[-2::-1], precision[-2::-1]]
    )
    assert ranking.trapezoid_pr_area == approx(sk.auc(recall, precision))


@given(columns(BIT, SCORE), SCORE)
def test_a_threshold_flags_scores_at_or_above_it(data, threshold):
    y, s = data
    assert Ranking(y, s).at(threshold) == ConfusionMatrix.from_labels(y, np.array(s) >= threshold)


@pytest.mark.parametrize(
    "objective",
    [lambda m: m.f1, lambda m: m.macro_f1, lambda m: m.youden_j, lambda m: -m.cost(0.3)],
)
@given(columns(BIT, SCORE, min_size=2))
def test_no_threshold_beats_the_best(objective, data):
    assume(len({*data[0]}) == 2)
    ranking = Ranking(*data)
    every = [objective(ranking.at(threshold)) for threshold in [*data[1], math.inf]]
    assert objective(ranking.at(ranking.best_threshold(objective))) == approx(max(every))


@pytest.mark.parametrize("seed", range(10))
def test_one_versus_rest_areas(seed):
    random = np.random.default_rng(seed)
    y, votes = random.integers(0, 4, 80), random.integers(1, 5, (80, 4))
    s = votes / votes.sum(axis=1, keepdims=True)
    assert metrics.roc_auc(y, s) == approx(sk.roc_auc_score(y, s, multi_class="ovr"))
    assert metrics.average_precision(y, s) == approx(sk.average_precision_score(np.eye(4)[y], s))
    absent = np.column_stack([s, s[:, 0]])
    assert metrics.roc_auc(y, absent, classes=range(5)) == approx(metrics.roc_auc(y, s))


@pytest.mark.parametrize("sizes", [(100, 200), (1, 99), (99, 1), (50, 50), (5, 15, 80), (1, 1, 98)])
def test_baselines_are_the_best_that_guessing_expects(sizes):
    grid = [q for q in product(range(101), repeat=len(sizes) - 1) if sum(q) <= 100]
    guessers = [MulticlassMatrix(np.outer(sizes, [*q, 100 - sum(q)])) for q in grid]
    baselines = metrics.blind_baselines(*sizes)
    for name in ("accuracy", "macro_f1", "weighted_f1", "balanced_accuracy", "mcc", "kappa"):
        best = np.nanmax([getattr(guesser, name) for guesser in guessers])
        assert best - 1e-12 <= getattr(baselines, name) <= best + 1e-3, name
    for name in ("f1", "precision", "recall", "specificity", "npv"):
        best = np.nanmax([getattr(guesser.per_class, name)[0] for guesser in guessers])
        assert getattr(baselines, name) == approx(best), name
