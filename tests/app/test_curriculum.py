"""Every figure that the course teaches, taken from the lessons' own examples."""

import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from confusion_lab.lessons import dice, f1, harmonic_mean, imbalance, matrix, multiclass, threshold
from confusion_lab.lessons.f1_state import F1State
from confusion_lab.lessons.threshold_state import ThresholdState, best_thresholds
from metrics import ConfusionMatrix, blind_baselines


def near(*values):
    return approx(values, abs=5.1e-5)


@pytest.mark.parametrize(
    ("name", "cells", "scores"),
    [
        ("always_positive", (100, 0, 200, 0), (0.3333, 0.5, 0, 0.25)),
        ("always_negative", (0, 100, 0, 200), (0.6667, 0, 0.8, 0.4)),
        ("rare", (0, 100, 0, 9900), (0.99, 0, 0.9950, 0.4975)),
        ("common", (9900, 0, 100, 0), (0.99, 0.9950, 0, 0.4975)),
        ("good", (95, 5, 10, 190), (0.95, 0.9268, 0.9620, 0.9444)),
        ("far_apart", (50, 50, 10, 9890), (0.994, 0.625, 0.9970, 0.8110)),
        ("model_a", (90, 10, 100, 100), (0.6333, 0.6207, 0.6452, 0.6329)),
        ("model_b", (45, 55, 10, 190), (0.7833, 0.5806, 0.8539, 0.7173)),
    ],
)
def test_scenarios(name, cells, scores):
    m = f1.EXAMPLES[name](F1State()).matrix
    assert (m.tp, m.fn, m.fp, m.tn) == cells
    assert (m.accuracy, m.f1, m.negative_f1, m.macro_f1) == near(*scores)


def test_the_opening_example_and_its_guessers():
    m, blind = f1.LESSON.opening.matrix, blind_baselines(100, 200)
    assert (m.precision, m.recall, blind.f1, blind.macro_f1) == near(1 / 3, 1, 0.5, 0.5)
    assert F1State.of(30, 60, 60, 120).matrix.macro_f1 == approx(0.5)
    a, b = (f1.EXAMPLES[name](F1State()).matrix for name in ("model_a", "model_b"))
    assert f1.ranking_verdict(a, b) == "f1_pinned"
    assert f1.ranking_verdict(a.swapped(), b.swapped()) == "current"


def test_the_twelve_animals():
    first, lazy = f1.FACTS["first"], f1.FACTS["lazy"]
    assert (*vars(first).values(), *vars(lazy).values()) == (3, 1, 2, 6, 4, 0, 8, 0)
    assert (first.f1, first.negative_f1, first.macro_f1) == near(0.6667, 0.8, 0.7333)
    assert (lazy.f1, lazy.macro_f1) == (0.5, 0.25)


@pytest.mark.parametrize(
    ("lesson", "name", "value", "options"),
    [
        (f1, "always_cat", f1.FACTS["lazy"].f1, (0.1, 0.5, 0.9)),
        (matrix, "risk", matrix.MatrixState().matrix.precision, (0.1, 0.5, 0.9)),
        (imbalance, "saying_no", imbalance.FACTS["rare"].accuracy, (0.01, 0.5, 0.99)),
        (harmonic_mean, "journey", harmonic_mean.FACTS["trip"].speed, (40, 45, 50)),
        (dice, "background", dice.FACTS["missed"].accuracy, (0, 0.5, 1)),
        (multiclass, "macro", multiclass.FACTS["m"].macro_f1, (0.3, 0.6, 0.9)),
    ],
)
def test_the_right_guess_is_the_nearest(lesson, name, value, options):
    [scene] = [scene for scene in lesson.LESSON.scenes if scene.name == name]
    nearest = min(options, key=lambda option: abs(option - value))
    assert scene.right == scene.guess[options.index(nearest)]


@given(*[st.integers(0, 12)] * 4)
def test_when_the_two_meet(tp, fn, fp, tn):
    m = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    assume(m.positives and m.negatives)
    assert m.f1 - m.macro_f1 == approx((m.f1 - m.negative_f1) / 2)
    assert (m.f1 == m.macro_f1) == (tp == tn or fn + fp == 0)
    assert m.swapped().macro_f1 == m.macro_f1
    assert m.iou == approx(m.dice / (2 - m.dice))


def test_screening_and_misread_layouts():
    m = matrix.LESSON.opening.matrix
    assert (m.recall, m.precision) == (0.9, 9 / 98)
    turned = ConfusionMatrix(tp=m.tp, fn=m.fp, fp=m.fn, tn=m.tn)
    assert (turned.precision, turned.recall) == (m.recall, m.precision)
    (tp, fp), (fn, tn) = [[m.tn, m.fp], [m.fn, m.tp]]
    misread = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    assert (misread.precision, misread.recall) == (m.specificity, m.npv)


def test_both_traps_and_what_moves():
    rare, common = imbalance.LESSON.facts["rare"], imbalance.LESSON.facts["common"]
    assert (rare.total, rare.accuracy, rare.f1) == (10_000, 0.99, 0) and math.isnan(rare.precision)
    assert (common.accuracy, common.f1, common.macro_f1) == near(0.99, 0.9950, 0.4975)
    a, b = (imbalance.LESSON.opening.at(share) for share in (0.01, 0.6))
    still = {name for name in imbalance.MEASURES if getattr(a, name) == approx(getattr(b, name))}
    assert still == {"recall", "specificity", "balanced_accuracy"}


def test_means():
    trip, opening = harmonic_mean.FACTS["trip"], harmonic_mean.FACTS["opening"]
    assert (trip.speed, trip.halfway) == (40, 45) and trip.but(back=300).speed < 60
    assert opening.but(beta=0.5).f_beta < opening.f1 < opening.but(beta=3).f_beta


def test_dice():
    opening, facts = dice.LESSON.opening, dice.FACTS
    shifted, roomy = opening.matrix, opening.but(background=10_000).matrix
    assert roomy.dice == shifted.dice and roomy.accuracy > shifted.accuracy
    assert math.isnan(dice.EXAMPLES["empty"](opening).matrix.dice) and facts["missed"].dice == 0
    assert dice.EXAMPLES["too_big"](opening).matrix.recall == 1
    assert facts["pooled"] != approx(facts["averaged"])


def test_thresholds():
    def few(handful):
        return ThresholdState(view="few", handful=handful).ranking

    four, narrow, labels, constant = map(few, ("four", "narrow", "labels", "constant"))
    assert tuple(four.sweep(four.thresholds[1:]).precision) == near(1, 0.5, 2 / 3, 0.5)
    lowest, facts = ThresholdState(threshold=0).matrix, threshold.FACTS
    assert lowest.precision == lowest.prevalence
    assert (narrow.roc_auc, narrow.at(0.52).recall) == (1, 0)
    assert labels.roc_auc == labels.at(1).balanced_accuracy
    assert (constant.trapezoid_pr_area, constant.average_precision) == near(0.55, 0.1)
    assert facts["rare"].roc_auc == facts["even"].roc_auc
    assert facts["rare"].average_precision < facts["even"].average_precision / 2
    assert facts["after"].precision > facts["before"].precision
    assert facts["eight"].sweep(facts["eight"].thresholds).accuracy.max() < 1
    assert len({*best_thresholds(ThresholdState(view="ideal").scores, 50).values()}) == 4


def test_many_classes():
    rivals, opening = multiclass.FACTS["rivals"], multiclass.LESSON.opening
    assert (rivals.macro_f1, rivals.f1_of_macro_means) == near(0.4172, 0.5429)
    always_cat = opening.but(cells=(100, 0, 200, 0)).matrix
    assert always_cat.macro_f1 == 0.25 and math.isnan(always_cat.f1_of_macro_means)
    assert opening.matrix.micro_f1 == opening.matrix.accuracy == 0.9
    even = multiclass.EXAMPLES["even"](opening).matrix
    assert even.per_class.recall == approx(opening.matrix.per_class.recall)
    assert set(even.actual) == {500}
