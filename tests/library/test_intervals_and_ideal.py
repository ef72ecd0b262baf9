"""Intervals and ideal curves, against slow versions written from the definitions."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import metrics
from metrics import Bell, ConfusionMatrix, IdealRanking, MulticlassMatrix, Ranking


def delong_variance(wins):
    return sum(wins.mean(axis=axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1))


@pytest.mark.parametrize("seed", range(20))
def test_delong_with_ties_and_counts(seed):
    random = np.random.default_rng(seed)
    y, counts = random.random(60) < 0.4, random.integers(0, 4, 60)
    a, b = (np.round(random.normal(y * lead, 1) * 2) for lead in (1.0, 0.5))
    truth = y.repeat(counts)
    first, second = (
        (np.sign(s[truth][:, None] - s[~truth]) + 1) / 2
        for s in (a.repeat(counts), b.repeat(counts))
    )
    assert Ranking(y, a, counts=counts).roc_auc_variance == approx(delong_variance(first))
    comparison, lead = metrics.compare_roc_auc(y, a, b, counts=counts), first - second
    z = lead.mean() / delong_variance(lead) ** 0.5
    assert (comparison.difference, comparison.p_value) == approx(
        (lead.mean(), 2 * stats.norm.sf(abs(z)))
    )
    assert metrics.compare_roc_auc(y, a, a).p_value == 1


@pytest.mark.parametrize(("hits", "trials"), [(0, 7), (3, 10), (10, 10), (231, 258)])
def test_wilson(hits, trials):
    expected = stats.binomtest(hits, trials).proportion_ci(method="wilson")
    assert metrics.wilson_interval(hits, trials) == approx(tuple(expected))
    f1 = metrics.f1_interval(ConfusionMatrix(tp=hits, fn=trials - hits, fp=0, tn=5))
    assert f1 == approx([2 * j / (1 + j) for j in expected])


@pytest.mark.parametrize("counts", [[[60, 10, 0], [15, 40, 5], [0, 10, 30]], [[50, 0], [30, 120]]])
def test_the_bootstrap_is_seeded_and_matches_resampling_rows(counts):
    matrix, size = MulticlassMatrix(counts), len(counts)
    intervals = metrics.bootstrap_intervals(matrix, seed=3)
    assert intervals == metrics.bootstrap_intervals(matrix, seed=3)
    rows, random = np.arange(size**2).repeat(matrix.counts.ravel()), np.random.default_rng(0)
    drawn = [np.bincount(random.choice(rows, len(rows)), minlength=size**2) for _ in range(2000)]
    scores = [MulticlassMatrix(cells.reshape(size, size)).macro_f1 for cells in drawn]
    assert intervals["macro_f1"] == approx(np.quantile(scores, [0.025, 0.975]), abs=0.01)


@pytest.mark.parametrize("spreads", [(0.12, 0.12), (0.02, 0.3), (0.25, 0.05)])
def test_a_large_sample_follows_the_ideal_curves(spreads):
    bells = {"positive": Bell(0.6, spreads[0]), "negative": Bell(0.4, spreads[1])}
    ideal = IdealRanking(**bells, positives=100_000, negatives=400_000)
    sample = ideal.sample(1)
    assert sample.roc_auc == approx(ideal.roc_auc, abs=0.004)
    assert sample.average_precision == approx(ideal.average_precision, abs=0.005)
    assert sample.at(0.55).f1 == approx(ideal.at(0.55).f1, abs=0.005)
    best = ideal.at(ideal.best_threshold(lambda m: m.f1)).f1
    assert best >= np.max(ideal.sweep(np.linspace(0, 1, 5001)).f1) - 1e-7


def test_reweighting_keeps_each_recall():
    matrix = MulticlassMatrix([[8, 2], [30, 60]])
    even = matrix.reweighted([1, 1])
    assert even.per_class.recall == approx(matrix.per_class.recall)
    assert even.accuracy == approx(matrix.balanced_accuracy)
