from collections import Counter
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from confusion_lab import evaluate
from confusion_lab.predictions import Choices
from confusion_lab.report import analyse
from confusion_lab.report.exports.plain import text_report
from confusion_lab.report.wording.verdict import findings
from confusion_lab.text import Text
from tests.report.helpers import as_csv, by_name, counted


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ((90, 10, 10, 90), ["beats"]),
        ((80, 20, 10, 190), ["beats", "weakest"]),
        ((500, 0, 0, 500), ["beats"]),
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
    if "beats" in found:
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


@pytest.mark.parametrize(
    ("cells", "words"),
    [((100, 0, 8000, 1900), "is clearly below the 0.500"), ((30, 0, 90, 90), "not clearly above")],
)
def test_a_low_macro_f1_is_not_given_as_the_proof_of_skill(cells, words):
    found = findings(counted(*cells))[0]
    assert (found.name, found.tone) == ("beats", "unsure")
    assert words in found.render(Text("en"))


@pytest.mark.parametrize(("shift", "name"), [(0, "below_default"), (0.9, "above_default")])
def test_our_threshold_is_blamed_when_it_lies_beyond_all_the_scores(shift, name):
    truth = np.arange(200) < 20
    scores = shift + np.random.default_rng(0).uniform(0, 0.04, 200) + 0.03 * truth
    report = analyse(as_csv(y=truth * 1, score=scores), Choices())
    first, second = findings(report)[:2]
    assert (first.name, second.name) == (name, "ranks")
    assert "our threshold is why" in first.render(Text("en"))
    assert findings(report.at(shift + 0.04))[0].name == "beats"
    assert findings(report.at(0.5))[0].name == "constant"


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


def test_long_class_names_stay_distinct():
    long = "a very long name that the classes share, right up to the last word: "
    report = analyse(as_csv(y=[long + end for end in "xyz"], p=[long + "x"] * 3), Choices())
    matrix = text_report(report, Text("en")).partition("Confusion matrix")[2].splitlines()[2:5]
    assert len({line[:34] for line in matrix}) == 3
    assert len(set(by_name(report)["mostly_missed"].values["each"].split("0/1"))) == 3
