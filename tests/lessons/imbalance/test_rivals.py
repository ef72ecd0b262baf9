"""Two models, entered as rates or as counts, and the table that they give."""

import csv
from itertools import product

import pytest

from confusion_lab.lessons.imbalance.exports import FILES
from confusion_lab.lessons.imbalance.lab import EXAMPLES, LAB
from confusion_lab.text import Text
from tests.visitor import Visitor, near

PAIR = "recall=0.8&specificity=0.95&rival_recall=0.95&rival_specificity=0.85"
SEPSIS = "tp=24&fn=6&fp=97&tn=873"


def typed(prefix, *counts):
    return [
        (prefix + cell, str(n)) for cell, n in zip(("tp", "fn", "fp", "tn"), counts, strict=True)
    ]


def exported(kind, *changes):
    state, refusal = LAB.apply(LAB.restore(PAIR)[0], changes)
    assert not refusal
    return FILES[kind](state, Text("en")).content.decode("utf-8-sig")


def test_the_rival_is_one_tap_away_and_goes_again():
    visitor = Visitor("imbalance")
    alone = visitor.query
    assert "rival_f1" not in visitor.html
    visitor.do(("rival", "on"), ("name", "A"), ("rival_name", "B"))
    assert visitor.shows("f1", "rival_f1", "crossover_f1") == ["0.237", "0.113", "0.326"]
    assert "By F1, A is better below 32.6% positives, and B above." in visitor.words
    visitor.do(("by", "accuracy"))
    assert "By accuracy, A is better below 40% positives" in visitor.words
    visitor.do(("name", ""), ("rival", "off"))
    assert visitor.query == alone


@pytest.mark.parametrize(
    ("rival", "said"),
    [
        ("rival_recall=0.8&rival_specificity=0.99", "B is never behind A"),
        ("rival_recall=0.8&rival_specificity=0.95", "equal at every share"),
    ],
)
def test_models_that_do_not_cross(rival, said):
    visitor = Visitor("imbalance", f"{rival}&name=A&rival_name=B")
    assert said in visitor.words and visitor.shows("crossover_f1") == ["none"]


def test_counts_count_once_all_four_are_there():
    visitor = Visitor("imbalance", "", ("entry", "counts"), ("tp", "24"), ("own", "1"))
    assert visitor.shows("f1") == ["0.237"] and not visitor.private
    visitor.do(*typed("", 24, 6, 97, 873), ("own", "1"))
    assert visitor.shows("tp", "tn", "f1") == ["24", "873", "0.318"]
    assert visitor.link["share"] == "0.03" and visitor.private == {"is_own": True}
    visitor.do(("entry", "rates"), ("recall", "0.5"))
    assert "tp" not in visitor.link and visitor.link["specificity"] == "0.9"
    assert not visitor.private


def test_a_share_that_the_visitor_set_outlasts_their_counts():
    visitor = Visitor("imbalance", PAIR, ("percent", "10"), *typed("", 40, 10, 5, 95))
    visitor.do(*typed("rival_", 19, 1, 30, 170))
    assert visitor.shows("f1", "rival_f1", "crossover_f1") == ["0.711", "0.576", "0.326"]


def test_emptying_a_box_keeps_the_model_that_was_counted():
    visitor = Visitor("imbalance", "rival_tp=9&rival_fn=1&rival_fp=0&rival_tn=5", ("rival_tp", ""))
    assert visitor.shows("rival_f1") == ["0.947"] and "Type all four counts" in visitor.words


def test_the_own_case_comes_with_its_names_and_its_share():
    visitor = Visitor("imbalance", "guesser=coin", ("case", f"{SEPSIS}&pos=sepsis&neg=well"))
    assert visitor.shows("tp", "fp") == ["24", "97"] and "Share of “sepsis”" in visitor.words
    assert Visitor("imbalance", SEPSIS).shows("tp", "fp") == ["24", "97"]
    visitor.do(("case", "tp=0&fn=0&fp=3&tn=4"))
    assert "both positives and negatives" in visitor.reply["refusal"]
    visitor.do(("case", "tp=2&fn=0&fp=3&tn=9995"))
    assert "0.02% positives lie past the slider’s end" in visitor.words


def test_no_example_leaves_a_setting_that_overrules_a_control():
    for example, start in product(EXAMPLES, ("", SEPSIS, PAIR)):
        changes = ("recall", "0.8"), ("specificity", "0.95"), ("percent", "10")
        visitor = Visitor("imbalance", start, ("example", example), *changes)
        assert visitor.shows("f1") == ["0.711"]
        visitor.do(("example", "negative"))
        assert visitor.shows("f1") == ["0.000"]


def test_the_table_has_both_models_at_the_visitors_shares():
    head, *rows = csv.reader(exported("table", ("percents", "50%, 10; 1")).splitlines())
    columns = ["F1 (Model A)", "F1 (Model B)", "Macro-F1 (Model A)", "Macro-F1 (Model B)"]
    assert [tuple(float(row[head.index(name)]) for name in columns) for row in rows] == [
        near(0.8649, 0.9048, 0.8743, 0.8997),
        near(0.7111, 0.5758, 0.8372, 0.7460),
        near(0.2370, 0.1131, 0.6052, 0.5159),
    ]


@pytest.mark.parametrize("shares", ["", "0", "100", "one", "0,5", " ".join(map(str, range(1, 14)))])
def test_bad_shares_are_refused_and_the_table_stays(shares):
    visitor = Visitor("imbalance", "shares=0.2", ("percents", shares))
    assert "up to 12 percentages" in visitor.reply["refusal"] and visitor.link["shares"] == "0.2"


def test_names_stay_text():
    changes = ("name", "=1+1"), ("rival_name", r"<b>a|b_&\x"), ("percents", "1"), ("measures", "f1")
    assert exported("table", *changes).startswith("Share of positives,F1 (=1+1),F1 (<b>a|b_&\\x)")
    assert exported("markdown", *changes).splitlines() == [
        r"| Share of positives | F1 (=1+1) | F1 (\<b\>a\|b\_\&\\x) |",
        "| --: | --: | --: |",
        "| 1% | 0.237 | 0.113 |",
    ]
    assert exported("latex", *changes).splitlines()[2:5] == [
        r"Share of positives & F1 (=1+1) & "
        r"F1 (\textless{}b\textgreater{}a\textbar{}b\_\&\textbackslash{}x) \\",
        r"\hline",
        r"1\% & 0.237 & 0.113 \\",
    ]
    assert "<b>a|b" not in Visitor("imbalance", PAIR, *changes).html


def test_two_models_cannot_share_a_name():
    visitor = Visitor("imbalance", PAIR, ("name", "Forest"), ("rival_name", "forest"))
    assert "cannot share a name" in visitor.reply["refusal"] and "rival_name" not in visitor.link
