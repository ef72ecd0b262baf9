"""A finished confusion matrix, as it is saved, pasted or printed."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from confusion_lab.predictions import InputError, limits, read_table

CASES = Path(__file__).parent / "cases"
COUNTS = np.array([[40, 10], [5, 45]])
TRUE = pd.Series(np.repeat(["no", "no", "yes", "yes"], COUNTS.flat), name="Actual")
SAID = pd.Series(np.repeat(["no", "yes", "no", "yes"], COUNTS.flat), name="Predicted")
HEADED = pd.DataFrame(COUNTS, ["Actual no", "Actual yes"], ["Predicted no", "Predicted yes"])
NUMBERED = pd.crosstab(TRUE.eq("yes").astype(int), SAID.eq("yes").astype(int), margins=True)

WITH_WORDS = {
    "headings": HEADED.to_csv(),
    "headings, turned": HEADED.T.to_csv(),
    "pasted from a sheet": HEADED.to_csv(sep="\t", lineterminator="\r\n"),
    "semicolons under a title": "Results of March\n\n" + HEADED.to_csv(sep=";"),
    "a printed frame": str(HEADED),
    "a printed frame, turned": str(HEADED.T),
    "a crosstab": pd.crosstab(TRUE, SAID, margins=True).to_csv(),
    "a crosstab, turned": pd.crosstab(SAID, TRUE).to_csv(),
    "a printed crosstab": str(pd.crosstab(TRUE, SAID, margins=True)),
    "a printed crosstab, turned": str(pd.crosstab(SAID, TRUE)),
    "numbers for classes": NUMBERED.to_csv(),
    "numbers for classes, printed": str(NUMBERED.T),
    "R's table": "      predicted\nactual no yes\n   no  40  10\n   yes  5  45",
    "R's margins": "##      y_true\n## pred  no yes Sum\n##  no  40  5  45\n##  yes 10 45  55\n"
    "##  Sum 50 50 100",
    "caret": "Confusion Matrix and Statistics\n\n          Reference\nPrediction no yes\n"
    "       no  40   5\n       yes 10  45\n\n   Accuracy : 0.85\n   95% CI : (0.7647, 0.9135)",
    "merged cells": ",,Actual,\n,,yes,no\nPredicted,yes,45,10\n,no,5,40",
    "a corner with both": "predicted \\ actual,no,yes\nno,40,5\nyes,10,45",
    "columns in another order": "actual,yes,no\nno,10,40\nyes,45,5",
    "measures at the edges": "actual,no,yes,Total,Recall\nno,40,10,50,0.8\nyes,5,45,50,0.9",
    "Markdown": "| | pred no | pred yes |\n|---|---|---|\n| true no | 40 | 10 |\n"
    "| true yes | 5 | 45 |",
    "Korean, unspaced": ",예측양성,예측음성\n실제양성,45,5\n실제음성,10,40",
    "a column of notes": HEADED.assign(note="x").to_csv(),
    "underscores": ",Predicted_Not_Spam,Predicted_Spam\nActual_Not_Spam,40,10\nActual_Spam,5,45",
    "single spaces": "Predicted 0 Predicted 1\nActual 0 40 10\nActual 1 5 45",
    "headings on one row and one column": "           Predicted\n            0   1\n"
    "Actual  0  40  10\n        1   5  45",
    "two rows of headings": ",,Predicted,Predicted\n,,no,yes\nActual,no,40,10\nActual,yes,5,45",
    "a caption on the axes": "Actual (horizontal), predicted (vertical)\n\tno\tyes\n"
    "no\t40\t5\nyes\t10\t45",
    "a drawn box": "┌────────┬────────┬────────┐\n│        │ pred 0 │ pred 1 │\n"
    "│ true 0 │     40 │     10 │\n│ true 1 │      5 │     45 │\n└────────┴────────┴────────┘",
    "Markdown with bold and remarks": "| Actual \\ Predicted | no | yes | Total |\n|:-|:-:|:-:|-|\n"
    "| **no** | **40** (TN) | 10 (FP) | 50 |\n| **yes** | 5 (FN) | **45** (TP) | 50 |",
    "class sizes in the names": "Actual \\ Predicted   not spam   spam\n"
    "not spam (50)   40   10\nspam (50)   5   45",
    "Weka's whole summary": "Kappa statistic 0.7\n\n Precision Recall Class\n 0.9 0.8 no\n"
    " 0.8 0.9 yes\n\n=== Confusion Matrix ===\n\n  a  b   <-- classified as\n"
    " 40 10 |  a = no\n  5 45 |  b = yes",
    "names on the right": "no,yes,Actual\n40,10,no\n5,45,yes",
    "words against codes": "actual,0,1\nyes,5,45\nno,40,10",
    "a header only, with its side": "Predicted 0,Predicted 1\n40,10\n5,45",
    "named cells on a line": "TP=45 FN=5 FP=10 TN=40",
    "named cells in a column": "Metric,Count\nTrue Positives,45\nFalse Positives,10\n"
    "False Negatives,5\nTrue Negatives,40",
    "named cells in a row": "model,accuracy,TP,FP,FN,TN\nforest,0.85,45,10,5,40",
    "named cells in JSON": '{"tp": 45, "fp": 10, "fn": 5, "tn": 40}',
    "Korean": ",실제 양성,실제 음성,합계\n예측 양성,45,10,55\n예측 음성,5,40,45\n합계,50,50,100",
}
WITHOUT_WORDS = {
    "bare": "40,10\n5,45\n",
    "bare, pasted": "40\t10\r\n5\t45\r\n",
    "bare, with totals": "40,10,50\n5,45,50\n45,55,100",
    "spaces": "40 10\n 5 45",
    "savetxt": "4.0e+01 1.0e+01\n5.0e+00 4.5e+01",
    "a header only": "no,yes\n40,10\n5,45",
    "pandas without its index": pd.DataFrame(COUNTS).to_csv(index=False),
    "pandas with its index": pd.DataFrame(COUNTS).to_csv(),
    "pandas, printed": str(pd.DataFrame(COUNTS)),
    "a nameless crosstab": str(pd.crosstab(TRUE.to_numpy(), SAID.to_numpy())),
    "a list": str(COUNTS.tolist()),
    "a list in JSON": '{"accuracy": 0.85, "confusion_matrix": [[40, 10], [5, 45]]}',
    "a title of two words": "Random Forest\n40 10\n5 45\nAccuracy: 0.85",
    "doubled line ends": ",no,yes\r\r\nno,40,10\r\r\nyes,5,45\r\r\n",
    "names against places": ",0,1\nno churn,40,10\nchurn,5,45",
    "saved twice by pandas": "Unnamed: 0,0,1\n0,40,10\n1,5,45",
    "names against places, with a corner": "label,0,1\nno churn,40,10\nchurn,5,45",
    "randomForest": "Confusion matrix:\n    no yes class.error\nno  40  10  0.2\nyes  5  45  0.1",
    "R's matrix": "     [,1] [,2]\n[1,]   40   10\n[2,]    5   45",
    "R, with spaces in names": "           not spam spam\n  not spam       40   10\n"
    "  spam            5   45",
    "sides that share nothing": "truth,kept,lost\nno,40,10\nyes,5,45",
    "TRUE and FALSE": ",FALSE,TRUE\nFALSE,40,10\nTRUE,5,45",
}
ARRAYS = {
    "NumPy": str(COUNTS),
    "under a caption": f"Confusion matrix:\n {COUNTS}\nAccuracy: 0.85",
    "after a report, before shares": "   precision  recall  f1-score  support\n"
    f"0  0.89  0.8  0.84  50\n1  0.82  0.9  0.86  50\n{COUNTS}\n{COUNTS / 100}",
    "with comments": "[[40 10]  # 40 true negatives\n [ 5 45]]  # 5 missed",
    "repr": repr(COUNTS.astype(np.int32)),
    "floats": str(COUNTS.astype(float)),
    "a tensor": "tensor([[40, 10],\n        [ 5, 45]], device='cuda:0')",
}
POSITIVES = {"yes", "1", "TRUE", "spam", "Spam", "churn", "양성"}


def cells(table, positives=POSITIVES):
    """TN, FP, FN and TP."""
    found = np.zeros((2, 2), dtype=int)
    for truth, predicted, count in table.preview:
        found[int(truth in positives), int(predicted in positives)] += int(count)
    return tuple(found.flat)


def counts(contents):
    table = read_table(contents.encode() if isinstance(contents, str) else contents)
    classes = table.origin.matrix.classes
    found = np.zeros((len(classes), len(classes)), dtype=int)
    columns = [column.cells.to_pylist() for column in table.columns.values()]
    for truth, predicted, count in zip(*columns, strict=True):
        found[classes.index(truth), classes.index(predicted)] = count
    return found.tolist()


@pytest.mark.parametrize("kind", WITH_WORDS)
def test_its_words_say_which_way_it_lies(kind):
    table = read_table(WITH_WORDS[kind].encode())
    assert cells(table) == (40, 10, 5, 45)
    assert table.warnings[0].key == f"reading.warning.matrix_{table.origin.matrix.rows}"


@pytest.mark.parametrize("kind", WITHOUT_WORDS)
def test_without_words_the_truths_side_is_left_open(kind):
    table = read_table(WITHOUT_WORDS[kind].encode())
    assert cells(table, {"2"} if kind == "R's matrix" else POSITIVES) == (40, 10, 5, 45)
    assert table.origin.matrix.rows is None


@pytest.mark.parametrize("kind", ARRAYS)
def test_a_printed_array_is_scikit_learns_way_round(kind):
    table = read_table(ARRAYS[kind].encode())
    assert (cells(table), table.origin.matrix.rows) == ((40, 10, 5, 45), "truth")


def test_a_matrix_without_words_is_asked_about(command):
    path = CASES / "matrix_square.csv"
    assert "--rows" in command(path).refusal
    as_it_lies, turned = (command(path, "--rows", way).json for way in ("truth", "predictions"))
    assert as_it_lies["matrix"] == np.transpose(turned["matrix"]).tolist()
    assert as_it_lies["matrix"][1] == [2, 7, 1, 0, 0]


def test_a_caption_overrules_an_arrays_usual_way():
    table = read_table(f"rows: predicted, columns: actual\n{COUNTS.T}".encode())
    assert cells(table) == (40, 10, 5, 45)


@pytest.mark.parametrize(
    ("name", "rows", "accuracy", "macro_f1"),
    [
        ("read_as_two_cases.csv", 240, 0.7875, 0.7460),
        ("rows_named_longer.csv", 120, 0.8083, 0.7770),
        ("gt_prefix.csv", 130, 0.8615, 0.8172),
        ("weka.txt", 130, 0.7769, 0.7708),
        ("named_cells.txt", 1036, 0.9382, 0.8213),
        ("ruled.txt", 206, 0.7864, 0.7825),
        ("then_shares.txt", 140, 0.8214, 0.8158),
        ("numpy.txt", 50, 0.76, 0.7567),
    ],
)
def test_saved_matrices(command, name, rows, accuracy, macro_f1):
    found = command(CASES / f"matrix_{name}").json
    measures = [found["rows"], found["metrics"]["accuracy"], found["metrics"]["macro_f1"]]
    assert measures == pytest.approx([rows, accuracy, macro_f1], abs=5e-5)


@pytest.mark.parametrize(
    ("contents", "classes"),
    [
        ((CASES / "matrix_ruled.txt").read_text(), ("2", "0", "1")),
        ((CASES / "matrix_weka.txt").read_text(), ("oak", "elm", "ash")),
        (",Reco,Thef\nTheft,5,45\nReconnaissance,40,10", ("Theft", "Reconnaissance")),
        (",Pred -1,Pred 1\nTrue -1,40,10\nTrue 1,5,45", ("-1", "1")),
        (",Iris-b,Iris-a\nIris-b,40,10\nIris-a,5,45", ("Iris-b", "Iris-a")),
        (",C,c\nC,40,10\nc,5,45", ("C", "c")),
        (",poor,average,good\npoor,5,1,0\naverage,2,6,1\ngood,0,1,4", ("poor", "average", "good")),
        (",error,info,ok\nerror,5,1,0\ninfo,2,6,1\nok,0,1,4", ("error", "info", "ok")),
        (",win,draw,loss\nwin,5,1,0\ndraw,2,6,1\nloss,0,1,4", ("win", "draw", "loss")),
        (",low risk,high risk\nlow risk,40,10\nhigh risk,5,45", ("low risk", "high risk")),
        ("Actual,pred_N,pred_S\ntrue_N,40,10\ntrue_S,5,45", ("N", "S")),
        (",n,p\nn,40,10\np,5,45", ("n", "p")),
    ],
)
def test_classes_keep_their_names_and_their_order(contents, classes):
    assert read_table(contents.encode()).origin.matrix.classes == classes


def test_only_a_detector_lacks_true_negatives(command):
    found = command(CASES / "matrix_detector_background.csv").json["metrics"]
    expected = [0.8921, 0.8237, 0.8565]
    assert [found["precision"], found["recall"], found["f1"]] == pytest.approx(expected, abs=5e-5)
    assert found.get("accuracy") is None
    pixels = b",background,road\nbackground,900,10\nroad,5,45"
    assert read_table(pixels).origin.matrix.background is None


@pytest.mark.parametrize("separator", ";\t")
def test_points_that_mark_thousands(separator):
    contents = ";yes;no\nyes;12.000;300\nno;100;5.000".replace(";", separator)
    assert counts(contents) == [[12_000, 300], [100, 5000]]


def test_on_a_sheet_off_the_corner_with_gaps_for_zeros(workbook):
    rows = [[], [None, "Actual", "a", "b", "c"], [None, "a", 1200, None, 1]]
    book = workbook(data=[*rows, [None, "b", "-", 7, None], [None, "c", 2, 1, 4]])
    assert counts(book) == [[1200, 0, 1], [0, 7, 0], [2, 1, 4]]
    assert read_table(book).warnings[-1].key == "reading.warning.matrix_gaps"


@pytest.mark.parametrize(
    ("truth", "predicted", "expected"),
    [
        ("aabbcc", "aababb", [[2, 0, 0], [1, 1, 0], [0, 2, 0]]),
        ("00011", "00000", [[3, 0], [2, 0]]),
    ],
)
def test_a_class_that_is_never_predicted_has_no_column(truth, predicted, expected):
    table = pd.crosstab(pd.Series(list(truth), name="y_true"), pd.Series(list(predicted)))
    assert counts(table.to_csv()) == counts(str(table)) == expected


def test_rows_that_numpy_wraps():
    wide = np.arange(900).reshape(30, 30) + 1000
    assert counts(str(wide)) == wide.tolist()


@pytest.mark.parametrize("size", [limits.CLASSES + 1, 2 * limits.CLASSES])
def test_too_many_classes_are_named_as_the_cause(command, size):
    contents = (",".join("7" * size) + "\n") * size
    assert "matrix has more than 1,000 classes" in command(contents).refusal


@pytest.mark.parametrize(
    ("contents", "said"),
    [
        ("[[0.8 0.2]\n [0.1 0.9]]", "shares"),
        (",no,yes\nno,80%,20%\nyes,10%,90%", "shares"),
        (",no,yes\nno,40.5,9.5\nyes,5.25,44.75", "averages"),
        (",no,yes\nno,40,-1\nyes,5,45", "cannot be read as one"),
        (",no,yes\nno,0,0\nyes,0,0", "at least 1"),
        (HEADED.to_csv().replace("10", "n/a"), "cannot be read as one"),
        (",a,b,c\na,4,1,0\nb,1,5,0\nc,x,1,7", "cannot be read as one: see row 4"),
        (",a,b,c\na,4,1,0\nb,1,5\nc,0,1,7", "cannot be read as one"),
        ("  a b c\na 4 1 0\nb 1 5 0\nc 1 x 7", "cannot be read as one"),
        (f"{HEADED}\n\n{HEADED}", "several confusion matrices"),
        (f"{COUNTS}\n{COUNTS}", "several confusion matrices"),
        ("  a b\na 4 1\nb 1 5\nc 0 2\n  c\na 0\nb 3\nc 9", "printed in parts"),
        (str(np.ones((40, 40), dtype=int) * 7), "in place of some"),
        (str(pd.DataFrame(np.ones((90, 90), dtype=int) * 7)), "in place of some"),
        ("[[0.9 0.1]\n [0.2 0.8]\n [0.3 0.7]]", "not a square of counts"),
        (",precision,recall,f1-score,support\na,.5,.5,.5,4\nb,.7,.7,.7,6", "confusion_matrix("),
    ],
    ids=lambda value: value[:20],
)
def test_what_only_looks_like_one(command, contents, said):
    assert said in command(contents).refusal


@pytest.mark.parametrize(
    "contents",
    [
        "truth,a,b,c\na,2,0,0\nb,5,8,5\nc,3,3,6\na,1,-1,-1",
        "truth,a,b,c\na,2,0,0\nb,5,8,5\nc,3,3,6\na,1,0,0",
        "truth,a,b,c\na,2.1,-0.3,0\nb,5,8,5\nc,3,3,6",
        "truth,a_pred,b_pred,c_pred\n0,0,1,0\n1,1,1,2\n2,2,2,2",
        "truth,rf,svm\n1,1,2\n0,0,1",
        "truth,rf,svm\ncat,0.9,0.8\ndog,0.1,0.3",
        "y_true,rf,svm,knn\n0,0,1,3\n1,1,1,2\n2,2,2,0",
        "text,truth,pred\nI give it 3 4 stars,1,0\nseen 5 6 times,0,0",
        "y,pred\n1,Yes.\n0,no\n0,yes",
        "y,pred\nyes,0\n0,1\nno,yes\n1,1\nno,0",
        "cell,truth,pred\nTP,1,1\nFP,0,1\nFN,1,0\nTN,0,0",
    ],
)
def test_logits_and_other_short_files_are_cases(contents):
    table = read_table(contents.encode())
    assert (table.origin.format, table.rows) == ("text", contents.count("\n"))


def test_naming_the_truth_makes_each_row_a_case(command):
    assert command("y,a,b\na,.9,.1\nb,.2,.8", "--truth", "y", "--positive", "a").json["rows"] == 2


@given(
    st.integers(2, 6).flatmap(lambda n: arrays(int, (n, n), elements=st.integers(0, 300))),
    st.sampled_from(["012345", "NSVFQP", "개말소닭양쥐", ["bad", "so so", "not bad", *"xyz"]]),
    st.sampled_from([("", ""), ("Actual ", "Predicted "), ("true_", "pred_"), ("T:", "P:")]),
    st.sampled_from([pd.DataFrame.to_csv, pd.DataFrame.to_string]),
    st.sampled_from(["{}", "Results for run 3\n{}", "Confusion matrix:\n\n{}\n\nAccuracy: 0.85"]),
    st.booleans(),
)
def test_any_matrix_that_pandas_writes(values, classes, prefixes, write, page, has_totals):
    values = values + 7 * np.eye(len(values), dtype=int)
    frame = pd.DataFrame(values, *([p + c for c in classes[: len(values)]] for p in prefixes))
    if has_totals:
        frame["Total"] = frame.sum(axis=1)
        frame.loc["Total"] = frame.sum()
    assert counts(page.format(write(frame))) == values.tolist()


@given(
    st.sampled_from(["y,p,s", "y_true,y_pred,n", ",y,p", "id,label,pred", "y,p_0,p_1"]),
    st.lists(
        st.lists(st.sampled_from([*"012", ".5", "NA", ""]), min_size=3, max_size=3), max_size=9
    ),
)
def test_a_few_cases_under_column_names_are_never_a_matrix(header, rows):
    try:
        table = read_table("\n".join([header, *map(",".join, rows)]).encode())
    except InputError as error:
        assert "matri" not in error.cause
    else:
        assert table.origin.format == "text"
