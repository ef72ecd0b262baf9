import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import confusion_matrix, f1_score

from metrics.favouring import Favouring
from metrics.weighted import Weights


def bells(size, shares=(0.9, 0.08, 0.02), centres=(0, -1.5, 1.5), seed=0, power=0):
    """Cases of normal classes, and their true probabilities, already favoured by `power`."""
    random = np.random.default_rng(seed)
    truth = random.choice(len(shares), size, p=shares)
    x = random.normal(np.array(centres)[truth])
    heights = np.array(shares) ** (1 - power) * np.exp(-((x[:, None] - centres) ** 2) / 2)
    return truth, heights / heights.sum(axis=1, keepdims=True)


@pytest.mark.parametrize("digits", [1, 15])
def test_every_step_is_the_plain_formula(digits):
    random = np.random.default_rng(1)
    truth = random.choice(6, 20_000, p=[0.5, 0.25, 0.15, 0.06, 0.03, 0.01])
    table = random.dirichlet([9, 4, 3, 2, 1, 0.5], len(truth)).round(digits)
    model, shares = Favouring(truth, table.T), np.bincount(truth) / len(truth)
    for step in range(101):
        said = np.argmax(table / shares ** (step / 100), axis=1)
        assert np.array_equal(model.answers(step / 100), said)
    assert np.array_equal(model.cells(1), confusion_matrix(truth, said))


def test_three_bells_reach_their_exact_values():
    truth, table = bells(200_000)
    power, held_out, gain = Favouring(truth, table.T).tuned
    assert power == approx(0.45, abs=0.06)
    assert gain.difference == approx(0.5459 - 0.4399, abs=0.01) and gain.interval.low > 0
    assert np.array_equal(held_out.sum(axis=1), np.bincount(truth))


def test_the_best_power_is_the_best_by_scikit_learn():
    truth, table = bells(600)
    model = Favouring(truth, table.T)
    values = [f1_score(truth, model.answers(step / 100), average="macro") for step in range(101)]
    assert model.tuned.power == np.argmax(values) / 100


def test_neither_the_order_nor_the_counting_of_rows_matters():
    truth, table = bells(500)
    counts = np.random.default_rng(0).integers(1, 5, 500)
    counted = Favouring(truth, table.T, counts=counts).tuned
    rows = np.random.default_rng(1).permutation(np.repeat(np.arange(500), counts))
    listed = Favouring(truth[rows], table[rows].T).tuned
    assert counted.gain == listed.gain and np.array_equal(counted.held_out, listed.held_out)


def test_weights_set_the_shares_and_fill_the_cells():
    truth, table = bells(500)
    weights = Weights.of(np.random.default_rng(0).uniform(0.1, 3, 500))
    said = np.argmax(table / np.bincount(truth, weights.own) ** 0.5, axis=1)
    expected = confusion_matrix(truth, said, sample_weight=weights.own)
    assert Favouring(truth, table.T, weights=weights).cells(0.5) == approx(expected)


def test_a_model_with_nothing_to_gain_seldom_seems_to_gain():
    samples = (bells(400, seed=seed, power=0.45) for seed in range(60))
    gains = [Favouring(truth, table.T).tuned.gain for truth, table in samples]
    assert sum(gain.interval.low > 0 for gain in gains) <= 2
    assert np.mean([gain.difference for gain in gains]) < 0.005


def test_a_class_without_cases_is_not_favoured():
    table = np.array([[0.6, 0.1, 0.3], [0.6, 0.1, 0.3], [0.5, 0.3, 0.2]])
    assert Favouring(np.array([0, 0, 1]), table.T).answers(1).tolist() == [0, 0, 1]
