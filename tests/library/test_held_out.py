from operator import attrgetter
from statistics import fmean

import numpy as np
import pytest
from pytest import approx

from metrics import Ranking
from metrics.held_out import Folds

F1 = attrgetter("f1")


def test_with_a_fold_for_each_positive_it_is_leaving_one_out():
    scores = np.arange(10, 20)
    ranking = Ranking([1] * 10 + [0] * 30, [*scores, *[0] * 30])
    assert ranking.at(ranking.best_threshold(F1)).f1 == 1
    cells = Folds(ranking).held_out(F1)
    assert (cells.tp, cells.fn, cells.fp, cells.tn) == (9, 1, 0, 30)


def test_tuning_on_noise_gains_nothing_on_other_cases():
    random, truth = np.random.default_rng(0), np.arange(100) < 20
    rankings = [Ranking(truth, random.random(100)) for _ in range(200)]
    goal = attrgetter("youden_j")
    assert fmean(goal(r.at(r.best_threshold(goal))) for r in rankings) > 0.12
    assert fmean(goal(Folds(r).held_out(goal)) for r in rankings) == approx(0, abs=0.03)


def test_on_many_cases_it_comes_close_to_the_tuned_value():
    truth = np.arange(100_000) < 20_000
    ranking = Ranking(truth, np.random.default_rng(0).normal(1.5 * truth))
    tuned = ranking.at(ranking.best_threshold(F1)).f1
    assert tuned - 0.002 < Folds(ranking).held_out(F1).f1 < tuned


@pytest.mark.parametrize("each", [1, 7, 10**12])
def test_every_case_is_judged_once(each):
    ranking = Ranking([1, 0, 1, 0, 0], [0.9, 0.7, 0.4, 0.4, 0.1], counts=[each] * 5)
    cells = Folds(ranking).held_out(lambda m: -m.cost(3))
    assert (cells.positives, cells.negatives) == (2 * each, 3 * each)


def test_a_lone_positive_cannot_set_its_own_threshold():
    assert Folds(Ranking([1, 0, 0], [0.9, 0.2, 0.1])).held_out(F1).tp == 0
