"""A file as people really save it gives the clean file's result."""

import datetime
import gzip
import io
import json
import unicodedata

import numpy as np
import openpyxl
import pandas as pd
import pytest

from confusion_lab.predictions import Choices, read_table, table_of_columns
from confusion_lab.predictions.numbers import numbers_in
from confusion_lab.report import analyse

ROWS = [(1, 1, 0.91), (0, 0, 0.125), (1, 0, 0.351), (0, 1, 0.62), (0, 0, 0.2), (1, 1, 0.5)]
NAMES = ["truth", "predicted", "score"]
FRAME = pd.DataFrame(ROWS, columns=NAMES)
CLEAN = FRAME.to_csv(index=False, lineterminator="\n")
HEADER, BODY = CLEAN.split("\n", 1)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SETTINGS = Choices(threshold=0.351)


def written(pattern, header=HEADER):
    return "\n".join([header, *(pattern.format(*row, at=at) for at, row in enumerate(ROWS, 1))])


def parquet(frame, **options):
    file = io.BytesIO()
    frame.to_parquet(file, **options)
    return file.getvalue()


MESSY = {
    "Spark's quotes": written('"a \\"film\\", {at}",{},{},{}', f"text,{HEADER}"),
    "bare quotes in a TSV": written('"Good" film, "{at}\t{}\t{}\t{}', "\t".join(["text", *NAMES])),
    "Keras' brackets": written("{},[{}],[{}]"),
    "semicolons and decimal commas": EUROPEAN,
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "spaces": CLEAN.replace(",", "  "),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-32": CLEAN.encode("utf-32"),
    "JSON of lists": json.dumps(FRAME.to_dict("list")),
    "JSON of lists, indented and with more": json.dumps(
        {"model": "forest", "classes": [0, 1], **FRAME.to_dict("list")}, indent=2
    ),
    "JSON Lines with many rare keys": "\n".join(
        json.dumps(record | {f"note_{at}_{n}": 1 for n in range(9)})
        for at, record in enumerate(FRAME.to_dict("records"))
    ),
    "quotes that span rows in a TSV": written("x{at}\t{}\t{}\t{}", "\t".join(["text", *NAMES]))
    .replace("x1", '"Good film')
    .replace("x4", 'so so"'),
    "quotes that span rows in a CSV": written("{},{},{},x{at}", f"{HEADER},text")
    .replace("x1", '"Good film')
    .replace("x4", 'so so"'),
    "CP949": f"실제값,예측값,예측확률\n{BODY}".encode("cp949"),
    "Windows-1252": f"Résumé du modèle\n{CLEAN}".encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "a title": f"Model results, March\n\n{CLEAN}",
    "a padded title": f"Predictions,,\n,,\n{CLEAN}",
    "export details": f"Exported,2024-03-01\nThreshold,0.5\n{CLEAN}",
    "group names": f"data,model,model\n{CLEAN}",
    "units": f"{HEADER}\n(0/1),(0/1),(share)\n{BODY}",
    "a separator line": f"sep=;\n{EUROPEAN}",
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a Markdown table": written("| {} | {} | {} |", "| truth | predicted | score |\n|--|--|--|"),
    "empty rows": CLEAN.replace("0.125\n", "0.125\n\n  \n,,\n") + "\n,,\n",
    "stray spaces": written(" {} , {} , {} ", "truth , predicted , score "),
    "spaces before quotes": written('"{}", "{}", "{}"'),
    "percent signs": written("{},{},{:.1%}"),
    "exponents": written("{:e},{:e},{:e}"),
    "a pandas index": FRAME.to_csv(),
    "R's write.csv": written('"{at}",{},{},{}', '"","truth","predicted","score"'),
    "R's write.table": written('"{at}" {} {} {}', '"truth" "predicted" "score"'),
    "an id": written("{at},{},{},{}", f"case_id,{HEADER}"),
    "separators at the ends": written("{},{},{},"),
    "notes over two lines": written('{},{},{},"one,\ntwo"', f"{HEADER},note"),
    "notes left off": written("{},{},{}", f"{HEADER},note"),
    "floats": written("{},{:.1f},{}"),
    "booleans": FRAME.astype({"predicted": bool}).to_csv(index=False).upper(),
    "two files joined": CLEAN.replace("0.125\n", f"0.125\n{HEADER}\n"),
    "a footnote": f"{CLEAN}\nMade on Monday\n(6 rows)\n",
    "totals": written("{at},{},{},{}", f"id,{HEADER}") + "\nTotal,3,3,2.706\n",
    "NumPy's header": written("{} {} {}", "# truth predicted score"),
    "sqlcmd": written("{} {} {}", "truth predicted score\n--- --- ---") + "\n\n(6 rows affected)",
    "a whole document in a cell": CLEAN.replace("score", "score,text").replace(
        "0.91", f'0.91,"{"word " * 50_000}\n"'
    ),
    "predictions as words": FRAME.replace({"predicted": {1: "Yes", 0: "No"}}).to_csv(),
    "Transformers' labels": written("{},LABEL_{},{}"),
    "printed tensors": written("{},tensor({}),{}"),
    "gzip": gzip.compress(CLEAN.encode()),
    "JSON Lines": FRAME.to_json(orient="records", lines=True),
    "JSON Lines in a code fence": f"```json\n{FRAME.to_json(orient='records', lines=True)}```",
    "JSON Lines under a comment": f"// run 3\n{FRAME.to_json(orient='records', lines=True)}",
    "JSON Lines in gzip": gzip.compress(FRAME.to_json(orient="records", lines=True).encode()),
    "a line break in the header": CLEAN.replace("score", '"model\nscore"'),
    "CR under a title": f"Results\n\n{CLEAN}".replace("\n", "\r"),
    "totals in a column that is not used": written("{},{},{},x", f"{HEADER},note") + "\n,,,Total",
    "Parquet": parquet(FRAME),
    "Parquet with delta-encoded text": parquet(
        FRAME.astype(str), use_dictionary=False, column_encoding="DELTA_BYTE_ARRAY"
    ),
    "Parquet with a column of lists": parquet(FRAME.assign(embedding=[[1, 2]] * len(ROWS))),
    "Parquet with other types": parquet(
        FRAME.astype({"truth": "category", "predicted": bool, "score": "float32"})
    ),
}


@pytest.fixture
def reads_as_clean():
    def check(contents):
        clean, messy = analyse(CLEAN.encode(), SETTINGS), analyse(contents, SETTINGS)
        assert (messy.classes, messy.measures) == (clean.classes, clean.measures)
        assert messy.at(None).measures == clean.at(None).measures
        if (table := read_table(contents)).origin.is_plain:
            frame = pd.read_csv(io.BytesIO(contents), sep=table.origin.delimiter)
            assert len(frame) == table.rows
            assert {name for name in table.names if name[0] != "#"} <= set(frame)

    return check


@pytest.mark.parametrize("kind", MESSY)
def test_text_and_parquet(kind, reads_as_clean):
    contents = MESSY[kind]
    reads_as_clean(contents.encode() if isinstance(contents, str) else contents)


@pytest.mark.parametrize(
    "sheets",
    [
        {"data": [NAMES, *ROWS]},
        {"notes": [["Read me"], ["Run", "3"], ["By", "Kim"]], "empty": [], "data": [NAMES, *ROWS]},
        {"data": [[], [None, "Results"], [], *([None, *row] for row in [NAMES, *ROWS])]},
        {"data": [NAMES, *([y, bool(p), f"{s:.1%}"] for y, p, s in ROWS)]},
        {"data": [["id", *NAMES], *([at, *r] for at, r in enumerate(ROWS)), ["Sum", 1, 1, 1], []]},
    ],
    ids=["plain", "a later sheet", "off the corner", "typed otherwise", "totals"],
)
def test_workbooks(sheets, workbook, reads_as_clean):
    reads_as_clean(workbook(**sheets))


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("cp949", ["강아지", "고양이", "토끼"]),
        ("utf-8", ["✓", "✗", "?"] * 5),
        ("cp949", ["개", "말", "소"] * 5),
        ("utf-8-sig", ["猫", "狗", "鸟"]),
        ("cp1252", ["café", "Größe", "niño"]),
        ("cp1252", ["Äpfel", "Übel", "“x”"]),
    ],
)
def test_labels_keep_their_letters(encoding, labels):
    contents = "y,p\n" + "".join(f"{label},{label}\n" for label in labels)
    assert set(analyse(contents.encode(encoding), Choices()).classes) == set(labels)


def test_a_guessed_encoding_is_named_and_can_be_overruled(command):
    contents = "y,p\n" + "".join(f"{label},{label}\n" for label in "개말소")
    named = command(contents.encode("cp949"), "--encoding", "cp949").json
    assert (named["classes"], named["warnings"]) == (list("개말소"), [])
    guessed = command(MESSY["CP949"]).err
    assert "euc-kr" in guessed and "--encoding" in guessed


def test_a_truth_that_is_merged_down_several_rows():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [[], [None, "y", "p"], *([None, y, p] for y, p in ["aa", "ab", "aa", "bb", "ba"])]:
        book.active.append(row)
    book.active.merge_cells("B3:B5")
    book.active.merge_cells("B6:B7")
    book.save(file)
    assert read_table(file.getvalue()).columns["y"].text.to_pylist() == list("aaabb")


def test_infinite_numbers_are_numbers_and_a_sheets_errors_are_missing():
    found = numbers_in(["0,5", "inf", "-Infinity", "−∞", "#DIV/0!", "#VALUE!"])
    np.testing.assert_equal(found.values, [0.5, np.inf, -np.inf, -np.inf, np.nan, np.nan])
    assert not found.unreadable.any()


def test_masked_values_are_missing():
    masked = np.ma.array([1, 0, 1], mask=[False, True, False])
    table = table_of_columns({"array": masked, "list": list(masked)})
    assert table.preview == [["1", "1"], ["", ""], ["1", "1"]]


def test_a_clean_file_is_plain():
    assert read_table(CLEAN.encode()).origin.is_plain
    assert read_table(FRAME.to_csv().encode()).origin.is_plain


def test_dates_as_labels(workbook):
    days = [datetime.date(2024, 3, day) for day in (1, 2, 3, 1)]
    rows = [*zip(days, sorted(days), strict=True), (datetime.datetime(2024, 3, 1, 9), days[0])]
    for contents in (
        workbook(data=[["y", "p"], *rows]),
        parquet(pd.DataFrame(rows[:4], columns=["y", "p"])),
    ):
        report = analyse(contents, Choices())
        assert report.classes[0] == "2024-03-01"


def test_decomposed_hangul_is_the_same_label():
    contents = "y,p\n" + "".join(f"{y},{unicodedata.normalize('NFD', y)}\n" for y in "개말소")
    assert analyse(contents.encode(), Choices()).measures["accuracy"] == 1


@pytest.mark.parametrize(
    "counts", [["1,200", "30", "4,000,000"], ["1.200", "30", "4.000.000"], ["1 200", "30,0", "4e6"]]
)
def test_thousands_in_counts(counts):
    contents = "y;p;n\n1;1;{}\n1;0;{}\n0;0;{}\n".format(*counts)
    assert analyse(contents.encode(), Choices()).matrix.counts.tolist() == [[1200, 30], [0, 4e6]]


@pytest.mark.parametrize(
    ("contents", "lines"),
    [
        (b"Title\n\ny,p\n1,1\n\n \n0,1\n,\n0,0\n", [4, 7, 9]),
        (b'y,p,note\n1,1,"a\nb"\n\n0,1,c\n0,0,d', [2, 5, 6]),
        (b"y,p\r\n1,1\r\n\r\n0,1\r\n", [2, 4]),
    ],
)
def test_rows_are_numbered_by_the_files_own_lines(contents, lines):
    assert read_table(contents).lines.tolist() == lines


def test_rows_are_numbered_as_the_sheet_shows_them(workbook):
    rows = [[], [], [None, "y", "p"], [None, 1, 1], [], [None, 0, 1]]
    table = read_table(workbook(data=rows))
    assert (table.names, table.preview) == (("y", "p"), [["1", "1"], ["0", "1"]])
    assert table.lines.tolist() == [4, 6]


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("a title", "1 row of titles or notes before the data (row 1)"),
        ("two files joined", "1 row repeating the column names (row 4)"),
        ("totals", "1 row of totals (row 8)"),
        ("floats", "6 rows (row 2, 3, 4, 5, 6, 7): “1.0” → “1”, “0.0” → “0”"),
    ],
)
def test_nothing_is_dropped_or_merged_in_silence(command, kind, said):
    assert said in command(MESSY[kind]).err


def test_a_footnote_is_not_a_third_class(command):
    outcome = command("y,s\n1,.9\n0,.2\n(2 rows)\n")
    assert outcome.json["classes"] == ["1", "0"]
    assert "row 4" in outcome.err


@pytest.mark.parametrize(
    "contents", ["0,1\n1.0,.9\n0.0,.2\n", "1.0e+00 9.0e-01\n0.0e+00 2.0e-01\n"]
)
def test_an_array_saved_by_pandas_or_numpy(command, contents):
    assert command(contents).json["matrix"] == [[1, 0], [0, 1]]


def test_a_file_without_a_header_keeps_its_first_row(command):
    found = command("1,0.9\n0,0.2\n1,0.4\n0,0.6\n").json
    assert (found["rows"], found["metrics"]["roc_auc"]) == (4, 0.75)
    assert (
        command("TRUE,TRUE\nFALSE,TRUE\nTRUE,FALSE\nTRUE,TRUE", "--truth", "#1").json["rows"] == 4
    )
