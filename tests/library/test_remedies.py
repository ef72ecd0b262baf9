"""The model behind the lesson on remedies: its fit, its resampling and its exact performance."""

import math
from itertools import product
from typing import get_args

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from metrics import Ranking, blind_baselines, brier_score, reliability_curve
from metrics.clouds import Clouds, Performance
from metrics.logistic import PENALTY, fit_logistic
from metrics.neighbours import nearest_is_positive, nearest_others, oversampling_trial
from metrics.remedies import MOST_SYNTHETIC, Remedy, remedied, tuned_threshold

CLOUDS = Clouds(share=0.02, separation=2)
REBALANCING = get_args(Remedy)[1:]


def stacked(sample):
    points = np.vstack([sample.positives, sample.negatives])
    return points, np.arange(len(points)) < len(sample.positives)


def ideal(weight, share=0.02):
    return Performance(CLOUDS.ideal_model(weight), Clouds(share=share, separation=2))


@pytest.mark.parametrize(
    ("weight", "threshold", "share", "figures"),
    [
        (1, 0.5, 0.02, (0.1721, 0.6857, 0.2751, 0.6330, 0.9819)),
        (49, 0.5, 0.02, (0.8413, 0.0977, 0.1750, 0.5436, 0.8413)),
        (1, 0.02, 0.02, (0.8413, 0.0977, 0.1750, 0.5436, 0.8413)),
        (1, CLOUDS.best_f1_threshold, 0.02, (0.3995, 0.4030, 0.4012, 0.6945, 0.9762)),
        (49, 0.5, 0.5, (0.8413,) * 5),
    ],
)
def test_the_lessons_table(weight, threshold, share, figures):
    m = ideal(weight, share).at(threshold)
    assert (m.recall, m.precision, m.f1, m.macro_f1, m.accuracy) == approx(figures, abs=5e-5)
    assert (m.total, ideal(weight, share).roc_auc) == approx((10_000, 0.9214), abs=5e-5)


def test_rebalancing_spoils_the_probabilities():
    plain, weighted = ideal(1), ideal(49)
    assert (plain.mean_probability, weighted.mean_probability) == approx((0.02, 0.236), abs=5e-4)
    briers = plain.brier_score, weighted.brier_score, blind_baselines(2, 98).brier_score
    assert briers == approx((0.0153, 0.1124, 0.0196), abs=5e-5)
    assert weighted.share_positive_at(0.9) == approx(0.155, abs=5e-4)
    assert plain.reliability.observed == approx(plain.reliability.predicted, abs=5e-4)


@pytest.mark.parametrize("weight", [1, 3, 49, 1000])
def test_a_weight_is_a_threshold_and_so_is_a_cost(weight):
    plain, threshold = ideal(1), CLOUDS.threshold_for(weight)
    assert vars(ideal(weight).at(0.5)) == approx(vars(plain.at(threshold)))
    assert threshold == approx(1 / (1 + weight))
    assert ideal(weight).at(0.8).f1 == approx(plain.at(CLOUDS.threshold_for(weight, 0.8)).f1)
    cheapest = minimize_scalar(lambda t: plain.at(t).cost(miss=weight), bounds=(0, 0.6))
    assert cheapest.x == approx(threshold, abs=1e-4)


@pytest.mark.parametrize(("share", "separation"), [*product([0.001, 0.02, 0.5], [0, 0.1, 2, 6])])
def test_no_threshold_beats_half_the_best_f1(share, separation):
    clouds = Clouds(share=share, separation=separation)
    plain = Performance(clouds.ideal_model(), clouds)
    others = max(plain.at(t).f1 for t in [0, *np.geomspace(1e-4, 1, 200)])
    assert 2 * clouds.best_f1_threshold == approx(plain.at(clouds.best_f1_threshold).f1)
    assert 2 * clouds.best_f1_threshold >= others - 1e-9


def test_the_best_threshold_of_the_lesson():
    assert CLOUDS.best_f1_threshold == approx(0.2006, abs=5e-5)


@pytest.mark.parametrize(
    ("share", "separation", "weight"), [*product([0.001, 0.02, 0.5], [0, 2, 12], [1, 999])]
)
def test_the_fit_equals_scikit_learns(share, separation, weight):
    """A share of 0.1% is one positive, and a separation of 12 parts the classes."""
    points, truth = stacked(Clouds(share=share, separation=separation).sample(1000, seed=0))
    weights = np.where(truth, weight, 1.0)
    theirs = LogisticRegression(C=1 / PENALTY, solver="newton-cg", tol=1e-13, max_iter=1000)
    theirs.fit(points, truth, sample_weight=weights)
    ours = fit_logistic(points, truth, weights)
    assert (ours.intercept, *ours.slopes) == approx(
        (*theirs.intercept_, *theirs.coef_[0]), abs=1e-4
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("remedy", get_args(Remedy))
def test_every_corner_stays_finite(remedy):
    for share, separation, weight, seed in product([0.001, 0.5], [0, 4, 8], [1, 1000], range(4)):
        clouds = Clouds(share=share, separation=separation)
        sample = clouds.sample(1000, seed)
        training = remedied(sample, remedy, weight, seed)
        judged = Performance(training.fit(), clouds)
        assert len(training.synthetic) <= MOST_SYNTHETIC
        for value in (judged.at(0.5).f1, judged.brier_score, judged.roc_auc):
            assert 0 <= value <= 1
        assert 0 <= tuned_threshold(judged.model, sample) <= 1


def test_a_fit_needs_both_classes():
    with pytest.raises(ValueError, match="both classes"):
        fit_logistic(np.eye(2), np.array([True, False]), np.array([1.0, 0.0]))


def test_the_exact_performance_is_that_on_many_new_cases():
    model = remedied(CLOUDS.sample(1000, seed=3), "undersample", 49, seed=3).fit()
    exact = Performance(model, CLOUDS, cases=500_000)
    points, truth = stacked(CLOUDS.sample(500_000, seed=4))
    said = expit(model.log_odds(points))
    ranking, curve = Ranking(truth, said), reliability_curve(truth, said)
    assert vars(exact.at(0.5)) == approx(vars(ranking.at(0.5)), rel=0.05)
    assert exact.roc_auc == approx(ranking.roc_auc, abs=0.004)
    assert exact.brier_score == approx(brier_score(truth, said), rel=0.01)
    assert exact.reliability.observed == approx(curve.observed, abs=0.01)
    assert exact.reliability.cases == approx(curve.cases, rel=0.04)


@pytest.mark.parametrize("remedy", REBALANCING)
def test_a_remedy_balances_the_classes_and_nears_the_ideal(remedy):
    training = remedied(CLOUDS.sample(100_000, seed=1), remedy, 49, seed=1)
    model = training.fit()
    assert training.sizes[0] == approx(training.sizes[1])
    assert (model.intercept, *model.slopes) == approx((0, 2, 0), abs=0.15)


def test_undersampling_wobbles_more_than_weights():
    def wobble(remedy):
        models = [remedied(CLOUDS.sample(1000, seed), remedy, 49, seed).fit() for seed in range(60)]
        return np.std([math.atan2(*model.slopes[::-1]) for model in models])

    assert wobble("undersample") > wobble("weights")


def test_smote_points_lie_between_near_neighbours():
    sample = CLOUDS.sample(1000, seed=0)
    near = NearestNeighbors(n_neighbors=5).fit(sample.positives).kneighbors()[1]
    assert nearest_others(sample.positives, 5).tolist() == near.tolist()
    starts, ends = np.repeat(sample.positives, 5, axis=0), sample.positives[near.ravel()]
    made_up = remedied(sample, "smote", 10, seed=0).synthetic[:, None]
    legs = [np.linalg.norm(leg, axis=-1) for leg in (made_up - starts, ends - made_up)]
    detours = legs[0] + legs[1] - np.linalg.norm(ends - starts, axis=-1)
    assert len(np.unique(made_up, axis=0)) == 180 and detours.min(axis=1).max() < 1e-9


def test_the_tuned_threshold_has_the_best_f1_on_its_sample():
    sample = CLOUDS.sample(1000, seed=0)
    model, (points, truth) = remedied(sample, "none", 1, seed=0).fit(), stacked(sample)
    ranking = Ranking(truth, expit(model.log_odds(points)))
    best = ranking.sweep(ranking.thresholds).f1.max()
    assert ranking.at(tuned_threshold(model, sample)).f1 == best


def test_one_nearest_neighbour_equals_scikit_learns():
    training, (points, _) = CLOUDS.sample(1500, seed=0), stacked(CLOUDS.sample(3000, seed=1))
    theirs = KNeighborsClassifier(1).fit(*stacked(training)).predict(points)
    assert nearest_is_positive(training, points).tolist() == theirs.tolist()


@pytest.mark.parametrize(
    ("before_split", "held_out", "error", "leaked"),
    [(True, 0.99, 0.005, 490), (False, 0.23, 0.05, 0)],
)
def test_oversampling_before_the_split_leaks(before_split, held_out, error, leaked):
    trials = [oversampling_trial(CLOUDS, before_split=before_split, seed=s) for s in range(40)]
    assert np.mean([trial.held_out.f1 for trial in trials]) == approx(held_out, abs=error)
    assert np.mean([trial.new_cases.f1 for trial in trials]) == approx(0.23, abs=0.03)
    assert {trial.seen_in_training for trial in trials} == {leaked}
