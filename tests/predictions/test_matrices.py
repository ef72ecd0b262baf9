"""A finished confusion matrix, as it is saved, pasted or printed."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from confusion_lab.predictions import Choices, InputError, read_table
from confusion_lab.report import analyse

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
    "NumPy": str(COUNTS),
    "NumPy under a caption": f"Confusion matrix:\n {COUNTS}\nAccuracy: 0.85",
    "NumPy's repr": repr(COUNTS.astype(np.int32)),
    "floats": str(COUNTS.astype(float)),
    "a list": str(COUNTS.tolist()),
    "a tensor": "tensor([[40, 10],\n        [ 5, 45]], device='cuda:0')",
    "R's matrix": "     [,1] [,2]\n[1,]   40   10\n[2,]    5   45",
    "R, with spaces in names": "           not spam spam\n  not spam       40   10\n"
    "  spam            5   45",
    "TRUE and FALSE": ",FALSE,TRUE\nFALSE,40,10\nTRUE,5,45",
}


def cells(contents, **wanted):
    positive = "2" if "[1,]" in contents else None
    found = analyse(contents.encode(), Choices(positive=positive, **wanted))
    return (found.cells.tn, found.cells.fp, found.cells.fn, found.cells.tp), found


@pytest.mark.parametrize("kind", WITH_WORDS)
def test_its_words_say_which_way_it_lies(kind, reproduces):
    counts, report = cells(WITH_WORDS[kind], encoding="utf-8")
    assert counts == (40, 10, 5, 45)
    assert report.warnings[0].key == f"reading.warning.matrix_{report.reading.choices.rows}"
    reproduces(report, b"")


@pytest.mark.parametrize("kind", WITHOUT_WORDS)
def test_without_words_the_truth_is_in_rows_until_it_is_turned(kind):
    counts, report = cells(WITHOUT_WORDS[kind])
    assert counts == (40, 10, 5, 45)
    assert (report.warnings[0].key, report.warnings[0].choice) == (
        "reading.warning.matrix_assumed",
        "rows",
    )
    assert cells(WITHOUT_WORDS[kind], rows="predictions")[0] == (40, 5, 10, 45)


def test_on_a_sheet_off_the_corner_with_empty_cells_for_zeros(workbook):
    rows = [[], [None, "Actual", "a", "b", "c"], [None, "a", 1200, None, 1]]
    book = workbook(data=[*rows, [None, "b", None, 7, None], [None, "c", 2, 1, 4]])
    report = analyse(book, Choices())
    assert report.matrix.counts.tolist() == [[1200, 0, 1], [0, 7, 0], [2, 1, 4]]
    assert report.warnings[-1].key == "reading.warning.matrix_gaps"


def test_a_class_that_is_never_predicted_has_no_column():
    table = pd.crosstab(pd.Series(list("aabbcc"), name="y_true"), pd.Series(list("aababb")))
    for contents in (table.to_csv(), str(table)):
        found = analyse(contents.encode(), Choices()).matrix.counts.tolist()
        assert found == [[2, 0, 0], [1, 1, 0], [0, 2, 0]]


def test_rows_that_numpy_wraps():
    counts = np.arange(900).reshape(30, 30) + 1000
    assert np.array_equal(analyse(str(counts).encode(), Choices()).matrix.counts, counts)


def test_a_class_may_be_called_average():
    contents = b",poor,average,good\npoor,5,1,0\naverage,2,6,1\ngood,0,1,4"
    assert analyse(contents, Choices()).rows == 20


@pytest.mark.parametrize(
    ("contents", "said"),
    [
        ("[[0.8 0.2]\n [0.1 0.9]]", "shares"),
        (",no,yes\nno,80%,20%\nyes,10%,90%", "shares"),
        (",no,yes\nno,40,-1\nyes,5,45", "a count is a whole number"),
        (HEADED.to_csv().replace("10", "n/a"), "cannot be read as one"),
        (HEADED.assign(note="x").to_csv(), "cannot be read as one"),
        (f"{HEADED}\n\n{HEADED}", "several confusion matrices"),
        (f"{COUNTS}\n{COUNTS}", "not one square"),
        (str(np.ones((40, 40), dtype=int) * 7), "not one square"),
        (",precision,recall,f1-score,support\na,.5,.5,.5,4\nb,.7,.7,.7,6", "confusion_matrix("),
    ],
)
def test_what_only_looks_like_one(command, contents, said):
    assert said in command(contents).refusal


def test_naming_the_truth_makes_each_row_a_case(command):
    assert command("y,a,b\na,.9,.1\nb,.2,.8", "--truth", "y", "--positive", "a").json["rows"] == 2


@given(
    st.sampled_from(["y,p,s", "y_true,y_pred,n", ",y,p", "id,label,pred", "y,p_0,p_1"]),
    st.lists(st.lists(st.sampled_from(["0", "1", "2", ".5"]), min_size=3, max_size=3), max_size=5),
)
def test_a_few_cases_under_column_names_are_never_a_matrix(header, rows):
    try:
        table = read_table("\n".join([header, *map(",".join, rows)]).encode())
    except InputError as error:
        assert "matri" not in error.cause
    else:
        assert table.origin.format == "text"
