from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from confusion_lab import evaluate
from confusion_lab.lessons.luck_state import LuckState
from confusion_lab.lessons.threshold_state import ThresholdState
from confusion_lab.predictions import Choices
from confusion_lab.report import analyse
from confusion_lab.report.exports.plain import text_report
from confusion_lab.report.links import luck_lesson
from confusion_lab.report.verdict import findings
from confusion_lab.text import Text
from tests.report.helpers import as_csv, by_name, counted, sample


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ((90, 10, 10, 90), ["beats"]),
        ((80, 20, 10, 190), ["beats", "weakest"]),
        ((500, 0, 0, 500), ["beats_by_recall"]),
        ((2, 0, 0, 2), ["too_few"]),
        ((52, 48, 48, 52), ["not_shown"]),
        ((10, 90, 90, 10), ["worse"]),
        ((5, 0, 0, 0), ["one_class"]),
        ((0, 10, 0, 990), ["constant", "never_predicted", "accuracy_flatters"]),
        ((100, 0, 200, 0), ["constant", "never_predicted", "f1_flatters", "recall_flatters"]),
        ((40, 160, 2, 198), ["beats", "mostly_missed", "precision_flatters"]),
    ],
)
def test_findings(cells, expected):
    assert list(by_name(counted(*cells))) == expected


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.tuples(*[st.sampled_from([0, 1, 3, 40, 900, 10**10])] * 4).filter(any))
def test_findings_are_true_whatever_the_counts(cells):
    report = counted(*cells)
    found = by_name(report)
    if found.keys() & {"beats", "beats_by_recall"}:
        assert report.intervals["mcc"].low > 0
    if "accuracy_flatters" in found:
        assert report.measures["accuracy"] > report.measures["macro_f1"]
    if "never_predicted" in found:
        assert not report.matrix.predicted.all()
    for finding in found.values():
        assert finding.render(Text("ko"))
        assert "undefined" not in finding.render(Text("en"))
        assert "nan" not in finding.link
        query = dict(parse_qsl(urlsplit(finding.link).query))
        assert all(int(query.get(cell, 0)) <= 10**9 for cell in ("tp", "fn", "fp", "tn"))


def test_links_carry_the_models_counts():
    found = by_name(counted(100, 0, 200, 0))
    assert found["f1_flatters"].link == "?tp=100&fn=0&fp=200&tn=0&pos=1&neg=0"
    assert found["recall_flatters"].link.endswith("tn=0&pos=1&neg=0&measure=precision")
    rare = by_name(counted(1, 9, 0, 990))["accuracy_flatters"]
    assert rare.link == "imbalance?share=0.01&recall=0.1&specificity=1&guesser=model"
    ignored = by_name(analyse(b"y,p\na,a\nb,b\nc&d,a", Choices()))["never_predicted"]
    assert dict(parse_qsl(ignored.link.removeprefix("multiclass?"))) == {
        "cells": "1,0,0,0,1,0,1,0,0",
        "names": '["a","b","c&d"]',
        "focus": "2",
    }
    assert by_name(sample("many_classes"))["mostly_missed"].link.startswith("?tp=")


@pytest.mark.parametrize("name", ["rare_positives", "two_models"])
def test_a_finding_on_scores_opens_curves_like_the_models(name):
    report = sample(name)
    path, _, query = by_name(report)["ranks"].link.partition("?")
    state, rejected = ThresholdState.from_link(dict(parse_qsl(query)))
    assert (path, rejected) == ("threshold", [])
    assert (state.positives, state.negatives) == report.tallies.sizes
    assert state.ranking.roc_auc == pytest.approx(report.measures["roc_auc"], abs=2e-4)
    assert state.ranking.at(state.threshold).recall == pytest.approx(report.cells.recall, abs=1e-3)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("a,a,4 b,b,4 c,c,4 d,a,1", "class “d” is never found"),
        ("a,a,400 b,b,400 c,c,400 d,a,9 d,d,1", "only 1 of the 10 cases of “d” are found"),
        ("a,a,400 b,b,400 c,c,400 a,d,9 d,d,1", "“d” is right only 1 of 10 times"),
        ("a,a,500 b,b,300 c,c,200 a,z,1", "“z” is right only 0 of 1 time"),
        ("a,a,950 b,a,20 b,b,10 c,a,15 c,c,5", "always answering “a” already gets 0.950"),
    ],
)
def test_accuracy_flatters_for_a_reason_that_supports_it(rows, reason):
    report = analyse("\n".join(["y,p,n", *rows.split()]).encode(), Choices())
    assert reason in by_name(report)["accuracy_flatters"].render(Text("en"))


def test_the_verdict_leads_with_macro_f1_and_the_class_served_worst():
    first, second = (finding.render(Text("en")) for finding in findings(counted(80, 20, 10, 190)))
    assert "macro-F1 is 0.884" in first and "MCC" not in first
    assert "“1” is served worst" in second and "80 of its 100" in second and "the 90" in second


def test_a_low_macro_f1_is_not_given_as_the_proof_of_skill():
    found = findings(counted(100, 0, 8000, 1900))[0]
    assert (found.name, found.tone) == ("beats", "unsure")
    assert "not clearly above" in found.render(Text("en"))


@pytest.mark.parametrize(("cases", "positives"), [(8, 4), (40, 3), (200, 100)])
def test_random_scores_are_seldom_said_to_rank_either_way(cases, positives):
    random, truth = np.random.default_rng(0), np.arange(cases) < positives
    said = Counter()
    for _ in range(100):
        said.update(
            f["name"] for f in evaluate(truth, None, random.random(cases)).to_dict()["findings"]
        )
    assert said["ranks_backwards"] <= 6 and said["ranks"] <= 6


def test_scores_rank_backwards_when_the_interval_says_so():
    truth = np.arange(100) % 2
    scores = np.random.default_rng(0).normal(-2.0 * truth)
    found = by_name(analyse(as_csv(y=truth, score=scores), Choices()))["ranks_backwards"]
    assert found.values["high"] < 0.5


def test_the_baseline_of_average_precision_allows_for_few_cases():
    report = analyse(as_csv(y=[0, 1] * 4, score=np.linspace(0.1, 0.8, 8)), Choices())
    assert report.baselines["average_precision"] == approx(0.6227, abs=1e-4)


def test_an_unproven_model_links_to_luck():
    link = by_name(counted(52, 48, 48, 52))["not_shown"].link
    assert link == "luck?positives=100&negatives=100&recall=0.52&specificity=0.52"


@pytest.mark.parametrize("cells", [(8, 2, 9, 81), (10**9,) * 4, (1, 1, 10**12, 10**12)])
def test_the_lesson_on_luck_takes_a_model_of_any_size(cells):
    report = counted(*cells)
    state, rejected = LuckState.from_link(dict(parse_qsl(urlsplit(luck_lesson(report)).query)))
    assert (state.recall, state.specificity) == (report.cells.recall, report.cells.specificity)
    assert rejected == []


def test_long_class_names_stay_distinct():
    long = "a very long name that the classes share, right up to the last word: "
    report = analyse(as_csv(y=[long + end for end in "xyz"], p=[long + "x"] * 3), Choices())
    matrix = text_report(report, Text("en")).partition("Confusion matrix")[2].splitlines()[2:5]
    assert len({line[:34] for line in matrix}) == 3
    assert len({f.values["name"] for f in findings(report) if f.name == "never_predicted"}) == 2
