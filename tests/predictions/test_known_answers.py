"""Faults that users have met in other tools, all through the command."""

from itertools import permutations

import pytest
from pytest import approx


def columns(**cells):
    rows = zip(*(written.split(",") for written in cells.values()), strict=True)
    return "\n".join(",".join(row) for row in [cells, *rows])


SMALL = {
    "nothing predicted positive": (
        columns(y="1,1,1,0,0", p="0,0,0,0,0"),
        {"precision": None, "mcc": None, "f1": 0},
    ),
    "precision and recall both 0": (columns(y="1,1,0,0,0", p="0,0,1,0,0"), {"f1": 0}),
    "a class is never predicted": (
        columns(y="a,a,a,b,b,c", p="a,a,a,b,b,b"),
        {"macro_f1": 0.6, "weighted_f1": 23 / 30},
    ),
    "the other macro formula": (columns(y="a,a,a,a,a,b", p="a,b,b,b,b,b"), {"macro_f1": 1 / 3}),
    "one class only": (
        columns(y="1,1,1", p="1,1,1", s=".2,.6,.9"),
        {"accuracy": 1, "mcc": None, "kappa": None, "roc_auc": None, "tp": 3, "tn": 0},
    ),
    "integer overflow": (
        columns(y="1,0,0,1", p="1,0,1,0", count="60000,60000,20000,20000"),
        {"mcc": 0.5},
    ),
    "a constant score": (
        columns(y="1" + ",0" * 9, s=".5" + ",.5" * 9),
        {"average_precision": 0.1},
    ),
    "not probabilities": (
        columns(y="0,1,0,1", s="40,45,50,55"),
        {"roc_auc": 0.75, "accuracy": None},
    ),
    "worse than chance": (columns(y="1,1,0,0,0", s=".1,.5,.4,.7,.9"), {"roc_auc": 1 / 6}),
    "labels as floats": (columns(y="1,0,1,0", p="1.0,0.0,0.0,0.0"), {"accuracy": 0.75}),
    "labels as booleans": (columns(y="1,0,1,0", p="True,False,False,False"), {"accuracy": 0.75}),
}


@pytest.mark.parametrize("kind", SMALL)
def test_small_cases(command, kind):
    contents, right = SMALL[kind]
    found = command(contents).json["metrics"]
    assert {name: found[name] for name in right} == approx(right)


def test_one_class_still_has_two_rows_and_columns(command):
    assert command(SMALL["one class only"][0]).json["matrix"] == [[3, 0], [0, 0]]


@pytest.mark.parametrize("kind", ["labels as floats", "labels as booleans"])
def test_spellings_of_a_label_are_one_class(command, kind):
    assert command(SMALL[kind][0]).json["classes"] == ["1", "0"]


def test_scores_that_are_not_probabilities_get_no_threshold(command):
    contents = SMALL["not probabilities"][0]
    outcome = command(contents)
    assert outcome.json["matrix"] is None
    assert "--threshold" in outcome.err
    assert command(contents, "--threshold", "50").json["matrix"] == [[1, 1], [1, 1]]


def test_worse_than_chance_gets_a_hint(command):
    assert "worse than chance" in command(SMALL["worse than chance"][0], as_json=False).out


def test_tied_scores_in_any_row_order(command):
    for rows in list(permutations(["1,.8", "1,.4", "0,.4", "0,.4", "1,.4", "0,.1"]))[::97]:
        found = command("\n".join(["y,s", *rows])).json["metrics"]
        assert (found["roc_auc"], found["average_precision"]) == approx((7 / 9, 11 / 15))


def test_a_best_threshold_inside_a_tie(command):
    found = command(columns(y="1,1,0,0", s=".9,.5,.5,.2")).json
    assert [found["best_thresholds"]["f1"][key] for key in ("threshold", "value")] == [0.5, 0.8]


@pytest.mark.parametrize(("flags", "positive"), [((), "fraud"), (("--positive", "ok"), "ok")])
def test_whose_score_it_is(command, flags, positive):
    found = command(columns(y="fraud,ok,ok,fraud,ok", p_fraud=".9,.6,.2,.5,.1"), *flags).json
    assert (found["positive"], found["metrics"]["roc_auc"]) == (positive, approx(5 / 6))


def test_a_missing_score(command):
    outcome = command(columns(y="0,1,0,1,1", s=".2,NaN,.6,.4,.9"))
    assert (outcome.json["rows"], outcome.json["metrics"]["roc_auc"]) == (4, 0.75)
    (warning,) = outcome.json["warnings"]
    assert "1 row" in warning and "row 3" in warning and warning in outcome.err


def test_a_class_called_none(command):
    found = command(columns(y="None,Mild,Mild,Severe", p="None,None,Mild,Mild")).json
    assert (found["rows"], found["metrics"]["accuracy"]) == (4, 0.5)


def test_an_interval_does_not_pass_one(command):
    found = command(columns(y="0,0,0,1,1,1", s="1,2,4,3,5,6")).json
    assert found["metrics"]["roc_auc"] == approx(8 / 9)
    low, high = found["intervals"]["roc_auc"]
    assert 0 <= low < 8 / 9 < high <= 1


def test_letter_case_is_decided_said_and_overruled(command):
    pets = columns(y="Cat,Dog,Cow,Cat", p="cat,dog,cow,Dog")
    assert command(pets).json["classes"] == ["Cat", "Cow", "Dog"]
    assert "--letter-case" in command(pets).err
    assert len(command(pets, "--letter-case", "keep").json["classes"]) == 6
    letters = columns(y="C,c,O,o,x", p="C,c,o,O,x")
    assert command(letters).json["classes"] == ["C", "c", "O", "o", "x"]
    assert "--letter-case" in command(letters).err
    assert command(letters, "--letter-case", "merge").json["metrics"]["accuracy"] == 1


def test_na_is_decided_said_and_overruled(command):
    from_r = columns(y="a,b,c,NA,a", p="a,b,c,a,b")
    assert command(from_r).json["rows"] == 4
    assert "--na" in command(from_r).err and "row 5" in command(from_r).err
    assert command(from_r, "--na", "class").json["rows"] == 5
    regions = columns(y="EU,NA,AS,NA,SA", p="EU,NA,NA,EU,SA")
    assert "NA" in command(regions).json["classes"]
    assert "--na" in command(regions).err
    assert command(regions, "--na", "missing", "--positive", "EU").json["rows"] == 3
