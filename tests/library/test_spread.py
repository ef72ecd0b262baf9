"""The spread of F1 between test sets, against the full sum over SciPy's binomials."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binom

from metrics import F1Spread
from metrics.spread import F1Gap


def first_model(positives):
    return F1Spread(recall=0.7, specificity=0.997, positives=positives, negatives=99 * positives)


def every_outcome(model):
    """Each possible F1 in rising order, and its chance."""
    tp, fp = np.arange(model.positives + 1), np.arange(model.negatives + 1)
    hits = binom.pmf(tp, model.positives, model.recall)
    alarms = binom.pmf(fp, model.negatives, 1 - model.specificity)
    tp, fp = tp[hits > 1e-14, None], fp[alarms > 1e-14]
    values, places = np.unique((2 * tp / (tp + fp + model.positives)).ravel(), return_inverse=True)
    return values, np.bincount(places, np.outer(hits[hits > 1e-14], alarms[alarms > 1e-14]).ravel())


@pytest.mark.parametrize(
    ("positives", "low", "high", "upset", "best"),
    [
        (10, 0.455, 0.900, 0.323, 0.891),
        (100, 0.629, 0.768, 0.098, 0.765),
        (1000, 0.679, 0.723, 0, 0.722),
    ],
)
def test_the_lessons_table(positives, low, high, upset, best):
    model = first_model(positives)
    rival = replace(model, recall=0.6)
    assert (model.expected.f1, rival.expected.f1) == approx((0.7011, 0.6326), abs=5e-5)
    found = (*model.middle, rival.beats(model), model.best_of(20))
    assert found == approx((low, high, upset, best), abs=5e-4)


def test_ties_on_few_cases_and_no_upsets_on_many():
    few, many = first_model(10), first_model(1000)
    assert replace(few, recall=0.6).ties(few) == approx(0.036, abs=5e-4)
    assert replace(many, recall=0.6).beats(many) < 0.0001


def test_half_the_margin_takes_four_times_the_positives():
    wide, narrow = (first_model(100).positives_for(margin) for margin in (0.05, 0.025))
    assert wide == approx(200, rel=0.05) and narrow == approx(4 * wide, abs=4)
    for positives, margin in [(wide, 0.05), (narrow, 0.025)]:
        low, high = first_model(positives).middle
        assert (high - low) / 2 == approx(margin, rel=0.01)


@pytest.mark.parametrize(
    ("recall", "specificity", "positives", "negatives", "error"),
    [
        (0.5, 0.5, 1, 1, 1e-8),
        (0.7, 0.997, 100, 9900, 1e-8),
        (0.99, 0.2, 37, 500, 1e-8),
        (0.3, 1, 4000, 0, 1e-8),
        (0.7, 0.997, 1000, 99_000, 0.002),
        (0.5, 0.5, 300, 300, 0.002),
        (0.5, 0.9, 5, 1_000_000, 0.002),
        (0.9, 0.99, 100_000, 1000, 0.002),
    ],
)
def test_it_equals_the_full_sum(recall, specificity, positives, negatives, error):
    model = F1Spread(
        recall=recall, specificity=specificity, positives=positives, negatives=negatives
    )
    rival = replace(model, recall=recall * 0.999)
    (values, chances), (rivals, rival_chances) = every_outcome(model), every_outcome(rival)
    running = np.append(0, np.cumsum(chances))
    assert np.abs(model.chance_below(values) - running[:-1]).max() < error
    below, upto = (running[np.searchsorted(values, rivals, side)] for side in ("left", "right"))
    assert rival.beats(model) == approx(rival_chances @ below, abs=error)
    assert rival.ties(model) == approx(rival_chances @ (upto - below), abs=error)
    assert model.best_of(20) == approx(values @ np.diff(running**20), abs=error / 10)
    ends = values[np.searchsorted(running[1:], [0.025, 0.975])]
    assert model.middle == approx(ends, abs=error / 10)


RATES = st.floats(0, 1)


@settings(deadline=None, max_examples=50)
@given(RATES, RATES, RATES, st.integers(1, 10**9), st.integers(0, 10**9))
def test_any_model_gives_sound_chances(recall, rival_recall, specificity, positives, negatives):
    model = F1Spread(
        recall=recall, specificity=specificity, positives=positives, negatives=negatives
    )
    rival = replace(model, recall=rival_recall)
    assert 0 <= model.middle.low <= model.middle.high <= 1
    assert model.beats(rival) + model.ties(rival) + rival.beats(model) == approx(1)
    assert model.best_of(1) <= model.best_of(20) + 1e-12 and model.positives_for(0.05) >= 1


def test_drawn_test_sets_follow_the_spread_and_build_up():
    model = first_model(100)
    drawn = model.draw(20_000, seed=1)
    assert np.quantile(drawn.f1, [0.025, 0.975]) == approx(model.middle, abs=0.003)
    assert model.draw(5, seed=1).f1.tolist() == drawn.f1[:5].tolist()


@pytest.mark.parametrize(
    "change", [{"positives": 0}, {"negatives": 10**10}, {"recall": 1.1}, {"positives": 2.5}]
)
def test_bad_input_is_named(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        replace(first_model(10), **change)


@pytest.mark.parametrize(("positives", "chance"), [(100, 0.20), (200, 0.07), (400, 0.01)])
def test_how_often_equal_models_differ_as_the_lessons_two_do(positives, chance):
    sizes = {"positives": positives, "negatives": 99 * positives}
    gap = F1Gap(f1=0.7011, rival_f1=0.6326, recall=0.65, **sizes)
    assert gap.chance == approx(chance, abs=0.005)


@pytest.mark.parametrize(
    ("f1", "rival_f1", "positives", "negatives"),
    [(0.7, 0.63, 100, 9900), (0.5, 0.8, 5, 20), (0.91, 0.93, 300, 300), (0.8, 0.6, 3, 0)],
)
def test_the_chance_of_a_gap_equals_the_full_sum(f1, rival_f1, positives, negatives):
    gap = F1Gap(f1=f1, rival_f1=rival_f1, positives=positives, negatives=negatives)
    values, chances = every_outcome(gap.twin)
    is_as_wide = np.abs(values[:, None] - values) >= gap.size - 1e-12
    assert gap.chance == approx(chances @ is_as_wide @ chances, abs=0.002)


RESULTS = st.integers(0, 1000).map(lambda thousandths: thousandths / 1000)


@settings(deadline=None, max_examples=50)
@given(RESULTS, RESULTS, st.none() | RATES, st.integers(1, 5000), st.integers(0, 10**5))
def test_the_size_that_is_asked_for_settles_the_gap(f1, rival_f1, recall, positives, negatives):
    gap = F1Gap(f1=f1, rival_f1=rival_f1, recall=recall, positives=positives, negatives=negatives)
    assert gap.twin.expected.f1 == approx((f1 + rival_f1) / 2)
    if (needed := gap.positives_needed) is not None:
        assert (needed <= positives) == gap.is_clear
        assert replace(gap, positives=needed, negatives=gap.cases_with(needed) - needed).is_clear
