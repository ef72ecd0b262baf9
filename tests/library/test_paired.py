import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import average_precision_score

from metrics import MulticlassMatrix, Ranking, compare_roc_auc
from metrics.multiclass import Margins
from metrics.paired import Gap, area_influence, label_influence, variance_of_gap
from metrics.reweighting import ReweightedRanking

OF_MATRIX = ("accuracy", "balanced_accuracy", "macro_f1", "weighted_f1", "mcc", "kappa")
OF_CLASS = ("precision", "recall", "specificity", "npv", "f1")
STEP = 1e-6


@pytest.fixture
def scored():
    """The truth, two models' scores with many ties, and how many cases each row stands for."""
    random = np.random.default_rng(0)
    truth = random.random(60) < 0.3
    first, second = (random.normal(truth * lead).round(1) for lead in (1.5, 0.7))
    return truth, first, second, random.integers(0, 4, 60)


@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize("measure", OF_MATRIX + OF_CLASS)
def test_an_influence_is_the_slope_of_the_measure(measure, size):
    def value(cells):
        matrix = Margins(cells.diagonal(), cells.sum(axis=1), cells.sum(axis=0))
        if measure in OF_CLASS:
            return getattr(matrix.per_class, measure)[1]
        return getattr(matrix, measure)

    cells = np.random.default_rng(size).integers(1, 30, (size, size)) * 1.0
    nudges = STEP * np.eye(size**2).reshape(-1, size, size)
    slopes = [(value(cells + nudge) - value(cells)) / STEP for nudge in nudges]
    assert label_influence(MulticlassMatrix(cells), measure, 1).ravel() == approx(slopes, abs=1e-7)


def test_influences_on_roc_auc_give_delongs_test(scored):
    truth, first, second, counts = scored
    test = compare_roc_auc(truth, first, second, counts=counts)
    cases = counts @ truth, counts @ ~truth
    influences = (area_influence("roc_auc", truth, s, counts, cases) for s in (first, second))
    gap = Gap(test.difference, variance_of_gap(*influences, counts) ** 0.5)
    assert (*gap.interval, gap.p_value) == approx((*test.interval, test.p_value))


def test_influences_on_average_precision_are_its_slopes(scored):
    truth, scores, _, counts = scored
    counts, positives = counts + 1, (counts + 1) @ truth
    area = average_precision_score(truth, scores, sample_weight=counts)
    slopes = [
        (average_precision_score(truth, scores, sample_weight=counts + nudge) - area) / STEP
        for nudge in STEP * np.eye(len(truth))
    ]
    influence = area_influence("average_precision", truth, scores, counts, (positives, 2))
    assert influence * (1 - 1 / positives) ** 0.5 == approx(slopes, abs=1e-7)


def test_reweighting_is_the_same_as_repeating_the_negatives(scored):
    truth, scores, _, _ = scored
    repeated = Ranking(truth, scores, counts=np.where(truth, 1, 7))
    weighted = ReweightedRanking(Ranking(truth, scores), repeated.positives, repeated.negatives)
    assert weighted.average_precision == approx(repeated.average_precision)
    assert weighted.at(0.5).precision == approx(repeated.at(0.5).precision)
    for goal in (lambda m: m.f1, lambda m: m.macro_f1, lambda m: -m.cost(5)):
        assert weighted.best_threshold(goal) == repeated.best_threshold(goal)
