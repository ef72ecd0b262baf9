"""Every figure that the course teaches, taken from the lessons' own examples."""

import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from confusion_lab.lessons import dice, f1, harmonic_mean, imbalance, matrix, multiclass, threshold
from metrics import ConfusionMatrix, blind_baselines


def near(*values):
    return approx(values, abs=5.1e-5)


@pytest.mark.parametrize(
    ("name", "cells", "scores"),
    [
        ("always_cat", (100, 0, 200, 0), (0.3333, 0.5, 0, 0.25)),
        ("always_dog", (0, 100, 0, 200), (0.6667, 0, 0.8, 0.4)),
        ("rare", (0, 100, 0, 9900), (0.99, 0, 0.9950, 0.4975)),
        ("common", (9900, 0, 100, 0), (0.99, 0.9950, 0, 0.4975)),
        ("good", (95, 5, 10, 190), (0.95, 0.9268, 0.9620, 0.9444)),
        ("far_apart", (50, 50, 10, 9890), (0.994, 0.625, 0.9970, 0.8110)),
        ("model_a", (90, 10, 100, 100), (0.6333, 0.6207, 0.6452, 0.6329)),
        ("model_b", (45, 55, 10, 190), (0.7833, 0.5806, 0.8539, 0.7173)),
    ],
)
def test_scenarios(name, cells, scores):
    m = f1.EXAMPLES[name].matrix
    assert (m.tp, m.fn, m.fp, m.tn) == cells
    assert (m.accuracy, m.f1, m.negative_f1, m.macro_f1) == near(*scores)


def test_the_opening_example_and_its_guessers():
    m, blind = f1.LESSON.opening.matrix, blind_baselines(100, 200)
    assert (m.precision, m.recall, blind.f1, blind.macro_f1) == near(1 / 3, 1, 0.5, 0.5)
    assert f1.EXAMPLES["class_rates"].matrix.macro_f1 == approx(0.5)
    rivals = f1.EXAMPLES["rivals"]
    assert f1.ranking_verdict(rivals.pinned, rivals.matrix) == "f1_pinned"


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
    facts = harmonic_mean.LESSON.facts
    assert (facts["speed"], facts["halfway"]) == (40, 45)
    assert facts["toward_precision"].f_beta < facts["opening"].f1 < facts["toward_recall"].f_beta


def test_dice():
    facts = dice.LESSON.facts
    assert facts["roomy"].dice == facts["shifted"].dice
    assert facts["roomy"].accuracy > facts["shifted"].accuracy
    assert math.isnan(facts["empty"].dice) and facts["missed"].dice == 0
    assert facts["too_big"].recall == 1 and facts["pooled"] != approx(facts["averaged"])


def test_thresholds():
    facts = threshold.LESSON.facts
    assert tuple(facts[f"four_{step}"].precision for step in (1, 2, 3, 4)) == near(
        1, 0.5, 2 / 3, 0.5
    )
    assert facts["lowest_at"].precision == facts["lowest_at"].prevalence
    assert (facts["narrow"].roc_auc, facts["narrow_at"].recall) == (1, 0)
    assert facts["labels"].roc_auc == facts["labels_at"].balanced_accuracy
    assert (facts["constant"].trapezoid_pr_area, facts["constant"].average_precision) == near(
        0.55, 0.1
    )
    assert facts["rare"].roc_auc == facts["balanced"].roc_auc
    assert facts["rare"].average_precision < facts["balanced"].average_precision / 2
    costly = threshold.EXAMPLES["costly"]
    assert len({*threshold.best_thresholds(costly.scores, costly.miss_cost).values()}) == 4


def test_many_classes():
    facts = multiclass.LESSON.facts
    assert (facts["rivals"].macro_f1, facts["rivals"].f1_of_macro_means) == near(0.4172, 0.5429)
    assert facts["always_cat"].macro_f1 == 0.25 and math.isnan(
        facts["always_cat"].f1_of_macro_means
    )
    assert facts["opening"].micro_f1 == facts["opening"].accuracy == 0.9
    assert facts["even"].per_class.recall == approx(facts["opening"].per_class.recall)
