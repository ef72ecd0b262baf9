"""A finding's link is opened in the lesson's own state, which must agree with the finding."""

from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
from pytest import approx

from confusion_lab.lessons.imbalance.state import ImbalanceState
from confusion_lab.lessons.luck.state import LuckState
from confusion_lab.lessons.multiclass.bells import favouring
from confusion_lab.lessons.multiclass.story import SCENES
from confusion_lab.lessons.remedies.state import RemediesState
from confusion_lab.lessons.threshold.state import ThresholdState
from confusion_lab.predictions import Choices
from confusion_lab.report import analyse
from confusion_lab.report.wording import links
from confusion_lab.report.wording.verdict import findings
from metrics import ConfusionMatrix
from tests.report.helpers import as_csv, by_name, counted, sample


def query(link):
    return dict(parse_qsl(link.partition("?")[2]))


def opened(state, link):
    found, rejected = state.from_link(query(link))
    assert rejected == []
    return found


def test_links_carry_the_models_counts():
    found = by_name(counted(100, 0, 200, 0))
    assert found["f1_flatters"].link == "?tp=100&fn=0&fp=200&tn=0&pos=1&neg=0"
    assert found["recall_flatters"].link.endswith("tn=0&pos=1&neg=0&measure=precision")
    ignored = by_name(analyse(b"y,p\na,a\nb,b\nc&d,a", Choices()))["never_predicted"]
    assert query(ignored.link) == {
        "cells": "1,0,0,0,1,0,1,0,0",
        "names": '["a","b","c&d"]',
        "focus": "2",
    }


def test_one_class_against_the_rest_is_no_proof_of_the_whole_matrix():
    found = by_name(sample("many_classes"))
    assert found["mostly_missed"].link.startswith("?tp=") and found["beats"].link == ""


def test_flattering_accuracy_opens_at_the_models_own_share():
    report = counted(1, 9, 0, 990)
    shown = opened(ImbalanceState, by_name(report)["accuracy_flatters"].link).matrix
    assert (shown.accuracy, shown.macro_f1) == approx(
        (report.cells.accuracy, report.cells.macro_f1)
    )
    rarer = by_name(counted(1, 9, 0, 99_990))["accuracy_flatters"]
    assert rarer.link.startswith("?tp=1&fn=9&fp=0&tn=99990")


def test_weights_become_whole_cases_with_the_same_measures():
    file = b"y,p,sample_weight\n" + b"1,1,.03\n1,0,.01\n0,1,.02\n0,0,.15\n" * 30
    report = analyse(file, Choices())
    cells = {name: int(n) for name, n in list(query(findings(report)[0].link).items())[:4]}
    assert ConfusionMatrix(**cells).macro_f1 == approx(report.measures["macro_f1"], abs=1e-4)


@pytest.mark.parametrize("name", ["rare_positives", "two_models"])
def test_a_finding_on_scores_opens_curves_like_the_models(name):
    report = sample(name)
    state = opened(ThresholdState, by_name(report)["ranks"].link)
    assert (state.positives, state.negatives) == report.tallies.sizes
    assert state.ranking.roc_auc == approx(report.measures["roc_auc"], abs=2e-4)
    assert state.ranking.at(state.threshold).recall == approx(report.cells.recall, abs=1e-3)


def test_an_unproven_model_meets_a_guesser_that_can_win():
    state = opened(LuckState, by_name(counted(52, 48, 48, 52))["not_shown"].link)
    assert (state.recall, state.rival_recall + state.rival_specificity) == (0.52, 1)
    assert state.upset > 0.2


def test_the_lesson_on_luck_never_brings_its_own_rival_or_other_sizes():
    state = opened(LuckState, links.luck_lesson(counted(8, 2, 9, 81)))
    assert state.model == state.rival and state.model.expected.f1 == approx(16 / 27)
    assert links.luck_lesson(counted(*[10**9] * 4)) == ""


def test_inflated_probabilities_open_on_a_model_that_has_them():
    state = opened(RemediesState, links.INFLATED_PROBABILITIES)
    assert state.times > 10


def test_every_link_on_a_gap_or_a_ranking_agrees_with_its_finding():
    random, seen = np.random.default_rng(0), set()
    for _ in range(40):
        truth = np.arange(600) < random.choice([12, 60, 300])
        shared = random.normal(size=600)
        lifts = random.choice([0.0, 1.0, 2.0, 2.2], 2)
        a, b = (lift * truth + shared + random.normal(0, 0.4, 600) - 1 for lift in lifts)
        file = as_csv(y=truth * 1, a_prob=1 / (1 + np.exp(-a)), b_prob=1 / (1 + np.exp(-b)))
        report = analyse(file, Choices())
        for by in ("roc_auc", "f1", "macro_f1"):
            for found in findings(replace(report, by=by)):
                seen.add((found.name, bool(found.link)))
                if found.link:
                    check_agreement(found, by)
    assert seen >= {(name, True) for name in ("models_alike", "model_ahead", "roc_flatters")}
    assert ("ranks_not_shown", True) not in seen


def check_agreement(found, by):
    if found.name in ("models_alike", "model_ahead", "not_shown"):
        state = opened(LuckState, found.link)
        is_settled = state.upset < 0.025
        assert is_settled == (found.name == "model_ahead")
        assert found.name == "not_shown" or (by != "roc_auc" and state.lead >= 0)
    if found.name == "roc_flatters":
        ranking = opened(ThresholdState, found.link).ranking
        assert ranking.roc_auc - ranking.average_precision >= 0.25


def test_two_models_open_side_by_side_under_their_names():
    first, second = sample("two_models").every_model
    state = opened(ImbalanceState, links.rivals_lesson(first, second))
    assert (state.name, state.rival_name) == (first.model.name, second.model.name)
    assert state.share == approx(first.cells.prevalence, abs=1e-6)
    rates = state.recall, state.specificity, state.rival_recall, state.rival_specificity
    expected = [model.measures[n] for model in (first, second) for n in ("recall", "specificity")]
    assert rates == approx(expected, abs=1e-6)


def test_the_link_on_rare_classes_opens_the_step_with_the_slider():
    assert SCENES[query(links.FAVOURING)["scene"]].draw is favouring
