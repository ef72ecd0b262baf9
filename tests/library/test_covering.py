import numpy as np
import pytest
from pytest import approx

from metrics import MulticlassMatrix, Ranking, dirichlet, roc_auc_interval, wilson_interval
from metrics.covering import covering_average_precision, covering_roc_auc, share_interval
from metrics.dirichlet import DRAWN, Drawn, dirichlet_intervals, measures_of


def ranked(positives, negatives, lift):
    truth = np.arange(positives + negatives) < positives
    return Ranking(truth, np.random.default_rng(0).normal(lift * truth))


def test_on_enough_cases_roc_auc_has_nearly_delongs_interval():
    ranking = ranked(41, 72, 0.9)
    assert covering_roc_auc(ranking) == approx(roc_auc_interval(ranking), abs=0.02)


def test_a_perfect_ranking_of_few_cases_is_not_certain():
    ranking = ranked(5, 400, 100)
    assert roc_auc_interval(ranking) == (1, 1)
    assert covering_roc_auc(ranking).low < 0.85 and covering_roc_auc(ranking).high == 1
    assert covering_average_precision(ranking) == wilson_interval(5, 5)


def test_average_precision_has_boyds_interval():
    ranking = ranked(50, 200, 1.5)
    area, ends = ranking.average_precision, np.array(covering_average_precision(ranking))
    reach = 1.959964 / np.sqrt(50 * area * (1 - area))
    assert np.log(ends / (1 - ends)) - np.log(area / (1 - area)) == approx([-reach, reach])


def test_one_slip_does_not_blow_up_the_interval_of_average_precision():
    ranking = Ranking([0] * 99 + [1, 0] + [1] * 99, np.arange(200))
    assert covering_average_precision(ranking).low > 0.95


def test_a_share_is_as_uncertain_as_its_rarer_outcome_is_heavy():
    assert share_interval(18, 6, 3, 3) == approx(wilson_interval(6, 8))
    assert share_interval(900, 0, 1, 100) == approx(wilson_interval(9, 9))


@pytest.mark.parametrize("size", [2, 5])
def test_the_draws_are_scored_by_the_matrixs_own_formulas(size):
    matrix = MulticlassMatrix(np.random.default_rng(size).integers(1, 30, (size, size)))
    each = matrix.per_class
    found = measures_of(Drawn(each.tp[None], each.fn[None], each.fp[None]), matrix.averaged)
    assert [found[name][0] for name in DRAWN] == approx([getattr(matrix, n) for n in DRAWN])


def test_a_model_that_finds_nothing_is_lent_no_skill():
    matrix = MulticlassMatrix([[0, 5], [40, 355]])
    for name, (low, high) in dirichlet_intervals(matrix).items():
        assert low <= getattr(matrix, name) <= high
    assert dirichlet_intervals(matrix)["mcc"].low < 0


def test_pooling_the_lesser_cells_gives_the_intervals_of_drawing_them_all(monkeypatch):
    random = np.random.default_rng(0)
    sizes = random.integers(1, 20, (60, 1))
    matrix = MulticlassMatrix(random.poisson(sizes * (0.05 + 6 * np.eye(60))))
    pooled = dirichlet_intervals(matrix)
    monkeypatch.setattr(dirichlet, "MOST_SINGLE_CELLS", 3600)
    for name, (low, high) in dirichlet_intervals(matrix).items():
        assert pooled[name] == approx((low, high), abs=0.08 * (high - low))


def test_macro_f1_of_very_many_classes_is_not_held_below_the_truth():
    random, shares = np.random.default_rng(0), np.full((200, 200), 0.4 / 199)
    np.fill_diagonal(shares, 0.6)
    held = 0
    for _ in range(10):
        cells = random.multinomial(4000, shares.ravel() / 200).reshape(200, 200)
        low, high = dirichlet_intervals(MulticlassMatrix(cells))["macro_f1"]
        held += low <= 0.6 <= high
    assert held >= 9
